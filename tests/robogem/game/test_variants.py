"""For each variant, a position in which it changes the result."""

import pytest

from robolearn import RobolearnError
from robolearn.robogem import Game, Offer, Play, Program, Rules, World
from tests.robogem.game.positions import after, game_of, hand, idle_until, places, with_hands


def refused(game, answer, message):
    with pytest.raises(RobolearnError, match=message):
        game.decide(answer)


@pytest.mark.parametrize(
    ("variant", "otherwise", "row", "loads", "with_it", "without_it"),
    [
        ("0", [], ">2#***", [], ["b1", None], ["a1", "b1"]),
        ("0a", ["0"], ">2.***", [0, 1], ["a1", "b1"], ["b1", "c1"]),
        ("0b", ["0"], ">#2#***", [1, 0], ["b1", None], ["a1", "c1"]),
        ("1", [], ">#.2***", [], ["b1", "d1"], ["a1", "d1"]),
        ("2", ["1"], ">#2.***", [], ["b1", "d1"], ["a1", "c1"]),
    ],
)
def test_pushing(variant, otherwise, row, loads, with_it, without_it):
    for variants, expected in ([variant], with_it), (otherwise, without_it):
        game = game_of(*variants, world=World.parse(row, loads), hands=["FFFFF"]).decide("F")
        assert places(game) == expected
        assert game.winner == (1 if expected[1] is None else None)


def test_0_a_robot_that_is_out_is_passed_over_and_survivors_draw():
    game = game_of("0", text=">2#3", hands=["FFFFF"], rounds=2).decide("F")
    game, asked = idle_until(game, lambda game: game.is_over)
    assert ([seat for seat, _ in asked], game.winner, hand(game, 2)) == ([3, 1, 3], None, "")


def test_0_an_undo_brings_a_robot_back():
    game = game_of("0", text=">2#3", hands=["FLRAA"]).decide("F A\nA: A")
    assert places(game) == ["a1", "b1", "d1"]


def test_3_programs_lie_face_up_for_a_round():
    game = game_of("3", hands=["FFFLA", "LLLLL"]).decide("F F\nA: F")
    assert (places(game)[0], game.view.programs[0]) == ("a1", Program("FF", "F"))
    game = game.decide("pass")
    assert (places(game)[0], game.seat, game.view.programs[0].main) == ("c1", 1, "")
    game = game.decide("")
    assert (game.seat, len(game.view.hand)) == (2, 7)


RACE = World.parse("###/>*2/###/***", facings=["east", "west"])


def takers(game):
    return [robot.carried for robot in game.world.robots]


def test_4_programs_take_turns_card_by_card():
    answers, hands = ("R L F", "F"), ["FFLRR"] * 2
    assert takers(game_of(world=RACE, hands=hands).decide(answers[0])) == [1, 0]
    game = after(game_of("4", world=RACE, hands=hands), *answers)
    played = [(step.seat, step.card) for step in game.turns[0].steps() if step.card]
    assert played == [(1, "R"), (2, "F"), (1, "L"), (1, "F")]
    assert (places(game), game.seat) == (["b3", "c3"], 2)


def test_4_a_bump_stops_one_program_and_nothing_is_undone():
    game = after(game_of("4", hands=["FLRAA", "FFFFF"]), "F A\nA: L A", "F F")
    assert game.turns[0].outcomes == {1: "finished", 2: "bumped"}
    assert max(step.cards_played for step in game.turns[0].steps()) == 100
    assert (places(game)[0], game.view.programs[0]) == ("b1", Program(A="LA"))


def test_4_a_return_takes_no_time_but_a_call_does():
    game = after(game_of("4", hands=["FLRAA", "LLLLL"]), "A F\nA: R", "L L L")
    assert "".join(step.card or "" for step in game.turns[0].steps()) == "ALRLFL"


@pytest.mark.parametrize(("options", "first"), [({}, 1), ({"free_card": "L"}, 2)])
def test_4a_the_free_card_takes_no_time(options, first):
    world = World.parse("###/^*2/###/***", facings=["north", "west"])
    game = after(game_of("4a", world=world, hands=["FFLRR"] * 2, **options), "R F", "F")
    assert next(step.seat for step in game.turns[0].steps() if step.events) == first


