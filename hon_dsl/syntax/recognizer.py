"""Dry runs of the LALR table, to decide which words are keywords and to find mistakes."""

from dataclasses import dataclass
from typing import Any

from .grammar import END, grammar
from .scanner import Lexeme

# Nearly every wrong reading dies at the next word; this keeps a hostile line linear.
_MOST_READINGS = 8


@dataclass(slots=True, eq=False, repr=False)
class Stack:
    """The top of the parser's stack. No entry is ever changed, so trying a line disturbs none."""

    state: int
    below: Any
    """The rest of the stack, or None under its first entry."""
    value: Any = None
    """A lexeme, or what a rule has built. A dry run leaves this and the fields below it empty."""
    start: int | None = None
    end: int | None = None
    height: int = 0
    """The number of levels in the tree of the value."""


@dataclass
class Stuck:
    index: int
    """The index of the first lexeme that fits no reading."""
    readings: tuple[Stack, ...] = ()

    @property
    def expected(self) -> set[str]:
        return {terminal for stack in self.readings for terminal in expected(stack)}


def initial() -> Stack:
    return Stack(grammar().start, None)


def expected(stack: Stack) -> list[str]:
    """The terminals that may come next."""
    symbols = grammar().states[stack.state]
    return [each for each in symbols if each.isupper() and each != END and feed(stack, each)]


def feed(stack: Stack, terminal: str) -> Stack | None:
    states: Any = grammar().states
    while (action := states[stack.state].get(terminal)) is not None:
        if type(action) is int:
            return Stack(action, stack)
        for _ in range(action.length):
            stack = stack.below
        stack = Stack(states[stack.state][action.origin], stack)
    return None


def feed_all(stack: Stack, lexemes: list[Lexeme]) -> Stack | None:
    """The stack after these lexemes, or None if they do not fit."""
    outcome = read(stack, lexemes)
    return None if isinstance(outcome, Stuck) else outcome[0]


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
    stack, earlier = readings[0]
    terminals = []
    while earlier:
        terminal, earlier = earlier
        terminals.append(terminal)
    return stack, terminals[::-1]
