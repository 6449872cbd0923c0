import json
from collections import Counter

import pytest

from robolearn import RobolearnError
from robolearn.robogem import Game, Offer, Play, Program, Rules, World, play, random_bot  # noqa: F401
from tests.robogem.game.positions import after, game_of, hand, idle_until, places, with_hands


def test_the_start():
    game = Game.start(players=4, seed=5)
    assert places(game) == ["a1", "h8", "a8", "h1"]
    assert [robot.facing for robot in game.world.robots] == ["north", "south", "east", "west"]
    assert (len(game.world.diamonds), len(game.world.obstacles)) == (10, 8)
    hands = [hand(game, seat) for seat in (1, 2, 3, 4)]
    assert [len(cards) for cards in hands] == [5] * 4
    assert Counter(game.state.deck + "".join(hands)) == {"F": 50, "L": 25, "R": 25, "A": 10}
    assert (game.seat, game.question) == (1, "program")
    assert game == Game.start(players=4, seed=5) != Game.start(players=4, seed=6)


def test_everything_on_a_random_board_can_be_reached():
    for seed in range(150):
        world = Game.start(4, seed=seed, obstacles=12).world
        reached = {world.robot.base}
        for _ in range(40):
            near = {s.toward(way) for s in reached for way in ("north", "east", "south", "west")}
            grown = reached | set(filter(world.is_inside, near)) - world.obstacles
            if grown == reached:
                break
            reached = grown
        assert world.bases | world.diamonds <= reached
        assert not world.bases & (world.diamonds | world.obstacles)


def test_stored_cards_count_in_the_same_turn_and_stay():
    game = game_of(hands=["FFLAA"]).decide("A A\nA: F F")
    assert places(game)[0] == "e1"
    assert Counter(game.state.discards) == {"A": 2, "L": 1}
    game = with_hands(game.decide(""), "LRRRA").decide("A\nA: F F L")
    assert (places(game)[0], game.world.robot.facing) == ("g1", "north")


def test_a_pass_brings_seven_cards_and_an_empty_program_five():
    game = after(game_of(), "pass", "")
    assert (len(hand(game, 1)), len(hand(game, 2))) == (7, 5)
    game = with_hands(game, "FFFFFFF").decide("FFFFFFF")
    assert (places(game)[0], len(hand(game, 1))) == ("h1", 5)


def test_an_endless_turn_is_undone_but_its_cards_stay_stored():
    game = game_of(hands=["FLRAA"]).decide("F A\nA: L A")
    assert game.world == game.first_world
    assert game.view.programs[0] == Program(A="LA")
    assert "endless" in str(game.turns[-1])


def test_a_win_ends_the_run_at_once():
    game = game_of(world=World.parse(">H..2", [3]), hands=["FFFLA"]).decide("F F F")
    assert (game.winner, places(game)[0], game.seat) == (1, "b1", None)
    with pytest.raises(RobolearnError, match=r"over.*Seat 1 wins"):
        game.decide("F")


def test_a_rival_pushed_home_wins():
    world = World.parse(">2...", [3, 3], bases=["a1", "c1"])
    game = game_of(world=world, hands=["FFFFF"]).decide("F F")
    assert (game.winner, places(game)) == (2, ["b1", "c1"])


@pytest.mark.parametrize(
    ("banked", "carried", "winner"),
    [([1, 0], [0, 3], 1), ([1, 1], [0, 1], 2), ([1, 1], [1, 1], None)],
)
def test_the_round_limit(banked, carried, winner):
    game = game_of(world=World.parse(">***2", carried, banked=banked), rounds=2)
    game, asked = idle_until(game, lambda game: game.is_over)
    assert (len(asked), game.winner) == (4, winner)


def test_the_game_ends_when_nobody_can_reach_the_goal():
    game = game_of(world=World.parse(">H*2", [1, 0], banked=[0, 1]), hands=["FFFFF"]).decide("F")
    assert (
        game.is_over and game.status == "Too few diamonds are left to reach the goal. Nobody wins."
    )


def test_practice_has_no_winner_without_the_goal():
    assert game_of(text=">***", rounds=1, hands=["FFFFF"]).decide("F").winner is None


