"""The questions that are put to the solver about a scenario, in order."""

from collections.abc import Iterator

from hon_dsl.checks.keeping import once_for_each
from hon_dsl.checks.logic.arithmetic import UnsoundError
from hon_dsl.checks.logic.solver import UndecidedError, all_of, any_of, negated, solver_for
from hon_dsl.checks.reading import scenarios
from hon_dsl.checks.soundness import is_understood
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.runtime.facts import Result
from hon_dsl.runtime.victory import TIERS, clash_among
from hon_dsl.syntax import ast

from .endings import Endings
from .proof import Conflict, Gap, Proof, Unreachable, Unsafe

_BEARING_ON_ENDINGS = (ast.Turns, ast.Part, ast.Fact, ast.Assume, ast.Ends, ast.Victory, ast.Broken)
_MOST_CONFLICTS = 10


@once_for_each
def _proofs(_model: Model) -> dict[Definition, Proof | None]:
    return {}


def proofs_of(model: Model, pack: Pack) -> Iterator[Proof]:
    unsettled = (each for each in scenarios(pack) if each.span.source not in model.settled)
    return filter(None, (proof_of(model, each) for each in unsettled))


def proof_of(model: Model, scenario: Definition) -> Proof | None:
    """None if an error that has been reported leaves its endings unknown."""
    known = _proofs(model)
    if scenario not in known:
        known[scenario] = _prove(model, scenario)
    return known[scenario]


def _prove(model: Model, scenario: Definition) -> Proof | None:
    lines = [line for line in scenario.body if isinstance(line, _BEARING_ON_ENDINGS)]
    tables = ast.only(ast.Victory, lines)
    if not (tables and scenario.turns and all(is_understood(model, line) for line in lines)):
        return None
    proof = Proof(scenario, tables[0], unproved="that the assumptions can hold")
    solver = solver_for(model, scenario.span.source, "endings")
    try:
        with solver.topic():
            _Prover(Endings(model, solver, scenario), proof).run()
    except UnsoundError:
        return None
    except UndecidedError:
        return proof
    proof.unproved = ""
    return proof


def _rank(line: ast.VictoryLine) -> int:
    return TIERS.index(line.tier.text if line.tier else None)


def _conjuncts(test: ast.Expr) -> list[ast.Expr]:
    if isinstance(test, ast.Binary) and test.operator.text == "and":
        return [*_conjuncts(test.left), *_conjuncts(test.right)]
    return [test]


