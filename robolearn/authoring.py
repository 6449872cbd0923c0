"""What an exercise file imports. docs/writing-exercises.md explains it."""

from robolearn.course.answer import Answer, Halt, Tool
from robolearn.course.exercise import Exercise, Mistake
from robolearn.course.kinds.cards import Cards
from robolearn.course.kinds.custom import CustomFunction, CustomValue, result_of
from robolearn.course.kinds.function import Function, Trial
from robolearn.course.kinds.goals import Goal
from robolearn.course.kinds.lines import Lines
from robolearn.course.kinds.predict import Predict
from robolearn.course.kinds.predict_run import PredictRun
from robolearn.course.kinds.robot import RobotProgram
from robolearn.course.kinds.trips import Trip
from robolearn.course.verdict import Evidence, Right, Wrong

__all__ = [
    "Answer",
    "Cards",
    "CustomFunction",
    "CustomValue",
    "Evidence",
    "Exercise",
    "Function",
    "Goal",
    "Halt",
    "Lines",
    "Mistake",
    "Predict",
    "PredictRun",
    "Right",
    "RobotProgram",
    "Tool",
    "Trial",
    "Trip",
    "Wrong",
    "result_of",
]
