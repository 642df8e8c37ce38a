"""Works out on which turns a clause can run, from guards such as `only if turn == 3`."""

import operator
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any

from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Constant, Symbol
from hon_dsl.syntax import ast

_TURN = builtins.VALUES["turn"]
_MOST_TURNS = 100
_OPERATORS: dict[str, Callable[[Any, Any], int]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def turns_allowed(
    model: Model, clause: ast.Clause, last: int, arguments: Mapping[Symbol, object]
) -> tuple[int, ...]:
    """The turns that its guards allow, or none if they do not narrow it to some."""

    def number(expr: ast.Node) -> int | None:
        if isinstance(expr, ast.Number):
            return expr.value
        meaning: Any = model.meanings.get(expr)
        value = meaning.value if isinstance(meaning, Constant) else arguments.get(meaning)
        return value if isinstance(value, int) else None

    def holds(expr: ast.Expr, turn: int) -> bool | None:
        """It is None if the turn alone does not settle it."""

        def compared(sign: str, *pair: ast.Expr) -> bool | None:
            values = [turn if model.meanings.get(it) is _TURN else number(it) for it in pair]
            return None if None in values else bool(_OPERATORS[sign](*values))

        match expr:
            case ast.Binary() if expr.operator.text in _OPERATORS:
                return compared(expr.operator.text, expr.left, expr.right)
            case ast.Binary() if expr.operator.text in ("and", "or"):
                both = [holds(expr.left, turn), holds(expr.right, turn)]
                return _settled(both, by=expr.operator.text == "or")
            case ast.Not():
                return None if (inner := holds(expr.operand, turn)) is None else not inner
            case ast.Membership(negated=None, collection=ast.Between(low=low, high=high)):
                ends = [compared("<=", low, expr.item), compared("<=", expr.item, high)]
                return _settled(ends, by=False)
            case ast.Membership(negated=None, collection=ast.ListLiteral(items=items)):
                return _settled([compared("==", expr.item, it) for it in items], by=True)
        return None

    tests = _tests(clause)
    nodes = [node for test in tests for node in test.walk()]
    if not any(model.meanings.get(node) is _TURN for node in nodes):
        return ()
    named = {each for each in map(number, nodes) if each is not None}
    # A test can change only at a number that it names, so a long game need not be run through.
    edges = {1, last, *(each + step for each in named for step in (-1, 0, 1))}
    candidates = sorted(edges) if last > _MOST_TURNS else range(last + 1)
    tried = [each for each in candidates if 1 <= each <= last]
    found = tuple(it for it in tried if all(holds(test, it) is not False for test in tests))
    is_whole = last <= _MOST_TURNS or named.issuperset(found)
    return found if is_whole and len(found) < len(tried) else ()


def _tests(clause: ast.Clause) -> list[ast.Expr]:
    """The conditions without which the clause does nothing."""
    head = list(takewhile(lambda step: isinstance(step, ast.ReadOnly), clause.body))
    tests = [guard.condition for guard in ast.only(ast.Guard, head)]
    match [it for it in clause.body[len(head) :] if not isinstance(it, ast.Annotation)]:
        case [ast.Conditional(condition=condition, otherwise=())]:
            tests.append(condition)
    return tests


def _settled(answers: list[bool | None], *, by: bool) -> bool | None:
    """One yes settles an `or`, and one no settles an `and`."""
    return by if by in answers else None if None in answers else not by
