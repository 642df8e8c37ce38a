"""Plays one game twice, with the generated code and with the interpreter, in step."""

import random
from collections import Counter

from hon_dsl.runtime import Explanation, Position, RefusedError, RuleError

from .luck import Luck, plain
from .reference import Reference
from .states import state_in, state_of
from .tree import NUMBER, SIDE, SPACE, YES_NO, Kind, ListOf
from .world import FaultError, NotPermittedError, Piece, TooBigError

FAULT, REFUSED = "an error in play", "refused"


def inputs(pack):
    counters = {line.name: {"kind": line.kind.name} for line in pack.scenario.armies}
    return {"counters": counters, "terrain": []}


def compare(pack, rules, seed):
    """Raises `AssertionError` at the first difference. Counts what was compared."""
    match = _Match(pack, rules, seed)
    try:
        match.judge()
        match.play()
    except TooBigError:
        match.tally["games cut short"] += 1
    return match.tally


class _Match:
    def __init__(self, pack, rules, seed):
        self.pack, self.rules, self.chance = pack, rules, random.Random(seed)
        self.table, self.reference = Luck(pack, seed), Reference(pack, Luck(pack, seed))
        self.tally = Counter()
        self.story = []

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
        return None if isinstance(found, Explanation) else found

    def _both(self, sort, what, by_the_manual, by_the_code):
        seed = self.chance.random()
        self.table.begin(seed)
        self.reference.luck.begin(seed)
        self.reference.effort = 0
        expected, found = self._outcome(by_the_manual), self._outcome(by_the_code)
        self._same(what, expected, found)
        if expected != FAULT:
            self._same(f"questions in {what}", self.reference.luck.asked, self.table.asked)
            self.tally["dice and choices"] += len(self.table.asked)
        self.tally["errors in play" if expected == FAULT else sort] += 1
        return expected

    def judge(self):
        scenario = self.pack.scenario
        for _ in range(4):
            facts = {it: self.chance.choice(it.options) for it in scenario.facts}
            facts["turn"] = self.chance.randint(1, scenario.turns)
            words = {getattr(fact, "name", fact): value for fact, value in facts.items()}
            result = self.rules.judge(scenario.name, **words)
            found = result and (result.winner, result.tier)
            self._same(f"judging {words}", self.reference.judge(facts), found)
            self.tally["judgements"] += 1

    def play(self):
        def start():
            self.game = self.rules.start(self.pack.scenario.name, self.table, inputs(self.pack))

        if self._both("games", "the start", self.reference.start, start) == FAULT:
            return
        for _ in range(30):
            self._compare_states()
            if self.game.result:
                self.tally["results"] += 1
                return
            self._compare_values()
            self._step()

    def _step(self):
        game, reference, whim = self.game, self.reference, self.chance.random()
        moves = self._compare_moves()
        if whim < 0.3:
            event = self.chance.choice(self.pack.events)
            if (arguments := self._arguments(event)) is not None:
                self._raise(event, arguments)
        elif whim < 0.65 and moves:
            move, action = self.chance.choice(moves)
            self.story.append(str(action))
            self._both(
                "actions", "the action", lambda: reference.apply(move), lambda: game.apply(action)
            )
        else:
            self.story.append(f"the end of {reference.world.phase}")
            end = game.action("end_phase")
            self._both(
                "phases", "the end of the phase", reference.end_phase, lambda: game.apply(end)
            )

    def _raise(self, event, arguments):
        def by_the_manual():
            self.reference.raise_event(event, arguments)

        self.story.append(f"{event.name}{plain(arguments)}")
        given = self._for_the_game(event, arguments)
        self._both(
            "events", "the event", by_the_manual, lambda: self.game.happen(event.name, *given)
        )

    def _compare_moves(self):
        """Gives the legal ones in pairs, but not those that two copies offer alike."""
        moves, actions = {}, {}

        def by_the_manual():
            for it in self.reference.moves():
                key = (
                    it.action.name,
                    it.arguments,
                    it.side,
                    it.copy.definition.name,
                    it.copy.bearer,
                )
                moves.setdefault(plain(key), []).append(it)
            return sorted(map(repr, moves))

        def by_the_code():
            for it in self.game.actions():
                if it.name != "end_phase":
                    actions[plain((it.name, it.arguments, it.side, it.rule, it.bearer))] = it
            return sorted(map(repr, actions))

        if (
            self._both("lists of legal actions", "legal actions", by_the_manual, by_the_code)
            == FAULT
        ):
            return []
        return [(found[0], actions[key]) for key, found in moves.items() if len(found) == 1]

    def _compare_values(self):
        for value in self.pack.values:
            if (arguments := self._arguments(value)) is not None:
                self._compare_value(value, arguments)

    def _compare_value(self, value, arguments):
        self._both(
            "values",
            f"{value.name}{plain(arguments)}",
            lambda: plain(self.reference.value(value, arguments)),
            lambda: plain(self.game.value(value.name, *self._for_the_game(value, arguments))),
        )

    def _arguments(self, callee):
        try:
            return tuple(self._any(each.type) for each in callee.parameters)
        except IndexError:
            return None

    def _any(self, type_):
        if isinstance(type_, ListOf):
            return tuple(self._any(type_.item) for _ in range(self.chance.randint(0, 3)))
        if isinstance(type_, Kind):
            return self.chance.choice(self.reference.every(type_))
        spaces = [(1, 1), (2, 5), (4, 4), (7, 6)]
        known = {NUMBER: range(-3, 6), YES_NO: [False, True], SIDE: self.pack.sides, SPACE: spaces}
        return self.chance.choice(known.get(type_) or type_.words)

    def _for_the_game(self, callee, arguments):
        def one(it, type_):
            if isinstance(type_, ListOf):
                return [one(each, type_.item) for each in it]
            if isinstance(it, Piece):
                return next(piece for piece in self.game.pieces if piece.id == it.number)
            return Position(*it) if type_ == SPACE else it

        return [one(it, each.type) for it, each in zip(arguments, callee.parameters, strict=True)]

    def _compare_states(self):
        expected, view = state_of(self.reference), self.game.view()
        for key, found in state_in(view).items():
            self._same(key, expected.pop(key, None), found)
        self._same("what the view lacks", expected, {})
