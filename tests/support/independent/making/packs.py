"""A random pack, the base that it requires, and a stranger that also requires that."""

import random
from dataclasses import replace

from .. import switches, tree
from ..tree import CARD, NUMBER, SIDE, SPACE, YES_NO, Definition, Kind, OrNone, Slot
from .parts import NUMBERS, Scope
from .scenarios import Scenarios


def random_pack(seed):
    return _Maker(random.Random(seed)).make()


class _Maker(Scenarios):
    def __init__(self, chance):
        super().__init__(chance, None)
        self.pack = tree.Pack(
            self.some(3, 3, self.title),
            self.some(2, 3, self.word),
            tree.Terms(self.word(), self.some(2, 3, self.word)),
            Slot(self.word(), NUMBERS, ("list", [])),
        )

    def make(self):
        pack = self.pack
        if len(pack.sides) > 2 and self.sometimes(0.6):
            pack.teams = {self.word(): tuple(self.chance.sample(pack.sides, 2))}
        self._base()
        self._stranger()
        self._main()
        pack.formations = [self.tile()]
        pack.scenarios = [self.new_scenario(self._top, 4)]
        if self.sometimes(0.4):
            pack.scenarios.append(self.new_scenario(self._top, 1))
            self.scenario = pack.scenarios[0]
            pack.values.append(self._gauge(self.one_of(NUMBER, YES_NO), self.scenario))
            pack.campaign = self.campaign()
        self._instruments()
        self._examples()
        pack.titles = self.titles
        return pack

    def _instruments(self):
        """These come last, so that no random clause hooks into them."""
        self.scenario = None
        self.pack.events.append(self._dealing())
        self.crowd()
        self.pack.values += [self._gauge(tree.ListOf(it)) for it in (NUMBER, YES_NO, SPACE)]

    def _examples(self):
        pack, self.scenario = self.pack, self.pack.scenarios[0]
        inputs = [it for kind in pack.kinds for it in kind.own if it.is_input] + pack.inputs
        pack.made_up = {it: self.literal(it.type) for it in inputs}
        pack.made_up |= dict.fromkeys(tree.TERRAIN.own, ("number", 1))
        pack.examples = self.some(1, 2, self._example)

    @property
    def _top(self):
        scope = Scope().naming(*self.pack.constants, form="constant")
        return scope.changing(*self.pack.states, form="state")

    def _base(self):
        pack = self.pack
        parent = Kind(self.word(), tree.UNIT)
        other = Kind(self.word(), self.one_of(tree.PIECE, tree.UNIT))
        pack.kinds = [parent, Kind(self.word(), parent), other]
        for kind in pack.kinds:
            kind.own = self.some(1, 2, self._attribute)
            pack.counters.append(tree.Counter(self.counter_title(), kind))
            if kind.own[0].is_secret:
                kind.own.append(Slot(self.word(), YES_NO, self.literal(YES_NO)))
                kind.own[0].revealed_by = kind.own[-1]
        # For `requires`.
        pack.inputs = [tree.Input(self.word(), [], YES_NO)]
        self._more([CARD, CARD, "ability", "rule", self.one_of("ability", "option")])
        clauses = (it for each in pack.definitions for it in each.hooks + each.actions)
        attributes = (it for kind in pack.kinds for it in kind.own)
        pack.in_base = {pack.terms, pack.log, *pack.kinds, *attributes, *pack.definitions, *clauses}
        pack.in_base |= {*pack.constants, *pack.states, *pack.inputs, *pack.values, *pack.events}

    def _stranger(self):
        extended = self.one_of(*self.pack.declared("ability"))
        for each in (extended, Definition("rule", self.title(), always=True)):
            event = self.one_of(*self.pack.events)
            self.pack.strays[each] = [tree.Hook("after", event, [], [self.mark()])]

    def _main(self):
        pack = self.pack
        extensible = [it for it in pack.definitions if it.keyword != CARD]
        self.one_of(*pack.kinds).own.append(self._attribute(needs_default=True))
        self._more([CARD, *self.some(1, 3, lambda: self.one_of("rule", "ability", "option"))])
        for each in self.chance.sample(extensible, 2):
            scope = self.inside(each, self._top)
            each.hooks += [self.hook(each, scope) for _ in range(self.one_of(1, 2))]
            each.actions += [self.action(each, scope)] if self.sometimes(0.2) else []
        for each in pack.definitions:
            if each.bearer:
                each.lasts = self.one_of(None, "phase", "turn")
        for counter in pack.counters:
            abilities = [it for it in self.bearable(counter.kind) if it.keyword == "ability"]
            counter.bears = [
                self.borne(it, self.literal)._replace(markers=None)
                for it in abilities[: self.one_of(0, 1)]
            ]
        # Some words of the main pack shadow those of the base.
        for things in (pack.constants, pack.values, pack.events):
            if self.sometimes(0.3) and not any(getattr(it, "owner", None) for it in things):
                things[-1].name = things[0].name

    def _more(self, keywords):
        """Adds vocabulary, and a declaration for each keyword."""
        pack = self.pack
        pack.constants += self.some(1, 1, self._constant)
        pack.states += self.some(
            1, 2, lambda: replace(self.stored(), is_secret=self.sometimes(0.2))
        )
        definitions = []
        for keyword in keywords:
            definitions.append(self._definition(keyword))
            pack.definitions.append(definitions[-1])
        pack.inputs += self.some(1, 1, self._input)
        for _ in range(self.one_of(1, 2)):
            pack.values.append(
                self._value(self.one_of(*definitions) if self.sometimes(0.15) else None)
            )
        for _ in range(self.one_of(1, 1, 2)):
            pack.events.append(self._event())
        for each in definitions:
            scope = self.inside(each, self._top)
            each.hooks = [self.hook(each, scope) for _ in range(self.chance.randint(1, 3))]
            each.actions = [self.action(each, scope)] if self.sometimes(0.4) else []
            each.requires = self.requires(scope) if each.keyword != CARD else []

    def _constant(self):
        type_ = self.sideless_type()
        value = self.literal(type_)
        if type_ == NUMBER and self.sometimes(0.5):
            value = self.one_of(("/", value, ("number", 2)), ("-", value, self.literal(NUMBER)))
        return Slot(self.word(), type_, value)

    def _attribute(self, *, needs_default=False):
        if self.sometimes(0.7):
            return replace(self.stored(), is_secret=self.sometimes(0.2))
        type_ = self.one_of(NUMBER, NUMBER, YES_NO, self.pack.terms, OrNone(NUMBER))
        default = self.literal(type_) if needs_default or self.sometimes(0.4) else None
        return Slot(self.word(), type_, default, is_input=True)

    def _input(self):
        type_ = self.one_of(NUMBER, self.sideless_type())
        types = (NUMBER, SPACE, SIDE, self.pack.terms, *self.pack.kinds[:1])
        parameters = self._parameters(lambda: self.one_of(*types))
        return tree.Input(self.word(), parameters, type_, self.one_of(None, self.literal(type_)))

    def _parameters(self, type_):
        found = []
        for _ in range(self.chance.randint(0, 2)):
            found.append(self.slot(self._top.naming(*found), type_()))
        return found

    def _value(self, owner):
        type_ = self.one_of(NUMBER, NUMBER, NUMBERS, self.plain_type(), self.plain_type())
        made = tree.Value(self.word(), self._parameters(self.any_type), type_, owner=owner)
        scope = replace(self._top, values=tuple(self.pack.values))
        scope = scope.naming(*(owner.constants if owner else ()), form="constant")
        made.base = self.declared(type_, scope.naming(*made.parameters), 3)
        return made

    def _gauge(self, type_, owner=None):
        """A value that only shows its expressions, many of which would otherwise decide nothing."""
        made, scope = tree.Value(self.word(), [], type_, owner=owner), self._top
        if isinstance(type_, tree.ListOf):
            made.parameters = [self.slot(scope, self.pack.kinds[0])]
            scope = replace(scope, events=tuple(self.pack.events)).naming(*made.parameters)
            items = self.some(5, 5, lambda: self.of(type_.item, scope))
            items += (
                self.some(2, 2, lambda: self.on_the_board(scope, 0)) if type_ == NUMBERS else []
            )
            made.base = self.of(type_, scope) if type_.item == SPACE else ("list", items)
        else:
            made.base = self.of(type_, scope)
        return made

    def _event(self):
        made = tree.Event(self.word(), self._parameters(self.any_type))
        events = (*tree.BUILT_IN_EVENTS, *self.pack.events)
        scope = replace(self._top, values=tuple(self.pack.values), events=events, under_way=made)
        guards, scope = self.guards(scope.naming(*made.parameters), 1)
        made.steps = guards + self.block(replace(scope, may_roll=True))
        return made

    def _dealing(self):
        """Turns cards over, and now and then takes a piece out of play."""
        made = tree.Event(self.word(), [Slot(self.word(), it) for it in (SIDE, CARD, NUMBER)])
        side, card, number = (("local", it) for it in made.parameters)
        each = Slot(self.word(), CARD)
        rest = [("raise", tree.DISCARD, [("last", ("every", self.pack.kinds[0]))])]
        throw_away = ("raise", tree.DISCARD_CARD, [side, ("local", each)])
        made.steps = [
            ("for each", each, ("hand", side), None, [throw_away]),
            ("raise", tree.TAKE_CARD, [side, card]),
            ("branch", ("<", number, ("number", 0)), rest, [self.with_cards(Scope())]),
        ]
        return made

    def _definition(self, keyword):
        made, kinds = Definition(keyword, self.title()), self.pack.kinds
        if keyword == "rule":
            made.always = self.sometimes(0.4)
        elif keyword == CARD:
            made.card_class = tree.CARD_CLASSES[len(self.pack.declared(CARD)) % 2]
        elif keyword == "option":
            made.bearer, made.costs = self.one_of(tree.PIECE, *kinds[:2]), self.one_of(None, 10)
        else:
            made.bearer = self.one_of(kinds[0], *kinds)
        if keyword != CARD and not made.always:
            types = (NUMBER, NUMBER, YES_NO, self.pack.terms)
            made.parameters = self.some(0, 1, lambda: Slot(self.word(), self.one_of(*types)))
        if keyword == "ability" and self.sometimes(0.3):
            made.parameters.append(Slot(self.word(), OrNone(NUMBER)))
        made.constants = self.some(0, 1, self._constant)
        made.states = self.some(0, 1, self.stored)
        if made.bearer and self.sometimes(0.4):
            made.states.append(Slot("markers", NUMBER, ("number", 2)))
        if made.bearer:
            made.bearers_values = self.some(0, 1, lambda: self._bearers_value(made))
        made.overrides = self.earlier(made, 0.15)
        usable = [it for it in self.earlier(made, 0.3) if not (it.bearer or it.parameters)]
        made.uses = [tree.Borne(it, []) for it in usable]
        return made

    def _bearers_value(self, owner):
        """It calls no other value, and so makes no ring with a `modify` that reads it."""
        scope = replace(self.inside(owner, self._top), values=(), events=())
        if not switches.BEARERS_VALUE_TESTS_FOR_NONE:
            sure = [it for it in scope.readable if not isinstance(it[1], OrNone)]
            scope = replace(scope, readable=tuple(sure))
        own = [it for it in owner.slots if it.type == NUMBER]
        near = ("distance", ("self",), self.literal(SPACE))
        start = self.one_of(near, *(("+", near, ("own", it)) for it in own))
        base = ("+", ("min", [start, ("number", 20)]), self.of(NUMBER, scope, 1))
        return tree.Value(self.word(), [], NUMBER, base, owner)

    def _example(self):
        """It may well fail. What matters is that it fares alike however the pack is written."""
        values = [it for it in self.pack.values if it.owner not in self.pack.scenarios]
        scope = replace(self._top, values=tuple(values))
        pieces = []
        for kind in self.pack.kinds:
            pieces.append(self.create(kind, self.constant_of, self.slot(scope, kind)))
            scope = scope.naming(pieces[-1][1])
        event = self.one_of(*self.pack.events)
        when = ("raise", event, self.arguments(event, scope, 0))
        return self.title(), pieces, when, self.of(YES_NO, scope)
