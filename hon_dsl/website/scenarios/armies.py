"""Army lists, as rows of a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl.english import side_name, starts_with
from hon_dsl.model import Model
from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.constants import spoken
from hon_dsl.model.symbols import ArmyLine, Blueprint, Definition, Side, every_line, total_price
from hon_dsl.syntax import ast

from ..boxes import keys_of_boxes_used
from ..entries import Prose, prose


class Given(NamedTuple):
    """An ability, option or rule, with what was supplied for its parameters."""

    definition: Definition
    arguments: list[str]
    markers: int | None = None

    def __str__(self) -> str:
        arguments = f" ({', '.join(self.arguments)})" if self.arguments else ""
        return self.definition.name + arguments + (f" ×{self.markers}" if self.markers else "")


class Row(NamedTuple):
    depth: int
    line: ArmyLine
    bears: list[Given]
    starts_with: list[str]
    link: Definition | Item | None
    """Its rule, or else its place on the page of its box, if the site has that."""


@dataclass
class Army:
    side: str
    prose: Prose
    rows: list[Row]
    total: int
    stated_total: int | None
    is_incomplete: bool
    has_unlisted: bool
    has_defaults: bool
    has_unknown_prices: bool


def armies_of(model: Model, scenario: Definition) -> list[Army]:
    shown = keys_of_boxes_used(model)
    return [
        Army(
            army.side.text,
            prose(model, army.body, scenario.pack, scenario.parts[0]),
            list(_rows(model, lines, shown)),
            total_price(lines),
            army.total.value if army.total else None,
            army.incomplete is not None,
            any(line.keyword == "unlisted" and not line.default for line in every_line(lines)),
            any(line.default for line in every_line(lines)),
            not all(line.is_priced for line in every_line(lines)),
        )
        for army, lines in scenario.armies.items()
    ]


def _rows(
    model: Model, lines: tuple[ArmyLine, ...], shown: set[tuple[str, str]], depth: int = 0
) -> Iterator[Row]:
    for line in lines:
        details = starts_with(model, line.blueprint) if line.blueprint else []
        item = (
            line.item if line.item and (line.item.box.pack, line.item.box.name) in shown else None
        )
        yield Row(depth, line, borne_by(model, line.blueprint), details, line.option or item)
        yield from _rows(model, line.holds, shown, depth + 1)


def default_in_words(line: ArmyLine) -> str:
    return ", ".join(it.name + (f" ×{it.copies}" if it.copies else "") for it in line.default)


def borne_by(model: Model, blueprint: Blueprint | None) -> list[Given]:
    return [
        Given(
            model.meaning(each.name, Definition),
            arguments_in_words(model, each.arguments),
            each.copies.value if each.copies else None,
        )
        for each in (blueprint.bears if blueprint else ())
    ]


def arguments_in_words(model: Model, arguments: tuple[ast.Expr, ...]) -> list[str]:
    values = (model.constants[each] for each in arguments)
    return [side_name(it.word) if isinstance(it, Side) else spoken(it) for it in values]
