"""Imports run one way."""

import ast
import subprocess
import sys
from pathlib import Path

import robolearn

PACKAGE = Path(robolearn.__file__).parent
GAMES = ("robogem", "reversi", "tentactics", "racetrack")
LAYERS = [
    ("errors", "arguments", "textfiles"),
    ("running",),
    GAMES,
    ("views",),
    ("course", "authoring"),
    ("grading",),
    ("commands",),
    ("cli", "__main__", "__init__"),
]
DRAWING_ITSELF = ("_repr_mimebundle_", "_repr_png_", "plot")
LAYER_OF = {name: number for number, names in enumerate(LAYERS) for name in names}


def imported(node):
    """The parts of robolearn that are imported below a node; a state may draw itself."""
    if isinstance(node, ast.FunctionDef) and node.name in DRAWING_ITSELF:
        return
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        paths = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        paths = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    yield from (path.split(".")[1] for path in paths if path.startswith("robolearn."))
    for child in ast.iter_child_nodes(node):
        yield from imported(child)


def test_imports_run_one_way():
    wrong = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for other in imported(ast.parse(path.read_bytes())):
            is_other_game = own != other and {own, other} <= set(GAMES)
            if LAYER_OF[other] > LAYER_OF[own] or is_other_game:
                wrong.append(f"{path.relative_to(PACKAGE)} imports {other}")
    assert not wrong, "\n".join(wrong)


def test_games_and_checking_load_nothing_heavy():
    code = (
        f"import sys; from robolearn import check, {', '.join(GAMES)}; check('first_steps', 'F');"
        "print(*{name.split('.')[0] for name in sys.modules})"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"IPython", "ipycanvas", "ipywidgets", "matplotlib", "nbformat", "numpy", "tornado"}
    assert heavy & set(loaded.stdout.split()) == set()
