"""An army whose lines do not add up to its stated total."""

from collections.abc import Iterator

from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import Part
from hon_dsl.syntax import ast


def check(model: Model, part: Part) -> Iterator[Diagnostic]:
    for army in ast.only(ast.Army, part.body):
        total = model.total(army)
        if army.total is None or total == army.total.value or not _is_understood(model, army):
            continue
        if total > army.total.value or not army.incomplete:
            yield Diagnostic(
                Code.POINTS_MISMATCH,
                army.total.span,
                f"This army's lines add up to {total}, not {army.total.value}.",
                "Correct a price or the total. If lines are missing on purpose, add `incomplete`.",
            )


def _is_understood(model: Model, army: ast.Army) -> bool:
    """A line that has been reported already may hold the missing points."""
    return not any(
        isinstance(line, ast.Broken)
        or (
            isinstance(line, ast.Entry)
            and line.keyword.text == "option"
            and not (line.price or line.body or line.name in model.meanings)
        )
        for line in army.walk()
    )
