"""Tests as statements."""

import re
from typing import assert_never

from hon_dsl.model import builtins
from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import Attribute, Constant, Event, Fact, Kind, Local, Member, Routine
from hon_dsl.model.types import ROLL, YES_NO
from hon_dsl.syntax import ast

from . import things
from .context import Context, NotSimpleError
from .names import a_noun
from .phrases import Phrase, joined, listed, plain, say
from .readings import statement

_CONJUNCTION = re.compile(r"\b(?:and|or)\b")
_QUOTED = re.compile("“.*?”")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_VERBS = {
    "==": " is ",
    "!=": " is not ",
    "<": " is less than ",
    "<=": " is at most ",
    ">": " is more than ",
    ">=": " is at least ",
}


def claim(context: Context, test: ast.Expr, holds: bool = True) -> Phrase:
    """States that the test holds, or that it does not."""
    match test:
        case ast.Not():
            return claim(context, test.operand, not holds)
        case ast.Binary(operator=ast.Keyword(text="and" | "or" as operator)):
            link = " and " if (operator == "and") == holds else " or "
            return joined(link, (grouped(context, it, holds) for it in operands(test, operator)))
        case ast.Binary():
            sign = test.operator.text if holds else _OPPOSITES[test.operator.text]
            return _comparison(context, test.left, sign, test.right)
        case ast.Word() | ast.Field() | ast.Call():
            return _word(context, test, holds)
        case ast.Membership():
            return _membership(context, test, holds != bool(test.negated))
        case ast.IsKind():
            return _is_kind(context, test, holds != bool(test.negated))
        case ast.Has():
            subject, name = (things.operand(context, each) for each in (test.subject, test.name))
            return say(subject, " has " if holds else " does not have ", name)
        case ast.AnySides():
            return say(things.of_a_side(context, test), " is true" if holds else " is not true")
        case ast.Agrees():
            return say(things.thing(context, test.side), " agrees" if holds else " declines")
        case ast.Can():
            return say(
                f"it is {'not ' * (not holds)}possible that ", happening(context, test.event)
            )
        case ast.Happened():
            return happening(context, test.event, holds=holds)
        case (
            ast.Boolean() | ast.IfElse() | ast.Number() | ast.Decimal() | ast.String()
            | ast.Negative() | ast.Position() | ast.ListLiteral() | ast.Between()
            | ast.Comprehension() | ast.Routes() | ast.Every() | ast.Roll()
        ):  # fmt: skip
            raise NotSimpleError
        case _:
            assert_never(test)


def grouped(context: Context, test: ast.Expr, holds: bool = True) -> Phrase:
    """The same, in brackets if a following `and` or `or` could be taken to belong to it."""
    inner = test
    while isinstance(inner, ast.Not):
        inner = inner.operand
    is_compound = isinstance(inner, ast.Binary) and inner.operator.text in ("and", "or")
    words = claim(context, test, holds)
    is_open = isinstance(words[0], str) and words[0].startswith("it is ")
    # An author's phrase may have an `and` or an `or` of its own.
    is_open |= bool(_CONJUNCTION.search(_QUOTED.sub("", plain(words))))
    return say("(", words, ")") if is_compound or is_open else words


def all_of(context: Context, tests: list[ast.Expr]) -> Phrase:
    parts = [it for each in tests for it in operands(each, "and")]
    return joined(" and ", ((grouped if parts[1:] else claim)(context, it) for it in parts))


def happening(context: Context, call: ast.Call, *, holds: bool = True) -> Phrase:
    event = context.model.meaning(call.name, Event)
    return statement(context, event, things.arguments_of(context, event, call), holds=holds)


def _comparison(context: Context, left: ast.Expr, sign: str, right: ast.Expr) -> Phrase:
    meanings = context.model.meanings
    if isinstance(right, ast.Boolean) and context.model.types[left] is YES_NO:
        return claim(context, left, right.value == (sign == "=="))
    is_exact = sign in ("==", "!=") and right.span.text == "0"
    if (
        is_exact
        and isinstance(left, ast.Call)
        and meanings[left.name] is builtins.VALUES["remainder"]
    ):
        number, divisor = (things.operand(context, each) for each in left.arguments)
        return say(number, _VERBS[sign], "a multiple of ", divisor)
    game = meanings.get(left)
    if isinstance(game, Fact) and game.node is None and getattr(right, "text", "") == "draw":
        return say(things.fixed(game.owner), " is a draw" if sign == "==" else " is not a draw")
    if meanings.get(left) is builtins.VALUES["phase"]:
        return say("this", _VERBS[sign], things.thing(context, right))
    one, other = (
        say("(", things.thing(context, it), ")")
        if context.model.types.get(it) is YES_NO
        else things.thing(context, it)
        for it in (left, right)
    )
    return say(one, _VERBS[sign], other)


def _word(context: Context, test: ast.Word | ast.Field | ast.Call, holds: bool) -> Phrase:
    symbol = context.model.meanings[getattr(test, "name", test)]
    if symbol in (builtins.VALUES["any"], builtins.VALUES["all"]):
        raise NotSimpleError
    if isinstance(symbol, Routine):
        return statement(context, symbol, things.arguments_of(context, symbol, test), holds=holds)
    if isinstance(symbol, Local | Constant):
        raise NotSimpleError
    given = {}
    if isinstance(test, ast.Field) and isinstance(symbol, Attribute | Member):
        given["it"] = things.operand(context, test.owner)
    return statement(context, symbol, given, holds=holds)


def source_of(context: Context, source: ast.Expr) -> Phrase:
    """What follows a noun to say which list it comes from."""
    if isinstance(source, ast.Every):
        return say(" in play")
    if context.model.meanings.get(source) is builtins.VALUES["sides"]:
        return ()
    return say(" among ", things.operand(context, source))


def _membership(context: Context, test: ast.Membership, holds: bool) -> Phrase:
    subject = say(things.operand(context, test.item), " is " if holds else " is not ")
    match test.collection:
        case ast.Between():
            return say(subject, "from ", things.thing(context, test.collection))
        case ast.ListLiteral(items=[_, *_] as items):
            return say(subject, "one of ", listed(things.operand(context, it) for it in items))
    return say(subject, "among ", things.operand(context, test.collection))


def _is_kind(context: Context, test: ast.IsKind, holds: bool) -> Phrase:
    tested = context.model.meanings[test.kind]
    if tested is builtins.EMPTY:
        count = say("the count of ", things.operand(context, test.subject))
        return say(count, " is 0" if holds else " is at least 1")
    if isinstance(tested, Kind):
        return say(
            things.operand(context, test.subject), _VERBS["==" if holds else "!="], a_noun(tested)
        )
    if context.model.types[test.subject] is ROLL:
        raise NotSimpleError
    return _comparison(context, test.subject, "==" if holds else "!=", test.kind)
