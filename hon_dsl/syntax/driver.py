"""Runs the LALR table over lexemes, building nodes as it reduces.

Lark's own driver changes its stack in place. This one does not, so a line that turns out not to fit
costs nothing, and no second pass is needed. A stack's entry is a state, the entries below, a value,
where it starts and ends, and the height of its tree.
"""

from collections.abc import Iterable
from typing import Any

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from . import ast, depth, limits
from .building import MisshapenError, builder, leaf
from .grammar import END, Rule, grammar
from .recognizer import Stack, Stuck, read
from .scanner import Lexeme

_MISSHAPEN = 1_000_000
"""The height of an entry whose value is a diagnostic, which then spreads to all that holds it."""


def advance(source: Source, stack: Stack, lexemes: list[Lexeme]) -> Stack | Stuck:
    if after := _greedily(source, stack, lexemes):
        return after
    outcome = read(stack, lexemes)
    if isinstance(outcome, Stuck):
        return outcome
    settled = (it._replace(terminals=(one,)) for it, one in zip(lexemes, outcome[1], strict=True))
    after = _greedily(source, stack, settled)
    assert after
    return after


def finish(source: Source, stack: Stack) -> ast.Declaration | Diagnostic:
    """The one declaration that has been read."""
    states: Any = grammar().states
    while (rule := states[stack[0]][END]).origin != "_declaration":
        stack = _reduce(source, stack, rule, states)
    declaration: ast.Declaration | Diagnostic = stack[2]
    if isinstance(declaration, Diagnostic) or stack[5] <= limits.NESTING:
        return declaration
    return depth.nested_too_deep(declaration) or declaration


def _greedily(source: Source, stack: Stack, lexemes: Iterable[Lexeme]) -> Stack | None:
    """Takes each word in its likeliest sense that fits so far, which is nearly always right."""
    states: Any = grammar().states
    for lexeme in lexemes:
        for terminal in lexeme.terminals:
            top, state = stack, stack[0]
            while (action := states[state].get(terminal)) is not None and type(action) is not int:
                if action.shape == "same":
                    state = states[top[1][0]][action.origin]
                else:
                    # A reduction never reads the states of the entries that it takes off.
                    top = top if action.length or state == top[0] else (state, *top[1:])
                    top = _reduce(source, top, action, states)
                    state = top[0]
            if action is not None:
                below = top if state == top[0] else (state, *top[1:])
                stack = (action, below, lexeme, lexeme.start, lexeme.end, 0)
                break
        else:
            return None
    return stack


def _reduce(source: Source, stack: Stack, rule: Rule, states: Any) -> Stack:
    origin, length, name, kept, shape = rule
    values: list[Any] = [None] * length
    start = end = None
    height = 0
    while length:
        length -= 1
        _, stack, values[length], own_start, own_end, own_height = stack
        if own_start is not None:
            start = own_start
            if end is None:
                end = own_end
        if own_height > height:
            height = own_height
    state = states[stack[0]][origin]
    if height >= _MISSHAPEN:
        first = next(each for each in values if isinstance(each, Diagnostic))
        return (state, stack, first, start, end, height)
    children: list[Any] = []
    is_nested = False
    for child in kept:
        if child is None:
            children.append(None)
        elif child[1]:
            children.append(leaf(source, child[1], values[child[0]]))
        else:
            children.append(value := values[child[0]])
            is_nested |= type(value) is list
    if shape in ("spliced", "same"):
        return (state, stack, children, start, end, height)
    if is_nested:
        children = _flattened(children)
    if shape == "node unless alone" and len(children) == 1:
        return (state, stack, children[0], start, end, height)
    build = builder(name)
    if build is None or start is None or end is None:
        return (state, stack, tuple(children), start, end, height)
    span = Span(source, start, end)
    try:
        if height >= limits.TREE_DEPTH:
            raise _too_deep(span)
        return (state, stack, build(span, *children), start, end, height + (name != "group"))
    except MisshapenError as error:
        return (state, stack, error.args[0], start, end, _MISSHAPEN)


def _flattened(children: list[Any]) -> list[Any]:
    """Lists are spliced in only here, since copying at each step would be quadratic."""
    flat, pending = [], children[::-1]
    while pending:
        if type(child := pending.pop()) is list:
            pending += reversed(child)
        else:
            flat.append(child)
    return flat


def _too_deep(span: Span) -> MisshapenError:
    message = "This is too long, or nested too deep."
    advice = "Name some of its parts with `let`, `value` or `fact`."
    return MisshapenError(Diagnostic(codes.LIMIT, span, message, advice))
