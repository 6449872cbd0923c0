"""Call a piece of a student's interpreter. This runs beside their code, so it imports little."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

from robolearn.errors import RobolearnError
from robolearn.robogem.live import Bump
from robolearn.robogem.spare import Endless, State

_ROOM = 160  # calls; the cases need far fewer, and so a runaway recursion ends quickly


def effect_of(piece: Callable[..., Any], state: State, *arguments: Any) -> tuple[Any, str, Any]:
    """What a piece returns, what it raises, and the state that it leaves."""
    try:
        return piece(state, *arguments), "", state
    except Bump:
        return None, "Bump", state
    except Endless:
        return None, "Endless", None  # the run is undone, so it may have stopped anywhere


def answers_effect(answer: Callable[..., Any], *arguments: Any) -> tuple[Any, str, Any]:
    if getattr(answer, "__module__", None) == Endless.__module__:
        raise RobolearnError("That is the spare part itself. This exercise is about writing it.")
    limit, depth, frame = sys.getrecursionlimit(), 0, inspect.currentframe()
    while frame:
        frame, depth = frame.f_back, depth + 1
    sys.setrecursionlimit(2 * depth + _ROOM)  # Python 3.11 counts some frames twice
    try:
        return effect_of(answer, *arguments)
    finally:
        sys.setrecursionlimit(limit)
