from collections import Counter
from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, valid_scenarios
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "empty-tile",
    "warning",
    "A recruitment tile has no price and brings nothing.",
    """
    The army's other tiles have their prices, and no total vouches for this one, so its price or its
    lines have probably been left out. Write `costs 0` for a tile that is only there for show.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol" costs 70:
          unit "Fire Team" x2
        tile "Support"
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol" costs 70:
          unit "Fire Team" x2
        tile "Support" costs 40
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for scenario in valid_scenarios(model, pack):
        mentions = Counter(each.text for each in find_all(scenario.node, ast.String))
        for army, lines in scenario.armies.items():
            if army.total or army.incomplete:
                continue
            tiles = [it for it in lines if it.keyword == "tile"]
            bare = [it for it in tiles if _is_bare(it.node) and mentions[it.name] == 1]
            if len(bare) == 1 < len(tiles) and all(
                it.price and it.holds for it in tiles if it not in bare
            ):
                yield Diagnostic(
                    CODE,
                    bare[0].node.name.span,
                    f'The tile "{bare[0].name}" has no price, and no units or options.',
                    "Give its price with `costs`, or list what it brings below it.",
                )


def _is_bare(line: ast.Entry | ast.Unlisted) -> bool:
    if not isinstance(line, ast.Entry) or line.keyword.text != "tile":
        return False
    return not (line.price or line.kind or line.details or line.body)
