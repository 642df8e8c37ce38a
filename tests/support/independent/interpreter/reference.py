"""A game played by the manual alone: the start, actions, the clock and the endings."""

from contextlib import contextmanager, suppress
from itertools import product, takewhile
from typing import NamedTuple

from ..tree import END_PHASE, PHASES, SIDE, TERRAIN, Kind, Moment, Score
from . import board
from .happening import Happenings
from .mustering import muster
from .winning import facts_behind, facts_in, result_of
from .world import OWN, FaultError, ImpossibleFactsError, NotPermittedError


class Move(NamedTuple):
    action: object
    copy: object
    arguments: tuple
    side: str


def _only_names(step):
    return step[0] == "let" and not _rolls(step[2])


def _rolls(it):
    is_nested = isinstance(it, tuple | list)
    return any(map(_rolls, it)) if is_nested else it in ("roll", "roll as")


class Reference(Happenings):
    @contextmanager
    def _whole_or_not_at_all(self):
        before, self.effort = self.world.snapshot(), 0
        self._replacing, self._under_way = [], []
        try:
            yield
        except (FaultError, NotPermittedError, ImpossibleFactsError):
            self.world = before
            raise

    def start(self, fed):
        """`fed` has the inputs that a campaign supplies."""
        pack, scenario, cells = self.pack, self.scenario, self.world.cells
        built_in = {"initiative": scenario.initiative or pack.sides[0], "aside": frozenset()}
        self.fill(None, [pack.log, *pack.states], built_in)
        cells[None, "shown"], cells[None, "last_turn"] = frozenset(), scenario.turns[0]
        known = {it: self.input(it) for it in scenario.inputs} | fed
        known |= {it: board.zone(it.areas) or self.input(it) for it in scenario.zones}
        own = self.bring_in(scenario, known)
        for side in pack.sides:
            self.fill(side, [], {"deck": self.supplies.deck(side), "hand": (), "discards": ()})
            cells[side, "thought aside"], cells[side, "gone unseen"] = frozenset(), 0
        # Unsaid: a card that starts in a deck stays in force when it is removed.
        cards = [card for side in pack.sides for card in cells[side, "deck"]]
        for each in cards + [it for it in pack.definitions if it.always]:
            self.put_in_force(each)
        # Unsaid: terrain is oldest, then what is placed, then the armies in the order of `sides`.
        given = {".side": "nobody"} | dict.fromkeys(TERRAIN.own, 1)
        self.place(self.create(None, TERRAIN, given, []), self.supplies.terrain())
        for each in scenario.placed:
            self.run([each.initial], {})
            cells[own, each] = self.world.pieces[-1]
        for side in pack.sides:
            muster(self, scenario.armies.get(side, ()), {".side": side})
        # Unsaid: an error in one `require` comes before a refusal by another.
        tests = [(it, {OWN: copy}) for copy in self.world.copies for it in copy.definition.requires]
        if False in [self.value_of(*it) for it in tests]:
            raise NotPermittedError
        self.carry_out(scenario.setup, self._in_scenario)
        self._settle()

    @property
    def _in_scenario(self):
        return {OWN: self.world.copies[0]}

    def moves(self):
        self.had_nothing_to_pick = False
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
        offered = self.offered(first, first.initial, names)
        self.had_nothing_to_pick |= not offered
        for it in offered:
            yield from self._arguments(rest, names | {first: it}, (*chosen, it))

    def attempt(self, move):
        """An action that a player spelled out."""
        action, names = move.action, {OWN: move.copy}
        # Unsaid: its side is worked out first, which may fail.
        self._side(
            action, move.copy, names | dict(zip(action.parameters, move.arguments, strict=True))
        )
        if action.phases and self.world.phase not in action.phases:
            raise NotPermittedError
        for slot, it in zip(action.parameters, move.arguments, strict=True):
            is_free = action.only_suggests and slot.initial
            if not is_free and it not in self.offered(slot, slot.initial, names):
                raise NotPermittedError
            names[slot] = it
        if not self._is_legal(action, names):
            raise NotPermittedError
        self.apply(move)

    def _is_legal(self, action, names):
        rest = self.after_guards(action.steps, names)
        # Unsaid: an event still opens the steps when it follows a `let` that does not roll.
        for _, slot, value in takewhile(_only_names, rest or ()):
            names[slot], rest = self.value_of(value, names), rest[1:]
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
            self.carry_out(move.action.steps, names)
            self.triggers("at", lambda it: it == Moment("end", "action"))
            self.end_of("action")
            self._settle()

    def raise_event(self, event, arguments):
        with self._whole_or_not_at_all():
            if not self.happen(event, arguments):
                raise NotPermittedError
            self.end_of("action")
            self._settle()

    def report(self, facts):
        with self._whole_or_not_at_all():
            self.check(facts)
            self.world.reported |= facts
            self._settle()

    def _settle(self):
        self._clear_away_the_fallen()
        at_once = self.scenario.ends_at_once
        if not at_once or self.world.phase == "setup":
            return
        if all(self._holds(at_once, facts) for facts in self._all_that_may_be_reported()):
            self.world.result = self.victory({})

    def _clear_away_the_fallen(self):
        """Unsaid: if an ability lasts, its bearer keeps its position, for every rule to read."""
        world = self.world
        lasting = {(it.bearer, it.definition.lasts) for it in self.lasting()}
        world.fallen = tuple(it for it in world.fallen if it in lasting or it[0] in world.held)
        held = frozenset(piece for piece, _ in world.fallen)
        for piece in {*world.leaving, *world.held} - held:
            self.place(piece, ())
        world.leaving, world.held = (), held

    def _all_that_may_be_reported(self):
        at_stake = facts_behind([self.scenario.ends_at_once, self.scenario.assumptions])
        unknown = [it for it in at_stake if not (it.initial or it in self.world.reported)]
        for values in product(*(it.options for it in unknown)):
            with suppress(ImpossibleFactsError):
                self.check(facts := dict(zip(unknown, values, strict=True)))
                yield facts

    def _moment(self, edge, period):
        def is_now(it):
            # Unsaid: a turn with no `part` is that turn of every part.
            is_due = self.world.turn in it.turns or not it.turns
            return it[:2] == (edge, period) and is_due and it.part in (None, self.world.part)

        if not self.world.result:
            self.triggers("at", is_now)
            if edge == "end":
                self.end_of(period)
                # The end of a turn belongs to its last phase.
                self.end_of("phase")
            self._settle()

    def may_end_phase(self):
        return self.can(END_PHASE, ())

    def end_phase(self):
        with self._whole_or_not_at_all():
            if not self.may_end_phase():
                raise NotPermittedError
            world = self.world
            self._moment("end", world.phase)
            if world.phase == "supply":
                self._moment("end", "turn")
                self._end_turn()
            if world.result:
                return
            opens_turn = world.phase in ("setup", "supply")
            world.phase = PHASES[0 if opens_turn else PHASES.index(world.phase) + 1]
            if opens_turn:
                self._moment("start", "turn")
            self._moment("start", world.phase)

    def _end_turn(self):
        world = self.world
        world.result = world.result or self._ending({})
        if not world.result:
            is_new_part = self._part_2_begins({})
            world.part, world.turn = (2, 1) if is_new_part else (world.part, world.turn + 1)
            world.reported = {}

    def _ending(self, facts, is_last=(">=", ("turn",), ("last_turn",))):
        """The result, if the game is over as this turn ends."""

        def holds(test):
            return test and self._holds(test, facts)

        scenario = self.scenario
        is_over = holds(scenario.ends_at_once) or (
            not self._part_2_begins(facts) and (holds(is_last) or holds(scenario.ends_early))
        )
        return self.victory(facts) if is_over else None

    def _part_2_begins(self, facts):
        once = self.scenario.part_2_once
        return once and self.value_of(("part",), facts) == 1 and self._holds(once, facts)

    def _holds(self, test, names):
        """Every fact in the test is read, whether or not it settles anything."""
        return self.value_of(
            test, {it: self.value_of(("fact", it), names) for it in facts_in(test)} | names
        )

    def fact(self, fact, names):
        if isinstance(fact, Score):
            return self.world.cells[self.world.copies[0], fact]
        side = {fact.parameter: fact.whose}
        if fact.looks_at_the_game:
            return self.value_of(fact.initial, self._in_scenario | side)
        if fact.initial:
            return self._holds(fact.initial, names | side)
        return self.world.reported.get(fact, self.luck.facts[fact.name])

    def check(self, facts):
        if not all(self._holds(it, facts) for it in self.scenario.assumptions):
            raise ImpossibleFactsError

    def victory(self, facts):
        return result_of(
            self.scenario.victory, self.pack, lambda it, names: self._holds(it, facts | names)
        )

    def scores(self, facts, given):
        """`given` has the words of the facts that the players have reported."""
        return {
            it.name: self.value_of(("fact", it), facts)
            for it in facts_in(self.scenario.reports)
            if all(each.initial or each.name in given for each in facts_behind(it))
        }

    def judge(self, facts):
        self.check(facts)
        if self.scenario.moves_last_turn:
            return self._ending(facts, is_last=("yes",))
        return self._ending(facts)

    def hand_on(self, expression):
        """What a campaign reads from this game."""
        return self.value_of(expression, {"winner": self.world.result[0]})
