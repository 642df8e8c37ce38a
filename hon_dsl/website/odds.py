"""The tables of odds, from the generated handlers."""

from typing import NamedTuple

from hon_dsl import english
from hon_dsl.english import Sentence
from hon_dsl.examples import Odds, Suite, percent
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack

from .errors import SiteError


class Cell(NamedTuple):
    percent: str
    exact: str


class OddsTable(NamedTuple):
    name: str
    varied: tuple[str, ...]
    outcomes: tuple[str, ...]
    rows: list[tuple[tuple[str, ...], list[Cell]]]
    situation: list[Sentence]


def odds_tables(model: Model) -> dict[Definition | Pack, list[OddsTable]]:
    """By the page that shows them."""
    blocks = [each for pack in model.packs for each in pack.odds]
    tables: dict[Definition | Pack, list[OddsTable]] = {}
    for outcome in Suite(model, blocks).outcomes() if blocks else ():
        block = outcome.example
        if failure := outcome.failure:
            raise SiteError(
                f'{failure.span}: The odds "{block.name}" cannot be worked out. '
                f"Expected {failure.expected}, but {failure.happened}"
            )
        assert outcome.odds
        home = block.part.definition if block.part else block.pack
        situation = english.worked_example(model, block)
        tables.setdefault(home, []).append(_table(block.name, outcome.odds, situation))
    return tables


def _table(name: str, odds: Odds, situation: list[Sentence]) -> OddsTable:
    rows = [
        (
            row.values,
            [Cell(percent(it), str(it) if it.denominator > 1 else "") for it in row.chances],
        )
        for row in odds.rows
    ]
    return OddsTable(name, odds.varied, odds.outcomes, rows, situation)
