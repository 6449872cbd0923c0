"""The racetrack search on the real maps in ROBOLEARN_TEST_DATA.

python -m tests.benchmarks.racetrack_search speed    `solve` beside `plain_search`, in `classic`
python -m tests.benchmarks.racetrack_search modes    every entry of optimal.csv
python -m tests.benchmarks.racetrack_search hurry    `solve` with `seconds`

Each timed search has a process of its own. Importing is not timed; preparing the map is.
"""

import argparse
import multiprocessing
import os
import resource
import sys
import time
from pathlib import Path

from robolearn.racetrack import Track, plain_search, solve
from tests.racetrack.samples import MODES, real_maps


def _measure(search, mapcode, pipe):
    began = time.perf_counter()
    route = search(Track.parse(mapcode))
    seconds = time.perf_counter() - began
    pipe.send((route and route.moves, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))


def timed(search, track, limit=None):
    """Moves, seconds and peak kilobytes; None if the search passes the limit."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=_measure, args=(search, str(track), theirs)
    )
    child.start()
    result = ours.recv() if ours.poll(limit) else None
    child.kill()
    child.join()
    return result


def speed(maps, limit):
    print("| Map | Checkpoints | Moves | `solve`, s | MB | `plain_search`, s | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for row, track in maps:
        moves, seconds, memory = timed(lambda t: solve(t, progress=False), track)
        assert str(moves or "") == row["classic"], row
        cap = max(limit, 11 * seconds) if len(track.checkpoints) >= 7 else limit
        plain = timed(plain_search, track, cap)
        assert plain is None or plain[0] == moves, row
        bound, slow = ("", plain[1]) if plain else ("> ", cap)
        cells = [row["map"], row["checkpoints"], moves or "none", f"{seconds:.2f}", memory // 1024]
        cells += [f"{bound}{slow:.2f}", f"{bound}{slow / seconds:.1f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def modes(maps, _):
    wrong = 0
    for row, track in maps:
        for column, mode in MODES.items():
            route = solve(track, *mode, progress=False)
            if (str(route.moves) if route and route.optimal else "") != row[column]:
                wrong += 1
                print(f"map {row['map']}, {column}: {route and route.moves}, not {row[column]}")
    print(f"{len(maps) * len(MODES) - wrong} entries match, {wrong} do not")
    return wrong


def hurry(maps, _):
    print("| `seconds` | Longest run, s | Proved | Worst route |")
    print("|---|---|---|---|")
    for seconds in (0.1, 0.5, 1, 2):
        runs = []
        for row, track in (pair for pair in maps if pair[0]["classic"]):
            began = time.perf_counter()
            route = solve(Track.parse(str(track)), seconds=seconds, progress=False)
            taken = time.perf_counter() - began
            runs.append((route.moves / int(row["classic"]), route, row, taken))
        _, worst, row, _ = max(runs, key=lambda run: run[0])
        print(
            f"| {seconds} | {max(run[3] for run in runs):.2f} "
            f"| {sum(run[1].optimal for run in runs)} of {len(runs)} "
            f"| {worst.moves} moves for {row['classic']} (map {row['map']}) |"
        )


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (speed, modes, hurry)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--limit", type=float, default=4, help="seconds for a plain search")
    arguments = parser.parse_args()
    data = Path(os.environ["ROBOLEARN_TEST_DATA"])
    solve(Track.named("ring"), progress=False)  # imports all that a search needs
    sys.exit(jobs[arguments.job](real_maps(data), arguments.limit))
