"""The built-in events of pieces."""

from .definitions import RuleRef
from .encoding import Ability
from .engine import Engine
from .handlers import built_in
from .names import Name
from .pieces import Piece


@built_in
def discard(game: Engine, piece: Piece) -> None:
    game.roster.discard(piece)


def abilities_of(piece: Piece) -> tuple[Name, ...]:
    names = (each.about.name for each in piece.rule_instances)
    return tuple(dict.fromkeys(name for name in names if name.kind == "ability"))


@built_in
def copy_ability(game: Engine, ability: Ability, giver: Piece, taker: Piece) -> None:
    for instance in giver.rule_instances:
        about = instance.about
        if about.name == ability and isinstance(taker, about.borne_by):
            arguments = tuple(getattr(instance, field) for field, _ in about.parameters)
            game.grant(RuleRef(ability, arguments), taker)
