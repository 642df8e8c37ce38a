from collections.abc import Iterator

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.queries import carry_overs
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "missing-default",
    "warning",
    "An input that a campaign fills has no default for playing the scenario alone.",
    """
    An input that a campaign feeds needs a default, which holds when there has been no earlier game.
    Without one, the scenario cannot start until somebody makes a value up.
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
      input shelling: yes/no "The Germans have artillery"
      at end of turn 2:
        only if shelling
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
    firsts = {fed: line for line, fed in reversed(list(carry_overs(model, pack)))}
    for fed, line in firsts.items():
        node = fed.node
        if fed.pack is not pack or not isinstance(node, ast.Input):
            continue
        if not node.default and is_error_free(model, node):
            example = "no" if isinstance(node.type, ast.YesNoType) else "…"
            yield Diagnostic(
                CODE,
                node.name.span,
                f"`{fed}` has no value when this scenario is played without its campaign.",
                f"Give it a default: `input {fed}: {node.type.span.text} = {example}`.",
                (Note(line.name.span, "The campaign gives it here."),),
            )
