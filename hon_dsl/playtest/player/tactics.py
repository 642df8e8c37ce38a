"""What one unit can best do: the worth of each shot, assault and move."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hon_dsl.runtime import Action, Piece, Position
from hon_dsl.runtime.board import distance
from hon_dsl.runtime.play.engine import Engine

from .. import core
from ..ground import BLOCKED, Ground, Grounds, Path
from .plans import Errand, Plans

_FACES = range(1, 7)
_UNKNOWN_DEFENCE = 5
"""What it takes for a piece that keeps a secret, since its true defence might give that away."""
_A_WOUND = 0.6
_IN_THE_WAY = 0.4
_FIRING_RANGE = 3
"""How near it likes to be to an enemy that it hunts."""
_COVER = 0.45
"""What each point of defence bonus counts as, in steps."""
_DANGER_RANGE = 8
_DANGER = 0.7
"""What it counts as, in steps, to be one space nearer to an enemy within that range."""


class Option(NamedTuple):
    worth: float
    action: Action | None


NOTHING = Option(0, None)


class Tactics:
    def __init__(self, game: Engine, plans: Plans, grounds: Grounds, chance: random.Random) -> None:
        self._game = game
        self._plans = plans
        self._grounds = grounds
        self._chance = chance

    # Attacks

    def shot(self, unit: Piece, most: int) -> Option:
        """The best at one of the `most` likeliest targets that it can fire at."""
        game, best = self._game, NOTHING
        targets = self._plans.enemies if unit.on_board else []
        targets.sort(
            key=lambda it: (distance(unit, it) - 4 * self._worth(it), self._chance.random())
        )
        for foe in targets[: 2 * most]:
            if most and core.can(game, "fire", unit, foe):
                most -= 1
                defence = _UNKNOWN_DEFENCE
                if not core.secrets_of(foe):
                    defence = core.value(game, "defence_against_fire", foe, unit)
                needed = defence - core.value(game, "fire_roll", unit, foe)
                worth = min(6, max(0, 7 - needed)) / 6 * self._harm(foe)
                if worth > best.worth:
                    best = Option(worth, core.action(game, "fire", unit, foe))
        return best

    def assault(self, unit: Piece) -> Option:
        game, best, ground = self._game, NOTHING, self._grounds.of(unit)
        pace = core.value(game, "movement", unit)
        near = [it for it in self._plans.enemies if distance(unit, it) <= pace]
        if not (near and ground and core.value(game, "may_assault", unit)):
            return best
        routes = ground.routes(unit.spaces[0], pace - 1, self._occupied(unit))
        for foe in (it for it in near if core.value(game, "can_harm", unit, it)):
            beside = [it for space in foe.spaces for it in game.board.steps_from(space)]
            paths = [routes[it][0] for it in beside if it in routes and not routes[it][1]]
            if paths:
                wins, loses = self._fight(unit, foe)
                # The winner takes the ground too.
                gain = self._harm(foe) + _IN_THE_WAY * self._plans.stands_in_the_way(foe)
                worth = wins * gain - loses * self._harm(unit)
                if worth > best.worth:
                    path = min(paths, key=lambda it: len(it) + self._chance.random())
                    best = Option(worth, core.action(game, "assault", foe, path, by=unit))
        return best

    def _fight(self, unit: Piece, foe: Piece) -> tuple[float, float]:
        """The chances that the attacker wins, and that it loses."""
        game = self._game
        edge, their_dice = 0, 1
        if not core.secrets_of(foe):
            edge = core.value(game, "assault_roll", unit, foe)
            edge -= core.value(game, "defending_roll", foe, unit)
            their_dice = core.value(game, "assault_dice", foe)
        ours, theirs = _best_of(core.value(game, "assault_dice", unit)), _best_of(their_dice)
        falls = [(a + edge - b, ours[a] * theirs[b]) for a in _FACES for b in _FACES]
        return sum(it for lead, it in falls if lead > 0), sum(it for lead, it in falls if lead < 0)

    def _worth(self, unit: Piece) -> float:
        return self._plans.worth(unit) + _IN_THE_WAY * self._plans.stands_in_the_way(unit)

    def _harm(self, unit: Piece) -> float:
        is_sturdy = (
            core.secrets_of(unit)
            or core.is_a(unit, "heavy_vehicle")
            or core.attribute(unit, "steps") > 1
        )
        return self._worth(unit) * (_A_WOUND if is_sturdy else 1)

    # Moves

    def urge_to_move(self, unit: Piece) -> float:
        """It grows as the turns run out."""
        errand, ground = self._plans.errand(unit), self._grounds.of(unit)
        if not (errand and ground):
            return 0
        if not unit.on_board:
            return errand.gain
        steps = ground.steps_to(errand.spaces).get(unit.spaces[0], 0)
        if errand.quarry:
            return errand.gain * (0.2 if steps > _FIRING_RANGE + 2 else 0)
        turns = (steps + bool(errand.actions)) / max(1, core.value(self._game, "movement", unit))
        is_late = self._plans.turns_left - 2 < turns <= self._plans.turns_left
        return errand.gain * (1 if is_late else 0.3) * (steps > 0 or bool(errand.actions))

    def moves(self, unit: Piece) -> Iterator[Action | None]:
        """The move that it wants, and then the best of the rules' own routes if that is refused."""
        game, errand, ground = self._game, self._plans.errand(unit), self._grounds.of(unit)
        pace = core.value(game, "movement", unit)
        if not (errand and ground and pace):
            return
        here, taken = unit.spaces[0], self._taken(unit)
        routes = ground.routes(here, pace, self._occupied(unit))
        ends = [it for it in routes if it not in taken]
        if path := routes[self.best_space(unit, errand, ground, ends)][0]:
            yield core.action(game, "move", unit, path)
        elif ground.steps_to(errand.spaces)[here] < BLOCKED:
            return
        open_now: dict[Position, Path] = {it[-1]: it for it in core.value(game, "routes_of", unit)}
        ends = [here, *(it for it in open_now if it not in taken)]
        if (best := self.best_space(unit, errand, ground, ends)) != here:
            yield core.action(game, "move", unit, open_now[best])

    def entries(self, unit: Piece) -> Iterator[Action | None]:
        game, ground = self._game, self._grounds.of(unit)
        closed, taken = self._occupied(unit), self._taken(unit)
        pace = core.value(game, "movement", unit)
        for entrance in self.best_first(unit, core.value(game, "entrances", unit))[:4]:
            errand = self._plans.errand(unit)
            if errand and ground:
                routes = ground.routes(entrance, pace - 1, closed)
                ends = [it for it in routes if it not in taken] or [entrance]
                onward = routes[self.best_space(unit, errand, ground, ends)][0]
                yield core.action(game, "enter", unit, entrance, (entrance, *onward))
            yield core.action(game, "enter", unit, entrance, (entrance,))

    def best_first(self, unit: Piece, spaces: Sequence[Position]) -> list[Position]:
        """The free ones among them, for a unit that is coming onto the board."""
        errand, ground, taken = self._plans.errand(unit), self._grounds.of(unit), self._taken(unit)
        steps = ground.steps_to(errand.spaces) if errand and ground else {}
        cover = ground.cover if ground else {}
        noise = self._chance.random
        return sorted(
            (each for each in spaces if each not in taken),
            key=lambda it: steps.get(it, 0) - _COVER * cover.get(it, 0) + 2 * noise(),
        )

    def best_space(
        self, unit: Piece, errand: Errand, ground: Ground, spaces: Sequence[Position]
    ) -> Position:
        steps, cover, noise = ground.steps_to(errand.spaces), ground.cover, self._chance.random
        near_enough = _FIRING_RANGE if errand.quarry else 0
        threats = (
            [it.spaces[0] for it in self._plans.enemies] if self._is_wary(unit, errand) else []
        )
        pace = max(1, core.value(self._game, "movement", unit)) if threats else 0
        # A wary unit hangs back only as far as still lets it arrive in time.
        furthest = pace * (self._plans.turns_left - 1)

        def cost(space: Position) -> float:
            away = abs(steps[space] - near_enough)
            has_arrived = not errand.quarry and steps[space] == 0
            plain = away - 2 * has_arrived - _COVER * cover[space] + 0.4 * noise()
            if not threats or has_arrived:
                return plain
            x, y = space
            gaps = (max(abs(x - a), abs(y - b)) for a, b in threats)
            late = 0 if errand.quarry else max(0, steps[space] - furthest)
            return plain + _DANGER * sum(max(0, _DANGER_RANGE - it) for it in gaps) + BLOCKED * late

        return min(spaces, key=cost)

    def _is_wary(self, unit: Piece, errand: Errand) -> bool:
        return self._plans.is_precious(unit) and (self._plans.turns_left > 1 or bool(errand.quarry))

    def _taken(self, unit: Piece) -> set[Position]:
        """Where it cannot stop. It does not run over its friends."""
        return {
            it
            for other in core.value(self._game, "units")
            if other is not unit
            for it in other.spaces
        }

    def _occupied(self, unit: Piece) -> set[Position]:
        """Where it cannot pass."""
        walks = core.is_a(unit, "infantry")
        return {
            space
            for other in core.value(self._game, "units")
            if other is not unit
            if not (walks and core.is_a(other, "infantry") and other.side == unit.side)
            for space in other.spaces
        }


def _best_of(dice: int) -> dict[int, float]:
    """The chance of each face being the highest."""
    dice = max(1, dice)
    return {face: (face**dice - (face - 1) ** dice) / 6**dice for face in _FACES}
