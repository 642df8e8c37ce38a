from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, fixed_value, holders_of_steps
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "negative-count",
    "warning",
    "A step draws, repeats or chooses a negative number of things.",
    """
    Drawing, repeating or choosing a negative number of things does nothing: it does not put cards
    back. Only a number that is the same in every game is judged.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        draw -4 cards
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        draw 4 cards
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for root in holders_of_steps(pack):
        counts = [
            *((step.count, "no card is drawn") for step in find_all(root, ast.Draw)),
            *((step.count, "these steps never run") for step in find_all(root, ast.Repeat)),
            *((step.count, "nothing is chosen") for step in find_all(root, ast.Quantity)),
        ]
        for count, outcome in counts:
            if isinstance(number := fixed_value(model, count), int) and number < 0:
                message = f"This comes to {number}, so {outcome}."
                yield Diagnostic(CODE, count.span, message, "Write a number of 1 or more.")
