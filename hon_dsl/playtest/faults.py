"""What shows a scenario to be faulty in one game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from hon_dsl.runtime import FactError, Game, HonError, RefusedError
from hon_dsl.runtime.endings.facts import UnreportedError
from hon_dsl.runtime.play import actions
from hon_dsl.runtime.play.deciding import fact_sheet
from hon_dsl.runtime.showing import spoken

from . import core


class Fault(NamedTuple):
    kind: str
    """`rule fails`, `cannot go on`, `out of range` or `assumption broken`."""
    message: str
    where: str = ""
    """A file and a line, as the runtime gives them."""
    fact: str = ""
    """The fact whose line it is, where the runtime does not know that."""
    step: Mapping[str, Any] | None = None
    """The action that fails in the saved game, with its dice and answers."""
    excess: int = 0
    """How far a fact is outside its range. The worst is shown, since the range has to take it."""


def of_error(error: HonError, doing: str, step: Mapping[str, Any] | None = None) -> Fault:
    said = error.reason if isinstance(error, RefusedError) else str(error.args[0])
    kind = "assumption broken" if "`assume " in said else "rule fails"
    return Fault(kind, f"{doing}: {said}", getattr(error, "where", ""), step=step)


def of_standstill(game: Game, why: str) -> Fault:
    """It blames the rule that keeps the phase from ending."""
    engine = game._engine
    with game._session.looking():
        finish = core.is_on_core(engine) and core.value(engine, "side_to_play") in engine.sides
        last = (finish and core.action(engine, "finish")) or actions.END_PHASE
        refusal = actions.objection(engine, last) or actions.objection(engine, actions.END_PHASE)
    cause = f" The phase cannot end, since {refusal.reason}." if refusal else ""
    message = f"The game cannot go on in the {game.clock}: {why}.{cause}"
    return Fault("cannot go on", message, refusal.where if refusal else "")


def in_the_facts(game: Game) -> Iterator[Fault]:
    """An assumption is about endings, so it need not hold until the game is over."""
    engine = game._engine
    with game._session.looking():
        sheet = fact_sheet(engine, may_ask=False)
        for fact in engine.endings.facts.values():
            with suppress(UnreportedError, FactError):
                if fact.query and fact.bounds and sheet[fact.word] not in fact.options:
                    value, (low, high) = sheet[fact.word], fact.bounds
                    said = f"`{fact.word}` came to {spoken(value)}, but has to be {fact.allowed}."
                    excess = max(low - value, value - high)
                    yield Fault("out of range", said, fact=fact.word, excess=excess)
        for assumption in engine.endings.assumptions if game.result else ():
            with suppress(UnreportedError, FactError):
                if not sheet.compute(assumption):
                    told = sheet.told(assumption.reads)
                    message = (
                        f"The game ended with {told}, which breaks `assume {assumption.text}`."
                    )
                    yield Fault("assumption broken", message, assumption.where)
