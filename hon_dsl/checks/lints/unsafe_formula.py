from collections.abc import Iterator

from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.checks.prover.witness_text import described, written_range
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack

CODE = Code(
    "unsafe-formula",
    "error",
    "A computed fact can leave its range, or a formula on facts can divide by zero.",
    """
    A game with such facts could not be judged. Widen the fact's range, hold the formula in with
    `min` and `max`, or rule the case out with an `assume` line. A division is safe behind a test,
    as in `if lost == 0 then 0 else kills / lost`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      fact points: 0..10 = 3 * crossed "Victory points"
      victory:
        us if points >= 6
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      fact points: 0..12 = 3 * crossed "Victory points"
      victory:
        us if points >= 6
        germany otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        for witness, formula, fact in proof.unsafe:
            case = described(model, proof.scenario, witness, formula)
            if fact is None:
                message = f"This divides by zero {case}."
                advice = (
                    "Test for zero first with `if … then … else …`, or rule it out with `assume`."
                )
            else:
                word, allowed = fact.name.text, written_range(fact)
                message = f"`{word}` comes to {witness[word]} {case}. Its range is {allowed}."
                advice = "Widen the range, or rule this out with `assume`."
            yield Diagnostic(CODE, formula.span, message, advice)
