"""Reads the army lines that an app gives for an `unlisted` one."""

from collections.abc import Mapping
from typing import Any

from ..rules.definitions import Counter, Entry
from ..rules.encoding import Decoder, MisfitError
from ..rules.pieces import Tile, Unit
from . import wanted
from .problems import Problems

_KEYWORDS = ("tile", "unit", "option")
_MOST_COPIES = 1_000
_HIGHEST_PRICE = 10**9
_DEEPEST = 12


def read_lines(decoder: Decoder, problems: Problems, name: str, given: Any) -> tuple[Entry, ...]:
    what, described = f'unlisted["{name}"]', wanted.of_unlisted(name)

    def entries(lines: Any, depth: int) -> tuple[Entry, ...]:
        found = []
        for line in problems.listed(lines, what, described):
            with problems.reading(f"a line of {what}", described):
                found.append(entry(line, depth))
        return tuple(found)

    def entry(line: Any, depth: int) -> Entry:
        keys = set(line) - {"copies", "costs", "holds"} if isinstance(line, Mapping) else set()
        keyword = keys.pop() if len(keys) == 1 else None
        if keyword not in _KEYWORDS or not isinstance(line[keyword], str) or depth > _DEEPEST:
            raise MisfitError(line, 'like {"unit": "Fire Team", "copies": 2}')
        copies = decoder.decode(line.get("copies"), int | None)
        if copies is not None and not 1 <= copies <= _MOST_COPIES:
            raise MisfitError(line, f"for 1 to {_MOST_COPIES} copies")
        price = decoder.decode(line.get("costs"), int | None)
        if price is not None and abs(price) > _HIGHEST_PRICE:
            raise MisfitError(line, f"for {_HIGHEST_PRICE} points at most")
        holds = entries(line.get("holds", ()), depth + 1)
        if keyword == "option":
            option = None if holds else decoder.name(line[keyword], ("option",))
            if option and price is None:
                price = decoder.rules.definitions[option].about.price
            return Entry(
                keyword, line[keyword], copies, option=option, holds=holds, price=price or 0
            )
        kind = decoder.rules.kind_for(Unit if keyword == "unit" else Tile)
        return Entry(keyword, line[keyword], copies, Counter(kind), holds=holds, price=price or 0)

    return entries(given, 0)
