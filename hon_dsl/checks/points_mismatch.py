"""An army whose lines do not add up to its stated total."""

from collections.abc import Iterator

from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Part, every_line, total_price
from hon_dsl.syntax import ast


def check(_model: Model, part: Part) -> Iterator[Diagnostic]:
    for army, lines in part.definition.armies.items():
        total = total_price(lines)
        if army.total is None or total == army.total.value or ast.only(ast.Broken, army.body):
            continue
        if not all(line.is_understood for line in every_line(lines)):
            continue
        if total > army.total.value or not army.incomplete:
            yield Diagnostic(
                Code.POINTS_MISMATCH,
                army.total.span,
                f"This army's lines add up to {total}, not {army.total.value}.",
                "Correct a price or the total. If lines are missing on purpose, add `incomplete`.",
            )
