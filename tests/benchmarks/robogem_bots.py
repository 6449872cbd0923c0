"""The bots' strength and thinking time, and the review's claims about luck.

Usage: robogem_bots.py strength | thinking | luck
"""

import random
import sys
import time
from math import comb

from robolearn.robogem import (
    Game,
    Rules,
    Standings,
    greedy_bot,
    planner_bot,
    play,
    random_bot,
    tournament,
)
from tests.robogem.game.combinations import combination


def strength():
    basic, plain = Rules.of(), Rules.of(functions=False)
    for bots, rules in [
        ([planner_bot, random_bot], basic),
        ([planner_bot, greedy_bot], basic),
        ([planner_bot, greedy_bot], plain),
        ([planner_bot, greedy_bot], Rules.of("7")),
        ([greedy_bot, random_bot], basic),
    ]:
        print(f"{rules}\n{tournament(bots, 200, rules, progress=False)}")


def thinking():
    mixes = [combination(random.Random(seed), rounds=12) for seed in range(40)]
    for name, settings in ("basic", [(2, Rules.of())] * 100), ("mixed variants", mixes):
        times = []
        for seed, (players, rules) in enumerate(settings):
            game = Game.start(players, rules, seed)
            while not game.is_over:
                view, start = game.view, time.process_time()
                answer = planner_bot(view)
                if view.question in ("program", "hand"):
                    times.append(time.process_time() - start)
                game = game.decide(answer)
        mean = sum(times) / len(times)
        print(f"{name}: {len(times)} plans, mean {mean:.3f} s, longest {max(times):.3f} s")


def luck():
    for others in (60, 50):
        poor = (comb(others, 5) + 50 * comb(others, 4)) / comb(50 + others, 5)
        print(f"poor hands from a deck of {50 + others}: {poor:.2%}")
    for rules in [*map(Rules.of, ("8", "9a", "9b", "9c", "9d")), Rules.of("9c", draft="sit out")]:
        games = [play([greedy_bot] * 2, rules, seed) for seed in range(100)]
        hands = [hand for game in games for seat in (1, 2) for hand in game.hands(seat)]
        poor = sum(hand.count("F") <= 1 for hand in hands)
        print(f"poor hands under {rules}: {poor / len(hands):.1%} of {len(hands)}")
    plain = Rules.of(functions=False)
    for bot, rules in (greedy_bot, plain), (planner_bot, plain), (planner_bot, Rules.of()):
        games = (play([bot] * 2, rules, seed) for seed in range(1000))
        won = [game.winner == seat for game in games if (seat := luckier(game))]
        print(Standings.of({f"luckier {bot.name}, {rules}": (sum(won), len(won))}))


def luckier(game):
    if not game.hands(2):
        return 0
    one, two = ("".join(game.hands(s)).count("F") / len(game.hands(s)) for s in (1, 2))
    return 1 if one > two else 2 if two > one else 0


if __name__ == "__main__":
    {"strength": strength, "thinking": thinking, "luck": luck}[sys.argv[1]]()
