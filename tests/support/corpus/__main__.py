"""Completes the corpus of a new release. From tests/: `python -m support.corpus 0.2`."""

import json
import shutil
import sys
import tempfile
import textwrap
from importlib import import_module
from pathlib import Path
from random import Random

from hon_dsl.checks import all_codes
from hon_dsl.compilation import Compilation
from hon_dsl.runtime import Seeded

from ..bot.books import INPUTS
from ..bot.coverage import Coverage
from ..bot.playing import Style, Tally, play
from . import FOLDER, SUMS, commands, sums
from .vocabulary import using_everything

MAY_BE_OVERCOME = ("limit", "victory-unproved")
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
    for word, code in all_codes().items():
        if word in MAY_BE_OVERCOME:
            continue
        header = "" if 'pack "' in code.bad else f'pack "Shows {word}":\n  requires "Core"\n'
        text = b"%PDF-1.4\n" if word == "unreadable" else header + textwrap.dedent(code.bad)
        save(release / "mistakes" / f"{word}.hon", text)


def write_records(release, bundled):
    def keep(folder, name, game):
        slug = "-".join("".join(it if it.isalnum() else " " for it in name.lower()).split())
        name = slug.encode("ascii", "ignore").decode()
        save(release / folder / f"{name}.json", json.dumps(game.record(), separators=",:") + "\n")

    with bundled.rulebook() as rules:
        for name in INPUTS:
            keep("records/bundled", name, play(rules, name, 1, Style(), Tally(Coverage(rules))))
    sys.path.insert(0, str(release))
    program = import_module("program")
    with Compilation.of(release / "packs" / "ferry").rulebook() as rules:
        for name, inputs in (
            ("The Crossing", program.CROSSING),
            ("The Far Bank", program.FAR_BANK),
        ):
            game, player = rules.start(name, Seeded(2), inputs), Random(2)
            game.happen("hit", game.piece("Sentry"))
            game.report(**({"fled": False} if inputs is program.CROSSING else {"landed": True}))
            while game.result is None:
                game.apply(player.choice(game.actions()))
            keep("records/ferry", name, game)


def write_outputs(release):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(release, folder, dirs_exist_ok=True)
        for command in commands(release):
            done, data = command.run(Path(folder))
            assert done.exit_code == command.status, (command, done.output)
            if command.output:
                save(release / "outputs" / command.output, json.dumps(data, indent=1) + "\n")


def main(name):
    release = FOLDER / name
    if (release / SUMS).exists():
        sys.exit(f"The corpus of {name} is frozen.")
    bundled = Compilation.of()
    (release / "records").mkdir(exist_ok=True)
    write_files(release, bundled)
    write_records(release, bundled)
    write_outputs(release)
    save(release / SUMS, sums(release))


if __name__ == "__main__":
    main(*sys.argv[1:])
