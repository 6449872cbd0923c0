"""Call a piece of a student's interpreter. This runs beside their code, so it imports little."""

import sys
import traceback
from collections.abc import Callable
from typing import Any

from robolearn.robogem.live import Bump
from robolearn.robogem.spare import Endless, State

_ROOM = 160  # calls; the cases need far fewer, and so a runaway recursion ends quickly


def effect_of(piece: Callable[..., Any], state: State, *arguments: Any) -> tuple[Any, str, Any]:
    """What a piece returns, what it raises, and the state that it leaves."""
    limit, depth = sys.getrecursionlimit(), sum(1 for _ in traceback.walk_stack(sys._getframe()))
    sys.setrecursionlimit(2 * depth + _ROOM)  # Python 3.11 counts some frames twice
    try:
        return piece(state, *arguments), "", state
    except Bump:
        return None, "Bump", state
    except Endless:
        return None, "Endless", None  # the run is undone, so it may have stopped anywhere
    finally:
        sys.setrecursionlimit(limit)
