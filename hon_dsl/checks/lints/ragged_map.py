from collections import Counter
from collections.abc import Iterator

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.queries import scenarios
from hon_dsl.diagnostics import Code, Diagnostic, plural
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "ragged-map",
    "warning",
    "One row of a map is a tile shorter or longer than the rest.",
    """
    A battlefield is nearly always a rectangle, so a tile has probably been left out, or put in the
    wrong row. A map that is further from a rectangle is taken to be meant. Silence this for a map
    with one corner cut off on purpose.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B", "C2-B"
        row "C3-A"
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B", "C2-B"
        row "C3-A", "C4-A"
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    maps = (it for each in scenarios(pack) for it in ast.only(ast.Map, each.body))
    for map_ in maps:
        rows = ast.only(ast.Row, map_.body)
        lengths = Counter(len(row.tiles) for row in rows)
        if len(lengths) != 2 or not is_error_free(model, map_):
            continue
        # Of two rows, the shorter is the odd one: a tile is more easily lost than gained.
        odd, usual = sorted(lengths, key=lambda length: (lengths[length], length))
        if lengths[odd] == 1 and abs(odd - usual) == 1:
            others = "the other has" if len(rows) == 2 else "the others have"
            yield Diagnostic(
                CODE,
                next(row.span for row in rows if len(row.tiles) == odd),
                f"This row has {plural(odd, 'tile')}, and {others} {usual}.",
                "Add the missing tile." if odd < usual else "Remove a tile, or move it.",
            )
