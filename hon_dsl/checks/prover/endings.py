"""A scenario's facts and endings, as terms for the solver."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeGuard, assert_never

from hon_dsl.checks.logic.arithmetic import Division, Encoder, EncodingError
from hon_dsl.checks.logic.solver import Solver, UndecidedError, all_of, any_of, literal, negated
from hon_dsl.model import Model, builtins
from hon_dsl.model.scenarios.endings import facts_read, is_named, names_of
from hon_dsl.model.symbols import Definition, Fact, Side, Term
from hon_dsl.model.types import YES_NO
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.syntax import ast

from .proof import Witness


def _is_an_exit(line: ast.Member) -> TypeGuard[ast.Ends | ast.Part]:
    """Whether it can end the game or a part. A proof is wrong if a line is left out."""
    if not isinstance(line, ast.ScenarioLine):
        return False
    match line:
        case ast.Ends() | ast.Part():
            return True
        case ast.Turns() | ast.Fact() | ast.Assume() | ast.Victory():
            return False  # Each of these is encoded in a way of its own.
        case (
            ast.Sides()
            | ast.Initiative()
            | ast.Map()
            | ast.Army()
            | ast.Team()
            | ast.Report()
            | ast.SideDeck()
        ):
            return False
        case _:
            assert_never(line)


class EndingEncoder(Encoder):
    """Encodes a scenario. A fact that looks at the game may have any value in its range."""

    def __init__(self, model: Model, solver: Solver, scenario: Definition) -> None:
        super().__init__(model, solver)
        self.scenario = scenario
        body = scenario.body
        self.facts = {line: model.meaning(line.name, Fact) for line in ast.only(ast.Fact, body)}
        # With one part, an author may have a fact of their own called `part`.
        self.part = solver.declare("Int") if scenario.turns[1:] else "1"
        self.turn = solver.declare("Int")
        self.clock = {"part": self.part} if scenario.turns[1:] else {}
        self.clock |= {"turn": self.turn} if scenario.kind == "scenario" else {}
        self.names = self.clock | {
            it.word: solver.declare("Bool" if it.type is YES_NO else "Int")
            for it in self.facts.values()
        }
        self.divisions_in: dict[ast.Node, list[Division]] = {}
        on_facts = (line for line, fact in self.facts.items() if not fact.is_query)
        self.derived = {line: line.formula for line in on_facts if line.formula}
        self.is_safe = {word: solver.declare("Bool") for word in self.names}
        """Whether a fact, and each that it follows from, is in range and divides by no zero."""
        self._constrain_clock()
        for line in self.facts:
            self.constrain_fact(line)
        table = [line for each in ast.only(ast.Victory, body) for line in each.body]
        lines = ast.only(ast.VictoryLine, table)
        self.assumed = {it: self.test(it, it.condition) for it in ast.only(ast.Assume, body)}
        self.exits = {it: self.test(it, it.condition) for it in body if _is_an_exit(it)}
        self.holds = {it: self.test(it, it.condition) for it in lines if it.condition}
        self.has_fallback = len(self.holds) < len(lines)
        self.opens_part = solver.name("Bool", self._opening())
        self.is_ending = solver.name("Bool", self._ending())

    def is_plain(self, *exprs: ast.Expr) -> bool:
        """A term or a side is a number here: its place among the others."""
        first, *others = (self.model.types.get(each) for each in exprs)
        return super().is_plain(*exprs) or (is_named(first) and all(it is first for it in others))

    def _place_of(self, name: Side | Term) -> str:
        return str(names_of(self.scenario, name.type).index(name.word))

    def other_term(self, expr: ast.Expr) -> str:
        if isinstance(expr, ast.IsKind) and isinstance(
            name := self.model.meanings.get(expr.kind), Side | Term
        ):
            same = f"(= {self.term(expr.subject)} {self._place_of(name)})"
            return negated(same) if expr.negated else same
        if isinstance(expr, ast.Membership) and isinstance(expr.collection, ast.ListLiteral):
            item = self.shared(expr.item)
            inside = any_of(*(f"(= {item} {self.term(it)})" for it in expr.collection.items))
            return negated(inside) if expr.negated else inside
        meaning = self.model.meanings.get(expr)
        if isinstance(name := getattr(meaning, "value", meaning), Side | Term):
            return self._place_of(name)
        if isinstance(meaning, Fact) and meaning.owner is self.scenario:
            return self.names[meaning.word]
        if meaning and meaning in builtins.CLOCK_FACTS:
            return self.turn if meaning.word == "turn" else self.part
        raise EncodingError

    def _any_that_ends(self, when: str) -> str:
        lines = ast.only(ast.Ends, self.exits)
        return any_of(*(self.exits[it] for it in lines if it.keyword.text == when))

    def _opening(self) -> str:
        parts = ast.only(ast.Part, self.exits)
        opens = (all_of(self.in_part(it.number.value - 1), self.exits[it]) for it in parts)
        return all_of(any_of(*opens), negated(self._any_that_ends("at once")))

    def _ending(self) -> str:
        with_turn = any_of(self.on_last_turn, self._any_that_ends("early"))
        return any_of(self._any_that_ends("at once"), all_of(negated(self.opens_part), with_turn))

    def has_no_result(self) -> str:
        return "false" if self.has_fallback else negated(any_of(*self.holds.values()))

    def has_two_results(self) -> str:
        by_winner: dict[str, list[str]] = {}
        for line, test in self.holds.items():
            by_winner.setdefault(line.winner.text, []).append(test)
        claims = " ".join(f"(ite {any_of(*tests)} 1 0)" for tests in by_winner.values())
        return f"(>= (+ {claims}) 2)" if len(by_winner) > 1 else "false"

    def test(self, line: ast.Node, condition: ast.Expr) -> str:
        self.divisions = self.divisions_in[line] = []
        return self.solver.name(self.sort(condition), self.term(condition))

    def in_range(self, line: ast.Fact) -> str:
        fact = self.facts[line]
        if (bounds := (0, len(fact.names) - 1) if fact.names else fact.bounds) is None:
            return "true"
        low, high = ([] if abs(each) == LARGEST else [literal(each)] for each in bounds)
        return f"(<= {' '.join([*low, self.names[fact.word], *high])})" if low or high else "true"

    def reads_are_safe(self, formula: ast.Expr) -> str:
        return all_of(*(self.is_safe[word] for word in facts_read(self.model, formula)))

    def divides_safely(self, line: ast.Node) -> str:
        return negated(any_of(*(each.fails for each in self.divisions_in[line])))

    def in_part(self, part: int) -> str:
        return f"(= {self.part} {part})"

    def _constrain_clock(self) -> None:
        turn, parts = self.turn, list(enumerate(self.scenario.turns, 1))
        is_open = self.scenario.is_open_ended
        limits = ((n, "" if is_open else f" {last}") for n, last in parts)
        in_range = (all_of(self.in_part(n), f"(<= 1 {turn}{last})") for n, last in limits)
        self.solver.require(any_of(*in_range))
        is_last = (all_of(self.in_part(n), f"(= {turn} {last})") for n, last in parts)
        self._on_stated_turn = self.solver.name("Bool", any_of(*is_last))
        # If steps move the last turn, then any turn may be the last, and none has to be.
        self.on_last_turn = self.solver.declare("Bool") if is_open else self._on_stated_turn
        for word in self.clock:
            self.solver.require(self.is_safe[word])

    def constrain_fact(self, line: ast.Fact) -> None:
        word, formula = self.facts[line].word, self.derived.get(line)
        if formula is None:
            self.solver.require(all_of(self.in_range(line), self.is_safe[word]))
            return
        self.solver.require(f"(= {self.names[word]} {self.test(line, formula)})")
        safe = all_of(self.reads_are_safe(formula), self.divides_safely(line), self.in_range(line))
        self.solver.require(f"(= {self.is_safe[word]} {safe})")

    def witness(self, *terms: str) -> Witness | None:
        """The plainest case in which the terms hold: on a last turn, with each fact nearest 0."""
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
            if prefer(self._on_stated_turn):
                kept.append(self._on_stated_turn)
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
        return self.read(best, self.names)

    def read(self, values: Mapping[str, Any], words: Iterable[str]) -> Witness:
        """The facts among the solver's values."""
        found = ((word, self._names_of(word), values[self.names[word]]) for word in words)
        return {word: names[it] if names else it for word, names, it in found}

    def _names_of(self, word: str) -> tuple[str, ...]:
        return () if word in self.clock else self.scenario.facts[word].names

    def fixing(self, facts: Witness) -> str:
        def number(word: str, value: int | str) -> str:
            return literal(self._names_of(word).index(value) if isinstance(value, str) else value)

        return all_of(*(f"(= {self.names[word]} {number(word, it)})" for word, it in facts.items()))

    def at(self, witness: Witness, tests: Sequence[str]) -> list[bool]:
        with self.solver.overtime():
            values = self.solver.example([self.fixing(witness)], tests)
        assert values is not None
        return [values[each] for each in tests]
