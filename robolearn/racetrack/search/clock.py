"""The time limit and the progress line of a search."""

import math
import time

from tqdm import tqdm

QUIET_SECONDS = 2.0


class OutOfTime(Exception):
    pass


class TooLarge(Exception):
    """The search would need more memory than it may take."""


class Clock:
    """Searches call `tick` often. It stops them at the deadline, but only once `armed`."""

    def __init__(self, seconds: float | None, progress: bool) -> None:
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.armed = False
        self._line = (
            tqdm(bar_format="{elapsed} {desc}", delay=QUIET_SECONDS, leave=False, miniters=0)
            if progress
            else None
        )

    def say(self, activity: str) -> None:
        if self._line is not None:
            self._line.set_description_str(activity, refresh=False)

    def tick(self) -> None:
        if self._line is not None:
            self._line.update()
        if self.armed and time.monotonic() >= self._deadline:
            raise OutOfTime

    def close(self) -> None:
        if self._line is not None:
            self._line.close()
