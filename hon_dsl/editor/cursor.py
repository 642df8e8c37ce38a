"""Where the cursor stands in the tree, and the names that can be used there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, TypeVar, cast

from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import (
    Attribute,
    Definition,
    Event,
    Example,
    Local,
    Pack,
    Part,
    Side,
    Symbol,
    Terms,
    notes,
)
from hon_dsl.model.types import Type, bare, lineage
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast

T = TypeVar("T")

_WITHOUT_SELF = ast.Value | ast.State | ast.Let | ast.Example


@dataclass(frozen=True)
class Cursor:
    model: Model
    pack: Pack
    nodes: tuple[ast.Node, ...]
    """The path from a file down to the node that the cursor is on."""

    @property
    def file(self) -> ast.File:
        return cast(ast.File, self.nodes[0])

    def at(self, offset: int) -> "Cursor":
        """A cursor on the smallest node of the same file that holds that character."""
        nodes = [self.nodes[0]]
        while inner := [it for it in nodes[-1].children() if it.span.start <= offset < it.span.end]:
            nodes.append(min(inner, key=lambda it: it.span.end - it.span.start))
        return Cursor(self.model, self.pack, tuple(nodes))

    def inside(self, sort: type[T]) -> T | None:
        return next((it for it in reversed(self.nodes) if isinstance(it, sort)), None)

    @cached_property
    def part(self) -> Part | None:
        return next((it for it in self.pack.parts if it.node in self.nodes[1:2]), None)

    @cached_property
    def example(self) -> Example | None:
        node = self.inside(ast.Example)
        return next((it for it in (*self.pack.examples, *self.pack.odds) if it.node is node), None)

    @property
    def packs(self) -> list[Pack]:
        """This pack and those that it requires, each before the ones whose names it shadows."""
        return [self.pack, *reversed(self.pack.sees)]

    def definitions(self, *kinds: str) -> list[Definition]:
        parts = (part for pack in self.packs for part in pack.parts if not part.is_extension)
        return [it.definition for it in parts if not kinds or it.definition.kind in kinds]

    def packs_called(self, name: str) -> list[Pack]:
        return matching(name, self.packs, lambda it: [it.name])

    def holders(self, qualifier: str) -> list[Definition | Pack]:
        """The definitions and packs that the name before a dot may stand for."""
        return [*matching(qualifier, self.definitions(), _spellings), *self.packs_called(qualifier)]

    def sides(self) -> list[Side]:
        own = self.part.definition.sides if self.part else {}
        return list((own or (self.example.sides if self.example else {})).values())

    def members(self) -> list[Symbol]:
        if self.part is None:
            return []
        found = (self.part.definition.members | self.part.constants).values()
        # Shorthand declares some words that nobody can write.
        return [it for it in found if " " not in it.word and not isinstance(it.node, ast.Verdict)]

    def vocabulary(self) -> Iterator[Symbol]:
        for pack in self.packs:
            yield from words_of(pack)
        yield from (*builtins.KINDS, builtins.PHASE, *builtins.VALUES.values())
        yield from builtins.EVENTS.values()
        yield from builtins.EXAMPLE_VALUES.values() if self.example else ()

    def values(self) -> list[Symbol]:
        """The words that can stand in an expression, nearest first."""
        shared = (it for it in self.vocabulary() if not isinstance(it, Event | Type))
        return [*self.locals(), *self.members(), *self.sides(), *shared]

    def events(self) -> list[Event]:
        return [each for each in self.vocabulary() if isinstance(each, Event)]

    def actions(self) -> list[ast.Action]:
        parts = (part for pack in self.packs for part in pack.parts)
        return [each for part in parts for each in ast.only(ast.Action, part.body)]

    def attributes(self, owner: Type) -> list[Attribute]:
        owners = lineage(bare(owner))
        known = [*(it for pack in self.packs for it in pack.attributes), *builtins.ATTRIBUTES]
        return [each for each in known if each.owner in owners and not each.refines]

    def locals(self) -> list[Local]:
        binders = [it for outer, inner in pairwise(self.nodes) for it in _binders(outer, inner)]
        found = (self.model.meanings.get(each) for each in reversed(binders))
        return [each for each in found if isinstance(each, Local)]


def words_of(pack: Pack) -> Iterator[Symbol]:
    for symbol in pack.vocabulary:
        yield symbol
        yield from symbol.members if isinstance(symbol, Terms) else ()


def _spellings(definition: Definition) -> list[str]:
    return [definition.name, *notes(definition.body, "alias")]


def _binders(outer: ast.Node, inner: ast.Node) -> Iterator[Any]:
    """The nodes of `outer` whose meanings may be names that `inner` can use."""
    match outer:
        case ast.Definition() | ast.Extension() if not isinstance(inner, _WITHOUT_SELF):
            yield outer
        case ast.Value() | ast.Event() | ast.Input() | ast.Action():
            yield from (each.name for each in outer.parameters if each is not inner)
        case ast.Hook():
            yield from (each for each in outer.patterns if each is not inner)
        case ast.ForEach() | ast.Choose() if inner is not outer.source:
            yield outer.name
        case ast.Comprehension():
            yield from (each.name for each in outer.loops)
        case ast.Routes():
            yield from (outer.here, outer.there)
    for block in vars(outer).values():
        if type(block) is tuple and inner in block:
            for step in takewhile(lambda it: it is not inner, block):
                if isinstance(step, ast.GivenValues):
                    yield from (each.name for each in step.assignments)
                elif isinstance(step, ast.Let | ast.State | ast.Create | ast.GivenPiece | ast.Vary):
                    yield step.name
                elif isinstance(step, ast.Choose):
                    yield step
