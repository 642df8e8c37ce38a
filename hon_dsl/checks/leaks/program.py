"""One pack with all that it requires, which is what the search for leaks looks at."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import Definition, Event, Pack
from hon_dsl.syntax import ast


class Block(NamedTuple):
    owner: Definition | Event
    pack: Pack
    node: ast.Clause | ast.Event


def blocks_of(packs: Iterable[Pack]) -> Iterator[Block]:
    for pack in packs:
        for part in pack.parts:
            clauses = (each for each in part.body if isinstance(each, ast.Clause))
            yield from (Block(part.definition, pack, each) for each in clauses)
        for event in pack.vocabulary:
            if isinstance(event, Event) and isinstance(event.node, ast.Event):
                yield Block(event, pack, event.node)


class Program:
    def __init__(self, model: Model, pack: Pack) -> None:
        self.model = model
        self.pack = pack
        self.packs = [*pack.sees, pack]
        self.parts = [part for each in self.packs for part in each.parts]

    @cached_property
    def blocks(self) -> list[Block]:
        return list(blocks_of(self.packs))

    @cached_property
    def uses(self) -> dict[Definition, list[Definition]]:
        return onward_from(
            (part.definition, self.model.meanings[each.name])
            for part in self.parts
            for line in ast.only(ast.Uses, part.body)
            for each in line.references
        )
