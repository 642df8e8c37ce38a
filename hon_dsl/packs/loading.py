"""Fetches the packs that the given ones require."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hon_dsl.diagnostics import Diagnostic, Note, codes, guess
from hon_dsl.runtime.names import loosely, matching
from hon_dsl.syntax import ast, limits

from .grouping import UNNAMED, PackFiles, group_texts
from .search_path import PacksByName, SearchPath, Unsaved, bundled_boxes, bundled_names, gather

_MOST_SHOWN = 5


@dataclass
class Library:
    packs: list[PackFiles]
    """The given packs, and all that they require."""
    unused: list[PackFiles]
    """The other packs that were found, and that none of these requires."""
    diagnostics: list[Diagnostic]

    def pack_that_declares(self, name: str) -> str | None:
        """The name of a pack that declares that name, for the hint that a `requires` is missing."""
        for pack in [*self.packs, *self.unused]:
            names = bundled_names()[pack.name] if pack.is_cached else pack.declared_names
            if pack.header and loosely(name) in names:
                return pack.name
        return None

    def pack_with_item(self, name: str, but_for: Iterable[str]) -> str | None:
        """The same for a tile or an option in a box."""
        for pack in [*self.packs, *self.unused]:
            if pack.header and pack.name not in but_for:
                boxes = bundled_boxes(pack.name) if pack.is_cached else pack.opened().boxes
                items = (item for box in boxes for item in ast.only(ast.BoxItem, box.body))
                if any(loosely(item.name.text) == loosely(name) for item in items):
                    return pack.name
        return None


def load(paths: Sequence[Path], search: Sequence[Path] = (), unsaved: Unsaved = None) -> Library:
    problems: list[Diagnostic] = []
    return link(gather(paths, problems, unsaved), SearchPath(search, unsaved), problems)


def load_texts(texts: Mapping[str, str], search: Sequence[Path] = ()) -> Library:
    """Loads texts, by path, that are not on disk. They are read as a folder of them would be."""
    return link(group_texts(texts), SearchPath(search), [])


def link(
    given: list[PackFiles],
    search_path: SearchPath,
    problems: list[Diagnostic],
    *,
    isolated: bool = False,
) -> Library:
    """Adds the required packs. If `isolated`, a searched pack never hides a bundled one."""
    own = _by_name(given, problems)
    available = {**search_path.bundled, **({} if isolated else search_path.searched), **own}
    # A pack from the search path may be used again, so it is a copy that gets linked.
    copies = {pack: pack.opened() for pack in given}
    needed = list(given)
    for pack in needed:
        wanted = dict(_required(pack, available, search_path))
        if pack.name == UNNAMED and pack.files:
            wanted |= {available[name][0]: None for name in search_path.bundled}
        for each, name in wanted.items():
            if each not in copies:
                copies[each] = (each if each.is_cached else each.opened()).copy()
                needed.append(copies[each])
            pack.requires[copies[each]] = name
    _open_unless_cached(needed)
    problems += (each for pack in needed for each in pack.diagnostics)
    return Library(needed, [it[0] for it in available.values() if it[0] not in copies], problems)


def _open_unless_cached(packs: list[PackFiles]) -> None:
    """Stops using the cache for a bundled pack that is faulty, or requires a user's pack."""
    cached = [each for each in packs if each.is_cached]
    for _ in cached:
        for pack in cached:
            if pack.diagnostics or not all(each.is_cached for each in pack.requires):
                pack.opened().is_cached = False


def _by_name(given: list[PackFiles], problems: list[Diagnostic]) -> PacksByName:
    by_name: PacksByName = {}
    for pack in given:
        pack.given = True
        [first] = by_name.setdefault(pack.name, [pack])
        if first is not pack and pack.header:
            notes = (Note(first.header.name.span, "The other is here."),) if first.header else ()
            message = f'Two packs are called "{pack.name}".'
            span = pack.header.name.span
            problems.append(Diagnostic(codes.DUPLICATE_NAME, span, message, "Rename one.", notes))
    return by_name


def _required(
    pack: PackFiles, available: PacksByName, search_path: SearchPath
) -> Iterator[tuple[PackFiles, ast.String | None]]:
    lines = ast.only(ast.Requires, pack.header.body) if pack.header else []
    for name in (each for line in lines for each in line.packs):
        found = _called(name.text, available) or _called(name.text, search_path.searched)
        if len(found) == 1:
            yield found[0], name
            continue
        pack.damaged = True
        if len(pack.diagnostics) > limits.MISTAKES:
            continue
        if found:
            headers = [each.header for each in found[:_MOST_SHOWN] if each.header]
            notes = tuple(Note(each.name.span, "One is here.") for each in headers)
            message = f'{len(found)} packs are called "{name.text}".'
            advice = "Rename one, or give its own folder to `--packs` first."
            problem = Diagnostic(codes.AMBIGUOUS_NAME, name.span, message, advice, notes)
        else:
            question, fixes = guess(name.span, name.text, [*available, *search_path.searched], '"')
            message = f'There is no pack called "{name.text}".'
            advice = question or "Say where it is with `--packs DIR`."
            problem = Diagnostic(codes.UNKNOWN_NAME, name.span, message, advice, fixes=fixes)
        pack.diagnostics.append(problem)


def _called(name: str, available: PacksByName) -> list[PackFiles]:
    names = [name] if name in available else matching(name, available, lambda it: (it,))
    return [pack for each in names for pack in available[each]]
