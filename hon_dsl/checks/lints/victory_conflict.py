from collections.abc import Iterator

from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.checks.prover.witness_text import result_of, the_end
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "victory-conflict",
    "error",
    "The game can end in a way for which two victory lines give different results.",
    """
    Both players could claim the game. The order of the lines does not settle it, and nor does a
    higher tier: tiers only rank the results of one side. `draw` and `nobody` are results too.

    The message gives one such ending, and the two lines. Narrow one of them, or turn it into the
    `otherwise` line. If that ending cannot come about in play, say why with an `assume` line.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed >= 2
        germany if crossed <= 2
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed >= 2
        germany otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        for witness, first, second in proof.conflicts:
            closers = ast.only(ast.Ends, proof.scenario.body)
            ending = the_end(model, proof.scenario, witness, first, second, *closers)
            yield Diagnostic(
                CODE,
                second.span,
                f"Both {result_of(first)} (line {first.span.line}) and {result_of(second)} "
                f"(line {second.span.line}) hold if {ending}.",
                "Narrow one of them with `and not …`. If this cannot happen, add an `assume`.",
                (Note(first.span, "This holds too."),),
                tuple(witness.items()),
            )
