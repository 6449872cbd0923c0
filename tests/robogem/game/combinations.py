"""Random sets of variants that may be played together."""

from robolearn.robogem import Rules
from robolearn.robogem.rules import CHOICES, OPTION_OF

_ONE_OF = [("0", "0a", "0b", "11"), ("3", "4", "4a"), ("7", "7a", "7b"), ("9a", "9b", "9c", "9d")]
_FREE = ["1", "2", "5", "6", "8", "10", "12", "13"]


def combination(dice, rounds):
    """A number of players, and rules for them."""
    variants = [dice.choice(group) for group in _ONE_OF if dice.random() < 0.7]
    variants += [number for number in _FREE if dice.random() < 0.4]
    variants += ["0a"] * ("0b" in variants and dice.random() < 0.5)
    options = {n: dice.choice(CHOICES[n]) for n in CHOICES if set(OPTION_OF[n]) & set(variants)}
    rules = Rules.of(*variants)
    functions = dice.random() < 0.5 or not rules.variants.isdisjoint(("5", "6", "7", "10"))
    players = dice.randint(2 if "0" in rules else 1, 4)
    return players, Rules.of(*variants, **options, functions=functions, rounds=rounds)
