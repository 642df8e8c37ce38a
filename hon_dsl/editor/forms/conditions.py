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
        case _ if fact := _fact(expr):
            return Test(fact, "yes")
        case ast.Not() if fact := _fact(expr.operand):
            return Test(fact, "no")
        case ast.IsKind() if fact := _fact(expr.subject):
            return Test(fact, "!=" if expr.negated else "==", expr.kind.text)
        case ast.Binary() if (fact := _fact(expr.left)) and expr.operator.text in _OPPOSITES:
            amount = _amount(expr.right)
            return amount and Test(fact, expr.operator.text, *amount)
    return None


def _fact(expr: ast.Expr) -> str | None:
    match expr:
        case ast.Word(qualifier=None):
            return expr.text
        case ast.Call(name=ast.Word(qualifier=None), arguments=[ast.Word(qualifier=None) as side]):
            return f"{expr.name.text}({side.text})"
    return None


def _amount(expr: ast.Expr) -> tuple[int | str, int] | None:
    match expr:
        case ast.Number():
            return expr.value, 0
        case ast.Negative(operand=ast.Number() as number):
            return -number.value, 0
        case _ if word := _fact(expr):
            return word, 0
        case ast.Binary(right=ast.Number() as number) if word := _fact(expr.left):
            return (word, number.value) if expr.operator.text == "+" else None
    return None


def denial_of(expr: ast.Expr) -> str:
    simple = condition_of(expr)
    if simple and (simple.join == "or" or len(simple.tests) == 1):
        return " and ".join(str(each.denied()) for each in simple.tests.values())
    return f"not ({expr.span.text})"


def unless(expr: ast.Expr, other: ast.Expr) -> list[Edit]:
    """Narrows a condition, so that it no longer holds when the other does."""
    denial = denial_of(other)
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
