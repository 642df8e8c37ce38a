"""Spells out one unit's move or deployment, which is far quicker than listing a whole army's."""

import random
from typing import Any

from hon_dsl.runtime import Action, Game
from hon_dsl.runtime.board import Position, distance, offset

from .goals import goals

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
TRIES = 8


def spelled_out(game: Game, name: str, chance: random.Random, temper: int) -> Action | None:
    """An action that is likely to be legal. The rules have the last word when it is applied."""
    if name == "move" and (units := game.value("ready_units")):
        unit = chance.choice(units)
        if path := _path(game, unit, tuple(goals(game, unit, temper)), chance):
            return game.action(name, unit, path)
    elif name == "deploy" and (units := game.value("awaiting_deployment")):
        unit = chance.choice(units)
        zone = game.value("deployment_zone", unit)
        for space in chance.sample(zone, min(len(zone), TRIES)):
            if game.value("fits", unit, space):
                return game.action(name, unit, space)
    return None


def _path(game: Game, unit: Any, wanted: tuple[Position, ...], chance: random.Random) -> list[Any]:
    wanted = tuple(sorted(wanted, key=lambda it: distance(unit, it))[:2])
    trail = [unit.position]
    for _ in range(game.value("movement", unit)):
        here = trail[-1]
        near = [there for step in STEPS if (there := offset(here, *step)) not in trail]
        near.sort(key=lambda it: distance(it, wanted) + 1.3 * chance.random())
        there = next((it for it in near if game.value("can_step", unit, here, it)), None)
        if there is None:
            break
        trail.append(there)
        if there in wanted or game.value("must_stop", unit, here, there):
            break
    while len(trail) > 1 and not game.value("can_stop", unit, *trail[-2:]):
        trail.pop()
    return trail[1:]
