"""Breadth-first search, as lesson 17 writes it. The fast search is tested against this one."""

from collections import deque

from robolearn.racetrack.geometry import Square
from robolearn.racetrack.route import Route
from robolearn.racetrack.rules import Car, Rules, checked_car, next_cars
from robolearn.racetrack.track import Track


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
