"""Expressions that are worked out before the game."""

from collections.abc import Iterator

from hon_dsl.model import words
from hon_dsl.model.constants import NotConstantError, fold
from hon_dsl.model.cycles import cycle_error
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Constant
from hon_dsl.model.types import ANY, UNKNOWN, Type
from hon_dsl.syntax import ast

from .checking import check


def constant(scope: Scope, expr: ast.Expr, wanted: Type = ANY, what: str = "This") -> Type:
    """Checks an expression that cannot depend on the game, and keeps its value."""
    failures = scope.names.failures
    found = check(scope.but(computes=None, read_only_as=""), expr, wanted, what)
    if scope.names.failures > failures:
        return UNKNOWN
    try:
        scope.model.constants[expr] = fold(expr, scope.model.meanings, scope.names.budget)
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


def evaluate_constant(scope: Scope, symbol: Constant) -> None:
    """Constants may come in any order, so each is worked out when it is first needed."""
    chain = scope.names.open_constants
    if symbol.progress == "started":
        _report_cycle(scope, [*chain[chain.index(symbol) :], symbol])
    # A long chain would overflow a recursion.
    pending: list[tuple[Scope, ast.Let, Iterator[Constant]]] = []
    needed: Constant | None = symbol
    while needed or pending:
        if needed is None:
            home, node, _ = pending.pop()
            done = chain[-1]
            done.type = constant(home, node.value, what="A constant")
            done.value, done.progress = scope.model.constants.get(node.value), "done"
            chain.pop()
        elif needed.progress == "waiting" and needed.pack and isinstance(needed.node, ast.Let):
            needed.progress = "started"
            chain.append(needed)
            home = Scope(scope.names, needed.pack, needed.part, owner=needed.part or needed)
            pending.append((home, needed.node, _constants_in(home, needed.node.value)))
        needed = next(pending[-1][2], None) if pending else None


def _constants_in(scope: Scope, expr: ast.Expr) -> Iterator[Constant]:
    meant = (words.peek_anywhere(scope, it) for it in expr.walk() if isinstance(it, ast.Word))
    return (each for each in meant if isinstance(each, Constant))


def _report_cycle(scope: Scope, cycle: list[Constant]) -> None:
    found = cycle_error("values", cycle, [each.span for each in cycle[:-1]])
    scope.names.budget.count_error(found.span)
    scope.model.diagnostics.append(found)