def test_a_game_without_functions_has_no_call_cards():
    game = game_of(functions=False)
    assert len(game.state.deck) == 90 and "A" not in game.state.deck
    with pytest.raises(RobolearnError, match="no function A"):
        game.decide("A: F")


def test_hands_are_short_when_deck_and_discards_are_empty():
    game, sizes = game_of("6"), []
    for _ in range(24):
        sizes.append(len(game.view.hand))
        game = game.decide(Program(A=game.view.functions.A + game.view.hand))
    assert sizes == [5] * 22 + [0, 0]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("F F F", "takes 3 × F, but your hand is F F L R A"),
        ("F\nA: F F", "takes 3 × F"),
        ("A A", "takes 2 × A"),
        ("J", "variant 7a"),
        ("B", "variant 10"),
        ("B: F", "no function B"),
        (Play("A", face_down="L"), "only under variant 7"),
        ("foward", "Did you mean"),
        (None, "`return` missing"),
        (3, "A program is a text"),
    ],
)
def test_an_illegal_program_says_why_and_changes_nothing(answer, message):
    game = game_of(hands=["FFLRA"])
    with pytest.raises(RobolearnError, match=message):
        game.decide(answer)
    assert game == game_of(hands=["FFLRA"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": Rules.of("7a", "7b")}, "jump or a skip"),
        ({"rules": Rules.of("3", "4a")}, "face up or planned in secret"),
        ({"rules": Rules.of("0b", "11")}, "nobody banks"),
        ({"rules": Rules.of("9a", "9d")}, "way to get cards"),
        ({"rules": Rules.of("7", functions=False)}, "about functions"),
        ({"rules": Rules.of("0"), "players": 1}, "two players"),
        ({"players": 5}, "from 1 to 4"),
        ({"rules": "13"}, "Rules.of"),
        ({"seed": "x"}, "seed"),
        ({"obstacles": 13}, "from 0 to 12"),
        ({"diamonds": 2}, "too few diamonds"),
        ({"world": World.parse(">***")}, "that many robots"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(arguments, message):
    with pytest.raises(RobolearnError, match=message):
        Game.start(**arguments)


def test_a_view_is_the_same_whatever_the_secrets_are():
    games = [game_of("4", hands=[cards, "FFLRA"]) for cards in ("FFFFF", "LLRRA")]
    assert games[0].decide("F\nA: F F").view == games[1].decide("pass").view


def test_trying_out_a_program():
    view = game_of(hands=["FFLLA"]).view
    assert str(view.try_out("A F\nA: F").world.robot.square) == "c1"
    assert view.try_out("pass").world == view.world
    assert len(view.choices()) == len(set(view.choices())) == 19
    with pytest.raises(RobolearnError, match="takes 1 × R"):
        view.try_out("R")


@pytest.fixture(scope="module")
def played():
    return play([random_bot] * 3, Rules.of("3", "7", "9d", rounds=3), seed=2)


def test_a_games_repr_rebuilds_it(played):
    assert eval(repr(played)) == played


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_survives_an_editor(played, tmp_path, encoding):
    path = tmp_path / "friday.json"
    Game.start().save(path)
    played.save(path)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert Game.load(path) == played
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"game": "reversi"}, "not a saved game"),
        ({"answers": [99]}, "Decision 1 is illegal"),
        ({"answers": [{"x": 1}]}, "damaged"),
        ({"answers": []}, "do not lead to"),
        ({"world": None}, "damaged"),
        ({"variants": ["99"]}, "no variant"),
    ],
)
def test_a_damaged_file_is_refused(played, tmp_path, changes, message):
    path = tmp_path / "game.json"
    played.save(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), "utf-8")
    with pytest.raises(RobolearnError, match=message):
        Game.load(path)


def test_saving_never_replaces_another_kind_of_file(played, tmp_path):
    notebook = tmp_path / "10_game_night.ipynb"
    notebook.write_text('{"cells": []}', "utf-8")
    with pytest.raises(RobolearnError, match="Choose another name"):
        played.save(notebook)
    assert notebook.read_text("utf-8") == '{"cells": []}'
    with pytest.raises(RobolearnError, match="cannot be saved"):
        played.save(tmp_path / "missing" / "game.json")
    with pytest.raises(RobolearnError, match="cannot be read"):
        Game.load(tmp_path / "missing.json")
