"""Runs the LALR table over lexemes, building nodes as it reduces.

Lark's own driver changes its stack in place. This one does not, so a line that turns out not to fit
costs nothing, and no second pass is needed.
"""

from collections.abc import Iterable
from typing import Any

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

from . import ast, depth, limits
from .building import InvalidNodeError, builder, leaf
from .grammar import END, Rule, grammar
from .recognizer import Stack, Stuck, read
from .scanner import Lexeme

_INVALID = 1_000_000
"""This height marks an entry whose value is a diagnostic, and so each entry that holds it."""


def advance(source: Source, stack: Stack, lexemes: list[Lexeme]) -> Stack | Stuck:
    if after := _greedily(source, stack, lexemes):
        return after
    outcome = read(stack, lexemes)
    if isinstance(outcome, Stuck):
        return outcome
    resolved = (it._replace(terminals=(one,)) for it, one in zip(lexemes, outcome[1], strict=True))
    after = _greedily(source, stack, resolved)
    assert after
    return after


def finish(source: Source, stack: Stack) -> ast.Declaration | Diagnostic:
    """Returns the declaration that the stack holds, or the reason why none can be built."""
    states: Any = grammar().states
    while (rule := states[stack.state][END]).origin != "_declaration":
        stack = _reduce(source, stack, rule, states)
    declaration: ast.Declaration | Diagnostic = stack.value
    if isinstance(declaration, Diagnostic) or stack.height <= limits.NESTING:
        return declaration
    return depth.nested_too_deep(declaration) or declaration


def _greedily(source: Source, stack: Stack, lexemes: Iterable[Lexeme]) -> Stack | None:
    """Takes each word in its likeliest sense that fits so far, which is nearly always right."""
    states: Any = grammar().states
    for lexeme in lexemes:
        for terminal in lexeme.terminals:
            top, state = stack, stack.state
            while (action := states[state].get(terminal)) is not None and type(action) is not int:
                if action.shape == "unit":
                    # Most reductions change only the state, so they get no entry of their own.
                    state = states[top.below.state][action.origin]
                else:
                    # A reduction never reads the states of the entries that it takes off.
                    top = top if action.length else _in_state(top, state)
                    top = _reduce(source, top, action, states)
                    state = top.state
            if action is not None:
                stack = Stack(action, _in_state(top, state), lexeme, lexeme.start, lexeme.end)
                break
        else:
            return None
    return stack


def _in_state(top: Stack, state: int) -> Stack:
    if state == top.state:
        return top
    return Stack(state, top.below, top.value, top.start, top.end, top.height)


def _reduce(source: Source, stack: Stack, rule: Rule, states: Any) -> Stack:
    origin, length, name, kept, shape = rule
    values: list[Any] = [None] * length
    start = end = None
    height = 0
    while length:
        length -= 1
        values[length] = stack.value
        if stack.start is not None:
            start = stack.start
            if end is None:
                end = stack.end
        if stack.height > height:
            height = stack.height
        stack = stack.below
    state = states[stack.state][origin]
    if height >= _INVALID:
        first = next(each for each in values if isinstance(each, Diagnostic))
        return Stack(state, stack, first, start, end, height)
    children: list[Any] = []
    is_nested = False
    for child in kept:
        if child is None:
            children.append(None)
        elif child.is_terminal:
            children.append(leaf(source, child.symbol, values[child.position]))
        else:
            children.append(value := values[child.position])
            is_nested |= type(value) is list
    if shape in ("spliced", "unit"):
        return Stack(state, stack, children, start, end, height)
    if is_nested:
        children = _flattened(children)
    if shape == "node unless alone" and len(children) == 1:
        return Stack(state, stack, children[0], start, end, height)
    build = builder(name)
    if build is None or start is None or end is None:
        return Stack(state, stack, tuple(children), start, end, height)
    span = Span(source, start, end)
    try:
        if height >= limits.TREE_DEPTH:
            raise _too_deep(span)
        node = build(span, *children)
        return Stack(state, stack, node, start, end, height + (name != "group"))
    except InvalidNodeError as error:
        return Stack(state, stack, error.args[0], start, end, _INVALID)


def _flattened(children: list[Any]) -> list[Any]:
    """Splices in the nested lists. Doing so at each reduction would take quadratic time."""
    flat, pending = [], children[::-1]
    while pending:
        if type(child := pending.pop()) is list:
            pending += reversed(child)
        else:
            flat.append(child)
    return flat


def _too_deep(span: Span) -> InvalidNodeError:
    message = "This is too long, or nested too deep."
    advice = "Name some of its parts with `let`, `value` or `fact`."
    return InvalidNodeError(Diagnostic(codes.LIMIT, span, message, advice))
