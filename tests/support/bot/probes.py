"""Reaches the rules that no legal action shows: prohibitions, and events that an app raises."""

import random

from hon_dsl.runtime import Game, RefusedError

from .coverage import Coverage

EVENTS = {"Ambush": "enter_ambush", "Faith": "terror_test"}


def raise_an_event(game: Game, chance: random.Random, coverage: Coverage) -> None:
    bearers = [
        (EVENTS[each.about.name.name], unit)
        for unit in game.value("units")
        for each in unit.bearings
        if each.about.name.name in EVENTS
    ]
    if bearers:
        try:
            coverage.note_trace(game.happen(*chance.choice(bearers), trace=True))
        except RefusedError as refusal:
            coverage.applied.update(refusal.rules)


def ask_about_rules(game: Game, coverage: Coverage) -> None:
    """Asks why shots are legal or not, and for a zone of control, as an app might show them."""
    if not coverage.idle:
        return
    for unit in [each for each in game.value("units") if each.suppressed][:1]:
        coverage.note_trace(game.why("zone_of_control", unit))
    for shooter in game.value("ready_units")[:1] if game.clock.phase.value == "activation" else ():
        for target in game.value("enemies_of", shooter):
            coverage.note_trace(game.why(game.action("fire", shooter, target)))
