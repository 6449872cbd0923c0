import itertools
import random

import pytest

from robolearn import RobolearnError
from robolearn.robogem import Program, Rules, Square, World, run, solve, trace, visits

STAIRS = World.parse("...*H/...../...../...../>....")


def every_program(size, functions, actions, limits):
    names = ["main", *"ABC"[:functions]]
    for lengths in itertools.product(range(size + 1), repeat=len(names)):
        if sum(lengths) == size and all(
            length <= limits.get(name, size) for name, length in zip(names, lengths, strict=True)
        ):
            cuts = list(itertools.pairwise([0, *itertools.accumulate(lengths)]))
            for cards in itertools.product(actions + "ABC"[:functions], repeat=size):
                yield Program(*("".join(cards[start:stop]) for start, stop in cuts))


def ending(result):
    return result.outcome, result.world


def small_world(dice):
    signs = dice.choices(".#*", [8, 1, 1], k=18)
    signs[dice.randrange(18)] = dice.choice("^>v<")
    return World.parse("/".join("".join(signs[n : n + 6]) for n in (0, 6, 12)))


@pytest.mark.parametrize(
    ("variants", "functions", "cards", "limits", "count", "most"),
    [
        ((), 0, "FLR", {}, 1, 7),
        ((), 0, "FR", {}, 1, 8),
        ((), 1, "FLR", {}, 1, 5),
        (("13",), 1, "FLR", {}, 1, 5),
        (("13",), 1, "FLR", {}, 2, 5),
        ((), 0, "FLRS", {}, 3, 5),
        ((), 1, "FLS", {"main": 1}, 2, 6),
        (("13",), 1, "FRS", {"A": 3}, 2, 5),
        (("13",), 2, "FL", {"main": 1, "A": 2}, 2, 6),
        (("13", "1"), 3, "FJ", {"main": 2}, 1, 4),
    ],
)
def test_every_ending_costs_what_brute_force_finds(variants, functions, cards, limits, count, most):
    dice, rules = random.Random(cards + str(limits)), Rules.of(*variants)
    worlds = [small_world(dice) for _ in range(count)]
    fewest = {}
    for size in range(most + 1):
        for program in every_program(size, functions, cards, limits):
            fewest.setdefault(tuple(ending(run(w, program, rules)) for w in worlds), size)
    assert len(fewest) > 3
    for endings, size in dice.sample(list(fewest.items()), min(len(fewest), 60)):
        goals = [lambda result, wanted=wanted: ending(result) == wanted for wanted in endings]
        found = solve(worlds, rules, most, functions, goal=goals, cards=cards, limits=limits)
        assert len(found) == size
        assert tuple(ending(run(world, found, rules)) for world in worlds) == endings
        assert all(len(found[name]) <= limit for name, limit in limits.items())


def test_the_default_goal_is_to_bank_every_diamond():
    program = solve(World.parse("> . * . . . H"))
    assert program == Program.parse("A\nA: F A")
    assert solve(World.parse("> . * . . . H"), functions=0) == Program("FFFFFF")
    assert solve(World.parse("> . * . . . H"), max_cards=2) is None
    assert solve(World.parse("> # * H")) is None
    assert solve(World.parse("> # * H"), cards="F J") == Program("JF")


def test_a_world_that_is_solved_already_needs_no_cards():
    program = solve(World.parse("> ."))
    assert program and len(program) == 0


def test_ending_on_a_square_differs_from_visiting_it():
    world = World.parse("> . . . . . . .")
    assert len(solve(world, goal="g1")) == 5
    program = solve(world, goal=visits("g1"))
    assert len(program) == 3
    assert Square.parse("g1") in {step.world.robot.square for step in trace(world, program)}


def test_one_program_for_several_corridors_fits_an_unseen_one():
    *corridors, unseen = (World.parse(". >" + "." * n + "*") for n in (2, 3, 5, 15))
    program = solve(corridors, Rules.of("13"), 9)
    assert run(unseen, program, Rules.of("13")).world.robot.banked == 1


def test_long_programs_without_functions_are_within_reach():
    maze = World.parse("*.#....*/#.#.##.#/..#.#.../.##.#.#./....#.#./^####.#*")
    program = solve(maze, max_cards=120, functions=0)
    assert len(program) > 50
    assert run(maze, program).world.robot.banked == 3


def test_the_time_limit_says_how_far_the_search_came():
    with pytest.raises(RobolearnError, match="No program of fewer than"):
        solve(STAIRS, max_cards=40, functions=3, goal=lambda _: False, seconds=0.01)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"world": "> *"}, "World.parse"),
        ({"world": []}, "at least one world"),
        ({"rules": "13"}, "Rules.of"),
        ({"max_cards": -1}, "max_cards"),
        ({"functions": 4}, "functions"),
        ({"goal": "z9"}, "outside the world"),
        ({"goal": visits("a9")}, "outside the world"),
        ({"goal": 3}, "A goal is"),
        ({"goal": ["a1", "a2"]}, "2 goals"),
        ({"cards": "FX"}, "`X`"),
        ({"limits": {"D": 1}}, "main, A, B and C"),
        ({"limits": 5}, "a dict"),
        ({"seconds": -1}, "seconds"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(RobolearnError, match=message):
        solve(**{"world": STAIRS} | arguments)
