import pytest
from hypothesis import given
from hypothesis import strategies as st

from robolearn import RobolearnError
from robolearn.robogem import Rules, World, act
from tests.robogem.strategies import run_rules, worlds

# Variants, row and loads before, then the row and loads after or what was hit.
FORWARD = [
    ("", ">.", [0], "H>", [0]),
    ("", ">*", [2], "H>", [3]),
    ("", ">*.", [3], "diamond", None),
    ("", ">#.", [0], "obstacle", None),
    ("", ">", [0], "edge", None),
    ("", ">H", [2], ".>", [0]),
    ("", ">2.", [0, 2], "H>2", [1, 1]),
    ("", ">2.", [3, 2], "H>2", [3, 2]),
    ("", ">2.", [1, 0], "H>2", [1, 0]),
    ("", ">2", [0, 0], "robot", None),
    ("", ">2#.", [0, 0], "robot", None),
    ("", ">2*.", [0, 0], "robot", None),
    ("", ">23.", [0, 0, 0], "robot", None),
    ("0", ">H", [2], ".>", [2]),
    ("0", ">2", [0, 3], "H>", [1, 0]),
    ("0", ">2#", [0, 0], "H>#", [0, 0]),
    ("0", ">2*.", [0, 0], "robot", None),
    ("0", ">23", [0, 0, 0], "robot", None),
    ("0a", ">2.", [1, 2], "robot", None),
    ("0a", ">2", [1, 2], "robot", None),
    ("0a", ">2.", [2, 2], "H>2", [3, 1]),
    ("0b", ">#.", [0], "H>#", [0]),
    ("0b", ">##.", [0], "obstacle", None),
    ("0b", ">##.", [1], "H>##", [1]),
    ("0b 2", ">##.", [0], "obstacle", None),
    ("0b", ">#2#.", [1, 2], "H>##.", [1, 0]),
    ("0b", ">#2#.", [0, 2], "obstacle", None),
    ("0b", ">23#.", [3, 0, 0], "H>23#", [3, 0, 0]),
    ("0b", ">23", [3, 0, 0], "robot", None),
    ("0b", ">2*#", [0, 2], "H>2#", [1, 2]),
    ("0b", ">2*.", [0, 3], "robot", None),
    ("0b", ">2*.", [1, 3], "H>2*", [2, 2]),
    ("0b", ">#*2.", [2, 1], "H>#*2", [2, 1]),
    ("0b", ">#*2", [2, 1], "obstacle", None),
    ("0b", ">*.", [3], "diamond", None),
    ("1", ">#.", [0], "H>#", [0]),
    ("1", ">##.", [0], "obstacle", None),
    ("1", ">#*.", [0], "obstacle", None),
    ("1", ">#H", [0], "obstacle", None),
    ("2", ">#*2#.", [0, 1], "H>#*2#", [0, 1]),
    ("2", ">23.", [0, 1, 1], "H>23", [1, 0, 1]),
    ("2", ">#2", [0, 0], "obstacle", None),
    ("2", ">2*H", [0, 1], "robot", None),
    ("2 0", ">3#2", [0, 0, 0], "H>#2", [0, 0, 0]),
    ("2 0a", ">23.", [1, 0, 2], "robot", None),
]
JUMP = [
    ("", ">..", [0], "H>.", [0]),
    ("", ">#2#*.", [0, 1], "H#2#>.", [1, 1]),
    ("", ">*#H", [3], ".*#>", [0]),
    ("2", ">#.", [0], "H#>", [0]),
    ("", ">##", [0], "edge", None),
]


@pytest.mark.parametrize(
    ("card", "variants", "row", "loads", "after", "loads_after"),
    [("F", *case) for case in FORWARD] + [("J", *case) for case in JUMP],
)
def test_a_card_in_a_row(card, variants, row, loads, after, loads_after):
    world = World.parse(row, loads)
    effect = act(world, card, Rules.of(*variants.split()))
    if loads_after is None:
        assert effect == (world, after, ())
    else:
        assert (effect.hit, str(effect.world).replace(" ", "")) == (None, after)
        assert [robot.carried for robot in effect.world.robots] == loads_after


def test_a_diamond_changes_hands_before_both_bank():
    effect = act(World.parse(">2.", [1, 3], bases=["b1", "c1"]), "F")
    assert [(robot.carried, robot.banked) for robot in effect.world.robots] == [(0, 2), (0, 2)]
    assert [(event.kind, event.seat, event.diamonds) for event in effect.events] == [
        ("hand over", 2, 1),
        ("push", 2, 0),
        ("bank", 2, 2),
        ("bank", 1, 2),
    ]


def test_a_rivals_base_is_an_empty_square():
    robot = act(World.parse(">.2", [2], bases=["a1", "b1"]), "F").world.robot
    assert (str(robot.square), robot.carried, robot.banked) == ("b1", 2, 0)


def test_turning():
    world = World.parse("^")
    assert [act(world, card).world.robot.facing for card in "LR"] == ["west", "east"]


@given(worlds(), run_rules, st.lists(st.tuples(st.sampled_from("FFFJLR"), st.integers(0, 3))))
def test_things_are_conserved_and_never_share_a_square(world, rules, moves):
    def diamonds(world):
        return len(world.diamonds) + sum(robot.carried + robot.banked for robot in world.robots)

    for card, number in moves:
        seats = [seat for seat, robot in enumerate(world.robots, 1) if robot.square]
        after, _, events = act(world, card, rules, seat=seats[number % len(seats)])
        lost = sum(event.diamonds for event in events if event.kind == "out")
        assert diamonds(after) + lost == diamonds(world)
        assert len(after.obstacles) == len(world.obstacles)
        taken = [*after.obstacles, *after.diamonds, *(r.square for r in after.robots if r.square)]
        assert len(set(taken)) == len(taken) and all(map(after.is_inside, taken))
        assert all(0 <= robot.carried <= 3 for robot in after.robots)
        world = after


@pytest.mark.parametrize(
    ("world", "card", "seat", "message"),
    [
        (World.parse(">"), "A", 1, "one of"),
        (World.parse(">"), "F", 2, "seat"),
        (World.parse(">", out=[2]), "F", 2, "is out"),
        (">", "F", 1, "World.parse"),
    ],
)
def test_bad_arguments_are_named(world, card, seat, message):
    with pytest.raises(RobolearnError, match=message):
        act(world, card, seat=seat)
