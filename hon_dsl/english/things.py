"""Expressions as noun phrases."""

import re
from typing import TypeGuard, assert_never

from hon_dsl.model import builtins
from hon_dsl.model.constants import spoken
from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import (
    Attribute,
    Constant,
    Definition,
    Fact,
    Local,
    Member,
    Routine,
    Side,
    Symbol,
    Term,
)
from hon_dsl.model.types import YES_NO, ListOf
from hon_dsl.syntax import ast

from . import conditions
from .context import Context, NotSimpleError
from .names import noun, phase_name, plural_noun, side_name, spaced, title_of
from .phrases import Mention, Phrase, joined, listed, say
from .readings import noun_phrase, phrases_of, quoted

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}


def thing(context: Context, expr: ast.Expr) -> Phrase:
    model = context.model
    if model.types.get(expr) is YES_NO and not isinstance(expr, ast.Boolean):
        return say("whether ", conditions.claim(context, expr))
    match expr:
        case ast.Number() | ast.Decimal() | ast.Boolean():
            return fixed(expr.value)
        case ast.String():
            return fixed(model.meanings.get(expr) or expr.text)
        case ast.Word():
            return _word(context, model.meanings[expr])
        case ast.Field():
            return _field(context, expr)
        case ast.Call():
            return _call(context, expr)
        case ast.Position():
            return say("(", thing(context, expr.column), ", ", thing(context, expr.row), ")")
        case ast.ListLiteral():
            return listed(thing(context, each) for each in expr.items) or say("none")
        case ast.Between():
            return say(operand(context, expr.low), " to ", operand(context, expr.high))
        case ast.Every():
            return say(f"the {plural_noun(model.meanings[expr.kind])} in play")
        case ast.Negative():
            return say("−", operand(context, expr.operand))
        case ast.Binary():
            return _arithmetic(context, expr)
        case ast.AnySides():
            return of_a_side(context, expr)
        case ast.IfElse():
            test = conditions.claim(context, expr.condition)
            then, otherwise = (operand(context, each) for each in (expr.then, expr.otherwise))
            return say("(", then, " if ", test, ", otherwise ", otherwise, ")")
        case ast.Roll():
            return roll(context, expr)
        case (
            ast.Comprehension() | ast.Routes() | ast.Not() | ast.Membership() | ast.IsKind()
            | ast.Has() | ast.Agrees() | ast.Can() | ast.Happened()
        ):  # fmt: skip
            raise NotSimpleError
        case _:
            assert_never(expr)


def of_a_side(context: Context, choice: ast.AnySides | ast.ChangeOfAnySides) -> Phrase:
    assert isinstance(choice.condition, ast.Binary)
    side = operand(context, choice.condition.left)
    if isinstance(first := choice.then, ast.OneSides) and first.qualifier is not None:
        # Only the scenario that has the fact knows its label, which names the first side.
        named = re.escape(side_name(first.text.partition(".")[2]))
        words = quoted(context, context.model.meaning(first, Symbol))
        unnamed = rf" \({named}\)| (of|by|for|to) {named}\b"
        return say(
            *(re.sub(unnamed, "", it) if type(it) is str else it for it in words), " for ", side
        )
    return say(f"“{context.text(choice.origin)}” for ", side)


def operand(context: Context, expr: ast.Expr) -> Phrase:
    """The same, in brackets if it is a calculation or a roll."""
    words = thing(context, expr)
    is_compound = isinstance(expr, ast.Binary) or (isinstance(expr, ast.Roll) and expr.purpose)
    return say("(", words, ")") if is_compound else words


def fixed(value: object) -> Phrase:
    """The words for a constant."""
    match value:
        case Definition():
            return say(Mention(value.name, value))
        case Side():
            return say(
                {"nobody": "nobody", "draw": "a draw"}.get(value.word) or side_name(value.word)
            )
        case Term():
            is_phase = value.type is builtins.PHASE
            return say(
                f"the {phase_name(value.word)} phase" if is_phase else f"“{spaced(value.word)}”"
            )
        case str():
            return say(f"“{value}”")
        case tuple() if type(value) is tuple:
            return listed(map(fixed, value)) or say("none")
    return say(spoken(value).replace("-", "−"))


