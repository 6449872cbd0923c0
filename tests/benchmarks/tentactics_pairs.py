"""How the time of the pair search grows with the field, beside brute force."""

import random
import time
import timeit
from functools import partial

from robolearn.tentactics import Field, find_pairs
from tests.tentactics.oracle import brute_force_pairs


def one_digit_a_row(size, chance):
    """The sparsest field that keeps its rows, with eight columns empty from top to bottom."""
    return [chance.randint(1, 9) if i % 9 == 0 else 0 for i in range(size)]


def scattered(share):
    return lambda size, chance: [
        chance.randint(1, 9) if chance.random() < share else 0 for _ in range(size)
    ]


def milliseconds(function):
    return 1000 * min(timeit.repeat(function, timer=time.process_time, number=1, repeat=7))


def main():
    kinds = {"full": scattered(1), "a third": scattered(1 / 3), "one a row": one_digit_a_row}
    kinds["1 in 1,000"] = scattered(0.001)
    print("| Digits | 1,000 cells | 10,000 | 100,000 | brute force, 1,000 |")
    for name, make in kinds.items():
        lists = [make(size, random.Random(1)) for size in (1_000, 10_000, 100_000)]
        assert Field(lists[0]).pairs() == brute_force_pairs(Field(lists[0]).cells)
        times = [milliseconds(partial(find_pairs, cells)) for cells in lists]
        times.append(milliseconds(partial(brute_force_pairs, lists[0])))
        print(f"| {name} | " + " | ".join(f"{time:.2f} ms" for time in times) + " |")


if __name__ == "__main__":
    main()
