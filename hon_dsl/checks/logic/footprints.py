"""The parts of the game that a test looks at. Tests that share none cannot exclude each other."""

from collections.abc import Iterable

from hon_dsl.checks.queries import hooks_by_subject
from hon_dsl.model import Model, symbols
from hon_dsl.model.node_queries import formula_of
from hon_dsl.model.types import POSITIONS, ListOf, Maybe
from hon_dsl.syntax import ast

_BOARD = (
    "position spaces on_board column row interspaces zones_of distance around interspaces_around "
    "offset on_map line pieces_at nowhere face_wall face_window face_walls_across face_room"
)
_CARDS = "hand deck discards"
_PURE = "count sum min max any all abs remainder first last item distinct none"
"""These built-in words depend on their arguments alone."""
_ASPECTS: dict[str, object] = dict.fromkeys(_BOARD.split(), "board")
_ASPECTS |= dict.fromkeys(_CARDS.split(), "cards") | dict.fromkeys(_PURE.split())
_MOST_NODES = 5_000


def footprint(model: Model, written: Iterable[ast.Node]) -> set[object] | None:
    """The parts of the game that the nodes look at, or None if there is too much to follow."""
    found: set[object] = set()
    pending = list(written)
    for count, node in enumerate(pending):
        if count > _MOST_NODES:
            return None
        pending += node.children()
        meaning = model.meanings.get(node)
        if isinstance(meaning, symbols.Value) and meaning not in found:
            found.add(meaning)
            pending += filter(None, [base := formula_of(meaning)])
            if isinstance(base, ast.Boolean | ast.Number | ast.Word | ast.ListLiteral):
                # A value with so plain a base gets all of its meaning from what modifies it.
                pending += hooks_by_subject(model).get(meaning, ())
        found.add("board" if model.types.get(node) in POSITIONS else _aspect(meaning))  # type: ignore[call-overload]
    return found - {None}


def _aspect(meaning: object) -> object:
    if isinstance(meaning, symbols.BuiltIn | symbols.Attribute) and not meaning.pack:
        return _ASPECTS.get(meaning.word, meaning)
    if isinstance(meaning, symbols.Local):
        # The solver knows how the other sorts of name are related.
        return "a name" if isinstance(meaning.type, ListOf | Maybe) else None
    if isinstance(meaning, symbols.Constant | symbols.Side | symbols.Term):
        return None
    if isinstance(meaning, symbols.Kind):
        return "pieces"
    return meaning if isinstance(meaning, symbols.Symbol | symbols.Definition) else None
