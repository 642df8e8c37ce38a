"""Small changes to the rules, each of which some example ought to notice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from hon_dsl.diagnostics import Span
from hon_dsl.syntax import ast
from hon_dsl.syntax.pruning import without

_NEIGHBOURS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
EXAMPLES_ONLY = (ast.Example, ast.MadeUpCounter, ast.MadeUpInput)
# Prices, positions and ranges are data from the book, which an example could only repeat.
_LEFT_ALONE = (
    *EXAMPLES_ONLY,
    ast.Note,
    ast.Map,
    ast.Army,
    ast.Formation,
    ast.Counter,
    ast.Printed,
    ast.Face,
    ast.Box,
    ast.Deck,
    ast.SideDeck,
    ast.Costs,
    ast.Bounds,
)


@dataclass(frozen=True)
class Mutant:
    path: tuple[ast.Node, ...]
    """The nodes from the file down to the one that changes."""
    replacement: ast.Node | None
    span: Span
    description: str

    def file(self) -> ast.File:
        changed = self.replacement
        for old, parent in zip(self.path[:0:-1], self.path[-2::-1], strict=True):
            changed = _with_child(parent, old, changed)
        assert isinstance(changed, ast.File)
        return changed


def _with_child(parent: ast.Node, old: ast.Node, new: ast.Node | None) -> ast.Node:
    changes: dict[str, Any] = {}
    for field, value in vars(parent).items():
        if value is old:
            changes[field] = new
        elif type(value) is tuple and old in value:
            changes[field] = tuple(filter(None, (new if it is old else it for it in value)))
    return replace(parent, **changes)


def without_examples(file: ast.File) -> ast.File:
    return without(file, *EXAMPLES_ONLY)


def mutants_of(file: ast.File) -> Iterator[Mutant]:
    return _below((file,))


def sampled(mutants: list[Mutant], size: int | None, seed: int) -> list[Mutant]:
    # Only `random()` is promised to give the same numbers in every Python.
    chance = Random(seed)
    picked = sorted(range(len(mutants)), key=lambda _: chance.random())[:size]
    return [mutants[index] for index in sorted(picked)]


def _below(path: tuple[ast.Node, ...]) -> Iterator[Mutant]:
    parent = path[-1]
    for node in parent.children():
        is_fixed = node is getattr(parent, "faces", None) or node is getattr(parent, "number", None)
        if not (isinstance(node, _LEFT_ALONE) or is_fixed):
            yield from _changes((*path, node), node, parent)
            yield from _below((*path, node))


def _changes(path: tuple[ast.Node, ...], node: ast.Node, parent: ast.Node) -> Iterator[Mutant]:
    if isinstance(node, ast.Number):
        more = node.value + 1
        yield Mutant(path, replace(node, value=more), node.span, f"{node.value} becomes {more}")
    elif isinstance(node, ast.Keyword) and (other := _NEIGHBOURS.get(node.text)):
        yield Mutant(path, replace(node, text=other), node.span, f"{node.text} becomes {other}")
    elif isinstance(node, ast.Guard | ast.Require):
        yield Mutant(path, None, node.span, "this guard is dropped")
    elif isinstance(node, ast.Effect | ast.Stage | ast.NoStacking):
        # A clause with nothing left to do is not legal, so it goes as a whole.
        is_all = (
            isinstance(parent, ast.Hook)
            and parent.keyword.text != "instead of"
            and (len(parent.body) == 1 or ast.only(ast.Stage, parent.body) == [node])
        )
        yield Mutant(path[:-1] if is_all else path, None, node.span, "this effect is dropped")
