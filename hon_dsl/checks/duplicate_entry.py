"""One card twice in a list. The second is usually meant to be another card."""

from collections.abc import Iterator

from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Part
from hon_dsl.syntax import ast


def check(model: Model, part: Part) -> Iterator[Diagnostic]:
    for line in ast.only(ast.Remove, part.node.walk()):
        firsts: dict[Definition, ast.Expr] = {}
        for item in line.items if line.deck else ():
            card = model.meanings.get(item)
            if isinstance(card, Definition) and firsts.setdefault(card, item) is not item:
                yield Diagnostic(
                    Code.DUPLICATE_ENTRY,
                    item.span,
                    f"The {card} is in this list twice.",
                    "Remove one, or write the card that was meant.",
                    (Note(firsts[card].span, "The first is here."),),
                )
