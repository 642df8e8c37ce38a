"""What each effect does, as far as the checks on games need to know."""

from collections.abc import Hashable
from typing import NamedTuple, assert_never

from hon_dsl.model import Model, builtins
from hon_dsl.model.graph import Permission
from hon_dsl.model.types import as_kind, bare
from hon_dsl.syntax import ast

ROLL = builtins.EVENTS["roll"]
DRAW_CARD = builtins.EVENTS["draw_card"]


class Summary(NamedTuple):
    calls: tuple[Hashable, ...] = ()
    """The events that the step raises, and the permissions that it asks for."""
    may_add: bool = False
    """Whether it may add a piece to the game, or put a declaration in force."""
    moves: tuple[ast.Expr, ...] = ()
    """The pieces that it may move, load onto another piece, or allow to stack."""


def summary_of(model: Model, step: ast.Effect) -> Summary:
    match step:
        case ast.Raise():
            event = model.meanings.get(step.event.name)
            calls = (event, Permission(event)) if event else ()
            return Summary(calls, may_add=True, moves=step.event.arguments)
        case ast.Draw():
            return Summary(calls=(DRAW_CARD, Permission(DRAW_CARD)))
        case ast.Reroll():
            return Summary(calls=(ROLL,))
        case ast.Create() | ast.SetAside():
            return Summary(may_add=True)
        case ast.Grant():
            return Summary(may_add=True, moves=(step.piece,))
        case ast.Place():
            return Summary(moves=(step.piece,))
        case ast.Assign(target=ast.Field(owner=owner)) if step.value in model.types:
            return Summary(moves=(owner,) if as_kind(bare(model.types[step.value])) else ())
        case ast.Assign() | ast.Increase() | ast.Decrease():
            return Summary()
        case ast.Remove() | ast.RemoveClasses() | ast.Revoke() | ast.Tell():
            return Summary()
        case _:
            assert_never(step)
