"""Worlds as numbers, so that a search works out each move only once."""

from robolearn.robogem.actions import play_action
from robolearn.robogem.errors import RobogemError
from robolearn.robogem.goals import Goal
from robolearn.robogem.rules import Rules
from robolearn.robogem.running import Result
from robolearn.robogem.squares import Square
from robolearn.robogem.steps import Outcome
from robolearn.robogem.world import World

BUMP = -1
MAX_STATES = 1_000_000

State = tuple[int, World, frozenset[Square]]
"""A puzzle's index, its world at some moment, and the squares that are still to be visited."""


class States:
    """The states that a search has met, numbered from 1.

    `moves[card][state]` is the state after a card, BUMP, or 0 if it is not worked out yet.
    """

    def __init__(self, puzzles: list[tuple[World, Goal]], rules: Rules) -> None:
        self.rules = rules
        self.moves = {card: [0] for card in "FLRJ"}
        self._puzzles = puzzles
        self._numbers: dict[State, int] = {}
        self._states: list[State] = []
        self._verdicts: dict[tuple[int, str, int | None], bool] = {}
        self.starts = [
            self._number(index, world, goal.squares) for index, (world, goal) in enumerate(puzzles)
        ]

    def work_out(self, state: int, card: str) -> int:
        """Fill in a place in `moves`."""
        puzzle, world, to_visit = self._states[state - 1]
        world, hit, _ = play_action(world, card, self.rules, 1)
        after = BUMP if hit else self._number(puzzle, world, to_visit)
        self.moves[card][state] = after
        return after

    def meets_goal(self, puzzle: int, state: int, outcome: str, played: int) -> bool:
        """Is a run that ended so a solution of its puzzle?"""
        key = (
            (self.starts[puzzle], outcome, None)
            if outcome == "endless"
            else (state, outcome, played)
        )
        verdict = self._verdicts.get(key)
        if verdict is None:
            _, world, to_visit = self._states[key[0] - 1]
            result = Result(Outcome(outcome), world, key[2])
            verdict = not to_visit and bool(self._puzzles[puzzle][1].is_met(result))
            if len(self._verdicts) < MAX_STATES:
                self._verdicts[key] = verdict
        return verdict

    def _number(self, puzzle: int, world: World, to_visit: frozenset[Square]) -> int:
        state = puzzle, world, to_visit and to_visit - {world.robot.square}
        if state not in self._numbers:
            if len(self._states) == MAX_STATES:
                raise RobogemError(
                    f"The search met over {MAX_STATES:,} different worlds."
                    " Try fewer cards, or fewer things to move."
                )
            self._states.append(state)
            self._numbers[state] = len(self._states)
            for after in self.moves.values():
                after.append(0)
        return self._numbers[state]
