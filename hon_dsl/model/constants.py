"""Works out expressions that must not depend on the game."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, assert_never

from hon_dsl.diagnostics import Code, codes, listing
from hon_dsl.runtime.board import NOWHERE, Position
from hon_dsl.runtime.lists import size, without
from hon_dsl.syntax import ast, limits

from .budget import Budget
from .symbols import BuiltIn, Constant, Definition, Side, Term

_LONGEST_LIST = 1_000

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    "+": operator.add,
    "-": lambda a, b: without(a, b) if isinstance(a, tuple) else a - b,
    "*": operator.mul,
    "/": operator.floordiv,
    **COMPARISONS,
    "and": operator.and_,
    "or": operator.or_,
}


class NotConstantError(Exception):
    def __init__(self, node: ast.Node, code: Code = codes.MISPLACED, message: str = "") -> None:
        self.node = node
        self.code = code
        self.message = message


def fold(expr: ast.Expr, meanings: Mapping[ast.Node, object], budget: Budget | None = None) -> Any:
    """The value of a well-typed constant expression. Sides, terms and quoted names stay symbols."""
    value: Any = _unchecked(expr, meanings, budget)
    if type(value) is int and abs(value) > limits.NUMBER:
        raise NotConstantError(expr, codes.LIMIT, f"This comes to more than {limits.NUMBER:,}.")
    if type(value) is tuple and size(value) > _LONGEST_LIST:
        raise NotConstantError(
            expr, codes.LIMIT, f"This list has more than {_LONGEST_LIST:,} items."
        )
    if budget and type(value) in (tuple, str):
        budget.count_things(expr.span, size(value) if type(value) is tuple else len(value) // 4)
    return value


def _unchecked(
    expr: ast.Expr, meanings: Mapping[ast.Node, object], budget: Budget | None
) -> object:
    def of(part: ast.Expr) -> Any:
        return fold(part, meanings, budget)

    meaning = meanings.get(expr)
    match expr:
        case ast.Number() | ast.Decimal() | ast.Boolean():
            return expr.value
        case ast.String():
            return meaning or expr.text
        case ast.Word() if isinstance(meaning, Constant):
            return meaning.value
        case ast.Word() if isinstance(meaning, Side | Term):
            return meaning
        case ast.Word() if isinstance(meaning, BuiltIn) and meaning.word in ("none", "nowhere"):
            return None if meaning.word == "none" else NOWHERE
        case ast.Position():
            return Position(of(expr.column), of(expr.row))
        case ast.ListLiteral():
            return tuple(map(of, expr.items))
        case ast.Between():
            return tuple(range(of(expr.low), of(expr.high) + 1)[: _LONGEST_LIST + 1])
        case ast.Negative():
            return -of(expr.operand)
        case ast.Not():
            return not of(expr.operand)
        case ast.IfElse():
            return (of(expr.otherwise), of(expr.then))[of(expr.condition)]
        case ast.Binary():
            left, right = of(expr.left), of(expr.right)
            if expr.operator.text == "/" and right == 0:
                raise NotConstantError(expr.right, codes.OUT_OF_RANGE, "This divides by zero.")
            return _OPERATORS[expr.operator.text](left, right)
        case (
            ast.Word() | ast.Field() | ast.Call() | ast.Membership() | ast.IsKind()
            | ast.Comprehension() | ast.Routes() | ast.Every() | ast.Has() | ast.Agrees()
            | ast.Roll() | ast.Can() | ast.Happened()
        ):  # fmt: skip
            raise NotConstantError(expr)
        case _:
            assert_never(expr)


def spoken(value: object) -> str:
    """A constant as running text shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) is tuple:
        return listing(map(spoken, value))
    return value.name if isinstance(value, Definition) else "none" if value is None else str(value)
