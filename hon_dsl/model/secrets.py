"""Which words stand for secrets."""

from collections.abc import Iterable

from hon_dsl.syntax import ast

from . import builtins
from .model import Model
from .symbols import Attribute, Event, GameState, Member, Pack, Symbol

HAND, DECK = builtins.VALUES["hand"], builtins.VALUES["deck"]
DISCARDS = builtins.VALUES["discards"]
TAKE_CARD = builtins.EVENTS["take_card"]


def secrecy_of(symbol: object) -> ast.Secrecy | None:
    """The `secret` of an attribute or a state. That of a clause's own `state` hides nothing."""
    if isinstance(symbol, Attribute | GameState | Member):
        return getattr(symbol.node, "secrecy", None)
    return None


def secret_refinements(packs: Iterable[Pack]) -> dict[Symbol, list[Attribute]]:
    """By an attribute, those with which the kinds that inherit it make it secret."""
    found: dict[Symbol, list[Attribute]] = {}
    for attribute in (each for pack in packs for each in pack.attributes):
        if attribute.refines and secrecy_of(attribute):
            found.setdefault(attribute.refines, []).append(attribute)
    return found


def pile_measured(model: Model, expr: ast.Node) -> ast.Call | None:
    """The hand of which an expression tells only the size, which is no secret.

    The size of a deck may be one, since a `remove` takes fewer cards from it when some are held.
    """
    pile = pile_counted(model, expr)
    return pile if pile and model.meanings[pile.name] is HAND else None


def pile_counted(model: Model, expr: ast.Node) -> ast.Call | None:
    """The hand or deck of which an expression tells only the size."""
    match expr:
        case ast.Call(name=word, arguments=(ast.Call() as pile,)):
            is_measured = model.meanings.get(word) is builtins.VALUES["count"]
        case ast.IsKind(kind=word, subject=ast.Call() as pile):
            is_measured = model.meanings.get(word) is builtins.EMPTY
        case _:
            return None
    return pile if is_measured and model.meanings.get(pile.name) in (HAND, DECK) else None


def guards_of(body: ast.Block) -> ast.Block:
    """The steps of a clause or an event as far as its last guard."""
    ends = (index + 1 for index, step in enumerate(body) if isinstance(step, ast.Guard))
    return body[: max(ends, default=0)]


def base_of(symbol: Symbol) -> tuple[ast.Expr, ...]:
    """The expression that gives a value, an input or a fact, if it has one."""
    match symbol.node:
        case ast.Value(base=expr) | ast.Input(default=expr) | ast.Fact(formula=expr) if expr:
            return (expr,)
    return ()


def computed_from(symbol: Symbol) -> ast.Lines:
    """The base of a value, an input or a fact, or the guards of an event."""
    return guards_of(symbol.body) if isinstance(symbol, Event) else base_of(symbol)


def target_of(step: ast.Node) -> ast.Expr | None:
    """What a step changes, if that is an attribute or a state."""
    if isinstance(step, ast.Assign | ast.Increase | ast.Decrease):
        return step.target
    return step.source if isinstance(step, ast.Remove) and not step.deck else None


def symbol_at(model: Model, target: ast.Expr | None) -> object:
    if target is None:
        return None
    return model.meanings.get(target.name if isinstance(target, ast.Field) else target)
