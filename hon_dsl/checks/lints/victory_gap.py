from collections.abc import Iterator

from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.checks.prover.witness_text import the_end
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "victory-gap",
    "error",
    "The game can end in a way for which no victory line gives a result.",
    """
    The players could finish the game and find that nobody has won, lost or drawn. The message
    gives one such ending. Widen a line to cover it, or add an `otherwise` line.

    If that ending cannot come about in play, say why with an `assume` line, such as
    `assume crossed + lost <= 4`. The prover knows only the ranges and assumptions of the facts.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed > 2
        germany if crossed < 2
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us if crossed > 2
        draw if crossed == 2
        germany if crossed < 2
    """,
)

_MOST_SHOWN = 8


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        if gap := proof.gap:
            closers = ast.only(ast.Ends, proof.scenario.body)
            ending = the_end(model, proof.scenario, gap.witness, proof.table, *closers)
            advice = (
                "Widen a line, or add `draw otherwise`. If this cannot happen, add an `assume`."
            )
            if ast.only(ast.Ranked, proof.table.body):
                advice = "If that is a tie, add a tie-break with `, then …`, or `draw otherwise`."
            failing = list(dict.fromkeys(each.span for each in gap.failing))[:_MOST_SHOWN]
            yield Diagnostic(
                CODE,
                proof.table.span.first_line,
                f"No line gives a result if {ending}.",
                advice,
                tuple(Note(each, "This does not hold then.") for each in failing),
                tuple(gap.witness.items()),
            )
