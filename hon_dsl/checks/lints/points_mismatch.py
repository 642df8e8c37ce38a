from collections.abc import Iterator

from hon_dsl.checks.queries import scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack, every_line, total_price
from hon_dsl.syntax import ast

CODE = Code(
    "points-mismatch",
    "warning",
    "The prices in an army do not add up to its stated total.",
    """
    A price or the total is wrong, or a line is missing. Each line costs what it says, or else its
    declared price; `x3` does not multiply it. An army that is marked `incomplete` may come to less
    than its total, but not to more.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us costs 100:
        tile "Patrol" costs 70:
          unit "Fire Team" x2
          unit "Runner" costs 5
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us costs 75:
        tile "Patrol" costs 70:
          unit "Fire Team" x2
          unit "Runner" costs 5
      victory:
        draw otherwise
    """,
)


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for army, lines in (it for each in scenarios(pack) for it in each.armies.items()):
        total = total_price(lines)
        if army.total is None or total == army.total.value or ast.only(ast.Broken, army.body):
            continue
        if not all(line.is_understood for line in every_line(lines)):
            continue
        # A price that is unknown can only add to the total.
        is_whole = all(line.is_priced for line in every_line(lines))
        if total > army.total.value or (is_whole and not army.incomplete):
            what = "lines" if is_whole else "known prices"
            yield Diagnostic(
                CODE,
                army.total.span,
                f"This army's {what} add up to {total}, not {army.total.value}.",
                "Correct a price or the total. If lines are missing on purpose, add `incomplete`.",
            )
