"""The node that each token and each rule of the grammar builds."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any, cast

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from . import ast
from .grammar import grammar
from .scanner import OPENING_QUOTES, Lexeme, folded


class InvalidNodeError(Exception):
    """Its argument is the diagnostic for text that parses, but of which no node can be made."""


@cache
def builder(rule: str) -> Callable[..., Any] | None:
    named = getattr(ast, rule.title().replace("_", ""), None)
    return _RESHAPED.get(rule) or (named if is_dataclass(named) and callable(named) else None)


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def unquoted(string: str) -> str:
    return _unescaped(string[1:-1])


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["“”«»\\])', r"\1", text) if "\\" in text else text


def _split_qualifier(text: str) -> tuple[str | None, str]:
    found = text[0] in OPENING_QUOTES and re.match(grammar().patterns["STRING"], text)
    return (unquoted(found.group()), text[found.end() + 1 :]) if found else (None, text)


def dedented(lines: str) -> str:
    """Removes the common margin, in which any kind of space counts as a plain one."""
    return textwrap.dedent(re.sub(r"(?m)^[^\S\n\t]+", lambda margin: " " * len(margin[0]), lines))


def _long_text(string: str) -> str:
    first, _, rest = _unescaped(string[3:-3]).partition("\n")
    return f"{first.strip()}\n{dedented(rest)}".strip()


def leaf(source: Source, terminal: str, lexeme: Lexeme) -> ast.Node:
    span, text = Span(source, lexeme.start, lexeme.end), lexeme.text
    match terminal:
        case "NAME":
            first, rest = _split_qualifier(text)
            if rest[0] not in OPENING_QUOTES:
                return ast.Word(span, folded(rest), first, None)
            second, word = _split_qualifier(rest)
            return ast.Word(span, folded(word), second, first)
        case "STRING":
            return ast.String(span, unquoted(text), None)
        case "QUALIFIED_STRING":
            qualifier, name = _split_qualifier(text)
            return ast.String(span, unquoted(name), qualifier)
        case "LONG_STRING":
            return ast.String(span, _long_text(text))
        case "NUMBER":
            return ast.Number(span, int(text))
        case "COPIES" | "DIE":
            return ast.Number(span, int(folded(text)[1:]))
        case "DECIMAL":
            return ast.Decimal(span, float(text))
    return ast.Keyword(span, folded(text))


def _phrase(span: Span, *words: ast.Keyword) -> ast.Keyword:
    return ast.Keyword(span, " ".join(word.text for word in words))


def _stage(span: Span, *children: Any) -> ast.Stage:
    *words, amount = children
    spoken = [word for word in words if word.text not in ("to", "by")]
    return ast.Stage(span, _phrase(span._replace(end=words[-1].span.end), *spoken), amount)


def _selection(span: Span, name: ast.Expr, source: ast.Expr, test: ast.Expr) -> ast.Comprehension:
    if not isinstance(name, ast.Word):
        message = "`where` picks from a list, so one word has to name each thing in it."
        advice = "Write, say, `u in units where u.activated`."
        raise InvalidNodeError(Diagnostic(codes.SYNTAX, name.span, message, advice))
    return ast.Comprehension(span, replace(name), (ast.Loop(span, name, source, test),))


def _details(_span: Span, *details: Any) -> tuple[ast.Node, ...]:
    """A further name, which comes in a tuple, goes on with the `with` before it."""
    found: list[ast.Node] = []
    for each in details:
        if isinstance(each, tuple) and not (found and isinstance(found[-1], ast.AbilityRef)):
            message = "A name in quotes here is an ability, and needs `with` before it."
            advice = f"Write `with {each[0].span.text}`. Another piece goes on a line of its own."
            raise InvalidNodeError(Diagnostic(codes.SYNTAX, each[0].span, message, advice))
        found.append(each[0] if isinstance(each, tuple) else each)
    return tuple(found)


def _recruit(span: Span, *children: Any) -> ast.Entry:
    keyword, name, copies, qualifiers, price, kind, details, body = children
    return ast.Entry(span, keyword, name, copies, price, kind, details, body, qualifiers or ())


def _element(span: Span, *children: Any) -> ast.Element:
    walled, kind, name, first, parts, body = children
    areas = (first, *(each for each in parts if isinstance(each, ast.Rectangle)))
    details = _details(span, *(each for each in parts if not isinstance(each, ast.Rectangle)))
    return ast.Element(span, walled, kind, name, areas, cast(Any, details), body)


def _qualifiers(_span: Span, *children: Any) -> tuple[ast.Node, ...]:
    *earlier, last = children
    return (*earlier[0], last) if earlier else (last,)


_RESHAPED: dict[str, Callable[..., Any]] = {
    "hook_keyword": _phrase,
    "edge": _phrase,
    "ending": _phrase,
    "quantity_keyword": _phrase,
    "remark_keyword": _phrase,
    "on_faces": _phrase,
    "element": _element,
    "stage": _stage,
    "selection": _selection,
    "broken": lambda span, _token: ast.Broken(span),
    "group": lambda _span, inner: inner,
    "roll_word": lambda span, _word: ast.Word(span, "roll"),
    "boolean": lambda span, word: ast.Boolean(span, word.text == "yes"),
    "signed": lambda span, minus, digits: ast.Number(
        span, -digits.value if minus else digits.value
    ),
    "turn_moment": lambda span, edge, turns, part: ast.Moment(span, edge, None, turns, part),
    "otherwise_line": lambda span, winner, tier, notes: ast.VictoryLine(
        span, winner, tier, None, notes
    ),
    "mark": lambda span, keyword: ast.Note(span, keyword, ()),
    "during": ast.Moment,
    "tell_everyone": lambda span, text: ast.Tell(span, None, text),
    "kind_first_entry": lambda span, keyword, name, copies, kind, price, *rest: ast.Entry(
        span, keyword, name, copies, price, kind, *rest
    ),
    "further_ability": lambda span, *rest: (ast.AbilityRef(span, None, *rest),),
    "bare_call": lambda span, name: ast.Call(span, name, ()),
    "details": _details,
    "recruit": _recruit,
    "qualifiers": _qualifiers,
    "recruit_details": _details,
    "counter_piece": lambda span, *rest: ast.Piece(span, None, *rest),
}
