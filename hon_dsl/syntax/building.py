"""Lark's parse tree to the typed syntax tree."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any

from lark import Token, Tree

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from . import ast, limits
from .grammar import grammar
from .scanner import folded


class _MisshapenError(Exception):
    """Holds the diagnostic of something that parses, but of which no node can be made."""


def build(source: Source, tree: Tree[Token]) -> tuple[ast.Block, list[Diagnostic]]:
    """The declarations, and a report for each one that is too deep to go on with."""
    declarations, oversized = [], []
    for child in tree.children:
        assert isinstance(child, Tree)
        try:
            declarations.append(_build(source, child, 0))
        except _MisshapenError as error:
            whole = Span(source, child.meta.start_pos, child.meta.end_pos)
            declarations.append(ast.Broken(whole))
            oversized.append(error.args[0])
    return tuple(declarations), oversized


def _build(source: Source, tree: Tree[Token] | Token | None, depth: int) -> Any:
    if tree is None:
        return None
    if isinstance(tree, Token):
        return _leaf(Span(source, tree.start_pos or 0, tree.end_pos or 0), tree)
    if depth > limits.TREE_DEPTH and not tree.meta.empty:
        raise _MisshapenError(
            Diagnostic(
                codes.LIMIT,
                Span(source, tree.meta.start_pos, tree.meta.end_pos),
                "This expression is too long, or nested too deep.",
                "Name some of its parts with `let`, `value` or `fact`.",
            )
        )
    children = [_build(source, child, depth + 1) for child in tree.children]
    builder = _builder(str(tree.data))
    if builder is None:
        return tuple(children)
    return builder(Span(source, tree.meta.start_pos, tree.meta.end_pos), *children)


@cache
def _builder(rule: str) -> Callable[..., Any] | None:
    named = getattr(ast, rule.title().replace("_", ""), None)
    return _RESHAPED.get(rule) or (named if is_dataclass(named) and callable(named) else None)


def unquoted(quoted: str) -> str:
    return _unescaped(quoted[1:-1])


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)


def _split_qualifier(text: str) -> tuple[str | None, str]:
    quoted = re.match(grammar().patterns["STRING"], text)
    return (unquoted(quoted.group()), text[quoted.end() + 1 :]) if quoted else (None, text)


def _long_text(quoted: str) -> str:
    first, _, rest = _unescaped(quoted[3:-3]).partition("\n")
    return f"{first.strip()}\n{textwrap.dedent(rest)}".strip()


def _leaf(span: Span, token: Token) -> ast.Node:
    text = str(token)
    match token.type:
        case "NAME":
            qualifier, word = _split_qualifier(text)
            return ast.Word(span, folded(word), qualifier)
        case "STRING":
            return ast.String(span, unquoted(text))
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
        raise _MisshapenError(Diagnostic(codes.SYNTAX, name.span, message, advice))
    return ast.Comprehension(span, replace(name), (ast.Loop(span, name, source, test),))


_RESHAPED: dict[str, Callable[..., Any]] = {
    "hook_keyword": _phrase,
    "edge": _phrase,
    "ending": _phrase,
    "quantity_keyword": _phrase,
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
    "otherwise_line": lambda span, winner, tier: ast.VictoryLine(span, winner, tier, None),
    "tell_everyone": lambda span, text: ast.Tell(span, None, text),
    "kind_first_entry": lambda span, keyword, name, copies, kind, price, *rest: ast.Entry(
        span, keyword, name, copies, price, kind, *rest
    ),
    "counter_piece": lambda span, *rest: ast.Piece(span, None, *rest),
}
