"""The layout of the small tree that shows a rule's connections, in whole SVG units."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Symbol

from .connections import Connections
from .markup import name_of

_MOST_BRANCHES, _MOST_LEAVES = 5, 3
_TOP, _ROW, _GAP = 56, 28, 8


class Leaf(NamedTuple):
    y: int
    label: str
    target: Definition | Symbol | None


class Branch(NamedTuple):
    y: int
    label: str
    word: Symbol | None
    leaves: list[Leaf]


class Tree(NamedTuple):
    height: int
    branches: list[Branch]


def tree(connections: Connections, users: str) -> Tree:
    """Lays out the first few connections of each sort. The page lists them all."""
    groups: list[tuple[str, Symbol | None, Sequence[Definition | Symbol], int]] = [
        ("uses", None, connections.uses, 0),
        ("see also", None, connections.mentions, 0),
        (users, None, connections.used_by, 0),
        *((name_of(each.word), *each) for each in connections.shared),
        ("fielded in", None, connections.fielded_in, 0),
    ]
    branches, y = [], _TOP
    for label, word, items, unlisted in [each for each in groups if each[2]][:_MOST_BRANCHES]:
        shown = items if len(items) <= _MOST_LEAVES else items[: _MOST_LEAVES - 1]
        leaves = [Leaf(y + _ROW * row, name_of(it), it) for row, it in enumerate(shown)]
        if left_out := len(items) + unlisted - len(shown):
            leaves.append(Leaf(y + _ROW * len(shown), f"and {left_out} more", None))
        branches.append(Branch((y + leaves[-1].y) // 2, label, word, leaves))
        y = leaves[-1].y + _ROW + _GAP
    return Tree(y - _ROW + _GAP, branches)


def clipped(text: str, room: int) -> str:
    """Cuts a text to `room` letters of average width, since SVG does not wrap."""
    width = 0.0
    for at, letter in enumerate(text):
        is_wide = unicodedata.east_asian_width(letter) in "WF" or letter in "MW"
        width += 1.75 if is_wide else 1.25 if letter.isupper() else 1
        if width > room and at < len(text) - 1:
            return f"{text[:at].rstrip()}…"
    return text
