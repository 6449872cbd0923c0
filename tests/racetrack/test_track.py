import pickle
import subprocess
import sys

import pytest

from robolearn.racetrack import TRACK_NAMES, RacetrackError, Rules, Track, solve
from robolearn.racetrack.octants import judge
from tests.racetrack.samples import real_maps, track

CLEAN = "XSO3F\nXSO\nPXXXX"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n") + "\r\n",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        "\ufeff" + CLEAN,
        "\n\n    " + CLEAN.replace("\n", " \t\n\u00a0   ") + "\n\n",
        CLEAN.lower(),
    ],
)
def test_maps_as_people_save_them_read_like_clean_ones(text):
    assert Track.parse(text).rows == ("XSO3F", "XSO", "PXXXX")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_load_knows_the_encodings(tmp_path, encoding):
    (tmp_path / "map.txt").write_text(CLEAN, encoding=encoding)
    assert Track.load(tmp_path / "map.txt") == Track.parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("SOF\nXQX", "Row 1 .* 'Q' in column 1"),
        ("S0F", "letter O, not a zero"),
        ("S O F", "' ' in column 1"),
        ("SOF\n\nXXX", "Row 1 .* is empty"),
        ("OOF", "no start"),
        ("SOO", "no finish"),
        (" \n", "empty"),
        ("SF" + "O" * 499, "501 by 1"),
        ("\n".join(["S" * 400, "F" * 400]), "400 starts and 400 finishes"),
        pytest.param("O" * 1_000_001, "1,000,000 characters", id="long"),
        (["SOF"], "must be text"),
    ],
)
def test_a_bad_map_says_where(text, words):
    with pytest.raises(RacetrackError, match=words):
        Track.parse(text)


def test_bad_files_and_names_are_named(tmp_path):
    with pytest.raises(RacetrackError, match=r"Can't read the map .*nothing"):
        Track.load(tmp_path / "nothing")
    with pytest.raises(RacetrackError, match="Did you mean `oval`"):
        Track.named("ovel")


def test_letters_become_numbers_and_a_short_row_is_not_drivable():
    numbers = {(1, 0): -2, (2, 0): 0, (3, 0): 8, (4, 0): 1, (1, 1): -2, (2, 1): 0}
    assert Track.parse(CLEAN).road == numbers


def test_the_flood_goes_through_corners_and_leaves_decoration_dry():
    flooded = track("SXXXF/X1FX2")
    assert (flooded.finishes, flooded.checkpoints) == (((2, 1),), (1,))
    assert flooded.drivable.keys() - flooded.road.keys() == {(4, 0), (4, 1)}


def test_bits_passed():
    lane = track("S1O3FXO")
    assert [lane.bits_passed((0, 0), (dx, 0)) for dx in (1, 4, 6, -1, 99)] == [2, 11] + [None] * 3


@pytest.mark.parametrize(
    ("noted", "allowed", "words"),
    [
        ("E NE SE N S", "E NE SE", "Opposites cancel: N, S"),
        ("W", "W", "Starts lie W"),
        ("E NE N NW W SW S SE", "", "all eight"),
        ("E W N S NE", "", "more than one pair"),
        ("E W", "", "only on opposite sides"),
        ("", "", "No start can be seen"),
    ],
)
def test_octants_are_judged_with_a_reason(noted, allowed, words):
    octants = judge(frozenset(noted.split()))
    assert octants.allowed == set(allowed.split())
    assert words in octants.reason


@pytest.mark.parametrize(("gap", "scattered"), [(10, False), (11, True)])
def test_finishes_are_scattered_beyond_ten_squares(gap, scattered):
    lane = track("F" + "1" * (gap - 1) + "FS")
    assert lane.octants.scattered == scattered
    assert Rules(lane, "formula1").mode == ("free" if scattered else "formula1")


@pytest.mark.parametrize("map_id", [93, 117, 134, 205, 229])
def test_a_misjudged_id_sets_classic_aside(map_id):
    ring = str(Track.named("ring"))
    assert Track.parse(ring, 94).finish_octants == {"E", "NE", "SE"}
    assert Track.parse(ring, map_id).finish_octants == set()
    assert f"misjudge map {map_id}" in Rules(Track.parse(ring, map_id)).note
    assert Rules(Track.parse(ring, map_id), "formula1").mode == "formula1"


def test_real_maps_have_the_known_octants_and_checkpoints(outside_data):
    for row, real in real_maps(outside_data):
        assert real.finish_octants == set(row["finish_octants"].split()), row["map"]
        assert len(real.checkpoints) == int(row["checkpoints"]), row["map"]


@pytest.mark.parametrize("name", TRACK_NAMES)
def test_our_maps_can_be_raced_and_rebuilt(name):
    ours = Track.named(name)
    assert solve(ours, seconds=0).moves >= 5
    assert eval(repr(ours)) == pickle.loads(pickle.dumps(ours)) == ours


def test_importing_the_game_loads_nothing_heavy():
    heavy = "{'numpy', 'tornado', 'httpx', 'tqdm', 'PIL', 'IPython', 'asyncio'}"
    code = f"import sys, robolearn.racetrack; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
