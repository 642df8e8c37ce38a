"""Random scenarios, and a campaign of two."""

from dataclasses import replace
from functools import reduce

from .. import tree
from ..interpreter.evaluating import Evaluator
from ..supplies import Supplies
from ..tree import NUMBER, SPACE, YES_NO, ArmyLine, ListOf, Slot
from .clauses import Clauses
from .expressions import COMPARISONS


class Scenarios(Clauses):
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
        made.armies = {side: self._army() for side in self.chance.sample(pack.sides, 2)}
        for each in pack.declared("rule"):
            if not each.always and self.sometimes(0.85):
                made.uses.append(self.borne(each, self.literal))
        scope = self.inside(made, top).naming(*made.inputs, *made.zones, *made.placed, form="own")
        for counter in self._mustered(line for army in made.armies.values() for line in army)[:1]:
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
        self._endings(made, scope)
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
        self.pack.counters.append(counter := tree.Counter(self.title(), tree.TERRAIN, size=size))
        half = 0 if size[0] % 2 else 0.5
        centre = ("space", ("number", 7 + half), ("number", 2 + half))
        step = ("create", None, counter, tree.TERRAIN, centre, ("nobody",), [], [])
        return Slot(self.word(), tree.TERRAIN, step)

    def constant_of(self, type_):
        return ("list", []) if isinstance(type_, ListOf) else self.literal(type_)

    def _army(self):
        lines = [self.one_of(self._unit, self._unit, self.tile, self._formation)()]
        if self.sometimes(0.25):
            lines.append(
                ArmyLine(
                    "unlisted", self.title(), lines=[replace(self._unit(), bears=[], lines=[])]
                )
            )
        return [ArmyLine("group", self.title(), lines=lines)] if self.sometimes(0.2) else lines

    def _price(self):
        return self.one_of(None, 0, 5, 30)

    def _options(self, kind):
        found = [it for it in self.bearable(kind) if it.keyword == "option" and not it.parameters]
        borne = [self.borne(it, self.literal) for it in found[: self.one_of(0, 1, 1)]]
        return [ArmyLine("option", it.definition, it.markers, self._price()) for it in borne]

    def _unit(self):
        counter = self.one_of(*(it for it in self.pack.counters if tree.UNIT in it.kind.lineage))
        bears = [self.borne(it, self.literal) for it in self.bearable(counter.kind)[:2]]
        copies = self.one_of(None, 1, 2)
        return ArmyLine("unit", counter, copies, self._price(), bears, self._options(counter.kind))

    def tile(self):
        self.pack.counters.append(counter := tree.Counter(self.title(), tree.TILE))
        unit = self._unit()
        if self.sometimes(0.4):
            unit = ArmyLine("option", self.title(), costs=self._price(), lines=[unit])
        return ArmyLine(
            "tile", counter, costs=self._price(), lines=[unit, *self._options(tree.TILE)]
        )

    def _formation(self):
        formation = self.one_of(*self.pack.formations)
        return ArmyLine(
            "formation", formation, costs=self._price(), lines=self.some(0, 1, self._unit)
        )

    def _mustered(self, lines):
        return [it.subject for it in lines if it.keyword == "unit"]

    def _endings(self, made, scope):
        made.facts = self.some(2, 3, self._fact)
        reported = made.facts[:]
        made.assumptions = self.some(0, 1, lambda: self._assumption(reported))
        made.facts += self.some(0, 2, lambda: self._on_the_game(scope))
        numbers = [it for it in made.facts if it.type == NUMBER]
        if numbers and self.sometimes(0.5):
            made.facts.append(self._difference(self.one_of(*numbers), self.one_of(*numbers)))
        known = [("fact", it) for it in made.facts]
        known += [("turn",), ("part",)][: len(made.turns)]
        if len(made.turns) > 1:
            made.part_2_once = ("or", self._on_facts(known, 1), ("==", ("turn",), ("number", 2)))
            made.part_2_once = self.one_of(made.part_2_once, made.part_2_once[1])
        made.ends_early = self._on_facts(known) if self.sometimes(0.3) else None
        if self.sometimes(0.4):
            made.ends_at_once = ("and", (">", ("turn",), ("number", 1)), self._on_facts(known, 1))
        made.victory = self._victory(known)

    def _fact(self):
        if self.sometimes(0.3):
            return tree.Fact(self.word(), YES_NO)
        least = self.one_of(-3, 0, 0, 1)
        options = tuple(range(least, least + self.chance.randint(2, 8)))
        return tree.Fact(self.word(), NUMBER, options=options)

    def _on_the_game(self, scope):
        fact = replace(self._fact(), looks_at_the_game=True)
        # The prover expands arithmetic, but takes a list as a query on the game.
        fact.initial = ("first", ("list", [self.of(fact.type, scope)]))
        if fact.type == NUMBER:
            least, most = (("number", it) for it in (fact.options[0], fact.options[-1]))
            fact.initial = ("max", [least, ("min", [most, fact.initial])])
        return fact

    def _difference(self, a, b):
        options = tuple(range(a.options[0] - b.options[-1], a.options[-1] - b.options[0] + 1))
        return tree.Fact(self.word(), NUMBER, ("-", ("fact", a), ("fact", b)), options=options)

    def _assumption(self, facts):
        """It holds at least when every fact is at its least."""
        test = self._on_facts([("fact", it) for it in facts], 1)
        least = {it: it.options[0] for it in facts}
        holds = Evaluator(self.scenario, Supplies(self.pack, 0)).value_of(test, least)
        return test if holds else ("not", test)

    def _on_facts(self, known, depth=2):
        flags = [it for it in known if it[0] == "fact" and it[1].type == YES_NO]
        numbers = [it for it in known if it not in flags]

        def amount(depth):
            if not depth or self.sometimes(0.5):
                return self.one_of(*numbers)
            if self.sometimes(0.5):
                return (self.one_of("+", "-"), amount(depth - 1), amount(depth - 1))
            return (self.one_of("*", "/"), amount(depth - 1), ("number", self.one_of(2, 3, -2)))

        if depth and self.sometimes(0.4):
            both = (
                self.one_of("and", "or"),
                *self.some(2, 2, lambda: self._on_facts(known, depth - 1)),
            )
            return ("not", both) if self.sometimes(0.3) else both
        if not numbers:
            return self.one_of(*flags)
        comparison = (self.one_of(*COMPARISONS), amount(2), ("number", self.one_of(-1, 0, 1, 2, 3)))
        return self.one_of(comparison, *flags)

    def _victory(self, known):
        """Lines for one result may overlap, but each leaves out those for other results."""
        lines, tests = [], []
        for _ in range(self.chance.randint(1, 4)):
            winner, test = self._winner(), self._on_facts(known)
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
