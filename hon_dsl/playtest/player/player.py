"""Chooses one side's actions, phase by phase."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

from hon_dsl.runtime import Action, Game, Piece, Question
from hon_dsl.runtime.board import distance
from hon_dsl.runtime.phases import Phase
from hon_dsl.runtime.play import listing
from hon_dsl.runtime.rules.handlers import Clause, Hook

from .. import core
from ..goals import Study
from ..ground import Grounds
from . import answers, sampling
from .plans import Plans
from .tactics import Option, Tactics

Wishes = Iterator[Action | None]

_MOST_IN_A_PHASE = 3
"""How often it takes one action that it has no tactics for."""
_MOST_AT_SET_UP = 40
_MOST_BEARERS = 15
"""An action that makes more pieces with that action would otherwise never run out."""
_A_GOOD_SHOT = 0.5
"""The share of a kill above which it does not look for another way to attack."""
_WHIM = 0.04
"""How often a unit that has something to do spends its activation on something untried."""
_CURIOSITY = 0.35
"""The same for one that has not."""
_BLUFFING = 0.3


class Player:
    def __init__(
        self, game: Game, side: str, study: Study, grounds: Grounds | None, seed: int
    ) -> None:
        self._game = engine = game._engine
        self._side = side
        self._study = study
        self._chance = random.Random(f"{seed}/{engine.sides.index(side)}")
        self._plans = Plans(engine, side, study, grounds, self._chance) if grounds else None
        self._tactics = (
            Tactics(engine, self._plans, grounds, self._chance) if self._plans and grounds else None
        )
        self._moment: object = None
        self._taken: Counter[Hook | Clause] = Counter()
        self._settled: set[object] = set()
        """The units and the actions that it has no more use for in this phase."""
        self._to_order: list[Any] | None = None
        self._actor: Piece | None = None

    def wishes(self, *, is_to_play: bool) -> Wishes:
        """The actions that it would take, best first. Any of them may be illegal."""
        clock = self._game.clock
        if self._moment != (moment := (clock.part, clock.turn, clock.phase)):
            self._moment, self._to_order = moment, None
            self._taken.clear()
            self._settled.clear()
        self._actor = None
        if self._plans is None:
            yield from self._without_core()
        elif not is_to_play:
            yield from self._free_actions(settle=True)
        elif clock.phase == Phase.ACTIVATION:
            yield from self._activate()
        else:
            yield from self._deploy()
            if clock.phase == Phase.ORDER:
                yield from self._free_actions(settle=True)
                yield from self._give_orders()
            elif clock.phase == Phase.SUPPLY:
                yield from self._supply()
            if clock.phase != Phase.ORDER:
                yield from self._free_actions(settle=True)
            yield core.action(self._game, "finish")

    def look_again(self) -> None:
        """The last actions of a phase are open only once every side has finished."""
        self._settled.clear()

    def answer(self, question: Question) -> object:
        has_aims = any(getattr(it, "is_interspace", False) for it in question.options[:1])
        liking = (
            self._liking(attacks=has_aims) if question.kind == "choice" else sampling.indifferent
        )
        return answers.answer(self._game, question, self._chance, liking)

    # Core's turn

    def _own(self, word: str) -> list[Any]:
        pieces = core.value(self._game, word)
        return [it for it in pieces if it.side == self._side and it not in self._settled]

    def _deploy(self) -> Wishes:
        game = self._game
        assert self._tactics
        for unit in self._own("awaiting_deployment"):
            zone = core.value(game, "deployment_zone", unit)
            spaces = self._tactics.best_first(unit, zone)
            if home := self._study.homes.get(self._side):
                spaces.sort(key=lambda it: it not in home)
            for space in spaces:
                if core.can(game, "deploy", unit, space):
                    self._actor = unit
                    yield core.action(game, "deploy", unit, space)
            self._settled.add(unit)

    def _give_orders(self) -> Wishes:
        """A unit with no order can still move in Supply, so orders go to those that would fire."""
        game, side = self._game, self._side
        if self._to_order is None:
            self._to_order = sorted(self._own("awaiting_orders"), key=self._need_of_an_order)
        for piece in [
            it for it in reversed(self._to_order) if not core.attribute(it, "shows_token")
        ]:
            if not core.can(game, "give_order", piece, core.attribute(piece, "order"), 0):
                continue
            if numbers := core.value(game, "unused_numbers", side):
                yield core.action(game, "give_order", piece, numbers[0])
            elif core.value(game, "special_orders", side):
                yield core.action(game, "give_special_order", piece)
            if not numbers:
                if self._chance.random() < _BLUFFING or core.value(game, "owed_a_token", side):
                    yield core.action(game, "give_bluff", piece)
                return

    def _need_of_an_order(self, piece: Piece) -> float:
        assert self._tactics and self._plans
        if not core.is_a(piece, "unit"):
            return self._chance.random() * _CURIOSITY
        near = min((distance(piece, it) for it in self._plans.enemies), default=0)
        shot = self._tactics.shot(piece, 1).worth + 0.2 / (1 + near)
        return shot - min(shot, self._tactics.urge_to_move(piece)) / 2 + self._chance.random() / 50

    def _activate(self) -> Wishes:
        game = self._game
        assert self._tactics
        yield from self._free_actions(settle=False)
        for piece in self._own("ready_pieces")[:1]:
            self._actor = piece
            if not core.is_a(piece, "unit"):
                yield from self._special_actions(piece, 1, 1)
            elif not core.attribute(piece, "carrier") and core.can(game, "use_activation", piece):
                yield from self._errand(piece)
                attacks = sorted(self._attacks(piece), key=lambda it: -it.worth)
                urge = self._tactics.urge_to_move(piece)
                best = max(urge, attacks[0].worth)
                is_busy = best > _A_GOOD_SHOT / 10
                is_armed = urge < _A_GOOD_SHOT and attacks[0].worth < _A_GOOD_SHOT
                yield from self._special_actions(
                    piece, _WHIM if is_busy else _CURIOSITY, _CURIOSITY if is_armed else _WHIM
                )
                yield from (it.action for it in attacks if it.worth > urge)
                yield from self._moves(piece)
                yield from (it.action for it in attacks)
            yield core.action(game, "hold", piece)

    def _attacks(self, unit: Piece) -> list[Option]:
        assert self._tactics
        return [self._tactics.shot(unit, 3), self._tactics.assault(unit)]

    def _supply(self) -> Wishes:
        for unit in self._own("ready_pieces"):
            self._settled.add(unit)
            if core.can(self._game, "use_activation", unit):
                self._actor, is_aboard = unit, core.attribute(unit, "carrier")
                yield from self._errand(unit)
                yield from self._special_actions(unit, 1 if is_aboard else _WHIM, 0)
                if not is_aboard:
                    yield from self._moves(unit)
                yield from self._special_actions(unit, _CURIOSITY, 0)

    def _moves(self, unit: Piece) -> Wishes:
        assert self._tactics
        return self._tactics.moves(unit) if unit.on_board else self._tactics.entries(unit)

    # Actions that it has no tactics for

    def _hooks(self) -> list[Hook]:
        game, side = self._game, self._side
        most = _MOST_AT_SET_UP if game.clock.phase == Phase.SETUP else _MOST_IN_A_PHASE
        return [
            each
            for each in listing.hooks_now(game)
            if self._taken[each] < most and self._taken[each.clause] < most + _MOST_BEARERS
            if not (self._plans and core.is_planned(each.clause))
            if self._study.verdicts.get((side, each.clause.key), True)
        ]

    def _sample(self, hook: Hook, *, counts: bool = True) -> Wishes:
        attacks = core.raises(self._game.rules, hook.clause, "attack")
        liking = self._liking(attacks=attacks)
        if action := sampling.sample(self._game, hook, self._side, self._chance, liking):
            self._taken.update([hook, hook.clause] * counts)
            yield action

    def _liking(self, *, attacks: bool) -> sampling.Liking:
        plans, actor = self._plans, self._actor
        if plans is None:
            return sampling.indifferent
        if attacks:
            units = core.value(self._game, "units")
            enemies = plans.enemies
            return sampling.for_an_attack([it for it in units if it not in enemies], enemies)
        errand = actor and core.is_a(actor, "unit") and plans.errand(actor)
        return sampling.towards(errand.spaces if errand else (), actor)

    def _takes_an_activation(self, hook: Hook) -> bool:
        return core.raises(self._game.rules, hook.clause, "use_activation")

    def _errand(self, unit: Piece) -> Wishes:
        """The action that its goal calls for, once that could be in reach."""
        assert self._plans
        errand = self._plans.errand(unit)
        pace = core.value(self._game, "movement", unit)
        if not (errand and errand.actions and distance(unit, errand.spaces) <= pace):
            return
        liking = sampling.towards(errand.spaces, unit, is_aimed=errand.is_aimed)
        for hook in (it for it in self._hooks() if it.clause.key in errand.actions):
            yield sampling.sample(self._game, hook, self._side, self._chance, liking)

    def _special_actions(self, piece: Any, others: float, attacks: float) -> Wishes:
        """Each that takes an activation is looked at with one of these two chances."""
        looks = self._chance.random()
        for hook in self._hooks() if looks < max(others, attacks) else ():
            bearer, rules = hook.instance.bearer, self._game.rules
            is_anothers = (
                bearer not in (None, piece)
                and core.is_a(bearer, "unit")
                and bearer is not core.attribute(piece, "carrier")
            )
            odds = attacks if core.raises(rules, hook.clause, "attack") else others
            if self._takes_an_activation(hook) and not is_anothers and looks < odds:
                yield from self._sample(hook)

    def _free_actions(self, *, settle: bool) -> Wishes:
        """Cards and the like. If `settle`, one that has nothing to offer is not tried again."""
        for hook in self._hooks():
            if hook in self._settled or self._takes_an_activation(hook):
                continue
            is_wanted = (self._side, hook.clause.key) in self._study.verdicts
            if is_wanted or self._game.clock.phase == Phase.SETUP or self._chance.random() < 0.5:
                yield from self._sample(hook, counts=not is_wanted)
            if settle:
                self._settled.add(hook)

    def _without_core(self) -> Wishes:
        """What helps comes first. It passes now and then, so that the phase ends."""
        hooks = self._hooks()
        self._chance.shuffle(hooks)
        hooks.sort(key=lambda it: (self._side, it.clause.key) not in self._study.verdicts)
        for hook in hooks:
            if (self._side, hook.clause.key) in self._study.verdicts or self._chance.random() < 0.8:
                yield from self._sample(hook)
