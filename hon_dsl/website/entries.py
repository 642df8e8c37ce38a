"""What the page of any pack or quoted declaration says."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack, Part, notes
from hon_dsl.syntax import ast

from .contents import Section, alphabetical, sections


class Prose(NamedTuple):
    """The notes of one block, with their constants filled in."""

    texts: list[str]
    sources: list[str]
    errata: list[str]
    aliases: list[str]
    classes: list[str]


def prose(model: Model, block: ast.Block, pack: Pack, part: Part | None = None) -> Prose:
    def filled_in(texts: list[str]) -> list[str]:
        return [model.filled_in(text, pack, part) for text in texts]

    # An erratum may also stand beside the clause or the army line that it explains.
    everything = tuple(node for line in block for node in line.walk())
    return Prose(
        texts=filled_in(notes(block, "text")),
        sources=notes(block, "source"),
        errata=filled_in(notes(everything, "erratum")),
        aliases=notes(block, "alias"),
        classes=notes(block, "class"),
    )


@dataclass
class PartEntry:
    pack: Pack
    prose: Prose
    examples: list[str]
    file: str
    line: int
    code: str


@dataclass
class DefinitionEntry:
    definition: Definition
    parts: list[PartEntry]
    """Its own block, then what other packs add."""
    uses: list[Definition]
    used_by: list[Definition]


def definition_entry(model: Model, definition: Definition) -> DefinitionEntry:
    return DefinitionEntry(
        definition,
        [_part_entry(model, part) for part in definition.parts],
        _definitions(model.graph.uses(definition)),
        _definitions(model.graph.used_by(definition)),
    )


def _part_entry(model: Model, part: Part) -> PartEntry:
    span = part.node.span
    return PartEntry(
        part.pack,
        prose(model, part.body, part.pack, part),
        [example.name.text for example in ast.only(ast.Example, part.body)],
        span.source.name,
        span.line,
        span.text.rstrip(),
    )


def _definitions(items: Iterable[object]) -> list[Definition]:
    """Values and events are in the graph too, but have no pages."""
    return alphabetical(each for each in items if isinstance(each, Definition))


@dataclass
class PackEntry:
    pack: Pack
    prose: Prose
    sections: list[Section]
    extends: list[Definition]
    required_by: list[Pack]
    examples: list[str]


def pack_entry(model: Model, pack: Pack) -> PackEntry:
    header = pack.source.header
    return PackEntry(
        pack,
        prose(model, header.body if header else (), pack),
        sections(pack),
        alphabetical({part.definition for part in pack.parts if part.is_extension}),
        [other for other in model.packs if pack in other.sees],
        sorted(example.name for example in pack.examples if not example.part),
    )
