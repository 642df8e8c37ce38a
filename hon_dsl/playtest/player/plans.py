"""Where each of a side's units is heading, and what each enemy is worth to it."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from hon_dsl.runtime import Piece, Position
from hon_dsl.runtime.play.engine import Engine

from .. import core
from ..goals import Goal, Spaces, Study
from ..ground import BLOCKED, Grounds

_A_KILL = 0.15
"""Any enemy unit is worth this much of the best goal, since it can shoot and take ground."""
_COMMAND = 0.5
"""The worth of a unit that gives all the orders of its side."""
_GUARDING = 0.5
"""The worth of standing where the enemy has something to do, beside that of doing it."""
_GUARDABLE = 6
_PRECIOUS = 0.6
_CURIOSITY = 0.1
_A_SIDE_TRIP = 0.2
_CROWDING = 0.6
_PATIENCE = 12
"""A goal that is this many steps away counts as half."""
_WAVERING = 0.1
"""Without it a near tie would fall the same way in every game, and so favour one end of the map."""


class Errand(NamedTuple):
    spaces: Spaces
    gain: float
    """From 0 to 1."""
    actions: tuple[str, ...] = ()
    is_aimed: bool = False
    quarry: Piece | None = None
    """The enemy at those spaces, if it is the goal."""


class Plans:
    def __init__(
        self, game: Engine, side: str, study: Study, grounds: Grounds, chance: random.Random
    ) -> None:
        self._game = game
        self._chance = chance
        self._side = side
        self._study = study
        self._grounds = grounds
        self._errands: dict[Piece, Errand | None] = {}
        self._carriers: dict[Spaces, Piece] = {}
        """Who has been to each place that a goal calls for beforehand."""
        self._worths: dict[tuple[str, str], float] = {}
        self._made_on: tuple[int, int] | None = None
        gains = [it.gain for it in study.goals] + [abs(it[side]) for it in study.losses.values()]
        self._best: float = max(gains, default=0) or 1
        self._goals: list[Goal] = [it for it in map(self._as_own, study.goals) if it.gain > 0]
        if not self._goals:
            curiosity = _CURIOSITY if any(gains) else 1 - _CURIOSITY
            self._goals = [Goal(side, it, curiosity, frozenset()) for it in self._sights()]
        self._goals += self._side_trips()
        self._prizes = {it: self._prizes_at(it.spaces) for it in self._goals}
        self._wanted = {space for each in self._goals for space in each.spaces}

    def _as_own(self, goal: Goal) -> Goal:
        """What the enemy gains in a place, a side can deny it there."""
        gain = goal.gain / self._best
        if goal.side == self._side:
            return replace(goal, gain=gain)
        spaces = goal.first or goal.spaces
        is_contested = any(
            it.side == self._side and spaces in (it.spaces, it.first) for it in self._study.goals
        )
        if is_contested or self._game.allied(goal.side, self._side):
            return Goal(self._side, spaces, 0, frozenset())
        # A few units cannot close a long stretch.
        share = _GUARDING * min(1, _GUARDABLE / len(spaces)) if goal.actions or goal.units else 1
        return Goal(self._side, spaces, gain * share, frozenset())

    def _side_trips(self) -> list[Goal]:
        """An objective that moves no fact may still bring something, such as a card."""
        game = self._game
        known = {it for goal in self._study.goals for it in goal.spaces}
        known.update(it for goal in self._goals for it in goal.spaces)
        pieces = (it for it in game.roster.pieces if it.on_board and core.is_a(it, "objective"))
        places = (core.value(game, "spaces_touching", each) for each in pieces)
        return [
            Goal(self._side, it, _A_SIDE_TRIP, frozenset()) for it in places if known.isdisjoint(it)
        ]

    def _prizes_at(self, spaces: Spaces) -> list[Piece]:
        """The objectives there. Once all have been carried off, the place is worth nothing."""
        pieces = self._game.roster.pieces
        objectives = (it for it in pieces if it.on_board and core.is_a(it, "objective"))
        touching = partial(core.value, self._game, "spaces_touching")
        return [each for each in objectives if set(spaces).issubset(touching(each))]

    def _is_open(self, goal: Goal, unit: Piece) -> bool:
        prizes = self._prizes[goal]
        is_gone = bool(prizes) and not any(each.on_board for each in prizes)
        return not is_gone and (not goal.units or unit.name in goal.units)

    def _sights(self) -> list[Spaces]:
        """With nothing better to go by, the marked places other than plain terrain."""
        terrain = {it.spaces for it in self._game.roster.pieces if core.is_a(it, "terrain")}
        return [each for each in self._study.landmarks if each not in terrain]

    @property
    def enemies(self) -> list[Any]:
        game, side = self._game, self._side
        units = core.value(game, "units")
        return [it for it in units if it.side in game.sides and not game.allied(it.side, side)]

    def worth(self, unit: Piece) -> float:
        """What this side would gain by an enemy's loss, or lose by that of its own."""
        if unit.side != self._side and "name" in core.secrets_of(unit):
            return _A_KILL
        if (key := (unit.side, unit.name)) not in self._worths:
            at_stake = self._study.losses.get(key, {}).get(self._side, 0)
            at_stake = -at_stake if self._game.allied(unit.side, self._side) else at_stake
            goals = (
                it for it in self._study.goals if it.side == unit.side and unit.name in it.units
            )
            needed = max((it.gain / len(it.units) for it in goals), default=0)
            command = _COMMAND * self._study.commands.get(key, 0)
            self._worths[key] = _A_KILL + command + (at_stake + needed) / self._best
        return self._worths[key]

    def is_precious(self, unit: Piece) -> bool:
        """Whether one of its own matters so much more than the rest that they should shield it."""
        if self.worth(unit) < _PRECIOUS:
            return False
        own = (it for it in core.value(self._game, "units") if it.side == self._side)
        return any(2 * self.worth(each) < self.worth(unit) for each in own)

    def stands_in_the_way(self, enemy: Piece) -> bool:
        return enemy.position in self._wanted

    def errand(self, unit: Piece) -> Errand | None:
        """It is chosen once a turn, with those of the units before it in mind."""
        clock = self._game.clock
        if self._made_on != (clock.part, clock.turn):
            self._made_on, self._errands = (clock.part, clock.turn), {}
        errand = self._errands.get(unit)
        if unit not in self._errands or (errand and errand.quarry and not errand.quarry.on_board):
            self._errands.pop(unit, None)
            errand = self._errands[unit] = self._chosen(unit)
        return (
            errand._replace(spaces=errand.quarry.spaces[:1]) if errand and errand.quarry else errand
        )

    def _chosen(self, unit: Any) -> Errand | None:
        game, ground = self._game, self._grounds.of(unit)
        if ground is None:
            return None
        starts = unit.spaces[:1] or self._starts(unit)
        xs, ys = (
            range(int(min(it)), int(max(it)) + 1) for it in zip(*starts or [(0, 0)], strict=True)
        )
        others = Counter(it.quarry or it.spaces for it in self._errands.values() if it)
        reach = max(1, core.value(game, "movement", unit)) * self.turns_left
        places = [self._leg(unit, it) for it in self._goals if self._is_open(it, unit)]

        def appeal(errand: Errand) -> float:
            if errand.quarry:
                x, y = errand.spaces[0]
                steps = max(_gap(x, xs), _gap(y, ys)) if starts else 0
            else:
                field = ground.steps_to(errand.spaces)
                steps = min((field.get(each, BLOCKED) for each in starts), default=0)
            is_too_far = steps > reach and not errand.quarry
            # Each unit that leaves by an exit scores, where a second on a hill adds little.
            crowd = 0 if errand.actions else others[errand.quarry or errand.spaces]
            gain = errand.gain * (0.3 if is_too_far else 1) * (1.5 if steps == 0 else 1)
            gain *= 1 + _WAVERING * self._chance.random()
            return gain / (1 + steps / _PATIENCE) / (1 + _CROWDING * crowd)

        # A unit that alone can reach a goal leaves the hunting to the others.
        is_needed = self.is_precious(unit) and any(unit.name in it.units for it in self._goals)
        prey = [] if is_needed else self.enemies
        hunts = (Errand(each.spaces[:1], self.worth(each), quarry=each) for each in prey)
        for errand in sorted((it for it in (*places, *hunts) if it.gain > 0), key=appeal)[::-1]:
            if not errand.quarry or core.value(game, "can_harm", unit, errand.quarry):
                return errand
        return None

    def _leg(self, unit: Piece, goal: Goal) -> Errand:
        """The first unit to reach a place where something is fetched is the one to go on."""
        carrier = self._carriers.get(goal.first)
        if goal.first and not (carrier and carrier.in_play):
            if unit.position not in goal.first:
                return Errand(goal.first, goal.gain)
            carrier = self._carriers[goal.first] = unit
        gain = goal.gain if carrier in (None, unit) else 0
        return Errand(goal.spaces, gain, goal.actions, goal.is_aimed)

    def _starts(self, unit: Piece) -> tuple[Position, ...]:
        """The spaces where a unit that is off the board may begin."""
        game = self._game
        spaces = core.value(game, "entrances", unit) or core.value(game, "deployment_zone", unit)
        return tuple(spaces)

    @property
    def turns_left(self) -> int:
        """This one included."""
        return self._game.clock.last_turn - self._game.clock.turn + 1


def _gap(at: float, span: range) -> int:
    return int(max(0, span[0] - at, at - span[-1]))
