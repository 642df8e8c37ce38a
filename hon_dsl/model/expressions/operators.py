"""Arithmetic, comparisons and tests of kind."""

from hon_dsl.diagnostics import codes, guess, replacing
from hon_dsl.model import builtins, words
from hon_dsl.model.narrowing import around_dice, assuming
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Kind, Value
from hon_dsl.model.types import (
    NONE,
    NUMBER,
    ROLL,
    UNKNOWN,
    YES_NO,
    ListOf,
    Type,
    as_kind,
    bare,
    common,
    comparable,
    fits,
)
from hon_dsl.model.written_types import kind_called
from hon_dsl.syntax import ast

from .advice import quoted, remedy
from .checking import check, coerce, condition, element_of, infer, unchecked, unified


def binary_type(scope: Scope, expr: ast.Binary, hint: Type | None) -> Type:
    operator = expr.operator.text
    if operator in ("and", "or"):
        check(scope, expr.left, YES_NO, f"Each side of `{operator}`")
        inner = around_dice(assuming(scope, expr.left, operator == "and"), expr.right)
        check(inner, expr.right, YES_NO, f"Each side of `{operator}`")
        return YES_NO
    if operator in ("==", "!="):
        _equality(scope, expr.left, expr.right)
        return YES_NO
    left = infer(scope, expr.left, hint if isinstance(hint, ListOf) else None)
    if isinstance(left, ListOf) and operator in ("+", "-"):
        right = ListOf(element_of(scope, expr.right, left.element))
        joined = common(left, right) or coerce(scope, expr.right, right, left)
        return joined if operator == "+" else left
    if left is UNKNOWN and operator in ("+", "-"):
        unchecked(scope, [expr.right])
        return UNKNOWN
    what = f"Each side of `{operator}`"
    if coerce(scope, expr.left, left, NUMBER, what) is UNKNOWN and left is not UNKNOWN:
        unchecked(scope, [expr.right])
    else:
        check(scope, expr.right, NUMBER, what)
    return NUMBER if operator in "+-*/" else YES_NO


def _equality(scope: Scope, one: ast.Expr, other: ast.Expr) -> None:
    if isinstance(one, ast.String | ast.ListLiteral):
        one, other = other, one
    first = infer(scope, one)
    second = infer(scope, other, first)
    if {first, second} == {ROLL, NUMBER}:
        scope.model.totalled.add(one if first is ROLL else other)
    elif not comparable(first, second):
        message = (
            f"{quoted(one)} is {first.described} and {quoted(other)} is {second.described}, "
            "so they are never equal."
        )
        advice = (
            "Compare it with `yes` or `no`."
            if first is YES_NO
            else remedy(scope, other, second, first)
        )
        scope.report(codes.TYPE_MISMATCH, other, message[0].upper() + message[1:], advice)


def not_type(scope: Scope, expr: ast.Not) -> Type:
    check(scope, expr.operand, YES_NO, "What follows `not`")
    return YES_NO


def negative_type(scope: Scope, expr: ast.Negative) -> Type:
    check(scope, expr.operand, NUMBER, "What follows `-`")
    return NUMBER


def if_else_type(scope: Scope, expr: ast.IfElse, hint: Type | None) -> Type:
    holds = condition(scope, expr.condition)
    fails = assuming(scope, expr.condition, False)
    branches = [
        (around_dice(it, expr), branch)
        for it, branch in ((holds, expr.then), (fails, expr.otherwise))
    ]
    return unified(scope, branches, hint)


def membership_type(scope: Scope, expr: ast.Membership) -> Type:
    if isinstance(expr.item, ast.String):
        element = element_of(scope, expr.collection)
        item = infer(scope, expr.item, element)
    else:
        item = infer(scope, expr.item)
        element = element_of(scope, expr.collection, item)
    if not comparable(item, element):
        coerce(scope, expr.item, item, element, "To be in that list, this")
    return YES_NO


def is_kind_type(scope: Scope, expr: ast.IsKind) -> Type:
    subject = infer(scope, expr.subject)
    if isinstance(subject, ListOf) or (subject is UNKNOWN and expr.kind.text == "empty"):
        if expr.kind.text != "empty":
            message = "A list is tested with `is empty` or `is not empty`."
            question, fixes = guess(expr.kind.span, expr.kind.text, ["empty"])
            advice = question or "To compare lists, use `==`."
            scope.names.report(codes.TYPE_MISMATCH, expr.kind, message, advice, fixes=fixes)
        scope.model.meanings[expr.kind] = builtins.EMPTY
        return YES_NO
    names = scope.names
    kind = None if subject is ROLL else names.peek(scope.pack, expr.kind, names.types)
    is_piece = subject is UNKNOWN or as_kind(bare(subject))
    is_word = words.peek_anywhere(scope, expr.kind)
    if subject is ROLL:
        purpose = words.resolve_routine(scope, expr.kind)
        if purpose and not (isinstance(purpose, Value) and fits(purpose.type, NUMBER)):
            message = f"No roll is made `as {purpose}`, which is not a value that gives a number."
            scope.report(
                codes.TYPE_MISMATCH, expr.kind, message, "Name the value that follows `as`."
            )
    elif not (kind or is_word) and _is_a_flag(scope, subject, expr.kind.text):
        test = f"{'not ' * bool(expr.negated)}{expr.subject.span.text}.{expr.kind.text}"
        message = f"`{expr.kind.text}` is an attribute, and `is` tests for a kind."
        fixes = (replacing(expr.span, test),)
        names.report(codes.TYPE_MISMATCH, expr.kind, message, f"Write `{test}`.", fixes=fixes)
    elif (
        (isinstance(kind, Kind) and is_piece)
        or (is_piece and not is_word)
        or (kind and not is_word)
    ):
        tested = kind_called(scope, expr.kind)
        if tested and not comparable(subject, tested):
            message = f"This is {subject.described}, so it is never {tested.described}."
            scope.report(
                codes.TYPE_MISMATCH, expr, message, "Remove the test, or test something else."
            )
    else:
        other = infer(scope, expr.kind, subject)
        if other is NONE and not comparable(subject, other):
            message = f"This is {subject.described}, so it is never none."
            scope.report(codes.TYPE_MISMATCH, expr, message, "Remove the test.")
        elif not comparable(subject, other):
            coerce(scope, expr.kind, other, subject)
    return YES_NO


def _is_a_flag(scope: Scope, subject: Type, word: str) -> bool:
    kind = as_kind(bare(subject))
    found = scope.names.attributes_of(scope.pack, kind, word) if kind else []
    return any(each.type is YES_NO for each in found)
