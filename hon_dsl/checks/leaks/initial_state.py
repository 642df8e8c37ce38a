"""The outcome of a test while the state that it reads still has its initial value."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from hon_dsl.checks.queries import fixed_value
from hon_dsl.model import Model, builtins
from hon_dsl.model.constants import COMPARISONS
from hon_dsl.model.node_queries import formula_of, operands, symbol_at
from hon_dsl.model.symbols import Attribute, GameState, Kind, Member, Symbol, Value
from hon_dsl.model.types import NUMBER
from hon_dsl.runtime.board import NOWHERE
from hon_dsl.syntax import ast

_NONE = builtins.VALUES["none"]
_BLANKS = (_NONE, builtins.NOBODY, NOWHERE, "")


class InitialTest(NamedTuple):
    subject: ast.Expr
    """A state or an attribute, a list, or the name after `has`."""
    outcome: bool
    """The test's outcome while the subject has its initial value, is empty, or no piece has it."""
    is_a_list: bool = False


def constant(model: Model, expr: ast.Expr) -> object:
    """The value of an expression, or None unless it is the same in every game."""
    return _NONE if model.meanings.get(expr) is _NONE else fixed_value(model, expr)


def initial_value(model: Model, symbol: object) -> object:
    """The initial value of a state or an attribute, or None if it is not known."""
    if isinstance(symbol, Attribute | GameState | Member):
        match symbol.node:
            case ast.State(value=value) | ast.Attribute(is_input=None, default=ast.Node() as value):
                return constant(model, value)
    return None


def initial_tests(model: Model, test: ast.Expr) -> Iterator[InitialTest]:
    match test:
        case ast.Word() | ast.Field():
            first = initial_value(model, symbol_at(model, test))
            if isinstance(first, bool):
                yield InitialTest(test, first)
        case ast.Has():
            yield InitialTest(test.name, False)
        case ast.Membership():
            yield InitialTest(test.collection, bool(test.negated), is_a_list=True)
        case ast.IsKind():
            tested = model.meanings.get(test.kind)
            if tested is builtins.EMPTY:
                yield InitialTest(test.subject, not test.negated, is_a_list=True)
            elif not isinstance(tested, Kind):
                compare = operator.ne if test.negated else operator.eq
                yield from _compared(model, test.subject, compare, test.kind)
            elif initial_value(model, symbol_at(model, test.subject)) is _NONE:
                yield InitialTest(test.subject, bool(test.negated))
        case ast.Binary(operator=ast.Keyword(text=text)) if text in COMPARISONS:
            relation = COMPARISONS[text]
            yield from _compared(model, test.left, relation, test.right)
            yield from _compared(model, test.right, lambda a, b: relation(b, a), test.left)


def failed_by_arguments(
    model: Model, value: Value, arguments: Sequence[ast.Expr]
) -> Iterator[InitialTest]:
    """The arguments whose initial values make a value `no`, by a comparison in its formula."""
    given: dict[object, ast.Expr] = dict(zip(value.parameters, arguments, strict=False))
    formula = formula_of(value)
    for test in ast.only(ast.Binary, operands(formula, "and") if formula else ()):
        argument = given.get(model.meanings.get(test.left))
        if argument and (relation := COMPARISONS.get(test.operator.text)):
            is_fixed = constant(model, test.right) is not None
            found = _compared(model, argument, relation, test.right) if is_fixed else ()
            yield from (each for each in found if not each.outcome)


def _compared(
    model: Model, subject: ast.Expr, compare: Callable[[Any, Any], bool], other: ast.Expr
) -> Iterator[InitialTest]:
    is_counted = False
    if isinstance(subject, ast.Call) and model.meanings[subject.name] is builtins.VALUES["count"]:
        subject, is_counted = subject.arguments[0], True
    first = 0 if is_counted else initial_value(model, symbol_at(model, subject))
    if first is None:
        return
    # What is only known in play, such as a side or the turn, is taken not to be blank or 0.
    if (value := constant(model, other)) is None:
        if type(first) is int and first == 0 and model.types.get(other) is NUMBER:
            value = 1
        elif first in _BLANKS:
            value = Symbol("something else")
        else:
            return
    yield InitialTest(subject, compare(first, value), is_counted)
