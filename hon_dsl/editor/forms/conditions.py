"""Conditions that a form can show: tests of one fact each, all joined by `and` or all by `or`."""

from typing import NamedTuple

from hon_dsl.diagnostics import Edit
from hon_dsl.model.node_queries import operands
from hon_dsl.syntax import ast

from . import lines

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Test(NamedTuple):
    fact: str
    relation: str
    """`yes`, `no`, or a comparison such as `>=`."""
    than: int | str = 0
    """The number or the word that a comparison is with."""
    plus: int = 0
    """What is added to that word."""

    def __str__(self) -> str:
        if self.relation in _OPPOSITES:
            more = f" + {self.plus}" if self.plus and isinstance(self.than, str) else ""
            return f"{self.fact} {self.relation} {self.than}{more}"
        return self.fact if self.relation == "yes" else f"not {self.fact}"

    def denied(self) -> "Test":
        return self._replace(relation={"yes": "no", "no": "yes", **_OPPOSITES}[self.relation])


class Condition(NamedTuple):
    join: str
    tests: dict[ast.Expr, Test]


def condition_of(expr: ast.Expr) -> Condition | None:
    """This is None if the condition is of any other shape."""
    join = "or" if _is_either(expr) else "and"
    tests = {each: test for each in operands(expr, join) if (test := _test(each))}
    return Condition(join, tests) if len(tests) == len([*operands(expr, join)]) else None


def _is_either(expr: ast.Expr) -> bool:
    return isinstance(expr, ast.Binary) and expr.operator.text == "or"


def _test(expr: ast.Expr) -> Test | None:
    match expr:
        case ast.Word(qualifier=None):
            return Test(expr.text, "yes")
        case ast.Not(operand=ast.Word(qualifier=None) as fact):
            return Test(fact.text, "no")
        case ast.Binary(left=ast.Word(qualifier=None) as fact) if expr.operator.text in _OPPOSITES:
            amount = _amount(expr.right)
            return amount and Test(fact.text, expr.operator.text, *amount)
    return None


def _amount(expr: ast.Expr) -> tuple[int | str, int] | None:
    match expr:
        case ast.Number():
            return expr.value, 0
        case ast.Negative(operand=ast.Number() as number):
            return -number.value, 0
        case ast.Word(qualifier=None):
            return expr.text, 0
        case ast.Binary(left=ast.Word(qualifier=None) as word, right=ast.Number() as number):
            return (word.text, number.value) if expr.operator.text == "+" else None
    return None


def unless(expr: ast.Expr, other: ast.Expr) -> list[Edit]:
    """Narrows a condition, so that it no longer holds when the other does."""
    simple = condition_of(other)
    if simple and (simple.join == "or" or len(simple.tests) == 1):
        denial = " and ".join(str(each.denied()) for each in simple.tests.values())
    else:
        denial = f"not ({other.span.text})"
    if _is_either(expr) or isinstance(expr, ast.IfElse):
        opening = lines.between(expr, expr.span.start, expr.span.start, "(")
        return [*opening, *lines.after(expr, f") and {denial}")]
    return lines.after(expr, f" and {denial}")


def cases_left(expr: ast.Expr, other: ast.Expr) -> list[str]:
    """The ways for one condition to hold without the other, each as tests joined by `and`.

    There are none if either is of another shape.
    """
    own, others = condition_of(expr), condition_of(other)
    if not (own and others):
        return []
    tests, denials = [*own.tests.values()], [each.denied() for each in others.tests.values()]
    holding = [tests] if own.join == "and" else [[each] for each in tests]
    failing = [denials] if others.join == "or" else [[each] for each in denials]
    cases = (dict.fromkeys([*one, *more]) for one in holding for more in failing)
    possible = (case for case in cases if not any(each.denied() in case for each in case))
    return [" and ".join(map(str, case)) for case in possible]
