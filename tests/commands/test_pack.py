"""A teacher's own lesson, from testing it to grading it."""

import json

import pytest

from robolearn import RobolearnError, check, hint, progress
from robolearn.cli import main

SOURCE = """\
from robolearn.authoring import Cards, Mistake

EXERCISES = [
    Cards("own_lane", "Drive.", worlds="> . .", goal="c1", par=2, hints=["Öne.", "Two."],
          mistakes=[Mistake("short", "Go on.", "F")]),
    Cards("own_retired", "Drive.", worlds="> .", goal="b1", hints=["a", "b"], retired=True),
]
"""


def write_notebook(path, answer):
    cell = {"cell_type": "code", "source": f'own_lane = "{answer}"\ncheck("own_lane")'}
    path.write_text(json.dumps({"cells": [cell], "nbformat": 4}))


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "pack"
    for name in ("exercises", "solutions"):
        (folder / name).mkdir(parents=True)
    (folder / "exercises/lanes.py").write_text(SOURCE, encoding="utf-8")
    (folder / "exercises/unrelated.py").write_text("raise SystemExit('never run')")
    write_notebook(folder / "lanes.ipynb", "")
    write_notebook(folder / "solutions/lanes.ipynb", "F F")
    return folder


def test_from_pack_to_marks(pack, tmp_path, monkeypatch, capsys):
    assert main(["pack", str(pack)]) == 0
    student = tmp_path / "student01"
    assert main(["init", str(student), "--pack", str(pack)]) == 0
    assert not (student / "solutions").exists()
    monkeypatch.chdir(student)
    assert eval('check("own_lane")', {"check": check, "own_lane": "F F"}).passed
    assert check("own_retired", "F").passed
    hint("own_lane")
    progress()
    shown = capsys.readouterr().out
    assert "1. Öne." in shown
    assert "lanes: ● 1 of 1" in shown
    write_notebook(student / "lanes.ipynb", "F F")
    out = tmp_path / "marks"
    assert main(["grade", "lanes.ipynb", "--exercises", str(pack), "--out", str(out)]) == 0
    [result] = json.loads((out / "results.json").read_bytes())["submissions"]
    assert (result["lesson"], result["points"], result["max_points"]) == ("lanes", 1, 1)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("own_retired", "first_steps", "taken by the lesson 00_start_here"),
        ("own_retired", "own_lane", "two exercises called"),
        ("par=2", "par=3", "but this works"),
        ('goal="c1"', 'goal="b1"', "The solution of `own_lane` fails"),
        ('"Go on.", "F"', '"Go on.", "F F"', "passes"),
        ('"> . ."', '"> ? ."', "line 4"),
        ("EXERCISES = [", "EXERCISES = [[", "SyntaxError"),
        ("EXERCISES", "EXERCISE", "must set EXERCISES"),
    ],
)
def test_pack_finds_a_fault(pack, old, new, words, capsys):
    (pack / "exercises/lanes.py").write_text(SOURCE.replace(old, new), encoding="utf-8")
    assert main(["pack", str(pack)]) == 1
    assert words in capsys.readouterr().out


def test_pack_finds_a_starter_that_passes(pack, capsys):
    write_notebook(pack / "lanes.ipynb", "F F")
    assert main(["pack", str(pack)]) == 1
    assert "gives the answer" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_exercise_file_in_any_encoding(pack, encoding, monkeypatch, capsys):
    (pack / "exercises/lanes.py").write_text(SOURCE, encoding=encoding, newline="\r\n")
    monkeypatch.chdir(pack)
    hint("own_lane")
    assert "Öne." in capsys.readouterr().out


def test_a_broken_file_costs_only_its_own_exercises(pack, monkeypatch):
    (pack / "exercises/lanes.py").write_text(SOURCE + "oops", encoding="utf-8")
    monkeypatch.chdir(pack)
    assert check("first_steps", "F F F").passed
    with pytest.raises(RobolearnError, match="line 8: NameError"):
        check("own_lane", "F F")
