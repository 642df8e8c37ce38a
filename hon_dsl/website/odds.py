"""The tables of odds, from the generated handlers."""

from fractions import Fraction
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.cache import disk_cached
from hon_dsl.english import Sentence
from hon_dsl.examples import Suite, percent
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Example, Pack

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


_Figures = tuple[tuple[str, ...], tuple[str, ...], list[tuple[tuple[str, ...], list[Cell]]]]


def odds_tables(model: Model) -> dict[Definition | Pack, list[OddsTable]]:
    """The tables of odds, keyed by the definition or pack whose page shows them."""
    cached = [each for pack in model.packs if pack.source.is_cached for each in pack.odds]
    own = [each for pack in model.packs if not pack.source.is_cached for each in pack.odds]
    # The bundled odds can be cached, since no pack affects the examples of one that it requires.
    key = f"odds {sorted({each.pack.name for each in cached})}"
    known = disk_cached(key, lambda: _figures(model, cached)) if cached else {}
    tables: dict[Definition | Pack, list[OddsTable]] = {}
    figures = known | _figures(model, own)
    for block in (*cached, *own):
        home = block.part.definition if block.part else block.pack
        table = OddsTable(block.name, *figures[_key(block)], english.worked_example(model, block))
        tables.setdefault(home, []).append(table)
    return tables


def _key(block: Example) -> tuple[str, str, int]:
    return block.pack.name, block.node.span.source.path, block.node.span.start


def _figures(model: Model, blocks: list[Example]) -> dict[tuple[str, str, int], _Figures]:
    figures = {}
    for outcome in Suite(model, blocks).outcomes() if blocks else ():
        if failure := outcome.failure:
            raise SiteError(
                f'{failure.span}: The odds "{outcome.example.name}" cannot be worked out. '
                f"Expected {failure.expected}, but {failure.happened}"
            )
        odds = outcome.odds
        assert odds
        rows = [(row.values, list(map(_cell, row.chances))) for row in odds.rows]
        figures[_key(outcome.example)] = odds.varied, odds.outcomes, rows
    return figures


def _cell(chance: Fraction) -> Cell:
    return Cell(percent(chance), str(chance) if chance.denominator > 1 else "")
