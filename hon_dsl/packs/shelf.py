"""The packs that can be required: the bundled ones, and those in the folders to search."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from hon_dsl import bundled
from hon_dsl.diagnostics import Diagnostic, codes

from .finding import Found, find
from .grouping import PackFiles, group
from .problems import about_file

MOST_FILES = 5_000

Offers = dict[str, list[PackFiles]]
"""By name. One folder may have several packs of a name."""


def gather(paths: Sequence[Path], problems: list[Diagnostic]) -> list[PackFiles]:
    found = list(islice(find(paths, problems), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        advice = "Give fewer packs at a time, or check an archive with `hon check --each`."
        problems.append(too_many_files(paths[0], advice))
        return []
    return group(found)


def too_many_files(path: Path, advice: str) -> Diagnostic:
    return about_file(path, codes.LIMIT, f"There are more than {MOST_FILES:,} files here.", advice)


def files_by_pack(paths: Sequence[Path], problems: list[Diagnostic]) -> dict[Path, list[Found]]:
    """By folder pack or other file."""
    packs: dict[Path, list[Found]] = {}
    for each in find(paths, problems):
        alone = (
            each if each.folder else Found(each.path, None, each.path.parent, each.named_by_user)
        )
        packs.setdefault(each.folder or each.path, []).append(alone)
    return packs


class Shelf:
    """Reads each pack at most once, and only when it is asked for."""

    def __init__(self, search: Sequence[Path]) -> None:
        self._search = search

    @cached_property
    def bundled(self) -> Offers:
        return _offers(bundled.RULES)

    @cached_property
    def searched(self) -> Offers:
        """An earlier folder hides a later one."""
        return {name: it for each in self._search[::-1] for name, it in _offers(each).items()}


def _offers(folder: Path) -> Offers:
    offers: Offers = {}
    for pack in _packs_in(folder):
        if pack.header:
            offers.setdefault(pack.name, []).append(pack)
    return offers


def _packs_in(folder: Path) -> Iterator[PackFiles]:
    for path, files in files_by_pack([folder], []).items():
        for pack in group(files):
            if len(files) > MOST_FILES:
                pack.unopened, pack.damaged = [], True
                pack.diagnostics.append(too_many_files(path, "Split the pack."))
            yield pack
