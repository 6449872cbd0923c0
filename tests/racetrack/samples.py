import csv

from hypothesis import strategies as st

from robolearn.racetrack import Track

MODES = {
    "free": ("free", True),
    "classic": ("classic", True),
    "formula1": ("formula1", True),
    "free_without_checkpoints": ("free", False),
    "classic_without_checkpoints": ("classic", False),
}


def track(text):
    """A map with `/` between its rows."""
    return Track.parse(text.replace("/", "\n"))


def real_maps(data):
    """Each row of optimal.csv, with its track."""
    with (data / "racetrack/optimal.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [(row, Track.load(data / f"racetrack/maps/{row['map']}.txt")) for row in rows]


@st.composite
def small_tracks(draw):
    width, height = draw(st.integers(3, 7)), draw(st.integers(2, 4))
    size = width * height
    letters = draw(st.lists(st.sampled_from("OOOOOOXXX137"), min_size=size, max_size=size))
    for place, letter in zip(draw(st.permutations(range(size))), "SFF", strict=False):
        letters[place] = letter
    return Track(tuple("".join(letters[i : i + width]) for i in range(0, size, width)))
