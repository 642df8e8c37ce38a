from collections.abc import Iterator
from contextlib import suppress

from hon_dsl.checks.error_free import is_well_typed
from hon_dsl.checks.logic.arithmetic import EncodingError
from hon_dsl.checks.logic.clauses import constrain_clock, head_guards, precondition
from hon_dsl.checks.logic.guards import GuardEncoder
from hon_dsl.checks.logic.solver import UndecidedError, solver_for
from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.checks.queries import nonempty_parts
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Constant, Definition, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "never-holds",
    "warning",
    "An `only if` or another test can never be true.",
    """
    What depends on it never happens. The test contradicts itself, a guard above it, the clause's
    own phase or turn, or the length of the game. Often an `and` should be an `or`, or a comparison
    is the wrong way round.
    """,
    bad="""
    ability "Long barrel":
      modify fire_roll(self, target):
        only if distance(self, target) >= 8
        only if distance(self, target) <= 2
        add 1
    """,
    good="""
    ability "Long barrel":
      modify fire_roll(self, target):
        only if distance(self, target) >= 8 or distance(self, target) <= 2
        add 1
    """,
)

_Tested = (
    ast.Guard | ast.Conditional | ast.ForEach | ast.Choose | ast.Loop | ast.IfElse | ast.Require
)
_ADVICE = "Correct the test, or remove it with what depends on it."


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        for ending in proof.idle_endings:
            message = "No facts within their ranges and the assumptions make this hold."
            yield Diagnostic(CODE, ending.condition.span, message, _ADVICE)
    for part in nonempty_parts(pack):
        for line in part.body:
            if isinstance(line, ast.Clause | ast.Require | ast.Value):
                yield from _in_clause(model, line, part.definition)
    for symbol in pack.vocabulary:
        if isinstance(symbol.node, ast.Value | ast.Event):
            yield from _in_clause(model, symbol.node, None)


def _in_clause(model: Model, clause: ast.Node, owner: Definition | None) -> list[Diagnostic]:
    solver = solver_for(model, clause.span.source, "guards")
    if solver.is_spent:
        return []
    tests = [it.condition for it in clause.walk() if isinstance(it, _Tested) and it.condition]
    found: list[Diagnostic] = []
    if not tests or not is_well_typed(model, clause):
        return found
    with suppress(EncodingError, UndecidedError), solver.scope():
        guards = GuardEncoder(model, solver)
        constrain_clock(guards, owner)
        known = precondition(guards, clause)
        head = dict(head_guards(guards, getattr(clause, "body", ())))
        guards.tie_kinds()
        # A clause whose own moment or patterns are impossible is for another lint to report.
        is_off = any(_is_a_switch(model, guard.condition) for guard in head)
        if (
            head
            and not (is_off or solver.possible(known, *head.values()))
            and solver.possible(known)
        ):
            found.append(_contradiction(guards, known, head))
        leading = {guard.condition for guard in head}
        for test in tests:
            # Steps may have changed the game by now, so each of these is taken alone.
            if test not in leading and not _is_a_switch(model, test) and not model.asks(test):
                alone = GuardEncoder(model, solver)
                constrain_clock(alone, owner)
                if not solver.possible(alone.term(test)):
                    found.append(Diagnostic(CODE, test.span, "This can never hold.", _ADVICE))
    return found


def _is_a_switch(model: Model, test: ast.Expr) -> bool:
    """Whether a test is just a constant, which turns a rule off on purpose."""
    word = test.operand if isinstance(test, ast.Not) else test
    return isinstance(model.meanings.get(word), Constant)


def _contradiction(guards: GuardEncoder, known: str, head: dict[ast.Guard, str]) -> Diagnostic:
    def possible(some: list[ast.Guard]) -> bool:
        return guards.solver.possible(known, *map(head.__getitem__, some))

    lines = list(head)
    last = next(it for index, it in enumerate(lines, 1) if not possible(lines[:index]))
    others = lines[: lines.index(last)]
    for line in others:
        if not possible([*(rest := [it for it in others if it is not line]), last]):
            others = rest
    message = "This guard can never hold here."
    if others:
        message = "This guard can never hold together with what is above it."
    notes = tuple(Note(each.condition.span, "It contradicts this.") for each in others)
    return Diagnostic(CODE, last.condition.span, message, _ADVICE, notes)
