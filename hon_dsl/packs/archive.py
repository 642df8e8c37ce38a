"""Many packs, each of which is loaded as if the others were not there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic
from hon_dsl.syntax import ast

from .grouping import group
from .loading import Library, link
from .shelf import MOST_FILES, Shelf, files_by_pack, too_many_files


class Archive:
    def __init__(self, paths: Sequence[Path], search: Sequence[Path] = ()) -> None:
        self.problems: list[Diagnostic] = []
        """The folders that could not be searched."""
        self.files = files_by_pack(paths, self.problems)
        """By the path of each folder pack or other file."""
        self._shelf = Shelf(search)
        self._rules_of = cache(_rules_of)

    def load(self, path: Path) -> Library:
        if len(self.files[path]) > MOST_FILES:
            return Library([], [], [too_many_files(path, "Split the pack.")])
        library = link(group(self.files[path]), self._shelf, [], wary=True)
        # The bundled examples are known to be sound, and would be half the work for every pack.
        for pack in library.packs:
            if not pack.given and pack.name in self._shelf.bundled:
                pack.files = list(map(self._rules_of, pack.files))
        return library


def _rules_of(file: ast.File) -> ast.File:
    return replace(file, declarations=_without_examples(file.declarations))


def _without_examples(block: ast.Block) -> ast.Block:
    return tuple(
        replace(it, body=_without_examples(it.body)) if isinstance(it, ast.Definition) else it
        for it in block
        if not isinstance(it, ast.Example)
    )
