"""Why a student's code gave no result, in words that a beginner can act on."""

import linecache
import traceback
from dataclasses import dataclass
from typing import Literal

from robolearn.running.explain import explain
from robolearn.running.frames import Place, is_students_frame

FailureKind = Literal["error", "timeout", "refused"]
"""`refused`: the code ran, but did something that the exercise does not allow."""


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    sentence: str
    line: int | None = None
    source: str = ""
    exception: str = ""
    """The name of the exception's class, if the code raised one."""

    @classmethod
    def at(
        cls, place: Place | None, kind: FailureKind, sentence: str, exception: str = ""
    ) -> "Failure":
        if place is None:
            return cls(kind, sentence, exception=exception)
        return cls(kind, sentence, place[1], linecache.getline(*place).strip()[:200], exception)

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        name = type(error).__name__
        if isinstance(error, SyntaxError) and error.lineno:
            return cls(
                "error", explain(error), error.lineno, (error.text or "").strip()[:200], name
            )
        return cls.at(last_place(error), "error", explain(error), name)

    def __str__(self) -> str:
        if self.line is None:
            return self.sentence
        if not self.source:
            return f"{self.sentence} Look at line {self.line}."
        return f"{self.sentence} Look at line {self.line}:\n    {self.source}"


def last_place(error: BaseException) -> Place | None:
    """The last of the student's own lines that the error came through."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_students_frame(frame) and line
    ]
    if isinstance(error, RecursionError) and places:
        # Where the stack ran out is chance; the line that filled it is not.
        return max(sorted(set(places)), key=places.count)
    return places[-1] if places else None
