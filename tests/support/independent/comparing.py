"""Plays one game twice, with the generated code and with the interpreter, in step."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial
from unittest.mock import patch

from hon_dsl.runtime import Explanation, FactError, Position, RefusedError, RuleError
from hon_dsl.runtime.play import commuting

from . import switches
from .interpreter.campaigning import Ledger
from .interpreter.reference import Move, Reference
from .interpreter.winning import facts_behind
from .interpreter.world import (
    DisputedError,
    FaultError,
    ImpossibleFactsError,
    NotPermittedError,
    Piece,
    TooBigError,
)
from .luck import Luck, plain
from .states import state_in, state_of
from .supplies import Supplies, any_value
from .tree import SPACE, Kind, ListOf, Score

FAULT, REFUSED, IMPOSSIBLE = "errors in play", "refusals", "impossible facts"
_MOST_STEPS = 40


def compare(pack, rules, seed):
    """Raises `AssertionError` at the first difference. Counts what was compared."""
    match = _Match(pack, rules, seed)
    try:
        # The manual does not say exactly which ties are spared. `test_ties.py` tests that.
        with patch.object(commuting, "independent", return_value=None):
            if pack.campaign:
                match.play_the_campaign()
            else:
                [only] = pack.scenarios
                match.play(only, {}, lambda *given: rules.start(only.name, *given))
    except TooBigError:
        match.tally["games cut short"] += 1
    except DisputedError:
        match.tally["games stopped at a disputed case"] += 1
    return match.tally


class _Match:
    def __init__(self, pack, rules, seed):
        self.pack, self.rules, self.chance = pack, rules, random.Random(seed)
        self.supplies, self.table = Supplies(pack, seed), Luck()
        self.tally = Counter()
        self.story = []
        self.truth = {}
        """What the players would report."""
        names = Counter(it.name for it in pack.values + pack.events)
        self._shadowed = {name for name, count in names.items() if count > 1}

    def _same(self, what, expected, found):
        assert expected == found, (
            f"{what}\n  by the manual: {expected}\n  by the code:   {found}\n  after {self.story}"
        )

    def _outcome(self, attempt):
        try:
            found = attempt()
        except (FaultError, RuleError) as error:
            self.story.append(f"({error})")
            return FAULT
        except (NotPermittedError, RefusedError):
            return REFUSED
        except (ImpossibleFactsError, FactError) as error:
            self.story.append(f"({error})")
            return IMPOSSIBLE
        return None if isinstance(found, Explanation) else found

    def _both(self, sort, what, by_the_manual, by_the_code, *, may_miss_errors=False):
        seed, luck = self.chance.random(), self.reference.luck
        self.table.begin(seed, self.truth)
        luck.begin(seed, self.truth)
        self.reference.effort = 0
        expected, found = self._outcome(by_the_manual), self._outcome(by_the_code)
        if not (may_miss_errors and expected == FAULT):
            self._same(what, expected, found)
        if expected != FAULT:
            self._same(f"questions in {what}", luck.asked, self.table.asked)
            self.tally["dice and choices"] += len(luck.asked)
        self.tally[expected if expected in (FAULT, REFUSED, IMPOSSIBLE) else sort] += 1
        return expected

    def play_the_campaign(self):
        plan, (first, second) = self.pack.campaign, self.pack.scenarios
        campaign, ledger = self.rules.campaign(plan.name), Ledger(self.pack)
        for scenario in [first] * plan.repeats + [second]:
            self._same("the next scenario", scenario.name, campaign.next_scenario)
            feeds = plan.feeds if scenario is second else {}
            fed = {slot: self.reference.hand_on(it) for slot, it in feeds.items()}
            if not self.play(scenario, fed, campaign.start_next):
                return
            campaign.finish(self.game)
            ledger.finish(self.reference)
            self._same("the campaign's states", ledger.states, dict(campaign.states))
            self.tally["campaigns' scores"] += bool(plan.points)
        self._same("the campaign", ledger.result(), (campaign.result.winner, campaign.result.tier))
        self.tally["campaigns" if plan.decider else "campaigns' tables"] += 1

    def play(self, scenario, fed, start):
        """Gives the result, if it comes to one."""

        def by_the_code():
            self.game = start(self.table, self.supplies.as_inputs(scenario, fed))

        self.scenario, self.reference = (
            scenario,
            Reference(scenario, self.supplies, Luck(self.rules)),
        )
        self.truth = self.truth | _by_word(self._possible_facts())
        for facts in (self._any_facts, *[self._possible_facts] * 3):
            self._judge(facts())
        if self._both("games", "the start", lambda: self.reference.start(fed), by_the_code):
            return None
        for _ in range(_MOST_STEPS):
            self._compare_states()
            if self.game.result:
                for slot in scenario.inputs:
                    found = self.game.value(slot.name)
                    self._same(slot.name, fed.get(slot, self.reference.input(slot)), found)
                self._compare_results()
                self.tally["results"] += 1
                return self.reference.world.result
            self._compare_values()
            self._step()
        return None

    def _compare_results(self):
        reference, asked = self.reference, self.table.facts_asked
        needed = set(map(plain, self._needed_facts()))
        self._same("the facts that were asked for needlessly", set(), asked - needed)
        # A game that ends as a turn starts may have asked in the turn before, and forgotten.
        shown = [it for it in self.scenario.facts if it.name in dict(self.game.result.scores)]
        is_fresh = reference.world.phase == "supply"
        given = asked if is_fresh else asked & set(map(plain, facts_behind(shown)))
        given |= set(map(plain, reference.world.reported))
        expected = self._in_full(reference.world.result, reference.scores({}, given))
        self._same("the result", expected, _in_full(self.game.result))

    def _in_full(self, result, scores):
        winner, tier = result
        self.tally["reported scores"] += len(scores)
        self.tally["wins of a team"] += winner in self.pack.teams
        return (
            winner,
            tier,
            {it for it in self.pack.sides if self.pack.team_of(it) == winner},
            scores,
        )

    def _needed_facts(self):
        it = self.scenario
        return facts_behind(
            [it.victory, it.assumptions, it.ends_early, it.ends_at_once, it.part_2_once]
        )

    def _any_facts(self):
        """Of those that players report."""
        return {it: self.chance.choice(it.options) for it in self.scenario.facts if not it.initial}

    def _possible_facts(self):
        while True:
            with suppress(ImpossibleFactsError):
                self.reference.check(facts := self._any_facts())
                return facts

    def _judge(self, facts):
        scenario = self.scenario
        needed, shown = self._needed_facts(), facts_behind(scenario.reports)
        # A state is a fact only if something reads it as one.
        read = {it.family or it for it in needed + shown}
        facts |= {
            it: self.chance.choice(it.options)
            for it in scenario.facts
            if it.looks_at_the_game and (not isinstance(it, Score) or (it.family or it) in read)
        }
        for it in shown:
            if not it.initial and it not in needed and self.chance.random() < 0.3:
                del facts[it]
        part = self.chance.randint(1, len(scenario.turns))
        facts["turn"] = self.chance.randint(1, scenario.turns[part - 1])
        facts |= {"part": part} if scenario.part_2_once else {}

        def by_the_code():
            result = self.rules.judge(scenario.name, **_by_word(facts))
            return result and _in_full(result)

        def by_the_manual():
            result = self.reference.judge(facts)
            return result and self._in_full(result, self.reference.scores(facts, _by_word(facts)))

        self._both("judgements", f"judging {_by_word(facts)}", by_the_manual, by_the_code)

    def _step(self):
        game, reference, whim = self.game, self.reference, self.chance.random()
        moves = self._compare_moves()
        if whim < 0.3:
            self._raise()
        elif whim < 0.33:
            self._report()
        elif whim < 0.42:
            self._spell_out()
        elif whim < 0.66 and moves:
            move, action = self.chance.choice(moves)
            self.story.append(str(action))
            self._both(
                "actions", "the action", lambda: reference.apply(move), lambda: game.apply(action)
            )
        else:
            self.story.append(f"the end of {reference.world.phase}")
            if not reference.world.reported:
                self.truth = _by_word(self._possible_facts())
            end = game.action("end_phase")
            self._both(
                "phases", "the end of the phase", reference.end_phase, lambda: game.apply(end)
            )

    def _spell_out(self):
        """Any action with any arguments, legal or not."""
        reference = self.reference
        offers = [
            (action, copy)
            for copy in reference.in_force()
            if len(reference.copies_of(copy.definition, copy.bearer)) == 1
            for action in copy.definition.actions
        ]
        for action, copy in self.chance.sample(offers, min(len(offers), 1)):
            for _, arguments, given in self._calls([action]):
                self._attempt(Move(action, copy, arguments, None), given)

    def _attempt(self, move, given):
        game, name, bearer = self.game, move.action.name, move.copy.bearer
        by = bearer and game.piece(bearer.number)
        self.story.append(f"trying {name}{plain(move.arguments)} by {by}")
        self._both(
            "actions",
            "the attempt",
            lambda: self.reference.attempt(move),
            lambda: game.apply(game.action(name, *given, by=by)),
        )

    def _report(self):
        facts = self._any_facts()
        words = _by_word(facts)
        self.story.append(f"reporting {words}")
        if not self._both(
            "reports",
            "the report",
            lambda: self.reference.report(facts),
            lambda: self.game.report(**words),
        ):
            self.truth = words

    def _raise(self):
        # The last has a crowd of triggers.
        events = [self.pack.events[-1], *self.pack.events]
        for event, arguments, given in self._calls([self.chance.choice(events)]):
            self.story.append(f"{event.name}{plain(arguments)}")
            self._both(
                "events",
                "the event",
                partial(self.reference.raise_event, event, arguments),
                partial(self.game.happen, event.name, *given),
            )

    def _compare_moves(self):
        """Gives the legal ones in pairs, but not those that two copies offer alike."""
        moves, actions, is_disputed = {}, {}, False

        def by_the_manual():
            nonlocal is_disputed
            for it in self.reference.moves():
                key = (it.action, it.arguments, it.side, it.copy.definition, it.copy.bearer)
                moves.setdefault(plain(key), []).append(it)
            is_disputed = self.reference.had_nothing_to_pick
            return sorted(map(repr, moves)), self.reference.may_end_phase()

        def by_the_code():
            try:
                listed = self.game.actions()
            except RuleError as error:
                if is_disputed and not switches.GUARD_WITH_NOTHING_TO_PICK:
                    raise DisputedError from error
                raise
            for it in listed:
                if it.name != "end_phase":
                    actions[plain((it.name, it.arguments, it.side, it.rule, it.bearer))] = it
            return sorted(map(repr, actions)), any(it.name == "end_phase" for it in listed)

        # hon reads a guard as early as it can, and so may never work out a list that would fail.
        sort = "lists of legal actions"
        if self._both(sort, sort, by_the_manual, by_the_code, may_miss_errors=True) == FAULT:
            return []
        return [(found[0], actions[key]) for key, found in moves.items() if len(found) == 1]

    def _compare_values(self):
        for each in self._calls(it for it in self.pack.values if not it.owner):
            self._compare_value(*each)

    def _compare_value(self, value, arguments, given):
        self._both(
            "values",
            f"{value.name}{plain(arguments)}",
            lambda: plain(self.reference.value(value, arguments)),
            lambda: plain(self.game.value(value.name, *given)),
        )

    def _calls(self, callees):
        """Each that can be called, with arguments for the interpreter and the same for the game."""
        for callee in callees:
            types = [it.type for it in callee.parameters]
            try:
                arguments = tuple(map(self._any, types))
            except IndexError:
                continue
            if callee.name not in self._shadowed:
                yield callee, arguments, list(map(self._for_the_game, arguments, types))

    def _any(self, type_):
        if isinstance(type_, ListOf):
            return tuple(self._any(type_.item) for _ in range(self.chance.randint(0, 3)))
        if isinstance(type_, Kind):
            return self.chance.choice(self.reference.every(type_))
        return any_value(self.pack, type_, self.chance)

    def _for_the_game(self, it, type_):
        if isinstance(type_, ListOf):
            return [self._for_the_game(each, type_.item) for each in it]
        if isinstance(it, Piece):
            return self.game.piece(it.number)
        return Position(*it) if type_ == SPACE else plain(it)

    def _compare_states(self):
        for side in (None, self.chance.choice(self.pack.sides)):
            expected = state_of(self.reference, side)
            for key, found in state_in(self.game.view(side)).items():
                self._same(
                    f"{key}, as {side or 'the referee'} sees it", expected.pop(key, None), found
                )
            self._same("what the view lacks", expected, {})


def _in_full(result):
    return result.winner, result.tier, set(result.sides), dict(result.scores)


def _by_word(facts):
    return {plain(fact): value for fact, value in facts.items()}
