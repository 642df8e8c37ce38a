"""Types and parameters as they are written."""

from collections.abc import Sequence
from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from .scope import Scope
from .symbols import Kind, Local, Symbol
from .types import NUMBER, ROLL, UNKNOWN, YES_NO, ListOf, Maybe, Type, as_kind

_HOLDERS = (ListOf, Maybe)
_MOST_PARAMETERS = 100


def type_of(scope: Scope, written: ast.TypeName, advice: str = "") -> Type:
    match written:
        case ast.NamedType():
            found = scope.names.resolve(scope.pack, written.name, scope.names.types, advice=advice)
            if isinstance(found, Symbol):
                scope.depend(found, "mentions", written)
            return found or UNKNOWN
        case ast.ListType():
            return ListOf(type_of(scope, written.element))
        case ast.OptionalType():
            inner = type_of(scope, written.inner)
            return inner if inner is UNKNOWN else Maybe(inner)
        case ast.YesNoType():
            return YES_NO
        case _:
            assert_never(written)


def kind_called(scope: Scope, name: ast.Word, advice: str = "") -> Kind | None:
    advice = advice or "Check its spelling, or declare it. `hon show unit` names the kinds of unit."
    found = type_of(scope, ast.NamedType(name.span, name), advice)
    if found is not UNKNOWN and not isinstance(found, Kind):
        scope.report(
            codes.TYPE_MISMATCH, name, f"`{name.text}` is not a kind of piece.", "Try `unit`."
        )
    return as_kind(found)


def innermost(type_: Type) -> Type:
    while isinstance(type_, _HOLDERS):
        type_ = type_.element if isinstance(type_, ListOf) else type_.inner
    return type_


def stored_type(scope: Scope, written: ast.TypeName, *, is_input: bool = False) -> Type:
    """The type of something that outlasts an action, or that an app supplies as data."""
    type_ = type_of(scope, written)
    if innermost(type_) is ROLL:
        return scope.report(
            codes.TYPE_MISMATCH, written, "A roll cannot be kept.", "Keep its `total`."
        )
    if is_input and as_kind(innermost(type_)):
        message = "An input is known before there are any pieces, so it cannot be one."
        return scope.report(codes.TYPE_MISMATCH, written, message, "Use a position or a number.")
    return type_


def parameters(scope: Scope, written: Sequence[ast.Parameter], *, of: str) -> list[Local]:
    """Declares parameters. Only a definition's may leave out their type, which is then `number`."""
    found: dict[str, Local] = {}
    if len(written) > _MOST_PARAMETERS:
        message = f"A declaration has {_MOST_PARAMETERS} parameters at most."
        scope.report(codes.LIMIT, written[_MOST_PARAMETERS], message, "Pass some in a list.")
    for each in written:
        if each.type:
            type_ = type_of(scope, each.type)
        elif of == "definition":
            type_ = NUMBER
        else:
            advice = f"Write `{each.name.text}: unit`, or whatever it is."
            type_ = scope.report(codes.MISSING, each, "This parameter needs a type.", advice)
        if (offered := each.among or each.such_as) and of != "action":
            message = "Only the parameters of an action are picked from a list."
            scope.report(codes.MISPLACED, offered, message, "Test it with `only if`.")
        if each.name.text in found:
            scope.names.report_duplicate(
                f"`{each.name.text}`", each.name, found[each.name.text].span
            )
        found.setdefault(each.name.text, scope.local(each.name, type_))
    return [scope.model.meaning(each.name, Local) for each in written]
