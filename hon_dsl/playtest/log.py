"""What is noted of one game, as plain data that can pass between processes."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from hon_dsl.runtime import FactError, Game, HonError, Name, Piece, Position, Result
from hon_dsl.runtime.endings.facts import UnreportedError
from hon_dsl.runtime.play.deciding import fact_sheet
from hon_dsl.runtime.rules.pieces import Unit

from . import core
from .faults import Fault

Spot = tuple[str, Position]
"""A side and a space."""


@dataclass
class GameLog:
    scenario: Name
    actions: Counter[str] = field(default_factory=Counter)
    result: Result | None = None
    ended: tuple[int, int] = (1, 1)
    """The part and the turn."""
    facts: dict[str, Any] = field(default_factory=dict)
    faults: list[tuple[Fault, dict[str, Any] | None]] = field(default_factory=list)
    """Each with the record of the game at that point, unless the game could not start."""
    fielded: set[Name] = field(default_factory=set)
    applied: set[str] = field(default_factory=set)
    """Where each clause is that applied."""
    units: set[tuple[str, str]] = field(default_factory=set)
    """The side and the name of each."""
    stayed_off: set[tuple[str, str, int]] = field(default_factory=set)
    """The same, and the id, of each unit that never got onto the board."""
    stood: Counter[Spot] = field(default_factory=Counter)
    """At the end of each turn."""
    visited: set[Spot] = field(default_factory=set)
    fell: Counter[Spot] = field(default_factory=Counter)


class Observer:
    """Writes a log. Unlike a player, it sees the whole game."""

    def __init__(self, game: Game, log: GameLog) -> None:
        self._game = game
        self._engine = engine = game._engine
        self._log = log
        engine.applied = set()
        self._army = engine.roster.every(Unit)
        self._last_seen: dict[Piece, Position] = {}
        self._note_rules()
        self.after_an_action()

    def _note_rules(self) -> None:
        self._log.fielded.update(it.about.name for it in self._engine.in_force.all_instances())

    def after_an_action(self) -> None:
        log, last_seen = self._log, self._last_seen
        for unit in self._engine.roster.pieces:
            if not isinstance(unit, Unit):
                continue
            if unit.on_board:
                if last_seen.get(unit) != unit.position:
                    last_seen[unit] = unit.position
                    log.visited.update((unit.side, it) for it in unit.spaces)
            elif trail := core.attribute(unit, "trail"):
                # It may have come on and gone again within one action.
                last_seen.setdefault(unit, trail[-1])
                log.visited.update((unit.side, it) for it in trail)
            elif (carrier := core.attribute(unit, "carrier")) and carrier.on_board:
                last_seen[unit] = carrier.position

    def after_a_turn(self) -> None:
        units = self._engine.roster.every(Unit)
        self._log.stood.update((it.side, it.position) for it in units if it.on_board)

    def at_the_end(self) -> None:
        log, engine, seen = self._log, self._engine, self._last_seen
        self._note_rules()
        log.result, log.ended = self._game.result, (engine.clock.part, engine.clock.turn)
        log.applied = {each.where for each in engine.applied or ()}
        log.units = {(it.side, it.name) for it in self._army}
        log.stayed_off = {(it.side, it.name, it.id) for it in self._army if it not in seen}
        log.fell.update((it.side, space) for it, space in seen.items() if not it.in_play)
        with self._game._session.looking():
            sheet = fact_sheet(engine, may_ask=False)
            for fact in engine.endings.facts.values() if log.result else ():
                with suppress(UnreportedError, FactError, HonError):
                    value = sheet[fact.word]
                    log.facts[fact.word] = str(value) if isinstance(value, str) else value
