from collections.abc import Iterator

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.queries import find_all, scenarios
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

CODE = Code(
    "price-clash",
    "warning",
    "The same unit, option or tile has different prices on two lines.",
    """
    A counter or option has one price printed on it, so one of these is a slip, or they are two
    things with one name. Lines are compared only when they are for the same side, and agree in
    their count, their details and the units that come with them. A tile is compared within its own
    army only. A price that differs from the declared one is no clash.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol" costs 70:
          unit "Willys" costs 50
          unit "Willys" costs 25
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Patrol" costs 70:
          unit "Willys" x2 costs 50
          unit "Willys" costs 25
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    firsts: dict[object, ast.Number] = {}
    armies = (it for each in scenarios(pack) for it in ast.only(ast.Army, each.body))
    for army in armies:
        for entry in find_all(army, ast.Entry):
            keyword, price = entry.keyword.text, entry.price
            # A group is a label, and what costs 0 is a gift. Equal names in boxes differ.
            if keyword in ("group", "recruit") or not (
                price and price.value and is_error_free(model, entry)
            ):
                continue
            among = army.side.text if keyword in ("unit", "option") else army
            first = firsts.setdefault((among, _item(entry)), price)
            if first.value != price.value:
                yield Diagnostic(
                    CODE,
                    price.span,
                    f'"{entry.name.text}" costs {price.value} here, and {first.value} elsewhere.',
                    "Correct one price. If these are two things, give each a name of its own.",
                    (Note(first.span, "The other price is here."),),
                )


def _item(entry: ast.Entry) -> tuple[object, ...]:
    """All that tells one item from another. What is bought for it at a price is no part of it."""
    included: list[object] = [
        _item(line) if isinstance(line, ast.Entry) else line.name.text
        for line in entry.body
        if isinstance(line, ast.Unlisted)
        or (isinstance(line, ast.Entry) and not line.price and line.keyword.text != "option")
    ]
    return (
        entry.keyword.text,
        entry.name.qualifier,
        loosely(entry.name.text),
        entry.copies.value if entry.copies else None,
        entry.kind.text if entry.kind else None,
        frozenset(each.span.text for each in entry.details),
        frozenset(included),
    )
