"""The words of Core that the player understands. It finds out everything else by trying."""

from functools import lru_cache
from typing import Any, NamedTuple

from hon_dsl.runtime import Action, Piece
from hon_dsl.runtime.play import actions, guards
from hon_dsl.runtime.play.engine import Engine
from hon_dsl.runtime.rules.footprints import Footprint
from hon_dsl.runtime.rules.handlers import Clause, Value
from hon_dsl.runtime.rules.index import Index
from hon_dsl.runtime.rules.pieces import Attribute

PACK = "Core"

PLANNED = frozenset(
    {"deploy", "enter", "move", "fire", "assault", "hold", "finish"}
    | {"give_order", "give_special_order", "give_bluff"}
)
"""The actions that the player's tactics choose. It samples the others."""

_NEEDED = ("side_to_play", "ready_pieces", "going", "fire_roll", "may_assault", "entrances")


def is_on_core(game: Engine) -> bool:
    """A pack may have rules of its own in place of Core, even under that name."""
    return PACK in game.packs and all(f"{PACK}.{it}" in game.rules.vocabulary for it in _NEEDED)


def is_planned(clause: Clause) -> bool:
    return clause.pack == PACK and clause.key in PLANNED


def value(game: Engine, word: str, *arguments: object) -> Any:
    declared = game.rules.vocabulary[f"{PACK}.{word}"]
    assert isinstance(declared, Value)
    return declared.read(game, *arguments)


def can(game: Engine, event: str, *arguments: object) -> bool:
    return guards.refusal(game, game.rules.events[f"{PACK}.{event}"], *arguments) is None


def action(game: Engine, name: str, *arguments: object, by: Piece | None = None) -> Action | None:
    """One of Core's actions, legal or not, unless nothing in force offers it."""
    for hook in actions.hooks_named(game, name):
        if hook.clause.pack == PACK and hook.instance.bearer is by:
            return actions.bound(game, hook, arguments)
    return None


def field(piece: Piece, word: str) -> str:
    """The Python name of one of Core's attributes, which differs if another pack has that word."""
    own: type = type(piece)
    return _fields_of(own).get(word, "")


def attribute(piece: Piece, word: str) -> Any:
    """None if the piece has no such attribute of Core's."""
    return getattr(piece, field(piece, word), None)


@lru_cache(maxsize=2_000)
def _fields_of(kind: type[Piece]) -> dict[str, str]:
    return {it.word: it.python_name for it in kind.all_attributes() if it.pack == PACK}


def secrets_of(piece: Piece) -> list[str]:
    """The words of what the enemy cannot know of it now, apart from its order token."""
    own: type = type(piece)
    return [each.word for each in _secrets_of(own) if each.is_hidden_in(piece)]


@lru_cache(maxsize=2_000)
def _secrets_of(kind: type[Piece]) -> list[Attribute]:
    return [it for it in kind.all_attributes() if it.secret and it.pack != PACK]


def is_a(piece: Piece, kind: str) -> bool:
    own: type = type(piece)
    return kind in _kinds_of(own)


@lru_cache(maxsize=2_000)
def _kinds_of(kind: type) -> frozenset[str]:
    return frozenset(vars(each)["word"] for each in kind.__mro__ if "word" in vars(each))


def raises(rules: Index, clause: Clause, event: str) -> bool:
    """Whether the clause's own steps, or those of the events that they raise, raise that one."""
    return f"{PACK}.{event}" in _reach(rules, clause).events


def writes(rules: Index, clause: Clause, attribute: str) -> bool:
    """Whether those steps may change an attribute of that name."""
    return not _reach(rules, clause).places.isdisjoint((attribute, f"self.{attribute}"))


class _Reach(NamedTuple):
    events: frozenset[str]
    places: frozenset[str]


@lru_cache(maxsize=2_000)
def _reach(rules: Index, clause: Clause) -> _Reach:
    entries = [(clause.pack, f"clause {clause.where}")]
    events: set[str] = set()
    places: set[str] = set()
    for pack, entry in entries:
        footprint = rules.packs[pack].analysis.footprints.get(entry, Footprint())
        places.update(place for place, _ in footprint.writes)
        new = [it for it in footprint.raises if it not in events]
        events.update(new)
        entries += ((rules.events[it].pack, f"event {it}") for it in new if it in rules.events)
    return _Reach(frozenset(events), frozenset(places))
