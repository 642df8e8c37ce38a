"""Picks at random among the legal actions, leaning to those that make something happen."""

import random
from collections.abc import Iterator

from hon_dsl.runtime import Action, Game
from hon_dsl.runtime.board import Position, distance

from .goals import enemies, goals, house_centres
from .shortcuts import spelled_out

SPECIAL = 3.0
"""The weight of an action that is not named below."""
WEIGHTS = {
    **dict.fromkeys(["get_away", "turn_key", "lay_explosive", "blow_bridge", "repair"], 30.0),
    **dict.fromkeys(["deploy", "give_order", "assault"], 10.0),
    "take_up_weapon": 10.0,
    "fire": 4.0,
    "move": 3.0,
    **dict.fromkeys(["throw_grenade", "fire_rifle_grenade", "fire_at_structure"], 1.0),
    **dict.fromkeys(["fire_panzerfaust", "give_special_order", "pass_object", "climb_down"], 0.5),
    **dict.fromkeys(["finish", "end_phase", "play_card", "give_bluff"], 0.3),
    **dict.fromkeys(["hold", "drop_keys", "abandon_bicycle"], 0.05),
}
BRISK_WEIGHTS = WEIGHTS | {"finish": 2.0, "end_phase": 3.0, "give_order": 6.0, "play_card": 0.1}
AIMED = ("throw_grenade", "fire_rifle_grenade", "fire_indirectly", "call_artillery", "lay_smoke")
WHIM = 0.15
"""How often it picks with no leaning at all."""
GLANCE = 40
"""How many places it compares."""


class Player:
    def __init__(self, game: Game, seed: int, *, brisk: bool, shortcuts: bool) -> None:
        self._game = game
        self._chance = random.Random(seed)
        self._temper = seed
        self._weights = BRISK_WEIGHTS if brisk else WEIGHTS
        self._shortcuts = shortcuts

    def wishes(self) -> Iterator[tuple[Action, bool]]:
        """Actions to try in turn, each with whether the game listed it as legal."""
        game, chance = self._game, self._chance
        for name in sorted(game.action_names, key=self._place_in_queue):
            for _ in range(3 if self._shortcuts else 0):
                if action := spelled_out(game, name, chance, self._temper):
                    yield action, False
            if legal := game.actions(name=name):
                yield self._pick(name, legal), True

    def _place_in_queue(self, name: str) -> float:
        return self._chance.expovariate(self._weights.get(name, SPECIAL))

    def _pick(self, name: str, legal: list[Action]) -> Action:
        any_one = self._chance.choice(legal)
        if name in ("move", "enter", "deploy"):
            unit = any_one.arguments[0]
            own = [each for each in legal if each.arguments[0] == unit]
            return self._nearest(own, goals(self._game, unit, self._temper))
        if name in AIMED and self._chance.random() < 0.3:
            return self._nearest(legal, house_centres(self._game))
        if name in AIMED:
            return self._nearest(legal, enemies(self._game, any_one.side))
        if name == "fire" and self._chance.random() > 0.5:
            # Otherwise the gear against vehicles would seldom have a target.
            return next((it for it in legal if "vehicle" in it.arguments[1].word), any_one)
        if name == "give_order":
            # A personal weapon is seldom taken up unless its owner has an order.
            owners = [it.owner for it in self._game.pieces if it.word == "personal_weapon"]
            armed = [it for it in legal if it.arguments[0] in owners]
            return armed[0] if armed and self._chance.random() < 0.3 else any_one
        return any_one

    def _nearest(self, legal: list[Action], wanted: list[Position]) -> Action:
        seen = self._chance.sample(legal, min(len(legal), GLANCE))
        if not wanted or self._chance.random() < WHIM:
            return seen[0]
        return min(seen, key=lambda it: distance(_destination(it), tuple(wanted)))


def _destination(action: Action) -> Position:
    last = action.arguments[-1]
    return last if isinstance(last, Position) else last[-1]
