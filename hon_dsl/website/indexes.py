"""The lists through which a reader finds a rule."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hon_dsl.diagnostics import plural
from hon_dsl.english import side_name
from hon_dsl.model.symbols import Definition, Kind

from .addresses import KINDS, kind_index
from .contents import sort_key
from .entries import DefinitionEntry
from .markup import name_of
from .vocabulary import WordsPage

_LONGEST_SUMMARY = 240
_MANY_ALIKE = 4


class Row(NamedTuple):
    definition: Definition
    summary: str
    facts: list[str]


class Section(NamedTuple):
    """The declarations of one kind."""

    kind: str
    rows: list[Row]

    @property
    def title(self) -> str:
        return KINDS[self.kind].capitalize()

    @property
    def page(self) -> str:
        return kind_index(self.kind)

    @property
    def count_in_words(self) -> str:
        return f"{len(self.rows)} {self.kind if len(self.rows) == 1 else KINDS[self.kind]}"

    @property
    def alike(self) -> dict[str, list[Row]]:
        """Groups the rows that share one text, so that an index gives that text once."""
        counts = Counter(row.summary for row in self.rows)
        shared = [text for text, count in counts.items() if text and count >= _MANY_ALIKE]
        return {text: [row for row in self.rows if row.summary == text] for text in shared}


def sections(entries: Iterable[DefinitionEntry]) -> list[Section]:
    found = {kind: Section(kind, []) for kind in KINDS}
    for entry in entries:
        own = entry.parts[0].prose
        row = Row(entry.definition, summary(own.texts), own.classes or _game(entry.definition))
        found[entry.definition.kind].rows.append(row)
    return [each for each in found.values() if each.rows]


def _game(scenario: Definition) -> list[str]:
    if scenario.kind != "scenario":
        return []
    return [" v ".join(map(side_name, scenario.contenders)), plural(sum(scenario.turns), "turn")]


def summary(texts: list[str]) -> str:
    """A short text whole, or as many sentences of a long one as fit, with an ellipsis."""
    text = " ".join(" ".join(texts).split())
    if len(text) <= _LONGEST_SUMMARY:
        return text
    if sentences := re.match(r".*[.!?](?= )", text[:_LONGEST_SUMMARY]):
        return f"{sentences[0]} …"
    return textwrap.shorten(text, _LONGEST_SUMMARY, placeholder=" …")


def search_boost(name: str) -> float:
    """A weight that favours short names. Without it, a longer name outranks the one typed."""
    return round(1 + 16 / max(len(name), 4), 1)


class Spelling(NamedTuple):
    name: str
    target: Definition | Kind
    sort: str
    pack: str
    is_alias: bool = False


def _spellings(
    entries: Iterable[DefinitionEntry], pages: Iterable[WordsPage]
) -> Iterator[Spelling]:
    for entry in entries:
        named = entry.definition
        for name in dict.fromkeys([named.name, *entry.aliases]):
            yield Spelling(name, named, named.kind, named.pack.name, name != named.name)
    for page in pages:
        for word in (each for each in page.words if each.prose.texts):
            if isinstance(kind := word.symbol, Kind) and kind.parent and kind.pack is page.pack:
                name = name_of(kind)
                yield Spelling(
                    name[:1].upper() + name[1:], kind, name_of(kind.parent), page.pack.name
                )


def a_to_z(
    entries: Iterable[DefinitionEntry], pages: Iterable[WordsPage]
) -> dict[str, list[Spelling]]:
    """Names, other spellings, and the kinds of piece that have a text, by initial."""
    spellings = _spellings(entries, pages)
    groups: dict[str, list[Spelling]] = {}
    for each in sorted(spellings, key=lambda it: sort_key(it.name)):
        initial = sort_key(each.name)[:1].upper()
        group = (
            "0–9" if initial.isdigit() else initial if re.fullmatch("[A-Z]", initial) else "Other"
        )
        groups.setdefault(group, []).append(each)
    return dict(sorted(groups.items(), key=lambda group: group[0] == "Other"))
