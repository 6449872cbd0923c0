SETUP = """
from robolearn import check, watch
from robolearn.robogem import blocked, forward, left
"""


def test_a_python_program_plays_to_its_end(lab):
    code = "def main():\n    while not blocked():\n        forward()\n\nrun = watch('> . .', main)"
    notebook = lab.open([SETUP, f"{code}\nrun"])
    notebook.wait_for_paint()
    start = notebook.pixels()
    notebook.press("Play")
    notebook.wait_for_text("Again")
    assert notebook.pixels() != start
    assert "while not blocked():" in notebook.evaluate("run.panel.description")


def test_an_endless_loop_ends_with_its_line_and_a_replay(lab):
    code = "def to_the_wall():\n    while True:\n        left()\n\ncheck('to_the_wall')"
    notebook = lab.open([SETUP, code])
    notebook.wait_for_text("A loop may never end. Look at line 2")
    notebook.wait_for_paint()


def test_a_command_outside_a_function_says_what_to_do(lab):
    notebook = lab.open([SETUP, ""])
    notebook.run_cell(1, "forward()")
    notebook.wait_for_text("has no robot here")