def with_function(*variants, **options):
    game = after(game_of(*variants, hands=["FFFFL"], **options), "A: F F F L", "")
    return with_hands(game, "FLRRA")


def test_5_new_cards_go_anywhere_or_to_the_front():
    refused(with_function(), "A: F R F F L", "new ones go at its end")
    assert with_function("5").decide("A: F R F F L").view.programs[0].A == "FRFFL"
    refused(with_function("5"), "A: F F L F", "stay in their order")
    assert with_function("5", insert="front").decide("A: R F F F L").view.programs[0].A == "RFFFL"
    refused(with_function("5", insert="front"), "A: F F F L R", "at its front")


def test_6_functions_have_no_limit():
    refused(with_function(), "A: F F F L R F", "at most 5")
    assert places(with_function("6").decide("A\nA: F F F L R F"))[0] == "e1"


def test_7_any_card_face_down_is_a_call():
    refused(game_of(hands=["FFLRR"]), "A A\nA: F F", "takes 2 × A")
    assert places(game_of("7", hands=["FFLRR"]).decide("A A\nA: F F"))[0] == "e1"
    game = game_of("7", hands=["FFLRR"]).decide(Play("A\nA: F A", face_down="RF"))
    assert (places(game)[0], sorted(game.state.discards)) == ("h1", ["L", "R", "R"])
    refused(game_of("7", hands=["FFLRR"]), "A A A A\nA: F F", "takes 6 cards")
    refused(game_of("7", hands=["FFLRR"]), Play("A", "LR"), "number of new calls is 1")


def test_7a_call_cards_jump():
    game = game_of("7a", text=">##.***2", hands=["FFLRJ"])
    assert set(game.state.deck) == set("FLRJ")
    assert places(game.decide("J"))[0] == "d1"


def test_7b_call_cards_skip():
    game = game_of("7b", text=">#***2", hands=["FFLRS"])
    assert set(game.state.deck) == set("FLRS")
    assert game.decide("S F L").world.robot.facing == "north"
    assert game.decide("F L").world.robot.facing == "east"


def test_8_a_card_for_a_card():
    game = game_of("8", hands=["LLLRR", "FFFFF"])
    refused(game, Offer("LL", "F"), "one card for one")
    refused(game, Offer("L", "F", give_coins=1), "one card for one")
    refused(game, Offer("F", "L"), "cannot give F")
    refused(game.decide(Offer("L", "R")), True, "cannot give R")
    offered = game.decide(Offer("L", "F"))
    assert (offered.seat, offered.view.offer) == (2, Offer("F", "L"))
    assert [hand(offered.decide(True), seat) for seat in (1, 2)] == ["FLLRR", "FFFFL"]
    assert hand(offered.decide(False), 1) == "LLLRR"
    _, asked = idle_until(game, lambda game: len(game.turns) == 2)
    assert asked == [(1, "offer"), (2, "offer"), (1, "program"), (1, "offer"), (2, "program")]


def test_8_with_3_changes_a_laid_program():
    game = after(game_of("3", "8", hands=["FFFFF", "FFLRR"]), None, None, "", "F L F R")
    game = after(with_hands(game, "AAAAA"), Offer("A", "F"), True)
    assert (game.seat, game.question, hand(game, 1)) == (2, "amend", "FAAAA")
    for answer, program in [
        ("L A F R", Program("LAFR")),
        ("F L R\nA: A", Program("FLR", "A")),
        (game.view.fallback, Program("FLR")),
    ]:
        assert game.decide(answer).view.programs[1] == program
    refused(game, "R F L", "must stay in that order")
    refused(game, "F L F R", "takes 2 × F")


def test_9a_any_five_cards_and_nothing_for_a_pass():
    game = game_of("9a")
    refused(game, "FFFFFF", "A hand is 5 cards")
    refused(game, "FFFFJ", "of the kinds F L R A")
    game = after(game, "AAAFF", "A A A\nA: F F", "LLLLL", "pass", "FFFFF", "", "RRRRR")
    assert (places(game)[0], game.view.hand) == ("g1", "RRRRR")


