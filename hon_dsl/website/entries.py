"""What the page of any pack or quoted declaration says."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.english import Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Example, Formation, Pack, Part, notes
from hon_dsl.syntax import ast

from .connections import Connections, all_connections
from .contents import alphabetical
from .example_diagram import Diagram, diagram_of
from .mentions import with_mentions


class Prose(NamedTuple):
    """The notes of one block, with their constants filled in."""

    texts: list[str]
    sources: list[str]
    errata: list[str]
    aliases: list[str]
    classes: list[str]


def prose(
    model: Model,
    block: ast.Lines,
    pack: Pack,
    part: Part | None = None,
    given: Mapping[str, str] = {},
) -> Prose:
    def filled_in(texts: list[str]) -> list[str]:
        return [model.filled_in(text, pack, part, given) for text in texts]

    return Prose(
        texts=filled_in(notes(block, "text")),
        sources=notes(block, "source"),
        errata=filled_in(notes(tuple(_all_notes(block)), "erratum")),
        aliases=notes(block, "alias"),
        classes=notes(block, "class"),
    )


def _all_notes(lines: Iterable[ast.Node]) -> Iterator[ast.Note]:
    """The notes in some lines, and in the clauses and army lines inside them."""
    for line in lines:
        if isinstance(line, ast.Note):
            yield line
        elif body := getattr(line, "body", None):
            yield from _all_notes(body)
        elif isinstance(line, ast.Conditional):
            yield from _all_notes((*line.then, *line.otherwise))


class WorkedExample(NamedTuple):
    name: str
    sentences: list[Sentence]
    diagram: Diagram | None


def _worked(model: Model, examples: list[Example]) -> list[WorkedExample]:
    stories = ((each, english.worked_example(model, each)) for each in examples)
    return [WorkedExample(it.name, said, diagram_of(model, it)) for it, said in stories if said]


def linked(model: Model, said: Sentence, part: Part) -> Sentence:
    """The sentence with a link for each rule that it names."""
    words = (
        with_mentions(model, each, part.pack, part.definition) if isinstance(each, str) else each
        for each in said.words
    )
    parts = tuple(linked(model, each, part) for each in said.parts)
    return said._replace(words=english.say(*words), parts=parts)


@dataclass
class PartEntry:
    model: Model
    part: Part
    prose: Prose

    @property
    def pack(self) -> Pack:
        return self.part.pack

    @property
    def exact_rule(self) -> list[Sentence]:
        said = english.exact_rule(self.model, self.part)
        return [linked(self.model, each, self.part) for each in said]


@dataclass
class DefinitionEntry:
    definition: Definition
    parts: list[PartEntry]
    """The definition's own block, followed by the `extend` blocks of other packs."""
    examples: list[WorkedExample]
    connections: Connections

    @property
    def errata(self) -> list[str]:
        return [each for part in self.parts for each in part.prose.errata]

    @property
    def aliases(self) -> list[str]:
        return [each for part in self.parts for each in part.prose.aliases]

    @property
    def is_always_in_force(self) -> bool:
        return bool(ast.only(ast.Always, self.definition.body))


def definition_entries(model: Model) -> dict[Definition, DefinitionEntry]:
    """The entry of every definition, in alphabetical order."""
    examples: dict[Part | None, list[Example]] = {}
    for example in (each for pack in model.packs for each in pack.examples):
        examples.setdefault(example.part, []).append(example)
    connections = all_connections(model)
    return {
        each: DefinitionEntry(
            each,
            [PartEntry(model, it, prose(model, it.body, it.pack, it)) for it in each.parts],
            _worked(model, [it for part in each.parts for it in examples.get(part, ())]),
            connections[each],
        )
        for each in alphabetical(model.definitions)
    }


@dataclass
class PackEntry:
    pack: Pack
    prose: Prose
    extends: list[Definition]
    required_by: list[Pack]
    formations: list[tuple[Formation, Prose]]
    examples: list[WorkedExample]


def pack_entry(model: Model, pack: Pack) -> PackEntry:
    header = pack.source.header
    formations = sorted(pack.formations, key=lambda each: each.name)
    examples = sorted((it for it in pack.examples if not it.part), key=lambda it: it.name)
    return PackEntry(
        pack,
        prose(model, header.body if header else (), pack),
        alphabetical({part.definition for part in pack.parts if part.is_extension}),
        [other for other in model.packs if pack in other.sees],
        [(each, prose(model, each.node.body, pack)) for each in formations],
        _worked(model, examples),
    )
