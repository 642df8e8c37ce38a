"""Which words stand for secrets."""

from collections.abc import Iterable

from hon_dsl.syntax import ast

from . import builtins
from .cycles import onward_from
from .model import Model
from .symbols import Attribute, GameState, Member, Pack, Symbol

HAND, DECK = builtins.VALUES["hand"], builtins.VALUES["deck"]
DISCARDS = builtins.VALUES["discards"]
TAKE_CARD = builtins.EVENTS["take_card"]

Transparent = (
    ast.Literal | ast.String | ast.Negative | ast.Position | ast.ListLiteral | ast.Between
    | ast.Every | ast.Has | ast.Roll | ast.Happened
)  # fmt: skip
"""These evaluate all of their operands, read no secret besides, and ask no side anything."""


def secrecy_of(symbol: object) -> ast.Secrecy | None:
    """The `secret` of an attribute or a state. That of a clause's own `state` hides nothing."""
    if isinstance(symbol, Attribute | GameState | Member):
        return getattr(symbol.node, "secrecy", None)
    return None


def secret_refinements(packs: Iterable[Pack]) -> dict[Symbol, list[Attribute]]:
    """For each inherited attribute, the redeclarations that make it secret in some kind."""
    attributes = (each for pack in packs for each in pack.attributes)
    return onward_from((it.refines, it) for it in attributes if it.refines and secrecy_of(it))


def pile_counted(model: Model, expr: ast.Node) -> ast.Call | None:
    """The hand or deck of which an expression tells only the size."""
    match expr:
        case ast.Call(name=word, arguments=(ast.Call() as pile,)):
            is_counted = model.meanings.get(word) is builtins.VALUES["count"]
        case ast.IsKind(kind=word, subject=ast.Call() as pile):
            is_counted = model.meanings.get(word) is builtins.EMPTY
        case _:
            return None
    return pile if is_counted and model.meanings.get(pile.name) in (HAND, DECK) else None
