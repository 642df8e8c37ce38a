"""The package as a user installs it: away from the checkout, from a wheel or a git URL."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# The dependencies are borrowed from this environment, so nothing is downloaded.
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
PACK = """\
pack "Hedgerows":
  requires "Core"

ability "Nimble":
  text "Moves one space further."
  modify movement(self):
    add 1
"""


def run(*command, cwd):
    ignored = ("PYTHONPATH", "GIT_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in ("hon_dsl", "grammar", "rules", "docs", "generated"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "hon_rules.py", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *settings, "commit", "--no-gpg-sign", "-m", "Test", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def installed(request, tmp_path_factory):
    """The paths of a new environment that has hon in it."""
    source = request.param(tmp_path_factory.mktemp("source"))
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    scripts, packages = Path(paths["scripts"]), Path(paths["purelib"])
    # The .pth files in a borrowed folder are not read, so the checkout stays out of sight.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(
        scripts / "python", "-m", "pip", "install", "--ignore-installed", *OFFLINE, source, cwd=home
    )
    return scripts, packages


def test_it_builds_a_pack(installed, tmp_path):
    scripts, _ = installed
    (tmp_path / "hedgerows.hon").write_text(PACK)
    run(scripts / "hon", "build", "hedgerows.hon", cwd=tmp_path)
    page = tmp_path / "site/html/packs/hedgerows/abilities/nimble.html"
    assert "Moves one space further." in page.read_text(encoding="utf-8")
    assert (tmp_path / "site/html/manual/language/index.html").is_file()
    built = run(
        scripts / "python", "-c", "import generated as it; print(it.__file__)", cwd=tmp_path
    )
    assert (tmp_path / built).samefile(tmp_path / "generated/__init__.py")


def test_hon_rules_needs_only_the_standard_library(installed, tmp_path):
    scripts, packages = installed
    script = """
import importlib, pkgutil, sys
sys.path.append(sys.argv[1])
import hon_rules, hon_dsl.runtime as runtime
for module in pkgutil.walk_packages(runtime.__path__, "hon_dsl.runtime."):
    importlib.import_module(module.name)
print(hon_rules.__file__)
"""
    # With -S, the borrowed packages are out of sight too.
    found = run(scripts / "python", "-S", "-c", script, packages, cwd=tmp_path)
    assert Path(found) == packages / "hon_rules/__init__.py"


def test_both_packages_are_marked_as_typed(installed):
    _, packages = installed
    assert {path.parent.name for path in packages.glob("*/py.typed")} == {"hon_dsl", "hon_rules"}


def test_hon_rules_in_a_checkout_is_the_generated_folder():
    found = run(sys.executable, "-c", "import hon_rules; print(hon_rules.__file__)", cwd=ROOT)
    assert Path(found).resolve() == ROOT / "generated/__init__.py"
