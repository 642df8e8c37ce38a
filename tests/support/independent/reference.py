"""A game played by the manual alone: the start, actions, the clock and the endings."""

from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import NamedTuple

from .evaluating import OWN
from .happening import Happenings
from .tree import PHASES, SIDE, Kind, Moment
from .world import NOWHERE, FaultError, NotPermittedError, World

_TIERS = ["minor", None, "major", "total"]


class _UnreportedError(Exception):
    pass


class Move(NamedTuple):
    action: object
    copy: object
    arguments: tuple
    side: str


def _facts_in(expression):
    if expression[0] == "fact":
        return [expression[1]]
    return [fact for part in expression if isinstance(part, tuple) for fact in _facts_in(part)]


class Reference(Happenings):
    def __init__(self, pack, luck):
        super().__init__(pack, World(), luck)

    @contextmanager
    def _whole_or_not_at_all(self):
        before, self.effort = self.world.snapshot(), 0
        self._replacing, self._under_way = [], []
        try:
            yield
        except (FaultError, NotPermittedError):
            self.world = before
            raise

    def start(self):
        pack, scenario = self.pack, self.pack.scenario
        self.fill(
            None, [pack.log, *pack.states], {"initiative": scenario.initiative or pack.sides[0]}
        )
        for each in [scenario, *(it for it in pack.definitions if it.always)]:
            self.bring_in(each, {})
        for each in self.worked_out(scenario.uses, {}):
            self.bring_in(*each)
        for line in sorted(scenario.armies, key=lambda it: pack.sides.index(it.side)):
            for _ in range(line.copies):
                self.create(line.kind, NOWHERE, line.side, {}, self.worked_out(line.bears, {}))
        self.run(scenario.setup, self._in_scenario)
        self._settle()

    @property
    def _in_scenario(self):
        return {OWN: self.world.copies[0]}

    def moves(self):
        return [
            Move(action, copy, arguments, self._side(action, copy, names))
            for copy in self.in_force()
            for action in copy.definition.actions
            if not action.phases or self.world.phase in action.phases
            for arguments, names in self._arguments(action.parameters, {OWN: copy})
            if self._is_legal(action, dict(names))
        ]

    def _arguments(self, parameters, names, chosen=()):
        if not parameters:
            yield chosen, names
            return
        first, *rest = parameters
        for it in self.offered(first, first.initial, names):
            yield from self._arguments(rest, names | {first: it}, (*chosen, it))

    def _is_legal(self, action, names):
        rest = self.after_guards(action.steps, names)
        return rest is not None and all(
            self.can(event, [self.value_of(each, names) for each in arguments])
            for _, event, arguments in takewhile(lambda step: step[0] == "raise", rest)
        )

    def _side(self, action, copy, names):
        if action.by:
            return self.value_of(action.by, names)
        first = next(
            (it for it in action.parameters if it.type == SIDE or isinstance(it.type, Kind)), None
        )
        owner = copy.bearer or names[first]
        return owner if isinstance(owner, str) else self.world.cells[owner, ".side"]

    def apply(self, move):
        with self._whole_or_not_at_all():
            names = {OWN: move.copy} | dict(
                zip(move.action.parameters, move.arguments, strict=True)
            )
            self.run(self.after_guards(move.action.steps, names), names)
            self.triggers("at", lambda it: it == Moment("end", "action"))
            self.end_of("action")
            self._settle()

    def raise_event(self, event, arguments):
        with self._whole_or_not_at_all():
            if not self.happen(event, arguments):
                raise NotPermittedError
            self.end_of("action")
            self._settle()

    def _settle(self):
        self.world.cells |= {(piece, ".position"): NOWHERE for piece in self.world.leaving}
        self.world.leaving = ()
        at_once = self.pack.scenario.ends_at_once
        if at_once and self.world.phase != "setup":
            with suppress(_UnreportedError):
                if self._holds(at_once, {"may ask": False}):
                    self._end_if(at_once)

    def _moment(self, edge, period):
        def is_now(it):
            return it[:2] == (edge, period) and (not it.turns or self.world.turn in it.turns)

        if not self.world.result:
            self.triggers("at", is_now)
            if edge == "end":
                self.end_of(period)
            self._settle()

    def end_phase(self):
        with self._whole_or_not_at_all():
            world, scenario = self.world, self.pack.scenario
            self._moment("end", world.phase)
            if world.phase == "supply":
                self._moment("end", "turn")
                is_last = ("==", ("turn",), ("last_turn",))
                for test in filter(None, [is_last, scenario.ends_at_once, scenario.ends_early]):
                    self._end_if(test)
            if world.result:
                return
            opens_turn = world.phase in ("setup", "supply")
            world.turn += world.phase == "supply"
            world.phase = PHASES[0 if opens_turn else PHASES.index(world.phase) + 1]
            if opens_turn:
                self._moment("start", "turn")
            self._moment("start", world.phase)

    def _end_if(self, test):
        if not self.world.result and self._holds(test, {}):
            self.world.result = self.victory({})

    def _holds(self, test, names):
        """Every fact in the test is read, whether or not it settles anything."""
        return self.value_of(
            test, {it: self.value_of(("fact", it), names) for it in _facts_in(test)} | names
        )

    def fact(self, fact, names):
        if fact.initial:
            return self.value_of(fact.initial, self._in_scenario)
        if not names.get("may ask", True):
            raise _UnreportedError
        return self.luck.report(fact.name, fact.options)

    def victory(self, facts):
        *lines, otherwise = self.pack.scenario.victory
        holding = [it for it in lines if self._holds(it.condition, facts)] or [otherwise]
        return max(holding, key=lambda it: _TIERS.index(it.tier))[:2]

    def judge(self, facts):
        scenario = self.pack.scenario
        tests = filter(None, [scenario.ends_early, scenario.ends_at_once])
        is_over = facts["turn"] == scenario.turns or any(self.value_of(it, facts) for it in tests)
        return self.victory(facts) if is_over else None
