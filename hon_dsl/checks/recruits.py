"""The options that a pack's armies recruit, each with the tile above it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.symbols import ArmyLine, Pack
from hon_dsl.syntax import ast

from .queries import scenarios


class Purchase(NamedTuple):
    line: ArmyLine
    item: Item
    tile: ArmyLine | None


def purchases(lines: Iterable[ArmyLine], tile: ArmyLine | None = None) -> Iterator[Purchase]:
    for line in lines:
        if line.item and line.item.keyword == "option":
            yield Purchase(line, line.item, tile)
        yield from purchases(line.holds, line if line.keyword == "tile" else tile)


def armies(pack: Pack) -> Iterator[tuple[ast.Army, tuple[ArmyLine, ...]]]:
    return (army for scenario in scenarios(pack) for army in scenario.armies.items())


def is_written_in(army: ast.Army, line: ArmyLine) -> bool:
    """False for a line that a formation brings, which may serve other armies."""
    source, start, end = army.span
    return line.node.span.source is source and start <= line.node.span.start < end
