"""Builds new trees from old ones. No node stands in two places, since tables are keyed by it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from hon_dsl.diagnostics import Code, Diagnostic, Fix, Span, codes
from hon_dsl.runtime.names import loosely

from .. import ast

N = TypeVar("N", bound=ast.Node)

_MOST_NODES = 200_000
"""For one file, so that a few lines cannot stand for more than a file could hold."""
_LONGEST_ROW = 8
_Binder = ast.Parameter | ast.Let | ast.State | ast.Choose | ast.ForEach | ast.Loop


class TooLargeError(Exception):
    pass


class Expansion:
    """What the expansion of one file has found, and what it may still make."""

    def __init__(self) -> None:
        self.mistakes: list[Diagnostic] = []
        self.unread: set[str] = set()
        self._nodes_left = _MOST_NODES

    def report(
        self,
        at: ast.Node,
        message: str,
        advice: str,
        code: Code = codes.MISPLACED,
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        self.mistakes.append(Diagnostic(code, at.span.first_line, message, advice, fixes=fixes))

    def broken(
        self, line: ast.Node, message: str, advice: str, code: Code = codes.MISPLACED
    ) -> ast.Broken:
        """Reports a line, and gives what takes its place."""
        self.report(line, message, advice, code)
        if isinstance(name := getattr(line, "name", None), ast.Word | ast.String):
            self.unread.add(loosely(name.text))
        return ast.Broken(line.span)

    def too_large(self, declaration: ast.Node) -> ast.Broken:
        message = "Spelt out for each side, game or repeat, this is too large."
        return self.broken(
            declaration, message, "Use fewer of those, or split the file.", codes.LIMIT
        )

    def spend(self, nodes: int) -> None:
        self._nodes_left -= nodes
        if self._nodes_left < 0:
            raise TooLargeError

    def copied(self, node: N, change: Callable[[Any], Any] | None = None) -> N:
        """A copy all the way down. `change` may give something to stand for a node instead."""
        self.spend(1)
        if change and (other := change(node)) is not None:
            return other  # type: ignore[no-any-return]
        made = with_children(node, lambda child: self.copied(child, change))
        return replace(made) if made is node else made


def with_children(node: N, change: Callable[[Any], Any]) -> N:
    """The same node if no child changes. In a block, one line may become a list of them."""
    changed: dict[str, Any] = {}
    for field, value in vars(node).items():
        new = value
        if isinstance(value, ast.Node):
            new = change(value)
        elif type(value) is tuple:
            made = (change(each) for each in value)
            new = tuple(it for each in made for it in (each if type(each) is list else [each]))
        if new is not value and (type(value) is not tuple or new != value):
            changed[field] = new
    return replace(node, **changed) if changed else node


def has_word(node: ast.Node, word: str) -> bool:
    """A quick test that spares most declarations a walk. It may be true wrongly, never false."""
    text = node.span.text
    return not text.isascii() or bool(re.search(word, text, re.IGNORECASE))


def plain_word(node: object) -> str | None:
    return node.text if isinstance(node, ast.Word) and node.qualifier is None else None


def bound_in(node: ast.Node) -> set[str]:
    return {each.name.text for each in node.walk() if isinstance(each, _Binder)}


def binary(span: Span, left: ast.Expr, operator: str, right: ast.Expr) -> ast.Binary:
    return ast.Binary(span, left, ast.Keyword(span, operator), right)


def joined(span: Span, operator: str, operands: Iterable[ast.Expr]) -> ast.Expr:
    """A sum, an `and` or an `or`, without the operands that are known to make no difference."""
    kept: list[ast.Expr] = []
    for each in operands:
        if not isinstance(each, ast.Boolean) or operator == "+":
            kept.append(each)
        elif each.value == (operator == "or"):
            return each
    if not kept:
        return ast.Number(span, 0) if operator == "+" else ast.Boolean(span, operator == "and")
    return _balanced(span, operator, kept)


def _balanced(span: Span, operator: str, operands: Sequence[ast.Expr]) -> ast.Expr:
    """A long row would be too deep a tree for the later stages."""
    if len(operands) == 1:
        return operands[0]
    cut = len(operands) - 1 if len(operands) <= _LONGEST_ROW else len(operands) // 2
    halves = (_balanced(span, operator, each) for each in (operands[:cut], operands[cut:]))
    return binary(span, next(halves), operator, next(halves))