def test_9b_the_fixed_hand():
    assert game_of("9b").decide("A F F F R").view.hand == "FFFRA"
    refused(game_of("9b"), "FFFFL", "the hand is F F F L R, or")
    assert game_of("9b", "7").view.hand == game_of("9b", functions=False).view.hand == "FFFLR"
    assert game_of("9b", "7a").decide("FFFLJ").view.hand == "FFFLJ"


def drafts(*variants, turns, **options):
    """Who picks (p), and who programs, in a game of three."""
    game = Game.start(3, Rules.of(*variants, **options), seed=1)
    _, asked = idle_until(game, lambda game: len(game.turns) == turns)
    return "".join(f"{'p' * (question == 'pick')}{seat}" for seat, question in asked)


def test_9c_the_moment_of_the_draft_rotates():
    assert drafts("9c", turns=8) == "p1p2p3" * 5 + "1231" + "p2p3p1" * 5 + "2312"
    assert drafts("9c", turns=5, first_pick="seat 1") == "p1p2p3" * 5 + "1231" + "p1p2p3" * 5 + "2"
    assert drafts("9c", turns=4, draft="sit out") == "p1p2" * 5 + "12" + "p3p1" * 5 + "31"
    assert drafts("9c", "4", turns=2) == "p1p2p3" * 5 + "123" + "p2p3p1" * 5 + "123"


def test_9c_the_surplus_makes_a_second_turn():
    game = game_of("9c")
    assert (len(game.view.pool), len(game_of("9c", draft="sit out").view.pool)) == (15, 10)
    refused(game, "FF", "Pick one card")
    game, _ = idle_until(game, lambda game: game.question == "program")
    assert (len(hand(game, 1)), len(hand(game, 2))) == (10, 5)
    assert len(after(game, game.view.hand[:3], "").view.hand) == 7


def test_9d_only_the_highest_bidder_pays_and_picks():
    game = game_of("9d")
    refused(game, 21, "from 0 to 20")
    assert game.decide(3).view == game.decide(9).view
    assert (after(game, 3, 4).seat, after(game, 3, 4).view.coins) == (2, (20, 16))
    assert (after(game, 4, 4).seat, after(game, 4, 4).view.coins) == (1, (16, 20))
    _, asked = idle_until(game, lambda game: game.question == "offer")
    assert asked == [(1, "bid"), (2, "bid"), (1, "pick")] * 5 + [(2, "pick")] * 5


def test_9d_trades_any_mix():
    game = game_of("9d", world=World.parse(">***2", [2, 2]))
    game = with_hands(idle_until(game, lambda game: game.question == "offer")[0], "FFL", "R")
    refused(game, Offer(get_diamonds=2), "never above 3")
    refused(game, Offer(give_coins=21), "you have 20")
    refused(game, Offer(), "empty")
    game = after(game, Offer("FF", give_coins=5, get_diamonds=1), True)
    assert (takers(game), game.view.coins, game.view.hand) == ([3, 1], (15, 25), "FFR")


def test_10_a_call_is_two_cards():
    game = game_of("10", hands=["FFLRA"])
    assert places(game.decide("B\nB: F F"))[0] == "c1"
    refused(game, "A\nA: F F", "takes 3 × F.*variant 10")
    refused(game_of("10", hands=["FFFFLRA"]), "C: F F F F B", "would have 6")
    assert places(game_of("10", "7", hands=["FLLRR"]).decide("B C\nC: F"))[0] == "b1"


def test_11_the_goal_is_higher():
    world = World.parse(">H**2", [3])
    assert game_of(world=world, hands=["FFFFF"]).decide("F").winner == 1
    game = after(game_of("11", world=world, hands=["FFFFF"]), "F F", "")
    assert with_hands(game, "FLLRR").decide("L L F").winner == 1
    assert (
        not with_hands(after(game_of("11", world=world, hands=["FF"], goal=5), "F F", ""), "FLL")
        .decide("L L F")
        .is_over
    )


def test_12_inner_bases():
    assert places(Game.start(4, Rules.of("12"))) == ["c3", "f6", "c6", "f3"]


def test_13_a_bump_ends_only_its_call():
    for variants, facing in ([], "east"), (["13"], "north"):
        game = game_of(*variants, hands=["FLRAA"]).decide("A L\nA: F A")
        assert (places(game)[0], game.world.robot.facing) == ("h1", facing)
