"""Finds a scenario's goals, by trying things in a spare game and reading the facts afterwards.

No game of the playtest is looked at here, so what the player learns holds none of their secrets.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from math import inf
from typing import Any

from hon_dsl.runtime import Game, HonError, Piece, Position, Question
from hon_dsl.runtime.board import distance
from hon_dsl.runtime.endings.facts import UnreportedError
from hon_dsl.runtime.phases import Phase
from hon_dsl.runtime.play import actions, listing
from hon_dsl.runtime.play.built_in_events import discard
from hon_dsl.runtime.play.deciding import fact_sheet
from hon_dsl.runtime.play.events import run_triggers
from hon_dsl.runtime.rules.handlers import Clause, Hook
from hon_dsl.runtime.rules.pieces import Unit

from . import core
from .goals import Goal, Spaces, Study, Worth
from .landmarks import are_spaces, landmarks, objectives
from .stakes import Stakes

_TURN_ENDS = (
    "end of activation phase",
    "start of supply phase",
    "end of supply phase",
    "end of turn",
)
_PHASES = (Phase.ORDER, Phase.ACTIVATION, Phase.SUPPLY)
_NOTHING = 1e-6
_NEIGHBOURS = 8
_MOST_TRIED = 12
"""Ways to begin one action at one landmark."""
_MOST_SPACES = 900
"""On a larger map, only its landmarks are tried."""


class _Lucky:
    """Shows what an action can do at its best."""

    def answer(self, question: Question) -> object:
        if question.several:
            return list(question.options[: question.several[0]])
        return question.options[-1 if question.kind == "die" else 0]


def study(spare: Game) -> Study:
    """It leaves the spare game as it found it."""
    spare.table = _Lucky()
    with spare._session.looking():
        return _Trials(spare).run()


class _Trials:
    def __init__(self, spare: Game) -> None:
        self.game = game = spare._engine
        self.is_on_core = core.is_on_core(game)
        self.stakes = Stakes(game.endings, game.layout)
        self.units: list[Any] = [it for it in game.every(Unit) if it.side in game.sides]
        self.found = Study(landmarks=landmarks(game), calm_answers=self.stakes.calm_answers())
        self.values: dict[str, set[object]] = {it.word: set() for it in self.stakes.facts}
        """What each fact has come to, in any trial."""

    def run(self) -> Study:
        game = self.game
        self.found.objectives = dict(objectives(game)) if self.is_on_core else {}
        if self.is_on_core:
            one_of_each = {(it.side, it.name): it for it in self.units}
            self.found.commands = {
                key: self._share_of_orders(it) for key, it in one_of_each.items()
            }
        with game.memo.transaction() as journal:
            if self.stakes.facts:
                game.clock.turn, game.clock.phase = game.clock.last_turn, Phase.ACTIVATION
                self._try_everything()
        game.memo.undo(journal)
        self.found.unmoved = self._unmoved()
        return self.found

    def _unmoved(self) -> list[str]:
        """A fact for each side has moved if it has for any, since one may have no way to."""
        moved = {word.partition(".")[0] for word, seen in self.values.items() if len(seen) > 1}
        idle = (it for it in self.values if it.partition(".")[0] not in moved)
        return [each for each in idle if self.stakes.matters(each)]

    def _try_everything(self) -> None:
        game = self.game
        for unit in self.units if self.is_on_core else ():
            game.place(unit, ())
        quiet: dict[str, Spaces] = dict.fromkeys(game.sides, ())
        for side in game.sides if self.is_on_core else ():
            quiet[side] = self._try_places(side)
        for side in game.sides:
            self._gather(self._army(side), quiet[side])
        for side in game.sides:
            self._try_losses(self._army(side))
        for side in game.sides:
            self._try_actions(side, ())
            for landmark in self._places:
                self._try_actions(side, landmark)
        self._try_pieces()
        for side in game.sides if self.is_on_core else ():
            self._try_fetching(side, quiet[side])

    @cached_property
    def _places(self) -> list[Spaces]:
        """The landmarks, and the edge of the map, by which a unit may be meant to leave."""
        board = self.game.board
        edge = tuple(it for it in board.spaces if len(board.steps_from(it)) < _NEIGHBOURS)
        return [*self.found.landmarks, edge] if self.is_on_core and edge else []

    def _army(self, side: str) -> list[Any]:
        return [each for each in self.units if each.side == side]

    def _gather(self, units: Iterable[Piece], where: Spaces) -> None:
        for unit in units if where else ():
            self.game.place(unit, where[:1])

    # Reading the facts

    def _after(self, change: Callable[[], object]) -> Worth | None:
        """The worth of the game once the turn has ended, or None if the rules fail."""
        game, worth = self.game, None
        with game.memo.transaction() as journal, suppress(HonError), game.running():
            change()
            for moment in _TURN_ENDS:
                with game.inside(moment, ()):
                    run_triggers(game, "at", moment)
            sheet, facts = fact_sheet(game, may_ask=False), {}
            for fact in self.stakes.facts:
                with suppress(UnreportedError):
                    facts[fact.word] = sheet[fact.word]
                    self.values[fact.word].add(facts[fact.word])
            worth = self.stakes.worth(facts)
        game.memo.undo(journal)
        return worth

    def _change(self, change: Callable[[], object], before: Worth | None = None) -> Worth:
        before, after = before or self._after(lambda: None), self._after(change)
        return {it: after[it] - before[it] if before and after else 0 for it in self.game.sides}

    # Losses

    def _try_losses(self, army: list[Any]) -> None:
        """A fact may move only after several, so they are also tried by name and all at once."""
        losses = self.found.losses
        for key in dict.fromkeys((it.side, it.name) for it in army):
            alike = [each for each in army if each.name == key[1]]
            tried = (self._share_of_loss(alike[:count]) for count in {1, len(alike)})
            losses[key] = max(tried, key=lambda it: abs(it[key[0]]))
        whole = self._share_of_loss(army) if army else {}
        for side, share in whole.items():
            rest = share - sum(losses[it.side, it.name][side] for it in army) / len(army)
            for key in {(it.side, it.name) for it in army} if rest * share > _NOTHING else ():
                losses[key][side] += rest

    def _share_of_loss(self, units: list[Any]) -> Worth:
        def lose_them() -> None:
            for unit in units:
                self._eliminate(unit)

        return {side: gain / len(units) for side, gain in self._change(lose_them).items()}

    def _eliminate(self, unit: Piece) -> None:
        game = self.game
        if not unit.in_play:
            return
        if self.is_on_core:
            foe = next((it for it in self.units if not game.allied(it.side, unit.side)), None)
            event = game.rules.events[f"{core.PACK}.eliminate_by"]
            cause = next(iter(event.parameter_types["cause"]))
            game.happen(event, (unit, foe, foe.side if foe else unit.side, cause))
        else:
            discard(game, unit)

    def _share_of_orders(self, unit: Piece) -> float:
        game, share = self.game, 0.0
        with game.memo.transaction() as journal, suppress(HonError), game.running():
            if before := core.value(game, "numbered_orders", unit.side):
                discard(game, unit)
                share = 1 - core.value(game, "numbered_orders", unit.side) / before
        game.memo.undo(journal)
        return share

    # Places

    def _try_places(self, side: str) -> Spaces:
        """Puts the whole army in each space in turn. It gives a space where that does nothing."""
        spaces, army = self.game.board.spaces, self._army(side)
        if len(spaces) > _MOST_SPACES:
            spaces = (*spaces[::_MOST_SPACES], *(it[len(it) // 2] for it in self.found.landmarks))
        worths = {it: self._after(partial(self._gather, army, (it,))) for it in spaces}
        scores = {space: round(it[side], 6) for space, it in worths.items() if it}
        if not (army and scores):
            return ()
        [(usual, _)] = Counter(scores.values()).most_common(1)
        quiet = (next(space for space, score in scores.items() if score == usual),)
        for region in self._regions({it: score for it, score in scores.items() if score > usual}):
            helpers = {it.name for it in army if self._helps_alone(it, army, region, quiet, usual)}
            names = frozenset(helpers if helpers != {it.name for it in army} else ())
            self.found.goals.append(Goal(side, region, scores[region[0]] - usual, names))
        self._try_places_together(side, quiet)
        return quiet

    def _try_places_together(self, side: str, quiet: Spaces) -> None:
        """A fact may call for several landmarks at once, none of which moves it alone."""
        army, goals = self._army(side), self.found.goals
        known = {space for each in goals if each.side == side for space in each.spaces}
        places = [it for it in self.found.landmarks if known.isdisjoint(it)]
        # The small ones are the likelier to be objectives, and the army may not cover all.
        places = sorted(places, key=len)[: len(army)]

        def score(held: list[Spaces]) -> float:
            def arrange() -> None:
                self._gather(army, quiet)
                for unit, place in zip(army, held, strict=False):
                    self._gather([unit], _middle(place))

            worth = self._after(arrange)
            return worth[side] if worth else -inf

        best, least = score(places), score([])
        if not (least > -inf and best - least > _NOTHING):
            return
        needed = places
        for place in places:
            if score(fewer := [it for it in needed if it != place]) > best - _NOTHING:
                needed = fewer
        for place in places:
            if place in needed or score([place, *needed[1:]]) > best - _NOTHING:
                goals.append(Goal(side, place, (best - least) / len(needed), frozenset()))

    def _helps_alone(
        self, unit: Piece, army: list[Any], region: Spaces, quiet: Spaces, usual: float
    ) -> bool:
        def arrange() -> None:
            self._gather(army, quiet)
            self._gather([unit], region)

        worth = self._after(arrange)
        return bool(worth and round(worth[unit.side], 6) > usual)

    def _regions(self, scores: dict[Position, float]) -> Iterator[Spaces]:
        """Groups of neighbouring spaces that score alike."""
        while scores:
            start = next(iter(scores))
            region, score = [start], scores.pop(start)
            for space in region:
                for beside in self.game.board.steps_from(space):
                    if scores.get(beside) == score:
                        region.append(beside)
                        del scores[beside]
            yield tuple(region)

    # Pieces

    def _try_pieces(self) -> None:
        """Turns over each yes or no of what is on the map, and sees which actions could do so."""
        game = self.game
        hooks = listing.timely(game, Phase.ACTIVATION) if self.is_on_core else []
        clauses = [it.clause for it in hooks if not core.is_planned(it.clause)]
        for piece in (it for it in game.every(Piece) if it.on_board and not isinstance(it, Unit)):
            for word, name in _switches(piece):
                keys = tuple({it.key: 0 for it in clauses if core.writes(game.rules, it, word)})
                turn_over = partial(game.set, piece, name, not getattr(piece, name))
                for side, gain in self._change(turn_over).items() if keys else ():
                    if gain > _NOTHING:
                        beside = game.board.around(piece, 1)
                        goal = Goal(side, beside, gain, frozenset(), keys, is_aimed=True)
                        self.found.goals.append(goal)

    def _try_fetching(self, side: str, quiet: Spaces) -> None:
        """Where something happens to a unit that stops there, tries the other places afterwards."""
        game, goals, army = self.game, self.found.goals, self._army(side)
        runner = min(army, key=lambda it: not core.is_a(it, "infantry"), default=None)
        if not (runner and quiet):
            return
        known = {(it.spaces, it.actions) for it in goals if it.side == side}
        usual = 0
        for landmark in (quiet, *self.found.landmarks):
            with game.memo.transaction() as journal, suppress(HonError), game.running():
                game.place(runner, _middle(landmark))
                with game.memo.transaction() as arrival:
                    game.happen(game.rules.events[f"{core.PACK}.finish_move"], (runner,))
                usual = len(arrival) if landmark is quiet else usual
                start = len(goals)
                for place in self._places if len(arrival) > usual else ():
                    self._try_bringing(runner, place)
                goals[start:] = (
                    replace(it, first=landmark, units=frozenset())
                    for it in goals[start:]
                    if not any(it.actions == b and distance(it.spaces, a) == 0 for a, b in known)
                )
            game.memo.undo(journal)

    def _try_bringing(self, unit: Piece, place: Spaces) -> None:
        gain = self._change(partial(self.game.place, unit, _middle(place)))[unit.side]
        if gain > _NOTHING:
            self.found.goals.append(Goal(unit.side, place, gain, frozenset()))
        else:
            self._try_actions(unit.side, place)

    # Actions

    def _try_actions(self, side: str, landmark: Spaces) -> None:
        game, army = self.game, self._army(side)
        with game.memo.transaction() as journal:
            self._gather(army, _middle(landmark))
            for unit in army if self.is_on_core else ():
                game.set(unit, core.field(unit, "extra_activation"), True)
            if before := self._after(lambda: None):
                for phase in (Phase.ACTIVATION,) if landmark else _PHASES:
                    game.clock.phase = phase
                    for clause, ways in self._ways(side, phase).items():
                        self._try_action(side, clause.key, ways, landmark, before)
        game.memo.undo(journal)

    def _ways(self, side: str, phase: Phase) -> dict[Clause, list[actions.Action]]:
        """Of each action that the player has no tactics for, whoever bears it."""
        ways: dict[Clause, list[actions.Action]] = {}
        for hook in listing.timely(self.game, phase):
            if not self._is_known(hook):
                ways.setdefault(hook.clause, []).extend(self._beginnings(side, hook))
        return ways

    def _is_known(self, hook: Hook) -> bool:
        clause = hook.clause
        attacks = core.raises(self.game.rules, clause, "attack")
        return self.is_on_core and (
            core.is_planned(clause) or (attacks and clause.pack == core.PACK)
        )

    def _try_action(
        self,
        side: str,
        key: str,
        ways: list[actions.Action],
        landmark: Spaces,
        before: Worth,
    ) -> None:
        found = self.found
        worths = [self._change(partial(self._perform, [it]), before)[side] for it in ways]
        if ways[1:] and all(abs(each) <= _NOTHING for each in worths):
            # A fact may move only once several units have done it.
            share = self._change(partial(self._perform, ways), before)[side] / len(ways)
            worths = [share] * len(ways)
        gains: dict[str, float] = {}
        for action, gain in zip(ways, worths, strict=True):
            if abs(gain) > _NOTHING:
                found.verdicts[side, key] = gain > 0 or found.verdicts.get((side, key), False)
            actor = next(
                (it for it in (action.bearer, *action.arguments) if it in self.units), None
            )
            if gain > _NOTHING and actor and landmark:
                gains[actor.name] = max(gain, gains.get(actor.name, 0))
        known = (it for it in found.goals if (it.side, it.actions) == (side, (key,)))
        if gains and not any(distance(each.spaces, landmark) <= 1 for each in known):
            found.goals.append(Goal(side, landmark, max(gains.values()), frozenset(gains), (key,)))

    def _perform(self, ways: list[actions.Action]) -> None:
        for action in ways:
            if action is ways[0] or actions.objection(self.game, action) is None:
                actions.perform(self.game, action)

    def _beginnings(self, side: str, hook: Hook) -> list[actions.Action]:
        """A legal action for each of the first few things that its first argument may be."""
        game, offers = self.game, actions.clause_of(hook).offers
        found = []
        with suppress(HonError):
            starts = [(it,) for it in listing.options(game, hook, side, ())] if offers else [()]
            for arguments in starts[:_MOST_TRIED]:
                found += listing.first_legal(game, hook, side, arguments)
        # One that needs a move first is of use at the place where that move ends.
        return [each for each in found if not any(are_spaces(it, bool) for it in each.arguments)]


def _middle(place: Spaces) -> Spaces:
    return place[len(place) // 2 :][:1]


def _switches(piece: Piece) -> Iterator[tuple[str, str]]:
    """The word and the field of each yes or no that play can change, and that all can see."""
    for each in piece.all_attributes():
        if not (each.secret or each.input) and type(getattr(piece, each.python_name)) is bool:
            yield each.word, each.python_name
