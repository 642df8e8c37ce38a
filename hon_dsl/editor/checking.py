"""Checks the pack of a file, with the texts that are in the editor."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from hon_dsl import bundled
from hon_dsl.checks import lint
from hon_dsl.diagnostics import Diagnostic, codes, in_order
from hon_dsl.model import analyse
from hon_dsl.model.symbols import Pack
from hon_dsl.packs import Library, load
from hon_dsl.syntax import ast

Texts = Mapping[Path, str]

_MOST_KEPT = 8


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(bundled.RULES)


class Checked:
    """One pack, and those that it requires."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.model = analyse(library)
        self.files: dict[Path, tuple[Pack, ast.File]] = {
            Path(file.span.source.path): (pack, file)
            for pack in self.model.packs
            for file in pack.source.files
        }
        self.own = [path for path, (pack, _) in self.files.items() if pack.given]

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Only this needs the lints."""
        return in_order([*self.model.diagnostics, *lint(self.model)])

    def is_current(self, texts: Texts) -> bool:
        """A bundled pack that is only required is read from disk."""
        return all(
            file.span.source.text == texts[path]
            for path, (pack, file) in self.files.items()
            if path in texts and (pack.given or not is_bundled(path))
        )


class Checker:
    """Remembers the last check of each pack. For one thread."""

    def __init__(self, search: Sequence[Path] = ()) -> None:
        self.search = [each.absolute() for each in search]
        self.workspace: list[Path] = []
        self._kept: list[Checked] = []

    def forget(self) -> None:
        """For when the disk may have changed."""
        self._kept = []

    def change_workspace(self, removed: Sequence[Path], added: Sequence[Path]) -> None:
        self.workspace = [each for each in self.workspace if each not in removed] + [*added]
        self.forget()

    def latest(self, path: Path) -> Checked | None:
        return next((each for each in self._kept if path in each.own), None)

    def current(self, path: Path, texts: Texts) -> Checked:
        last = self.latest(path)
        if last and last.is_current(texts):
            return last
        checked = self.trial(path, texts)
        self._kept = [checked, *(it for it in self._kept if it is not last)][:_MOST_KEPT]
        return checked

    def fresh(self, path: Path, texts: Texts) -> Checked:
        """A check that reads the files that are not open from disk again."""
        self.forget()
        return self.current(path, texts)

    def trial(self, path: Path, texts: Texts) -> Checked:
        """A check that is not remembered."""
        library = load([path], self.search, texts)
        if self.workspace and _lacks_a_pack(library):
            # Only now, since a workspace may be large.
            library = load([path], [*self.search, *self.workspace], texts)
        return Checked(library)


def _lacks_a_pack(library: Library) -> bool:
    return any(each.code is codes.UNKNOWN_NAME for each in library.diagnostics)
