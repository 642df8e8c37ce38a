"""The whole state of a game between two steps, as JSON data.

It goes by the words and names of the language, never by those of the generated code. A list is used
wherever order matters. `restoring.py` reads it, and `release_0_1/` makes one from an old view.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ..board import NOWHERE, Position
from ..names import Name
from ..rules.definitions import RuleInstance
from ..rules.encoding import encode
from ..rules.pieces import Attribute, Piece, Stateful
from ..state.game_state import GameState
from ..state.lifetimes import Change
from ..state.view import attributes_in
from ..tracked import ABSENT, default_of, fields_of
from .format import LARGEST_EXACT

Json = dict[str, Any]

PILES = ("decks", "hands", "discarded", "taken")


def plain(value: object) -> Any:
    """Unlike a view, this loses nothing."""
    if isinstance(value, Position):
        return "nowhere" if value == NOWHERE else [plain(each) for each in encode(value)]
    if isinstance(value, tuple) and not isinstance(value, Name):
        return [plain(each) for each in value]
    if type(value) is int and abs(value) > LARGEST_EXACT:
        return {"number": str(value)}
    return encode(value)


def snapshot(game: GameState) -> Json:
    clock, cards, progress = game.clock, game.cards, game.progress
    moved = [now - then for now, then in zip(clock.turns, game.layout.turns, strict=True)]
    borne = (each for piece in game.roster.pieces for each in piece.rule_instances)
    instances = sorted({*borne, *game.in_force.all_instances()}, key=lambda each: each.id)
    holders: list[Stateful] = [*game.roster.pieces, *instances]
    sorts = {each: _keyed(game, each) for each in dict.fromkeys(map(type, holders))}
    return {
        "clock": {
            word: plain(getattr(clock, word)) for word in ("part", "turn", "phase", "initiative")
        },
        **({"turns_added": plain(tuple(moved))} if any(moved) else {}),
        "defaults": {_sort(it): _defaults(sorts[it], it) for it in sorts},
        "packs_of_words": {_sort(it): _packs(sorts[it]) for it in sorts if issubclass(it, Piece)},
        "pieces": [_piece(sorts[type(each)], each) for each in game.roster.pieces],
        "rules": [_instance(game, sorts[type(each)], each) for each in instances],
        "public": plain(
            tuple(sorted(name for name, openly in game.in_force.used.items() if openly))
        ),
        "states": {it.key: plain(game.variable(it).value) for it in game.states},
        "initial_states": {it.key: plain(it.initial) for it in game.states},
        "timed": list(_timed(game, instances)),
        "cards": {
            **{
                it: {side: plain(pile) for side, pile in getattr(cards, it).items()} for it in PILES
            },
            "aside": plain(cards.aside),
            "last_seen_aside": plain(cards.last_seen_aside),
            "gone_unseen": dict(cards.gone_unseen),
        },
        "reported": {word: plain(answer) for word, answer in progress.reported.items()},
        "questions": progress.questions,
        "messages": [each._asdict() for each in progress.messages],
        "result": progress.result and progress.result.as_data() | {"line": progress.result.line},
    }


def _sort(holder: type[Stateful]) -> str:
    if issubclass(holder, RuleInstance):
        name = holder.about.name
        return f"{name.kind} {name.pack}.{name.name}"
    assert issubclass(holder, Piece)
    return holder.word


def _keyed(game: GameState, holder: type[Stateful]) -> dict[str, Attribute]:
    """Where two packs have an attribute of one word, the earlier pack's has its name in front."""
    keyed: dict[str, Attribute] = {}
    for each in reversed({it.python_name: it for it in attributes_in(game, holder)}.values()):
        keyed[f"{each.pack}.{each.word}" if each.word in keyed else each.word] = each
    return dict(reversed(keyed.items()))


def _packs(keyed: dict[str, Attribute]) -> Json:
    """So that a value is not taken for that of a new attribute of the same word."""
    found: dict[str, list[str]] = {}
    for key, attribute in keyed.items():
        found.setdefault(attribute.pack, []).append(key)
    return found


def _defaults(keyed: dict[str, Attribute], holder: type[Stateful]) -> Json:
    found = ((key, default_of(holder, it.python_name)) for key, it in keyed.items())
    return {word: plain(value) for word, value in found if value is not ABSENT}


def _values(keyed: dict[str, Attribute], holder: Stateful) -> Json:
    """Those that differ from the defaults, which are saved once for all of its sort."""
    sort, fields = type(holder), fields_of(holder)
    return {
        "sort": _sort(sort),
        "values": {
            key: plain(fields[each.python_name])
            for key, each in keyed.items()
            if fields.get(each.python_name, ABSENT) != default_of(sort, each.python_name)
        },
    }


def _piece(keyed: dict[str, Attribute], piece: Piece) -> Json:
    return {
        "name": piece.name,
        "in_play": piece.in_play,
        "position": plain(piece.position),
        "spaces": plain(piece.spaces),
        **_values(keyed, piece),
    }


def _instance(game: GameState, keyed: dict[str, Attribute], instance: RuleInstance) -> Json:
    borne: Json = {"bearer": instance.bearer.id} if instance.bearer else {}
    for until, each in game.lifetimes.lingering:
        borne |= {"lingers_until": until} if each is instance and each.is_in_force else {}
    words = parameter_words(instance)
    given = {"parameters": words} if words else {}
    return {
        "name": plain(instance.about.name),
        **borne,
        **given,
        **_values(keyed, instance),
    }


def parameter_words(instance: RuleInstance) -> list[str]:
    words = {each.python_name: each.word for each in instance.all_attributes()}
    return [words[field] for field, _ in instance.about.parameters]


def _timed(game: GameState, instances: list[RuleInstance]) -> Iterator[Json]:
    """Changes to a roll, or to an ability that has been revoked, can no longer matter."""
    places: dict[object, Json] = {
        game.clock: {"clock": True},
        **{each: {"piece": each.id} for each in game.roster.pieces},
        **{each: {"rule": number} for number, each in enumerate(instances)},
        **{each: {"state": state.key} for state, each in game.variables.items()},
    }
    for (holder, field), log in game.lifetimes.logs.items():
        if holder in places:
            keyed = _keyed(game, type(holder)) if isinstance(holder, Stateful) else {}
            word = next((key for key, it in keyed.items() if it.python_name == field), field)
            changes = _changes(log.changes)
            yield {"of": places[holder], "word": word, "base": plain(log.base), "changes": changes}
    for until, instance in game.lifetimes.grants:
        if instance in places:
            yield {"of": places[instance], "revoked_at": _moment(until)}


def _changes(changes: Iterable[Change]) -> list[Json]:
    return [
        each._asdict() | {"amount": plain(each.amount), "until": each.until and _moment(each.until)}
        for each in changes
    ]


def _moment(until: object) -> str:
    """Only a copy that was made in the middle of an action still waits for the end of an event."""
    return until if isinstance(until, str) else "end of action"
