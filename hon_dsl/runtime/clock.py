"""Turns and phases, and the endings that they lead to."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .errors import FactError, RefusedError
from .events import run_triggers
from .facts import Fact, FactSheet
from .handlers import Event
from .phases import Phase as Phase

if TYPE_CHECKING:
    from .engine import Engine


@dataclass
class Clock:
    turns: tuple[int, ...]
    initiative: str
    part: int = 1
    turn: int = 1
    phase: Phase = Phase.SETUP

    @property
    def last_turn(self) -> int:
        return self.turns[self.part - 1]

    def __str__(self) -> str:
        part = f", part {self.part}" if len(self.turns) > 1 else ""
        return f"{self.phase} phase, turn {self.turn}{part}"


class _UnreportedError(Exception):
    pass


def open_game(game: "Engine") -> None:
    game.clock.phase = Phase.SETUP
    broken = [
        (hook.clause, unmet)
        for hook in game.hooks("require", "")
        if (unmet := hook.clause.function(game, hook.bearing))
    ]
    if broken:
        reasons = "; ".join(dict.fromkeys(unmet.reason for _, unmet in broken))
        raise RefusedError(reasons, (clause.of.name for clause, _ in broken), broken[0][0].where)
    strike(game, "start of setup phase")


def advance(game: "Engine") -> None:
    """Ends the phase and starts the next, unless the game ends on the way."""
    clock = game.clock
    if not strike(game, f"end of {clock.phase} phase"):
        return
    if clock.phase == Phase.SUPPLY and not (strike(game, "end of turn") and _next_turn(game)):
        return
    clock.phase = _FOLLOWING[clock.phase]
    if clock.phase != Phase.ORDER or strike(game, "start of turn"):
        strike(game, f"start of {clock.phase} phase")


_FOLLOWING = {
    Phase.SETUP: Phase.ORDER,
    Phase.ORDER: Phase.ACTIVATION,
    Phase.ACTIVATION: Phase.SUPPLY,
    Phase.SUPPLY: Phase.ORDER,
}

END_PHASE: Event[[]] = Event("end_phase", advance, "", 0)


def strike(game: "Engine", moment: str) -> bool:
    """Runs one moment of the clock, and says whether play goes on."""
    with game.inside(moment, ()):
        run_triggers(game, "at", moment)
    game.lifetimes.expire(game, moment)
    settle(game)
    return game.result is None


def _next_turn(game: "Engine") -> bool:
    clock, sheet = game.clock, fact_sheet(game)
    if sheet.ends_with_turn(clock.part, clock.turn, clock.last_turn):
        _finish(game, sheet)
        return False
    if sheet.opens_next_part(clock.part):
        clock.part, clock.turn = clock.part + 1, 1
    else:
        clock.turn += 1
    game.reported = {}
    return True


def settle(game: "Engine") -> None:
    """Tidies up after an action or a moment, and ends the game if an `ends at once` holds."""
    game.roster.clear_away()
    if game.result or game.clock.phase == Phase.SETUP:
        return
    for ending in game.endings.at_once:
        try:
            holds = fact_sheet(game, may_ask=False).compute(ending)
        except _UnreportedError:
            continue
        if holds:
            _finish(game, fact_sheet(game))
            return


def _finish(game: "Engine", sheet: FactSheet) -> None:
    game.result = sheet.result()
    # A campaign reads the facts of a finished game, and nobody should be asked twice.
    facts = game.endings.facts
    game.reported = {
        word: value
        for word, value in sheet.known.items()
        if word in facts and not facts[word].formula
    }


def fact_sheet(game: "Engine", *, may_ask: bool = True) -> FactSheet:
    def find(fact: Fact[Any], sheet: FactSheet) -> Any:
        if fact.query:
            outer, game.sheet = game.sheet, sheet
            try:
                return fact.query(game, game.scenario)
            finally:
                game.sheet = outer
        if not may_ask:
            raise _UnreportedError
        return game.ask(
            "fact", None, fact.label or fact.word, sheet.possible(fact), about=fact.word
        )

    clock = {"turn": game.clock.turn, "part": game.clock.part}
    known = {word: value for word, value in clock.items() if word == "turn" or game.endings.parts}
    return FactSheet(game.endings, {**game.reported, **known}, find)


def known_fact(game: "Engine", word: str) -> Any:
    """A fact that needs no question to the players."""
    try:
        return fact_sheet(game, may_ask=False)[word]
    except _UnreportedError:
        raise FactError(f"Only the players know {word}, and they have not reported it.") from None
