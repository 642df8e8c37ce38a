from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, nonempty_parts
from hon_dsl.diagnostics import Code, Diagnostic, Edit, Fix, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "duplicate-entry",
    "warning",
    "A `remove` line lists the same card twice.",
    """
    Removing a card twice does no more than removing it once, so the second mention is usually
    meant to be another card. Two spellings of one card count as the same.
    """,
    bad="""
    card "Flood"
    card "Landslide"

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        remove "Flood", "Landslide", "Flood" from both decks
      victory:
        draw otherwise
    """,
    good="""
    card "Flood"
    card "Landslide"

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        remove "Flood", "Landslide" from both decks
      victory:
        draw otherwise
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    parts = [part.node for part in nonempty_parts(pack)]
    examples = [it for part in parts for it in ast.only(ast.Example, part.body)]
    for line in (it for root in (*parts, *examples) for it in find_all(root, ast.Remove)):
        firsts: dict[Definition, ast.Expr] = {}
        for index, item in enumerate(line.items if line.deck else ()):
            card = model.meanings.get(item)
            if isinstance(card, Definition) and firsts.setdefault(card, item) is not item:
                yield Diagnostic(
                    CODE,
                    item.span,
                    f"The {card} is in this list twice.",
                    "Remove one, or write the card that was meant.",
                    (Note(firsts[card].span, "The first is here."),),
                    fixes=_removal(line.items[index - 1], item),
                )


def _removal(before: ast.Expr, item: ast.Expr) -> tuple[Fix, ...]:
    gap = item.span._replace(start=before.span.end, end=item.span.start)
    # A comment or a bracket in the gap must stay.
    if gap.text.strip() != ",":
        return ()
    edit = Edit(gap._replace(end=item.span.end), "")
    # It is never certain, since the second mention may stand for a card that is missing.
    return (Fix(f"Remove the second {item.span.text}", (edit,)),)
