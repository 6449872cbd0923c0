"""One frame of a replay: the board, a panel beside or below it, and the caption."""

from typing import Protocol

from robolearn.robogem import Square, World
from robolearn.views import theme
from robolearn.views.layout import PAGE_WIDTH, wrap
from robolearn.views.robogem.board import MARGIN, Board
from robolearn.views.robogem.motion import board_picture
from robolearn.views.robogem.timeline import Moment, Timeline
from robolearn.views.shapes import Group, Picture, Rect, Shape, Text

TALLEST = 396  # with the caption and the controls, a replay fits a small laptop's screen
NARROWEST = 520
CAPTION_HEIGHT = 44
LARGEST_CELL, FAIR_CELL = 68, 28
TINTS = {"bump": theme.BAD, "dazed": theme.BAD, "undo": theme.BAD, "cheer": theme.GOOD}


class Panel(Protocol):
    """What stands beside the board. It gets its width, and as much of its height as there is."""

    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    @property
    def description(self) -> str: ...

    def shapes(self, moment: Moment, t: float, height: float) -> list[Shape]:
        """The panel from (0, 0) to (width, height), when a moment is done to the share t."""
        ...


class Stage:
    """Where the parts of a replay go. That stays the same from the first step to the last."""

    def __init__(self, world: World, panel: Panel | None, goal: Square | None = None) -> None:
        width, height = (panel.width, panel.height) if panel else (0, 0)
        board = Board.fitting(world, goal, PAGE_WIDTH - width - MARGIN, TALLEST, LARGEST_CELL)
        wide = Board.fitting(world, goal, PAGE_WIDTH, TALLEST - min(height, 190), 48)
        if board.cell < FAIR_CELL and wide.cell > board.cell:
            board, height = wide, min(height, TALLEST + 30 - wide.height)
            self.panel_area = Rect(MARGIN, board.height, width, height)
        else:
            height = min(TALLEST, max(height + 2 * MARGIN, board.height)) - 2 * MARGIN
            self.panel_area = Rect(board.width, MARGIN, width, height)
        self.board = board
        self.width = max(NARROWEST, board.width, self.panel_area.x + width + MARGIN)
        self.height = max(board.height, self.panel_area.y + height + MARGIN) + CAPTION_HEIGHT

    def picture(self, timeline: Timeline, panel: Panel | None, index: int, t: float = 1) -> Picture:
        moment, area = timeline[index], self.panel_area
        board = board_picture(self.board, timeline, index, t)
        beside = [Group(panel.shapes(moment, t, area.height), area.x, area.y)] if panel else []
        shapes = [*beside, *self._caption(moment), *board.shapes]
        words = [board.description, *([panel.description] if panel else []), moment.caption]
        return Picture(self.width, self.height, shapes, "\n".join(words), board.backdrop)

    def _caption(self, moment: Moment) -> list[Shape]:
        tint = TINTS.get(moment.effect or "")
        fill = theme.mix(tint, theme.WHITE, 0.82) if tint else theme.WHITE
        top, width = self.height - CAPTION_HEIGHT, self.width - 2 * MARGIN
        bar = Rect(MARGIN, top, width, CAPTION_HEIGHT - 3, fill, theme.RULE, 1, 10)
        for size, room in ((15, 1), (14, 2), (12, 2), (10, 3)):
            lines = wrap(moment.caption, width - 28, size)
            if len(lines) <= room:
                break
        lines = lines[:room]
        first = bar.center[1] - (len(lines) - 1) * (size + 3) / 2
        words = [
            Text(MARGIN + 12, first + index * (size + 3), line, size, align="left")
            for index, line in enumerate(lines)
        ]
        return [bar, *words]
