"""Gathers the Python that the workshop runs: hon, the packages that it uses, and z3."""

import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from hon_dsl import bundled

# These are plain Python, or have a plain form, so the copies that the commands use will do.
_PACKAGES = (
    "chardet", "jinja2", "lark", "markdown-it-py", "markupsafe", "mdurl", "networkx",
    "platformdirs",
)  # fmt: skip
_NOT_NEEDED = {"__pycache__", "tests", "include"}
_NOT_NEEDED_ENDINGS = (".so", ".pyd", ".pyi", ".c", ".typed", ".gz", ".yaml", ".pyc")
_OTHER_LICENCES = """\
Pyodide is under the Mozilla Public License 2.0. Its source is at github.com/pyodide/pyodide.
Python is under the Python Software Foundation License: docs.python.org/3/license.html.
Z3 is copyright Microsoft Corporation, under the MIT License: github.com/Z3Prover/z3.
"""


def stage(folder: Path, pyodide: Path, wheels: Path) -> str:
    """Fills a folder that can stand on Python's path, and returns the packages' licences."""
    root = bundled.RULES.parent
    unused = shutil.ignore_patterns("__pycache__", "cli", "lsp", "preview", "output")
    for name in ("hon_dsl", "grammar", "rules", "docs/language", "docs/cookbook", "docs/samples"):
        shutil.copytree(root / name, folder / name, ignore=unused)
    licences = [_OTHER_LICENCES, *(it for each in _PACKAGES for it in _copied(each, folder))]
    with zipfile.ZipFile(_z3_wheel(pyodide, wheels)) as wheel:
        wanted = (it for it in wheel.namelist() if it.endswith((".py", "/libz3.so")))
        wheel.extractall(folder, list(wanted))
    return "\n\n".join(licences)


def _copied(package: str, folder: Path) -> Iterator[str]:
    """Copies an installed package, and yields its licences."""
    for file in distribution(package).files or ():
        if file.parts[0].endswith(".dist-info"):
            if file.name.upper().startswith(("LICENSE", "COPYING")):
                yield f"== {package} ==\n\n{file.read_text('utf-8')}"
        elif not ({"..", *_NOT_NEEDED} & {*file.parts} or file.suffix in _NOT_NEEDED_ENDINGS):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(str(file.locate()), folder / file)


def _z3_wheel(pyodide: Path, wheels: Path) -> Path:
    target = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    platform = f"pyemscripten_{target['abi_version']}_wasm32"
    if not any(wheels.glob(f"z3*{platform}.whl")):
        options = ["--platform", platform, "--python-version", target["python"], "--dest", wheels]
        flags = ["--only-binary=:all:", "--no-deps", "--quiet", "--disable-pip-version-check"]
        if subprocess.call(
            [sys.executable, "-m", "pip", "download", "z3-solver", *options, *flags]
        ):
            sys.exit("The workshop was not built: pip could not fetch z3 for the browser.")
    return max(wheels.glob(f"z3*{platform}.whl"))
