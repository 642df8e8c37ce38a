"""Positions and lists."""

from hon_dsl.diagnostics import codes
from hon_dsl.model.scope import Scope
from hon_dsl.model.types import (
    INTERSPACE,
    NUMBER,
    POSITION,
    SPACE,
    UNKNOWN,
    ListOf,
    Type,
    bare,
)
from hon_dsl.model.written_types import kind_called
from hon_dsl.syntax import ast, limits

from .checking import check, condition, element_of, needs_a_game, unified


def position_type(scope: Scope, expr: ast.Position) -> Type:
    halves = 0
    for coordinate in (expr.column, expr.row):
        if not isinstance(coordinate, ast.Decimal):
            check(scope, coordinate, NUMBER, "A column or row")
        elif coordinate.value % 1 == 0.5:
            halves += 1
        else:
            message = "A column or row is a whole number, or a half between two."
            scope.report(codes.OUT_OF_RANGE, coordinate, message, "Write, say, `3` or `3.5`.")
    return (SPACE, POSITION, INTERSPACE)[halves]


def decimal_type(scope: Scope, expr: ast.Decimal) -> Type:
    advice = "For a half, divide by 2, which rounds down."
    return scope.report(codes.TYPE_MISMATCH, expr, "Only whole numbers are allowed here.", advice)


def _element_hint(hint: Type | None) -> Type | None:
    listed = hint and bare(hint)
    return listed.element if isinstance(listed, ListOf) else listed if listed is UNKNOWN else None


def list_type(scope: Scope, expr: ast.ListLiteral, hint: Type | None) -> Type:
    element = unified(scope, [(scope, each) for each in expr.items], _element_hint(hint))
    return _list_of(scope, expr, element)


def _list_of(scope: Scope, expr: ast.Expr, element: Type) -> Type:
    """With `let`, lists can be nested deeper than any one line shows."""
    inner, depth = bare(element), 1
    while isinstance(inner, ListOf):
        inner, depth = bare(inner.element), depth + 1
    if depth > limits.NESTING:
        message = f"This list is nested more than {limits.NESTING} deep."
        return scope.report(codes.LIMIT, expr, message, "Join lists with `+` instead.")
    return ListOf(element)


def between_type(scope: Scope, expr: ast.Between) -> Type:
    for end in (expr.low, expr.high):
        check(scope, end, NUMBER, "The end of a range")
    return ListOf(NUMBER)


def comprehension_type(scope: Scope, expr: ast.Comprehension, hint: Type | None) -> Type:
    if len(expr.loops) > limits.BLOCK_DEPTH:
        message = f"A list is made with {limits.BLOCK_DEPTH} `for` parts at most."
        return scope.report(codes.LIMIT, expr, message, "Name some of it with `let` or `value`.")
    needs_a_game(scope, expr)
    inner = scope
    for loop in expr.loops:
        inner = inner.binding(loop.name, element_of(inner, loop.source))
        if loop.condition:
            inner = condition(inner, loop.condition)
    return _list_of(scope, expr, unified(inner, [(inner, expr.element)], _element_hint(hint)))


def routes_type(scope: Scope, expr: ast.Routes) -> Type:
    needs_a_game(scope, expr)
    check(scope, expr.start, POSITION, "The start of a route")
    check(scope, expr.limit, NUMBER, "The length of a route")
    inner = scope.binding(expr.here, SPACE).binding(expr.there, SPACE)
    condition(inner.but(read_only_as="The search for routes"), expr.step)
    return ListOf(ListOf(SPACE))


def every_type(scope: Scope, expr: ast.Every) -> Type:
    needs_a_game(scope, expr)
    return ListOf(kind_called(scope, expr.kind) or UNKNOWN)
