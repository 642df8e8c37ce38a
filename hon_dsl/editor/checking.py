"""Checks the pack of a file, with the texts that are in the editor."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hon_dsl import bundled
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics import codes
from hon_dsl.packs import Library, load, load_texts

from .cursor import Cursor

Texts = Mapping[Path, str]

_CACHE_SIZE = 8


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(bundled.RULES)


class Analysis(Compilation):
    """The compilation of one pack and of those that it requires."""

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.library = library
        self.files = {
            Path(file.span.source.path): Cursor(self.model, pack, (file,))
            for pack in self.model.packs
            for file in pack.source.files
        }
        """A cursor at the root of each file."""
        self.own = [path for path, root in self.files.items() if root.pack.given]

    def is_current(self, texts: Texts) -> bool:
        """Whether it read these texts. A required bundled pack is always read from disk."""
        return all(
            root.file.span.source.text == texts[path]
            for path, root in self.files.items()
            if path in texts and (root.pack.given or not is_bundled(path))
        )


class Checker:
    """Caches the last analysis of each pack. Only one thread may use it."""

    def __init__(self, search: Sequence[Path] = ()) -> None:
        self.search = [each.absolute() for each in search]
        self.workspace: list[Path] = []
        self._cache: list[Analysis] = []

    def forget(self) -> None:
        """Empties the cache, as is needed when a file may have changed on disk."""
        self._cache = []

    def change_workspace(self, removed: Sequence[Path], added: Sequence[Path]) -> None:
        self.workspace = [each for each in self.workspace if each not in removed] + [*added]
        self.forget()

    def latest(self, path: Path) -> Analysis | None:
        return next((each for each in self._cache if path in each.own), None)

    def current(self, path: Path, texts: Texts) -> Analysis:
        last = self.latest(path)
        if last and last.is_current(texts):
            return last
        analysis = self.analyse(path, texts)
        self._cache = [analysis, *(it for it in self._cache if it is not last)][:_CACHE_SIZE]
        return analysis

    def analyse(self, path: Path, texts: Texts) -> Analysis:
        """Analyses the pack of that file, without using or filling the cache."""
        library = load([path], self.search, texts)
        # A workspace may be large, so it is searched only for a pack that is found nowhere else.
        if self.workspace and any(it.code is codes.UNKNOWN_NAME for it in library.diagnostics):
            library = load([path], [*self.search, *self.workspace], texts)
        return Analysis(library)


class TextChecker(Checker):
    """Checks texts that are on no disk, together, as `hon check` would check a folder of them."""

    _texts: Texts | None = None

    def current(self, path: Path, texts: Texts) -> Analysis:
        if texts != self._texts:
            self._cache, self._texts = [self.analyse(path, texts)], dict(texts)
        return self._cache[0]

    def analyse(self, path: Path, texts: Texts) -> Analysis:
        return Analysis(load_texts({at.as_posix(): text for at, text in texts.items()}))
