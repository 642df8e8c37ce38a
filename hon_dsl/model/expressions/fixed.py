"""Expressions that are worked out before the game."""

from hon_dsl.diagnostics import codes
from hon_dsl.model.constants import NotConstantError, fold
from hon_dsl.model.graph import cycle
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import (
    Constant,
)
from hon_dsl.model.types import (
    ANY,
    UNKNOWN,
    Type,
)
from hon_dsl.syntax import ast

from .checking import check

_LONGEST_CHAIN_OF_CONSTANTS = 25


def constant(scope: Scope, expr: ast.Expr, wanted: Type = ANY, what: str = "This") -> Type:
    """Checks an expression that cannot depend on the game, and keeps its value."""
    failures = scope.names.failures
    found = check(scope.but(computes=None, only_looks=""), expr, wanted, what)
    if scope.names.failures > failures:
        return UNKNOWN
    try:
        scope.model.constants[expr] = fold(expr, scope.model.meanings)
    except NotConstantError as error:
        message = (
            error.message
            or f"{what} is fixed before the game, so it cannot be worked out like this."
        )
        advice = (
            "Correct the numbers."
            if error.message
            else "Use plain numbers, names and constants, or make it a `value`."
        )
        return scope.report(error.code, error.node, message, advice)
    return found


def settle_constant(scope: Scope, symbol: Constant) -> None:
    """Constants may come in any order, so each is worked out when it is first needed."""
    chain = scope.names.open_constants
    if symbol.progress == "started":
        ring = [*chain[chain.index(symbol) :], symbol]
        scope.model.diagnostics.append(cycle("values", ring, [each.span for each in ring[:-1]]))
    elif symbol.progress == "waiting" and symbol.pack and isinstance(symbol.node, ast.Let):
        if len(chain) >= _LONGEST_CHAIN_OF_CONSTANTS:
            message = "Too many constants are worked out one from another."
            scope.report(
                codes.LIMIT, symbol.node, message, "Declare each after those that it needs."
            )
        else:
            symbol.progress = "started"
            chain.append(symbol)
            home = Scope(scope.names, symbol.pack, symbol.part, owner=symbol.part or symbol)
            symbol.type = constant(home, symbol.node.value, what="A constant")
            symbol.value = scope.model.constants.get(symbol.node.value)
            chain.pop()
        symbol.progress = "done"
