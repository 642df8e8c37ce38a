"""Many packs, each of which is loaded as if the others were not there."""

from collections.abc import Sequence
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic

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

    def load(self, path: Path) -> Library:
        if len(self.files[path]) > MOST_FILES:
            return Library([], [], [too_many_files(path, "Split the pack.")])
        return link(group(self.files[path]), self._shelf, [], wary=True)
