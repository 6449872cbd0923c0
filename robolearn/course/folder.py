"""The student's folder. Nothing that is in it is ever overwritten."""

from pathlib import Path

from robolearn.course import content
from robolearn.errors import RobolearnError

MARKER = ".robolearn"
FIRST_LESSON = "00_start_here.ipynb"


def default_folder() -> Path:
    return Path.home() / "robolearn-course"


def students_folder(start: Path | None = None) -> Path:
    """The nearest course folder at or above `start` (the working folder), or else `start`."""
    start = (start or Path.cwd()).resolve()
    return next((each for each in (start, *start.parents) if (each / MARKER).is_dir()), start)


def set_up(folder: Path, solutions: bool = False) -> list[Path]:
    """Give a folder the lessons that it lacks, and return the new files."""
    if folder.exists() and not folder.is_dir():
        raise RobolearnError(f"{folder} is a file. Name a folder for the course, new or old.")
    added = _copy_missing(content.NOTEBOOKS, folder)
    if solutions:
        # It gets a marker of its own, so that running a solution is not counted as progress.
        added += _copy_missing(content.SOLUTIONS, folder / "solutions")
    return added


def copy_if_missing(source: Path, target: Path) -> bool:
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # half a notebook would be taken for the student's work next time
        raise
    return True


def _copy_missing(source: Path, folder: Path) -> list[Path]:
    (folder / MARKER).mkdir(parents=True, exist_ok=True)
    notebooks = sorted(source.glob("*.ipynb"))
    return [folder / each.name for each in notebooks if copy_if_missing(each, folder / each.name)]
