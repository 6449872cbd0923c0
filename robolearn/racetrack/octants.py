"""Which way round is the track driven? Botrix's guess, from how the starts lie to the finishes."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from robolearn.racetrack.geometry import Square, octant, opposite, spoken, walk

NEAR = 10
MISJUDGED_MAP_IDS = frozenset({93, 117, 134, 205, 229})


@dataclass(frozen=True)
class Octants:
    """The octants noted, those allowed (none if `classic` is set aside), and the reason."""

    noted: frozenset[str]
    allowed: frozenset[str]
    reason: str
    scattered: bool = False


def analyse(
    road: Container[Square],
    starts: Sequence[Square],
    finishes: Sequence[Square],
    map_id: int | None,
) -> Octants:
    lonely = lonely_finish(finishes)
    if lonely is not None:
        reason = f"The finishes are scattered: {lonely} has no other within {NEAR} squares."
        return Octants(frozenset(), frozenset(), reason, scattered=True)
    noted = noted_octants(road, starts, finishes)
    if map_id in MISJUDGED_MAP_IDS:
        return Octants(noted, frozenset(), f"Botrix's analysis is known to misjudge map {map_id}.")
    return judge(noted)


def lonely_finish(finishes: Sequence[Square]) -> Square | None:
    all_finishes = set(finishes)
    near = sorted(range(-NEAR, NEAR + 1), key=abs)
    offsets = [(dx, dy) for dx in near for dy in near if dx or dy]
    for x, y in finishes:
        if not any((x + dx, y + dy) in all_finishes for dx, dy in offsets):
            return x, y
    return None


def noted_octants(
    road: Container[Square], starts: Sequence[Square], finishes: Sequence[Square]
) -> frozenset[str]:
    """The directions in which a start can be seen from a finish."""
    noted: set[str] = set()
    for x, y in finishes:
        for start_x, start_y in starts:
            vector = (start_x - x, start_y - y)
            name = octant(*vector)
            if name not in noted and all((x + dx, y + dy) in road for dx, dy in walk(*vector)):
                noted.add(name)
    return frozenset(noted)


def judge(noted: frozenset[str]) -> Octants:
    two_way = frozenset(name for name in noted if opposite(name) in noted)
    allowed = noted - two_way if len(two_way) <= 2 else frozenset()
    if not noted:
        reason = "No start can be seen from a finish."
    elif len(noted) == 8:
        reason = "Starts lie in all eight directions from the finish."
    elif len(two_way) > 2:
        reason = f"Starts lie on more than one pair of opposite sides: {spoken(two_way)}."
    elif not allowed:
        reason = f"Starts lie only on opposite sides of the finish: {spoken(two_way)}."
    elif two_way:
        reason = f"Starts lie {spoken(noted)} of the finish. Opposites cancel: {spoken(two_way)}."
    else:
        reason = f"Starts lie {spoken(noted)} of the finish."
    return Octants(noted, allowed, reason)
