"""Asks the prover on which turns each `ends` and `part` line can hold."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hon_dsl.checks.logic.arithmetic import EncodingError
from hon_dsl.checks.logic.solver import UndecidedError, all_of, solver_for
from hon_dsl.checks.memo import memoized
from hon_dsl.checks.prover.endings import EndingEncoder
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast

_MOST_ASKED = 30


class Check(NamedTuple):
    line: ast.Ends | ast.Part
    part: int
    turns: Sequence[int]
    gives_way: bool
    """Whether the next part may begin at the same time, which keeps the game from ending."""


@memoized
def _known(_model: Model) -> dict[Definition, list[Check]]:
    return {}


def checks_of(model: Model, scenario: Definition) -> list[Check]:
    known = _known(model)
    if scenario not in known:
        known[scenario] = _checks(model, scenario)
    return known[scenario]


def _checks(model: Model, scenario: Definition) -> list[Check]:
    """If the prover cannot tell, a line is checked on every turn."""
    lengths = scenario.turns
    widest = [
        Check(line, part, range(1, last + 1), _is_early(line) and part < len(lengths))
        for line in scenario.body
        if isinstance(line, ast.Ends | ast.Part)
        for part, last in enumerate(lengths, 1)
        if isinstance(line, ast.Ends) or line.number.value == part + 1
    ]
    if widest and not scenario.is_open_ended:
        solver = solver_for(model, scenario.span.source, "turns")
        with suppress(UndecidedError, EncodingError), solver.scope():
            endings = EndingEncoder(model, solver, scenario)
            return [it for each in widest if (it := _narrowed(endings, each)).turns]
    return widest


def _is_early(line: ast.Ends | ast.Part) -> bool:
    return isinstance(line, ast.Ends) and line.keyword.text == "early"


def _narrowed(endings: EndingEncoder, check: Check) -> Check:
    test = all_of(endings.exits[check.line], endings.in_part(check.part), *endings.assumed.values())

    def can_hold(sign: str, turn: int) -> bool:
        return endings.solver.possible(test, f"({sign} {endings.turn} {turn})")

    every = check.turns
    if len(every) <= _MOST_ASKED:
        turns: Sequence[int] = [turn for turn in every if can_hold("=", turn)]
    else:
        start = bisect_left(every, True, key=lambda turn: can_hold("<=", turn))
        turns = every[start : bisect_left(every, True, key=lambda turn: not can_hold(">=", turn))]
    gives_way = check.gives_way and endings.solver.possible(test, endings.opens_part)
    return check._replace(turns=turns, gives_way=gives_way)
