"""A recorded game."""

from dataclasses import dataclass
from typing import Any

from robolearn.reversi.board import Board, Move, positions


@dataclass(frozen=True, repr=False)
class Record:
    boards: list[Board]

    def __repr__(self) -> str:
        return f"After {len(self.boards) - 1} moves:\n{self.boards[-1]}"

    def _repr_mimebundle_(self, **_: object) -> Any:
        from robolearn.views.reversi.replay import ReplayView

        return ReplayView(self)._repr_mimebundle_()


def replay(moves: str | list[Move], size: int = 6) -> Record:
    """A game to step through, with a plot of who is ahead, as a cell's last line."""
    return Record(positions(Board.start(size), moves))
