from functools import reduce

import pytest

from robolearn import racetrack
from robolearn.racetrack import IllegalMove, Race, RacetrackError, Rules, Track, race_bots, solve
from tests.racetrack.samples import track

TWO_LANES = Rules(track("SOOOOF/SOOOOF"), "free")


def after(race, *squares):
    return reduce(Race.move, squares, race)


def test_each_car_needs_a_free_start_square():
    race = Race.start(TWO_LANES, ["A", "B"]).move((0, 1))
    assert race.options() == [(0, 0)]
    with pytest.raises(IllegalMove, match="taken"):
        race.move((0, 1))
    with pytest.raises(IllegalMove, match="not a start square"):
        race.move((1, 1))
    with pytest.raises(RacetrackError, match="3 cars need"):
        Race.start(TWO_LANES, ["A", "B", "C"])


def test_only_cars_that_have_moved_block_and_only_the_landing():
    race = after(Race.start(TWO_LANES, ["A", "B"]), (0, 0), (0, 1))
    assert (0, 1) in race.options()
    assert (1, 1) not in race.move((1, 1)).options()
    assert (3, 1) in after(race, (1, 0), (1, 1), (2, 1)).options()


@pytest.mark.parametrize(("zzz", "x"), [(0, 6), (1, 3), (2, 1), (3, 0), (9, 0)])
def test_a_crash_goes_back_keeps_checkpoints_and_moves_again(zzz, x):
    rules = Rules(track("SOOO1OO/FXXXXXX"))
    race = after(Race.start(rules, zzz=zzz), (0, 0), (1, 0), (3, 0), (6, 0))
    assert race.options() == []
    driver = race.crash().driver
    assert driver.car[:3] == ((x, 0), (0, 0), 2)
    assert (driver.moves, driver.crashes, driver.moved) == (3, 1, False)


def test_an_earlier_crash_is_not_counted_as_a_move():
    rules = Rules(track("SOOOOOO/F1XXXXX"))
    race = after(Race.start(rules, zzz=1), (0, 0), (1, 0), (3, 0), (6, 0)).crash()
    assert after(race, (4, 0), (6, 0)).crash().driver.car.square == (4, 0)


def test_nobody_crashes_by_choice():
    with pytest.raises(IllegalMove, match="legal move"):
        Race.start(TWO_LANES).move((0, 0)).crash()


def test_a_car_that_is_boxed_in_waits_for_the_next_round():
    race = after(Race.start(Rules(track("SXXX/XOOF/SXXX")), ["A", "B"]), (0, 0), (0, 2), (1, 1))
    race = race.crash()
    assert (race.turn, race.drivers[1].racing) == (0, True)


def test_equal_moves_share_a_place_and_the_race_ends():
    squares = [(x, y) for x in (0, 1, 3, 5) for y in (0, 1)]
    race = after(Race.start(TWO_LANES, ["A", "B"]), *squares)
    assert (race.is_over, race.ranks, race.options()) == (True, (1, 1), [])
    assert str(race) == "SOOOOa\nSOOOOb\na A: 3 moves, place 1\nb B: 3 moves, place 1"
    assert eval(repr(race), vars(racetrack)) == race
    with pytest.raises(IllegalMove, match="over"):
        race.move((4, 0))


@pytest.mark.parametrize("name", ["oval", "mirage", "treasure"])
def test_bots_finish_in_traffic_and_the_first_drives_perfectly(name):
    ours = Track.named(name)
    race = race_bots(Rules(ours), list("ABCD")[: len(ours.starts)])
    assert all(driver.finished for driver in race.drivers)
    assert race.drivers[0].moves == solve(ours).moves


@pytest.mark.parametrize("text", ["SOFXS", "SOFXSO/XXXXOO"])
def test_a_bot_that_cannot_reach_the_finish_retires(text):
    race = race_bots(Rules(track(text)))
    assert [(d.finished, d.retired) for d in race.drivers] == [(True, False), (False, True)]
