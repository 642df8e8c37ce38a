"""The packs that can be required: the bundled ones, and those in the folders to search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from hon_dsl import bundled
from hon_dsl.cache import remembered
from hon_dsl.diagnostics import Diagnostic, codes

from .finding import Found, find
from .grouping import PackFiles, group
from .problems import about_file

MOST_FILES = 5_000

Offers = dict[str, list[PackFiles]]
"""By name. One folder may have several packs of a name."""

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


def _with_texts(found: Iterable[Found], unsaved: Unsaved) -> Iterable[Found]:
    return (replace(it, unsaved=unsaved.get(it.path)) for it in found) if unsaved else found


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


class SearchPath:
    """Reads each pack at most once, and only when it is asked for."""

    def __init__(self, search: Sequence[Path], unsaved: Unsaved = None) -> None:
        self._search, self._unsaved = search, unsaved

    @cached_property
    def bundled(self) -> Offers:
        return _bundled_offers()

    @cached_property
    def searched(self) -> Offers:
        """An earlier folder hides a later one."""
        offers = (_offers(each, self._unsaved) for each in self._search[::-1])
        return {name: it for each in offers for name, it in each.items()}


@cache
def _bundled_offers() -> Offers:
    return remembered("headers", _headers, worth_caching=_are_sound)


def _headers() -> Offers:
    offers = _offers(bundled.RULES)
    for [pack] in offers.values():
        pack.is_cached, pack.unlisted, pack.unopened = True, bool(pack.unopened), []
    return offers


def _are_sound(offers: Offers) -> bool:
    return not any(pack.diagnostics for [pack] in offers.values())


@cache
def bundled_names() -> dict[str, set[str]]:
    """What each bundled pack declares."""
    return remembered(
        "names",
        lambda: {name: it.declared_names() for name, [it] in _offers(bundled.RULES).items()},
    )


def _offers(folder: Path, unsaved: Unsaved = None) -> Offers:
    offers: Offers = {}
    for pack in _packs_in(folder, unsaved):
        if pack.header:
            offers.setdefault(pack.name, []).append(pack)
    return offers


def _packs_in(folder: Path, unsaved: Unsaved) -> Iterator[PackFiles]:
    for path, files in files_by_pack([folder], []).items():
        for pack in group(_with_texts(files, unsaved)):
            if len(files) > MOST_FILES:
                pack.unopened, pack.damaged = [], True
                pack.diagnostics.append(too_many_files(path, "Split the pack."))
            yield pack
