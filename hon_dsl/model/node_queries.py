"""Small questions about checked clauses, steps and expressions, which later stages share."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from hon_dsl.syntax import ast

from .model import Model
from .symbols import Event, Symbol


def is_pure(hook: ast.Hook) -> bool:
    """Whether it only looks at the game. Every other hook is a trigger, which runs steps."""
    return hook.keyword.text in ("modify", "forbid", "allow")


def guards_of(body: ast.Block) -> ast.Block:
    """The steps of a clause or an event as far as its last guard."""
    ends = (index + 1 for index, step in enumerate(body) if isinstance(step, ast.Guard))
    return body[: max(ends, default=0)]


def computed_from(symbol: Symbol) -> ast.Lines:
    """The formula of a value, an input or a fact, or the guards of an event."""
    if isinstance(symbol, Event):
        return guards_of(symbol.body)
    return (formula,) if (formula := formula_of(symbol)) else ()


def formula_of(symbol: Symbol) -> ast.Expr | None:
    match symbol.node:
        case ast.Value(base=expr) | ast.Input(default=expr) | ast.Fact(formula=expr):
            return expr
    return None


def steps_in(nodes: Iterable[ast.Node]) -> Iterator[ast.Step]:
    """The steps among these nodes, each followed by the steps that are nested in it."""
    pending = [*nodes][::-1]
    while pending:
        if isinstance(node := pending.pop(), ast.Step):
            yield node
            pending += node.children()[::-1]


def target_of(node: ast.Node) -> ast.Expr | None:
    """The attribute or the state that a step changes, if it names one."""
    if not isinstance(node, ast.Effect):
        return None
    match node:
        case ast.Assign() | ast.Increase() | ast.Decrease():
            return node.target
        case ast.Remove():
            return None if node.deck else node.source
        case ast.RemoveClasses() | ast.SetAside() | ast.Draw() | ast.Tell() | ast.Raise():
            return None
        case ast.Place() | ast.Create() | ast.Grant() | ast.Revoke() | ast.Reroll():
            return None
        case _:
            assert_never(node)


def symbol_at(model: Model, expr: ast.Expr | None) -> object:
    """What a word stands for, or the attribute or the state that a field names."""
    if expr is None:
        return None
    return model.meanings.get(expr.name if isinstance(expr, ast.Field) else expr)


def operands(expr: ast.Expr, operator: str) -> Iterator[ast.Expr]:
    """The operands of a chain such as `a and b and c`, from the left, or else the expression."""
    pending = [expr]
    while pending:
        each = pending.pop()
        if isinstance(each, ast.Binary) and each.operator.text == operator:
            pending += (each.right, each.left)
        else:
            yield each
