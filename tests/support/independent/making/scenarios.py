"""Random scenarios, and a campaign of two."""

from dataclasses import replace

from .. import tree
from ..interpreter.winning import facts_in
from ..tree import NUMBER, SIDE, SPACE, YES_NO, ListOf, Slot
from .armies import Armies
from .endings import Endings


class Scenarios(Armies, Endings):
    def new_scenario(self, top, most_hooks):
        pack = self.pack
        self.scenario = made = tree.Scenario("scenario", self.title())
        made.turns = self.one_of([2], [3], [3, 2], [2, 1])
        made.initiative = self.one_of(None, *pack.sides)
        scores, inputs = self.scores(), self.some(1, 2, self._own_input)
        made.states = self.some(0, 1, self.stored) + [it for each in scores for it in each.each]
        if self.sometimes(0.3):
            self.for_each_side(inputs[0])
        made.inputs = [it for each in inputs for it in each.each]
        made.zones = self.some(0, 2, self._zone)
        made.placed = [self._placed(kind) for kind in pack.kinds[1:]]
        terrain = self._terrain()
        made.armies = {side: self.army() for side in self.chance.sample(pack.sides, 2)}
        for each in pack.declared("rule"):
            if not each.always and self.sometimes(0.85):
                made.uses.append(self.borne(each, self.literal))
        scope = self.inside(made, top).naming(*made.inputs, *made.zones, *made.placed, form="own")
        scope = replace(scope, families=tuple(it for it in scores + inputs if it.members))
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
        made.hooks.append(self.scoring(scores, scope))
        # The manual does not say what a change to `last_turn` means for a second part.
        made.moves_last_turn = len(made.turns) == 1 and self.sometimes(0.5)
        made.hooks += [self.moving_the_last_turn()] if made.moves_last_turn else []
        self.endings(made, scores, scope)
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
                ("==", ("earlier", first, ("winner",)), ("word", it)) for it in self.pack.contenders
            ],
        }
        for value in self.pack.values:
            if value.owner is first:
                about[value.type].append(("call", value, []))
        # A state is a fact only if an ending reads it.
        read = facts_in(first.victory)
        for fact in first.facts:
            if fact.type in about and (fact in read or not isinstance(fact, tree.Score)):
                about[fact.type].append(("earlier", first, ("fact", fact)))
        feeds = {it: self.one_of(*about[it.type]) for it in second.inputs}
        made = tree.Campaign(self.title(), feeds, self.one_of(first, second))
        if self.sometimes(0.6):
            self._keep_score(made, [it.family for it in read if it.family and it.type == NUMBER])
        return made

    def _keep_score(self, campaign, families):
        first, each = self.pack.scenarios[0], Slot(self.word(), SIDE)
        campaign.repeats, campaign.decider = self.one_of(1, 2, 3), None
        points = campaign.points = tree.Score(self.word(), NUMBER, ("number", self.one_of(0, 1)))
        points.for_each(self.pack.contenders, Slot(self.word(), SIDE))

        def change():
            form, amount = self.one_of("add", "add", "subtract", "set"), self.one_of(1, 2, 3)
            return (form, ("number", amount), ("of side", points, ("winner",)), None)

        is_of_a_tier = ("==", ("tier",), ("word", self.one_of("plain", "minor", "major", "total")))
        campaign.after_first = [change()]
        campaign.after_each = [("branch", is_of_a_tier, [change()], [change()])]
        for family in [it for it in families if isinstance(it, tree.Score)][:1]:
            amount = ("earlier", first, ("of side", family, ("local", each)))
            body = [("add", amount, ("of side", points, ("local", each)), None)]
            campaign.after_first.append(("for each", each, ("sides",), None, body))
        campaign.victory = [*self.rankings([points], None), tree.VictoryLine("draw", None, None)]
