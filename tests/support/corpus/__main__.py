"""Keeps the corpus of the coming release. From tests/: `python -m support.corpus [--freeze]`."""

import json
import shutil
import sys
import tempfile
import textwrap
from importlib import import_module
from pathlib import Path

from hon_dsl.checks import all_codes
from hon_dsl.compilation import Compilation

from ..books import INPUTS
from ..playing import played, started
from . import COMING, FOLDER, SUMS, commands, sums
from .vocabulary import using_everything

MAY_BE_OVERCOME = ("limit", "victory-unproved", "solver-failed", "check-incomplete")
AS_BYTES = {"unreadable": b"%PDF-1.4\n", "not-unicode": 'pack "Abbé"\n'.encode("cp1252")}
ENCODINGS = ("utf-8-sig", "utf-16", "cp1252")
SAVED = """pack "Saved as {}"
scenario “Pont-l’Abbé”:
  sides us, germany
  turns 1
  victory:
    draw otherwise
"""


def save(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_files(release, bundled):
    save(release / "bundled.hon", using_everything(bundled.model))
    for each in ENCODINGS:
        save(
            release / "saved" / f"{each}.hon", SAVED.format(each).replace("\n", "\r\n").encode(each)
        )


def write_mistakes(release):
    """A file for each code that no earlier release shows."""
    shown = {it.stem for it in FOLDER.glob("*/mistakes/*.hon") if release not in it.parents}
    for word, code in all_codes().items():
        if word in MAY_BE_OVERCOME or word in shown:
            continue
        header = "" if 'pack "' in code.bad else f'pack "Shows {word}":\n  requires "Core"\n'
        text = AS_BYTES.get(word) or header + textwrap.dedent(code.bad)
        save(release / "mistakes" / f"{word}.hon", text)


def write_records(release, bundled):
    def keep(folder, name, game):
        slug = "-".join("".join(it if it.isalnum() else " " for it in name.lower()).split())
        name = slug.encode("ascii", "ignore").decode()
        save(release / folder / f"{name}.json", json.dumps(game.record(), separators=",:") + "\n")

    with bundled.rulebook() as rules:
        for name in INPUTS:
            keep("records/bundled", name, played(started(rules, name, 1), 1))
    sys.path.insert(0, str(release))
    program = import_module("program")
    for pack, game in program.games_to_keep():
        keep(f"records/{pack}", game.scenario, game)


def write_outputs(release):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(release, folder, dirs_exist_ok=True)
        for command in commands(release):
            done, data = command.run(Path(folder))
            assert done.exit_code == command.status, (command, done.output)
            if command.output:
                save(release / "outputs" / command.output, json.dumps(data, indent=1) + "\n")


def main(*flags):
    if (COMING / SUMS).exists():
        sys.exit(f"The corpus of {COMING.name} is frozen. Raise the release first.")
    write_mistakes(COMING)
    if "--freeze" in flags:
        bundled = Compilation.of()
        (COMING / "records").mkdir(exist_ok=True)
        write_files(COMING, bundled)
        write_records(COMING, bundled)
    write_outputs(COMING)
    if "--freeze" in flags:
        save(COMING / SUMS, sums(COMING))


if __name__ == "__main__":
    main(*sys.argv[1:])
