"""Random scenarios, and a campaign of two."""

from dataclasses import replace

from .. import tree
from ..tree import NUMBER, SPACE, YES_NO, ListOf, Slot
from .armies import Armies
from .endings import Endings


class Scenarios(Armies, Endings):
    def new_scenario(self, top, most_hooks):
        pack = self.pack
        self.scenario = made = tree.Scenario("scenario", self.title())
        made.turns = self.one_of([2], [3], [3, 2], [2, 1])
        made.initiative = self.one_of(None, *pack.sides)
        made.states = self.some(0, 1, self.stored)
        made.inputs = self.some(1, 2, self._own_input)
        made.zones = self.some(0, 2, self._zone)
        made.placed = [self._placed(kind) for kind in pack.kinds[1:]]
        terrain = self._terrain()
        made.armies = {side: self.army() for side in self.chance.sample(pack.sides, 2)}
        for each in pack.declared("rule"):
            if not each.always and self.sometimes(0.85):
                made.uses.append(self.borne(each, self.literal))
        scope = self.inside(made, top).naming(*made.inputs, *made.zones, *made.placed, form="own")
        units = [it.subject for army in made.armies.values() for it in army if it.keyword == "unit"]
        for counter in units[:1]:
            scope = scope.reading(("named", ("text", counter.name)), counter.kind)
        made.setup = [
            self.create(pack.kinds[0], self.literal),
            *self.some(1, 2, lambda: self.with_cards(scope)),
        ]
        made.placed.append(terrain)
        made.setup += self.block(replace(scope, may_roll=True), 0) if self.sometimes(0.4) else []
        made.hooks = self.some(1, most_hooks, lambda: self.hook(made, scope))
        made.actions = self.some(0, 1, lambda: self.action(made, scope))
        made.requires = self.requires(scope)
        self.endings(made, scope)
        return made

    def _own_input(self):
        type_ = self.one_of(NUMBER, YES_NO)
        return Slot(self.word(), type_, self.one_of(None, self.literal(type_)), is_input=True)

    def _zone(self):
        def area():
            a, b = self.corner(), self.corner()
            rectangle = tuple(map(min, a, b)), tuple(map(max, a, b))
            return self.one_of(rectangle, rectangle, (a, a), self.one_of(*tree.TILES))

        side = self.one_of(None, *self.pack.sides)
        return tree.Zone(self.word(), ListOf(SPACE), side=side, areas=self.some(0, 2, area))

    def _placed(self, kind):
        return Slot(self.word(), kind, self.create(kind, self.constant_of))

    def _terrain(self):
        size = self.one_of((1, 1), (3, 1), (1, 3), (2, 2), (4, 2))
        self.pack.counters.append(
            counter := tree.Counter(self.counter_title(), tree.TERRAIN, size=size)
        )
        half = 0 if size[0] % 2 else 0.5
        centre = ("space", ("number", 7 + half), ("number", 2 + half))
        step = ("create", None, counter, tree.TERRAIN, centre, ("nobody",), [], [])
        return Slot(self.word(), tree.TERRAIN, step)

    def constant_of(self, type_):
        return ("list", []) if isinstance(type_, ListOf) else self.literal(type_)

    def campaign(self):
        first, second = self.pack.scenarios
        about = {
            NUMBER: [("number", 2)],
            YES_NO: [
                ("==", ("earlier", first, ("winner",)), ("word", it)) for it in self.pack.sides
            ],
        }
        for value in self.pack.values:
            if value.owner is first:
                about[value.type].append(("call", value, []))
        for fact in first.facts:
            about[fact.type].append(("earlier", first, ("fact", fact)))
        feeds = {it: self.one_of(*about[it.type]) for it in second.inputs}
        return tree.Campaign(self.title(), feeds, self.one_of(first, second))
