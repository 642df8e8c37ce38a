from collections.abc import Iterator

from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.checks.prover.witness_text import on_turn
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack

CODE = Code(
    "impossible-assumptions",
    "error",
    "The `assume` lines cannot all be true on a turn when the game can end.",
    """
    The `assume` lines contradict each other, the ranges of the facts, or the turn on which the
    game ends. Every ending would be refused as impossible, or every one on some turn on which the
    players can end the game. The message names as few of them as are enough for that.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      assume crossed >= 5
      victory:
        us if crossed >= 2
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      assume crossed <= turn
      victory:
        us if crossed >= 2
        germany otherwise
    """,
)

_MOST_SHOWN = 8


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        if proof.impossible:
            *others, last = proof.impossible
            this = "this along with the others" if others else "this"
            message = f"No ending satisfies {this}."
            advice = "Check it against the facts' ranges and the number of turns."
            if proof.impossible_at:
                when = on_turn(proof.scenario, proof.impossible_at)
                message = f"The game can end {when}, but then no facts satisfy {this}."
                advice = "Allow for that turn here, or change when the game ends."
            yield Diagnostic(
                CODE,
                last.span,
                message,
                advice,
                tuple(Note(each.span, "It clashes with this.") for each in others[:_MOST_SHOWN]),
            )