class _Prover:
    def __init__(self, endings: Endings, proof: Proof) -> None:
        self.endings = endings
        self.solver = endings.solver
        self.proof = proof
        body, table = proof.scenario.body, ast.only(ast.VictoryLine, proof.table.body)
        self.assumed = {it: endings.test(it, it.condition) for it in ast.only(ast.Assume, body)}
        self.closers = {
            it: endings.test(it, it.condition) for it in body if isinstance(it, ast.Ends | ast.Part)
        }
        self.holds = {it: endings.test(it, it.condition) for it in table if it.condition}
        self.has_fallback = len(self.holds) < len(table)
        self.is_ending = self.solver.name("Bool", self._ending())

    def _ending(self) -> str:
        def any_that_ends(when: str) -> str:
            lines = ast.only(ast.Ends, self.closers)
            return any_of(*(self.closers[it] for it in lines if it.keyword.text == when))

        goes_on = any_of(
            *(
                all_of(self.endings.in_part(line.number.value - 1), self.closers[line])
                for line in ast.only(ast.Part, self.closers)
            )
        )
        with_turn = any_of(self.endings.on_last_turn, any_that_ends("early"))
        return any_of(any_that_ends("at once"), all_of(negated(goes_on), with_turn))

    def run(self) -> None:
        proof = self.proof
        if not self.solver.possible(self.is_ending, *self.assumed.values()):
            proof.impossible = self._fewest_impossible()
            return
        proof.unproved = "that every formula stays in its range, and divides by no zero"
        self._check_formulas()
        if proof.unsafe and not self.solver.possible(self.is_ending):
            return
        proof.unproved = "that every ending has a result"
        self._find_gap()
        proof.unproved = "that no ending has two results"
        self._find_conflicts()
        proof.unproved = "that every line can be reached"
        self._find_unreachable()
        proof.idle_endings = [
            it for it, test in self.closers.items() if not self.solver.possible(test)
        ]

    def _fewest_impossible(self) -> list[ast.Assume]:
        blamed = self.proof.impossible = list(self.assumed)
        for line in reversed(self.assumed):
            rest = [each for each in blamed if each is not line]
            if rest and not self.solver.possible(
                self.is_ending, *map(self.assumed.__getitem__, rest)
            ):
                blamed = rest
        return blamed

    def _check_formulas(self) -> None:
        """Afterwards, the solver considers only facts that a game would accept."""
        endings = self.endings
        for assumption in self.assumed:
            if endings.divisions_in[assumption]:
                others = (it for line, it in self.assumed.items() if line is not assumption)
                self._check_divisions(
                    assumption, endings.reads_are_safe(assumption.condition), *others
                )
        for assumption, test in self.assumed.items():
            self.solver.require(all_of(test, endings.divides_safely(assumption)))
        for fact, formula in endings.derived.items():
            given = endings.reads_are_safe(formula)
            self._check_divisions(fact, given)
            strays = given, endings.divides_safely(fact), negated(endings.in_range(fact))
            if witness := endings.witness(*strays):
                self.proof.unsafe.append(Unsafe(witness, formula, fact))
        self.solver.require(all_of(*endings.is_safe.values()))
        for closer in self.closers:
            self._check_divisions(closer)
        self.solver.require(all_of(*map(endings.divides_safely, self.closers)))
        for line in self.holds:
            self._check_divisions(line, self.is_ending)
        safe = all_of(*map(endings.divides_safely, self.holds))
        self.solver.require(any_of(negated(self.is_ending), safe))

    def _check_divisions(self, line: ast.Node, *given: str) -> None:
        for division in self.endings.divisions_in[line]:
            if witness := self.endings.witness(*given, division.fails):
                self.proof.unsafe.append(Unsafe(witness, division.divisor, None))
                return

    def _find_gap(self) -> None:
        if self.has_fallback:
            return
        witness = self.endings.witness(self.is_ending, negated(any_of(*self.holds.values())))
        if witness is None:
            return
        parts = [_conjuncts(line.condition) for line in self.holds if line.condition]
        with self.solver.overtime():
            tests = {it: self.endings.test(it, it) for each in parts for it in each}
        truths = dict(zip(tests, self.endings.at(witness, list(tests.values())), strict=True))
        self.proof.gap = Gap(witness, [next(it for it in each if not truths[it]) for each in parts])

    def _find_conflicts(self) -> None:
        by_winner: dict[str, list[str]] = {}
        for line, test in self.holds.items():
            by_winner.setdefault(line.winner.text, []).append(test)
        if len(by_winner) < 2:
            return
        claims = " ".join(f"(ite {any_of(*tests)} 1 0)" for tests in by_winner.values())
        terms, lines = [self.is_ending, f"(>= (+ {claims}) 2)"], list(self.holds)
        while len(self.proof.conflicts) < _MOST_CONFLICTS and (
            witness := self.endings.witness(*terms)
        ):
            truths = self.endings.at(witness, list(self.holds.values()))
            held = [
                Result(line.winner.text, line.tier.text if line.tier else None, index)
                for index, line in enumerate(lines)
                if truths[index]
            ]
            first, second = (lines[each.line] for each in clash_among(held))
            self.proof.conflicts.append(Conflict(witness, first, second))
            # Endings that have been blamed on this pair are not blamed on another too.
            terms.append(negated(all_of(self.holds[first], self.holds[second])))

    def _find_unreachable(self) -> None:
        tiers: dict[tuple[str, int], list[ast.VictoryLine]] = {}
        for line in self.holds:
            tiers.setdefault((line.winner.text, _rank(line)), []).append(line)
        any_in = {
            key: self.solver.name("Bool", any_of(*map(self.holds.__getitem__, lines)))
            for key, lines in tiers.items()
        }
        for line, test in self.holds.items():
            ranks = range(_rank(line) + 1, len(TIERS))
            higher = [key for rank in ranks if (key := (line.winner.text, rank)) in tiers]
            if self.solver.possible(self.is_ending, test, *(negated(any_in[it]) for it in higher)):
                continue
            rivals = (it for key in higher for it in tiers[key])
            together = (
                it for it in rivals if self.solver.possible(self.is_ending, test, self.holds[it])
            )
            self.proof.unreachable.append(Unreachable(line, list(together)))
