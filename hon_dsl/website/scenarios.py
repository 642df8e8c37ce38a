"""What the page of a scenario adds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl.model import Model, symbols
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast

from .entries import Prose, prose


class ArmyLine(NamedTuple):
    depth: int
    kind: str
    name: str
    declared: Definition | None = None
    copies: int | None = None
    price: int = 0


@dataclass
class Army:
    node: ast.Army
    prose: Prose
    lines: list[ArmyLine]
    total: int


@dataclass
class Map:
    rows: list[ast.Row]
    prose: Prose


class Fact(NamedTuple):
    name: str
    range: str
    label: str
    formula: ast.Expr | None


@dataclass
class Scenario:
    sides: list[str]
    turns: list[int]
    initiative: str
    maps: list[Map]
    armies: list[Army]
    facts: list[Fact]
    assumptions: list[ast.Assume]
    later_parts: list[ast.Part]
    endings: list[ast.Ends]
    victory: list[ast.VictoryLine]


def scenario(model: Model, definition: Definition) -> Scenario:
    body = definition.body
    sides = [name.text for line in ast.only(ast.Sides, body) for name in line.names]

    def notes(block: ast.Block) -> Prose:
        return prose(model, block, definition.pack, definition.parts[0])

    return Scenario(
        sides=sides,
        turns=definition.turns,
        initiative=next((line.side.text for line in ast.only(ast.Initiative, body)), sides[0]),
        maps=[Map(ast.only(ast.Row, it.body), notes(it.body)) for it in ast.only(ast.Map, body)],
        armies=[
            Army(army, notes(army.body), list(_army_lines(lines)), symbols.total_price(lines))
            for army, lines in definition.armies.items()
        ],
        facts=[_fact(fact) for fact in ast.only(ast.Fact, body)],
        assumptions=ast.only(ast.Assume, body),
        later_parts=sorted(ast.only(ast.Part, body), key=lambda part: part.number.value),
        endings=ast.only(ast.Ends, body),
        victory=[
            line
            for victory in ast.only(ast.Victory, body)
            for line in ast.only(ast.VictoryLine, victory.body)
        ],
    )


def _army_lines(lines: tuple[symbols.ArmyLine, ...], depth: int = 0) -> Iterator[ArmyLine]:
    for line in lines:
        kind = "not listed" if line.keyword == "unlisted" else line.keyword
        yield ArmyLine(depth, kind, line.name, line.option, line.copies, line.price)
        yield from _army_lines(line.holds, depth + 1)


def _fact(fact: ast.Fact) -> Fact:
    values = "yes or no"
    if isinstance(fact.range, ast.Bounds):
        values = f"{fact.range.low.value} to {fact.range.high.value}"
    return Fact(fact.name.text, values, fact.label.text if fact.label else "", fact.formula)
