"""Sums and tests as terms for the solver, meaning just what the generated Python means."""

from typing import Any, NamedTuple

from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Constant
from hon_dsl.model.types import NUMBER, UNKNOWN, YES_NO
from hon_dsl.syntax import ast

from .solver import Solver, Sort, all_of, literal, negated

NEVER_NEGATIVE = tuple(builtins.VALUES[word] for word in ("count", "distance"))
_FUNCTIONS = {builtins.VALUES[word]: word for word in ("min", "max", "abs")}
_SMT_OPERATORS = {"==": "=", "!=": "distinct"}


class EncodingError(Exception):
    """The expression has a mistake that has been reported, or this encoder has no term for it."""


class Division(NamedTuple):
    divisor: ast.Expr
    fails: str
    """A term that holds when the division is reached with a divisor of zero."""


class Encoder:
    """Encodes numbers and logic. A subclass encodes every other expression, in `other_term`."""

    def __init__(self, model: Model, solver: Solver) -> None:
        self.model = model
        self.solver = solver
        self.divisions: list[Division] = []
        self._path: list[str] = []

    def other_term(self, expr: ast.Expr) -> str:
        raise EncodingError

    def meaning(self, expr: ast.Expr) -> Any:
        """What a word stands for, or the name in a field or a call."""
        return self.model.meanings.get(getattr(expr, "name", expr))

    def sort(self, expr: ast.Expr) -> Sort:
        return "Bool" if self.model.types.get(expr) is YES_NO else "Int"

    def is_plain(self, *exprs: ast.Expr) -> bool:
        types = {self.model.types.get(each) for each in exprs}
        return types in ({NUMBER}, {YES_NO})

    def term(self, expr: ast.Expr) -> str:
        self.solver.count_work()
        if self.model.types.get(expr, UNKNOWN) is UNKNOWN:
            raise EncodingError
        meaning = self.meaning(expr)
        constant = meaning.value if isinstance(meaning, Constant) else None
        match expr:
            case ast.Boolean() | ast.Number():
                return literal(expr.value)
            case ast.Word() | ast.Field() if isinstance(constant, int):
                return literal(constant)
            case ast.Not():
                return negated(self.term(expr.operand))
            case ast.Negative():
                return f"(- {self.term(expr.operand)})"
            case ast.Binary() if expr.operator.text in ("and", "or"):
                left = self.shared(expr.left)
                reached = left if expr.operator.text == "and" else negated(left)
                return f"({expr.operator.text} {left} {self._term_when(reached, expr.right)})"
            case ast.Binary() if self.is_plain(expr.left, expr.right):
                return self._binary(expr)
            case ast.IfElse() if self.is_plain(expr, expr.then, expr.otherwise):
                test = self.shared(expr.condition)
                then = self._term_when(test, expr.then)
                return f"(ite {test} {then} {self._term_when(negated(test), expr.otherwise)})"
            case ast.Membership(collection=ast.Between(low=low, high=high)) if self.is_plain(
                expr.item, low, high
            ):
                inside = f"(<= {self.term(low)} {self.term(expr.item)} {self.term(high)})"
                return negated(inside) if expr.negated else inside
            case ast.Call() if meaning in _FUNCTIONS and self.is_plain(expr, *expr.arguments):
                return self._function(_FUNCTIONS[meaning], expr)
            case ast.Call(arguments=[top, bottom]) if meaning is builtins.VALUES["remainder"]:
                return self._divided(top, bottom, is_remainder=True)
        return self.other_term(expr)

    def shared(self, expr: ast.Expr) -> str:
        return self.solver.shortened(self.sort(expr), self.term(expr))

    def _term_when(self, test: str, expr: ast.Expr) -> str:
        """The term for an expression that is evaluated only if the test holds."""
        self._path.append(test)
        term = self.term(expr)
        self._path.pop()
        return term

    def _binary(self, expr: ast.Binary) -> str:
        operator = expr.operator.text
        if operator == "/":
            return self._divided(expr.left, expr.right, is_remainder=False)
        if operator == "*" and not any(map(_is_a_numeral, (expr.left, expr.right))):
            self.solver.nonlinear_terms += 1
        function = _SMT_OPERATORS.get(operator, operator)
        return f"({function} {self.term(expr.left)} {self.term(expr.right)})"

    def _divided(self, number: ast.Expr, divisor: ast.Expr, *, is_remainder: bool) -> str:
        self.solver.nonlinear_terms += not _is_a_numeral(divisor)
        top, bottom = self.shared(number), self.shared(divisor)
        if bottom.isdigit() and bottom != "0":
            return f"({'mod' if is_remainder else 'div'} {top} {bottom})"
        self.divisions.append(Division(divisor, all_of(*self._path, f"(= {bottom} 0)")))
        # z3 leaves no negative remainder, so it rounds down only for a divisor above 0.
        if is_remainder:
            return f"(ite (> {bottom} 0) (mod {top} {bottom}) (- (mod (- {top}) (- {bottom}))))"
        return f"(ite (> {bottom} 0) (div {top} {bottom}) (div (- {top}) (- {bottom})))"

    def _function(self, word: str, call: ast.Call) -> str:
        best, *others = map(self.shared, call.arguments)
        for each in others:
            beats = f"({'<' if word == 'min' else '>'} {each} {best})"
            best = self.solver.shortened("Int", f"(ite {beats} {each} {best})")
        return f"(abs {best})" if word == "abs" else best


def _is_a_numeral(expr: ast.Expr) -> bool:
    return isinstance(expr.operand if isinstance(expr, ast.Negative) else expr, ast.Number)
