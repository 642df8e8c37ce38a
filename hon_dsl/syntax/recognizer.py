"""Dry runs of the LALR table, to settle which words are keywords and to find mistakes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from lark.parsers.lalr_analysis import Shift

from .grammar import grammar
from .scanner import Lexeme

# Nearly every wrong reading dies at the next word; this keeps a hostile line linear.
_MOST_READINGS = 8


class Stack(NamedTuple):
    """The parser's states, linked so that trying a line never disturbs them."""

    state: int
    below: Any


@dataclass
class Stuck:
    index: int
    """Of the first lexeme that fits no reading."""
    expected: set[str]


def initial() -> Stack:
    return Stack(grammar().table.start_state, None)


def feed(stack: Stack, terminal: str) -> Stack | None:
    states: Any = grammar().table.states
    while entry := states[stack.state].get(terminal):
        action, argument = entry
        if action is Shift:
            return Stack(argument, stack)
        for _ in argument.expansion:
            stack = stack.below
        stack = Stack(states[stack.state][argument.origin.name][1], stack)
    return None


def read(stack: Stack, lexemes: list[Lexeme]) -> tuple[Stack, list[str]] | Stuck:
    """The stack after these lexemes and the terminal of each, preferring keywords to names."""
    readings: list[tuple[Stack, Any]] = [(stack, None)]
    for index, lexeme in enumerate(lexemes):
        survivors = [
            (after, (terminal, earlier))
            for before, earlier in readings
            for terminal in lexeme.terminals
            if (after := feed(before, terminal))
        ]
        if not survivors:
            return Stuck(index, {each for before, _ in readings for each in expected(before)})
        readings = survivors[:_MOST_READINGS]
    stack, chain = readings[0]
    terminals = []
    while chain:
        terminal, chain = chain
        terminals.append(terminal)
    return stack, terminals[::-1]


def expected(stack: Stack) -> set[str]:
    candidates = grammar().table.states[stack.state]
    return {each for each in candidates if each.isupper() and each != "$END" and feed(stack, each)}
