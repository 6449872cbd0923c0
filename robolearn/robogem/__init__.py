"""Robogem: robots that are programmed with cards, as puzzles and as a board game."""

from robolearn.robogem.actions import act
from robolearn.robogem.goals import visits
from robolearn.robogem.program import Program
from robolearn.robogem.rules import Rules
from robolearn.robogem.running import Result, run
from robolearn.robogem.solver import solve
from robolearn.robogem.squares import Square
from robolearn.robogem.steps import trace
from robolearn.robogem.world import World

__all__ = [
    "Program",
    "Result",
    "Rules",
    "Square",
    "World",
    "act",
    "run",
    "solve",
    "trace",
    "visits",
]
