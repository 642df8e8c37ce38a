from collections.abc import Iterator, Mapping
from typing import Any

from hon_dsl.checks.queries import find_all, fixed_value, holders_of_steps
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.constants import COMPARISONS
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "dice-not-added",
    "warning",
    "A roll counts only its highest die, but is compared with more than a die can show.",
    """
    A roll of several dice counts its highest die, as an assault does. To add the dice up, name the
    roll and take the `sum` of its `faces`. A roll that is made `as` a value has a bonus, and is not
    judged.
    """,
    bad="""
    ability "Forager":
      at end of turn:
        if roll 2 d6 >= 8:
          draw 1 card for self.side
    """,
    good="""
    ability "Forager":
      at end of turn:
        let r = roll 2 d6
        if sum(r.faces) >= 8:
          draw 1 card for self.side
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for root in holders_of_steps(pack):
        if not find_all(root, ast.Roll):
            continue
        named = {model.meanings.get(it.name): it.value for it in find_all(root, ast.Let)}
        tests = (it for it in find_all(root, ast.Binary) if it.operator.text in COMPARISONS)
        for test in tests:
            for one, other in ((test.left, test.right), (test.right, test.left)):
                roll = _roll_in(model, one, named)
                if not (roll and roll.count) or roll.purpose:
                    continue
                needed, faces = fixed_value(model, other), roll.faces.value
                if fixed_value(model, roll.count) != 1 and type(needed) is int and needed > faces:
                    yield Diagnostic(
                        CODE,
                        test.span,
                        f"This roll counts only its highest die, so it never comes to {needed}.",
                        f"To add the dice, write `let r = {roll.span.text}`, "
                        "and test `sum(r.faces)`.",
                    )


def _roll_in(model: Model, expr: ast.Expr, named: Mapping[Any, ast.Expr]) -> ast.Roll | None:
    if isinstance(expr, ast.Field) and expr.name.text in ("total", "face"):
        expr = expr.owner
    if isinstance(expr, ast.Word) and (meaning := model.meanings.get(expr)):
        expr = named.get(meaning, expr)
    return expr if isinstance(expr, ast.Roll) else None
