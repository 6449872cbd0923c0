"""A canvas that a student's own functions paint and listen to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from robolearn.reversi.basics import ReversiError, check_size

SQUARE_PIXELS = 50


@dataclass(frozen=True, repr=False)
class Window:
    paint: Callable[[Any], object]
    click: Callable[[float, float], object] | None
    pixels: int

    def __repr__(self) -> str:
        return f"A canvas of {self.pixels} × {self.pixels} pixels."

    def _repr_mimebundle_(self, **_: object) -> Any:
        from robolearn.views.reversi.window import WindowView

        return WindowView(self)._repr_mimebundle_()


def window(
    paint: Callable[[Any], object],
    click: Callable[[float, float], object] | None = None,
    size: int = 6,
) -> Window:
    """An ipycanvas for a board. `paint(canvas)` runs at first, and after each `click(x, y)`."""
    check_size(size)
    if not callable(paint) or not (click is None or callable(click)):
        raise ReversiError("`window` needs functions. Give their names, without `()` after them.")
    return Window(paint, click, size * SQUARE_PIXELS)
