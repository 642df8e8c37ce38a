"""The format of a recorded game, and the hashes that guard it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from .encoding import encode
from .engine import Engine
from .pieces import Stateful

FORMAT = "hon game"
VERSION = 1


def _hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def checksum(record: Mapping[str, Any]) -> str:
    return _hash({field: value for field, value in record.items() if field != "checksum"})


def state_digest(game: Engine) -> str:
    """Leaves out what still has its default, so that rules which only add more keep the digest."""
    clock, cards = game.clock, game.cards
    return _hash(
        [
            [clock.part, clock.turn, clock.phase.value, clock.initiative],
            game.result and game.result[:2],
            [[it.name, it.in_play, encode(it.spaces), _changed(it)] for it in game.roster.pieces],
            [changed for it in game.roster.all_bearings() if (changed := _changed(it))],
            {
                it.key: encode(cell.value)
                for it, cell in game.cells.items()
                if cell.value != it.initial
            },
            [
                encode((cards.hand(side), cards.deck(side), cards.discards(side)))
                for side in game.sides
            ],
        ]
    )


def _changed(holder: Stateful) -> dict[str, Any]:
    fields = vars(holder)
    return {
        each.word: encode(fields[each.python_name])
        for each in holder.all_attributes()
        if each.python_name in fields
        and fields[each.python_name] != getattr(type(holder), each.python_name, NotImplemented)
    }
