"""The parts of the game that a test looks at. Tests that share none cannot exclude each other."""

from collections.abc import Iterable

from hon_dsl.checks.queries import hooks_by_subject
from hon_dsl.model import Model
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Kind,
    Local,
    Side,
    Symbol,
    Term,
    Value,
)
from hon_dsl.model.types import POSITIONS, ListOf, Maybe
from hon_dsl.syntax import ast

_BOARD = (
    "position spaces on_board column row interspaces zones_of distance around interspaces_around "
    "offset on_map line pieces_at nowhere"
)
_ASPECTS = dict.fromkeys(_BOARD.split(), "board") | dict.fromkeys(
    ("hand", "deck", "discards"), "cards"
)
_ON_ARGUMENTS_ALONE = {
    "count",
    "sum",
    "min",
    "max",
    "any",
    "all",
    "abs",
    "first",
    "last",
    "item",
    "distinct",
    "none",
}
_MOST_NODES = 5_000


def footprint(model: Model, written: Iterable[ast.Node]) -> set[object] | None:
    """None if it looks at too much to tell."""
    found: set[object] = set()
    pending = list(written)
    for count, node in enumerate(pending):
        if count > _MOST_NODES:
            return None
        pending += node.children()
        meaning = model.meanings.get(node)
        if (
            isinstance(meaning, Value)
            and isinstance(meaning.node, ast.Value)
            and meaning not in found
        ):
            pending.append(base := meaning.node.base)
            if isinstance(base, ast.Boolean | ast.Number | ast.Word | ast.ListLiteral):
                # What modifies it is all that gives it a meaning.
                pending += hooks_by_subject(model).get(meaning, ())
        found.add("board" if model.types.get(node) in POSITIONS else _aspect(meaning))  # type: ignore[call-overload]
        if isinstance(meaning, Value):
            found.add(meaning)
    return found - {None}


def _aspect(meaning: object) -> object:
    if isinstance(meaning, BuiltIn | Attribute) and not meaning.pack:
        return None if meaning.word in _ON_ARGUMENTS_ALONE else _ASPECTS.get(meaning.word, meaning)
    if isinstance(meaning, Local):
        # The solver knows how the other sorts of name are related.
        return "a name" if isinstance(meaning.type, ListOf | Maybe) else None
    if isinstance(meaning, Constant | Side | Term):
        return None
    if isinstance(meaning, Kind):
        return "pieces"
    return meaning if isinstance(meaning, Symbol | Definition) else None
