"""The bundled packs, analysed once. A user's packs are then analysed on top of them."""

from functools import cache, partial

from hon_dsl.cache import disk_cached
from hon_dsl.packs import Library, PackFiles
from hon_dsl.syntax import ast
from hon_dsl.syntax.pruning import without

from . import builtins, types
from .model import Model
from .names import Names
from .passes import add_packs
from .symbols import Symbol

_MOST_KEPT = 8
_kept: dict[str, Names] = {}


def analysed_bundled_packs(library: Library, with_examples: bool) -> Names:
    packs = sorted((it for it in library.packs if it.is_cached), key=lambda it: it.name)
    analysed = partial(_analysed, packs, with_examples)
    if not packs:
        return analysed()
    key = f"{[each.name for each in packs]} {with_examples}"
    fetch = partial(
        disk_cached,
        key,
        analysed,
        shared=_built_in(),
        worth_caching=lambda names: not names.model.diagnostics,
    )
    # An `extend` adds to the declaration itself, which therefore cannot serve again.
    files = (file for pack in library.packs if not pack.is_cached for file in pack.files)
    if any(ast.only(ast.Extension, file.declarations) for file in files):
        return fetch()
    _kept[key] = _kept.pop(key) if key in _kept else fetch()
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
    return _kept[key]


def _analysed(packs: list[PackFiles], with_examples: bool) -> Names:
    copies = {pack: pack.copy().opened() for pack in packs}
    for pack, copy in copies.items():
        copy.requires = {copies[each]: name for each, name in pack.requires.items()}
        if copy.boxes:
            copy.files = [without(each, ast.Box) for each in copy.files]
            copy.has_cached_boxes = True
        if not with_examples:
            copy.files = [without(each, ast.Example) for each in copy.files]
    sources = list(copies.values())
    model = Model(diagnostics=[each for pack in sources for each in pack.diagnostics])
    add_packs(working := Names(model, Library(sources, [], [])), sources)
    # A fresh `Names` leaves the working tables out of the cache.
    names = Names(model, Library([], [], []))
    names.start_from(working)
    return names


@cache
def _built_in() -> list[object]:
    """The symbols and types that the compiler tells by their identity."""
    pending = [*vars(types).values(), *vars(builtins).values()]
    seen: set[int] = set()
    found: list[object] = []
    for each in pending:
        if id(each) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, Symbol | types.Type):
            found.append(each)
            pending += vars(each).values()
        elif isinstance(each, list | tuple):
            pending += each
        elif isinstance(each, dict) and "__name__" not in each:
            pending += each.values()
    return found
