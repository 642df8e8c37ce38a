from collections.abc import Iterator

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.queries import carry_overs, symbol_uses
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack

CODE = Code(
    "unused-carry-over",
    "warning",
    "A campaign carries a value into a scenario that never uses it.",
    """
    The earlier game then makes no difference to the later one. Usually the event that should depend
    on it lacks its `only if`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      victory:
        draw otherwise

    scenario "The Farm":
      sides us, germany
      turns 4
      input shelling: yes/no = no "The Germans have artillery"
      at end of turn 2:
        tell germany "Your guns may fire."
      victory:
        draw otherwise

    campaign "The Valley":
      play "The Ford"
      play "The Farm" with shelling = "The Ford".winner == germany
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      victory:
        draw otherwise

    scenario "The Farm":
      sides us, germany
      turns 4
      input shelling: yes/no = no "The Germans have artillery"
      at end of turn 2:
        only if shelling
        tell germany "Your guns may fire."
      victory:
        draw otherwise

    campaign "The Valley":
      play "The Ford"
      play "The Farm" with shelling = "The Ford".winner == germany
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    read: dict[Definition, set[object]] = {}
    for line, fed in carry_overs(model, pack):
        scenario = fed.owner
        if not is_error_free(model, scenario.node) or scenario.pack.may_hide(fed.word):
            continue
        if scenario not in read:
            read[scenario] = {symbol for _, symbol in symbol_uses(model, scenario.node)}
        if fed not in read[scenario] and fed.span:
            yield Diagnostic(
                CODE,
                line.name.span,
                f"`{fed}` is carried into the {scenario}, but nothing there reads it.",
                "Use it there, in the `only if` of the event that depends on it, or remove it.",
                (Note(fed.span, "It is declared here."),),
            )
