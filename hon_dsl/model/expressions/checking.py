"""Finding the type of an expression, and holding it to the one that is wanted."""

from collections.abc import Collection, Sequence

from hon_dsl.diagnostics import codes, plural
from hon_dsl.model.narrowing import assuming, path_of
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Routine, Symbol
from hon_dsl.model.types import (
    ANY,
    NOTHING,
    NUMBER,
    ROLL,
    UNKNOWN,
    YES_NO,
    ListOf,
    Type,
    bare,
    common,
    fits,
)
from hon_dsl.model.written_types import innermost
from hon_dsl.syntax import ast

from . import dispatch
from .advice import quoted, remedy

_MOST_SHOWN = 100


def infer(scope: Scope, expr: ast.Expr, hint: Type | None = None) -> Type:
    """Finds and records a type. The hint only decides what a quoted name or an empty list is."""
    found = dispatch.type_by_rule(scope, expr, hint)
    # NOTHING fits everywhere, so whatever was done with this value would go unchecked.
    if found is NOTHING:
        message = f"{quoted(expr)} comes from a list that is always empty."
        found = scope.report(codes.TYPE_MISMATCH, expr, message, "Put something in the list.")
    if scope.narrowed and (path := path_of(scope, expr)):
        found = scope.narrowed.get(path, found)
    if innermost(found) is UNKNOWN:
        scope.names.failures += 1
    scope.model.types[expr] = found
    return found


def check(scope: Scope, expr: ast.Expr, wanted: Type, what: str = "This") -> Type:
    return coerce(scope, expr, infer(scope, expr, wanted), wanted, what)


def coerce(scope: Scope, expr: ast.Expr, found: Type, wanted: Type, what: str = "This") -> Type:
    if found is ROLL and bare(wanted) is NUMBER:
        scope.model.totalled.add(expr)
        return NUMBER
    if fits(found, wanted):
        return found
    message = f"{what} must be {wanted.described}, but {quoted(expr)} is {found.described}."
    return scope.report(codes.TYPE_MISMATCH, expr, message, remedy(scope, expr, found, wanted))


def element_of(scope: Scope, expr: ast.Expr, hint: Type | None = None) -> Type:
    found = infer(scope, expr, hint and ListOf(hint))
    listed = coerce(scope, expr, found, ListOf(ANY))
    return listed.element if isinstance(listed, ListOf) else UNKNOWN


def condition(scope: Scope, expr: ast.Expr) -> Scope:
    """Checks a test, and returns the scope in which it is known to hold."""
    check(scope, expr, YES_NO, "A test")
    return assuming(scope, expr, True)


def unified(scope: Scope, exprs: Sequence[tuple[Scope, ast.Expr]], hint: Type | None) -> Type:
    result: Type = NOTHING
    for inner, expr in exprs:
        found = infer(inner, expr, hint if hint not in (None, ANY) or result is NOTHING else result)
        if found is ROLL and NUMBER in (hint, result):
            found = coerce(inner, expr, found, NUMBER)
        result = common(result, found) or coerce(
            scope, expr, found, result, "Like the others, this"
        )
    return result


def needs_a_game(scope: Scope, expr: ast.Expr) -> None:
    if scope.played is not None:
        message = "A campaign has no game in progress to ask."
        scope.report(codes.MISPLACED, expr, message, 'Read a result, such as `"The Ford".winner`.')


def arguments(
    scope: Scope,
    call: ast.Node,
    given: Sequence[ast.Expr],
    name: object,
    wanted: Sequence[Symbol],
    blanks: Collection[ast.Expr] = (),
) -> list[Type]:
    """Checks a call's arguments against its parameters, except for the wildcards in `blanks`."""
    if len(given) != len(wanted):
        listed = ", ".join(f"{each}: {each.type}" for each in wanted[:_MOST_SHOWN])
        message = f"{name} takes {plural(len(wanted), 'thing')} in parentheses, not {len(given)}."
        scope.report(
            codes.TYPE_MISMATCH,
            call,
            message,
            f"It takes ({listed})." if listed else "Give it none.",
        )
        return unchecked(scope, [each for each in given if each not in blanks])
    return [
        UNKNOWN
        if each in blanks
        else check(scope, each, parameter.type, f"The `{parameter}` of {name}")
        for each, parameter in zip(given, wanted, strict=True)
    ]


def unchecked(scope: Scope, exprs: Sequence[ast.Expr]) -> list[Type]:
    """Still looks for mistakes inside expressions whose place is not understood."""
    return [infer(scope, each, UNKNOWN) for each in exprs]


def signature(routine: Routine) -> str:
    return f"{routine}({', '.join(each.word for each in routine.parameters[:_MOST_SHOWN])})"
