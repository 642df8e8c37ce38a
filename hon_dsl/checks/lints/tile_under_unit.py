from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, nonempty_parts
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "tile-under-unit",
    "warning",
    "A recruitment tile is indented under a unit.",
    """
    A tile holds units, and not the other way round. Usually the line is indented too far, or the
    two are in the wrong order, so that the unit does not belong to the tile and gets nothing from
    its options.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Fire Team":
          tile "Patrol" costs 70
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol" costs 70:
          unit "Fire Team"
      victory:
        draw otherwise
    """,
)


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for owner in (*(it.node for it in nonempty_parts(pack)), *(it.node for it in pack.formations)):
        for unit in (each for each in find_all(owner, ast.Entry) if each.keyword.text == "unit"):
            for line in ast.only(ast.Entry, unit.body):
                if line.keyword.text in ("tile", "formation"):
                    yield Diagnostic(
                        CODE,
                        line.name.span,
                        "This tile stands under a unit, which cannot hold one.",
                        "Indent it less. If the unit belongs to it, put the unit under the tile.",
                    )
