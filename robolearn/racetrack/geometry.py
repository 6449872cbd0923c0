"""Straight lines on squared paper. x counts columns and y rows, so north is negative y."""

import math
from collections.abc import Iterator
from functools import lru_cache

from robolearn.racetrack.errors import RacetrackError, whole_number

Square = tuple[int, int]
Vector = tuple[int, int]

MAX_SIDE = 500
OCTANTS = ("E", "NE", "N", "NW", "W", "SW", "S", "SE")
NUDGES = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))


def passed_squares(dx: int, dy: int) -> list[Square]:
    """The squares, in order, that a move from (0, 0) to (dx, dy) passes, both ends included."""
    return list(
        line(
            whole_number("dx", dx, -MAX_SIDE, MAX_SIDE), whole_number("dy", dy, -MAX_SIDE, MAX_SIDE)
        )
    )


@lru_cache(maxsize=4096)
def line(dx: int, dy: int) -> tuple[Square, ...]:
    """The passed squares of a vector, worked out once and stored."""
    return tuple(walk(dx, dy))


def walk(dx: int, dy: int) -> Iterator[Square]:
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    x = y = 0
    yield x, y
    while (x, y) != (dx, dy):
        # When does the line reach the next column, and the next row? Both times are
        # multiplied by 2·|dx|·|dy|, which makes them whole numbers that compare exactly.
        next_column = (2 * abs(x) + 1) * abs(dy)
        next_row = (2 * abs(y) + 1) * abs(dx)
        if next_column <= next_row:
            x += step_x
        if next_row <= next_column:
            y += step_y
        yield x, y


def octant(dx: int, dy: int) -> str:
    """The compass direction nearest to a vector: "E", "NE", "N" and so on."""
    if (
        whole_number("dx", dx, -MAX_SIDE, MAX_SIDE),
        whole_number("dy", dy, -MAX_SIDE, MAX_SIDE),
    ) == (0, 0):
        raise RacetrackError("The vector (0, 0) points nowhere, so it has no octant.")
    return OCTANTS[round(math.degrees(math.atan2(-dy, dx)) / 45) % 8]


def opposite(name: str) -> str:
    return OCTANTS[(OCTANTS.index(name) + 4) % 8]


def spoken(octants: frozenset[str]) -> str:
    return ", ".join(name for name in OCTANTS if name in octants)
