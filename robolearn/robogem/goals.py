"""What a program can be asked to achieve."""

from collections.abc import Callable
from dataclasses import dataclass

from robolearn.robogem.errors import RobogemError, shown
from robolearn.robogem.running import Result
from robolearn.robogem.squares import Square
from robolearn.robogem.steps import Outcome
from robolearn.robogem.world import World


@dataclass(frozen=True)
class Goal:
    """A test of the result, and squares that the robot must have stood on along the way."""

    is_met: Callable[[Result], bool]
    squares: frozenset[Square] = frozenset()


GoalLike = Goal | Square | str | Callable[[Result], bool] | None


def all_banked(result: Result) -> bool:
    """Did the run end with no diamond left on the board or on a robot?"""
    world = result.world
    return _ends(result) and not world.diamonds and not any(r.carried for r in world.robots)


def visits(*squares: Square | str) -> Goal:
    """The goal of a run that ends, and stands on each of the squares at some time."""
    return Goal(_ends, frozenset(map(Square.parse, squares)))


def goal_for(world: World, goal: GoalLike) -> Goal:
    """The Goal that `solve`'s argument stands for."""
    if goal is None:
        return Goal(all_banked)
    if isinstance(goal, Goal):
        _check_inside(world, *goal.squares)
        return goal
    if isinstance(goal, str | Square):
        square = Square.parse(goal)
        _check_inside(world, square)
        return Goal(lambda result: _ends(result) and result.world.robot.square == square)
    if not callable(goal):
        raise RobogemError(
            "A goal is a square such as 'c3', visits('c3'), or a function of the result,"
            f" not {shown(goal)}."
        )
    return Goal(goal)


def _ends(result: Result) -> bool:
    return result.outcome is not Outcome.ENDLESS


def _check_inside(world: World, *squares: Square) -> None:
    for square in squares:
        if not world.is_inside(square):
            corner = Square(world.width - 1, world.height - 1)
            raise RobogemError(f"The goal {square} is outside the world, which is a1 to {corner}.")
