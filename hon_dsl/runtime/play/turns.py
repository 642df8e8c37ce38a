"""Moves the clock on through turns and phases."""

from ..endings.fact_sheet import FactSheet
from ..errors import RefusedError
from ..phases import Phase
from ..rules.handlers import Event
from .context import Context
from .deciding import decide, forget_stale_reports
from .events import run_triggers


def open_game(game: Context) -> None:
    game.clock.phase = Phase.SETUP
    broken = [
        (hook.clause, unmet)
        for hook in game.in_force.hooks("require", "")
        if (unmet := hook.clause.function(game, hook.instance))
    ]
    if broken:
        reasons = "; ".join(dict.fromkeys(unmet.reason for _, unmet in broken))
        raise RefusedError(reasons, (clause.of.name for clause, _ in broken), broken[0][0].where)
    strike(game, "start of setup phase")


def advance(game: Context) -> None:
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


def strike(game: Context, moment: str) -> bool:
    """Runs one moment of the clock, and says whether play goes on."""
    with game.inside(moment, ()):
        run_triggers(game, "at", moment)
    # The end of a turn belongs to its last phase.
    ends_a_phase = moment.startswith("end") and moment.endswith(("phase", "turn"))
    ended = [moment, "end of phase"] if ends_a_phase else [moment]
    for each in ended:
        game.expire(each)
    game.clear_away()
    for each in ended:
        game.end_lingering(each)
    settle(game)
    return game.progress.result is None


def _next_turn(game: Context) -> bool:
    clock = game.clock
    outcome = decide(game, lambda sheet: sheet.as_turn_ends(clock.turns))
    if outcome.result:
        return False
    if outcome.opens_part:
        clock.part, clock.turn = clock.part + 1, 1
    else:
        clock.turn += 1
    game.progress.reported = {}
    return True


def settle(game: Context) -> None:
    """Tidies up after an action or a moment, and ends the game if an `ends at once` holds."""
    game.clear_away()
    if game.progress.result:
        return
    forget_stale_reports(game)
    if game.endings.at_once and game.clock.phase != Phase.SETUP:
        decide(game, FactSheet.at_once)
