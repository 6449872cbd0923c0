"""Reversi: the rules on lists of lists, a `Board` value, and a computer player."""

from robolearn.reversi.board import Board
from robolearn.reversi.matches import tournament
from robolearn.reversi.player import best_move, perft, solve
from robolearn.reversi.rules import (
    count_discs,
    enclosed_line,
    flips,
    is_valid_move,
    legal_moves,
    make_move,
    next_player,
    other,
    start_board,
    winner,
)

__all__ = [
    "Board",
    "best_move",
    "count_discs",
    "enclosed_line",
    "flips",
    "is_valid_move",
    "legal_moves",
    "make_move",
    "next_player",
    "other",
    "perft",
    "solve",
    "start_board",
    "tournament",
    "winner",
]
