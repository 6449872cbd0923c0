"""`robolearn init`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from robolearn.course.folder import set_up


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR")
    parser.add_argument("--solutions", action="store_true", help="add the worked answers")


def run(arguments: Namespace) -> int:
    for folder in arguments.folders:
        added = set_up(folder.expanduser(), arguments.solutions)
        print(f"{folder}: {len(added)} notebooks added, nothing overwritten")
    return 0
