"""Reversi: the rules on lists of lists, a `Board` value, a computer player, and things to show."""

from robolearn.reversi.board import Board
from robolearn.reversi.canvas import window
from robolearn.reversi.game import play
from robolearn.reversi.matches import tournament
from robolearn.reversi.player import best_move, perft, solve
from robolearn.reversi.rays import explain
from robolearn.reversi.record import replay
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
from robolearn.reversi.tree import search_tree

__all__ = [
    "Board",
    "best_move",
    "count_discs",
    "enclosed_line",
    "explain",
    "flips",
    "is_valid_move",
    "legal_moves",
    "make_move",
    "next_player",
    "other",
    "perft",
    "play",
    "replay",
    "search_tree",
    "solve",
    "start_board",
    "tournament",
    "window",
    "winner",
]
