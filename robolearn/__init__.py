"""Learn programming with robots and board games.

Each name is imported when it is first used, so that the games and the grader never load Jupyter.
"""

import importlib
from typing import Any

from robolearn.errors import RobolearnError

_HOMES = {
    "check": "course.notebook",
    "hint": "course.notebook",
    "progress": "course.notebook",
    "show": "course.notebook",
    "solution": "course.notebook",
    "score": "grading.score",
    "replay": "views.robogem.replay",
    "tray": "course.trays",
    "puzzle_editor": "views.robogem.editor",
    "watch": "views.python.watch",
    "play_robogem": "views.table.table",
    "play_reversi": "views.reversi.game",
    "replay_reversi": "views.reversi.replay",
    "explore_rays": "views.reversi.explain",
    "explore_tree": "views.reversi.tree_steps",
    "canvas_window": "views.reversi.window",
    "play_racetrack": "views.racetrack.drive",
    "replay_racetrack": "views.racetrack.watch",
    "explore_search": "views.racetrack.watch",
    "draw_track": "views.racetrack.pictures",
    "explore_move": "views.racetrack.explore",
    "explore_track": "views.racetrack.explore",
    "draw_cells": "views.tentactics.still",
    "play_tentactics": "views.tentactics.game",
    "replay_tentactics": "views.tentactics.game",
}

__all__ = ["RobolearnError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'robolearn' has no attribute {name!r}", name=name)
    return getattr(importlib.import_module(f"robolearn.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
