from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "side-cannot-win",
    "warning",
    "A side has an army, but every result goes to its enemy.",
    """
    The victory table names one side only, and gives it the same result in several ways. Usually a
    line has the wrong side, or the `otherwise` is missing. A table with a draw, or one that only
    grades how well the winner did, is not reported.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army germany:
        tile "Picket"
      fact crossed: yes/no "The Americans are across"
      victory:
        us if crossed
        us otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army germany:
        tile "Picket"
      fact crossed: yes/no "The Americans are across"
      victory:
        us if crossed
        germany otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in valid_scenarios(model, pack):
        lines = find_all(scenario.node, ast.VictoryLine)
        winners = {line.winner.text for line in lines}
        tiers = {line.tier and line.tier.text for line in lines}
        if len(winners) != 1 or len(tiers) == len(lines) or len(scenario.contenders) != 2:
            continue
        [winner] = winners
        for army in scenario.armies if winner in scenario.contenders else ():
            if army.body and (loser := army.side.text) not in scenario.teams.get(winner, [winner]):
                has_fallback = not all(line.condition for line in lines)
                yield Diagnostic(
                    CODE,
                    find_all(scenario.node, ast.Victory)[0].span.first_line,
                    f"`{loser}` can never win: every line gives the game to `{winner}`.",
                    "Correct the side of a line." if has_fallback else f"Add `{loser} otherwise`.",
                )
