"""The questions that are put to the solver about a scenario, in order."""

from collections.abc import Iterator

from hon_dsl.checks.error_free import is_well_typed
from hon_dsl.checks.logic.arithmetic import EncodingError
from hon_dsl.checks.logic.solver import (
    SolverError,
    UndecidedError,
    all_of,
    any_of,
    negated,
    solver_for,
)
from hon_dsl.checks.memo import memoized
from hon_dsl.model import Model
from hon_dsl.model.node_queries import operands
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.runtime.endings.facts import Result
from hon_dsl.runtime.endings.victory import TIERS, clash_among
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room

from .endings import EndingEncoder
from .proof import Conflict, Gap, Proof, Unreachable, Unsafe
from .turns import ending_with_no_facts, every_turn_fits

_MOST_CONFLICTS = 10


@memoized
def _proofs(_model: Model) -> dict[Definition, Proof | None]:
    return {}


def proofs_of(model: Model, pack: Pack) -> Iterator[Proof]:
    decided = (it.definition for it in pack.parts if it.definition.kind in ("scenario", "campaign"))
    return filter(None, (proof_of(model, each) for each in decided))


@stack_room()
def proof_of(model: Model, scenario: Definition) -> Proof | None:
    """This is None if an error that has been reported leaves the scenario's endings unknown."""
    known = _proofs(model)
    if scenario not in known:
        known[scenario] = _prove(model, scenario)
    return known[scenario]


def _prove(model: Model, scenario: Definition) -> Proof | None:
    lines = [line for line in scenario.body if isinstance(line, ast.EndingLine | ast.Broken)]
    tables = ast.only(ast.Victory, lines)
    if not (tables and scenario.turns and all(is_well_typed(model, line) for line in lines)):
        return None
    proof = Proof(scenario, tables[0], unproved="that the assumptions can hold")
    solver = solver_for(model, scenario.span.source, "endings")
    try:
        with solver.scope():
            _Prover(EndingEncoder(model, solver, scenario), proof).run()
    except EncodingError:
        # With no error to explain it, a table must not pass unproved and unremarked.
        return None if model.has_errors else proof
    except UndecidedError as error:
        proof.solver_failed = isinstance(error, SolverError)
    return proof


def _rank(line: ast.VictoryLine) -> int:
    return TIERS.index(line.tier.text if line.tier else None)


class _Prover:
    def __init__(self, endings: EndingEncoder, proof: Proof) -> None:
        self.endings = endings
        self.solver = endings.solver
        self.proof = proof
        self.assumed, self.exits, self.holds = endings.assumed, endings.exits, endings.holds
        self.is_ending, self.possible = endings.is_ending, endings.solver.possible

    def run(self) -> None:
        proof, endings = self.proof, self.endings
        if not self.possible(self.is_ending, *self.assumed.values()):
            proof.impossible, proof.unproved = self._fewest_impossible(self.is_ending), ""
            return
        proof.every_turn_fits = every_turn_fits(endings)
        if not proof.every_turn_fits and (clock := ending_with_no_facts(endings)):
            proof.impossible_at = clock
            proof.impossible = self._fewest_impossible(endings.fixing(clock))
        proof.unproved = "that every formula stays in its range, and divides by no zero"
        self._check_formulas()
        if proof.unsafe and not self.possible(self.is_ending):
            return
        proof.unproved = "that every ending has a result"
        self._find_gap()
        proof.unproved = "that no ending has two results"
        self._find_conflicts()
        # The rest only finds lines that do nothing.
        proof.unproved = ""
        self._find_unreachable()
        proof.every_line_decides = not proof.unreachable
        proof.idle_endings = [it for it, test in self.exits.items() if not self.possible(test)]

    def _fewest_impossible(self, case: str) -> list[ast.Assume]:
        blamed = self.proof.impossible = list(self.assumed)
        for line in reversed(self.assumed):
            rest = [each for each in blamed if each is not line]
            if rest and not self.possible(case, *map(self.assumed.__getitem__, rest)):
                blamed = rest
        return blamed

    def _check_formulas(self) -> None:
        """Afterwards, the solver considers only facts that a game would accept."""
        endings = self.endings
        for assumption in self.assumed:
            if endings.divisions_in[assumption]:
                others = (it for line, it in self.assumed.items() if line is not assumption)
                given = endings.reads_are_safe(assumption.condition)
                self._check_divisions(assumption, given, *others)
        for assumption, test in self.assumed.items():
            self.solver.require(all_of(test, endings.divides_safely(assumption)))
        for fact, formula in endings.derived.items():
            given = endings.reads_are_safe(formula)
            self._check_divisions(fact, given)
            strays = given, endings.divides_safely(fact), negated(endings.in_range(fact))
            if witness := endings.witness(*strays):
                self.proof.unsafe.append(Unsafe(witness, formula, fact))
        self.solver.require(all_of(*endings.is_safe.values()))
        for exit_ in self.exits:
            self._check_divisions(exit_)
        self.solver.require(all_of(*map(endings.divides_safely, self.exits)))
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
        if self.endings.has_fallback:
            return
        witness = self.endings.witness(self.is_ending, self.endings.has_no_result())
        if witness is None:
            return
        parts = [list(operands(line.condition, "and")) for line in self.holds if line.condition]
        with self.solver.overtime():
            tests = {it: self.endings.test(it, it) for each in parts for it in each}
        truths = dict(zip(tests, self.endings.at(witness, list(tests.values())), strict=True))
        self.proof.gap = Gap(witness, [next(it for it in each if not truths[it]) for each in parts])

    def _find_conflicts(self) -> None:
        terms, lines = [self.is_ending, self.endings.has_two_results()], list(self.holds)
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
            if self.possible(self.is_ending, test, *(negated(any_in[it]) for it in higher)):
                continue
            rivals = (it for key in higher for it in tiers[key])
            met = [it for it in rivals if self.possible(self.is_ending, test, self.holds[it])]
            self.proof.unreachable.append(Unreachable(line, met))
