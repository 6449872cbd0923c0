"""Time `run` beside the plain interpreter, and `solve` beside brute force."""

import itertools
import time

from robolearn.robogem import Program, Rules, World, run, solve, trace

LOCAL = Rules.of("13")
LONG_WORLD = World.parse(".......#/..##...#/.#....../.>.###../......../...#.#../..#...#./........")
LONG_PROGRAM = "main: A\nA: RBBLB\nB: FBCLL\nC: FCAAA"
UNSOLVABLE = {
    "obstacles": ".......#/..##..*#/.#....../.>.###../......../*..#.#../..#...#./...*...*",
    "open": "*......*/......../......../...>..../......../......../......../*......*",
}


def timed(action):
    start = time.process_time()
    result = action()
    return result, time.process_time() - start


def brute_force(world, rules, most):
    for size in range(most + 1):
        for cards in map("".join, itertools.product("FLRA", repeat=size)):
            for cut in range(1, size + 1):
                after = run(world, Program(cards[:cut], cards[cut:]), rules).world
                assert after.diamonds or after.robot.carried


def main():
    result, seconds = timed(lambda: run(LONG_WORLD, LONG_PROGRAM, LOCAL))
    print(f"run: {result.cards_played:,} cards in {seconds * 1000:.1f} ms")
    steps = itertools.islice(trace(LONG_WORLD, LONG_PROGRAM, LOCAL), 200_000, None)
    step, seconds = timed(lambda: next(steps))
    print(f"trace: {step.cards_played / seconds:,.0f} cards a second")
    for (name, text), rules in itertools.product(UNSOLVABLE.items(), (Rules.of(), LOCAL)):
        world = World.parse(text)
        _, brute = timed(lambda world=world, rules=rules: brute_force(world, rules, 6))
        print(f"{name}, {rules}: brute force to 6 cards {brute:.2f} s", end="")
        for most in (6, 10):
            found, seconds = timed(lambda w=world, r=rules, most=most: solve(w, r, most))
            assert found is None
            print(f"; solve to {most} cards {seconds:.2f} s", end="")
        print()


if __name__ == "__main__":
    main()
