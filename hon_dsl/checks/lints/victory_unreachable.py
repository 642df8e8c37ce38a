from collections.abc import Iterator

from hon_dsl.checks.prover.proving import proofs_of
from hon_dsl.checks.prover.witness_text import result_of
from hon_dsl.diagnostics import Code, Diagnostic, Note, listing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack

CODE = Code(
    "victory-unreachable",
    "warning",
    "A victory line can never decide a game.",
    """
    Either its condition holds at no ending, or whenever it does, a higher tier of the same side
    holds too and takes its place. The thresholds of two tiers may be the wrong way round, or a
    fact's range may be too small.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us major if crossed >= 2
        us minor if crossed >= 3
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      victory:
        us major if crossed >= 3
        us minor if crossed >= 2
        germany otherwise
    """,
)

_MOST_SHOWN = 4


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for proof in proofs_of(model, pack):
        idle = {each.line for each in proof.unreachable}
        # A line that is said once for all sides is doing its work if it can decide for any.
        in_use = {line.span for line in proof.table.body if line not in idle}
        for line, rivals in (each for each in proof.unreachable if each.line.span not in in_use):
            message = f"No ending makes this {result_of(line)} line hold."
            advice = (
                "Check it against the facts' ranges, the `assume` lines and when the game ends."
            )
            if rivals:
                higher = listing(dict.fromkeys(map(result_of, rivals)), "or")
                message = (
                    f"Whenever this {result_of(line)} line holds, so does {higher}, which wins."
                )
                advice = "Make this line easier to reach than the higher tier, or remove it."
            notes = (Note(each.span, "This ranks higher.") for each in rivals[:_MOST_SHOWN])
            yield Diagnostic(CODE, line.span, message, advice, tuple(notes))
