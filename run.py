"""Sets Draft Fusion up in .venv, and runs it. It needs nothing but Python 3.11 or later.

python run.py [COMMAND ...]   the game, or any `draft-fusion` command
python run.py test [ARGS ...] the tests; further arguments go to pytest
"""

import hashlib
import os
import shlex
import signal
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
HOME = PROJECT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install, unless this very list of dependencies is in place."""
    wanted = (PROJECT / "pyproject.toml").read_bytes() + f"{PROJECT} {extras}".encode()
    receipt = HOME / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if receipt.exists() and PYTHON.exists():
        return
    print("Setting up Draft Fusion in .venv. This happens once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(HOME.glob("installed-*"))):
        venv.create(HOME, with_pip=True, clear=True, symlinks=os.name != "nt")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    subprocess.run([PYTHON, *install, f".{extras}"], cwd=PROJECT, check=True, stdout=sys.stderr)
    receipt.touch()


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        set_up("[test]" if testing else "")
    except subprocess.CalledProcessError:
        print("The set-up failed: see above. It needs an internet connection.", file=sys.stderr)
        return 1
    if testing:
        os.chdir(PROJECT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]]
    else:
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        os.environ["DRAFT_FUSION_COMMAND"] = join([Path(sys.orig_argv[0]).name, sys.argv[0]])
        command = [str(PYTHON), "-m", "draft_fusion", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to answer
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Draft Fusion needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
