from collections.abc import Iterator

from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack

CODE = Code(
    "victory-unproved",
    "error",
    "The victory table was too hard to prove, so it may still have a mistake.",
    """
    The table may be right, but that has not been shown. Sums and comparisons are proved at once
    over any range. What is hard is multiplying or dividing one fact by another over large ranges,
    so narrow those ranges, or end the table with an `otherwise` line. The scenarios of one file
    share a budget, so a great many of them want files of their own.

    If you are sure of the table, you may silence this error with a reason. The table is then never
    called proved, and `hon check --each` still fails it.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact a: 1..100000
      fact b: 1..100000
      fact c: 1..100000
      victory:
        us if a * a * a + b * b * b < c * c * c
        germany if a * a * a + b * b * b > c * c * c
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact a: 1..100000
      fact b: 1..100000
      fact c: 1..100000
      victory:
        us if a * a * a + b * b * b < c * c * c
        germany otherwise
    """,
    is_silenceable_error=True,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        if proof.unproved and not (proof.is_refuted or proof.solver_failed):
            message = f"The prover ran out of budget before it could show {proof.unproved}."
            advice = (
                "Narrow the ranges of facts that multiply or divide each other, "
                "end the table with `otherwise`, or split the file."
            )
            yield Diagnostic(CODE, proof.table.span.first_line, message, advice)
