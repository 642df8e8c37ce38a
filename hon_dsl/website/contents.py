"""The order and grouping of pages, for the indexes and the nav."""

from collections.abc import Iterable
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Pack

from .addresses import KINDS

# The theme repeats a whole section on each of its pages, which is quadratic.
_MOST_IN_A_SECTION = 50


class Section(NamedTuple):
    title: str
    definitions: list[Definition]

    @property
    def count_in_words(self) -> str:
        count, kind = len(self.definitions), self.definitions[0].kind
        return f"{count} {kind if count == 1 else KINDS[kind]}"


def alphabetical(definitions: Iterable[Definition]) -> list[Definition]:
    return sorted(definitions, key=lambda each: (each.name.casefold(), each.identity))


def sections(pack: Pack) -> list[Section]:
    """What a pack declares, by kind."""
    declared = alphabetical(part.definition for part in pack.parts if not part.is_extension)
    found = (
        Section(plural.capitalize(), [each for each in declared if each.kind == kind])
        for kind, plural in KINDS.items()
    )
    return [section for section in found if section.definitions]


def nav_sections(pack: Pack) -> list[Section]:
    short = []
    for title, definitions in sections(pack):
        for start in range(0, len(definitions), _MOST_IN_A_SECTION):
            some = definitions[start : start + _MOST_IN_A_SECTION]
            ends = "" if some == definitions else f": {some[0].name} to {some[-1].name}"
            short.append(Section(title + ends, some))
    return short
