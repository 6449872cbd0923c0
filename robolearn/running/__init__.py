"""Run a student's Python so that nothing it does can hang or crash the caller.

This is the only part of the checker that shares a process with the student's code when a class is
graded. It knows no exercise and no expected value.
"""
