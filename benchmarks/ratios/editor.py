"""One edit in the language server."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from shutil import copytree

from hon_dsl.editor.checking import Checker
from hon_dsl.packs import keep_parses

from .measuring import HON, ROOT, Row, least, of_call, of_command
from .packs import write_scenarios

_A_FACT = ("lost: 0..4", "lost: 0..4{}")
_JUNOS_RESULT = ("commonwealth if part", "commonwealth if turn < 9{} and part")
_A_RESULT = ("us if house_held", "us if turn < 9{} and house_held")
_A_DECLARATION = ('scenario "', 'let spare = {}\nscenario "')


def diagnostics(folder: Path) -> Iterator[Row]:
    """What the server does for an edit, without the pause in which it waits for the next key."""
    keep_parses(1000)
    gazette, carentan = (copy_of(each, folder) for each in ("gazette-1", "carentan"))
    charge = carentan / "scenario-3-coles-charge.hon"
    for work, file, change, goal in (
        ("in a pack of one scenario", write_scenarios(folder / "1", 1) / "0.hon", _A_FACT, None),
        ("in a pack of 30 scenarios", write_scenarios(folder / "30", 30) / "0.hon", _A_FACT, None),
        ("to the longest scenario of Gazette 1", gazette / "juno-beach.hon", _JUNOS_RESULT, 0.4),
        ("to a scenario of Carentan", charge, _A_RESULT, 0.4),
        ("to what Carentan declares", charge, _A_DECLARATION, 0.4),
    ):
        edit = partial(_edit, Checker(), file, change, count())
        times = least(7, {"edit": partial(of_call, edit), "cold": partial(_cold, file.parent)})
        work = f"diagnostics after an edit {work}"
        yield Row(work, "`hon check` on that pack", times["edit"], times["cold"], goal)


def copy_of(book: str, folder: Path) -> Path:
    """Under another name, as a fan's pack of that size would be."""
    copy = copytree(ROOT / "rules" / book, folder / book)
    header = (copy / "pack.hon").read_text(encoding="utf-8")
    (copy / "pack.hon").write_text(header.replace('pack "', 'pack "My ', 1), encoding="utf-8")
    return copy


def _cold(pack: Path) -> float:
    return of_command(*HON, "check", pack).seconds


def _edit(checker: Checker, file: Path, change: tuple[str, str], edits: Iterator[int]) -> None:
    text, (old, new) = file.read_text(encoding="utf-8"), change
    assert old in text
    edited = text.replace(old, new.format(next(edits)), 1)
    assert not checker.current(file, {file: edited}).diagnostics
