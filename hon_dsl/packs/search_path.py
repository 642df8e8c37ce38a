"""The packs that can be required: the bundled ones, and those in the folders to search."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from hon_dsl import bundled
from hon_dsl.cache import disk_cached
from hon_dsl.diagnostics import Diagnostic, codes
from hon_dsl.syntax import ast

from .finding import FoundFile, find
from .grouping import PackFiles, group
from .problems import about_file

MOST_FILES = 5_000

PacksByName = dict[str, list[PackFiles]]
"""A name has a list, since one folder may hold several packs of that name."""

Unsaved = Mapping[Path, str] | None
"""The texts of the files that are open in an editor."""


def gather(
    paths: Sequence[Path], problems: list[Diagnostic], unsaved: Unsaved = None
) -> list[PackFiles]:
    found = list(islice(find(paths, problems), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        advice = "Give fewer packs at a time, or check an archive with `hon check --each`."
        problems.append(too_many_files(paths[0], advice))
        return []
    return group(_with_texts(found, unsaved))


def _with_texts(found: Iterable[FoundFile], unsaved: Unsaved) -> Iterable[FoundFile]:
    return (replace(it, unsaved=unsaved.get(it.path)) for it in found) if unsaved else found


def too_many_files(path: Path, advice: str) -> Diagnostic:
    return about_file(path, codes.LIMIT, f"There are more than {MOST_FILES:,} files here.", advice)


def files_by_pack(paths: Sequence[Path], problems: list[Diagnostic]) -> dict[Path, list[FoundFile]]:
    """Groups the files by the folder of their pack. A file that stands alone is its own group."""
    packs: dict[Path, list[FoundFile]] = {}
    for each in find(paths, problems):
        alone = (
            each
            if each.folder
            else FoundFile(each.path, None, each.path.parent, each.named_by_user)
        )
        packs.setdefault(each.folder or each.path, []).append(alone)
    return packs


class SearchPath:
    """Reads each searched pack at most once, and only when it is asked for."""

    def __init__(self, search: Sequence[Path], unsaved: Unsaved = None) -> None:
        self._search, self._unsaved = search, unsaved
        self.bundled = _bundled_packs()

    @cached_property
    def searched(self) -> PacksByName:
        """The packs in the folders to search, where an earlier folder hides a later one."""
        folders = (_packs_by_name(each, self._unsaved) for each in self._search[::-1])
        return {name: it for each in folders for name, it in each.items()}


@cache
def _bundled_packs() -> PacksByName:
    return disk_cached("headers", _headers, worth_caching=_are_sound)


def _headers() -> PacksByName:
    available = _packs_by_name(bundled.RULES)
    for [pack] in available.values():
        pack.is_cached, pack.unlisted, pack.unopened = True, bool(pack.unopened), []
    return available


def _are_sound(available: PacksByName) -> bool:
    return not any(pack.diagnostics for [pack] in available.values())


@cache
def bundled_names() -> dict[str, set[str]]:
    """The names that each bundled pack declares."""
    return disk_cached(
        "names",
        lambda: {name: it.declared_names for name, [it] in _packs_by_name(bundled.RULES).items()},
    )


@cache
def bundled_boxes(pack: str) -> list[ast.Box]:
    """The boxes of a bundled pack. They are cached apart, since most runs have no use for them."""
    return disk_cached(f"boxes {pack}", lambda: _bundled_packs()[pack][0].copy().opened().boxes)


def _packs_by_name(folder: Path, unsaved: Unsaved = None) -> PacksByName:
    available: PacksByName = {}
    for path, files in files_by_pack([folder], []).items():
        for pack in group(_with_texts(files, unsaved)):
            if len(files) > MOST_FILES:
                pack.unopened, pack.damaged = [], True
                pack.diagnostics.append(too_many_files(path, "Split the pack."))
            if pack.header:
                available.setdefault(pack.name, []).append(pack)
    return available
