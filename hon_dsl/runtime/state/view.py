"""A game as plain JSON data, whole or as one side may know it."""

from typing import Any

from ..rules.encoding import encode
from ..rules.pieces import Attribute, Piece, Stateful, disguise_of
from ..tracked import fields_of
from .game_state import GameState

_FROM_THE_ARMY = ("group", "tile", "bought_as", "price")


def view(game: GameState, side: str | None) -> dict[str, Any]:
    """With no side, the referee's view, which hides nothing."""
    cards, clock, progress, in_force = game.cards, game.clock, game.progress, game.in_force
    result = progress.result
    known = in_force.hidden_behind(cards.hand(side)) if side else set()
    return {
        "part": clock.part,
        "turn": clock.turn,
        "phase": clock.phase.value,
        **({"last_turn": clock.last_turn} if game.endings.is_open_ended else {}),
        "initiative": clock.initiative,
        "result": result and result.as_data(),
        "pieces": [_piece(game, piece, side) for piece in game.roster.pieces],
        "rules": [
            {"name": each.about.name.name, "state": _attributes(game, each, side is None)}
            for each in in_force.all_instances()
            if each.bearer is None
            if side is None or in_force.is_public(each.about.name) or each.about.name in known
        ],
        "state": {
            each.key: encode(game.variable(each).value)
            for each in game.states
            if not (each.secret and side)
        },
        "cards": {
            owner: {
                "hand_size": len(cards.hand(owner)),
                "deck_size": cards.deck_size_as_known_to(side, owner),
                "discards": [card.name for card in cards.discards(owner)],
                **({"hand": [c.name for c in cards.hand(owner)]} if side in (owner, None) else {}),
                **({"deck": [c.name for c in cards.deck(owner)]} if side is None else {}),
            }
            for owner in game.sides
        },
        "set_aside": [
            card.name for card in (cards.aside_as_known_to(side) if side else cards.aside)
        ],
        "messages": [
            m._asdict() for m in progress.messages if side is None or m.side in (side, None)
        ],
    }


def _piece(game: GameState, piece: Piece, side: str | None) -> dict[str, Any]:
    knows = side in (piece.side, None)
    shown: dict[str, Any] = {
        "id": piece.id,
        "kind": piece.word,
        "name": piece.name,
        "in_play": piece.in_play,
        "position": encode(piece.position),
        "spaces": encode(piece.spaces),
        "attributes": _attributes(game, piece, knows),
        "bears": [
            {"name": each.about.name.name, "state": _attributes(game, each, knows)}
            for each in piece.rule_instances
        ],
    }
    shown["attributes"].pop("name", None)
    if knows or not (disguise := disguise_of(piece)):
        return shown
    # What is printed on its counter, or comes from its army line, would name it just as well.
    telling = {it.word for it in piece.all_attributes() if it.input} | set(_FROM_THE_ARMY)
    attributes = {word: it for word, it in shown["attributes"].items() if word not in telling}
    return shown | {"kind": disguise, "name": None, "attributes": attributes, "bears": []}


def attributes_in(game: GameState, holder: type[Stateful]) -> list[Attribute]:
    """An attribute is listed again for a kind that inherits it and makes it secret."""
    return [each for each in holder.all_attributes() if not each.pack or each.pack in game.packs]


def _attributes(game: GameState, holder: Stateful, knows_secrets: bool) -> dict[str, Any]:
    attributes, fields = attributes_in(game, type(holder)), fields_of(holder)
    hidden = {it.python_name for it in attributes if not knows_secrets and it.is_hidden_in(holder)}
    return {
        each.word: encode(fields[each.python_name])
        for each in attributes
        if each.python_name in fields and each.python_name not in hidden
    }
