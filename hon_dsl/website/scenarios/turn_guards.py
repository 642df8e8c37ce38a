"""Works out when a clause can run, from guards such as `only if turn == 3`."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from hon_dsl.model import Model, builtins
from hon_dsl.model.constants import COMPARISONS
from hon_dsl.model.symbols import Constant, Definition, Symbol
from hon_dsl.syntax import ast

_TURN, _PART = builtins.CLOCK_FACTS
_REMAINDER = builtins.VALUES["remainder"]
_MOST_TURNS = 100

_Known = Mapping[Symbol, object]


class Dates(NamedTuple):
    turns: tuple[int, ...] = ()
    """It is empty for every turn."""
    part: int | None = None
    """It is None for every part."""


def dates_of(moment: ast.Moment | ast.ActionEnd) -> Dates:
    if isinstance(moment, ast.ActionEnd):
        return Dates()
    turns = tuple(sorted({each.value for each in moment.turns or ()}))
    return Dates(turns, moment.part.value if moment.part else None)


def dates_allowed(
    model: Model, clause: ast.Clause, scenario: Definition, arguments: _Known
) -> Dates:
    """What its moment says, narrowed by its guards as far as the clock alone settles them."""
    stated = dates_of(clause.moment) if isinstance(clause, ast.Timed) else Dates()
    tests, lengths = _tests(clause), scenario.turns
    nodes = [node for test in tests for node in test.walk()]
    if scenario.is_open_ended or not any(model.meanings.get(it) in (_TURN, _PART) for it in nodes):
        return stated

    def may_run(clock: _Known) -> bool:
        return all(_holds(model, it, {**arguments, **clock}) is not False for it in tests)

    parts = [each for each in range(1, len(lengths) + 1) if may_run({_PART: each})]
    part = stated.part or (parts[0] if len(parts) == 1 else None)
    last = lengths[part - 1] if part and part <= len(lengths) else max(lengths)
    named = {it for node in nodes if (it := _number(model, node, arguments)) is not None}
    # A test can change only at a number that it names, so a long game need not be run through.
    edges = {1, last, *(each + step for each in named for step in (-1, 0, 1))}
    candidates = stated.turns or (sorted(edges) if last > _MOST_TURNS else range(last + 1))
    tried = [each for each in candidates if 1 <= each <= last]
    found = tuple(each for each in tried if may_run({_TURN: each, _PART: part}))
    recurs = _REMAINDER in map(model.meanings.get, nodes)
    is_whole = last <= _MOST_TURNS or (named.issuperset(found) and not recurs)
    return Dates(found if is_whole and 0 < len(found) < len(tried) else stated.turns, part)


def _tests(clause: ast.Clause) -> list[ast.Expr]:
    """The conditions without which the clause does nothing."""
    head = list(takewhile(lambda step: isinstance(step, ast.ReadOnly), clause.body))
    tests = [guard.condition for guard in ast.only(ast.Guard, head)]
    match [it for it in clause.body[len(head) :] if not isinstance(it, ast.Annotation)]:
        case [ast.Conditional(condition=condition, otherwise=())]:
            tests.append(condition)
    return tests


def _number(model: Model, expr: ast.Node, known: _Known) -> int | None:
    if isinstance(expr, ast.Number):
        return expr.value
    if isinstance(expr, ast.Call) and model.meanings.get(expr.name) is _REMAINDER:
        number, divisor = (_number(model, each, known) for each in expr.arguments)
        return number % divisor if number is not None and divisor else None
    meaning: Any = model.meanings.get(expr)
    value = meaning.value if isinstance(meaning, Constant) else known.get(meaning)
    return value if isinstance(value, int) else None


def _holds(model: Model, expr: ast.Expr, known: _Known) -> bool | None:
    """It is None if what is known does not settle it."""

    def compared(sign: str, one: ast.Expr, other: ast.Expr) -> bool | None:
        left, right = _number(model, one, known), _number(model, other, known)
        return None if left is None or right is None else COMPARISONS[sign](left, right)

    match expr:
        case ast.Binary() if expr.operator.text in COMPARISONS:
            return compared(expr.operator.text, expr.left, expr.right)
        case ast.Binary() if expr.operator.text in ("and", "or"):
            both = [_holds(model, expr.left, known), _holds(model, expr.right, known)]
            return _settled(both, by=expr.operator.text == "or")
        case ast.Not():
            return None if (inner := _holds(model, expr.operand, known)) is None else not inner
        case ast.Membership(negated=None, collection=ast.Between(low=low, high=high)):
            ends = [compared("<=", low, expr.item), compared("<=", expr.item, high)]
            return _settled(ends, by=False)
        case ast.Membership(negated=None, collection=ast.ListLiteral(items=items)):
            return _settled([compared("==", expr.item, it) for it in items], by=True)
    return None


def _settled(answers: list[bool | None], *, by: bool) -> bool | None:
    """One yes settles an `or`, and one no settles an `and`."""
    return by if by in answers else None if None in answers else not by
