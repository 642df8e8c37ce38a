"""A game as plain JSON data, whole or as one side may know it."""

from typing import Any

from .encoding import encode
from .engine import Engine
from .handlers import State
from .pieces import Piece, Stateful


def view(game: Engine, side: str | None) -> dict[str, Any]:
    """With no side, the referee's view, which hides nothing."""
    cards, clock = game.cards, game.clock
    states = [each for each in game.rules.vocabulary.values() if isinstance(each, State)]
    known = game.roster.hidden_behind(cards.hand(side)) if side else set()
    return {
        "part": clock.part,
        "turn": clock.turn,
        "phase": clock.phase.value,
        "initiative": clock.initiative,
        "result": game.result and {"winner": game.result.winner, "tier": game.result.tier},
        "pieces": [_piece(game, piece, side) for piece in game.roster.pieces],
        "rules": [
            {"name": each.about.name.name, "state": _attributes(game, each, side is None)}
            for each in game.roster.all_instances()
            if each.bearer is None
            if side is None or game.roster.is_public(each.about.name) or each.about.name in known
        ],
        "state": {
            each.key: encode(game.cells[each].value if each in game.cells else each.initial)
            for each in states
            if each.key.rpartition(".")[0] in game.roster.packs and not (each.secret and side)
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
        "messages": [m._asdict() for m in game.messages if side is None or m.side in (side, None)],
    }


def _piece(game: Engine, piece: Piece, side: str | None) -> dict[str, Any]:
    knows = side in (piece.side, None)
    return {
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


def _attributes(game: Engine, holder: Stateful, knows_secrets: bool) -> dict[str, Any]:
    packs = game.roster.packs
    attributes = [each for each in holder.all_attributes() if not each.pack or each.pack in packs]
    # An attribute is listed again for a kind that inherits it and makes it secret.
    hidden = {
        each.python_name
        for each in attributes
        if each.secret and not (knows_secrets or getattr(holder, each.unless, False))
    }
    return {
        each.word: encode(getattr(holder, each.python_name))
        for each in attributes
        if each.python_name in vars(holder) or hasattr(type(holder), each.python_name)
        if each.python_name not in hidden
    }
