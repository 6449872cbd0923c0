from itertools import islice

import pytest
from hypothesis import given, settings

from robolearn import RobolearnError
from robolearn.robogem import Rules, World, run, trace
from tests.robogem.strategies import programs, run_rules, worlds

LOCAL = Rules.of("13")
LONG_WORLD = World.parse(".......#/..##...#/.#....../.>.###../......../...#.#../..#...#./........")
LONG_PROGRAM = "main: A\nA: RBBLB\nB: FBCLL\nC: FCAAA"


@pytest.mark.parametrize(
    ("row", "program", "variants", "outcome", "cards", "after"),
    [
        (">..", "", [], "finished", 0, ">.."),
        (">..", "F F F L", [], "bumped", 3, "H.>"),
        (">..", "A B F", [], "finished", 3, "H>."),
        (">..", "A L\nA: F A", [], "bumped", 6, "H.>"),
        (">..", "A L\nA: F A", [13], "finished", 7, "H.^"),
        (">..", "A F L\nA: F A", [13], "bumped", 7, "H.>"),
        (">...", "A\nA: F A R", [13], "finished", 11, "H..^"),
        (">*.", "F A\nA: L A", [], "endless", None, ">*."),
        (">..", "A\nA: A F", [], "endless", None, ">.."),
        (">..", "A A\nA: L L L L", [], "finished", 10, ">.."),
        (">#", "S F L", [], "finished", 2, "^#"),
        (">.", "S F L", [], "finished", 3, "H^"),
        (">#", "A L\nA: S", [], "finished", 3, "^#"),
        (">#.", "S F", [1], "finished", 2, "H>#"),
        (">..", "A\nA: F S A", [], "finished", 6, "H.>"),
    ],
)
def test_runs(row, program, variants, outcome, cards, after):
    result = run(World.parse(row), program, Rules.of(*variants))
    assert (result.outcome, result.cards_played) == (outcome, cards)
    assert str(result.world).replace(" ", "") == after


def test_a_run_of_a_quadrillion_cards():
    assert run(LONG_WORLD, LONG_PROGRAM, LOCAL).cards_played == 1_199_270_303_190_829
    assert len(list(islice(trace(LONG_WORLD, LONG_PROGRAM, LOCAL), 500))) == 500


def test_a_run_that_nests_deep_and_ends():
    world = World.parse("....#.../###...../" + "......../" * 5 + "....^...")
    program = "A\nA: FBRFR\nB: ACASB\nC: FCLLB"
    assert 450 < max(step.stack.depth for step in trace(world, program, LOCAL)) < 470
    assert run(world, program, LOCAL).outcome == "finished"


def test_an_endless_run_shows_its_loop_and_then_the_undo():
    world = World.parse("> *")
    *_, loop, undo = trace(world, "F A\nA: L A")
    assert (loop.kind, loop.stack.depth, loop.repeats.depth) == ("loop", 5, 1)
    assert loop.repeats.entered == loop.world != world
    assert (undo.kind, undo.world, undo.outcome) == ("undo", world, "endless")


def test_a_local_bump_shows_which_call_it_ends():
    steps = list(trace(World.parse("> ."), "A\nA: F A L", LOCAL))
    kinds = "start call move call bump interrupt turn return end"
    assert [step.kind for step in steps] == kinds.split()
    assert (steps[4].hit, steps[5].ended.depth) == ("edge", 2)
    assert [(frame.function, frame.position) for frame in steps[5].stack] == [("A", 1), ("main", 0)]


def test_until_stops_a_run_that_would_be_endless():
    world, program = World.parse("> *"), "A\nA: F L L A"
    assert run(world, program).outcome == "endless"
    result = run(world, program, until=lambda now: now.robot.banked == 1)
    *_, last = trace(world, program, until=lambda now: now.robot.banked == 1)
    assert (result.outcome, result.cards_played, result.world) == ("finished", 6, last.world)


def test_past_the_limit_on_calls_a_run_does_not_guess():
    with pytest.raises(RobolearnError, match="over 50 different calls"):
        run(LONG_WORLD, LONG_PROGRAM, LOCAL, max_calls=50)


@settings(max_examples=250)
@given(worlds(), programs, run_rules)
def test_the_fast_run_agrees_with_the_plain_one(world, program, rules):
    result = run(world, program, rules)
    *_, last = islice(trace(world, program, rules), 3000)
    if last.outcome:
        assert (result.outcome, result.world) == (last.outcome, last.world)
        assert result.cards_played == (None if last.kind == "undo" else last.cards_played)
    else:
        assert result.outcome == "endless" or result.cards_played >= last.cards_played


def test_calls_nest_over_ten_thousand_deep():
    wall = "#" * 25
    rows = [">" + "*" * 25, wall + "*", "*" * 26, "*" + wall, "*" * 26, wall + "*", "*" * 26]
    world = World.parse("/".join(rows))
    wall_follower = "A\nA: R B\nB: S C L B\nC: F A"

    def is_swept(now):
        return now.robot.banked >= 90

    *_, last = trace(world, wall_follower, until=is_swept)
    assert last.stack.depth > 10_000
    assert run(world, wall_follower, until=is_swept).cards_played == last.cards_played
    assert run(world, wall_follower).outcome == "endless"
