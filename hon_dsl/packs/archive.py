"""Many packs, each of which is loaded as if the others were not there."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic

from .grouping import group
from .loading import Library, link
from .problems import unreadable
from .search_path import MOST_FILES, SearchPath, files_by_pack, too_many_files


class Archive:
    def __init__(self, paths: Sequence[Path], search: Sequence[Path] = ()) -> None:
        self.problems: list[Diagnostic] = []
        """The folders that could not be searched."""
        # A pattern like `archive/*` names a stranger's links too, so naming one does not trust it.
        links = {path: _linked_folder(path) for path in paths}
        for each in dict.fromkeys(filter(None, links.values())):
            advice = "With `--each`, name the folder that it leads to."
            self.problems.append(unreadable(each, "folder is a link", advice))
        found = files_by_pack([path for path in paths if not links[path]], self.problems)
        self.files = {
            path: [replace(each, named_by_user=False) for each in files]
            for path, files in found.items()
        }
        """The files of each pack, by the path of its folder or of its one file."""
        self._search_path = SearchPath(search)

    def load(self, path: Path) -> Library:
        if len(self.files[path]) > MOST_FILES:
            return Library([], [], [too_many_files(path, "Split the pack.")])
        return link(group(self.files[path]), self._search_path, [], isolated=True)


def _linked_folder(path: Path) -> Path | None:
    """The path, or a folder on the way to it from the current one, if that is a link."""
    here = Path.cwd()
    steps = (each for each in path.parents if here in each.absolute().parents)
    # `Path.is_dir` can raise.
    links = (it for it in (path, *steps) if os.path.islink(it) and os.path.isdir(it))  # noqa: PTH112, PTH114
    return next(links, None)
