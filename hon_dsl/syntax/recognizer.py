"""Dry runs of the LALR table, to settle which words are keywords and to find mistakes."""

from dataclasses import dataclass
from typing import Any

from .grammar import END, grammar
from .scanner import Lexeme

# Nearly every wrong reading dies at the next word; this keeps a hostile line linear.
_MOST_READINGS = 8

Stack = tuple[Any, ...]
"""A state, then the stack below it: linked, so that trying a line never disturbs it."""


@dataclass
class Stuck:
    index: int
    """Of the first lexeme that fits no reading."""
    readings: tuple[Stack, ...] = ()

    @property
    def expected(self) -> set[str]:
        states = grammar().states
        return {
            symbol
            for stack in self.readings
            for symbol in states[stack[0]]
            if symbol.isupper() and symbol != END and feed(stack, symbol)
        }


def initial() -> Stack:
    return (grammar().start, None)


def feed(stack: Stack, terminal: str) -> Stack | None:
    states: Any = grammar().states
    while (action := states[stack[0]].get(terminal)) is not None:
        if type(action) is int:
            return (action, stack)
        for _ in range(action.length):
            stack = stack[1]
        stack = (states[stack[0]][action.origin], stack)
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
            return Stuck(index, tuple(before for before, _ in readings))
        readings = survivors[:_MOST_READINGS]
    stack, chain = readings[0]
    terminals = []
    while chain:
        terminal, chain = chain
        terminals.append(terminal)
    return stack, terminals[::-1]
