"""Reaches the rules that the trace of a legal action cannot show."""

import random
from collections.abc import Iterator

from hon_dsl.runtime import Explanation, Game, RefusedError
from hon_dsl.runtime.board import distance

from .coverage import Coverage
from .goals import bears

EVENTS = {"Faith": "terror_test"}
"""No bundled scenario has an action that leads to these."""


def raise_an_event(game: Game, chance: random.Random, coverage: Coverage) -> None:
    occasions = [
        (EVENTS[each.about.name.name], unit)
        for unit in game.value("units")
        for each in unit.rule_instances
        if each.about.name.name in EVENTS
    ]
    if occasions:
        try:
            coverage.note_trace(game.happen(*chance.choice(occasions), trace=True))
        except RefusedError as refusal:
            coverage.applied.update(refusal.rules)


def ask_why(game: Game, coverage: Coverage) -> None:
    """Some rules only forbid, or only make a guard fail. Asking leaves the game as it is."""
    for question in {QUESTIONS[rule] for rule in coverage.idle if rule in QUESTIONS}:
        for explanation in question(game):
            coverage.note_trace(explanation)


def _shots(game: Game) -> Iterator[Explanation]:
    if game.clock.phase.value == "activation":
        for shooter in game.value("ready_units")[:1]:
            for target in game.value("enemies_of", shooter)[-2:]:
                yield game.why(game.action("fire", shooter, target))


def _long_shots(game: Game) -> Iterator[Explanation]:
    for shooter in game.value("ready_units") if game.clock.phase.value == "activation" else ():
        if "Limited Range" in bears(shooter.wielding or shooter):
            for target in game.value("enemies_of", shooter):
                yield game.why(game.action("fire", shooter, target))


def _defences(game: Game) -> Iterator[Explanation]:
    units = game.value("units")
    for officer in (it for it in units if bears(it) & {"Hell on Wheels", "Hold Your Ground!"}):
        yield from (game.why("defence", it) for it in units if distance(it, officer) <= 3)


def _spotting(game: Game) -> Iterator[Explanation]:
    units = game.value("units")
    for snitch in (it for it in units if "Snitch" in bears(it)):
        yield from (
            game.why("can_spot", snitch, it) for it in units if distance(it, snitch) in (1, 2)
        )


def _zones_of_control(game: Game) -> Iterator[Explanation]:
    return (game.why("zone_of_control", unit) for unit in game.value("units") if unit.suppressed)


def _artillery_cards(game: Game) -> Iterator[Explanation]:
    if game.clock.phase.value == "order":
        for side, card in (("germany", "88 mm Flak 18"), ("us", "M101 Howitzer")):
            if side in game.sides:
                yield game.why(game.action("play_card", side, card))


def _osttruppen_gear(game: Game) -> Iterator[Explanation]:
    tile = game.piece("Hauptmann Rolf Mager").tile
    yield game.why("serves", tile, game.piece("Osttruppen"))


QUESTIONS = {
    **dict.fromkeys(["The collaborator", "Clear night", "Line of sight"], _shots),
    **dict.fromkeys(["Hell on Wheels", "Hold Your Ground!"], _defences),
    "Limited Range": _long_shots,
    "Snitch": _spotting,
    "Zone of control": _zones_of_control,
    "Artillery card in reserve": _artillery_cards,
    "Osttruppen Battalion": _osttruppen_gear,
}
