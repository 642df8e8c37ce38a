from collections.abc import Iterator

from hon_dsl.checks.queries import find_all
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "dash-for-range",
    "warning",
    "A range is written with a dash, as in `2-4`, which means 2 minus 4.",
    """
    A rulebook prints a range as `2-4`, but here that is 2 minus 4. A range has two dots, and is
    tested with `in`.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      fact held: yes/no "The Americans hold the ford"
      victory:
        us if crossed == 2-4 or held
        germany otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      fact crossed: 0..4 "Counters on the far bank"
      fact held: yes/no "The Americans hold the ford"
      victory:
        us if crossed in 2..4 or held
        germany otherwise
    """,
)


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    lines = (line for file in pack.source.files for line in file.declarations)
    # A file may name tens of thousands of declarations that hold nothing.
    for root in (it for it in lines if isinstance(it, ast.Value) or getattr(it, "body", None)):
        tests = (each for each in find_all(root, ast.Binary) if each.operator.text in ("==", "!="))
        lists = (each.collection for each in find_all(root, ast.Membership))
        compared = [side for each in tests for side in (each.left, each.right)]
        compared += (item for each in lists for item in getattr(each, "items", ()))
        for each in compared:
            match each:
                case ast.Binary(
                    left=ast.Number(value=low),
                    operator=ast.Keyword(text="-"),
                    right=ast.Number(value=high),
                ) if low < high:
                    message = f"This is {low} minus {high}, which is {low - high}."
                    advice = f"For {low} to {high}, write `in {low}..{high}`, with no `==`."
                    yield Diagnostic(CODE, each.span, message, advice)
