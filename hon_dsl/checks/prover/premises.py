"""What a proof rests on that a game does not enforce.

A game holds the players to their facts' ranges and assumptions, but it cannot hold the rules to
them. So the table is proved again with none of those, and then with as few as will do.
"""

from contextlib import suppress

from hon_dsl.checks.logic.arithmetic import NEVER_NEGATIVE, EncodingError
from hon_dsl.checks.logic.solver import UndecidedError, all_of, any_of, negated, solver_for
from hon_dsl.model import Model
from hon_dsl.model.scenarios.endings import reads_the_clock, reads_the_game
from hon_dsl.model.symbols import Fact
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.syntax import ast

from .endings import EndingEncoder
from .proof import Proof

Premise = ast.Fact | ast.Assume
"""The range of a fact that looks at the game, or an assumption that the rules could break."""


def _may_stray(fact: Fact) -> bool:
    """A state keeps to its own floor, and a term or a side to its names."""
    return fact.is_query and not (fact.state or fact.names)


class _UnboundedEncoder(EndingEncoder):
    """Here a fact that looks at the game has any value that its formula can give."""

    def constrain_fact(self, line: ast.Fact) -> None:
        if line.formula and _may_stray(self.facts[line]):
            self.divisions = []
            self.solver.require(f"(= {self.names[line.name.text]} {self.term(line.formula)})")
        else:
            super().constrain_fact(line)

    def term(self, expr: ast.Expr) -> str:
        return super().term(expr) if self.is_plain(expr) else self.solver.declare("Int")

    def other_term(self, expr: ast.Expr) -> str:
        items = getattr(expr.collection, "items", ()) if isinstance(expr, ast.Membership) else ()
        operands = (expr.item, *items) if isinstance(expr, ast.Membership) else ()
        operands = (expr.subject,) if isinstance(expr, ast.IsKind) else operands
        if not operands or self.is_plain(*operands):
            with suppress(EncodingError):
                return super().other_term(expr)
        unknown = self.solver.declare(self.sort(expr))
        if isinstance(expr, ast.Call) and self.meaning(expr) in NEVER_NEGATIVE:
            self.solver.require(f"(>= {unknown} 0)")
        return unknown

    def fails(self) -> str:
        def divides_by_zero(*lines: ast.Node) -> str:
            return negated(all_of(*map(self.divides_safely, lines)))

        unjudged = divides_by_zero(*self.holds), self.has_no_result(), self.has_two_results()
        at_an_ending = all_of(self.is_ending, any_of(*unjudged))
        return any_of(divides_by_zero(*self.derived, *self.exits), at_an_ending)


def premises_of(model: Model, proof: Proof) -> list[Premise]:
    """What a successful proof rests on, in the order of the lines. It needs every one."""
    scenario = proof.scenario
    lines = (line for line in scenario.body if isinstance(line, ast.Fact | ast.Assume))
    if not (premises := [line for line in lines if _can_be_broken(model, proof, line)]):
        return []
    solver = solver_for(model, scenario.span.source, "premises")
    # If the budget runs out, the proof is said to rest on all the premises that are left.
    with suppress(UndecidedError), solver.scope():
        endings = _UnboundedEncoder(model, solver, scenario)
        terms: dict[ast.Node, str] = {line: endings.in_range(line) for line in endings.facts}
        for line, test in endings.assumed.items():
            terms[line] = all_of(test, endings.divides_safely(line))
            if line not in premises:
                solver.require(terms[line])
        solver.require(endings.fails())
        if not solver.possible():
            return []
        # A game can end with a range overrun, so those are the ones to keep if there is a choice.
        for premise in sorted(premises, key=lambda each: isinstance(each, ast.Fact)):
            rest = [each for each in premises if each is not premise]
            if not solver.possible(*map(terms.__getitem__, rest)):
                premises = rest
    return premises


def _can_be_broken(model: Model, proof: Proof, line: Premise) -> bool:
    if isinstance(line, ast.Fact):
        fact = model.meaning(line.name, Fact)
        return _may_stray(fact) and fact.bounds not in (None, (-LARGEST, LARGEST))
    return reads_the_game(model, line) or (
        not proof.every_turn_fits and reads_the_clock(model, line)
    )
