"""Random facts and endings."""

from dataclasses import replace

from .. import tree
from ..interpreter.evaluating import Evaluator
from ..interpreter.winning import facts_in
from ..supplies import Supplies
from ..tree import NUMBER, SIDE, SIDE_OR_NOBODY, YES_NO, Slot
from .expressions import COMPARISONS
from .victories import Victories


class Endings(Victories):
    def endings(self, made, scores, scope):
        made.facts = self.some(1, 2, self._fact) + self.some(0, 1, self._name)
        made.facts += self.for_each_side(self._fact(2)) if self.sometimes(0.6) else []
        reported = made.facts[:]
        made.assumptions = self.some(0, 1, lambda: self._assumption(reported))
        computed = self.some(0, 2, lambda: self._on_the_game(scope))
        made.facts += computed
        numbers = [it for it in made.facts if it.type == NUMBER]
        if self.sometimes(0.4):
            made.facts += self._pieces_of_each_side()
            made.hooks.append(self.showing([made.facts[-1].family], scope))
        made.facts += [it for score in scores for it in score.each]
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
        made.victory = self.victory(
            made.facts, lambda: self._on_facts(known), lambda: self._on_facts(known, 0)
        )
        made.facts += self.some(0, 1, self._fact)
        # The manual does not say what becomes of a result if working out a score fails.
        safe = [
            it.family or it for it in made.facts if not {it, *facts_in(it.initial)} & {*computed}
        ]
        made.reports = [it for it in dict.fromkeys(safe) if self.sometimes(0.3)]

    def _name(self):
        type_ = self.one_of(SIDE_OR_NOBODY, self.pack.terms)
        return tree.Fact(self.word(), type_, options=self.options_of(type_))

    def _pieces_of_each_side(self):
        side, each = Slot(self.word(), SIDE), Slot(self.word(), tree.UNIT)
        is_own = ("==", (".side", ("local", each)), ("local", side))
        number = ("count", ("selection", each, ("every", tree.UNIT), is_own))
        formula = ("min", [("number", 3), number])
        fact = tree.Fact(self.word(), NUMBER, formula, options=(0, 1, 2, 3), looks_at_the_game=True)
        return self.for_each_side(fact, side)

    def _fact(self, widest=8):
        if self.sometimes(0.3):
            return tree.Fact(self.word(), YES_NO)
        least = self.one_of(-3, 0, 0, 1)
        options = tuple(range(least, least + self.chance.randint(2, widest)))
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
        numbers = [it for it in known if it[0] != "fact" or it[1].type == NUMBER]
        names = [it for it in known if it not in flags + numbers]
        flags += map(self._on_a_name, names)
        holders = [it for it in names if it[1].type == SIDE_OR_NOBODY]
        for family in dict.fromkeys(it[1].family for it in known if it[1:] and it[1].family):
            (numbers if family.type == NUMBER else flags).extend(self._on_sides(family, holders))

        def amount(depth):
            if not depth or self.sometimes(0.5):
                return self.one_of(*numbers)
            if self.sometimes(0.5):
                return (self.one_of("+", "-"), amount(depth - 1), amount(depth - 1))
            return (
                self.one_of("*", "/", "remainder"),
                amount(depth - 1),
                ("number", self.one_of(2, 3, -2)),
            )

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

    def _on_a_name(self, fact):
        words = [("word", it) for it in self.chance.sample(fact[1].options, 2)]
        form = self.one_of("is just", "==", "!=", "in")
        return (form, fact, ("list", words) if form == "in" else words[0])

    def _on_sides(self, family, holders):
        """Ways to read it other than by naming one side."""
        each, teams = Slot(self.word(), SIDE), self.pack.teams
        listed = ("list", [("word", it) for it in self.chance.sample(self.pack.sides, 2)])
        source = self.one_of(("sides",), listed, *(("team", it) for it in teams))
        things = ("comprehension", ("of side", family, ("local", each)), [("for", each, source)])
        is_number = family.type == NUMBER
        form = self.one_of(*(("sum", "min of", "max of") if is_number else ("any", "all")))
        sides = [*holders, *(("word", it) for it in teams if is_number)]
        return [(form, things), *(("of side", family, it) for it in sides)]
