"""Asking the game, a player or a die."""

from collections.abc import Collection
from typing import Any

from hon_dsl.diagnostics import codes
from hon_dsl.model import builtins, words
from hon_dsl.model.graph import Permission
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Event, Value
from hon_dsl.model.types import (
    ABILITY,
    NUMBER,
    OPTION,
    ROLL,
    SIDE,
    UNKNOWN,
    YES_NO,
    Type,
    fits,
)
from hon_dsl.syntax import ast

from .checking import arguments, check, coerce, infer, needs_a_game, unchecked

_MOST_FACES = 1_000


def resolve_ability(scope: Scope, keyword: ast.Keyword | None, name: ast.String | ast.Word) -> Any:
    """Resolves an ability or option. A word gives None, since its value is known only in play."""
    if isinstance(name, ast.String):
        return scope.names.definition(
            scope.pack, name, *([keyword.text] if keyword else ["ability", "option"])
        )
    spaces = [scope.names.definitions[kind] for kind in ("ability", "option")]
    is_word = words.peek_anywhere(scope, name)
    if not is_word and (
        meant := scope.names.peek(scope.pack, ast.String(name.span, name.text), *spaces)
    ):
        scope.report(codes.SYNTAX, name, "This needs quotes around it.", f'Write "{meant.name}".')
        return None
    found = infer(scope, name)
    if not fits(found, OPTION):
        coerce(scope, name, found, ABILITY)
    return None


def has_type(scope: Scope, expr: ast.Has) -> Type:
    check(scope, expr.subject, builtins.PIECE, "A bearer")
    if definition := resolve_ability(scope, expr.keyword, expr.name):
        scope.depend(definition, "mentions", expr)
    return YES_NO


def agrees_type(scope: Scope, expr: ast.Agrees) -> Type:
    check(scope, expr.side, SIDE, "Whoever agrees")
    scope.ask(expr, "ask a player")
    return YES_NO


def roll_type(scope: Scope, expr: ast.Roll) -> Type:
    scope.ask(expr, "roll a die")
    if expr.count:
        check(scope, expr.count, NUMBER, "The number of dice")
    if not 2 <= expr.faces.value <= _MOST_FACES:
        message = f"A die has from 2 to {_MOST_FACES:,} faces."
        scope.report(codes.OUT_OF_RANGE, expr.faces, message, "Write `d6`.")
    if (
        expr.purpose
        and check(scope, expr.purpose, NUMBER, "A roll's bonus") is not UNKNOWN
        and not isinstance(scope.model.meanings[expr.purpose.name], Value)
    ):
        message = "What follows `as` must be a `value`, so that rules can modify the roll."
        scope.report(codes.TYPE_MISMATCH, expr.purpose, message, "Declare one for this roll.")
    return ROLL


def event_call(scope: Scope, call: ast.Call, blanks: Collection[ast.Expr] = ()) -> Event | None:
    event = scope.names.resolve(scope.pack, call.name, scope.names.events)
    if event:
        arguments(scope, call, call.arguments, f"`{event}`", event.parameters, blanks)
    else:
        unchecked(scope, [each for each in call.arguments if each not in blanks])
    return event


def can_type(scope: Scope, expr: ast.Can) -> Type:
    needs_a_game(scope, expr)
    if event := event_call(scope, expr.event):
        scope.depend(event, "reads", expr)
        scope.compute_from(Permission(event), expr)
    return YES_NO


def happened_type(scope: Scope, expr: ast.Happened) -> Type:
    needs_a_game(scope, expr)
    if not scope.example:
        advice = "Hook the event with `after`, and keep what you need in a `state`."
        scope.report(codes.MISPLACED, expr, "Only an example can ask what happened.", advice)
    event_call(scope, expr.event, {it for it in expr.event.arguments if it.span.text == "_"})
    return YES_NO
