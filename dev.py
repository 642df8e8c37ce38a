"""Sets this checkout up in .venv, then builds, tests or serves it.

python dev.py build [ARGUMENT...]   runs `hon build`, which writes generated/ and site/;
                                    with no argument, also writes docs/vocabulary.md
python dev.py test [ARGUMENT...]    runs pytest
python dev.py workshop [--build]    writes editors/workshop/dist/ and, without --build, serves it;
                                    this alone needs Node.js
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)

# What each command installs, and what it then runs.
COMMANDS = {
    "build": (".", [str(SCRIPTS / "hon"), "build"]),
    "test": (".[dev]", [str(PYTHON), "-m", "pytest"]),
    "workshop": (".", [str(PYTHON), str(ROOT / "editors" / "workshop" / "build.py")]),
}


def run(*command: str) -> int:
    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", os.defpath)])
    return subprocess.call(command, cwd=ROOT, env={**os.environ, "PATH": path})


def has_pip() -> bool:
    command = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def set_up(name: str, requirement: str) -> None:
    """Does nothing if it has been done for this pyproject.toml in this folder."""
    stamp = VENV / f"ready-to-{name}"
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).digest()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == state:
        return
    print("Installing into .venv. This takes a minute the first time.", file=sys.stderr)
    if not has_pip() and run(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    options = ["--quiet", "--disable-pip-version-check", "--editable", requirement]
    if run(str(PYTHON), "-m", "pip", "install", *options):
        sys.exit("Could not install. If pip's message above is no help, delete .venv and retry.")
    stamp.write_bytes(state)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"hon needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    name, *arguments = sys.argv[1:] or [""]
    if name not in COMMANDS:
        print(__doc__, file=sys.stderr)
        return 0 if name in ("-h", "--help") else 2
    requirement, command = COMMANDS[name]
    set_up(name, requirement)
    status = run(*command, *arguments)
    if name == "build" and not arguments and status == 0:
        return run(str(PYTHON), str(ROOT / "scripts" / "vocabulary.py"))
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
