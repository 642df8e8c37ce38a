"""`any`, `all`, `count`, `sum`, `min` and `max` over a list that is known, as plain arithmetic.

The prover reasons about facts, and knows no lists.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .. import ast
from .rewriting import Expansion, binary, joined, plain_word, with_children
from .sides import Sides, substituted

_Item = tuple[ast.Expr, ast.Expr]
"""A test of whether it is in the list, and the item."""


class Unroller:
    def __init__(self, work: Expansion, sides: Sides) -> None:
        self._work = work
        self._sides = sides

    def unrolled(self, node: Any) -> Any:
        if isinstance(node, ast.Call) and len(node.arguments) == 1:
            items = self._items(node.arguments[0])
            if items is not None and (made := self._folded(node, items)):
                return made
        return self._settled(with_children(node, self.unrolled))

    def _listed(self, source: ast.Expr) -> list[ast.Expr] | None:
        if (sides := self._sides.among(source)) is not None:
            return [ast.Word(source.span, each) for each in sides]
        return list(source.items) if isinstance(source, ast.ListLiteral) else None

    def _items(self, source: ast.Expr) -> list[_Item] | None:
        always = ast.Boolean(source.span, True)
        if not isinstance(source, ast.Comprehension):
            listed = self._listed(source)
            return listed and [(always, self.unrolled(each)) for each in listed]  # type: ignore[return-value]
        if any(self._listed(each.source) is None for each in source.loops):
            return None
        return [it for it in self._rounds(source) if getattr(it[0], "value", None) is not False]

    def _rounds(self, source: ast.Comprehension) -> Iterator[_Item]:
        loop, *rest = source.loops
        for item in self._listed(loop.source) or ():
            test = self.unrolled(
                self._with(loop.condition or ast.Boolean(loop.span, True), loop, item)
            )
            if rest:
                inner = self._rounds(self._with(replace(source, loops=tuple(rest)), loop, item))
                yield from (
                    (joined(loop.span, "and", [self._work.copied(test), it]), each)
                    for it, each in inner
                )
            else:
                yield test, self.unrolled(self._with(source.element, loop, item))

    def _with(self, node: Any, loop: ast.Loop, item: ast.Expr) -> Any:
        def change(each: ast.Node) -> ast.Node | None:
            def make(at: ast.Node) -> ast.Node:
                is_a_side = plain_word(item) in self._sides.all
                return replace(item, span=at.span) if is_a_side else self._work.copied(item)

            return substituted(self._work, each, loop.name.text, make, change)

        return self._work.copied(node, change)

    def _folded(self, call: ast.Call, items: list[_Item]) -> ast.Expr | None:
        span, word = call.span, plain_word(call.name)

        def only_if(test: ast.Expr, amount: ast.Expr) -> ast.Expr:
            is_always = isinstance(test, ast.Boolean)
            return amount if is_always else ast.IfElse(span, test, amount, ast.Number(span, 0))

        def denied(test: ast.Expr) -> ast.Expr:
            return (
                ast.Boolean(span, False) if isinstance(test, ast.Boolean) else ast.Not(span, test)
            )

        match word:
            case "any":
                return joined(span, "or", (joined(span, "and", each) for each in items))
            case "all":
                return joined(
                    span, "and", (joined(span, "or", [denied(it), each]) for it, each in items)
                )
            case "sum":
                return joined(span, "+", (only_if(*each) for each in items))
            case "count":
                return joined(span, "+", (only_if(test, ast.Number(span, 1)) for test, _ in items))
            case "min" | "max" if all(isinstance(test, ast.Boolean) for test, _ in items):
                numbers = tuple(each for _, each in items)
                return (
                    replace(call, arguments=numbers) if numbers[1:] else joined(span, "+", numbers)
                )
        return None

    def _settled(self, node: Any) -> Any:
        """A test on named sides alone is decided here."""
        sides = self._sides
        if isinstance(node, ast.Membership) and (among := sides.among(node.collection)) is not None:
            words = (ast.Word(node.collection.span, each) for each in among)
            tests = (binary(node.span, self._work.copied(node.item), "==", each) for each in words)
            inside = joined(node.span, "or", map(self._settled, tests))
            if node.negated and isinstance(inside, ast.Boolean):
                return replace(inside, value=not inside.value)
            return ast.Not(node.span, inside) if node.negated else inside
        if isinstance(node, ast.Binary) and node.operator.text in ("==", "!="):
            one, other = plain_word(node.left), plain_word(node.right)
            if one in sides.all and other in sides.all:
                return ast.Boolean(node.span, (one == other) == (node.operator.text == "=="))
        return node
