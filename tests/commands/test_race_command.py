import argparse
import re
import subprocess
import sys

import httpx
import pytest

from robolearn.commands import race
from robolearn.racetrack import RacetrackError


def run(*words):
    parser = argparse.ArgumentParser()
    race.configure(parser)
    return race.run(parser.parse_args(words))


def test_solve_prints_the_route_or_says_that_there_is_none(tmp_path, capsys):
    (tmp_path / "map.txt").write_text("SOOF\r\n", encoding="utf-8-sig")
    assert run("solve", str(tmp_path / "map.txt"), "--direction", "free") == 0
    assert (
        capsys.readouterr().out == "**O*\n2 moves, proved to be the fewest.\n(0, 0) (1, 0) (3, 0)\n"
    )
    assert run("solve", "mirage", "--direction", "formula1") == 1
    assert "no route" in capsys.readouterr().out


def test_the_bot_has_no_default_address_and_needs_a_key(monkeypatch):
    with pytest.raises(SystemExit):
        run("bot")
    monkeypatch.delenv(race.KEY_VARIABLE, raising=False)
    with pytest.raises(RacetrackError, match=race.KEY_VARIABLE):
        run("bot", "an address")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--map", "ovel"], "Did you mean `oval`"),
        (["--map", "mirage", "--direction", "formula1"], "No route"),
        (["Blue,Blue"], "already"),
        (["--house", "4"], "from 0 to 3"),
        (["--races", "0"], "`races`"),
    ],
)
def test_serve_refuses_before_it_listens(words, complaint):
    with pytest.raises(RacetrackError, match=complaint):
        run("serve", "--port", "0", *words)


def test_serve_deals_a_class_into_heats_and_the_bot_plays_there(monkeypatch, capsys):
    code = "import sys; from robolearn.cli import main; main(sys.argv[1:])"
    words = ["race", "serve", "Blue, Red", "Green", "--map=dash", "--house=1", "--port=0"]
    with subprocess.Popen([sys.executable, "-c", code, *words], stdout=-1, text=True) as server:
        try:
            welcome = "".join(server.stdout.readline() for _ in range(7))
            url = re.search(r"http://127\.0\.0\.1:\d+", welcome)[0]
            rows = re.findall(r"(\d) +(\d) +(\w{16}) +(\w+)", welcome)
            heats = [(row[0], row[3]) for row in rows]
            assert heats == [
                ("1", "Blue"),
                ("1", "Green"),
                ("2", "Red"),
            ]
            monkeypatch.setenv(race.KEY_VARIABLE, rows[2][2])
            options = ["--user", rows[2][1], "--races", "1", "--every", "0.1", "--seconds", "999"]
            assert run("bot", url, *options) == 0
            picture = httpx.get(f"{url}/games/2.png", trust_env=False, timeout=120)
        finally:
            server.terminate()
    assert "Done with game 2: 5 moves, place 1" in capsys.readouterr().out
    assert picture.content.startswith(b"\x89PNG")
