"""What to write instead of something of the wrong type."""

import re

from hon_dsl.model.narrowing import path_of
from hon_dsl.model.scope import Scope, is_lasting
from hon_dsl.model.types import (
    NUMBER,
    POSITION,
    SIDE,
    YES_NO,
    ListOf,
    Maybe,
    Type,
    as_kind,
    bare,
    fits,
)
from hon_dsl.syntax import ast


def quoted(expr: ast.Expr) -> str:
    text = expr.span.text
    return f"`{text}`" if len(text) <= 40 and "\n" not in text else "this"


def remedy(scope: Scope, expr: ast.Expr, found: Type, wanted: Type) -> str:
    text = expr.span.text if quoted(expr) != "this" else "…"
    if isinstance(found, Maybe) and fits(bare(found), wanted):
        return narrowing_advice(scope, expr, "is not none")
    if as_kind(bare(found)) and fits(wanted, bare(found)):
        return narrowing_advice(scope, expr, f"is {wanted}")
    if as_kind(found) and (wanted is SIDE or fits(wanted, POSITION)):
        return f"Write `{text}.{'side' if wanted is SIDE else 'position'}`."
    if wanted is SIDE and scope.scenario and (team := scope.scenario.teams.get(text)):
        return (
            f"A team is several sides. Name one, such as `{team[0]}`, test with `… in {text}`, "
            f"or add up with `sum(… for s in {text})`."
        )
    if isinstance(expr, ast.Number) and wanted is YES_NO:
        return f"Write `yes`, `no`, or a whole test like `turn == {text}`."
    if found is NUMBER and wanted is YES_NO:
        return f"Compare it with something, as in `{text} >= 1`."
    if found is YES_NO and wanted is NUMBER:
        return f"Test it by itself, or count it with `(if {text} then 1 else 0)`."
    if isinstance(expr, ast.Between) and wanted is NUMBER:
        return f"Write one number, or test for a range with `in {text}`."
    if isinstance(wanted, ListOf) and (ends := re.fullmatch(r"(\d+) *[-–—] *(\d+)", text)):
        return f"A range is written with two dots: `{ends[1]}..{ends[2]}`."
    if isinstance(found, ListOf) and wanted is NUMBER:
        return f"Write `count({text})`."
    if isinstance(wanted, ListOf) and fits(found, wanted.element):
        return f"Write `[{text}]`."
    return f"Write {wanted.described} here."


def narrowing_advice(scope: Scope, expr: ast.Expr, test: str) -> str:
    text, path = " ".join(expr.span.text.split())[:60], path_of(scope, expr)
    if path and (is_lasting(path) or scope.read_only_as):
        return f"Test first that `{text} {test}`."
    if path:
        return (
            f"Test just before that `{text} {test}`. Any step may change it, unless `let` names it."
        )
    if scope.read_only_as == "A value":
        return f"Pass it to a value of its own, which tests that its parameter {test}."
    return f"Name it with `let`, then test that the name {test}."
