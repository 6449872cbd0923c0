"""Learn programming with robots and board games."""

from robolearn.errors import RobolearnError

__all__ = ["RobolearnError"]
