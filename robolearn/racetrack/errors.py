"""What can go wrong with a map, a move, a game or a server."""

import math
import operator
import reprlib
from typing import Any

from robolearn.errors import RobolearnError


class RacetrackError(RobolearnError):
    """A bad map, game or argument."""


class IllegalMove(RacetrackError):
    """A move that the rules forbid."""


class ServerError(RacetrackError):
    """A request that got no answer, or a bad one. `status` is None if there was no answer."""

    def __init__(self, message: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


def wrong(name: str, wanted: str, value: object) -> RacetrackError:
    return RacetrackError(f"`{name}` must be {wanted}, not {reprlib.repr(value)}.")


def require(name: str, value: object, kind: type, wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong(name, wanted, value)


def whole(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise wrong(name, f"a whole number from {low} to {high}", value)
    return operator.index(value)


def pair(name: str, value: Any) -> tuple[int, int]:
    """`value` as a tuple, if it is two whole numbers."""
    try:
        x, y = value
        return operator.index(x), operator.index(y)
    except (TypeError, ValueError):
        raise wrong(name, "two whole numbers, such as (3, 1)", value) from None


def duration(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise wrong(name, "a number of seconds, 0 or more", value)
    return value