def arguments_of(context: Context, routine: Routine, call: ast.Expr) -> dict[str, Phrase]:
    given = zip(routine.parameters, getattr(call, "arguments", ()), strict=False)
    return {
        each.word: say("anything") if it.span.text == "_" else operand(context, it)
        for each, it in given
    }


def _word(context: Context, symbol: Symbol) -> Phrase:
    if symbol in context.names:
        return context.names[symbol]
    match symbol:
        case Constant():
            return fixed(symbol.value)
        case Side() | Term():
            return fixed(symbol)
        case Local() if symbol.word == "self":
            return say(f"this {noun(symbol.type)}")
        case Local():
            raise NotSimpleError
        case Member(role="parameter") if context.part and symbol.owner is context.part.definition:
            return say(context.text(f"{{{symbol.word}}}"))
        case Fact() if symbol.node is None:
            return say(f"the {symbol.word} of ", fixed(symbol.owner))
        case Member(role="zone" | "piece") if not phrases_of(symbol):
            return say(f"“{title_of(symbol.word, symbol.owner.sides)}”")
        case Member() if symbol.word == "markers" and not getattr(symbol.node, "label", None):
            return say("the number of ", fixed(symbol.owner), " markers")
    return noun_phrase(context, symbol, {})


def _field(context: Context, expr: ast.Field) -> Phrase:
    symbol, owner = context.model.meanings[expr.name], operand(context, expr.owner)
    if isinstance(symbol, Attribute):
        return noun_phrase(context, symbol, {"it": owner})
    if isinstance(symbol, Member):
        name = say("the markers") if symbol.word == "markers" else quoted(context, symbol)
        return say(name, " of the ", fixed(symbol.owner), " on ", owner)
    return _word(context, symbol)


def _call(context: Context, call: ast.Call) -> Phrase:
    routine, arguments = context.model.meanings[call.name], call.arguments
    built_in = "" if routine.pack else routine.word
    match built_in, arguments:
        case "named", [ast.String(text=name)]:
            return say(f"“{name}”")
        case "min" | "max", [_, _, *_]:
            items = listed(operand(context, each) for each in arguments)
            return say("(the lowest of " if built_in == "min" else "(the highest of ", items, ")")
        case "count", [ast.Every(kind=kind)]:
            return say(f"the number of {plural_noun(context.model.meanings[kind])} in play")
    return noun_phrase(context, routine, arguments_of(context, routine, call))


def _arithmetic(context: Context, expr: ast.Binary) -> Phrase:
    sign, left = expr.operator.text, expr.left
    if isinstance(context.model.types[expr], ListOf):
        raise NotSimpleError
    tests = [it.condition for it in operands(expr, "+") if _is_a_tally(it)]
    if sign == "+" and len(tests) == len(list(operands(expr, "+"))):
        claims = joined("; ", (conditions.claim(context, each) for each in tests))
        return say("the number of these that hold (", claims, ")")
    # A row of sums, or of products, is read from the left and needs no brackets.
    in_a_row = isinstance(left, ast.Binary) and left.operator.text in (
        "+-" if sign in "+-" else "*"
    )
    words = say((thing if in_a_row else operand)(context, left), _SIGNS[sign])
    return say(words, operand(context, expr.right), ", rounded down" * (sign == "/"))


def _is_a_tally(expr: ast.Expr) -> TypeGuard[ast.IfElse]:
    match expr:
        case ast.IfElse(then=ast.Number(value=1), otherwise=ast.Number(value=0)):
            return True
    return False


def roll(context: Context, expr: ast.Roll) -> Phrase:
    die = f"d{expr.faces.value}"
    if expr.count and expr.count.span.text != "1":
        words = say("the best die in a roll of ", operand(context, expr.count), f" {die}")
    else:
        words = say(f"a {die} roll")
    if expr.purpose is None:
        return words
    is_worded = phrases_of(context.model.meanings[expr.purpose.name])
    return say(words, " + " if is_worded else " + the modifier ", thing(context, expr.purpose))
