"""A scenario's facts and endings, as terms for the solver."""

from collections.abc import Sequence
from contextlib import suppress

from hon_dsl.checks.logic.arithmetic import Arithmetic, Division, UnsoundError, literal
from hon_dsl.checks.logic.solver import Solver, UndecidedError, all_of, any_of, negated, number
from hon_dsl.model import Model, builtins
from hon_dsl.model.endings import facts_read
from hon_dsl.model.symbols import Definition, Fact
from hon_dsl.syntax import ast

from .proof import Witness


class Endings(Arithmetic):
    def __init__(self, model: Model, solver: Solver, scenario: Definition) -> None:
        super().__init__(model, solver)
        self.scenario = scenario
        self.lines = ast.only(ast.Fact, scenario.body)
        self.facts = {line: model.meaning(line.name, Fact) for line in self.lines}
        clock = ["part", "turn"] if scenario.turns[1:] else ["turn"]
        self.names = {word: solver.declare("Int") for word in clock}
        self.names |= {
            it.word: solver.declare("Int" if it.bounds else "Bool") for it in self.facts.values()
        }
        self.divisions_in: dict[ast.Node, list[Division]] = {}
        self.derived = {
            line: line.formula
            for line, it in self.facts.items()
            if line.formula and not it.is_query
        }
        self.is_safe = {word: solver.declare("Bool") for word in self.names}
        """Whether a fact, and each that it follows from, is in range and divides by no zero."""
        self._lay_out_clock()
        for line in self.lines:
            self._lay_out_fact(line)

    def other(self, expr: ast.Expr) -> str:
        if isinstance(expr, ast.Membership) and isinstance(expr.collection, ast.ListLiteral):
            item = self.repeated(expr.item)
            inside = any_of(*(f"(= {item} {self.term(it)})" for it in expr.collection.items))
            return negated(inside) if expr.negated else inside
        meaning = self.model.meanings.get(expr)
        if not (isinstance(meaning, Fact) or meaning in builtins.CLOCK_FACTS) or meaning is None:
            raise UnsoundError
        return self.names[meaning.word]

    def test(self, line: ast.Node, condition: ast.Expr) -> str:
        self.divisions = self.divisions_in[line] = []
        return self.solver.name(self.sort(condition), self.term(condition))

    def in_range(self, line: ast.Fact) -> str:
        fact = self.facts[line]
        if fact.bounds is None:
            return "true"
        return f"(<= {number(fact.bounds[0])} {self.names[fact.word]} {number(fact.bounds[1])})"

    def reads_are_safe(self, formula: ast.Expr) -> str:
        return all_of(*(self.is_safe[word] for word in facts_read(self.model, formula)))

    def divides_safely(self, line: ast.Node) -> str:
        return negated(any_of(*(each.fails for each in self.divisions_in[line])))

    def in_part(self, part: int) -> str:
        return f"(= {self.names.get('part', '1')} {part})"

    def _lay_out_clock(self) -> None:
        turn, parts = self.names["turn"], list(enumerate(self.scenario.turns, 1))
        self.solver.require(
            any_of(*(all_of(self.in_part(n), f"(<= 1 {turn} {last})") for n, last in parts))
        )
        self.on_last_turn = self.solver.name(
            "Bool", any_of(*(all_of(self.in_part(n), f"(= {turn} {last})") for n, last in parts))
        )
        for word in self.names.keys() - {fact.word for fact in self.facts.values()}:
            self.solver.require(self.is_safe[word])

    def _lay_out_fact(self, line: ast.Fact) -> None:
        word, formula = self.facts[line].word, self.derived.get(line)
        if formula is None:
            self.solver.require(all_of(self.in_range(line), self.is_safe[word]))
            return
        self.solver.require(f"(= {self.names[word]} {self.test(line, formula)})")
        safe = all_of(self.reads_are_safe(formula), self.divides_safely(line), self.in_range(line))
        self.solver.require(f"(= {self.is_safe[word]} {safe})")

    def witness(self, *terms: str) -> Witness | None:
        """The plainest case: as late as can be, then each fact in turn as near to 0 as can be."""
        names, kept = list(self.names.values()), list(terms)
        best = self.solver.example(kept, names)
        if best is None:
            return None
        derived = {self.facts[line].word for line in self.derived}

        def prefer(term: str) -> bool:
            nonlocal best
            if better := self.solver.example([*kept, term], names):
                best = better
            return bool(better)

        # Any witness will do, if there is no budget left to find a plainer one.
        with suppress(UndecidedError):
            if prefer(self.on_last_turn):
                kept.append(self.on_last_turn)
            for word, name in self.names.items():
                if word in derived:
                    continue
                if best[name] is True:
                    prefer(negated(name))
                elif best[name] is not False:
                    least = 0
                    while least < abs(best[name]):
                        middle = (least + abs(best[name])) // 2 if least else 0
                        if not prefer(f"(<= (- {middle}) {name} {middle})"):
                            least = middle + 1
                    if best[name] < 0:
                        prefer(f"(= {name} {least})")
                kept.append(f"(= {name} {literal(best[name])})")
        return {word: best[name] for word, name in self.names.items()}

    def at(self, witness: Witness, tests: Sequence[str]) -> list[bool]:
        fixed = [f"(= {self.names[word]} {literal(value)})" for word, value in witness.items()]
        with self.solver.overtime():
            values = self.solver.example(fixed, tests)
        assert values is not None
        return [values[each] for each in tests]
