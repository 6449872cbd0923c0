"""Breadth-first search, as lesson 17 writes it. The fast search is tested against this one."""

import operator
from collections import deque

from robolearn.racetrack.errors import wrong
from robolearn.racetrack.geometry import NUDGES, Square
from robolearn.racetrack.route import Route
from robolearn.racetrack.rules import Car, Rules, checked_car, next_cars
from robolearn.racetrack.track import Track, require_track, sweep_bits

Motion = tuple[int, int, int, int]


def moves_from(track: Track, car: Motion) -> list[tuple[Motion, int]]:
    """For a car (x, y, xv, yv), each move that hits no wall: the new car, and the bits passed."""
    require_track(track)
    try:
        x, y, xv, yv = map(operator.index, car)
    except (TypeError, ValueError):
        raise wrong("car", "four whole numbers: (x, y, xv, yv)", car) from None
    if (x, y) not in track.drivable:
        raise wrong("car", "on the road", car)
    moves = []
    for dx, dy in NUDGES:
        new_xv, new_yv = xv + dx, yv + dy
        if (new_xv or new_yv) and (x + new_xv, y + new_yv) in track.drivable:
            bits = sweep_bits(track, (x, y), (new_xv, new_yv))
            if bits is not None:
                moves.append(((x + new_xv, y + new_yv, new_xv, new_yv), bits))
    return moves


def plain_search(
    track: Track, direction: str = "classic", checkpoints: bool = True, *, car: Car | None = None
) -> Route | None:
    """A route with the fewest moves, or None. Easy to read, and slow on large maps."""
    rules = Rules(track, direction, checkpoints)
    first = [Car(square) for square in track.starts] if car is None else [checked_car(rules, car)]
    came_from: dict[Car, Car | None] = dict.fromkeys(first)
    queue = deque(first)
    while queue:
        here = queue.popleft()
        if here.finished:
            return Route(rules, _way_to(here, came_from), optimal=True, car=car)
        for there in next_cars(rules, here):
            if there not in came_from:
                came_from[there] = here
                queue.append(there)
    return None


def _way_to(car: Car | None, came_from: dict[Car, Car | None]) -> list[Square]:
    squares = []
    while car is not None:
        squares.append(car.square)
        car = came_from[car]
    return squares[::-1]
