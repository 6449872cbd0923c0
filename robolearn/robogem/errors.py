"""Robogem's errors, and the checks of arguments that several modules share."""

import reprlib

from robolearn.errors import RobolearnError


class RobogemError(RobolearnError):
    """A world, program, rule or decision that Robogem cannot use."""


def shown(value: object) -> str:
    """A value as a message quotes it: never long."""
    return reprlib.repr(value)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """The value, if it is a whole number in the range."""
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise RobogemError(
            f"{name} must be a whole number from {least} to {most}, not {shown(value)}."
        )
    return value


def require(name: str, value: object, kind: type, example: str) -> None:
    """Refuse a value of the wrong type."""
    if not isinstance(value, kind):
        raise RobogemError(f"{name} must be {example}, not {shown(value)}.")
