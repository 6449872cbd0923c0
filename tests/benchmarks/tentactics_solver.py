"""The solver beside simple peers. Argument: classic, early or strict."""

import itertools
import random
import statistics
import sys
import time

from robolearn.tentactics import Field, find_pairs, press_next, remove_pair, solve

SECONDS = 2


def plain_deepening(cells, early_next):
    """The fewest pairs, by the search that lesson 15 teaches."""

    def clears(cells, spare, seen):
        if not cells:
            return True
        if (key := (tuple(cells), spare)) in seen:
            return False
        seen.add(key)
        pairs = find_pairs(cells)
        if any(clears(remove_pair(cells, *pair), spare, seen) for pair in pairs):
            return True
        left = len(cells) - cells.count(0)
        may_press = left <= spare and (early_next or not pairs)
        return may_press and clears(press_next(cells), spare - left, seen)

    budgets = itertools.count((len(cells) + 1) // 2)
    return next(pairs for pairs in budgets if clears(cells, 2 * pairs - len(cells), set()))


def random_play(field, tries=20):
    """The fewest pairs in some games of random pairs, with Next when stuck; None if all fail."""
    chance = random.Random(1)
    wins = []
    for _ in range(tries):
        cells, taken = field.cells, 0
        while 0 < len(cells) < 300 and taken < 300:  # A game can go round in circles.
            pairs = find_pairs(cells)
            cells = remove_pair(cells, *chance.choice(pairs)) if pairs else press_next(cells)
            taken += bool(pairs)
        if not cells:
            wins.append(taken)
    return min(wins, default=None)


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def classic():
    for early_next in (False, True):
        runs = [timed(solve, Field.classic(), early_next) for _ in range(3)]
        seconds = statistics.median(seconds for _, seconds in runs)
        pairs, plain_seconds = timed(plain_deepening, Field.classic().cells, early_next)
        print(f"{early_next=}: {runs[0][0]} {seconds:.2f} s")
        print(f"  plain deepening: {pairs} pairs, {plain_seconds:.2f} s")


def random_fields(early_next):
    fields = [Field.random(seed, early_next=early_next) for seed in range(100)]
    runs = [timed(solve, field, None, SECONDS) for field in fields]
    wins = [s for field, (s, _) in zip(fields, runs, strict=True) if field.after(s.moves).is_won]
    print(
        f"solve: {len(wins)} cleared, {sum(win.optimal for win in wins)} proved shortest, "
        f"median {statistics.median(win.pair_count for win in wins)} pairs, "
        f"most processor time for one field {max(seconds for _, seconds in runs):.2f} s"
    )
    played = [pairs for field in fields if (pairs := random_play(field)) is not None]
    print(f"best of 20 random games: {len(played)} cleared, median {statistics.median(played)}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["classic"]:
            classic()
        case ["early" | "strict" as rule]:
            random_fields(rule == "early")
        case _:
            sys.exit(__doc__)
