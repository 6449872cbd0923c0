"""Set up the course in .venv and open it.

python start.py [DIR] [--no-browser] [--port N]    open JupyterLab
python start.py test [PYTEST OPTIONS]              run the tests
python start.py grade ...                          or any other robolearn command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    print("Making .venv ...", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")


def install(extra: str) -> None:
    """Install, unless that was done for this pyproject.toml in this very place."""
    digest = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    stamp = VENV / f"installed-{extra or 'course'}-{digest[:16]}"
    if stamp.exists() and works("-c", "import robolearn"):
        return
    if not works("-m", "pip", "--version"):
        make_venv()
    print("Installing. The first time, this takes a few minutes ...", flush=True)
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*command, "--editable", f".[{extra}]" if extra else "."], cwd=HERE):
        sys.exit("The installation failed, as pip says above. Is this computer online?")
    stamp.touch()


def hand_over(*arguments: str) -> None:
    """Become the other program, so that Ctrl-C reaches it alone."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # Windows sends it to the child as well, which decides


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"robolearn needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
    elif arguments[:1] == ["test"]:
        install("test")
        os.chdir(HERE)
        hand_over("pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadscope", *arguments[1:])
    else:
        from robolearn.cli import COMMANDS  # needs only the standard library

        install("")
        has_command = bool(arguments) and arguments[0] in COMMANDS
        hand_over("robolearn", *([] if has_command else ["lab"]), *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
