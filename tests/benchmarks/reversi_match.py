"""Play the strongest level against GRhino's gtp-rhino (Debian package grhino), on 8 × 8.

    python -m tests.benchmarks.reversi_match --level 1 --seconds 0.1
    python -m tests.benchmarks.reversi_match --level 3 --seconds 1 --log match.jsonl --at-most 4

Each of 20 random openings is played with both colours. With --log, a later run goes on where the
last one stopped.
"""

import argparse
import json
import random
import shutil
import subprocess
import time
from pathlib import Path

from robolearn.reversi import Board, best_move

COLOURS = {1: "black", 2: "white"}


def openings(count):
    """Different random sequences of 6 moves."""
    rng, found = random.Random(1), {}
    while len(found) < count:
        board, moves = Board.start(8), []
        for _ in range(6):
            moves.append(str(rng.choice(board.legal_moves())))
            board = board.play(moves[-1])
        found[board] = moves
    return list(found.values())


def ask(rhino, command):
    print(command, file=rhino.stdin, flush=True)
    reply = rhino.stdout.readline()
    rhino.stdout.readline()
    if not reply.startswith("="):
        raise SystemExit(f"gtp-rhino answered {command!r} with {reply!r}")
    return reply[1:].strip()


def play(opening, ours, level, seconds):
    program = shutil.which("gtp-rhino") or "/usr/games/gtp-rhino"
    command, pipe = [program, "-l", str(level), "-b", "0"], subprocess.PIPE
    board, moves, slowest = Board.start(8), [], 0.0
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="ascii") as rhino:
        try:
            ask(rhino, "boardsize 8")
            ask(rhino, "clear_board")
            while not board.is_over:  # both sides skip a forced pass in silence
                booked, started = opening[len(moves) :], time.perf_counter()
                if booked or board.turn == ours:
                    move = booked[0] if booked else str(best_move(board, seconds))
                    slowest = max(slowest, time.perf_counter() - started)
                    ask(rhino, f"play {COLOURS[board.turn]} {move}")
                else:
                    move = ask(rhino, f"genmove {COLOURS[board.turn]}").lower()
                board = board.play(move)
                moves.append(move)
        finally:
            rhino.kill()
    lead = board.counts[ours - 1] - board.counts[2 - ours]
    return {"format": 1, "moves": "".join(moves), "ours": ours, "lead": lead, "slowest": slowest}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--at-most", type=int, default=40, help="games to play in this run")
    options = parser.parse_args()
    log = options.log
    lines = log.read_text(encoding="utf-8").splitlines() if log and log.exists() else []
    pairings = [(opening, ours) for opening in openings(20) for ours in (1, 2)]
    for opening, ours in pairings[len(lines) :][: options.at_most]:
        lines.append(json.dumps(play(opening, ours, options.level, options.seconds)))
        if log:
            log.write_text("\n".join(lines) + "\n", encoding="utf-8")
    games = [json.loads(line) for line in lines]
    leads = [game["lead"] for game in games]
    won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
    print(
        f"level {options.level}, {options.seconds} s a move: {won} won, {drawn} drawn, "
        f"{len(leads) - won - drawn} lost ({(won + drawn / 2) / len(leads):.0%}); "
        f"mean lead {sum(leads) / len(leads):+.1f} discs; "
        f"slowest move {max(game['slowest'] for game in games):.3f} s"
    )


if __name__ == "__main__":
    main()
