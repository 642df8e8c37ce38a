"""Random packs that are well typed and require nothing."""

import random
from dataclasses import replace
from functools import reduce

from . import names, tree
from .random_expressions import COMPARISONS, NUMBERS, Scope
from .random_steps import Steps
from .tree import NUMBER, PHASES, ROLL, SIDE, YES_NO, Definition, Hook, Kind, OrNone, Slot


def random_pack(seed):
    return _Maker(random.Random(seed)).make()


class _Maker(Steps):
    def __init__(self, chance):
        self.chance, self.taken, self._titles = chance, set(), set()
        self._extenders = {}
        pack = tree.Pack(
            chance.choice(names.TITLES),
            self.some(2, 3, self._word),
            tree.Terms(self._word(), self.some(2, 3, self._word)),
            Slot(self._word(), NUMBERS, ("list", [])),
            tree.Scenario("scenario", self._title()),
        )
        super().__init__(chance, pack, self.taken)

    def _word(self):
        self.taken.add(word := names.unused(self.chance, names.WORDS, self.taken))
        return word

    def _title(self):
        self._titles.add(title := names.unused(self.chance, names.TITLES, self._titles))
        return title

    def make(self):
        pack = self.pack
        self._kinds()
        pack.constants = self.some(1, 2, self._constant)
        pack.states = self.some(1, 3, self._stored)
        pack.values = self.some(2, 4, lambda: tree.Value(self._word(), [], self._value_type()))
        pack.events = self.some(2, 3, lambda: tree.Event(self._word(), []))
        for _ in range(self.chance.randint(3, 6)):
            pack.definitions.append(self._definition())
        pack.scenario.states = self.some(0, 1, self._stored)
        pack.scenario.facts = self.some(1, 4, self._fact)

        top = Scope().naming(*pack.constants, form="constant").changing(*pack.states, form="state")
        self._vocabulary(top)
        for each in (*pack.definitions, pack.scenario):
            self.names_sides = each is pack.scenario
            self._clauses(each, self._inside(each, top))
        self._scenario(self._inside(pack.scenario, top))
        pack.examples = self.some(1, 2, lambda: self._example(top))
        return pack

    def _kinds(self):
        parent = Kind(self._word(), tree.UNIT)
        other = Kind(self._word(), self.one_of(tree.PIECE, tree.UNIT))
        self.pack.kinds = [parent, Kind(self._word(), parent), other]
        for kind in self.pack.kinds:
            kind.own = self.some(1, 2, self._stored)

    def _sideless_type(self):
        """A default is a constant, and only a scenario can name a side."""
        type_ = self.plain_type()
        return self._sideless_type() if type_ == SIDE else type_

    def _value_type(self):
        return self.one_of(NUMBER, NUMBER, NUMBERS, self.plain_type(), self.plain_type())

    def _constant(self):
        type_ = self._sideless_type()
        value = self.literal(type_)
        if type_ == NUMBER and self.sometimes(0.5):
            value = self.one_of(("/", value, ("number", 2)), ("-", value, self.literal(NUMBER)))
        return Slot(self._word(), type_, value)

    def _stored(self):
        kind = self.one_of(*self.pack.kinds)
        if self.sometimes(0.1):
            return Slot(self._word(), tree.ListOf(kind), ("list", []))
        type_ = OrNone(self.one_of(NUMBER, kind)) if self.sometimes(0.2) else self._sideless_type()
        return Slot(self._word(), type_, self.literal(type_))

    def _parameters(self, scope, type_, most=2):
        found = []
        for _ in range(self.chance.randint(0, most)):
            found.append(self.slot(scope.naming(*found), type_()))
        return found

    def _vocabulary(self, top):
        values, events = self.pack.values, self.pack.events
        for rank, value in enumerate(values):
            value.parameters = self._parameters(top, self.any_type)
            scope = replace(top, values=tuple(values[:rank])).naming(*value.parameters)
            value.base = self.declared(value.type, scope, 3)
        for rank, event in enumerate(events):
            event.parameters = self._parameters(top, self.any_type)
            scope = replace(top, values=tuple(values), events=tuple(events[:rank]), under_way=event)
            guards, scope = self.guards(scope.naming(*event.parameters), 1)
            event.steps = guards + self.block(replace(scope, may_roll=True))

    def _definition(self):
        made = Definition(self.one_of("rule", "ability", "ability", "option"), self._title())
        if made.keyword == "rule":
            made.always = self.sometimes(0.4)
        else:
            made.bearer = self.one_of(self.pack.kinds[0], *self.pack.kinds)
        if not made.always:
            types = (NUMBER, NUMBER, YES_NO, self.pack.terms)
            made.parameters = self.some(0, 1, lambda: Slot(self._word(), self.one_of(*types)))
        made.constants = self.some(0, 1, self._constant)
        made.states = self.some(0, 1, self._stored)
        if made.bearer and self.sometimes(0.4):
            made.states.append(Slot("markers", NUMBER, ("number", 2)))
        made.overrides = self._earlier(made, 0.2)
        return made

    def _earlier(self, definition, odds):
        everyone = self.pack.definitions
        earlier = everyone[: everyone.index(definition)] if definition in everyone else everyone
        return [each for each in earlier if self.sometimes(odds)]

    def _inside(self, definition, top):
        scope = top.naming(*definition.constants, form="constant")
        scope = scope.naming(*definition.parameters, form="own")
        scope = scope.changing(*definition.states, form="own")
        scope = replace(scope, values=tuple(self.pack.values), events=tuple(self.pack.events))
        return scope.reading(("self",), definition.bearer) if definition.bearer else scope

    def _clauses(self, definition, scope):
        makers = [self._modify] * 4 + [self._trigger] * 3
        makers += [self._permission, self._permission, self._timed, self._on_rolls]
        definition.hooks = self.some(1, 4, lambda: self.one_of(*makers)(definition, scope))
        definition.actions = self.some(0, 1, lambda: self._action(definition, scope))

    def _modify(self, definition, scope):
        rank = self.chance.randrange(len(scope.values))
        value = scope.values[rank]
        scope = replace(scope, values=scope.values[:rank], events=())
        patterns, scope = self.patterns(value, scope, definition.bearer)
        guards, scope = self.guards(scope)
        if value.type == NUMBER and definition.bearer and self.sometimes(0.2):
            bonus = ("stage", self.one_of("add", "add", "subtract"), self.of(NUMBER, scope))
            return Hook("modify", value, patterns, [*guards, bonus], stacks=False)
        # The manual promises no order for what different declarations add to one list.
        may_extend = self._extenders.setdefault(value, definition) is definition
        steps = guards + self.stages(value.type, scope, may_extend=may_extend)
        return Hook("modify", value, patterns, steps, self._earlier(definition, 0.15))

    def _on_an_event(self, definition, scope):
        rank = self.chance.randrange(len(scope.events))
        event = scope.events[rank]
        scope = replace(scope, events=scope.events[:rank], under_way=event)
        patterns, scope = self.patterns(event, scope, definition.bearer)
        guards, scope = self.guards(scope)
        return event, patterns, guards, scope

    def _permission(self, definition, scope):
        event, patterns, guards, scope = self._on_an_event(definition, scope)
        forbidders = [
            each
            for each in self.pack.definitions
            if any(it.keyword == "forbid" and it.subject is event for it in each.hooks)
        ]
        if forbidders:
            return Hook("allow", event, patterns, guards, despite=[self.one_of(*forbidders)])
        return Hook("forbid", event, patterns, [*guards, ("only if", self.of(YES_NO, scope))])

    def _trigger(self, definition, scope):
        event, patterns, guards, scope = self._on_an_event(definition, scope)
        keyword, scope = self.one_of("before", "after", "instead of"), replace(scope, may_roll=True)
        if self.sometimes(0.15):
            guards.append(("only if", ("agrees", self.of(SIDE, scope.looking, 0))))
        steps = [*guards, self.mark(), *self.block(scope, 1)]
        if keyword == "instead of" and self.sometimes(0.4):
            steps.append(("raise", event, self.arguments(event, scope.looking, 0)))
        return Hook(keyword, event, patterns, steps, self._earlier(definition, 0.15))

    def _timed(self, _, scope):
        period = self.one_of(*PHASES, "turn", "action")
        moment = tree.Moment("end", period)
        if period != "action":
            moment = tree.Moment(self.one_of("start", "end"), period, self.one_of((), (1,), (1, 2)))
        guards, scope = self.guards(scope, 1)
        steps = [*guards, self.mark(), *self.block(replace(scope, may_roll=True), 1)]
        return Hook("at", moment, [], steps)

    def _on_rolls(self, _, scope):
        slot = self.slot(scope, ROLL)
        roll, scope = ("local", slot), replace(scope, events=())
        tests = [("is for", roll, it) for it in scope.values if it.type == NUMBER]
        tests += [("==", (".roller", roll), self.piece(scope)[0]), ("yes",), ("yes",)]
        steps = [("only if", self.one_of(*tests))]
        if self.sometimes(0.5):
            steps.append(("add", self.of(NUMBER, scope.naming(slot), 0), (".bonus", roll), None))
            return Hook("before", tree.ROLLING, [("bind", slot)], steps)
        steps += [("only if", ("==", (".face", roll), ("number", 1))), self._change(scope, 0)]
        return Hook("after", tree.ROLLING, [("bind", slot)], [*steps, ("reroll", roll)])

    def _action(self, definition, scope):
        types = (NUMBER, YES_NO, SIDE, self.pack.terms, *self.pack.kinds)
        parameters = [] if definition.bearer else [self.slot(scope, self.one_of(*types[2::2]))]
        scope = scope.naming(*parameters)
        for _ in range(self.one_of(0, 1, 1)):
            each = self.slot(scope, self.one_of(*types))
            if each.type == NUMBER or self.sometimes(0.2):
                each.initial = self.of(tree.ListOf(each.type), scope, 1)
            parameters.append(each)
            scope = scope.naming(each)
        phases = self.chance.sample(PHASES, self.one_of(0, 1, 2))
        by = self.of(SIDE, scope, 1) if phases and self.sometimes(0.3) else None
        guards, scope = self.guards(scope)
        opening = list(filter(None, self.some(0, 2, lambda: self._raise(scope, 0))))
        steps = guards + opening + self.block(replace(scope, may_roll=True))
        return tree.Action(self._word(), parameters, phases, by, steps)

    def _fact(self):
        if self.sometimes(0.3):
            return tree.Fact(self._word(), YES_NO)
        least = self.one_of(-3, 0, 0, 1)
        options = tuple(range(least, least + self.chance.randint(2, 8)))
        return tree.Fact(self._word(), NUMBER, options=options)

    def _scenario(self, scope):
        pack, made = self.pack, self.pack.scenario
        made.turns = self.chance.randint(2, 3)
        made.initiative = self.one_of(None, *pack.sides)
        for each in pack.definitions:
            if each.keyword == "rule" and not each.always and self.sometimes(0.85):
                made.uses.append(self.borne(each, self.literal))
        for kind in pack.kinds[:2]:
            bears = [self.borne(it, self.literal) for it in self.bearable(kind)[:2]]
            side, copies = self.one_of(*pack.sides), self.one_of(1, 2)
            made.armies.append(tree.ArmyLine(side, f"Unit {self._title()}", copies, kind, bears))
        made.setup = [self.create(kind, self.literal) for kind in reversed(pack.kinds)]
        made.setup += self.block(replace(scope, may_roll=True), 0) if self.sometimes(0.4) else []
        for fact in made.facts:
            if self.sometimes(0.5):
                fact.initial = self._formula(fact, scope)
        made.ends_early = self._on_facts() if self.sometimes(0.3) else None
        if self.sometimes(0.3):
            made.ends_at_once = ("and", (">", ("turn",), ("number", 1)), self._on_facts())
        made.victory = self._victory()

    def _formula(self, fact, scope):
        # The prover expands arithmetic, but takes a list as a query on the game.
        query = ("first", ("list", [self.of(fact.type, scope)]))
        if fact.type == YES_NO:
            return query
        least, most = (("number", it) for it in (fact.options[0], fact.options[-1]))
        return ("max", [least, ("min", [most, query])])

    def _on_facts(self, depth=2):
        facts = self.pack.scenario.facts

        def amount(depth):
            numbers = [("fact", it) for it in facts if it.type == NUMBER]
            if not depth or self.sometimes(0.5):
                return self.one_of(("turn",), *numbers, *numbers)
            if self.sometimes(0.5):
                return (self.one_of("+", "-"), amount(depth - 1), amount(depth - 1))
            return (self.one_of("*", "/"), amount(depth - 1), ("number", self.one_of(2, 3, -2)))

        if depth and self.sometimes(0.4):
            both = (self.one_of("and", "or"), self._on_facts(depth - 1), self._on_facts(depth - 1))
            return ("not", both) if self.sometimes(0.3) else both
        comparison = (self.one_of(*COMPARISONS), amount(2), ("number", self.one_of(-1, 0, 1, 2, 3)))
        return self.one_of(comparison, *(("fact", it) for it in facts if it.type == YES_NO))

    def _victory(self):
        """Lines for one result may overlap, but each leaves out those for other results."""
        lines, tests = [], []
        for _ in range(self.chance.randint(1, 4)):
            winner, test = self._winner(), self._on_facts()
            rivals = [("not", it) for other, it in tests if other != winner]
            tests.append((winner, test))
            whole = reduce(lambda a, b: ("and", a, b), rivals, test)
            lines.append(tree.VictoryLine(winner, self._tier(winner), whole))
        self.chance.shuffle(lines)
        winner = self._winner()
        return [*lines, tree.VictoryLine(winner, self._tier(winner), None)]

    def _winner(self):
        return self.one_of(*self.pack.sides, *self.pack.sides, "draw", "nobody")

    def _tier(self, winner):
        return self.one_of(None, "total", "major", "minor") if winner in self.pack.sides else None

    def _example(self, top):
        """It may well fail. What matters is that it fares alike however the pack is written."""
        scope = replace(top, values=tuple(self.pack.values))
        pieces = []
        for kind in self.pack.kinds:
            slot = self.slot(scope, kind)
            bears = [self.borne(it, self.literal) for it in self.bearable(kind)[:2]]
            pieces.append(
                (slot, ("create", kind, self.literal("space"), self.literal(SIDE), [], bears))
            )
            scope = scope.naming(slot)
        event = self.one_of(*self.pack.events)
        when = ("raise", event, self.arguments(event, scope, 0))
        return self._title(), pieces, when, self.of(YES_NO, scope)
