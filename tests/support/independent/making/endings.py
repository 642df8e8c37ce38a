"""Random facts, endings and victory tables, with no gap or conflict."""

from dataclasses import replace
from functools import reduce

from .. import tree
from ..interpreter.evaluating import Evaluator
from ..supplies import Supplies
from ..tree import NUMBER, YES_NO
from .expressions import COMPARISONS, Expressions


class Endings(Expressions):
    def endings(self, made, scope):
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
