"""The names under which a game may look for counters."""

from collections.abc import Iterable, Iterator, Mapping

from ..rules.definitions import Entry, Scenario
from ..rules.index import Index

_DEEPEST = 40


def counter_names(rules: Index, unlisted: object) -> set[str]:
    """Of every scenario, since one set of inputs may serve them all.

    `unlisted` is that section of an app's inputs.
    """
    layouts = [it.layout for it in rules.definitions.values() if issubclass(it, Scenario)]
    needs = (module.needs for modules in rules.modules_of.values() for module in modules)
    return {
        *(each.name for layout in layouts for each in layout.placements),
        *(name for layout in layouts for army in layout.armies.values() for name in _names(army)),
        *(name for each in needs for _, name, _ in each.counters),
        *_texts(unlisted, _DEEPEST),
    }


def _names(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from (entry.name, *_names(entry.holds))


def _texts(data: object, depth: int) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif depth and isinstance(data, Mapping | list | tuple):
        for each in data.values() if isinstance(data, Mapping) else data:
            yield from _texts(each, depth - 1)
