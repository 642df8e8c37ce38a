"""One edit in the language server."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from hon_dsl.editor.checking import Checker
from hon_dsl.packs import keep_parses

from .measuring import HON, Row, least, of_call, of_command
from .packs import write_scenarios


def diagnostics(folder: Path) -> Iterator[Row]:
    """What the server does for an edit, without the pause in which it waits for the next key."""
    keep_parses(1000)
    for size, called in ((1, "one scenario"), (30, "30 scenarios")):
        pack = write_scenarios(folder / str(size), size)
        edit = partial(_edit, Checker(), pack / "0.hon", count())
        times = least(7, {"edit": partial(of_call, edit), "cold": partial(_cold, pack)})
        work = f"diagnostics after an edit, in a pack of {called}"
        yield Row(work, "`hon check` on it", times["edit"], times["cold"], 0.1)


def _cold(pack: Path) -> float:
    return of_command(*HON, "check", pack).seconds


def _edit(checker: Checker, file: Path, edits: Iterator[int]) -> None:
    text = file.read_text(encoding="utf-8").replace("lost: 0..4", f"lost: 0..{4 + next(edits)}")
    assert not checker.current(file, {file: text}).diagnostics
