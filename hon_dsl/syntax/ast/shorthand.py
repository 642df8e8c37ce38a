"""Shorthand, which `syntax/expansion` spells out so that no later stage has to know it.

The first group of nodes comes only from the parser. Those of the second are plain nodes that
remember what they stand for, in a field `origin` that no walk of the tree follows.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import get_args

from hon_dsl.diagnostics import Span

from .base import Broken, Keyword, Node, node
from .declarations import Definition
from .examples import ExampleLine
from .expressions import Expr, IfElse, Number, Word
from .notes import Notes
from .scenarios import Fact, VictoryLine
from .steps import Assign, Block, Conditional


@node
class Measure(Node):
    extreme: Keyword
    """`most` or `fewest`."""
    name: Word


@node
class Ranking(Node):
    measure: Measure
    margin: Expr | None
    tier: Keyword | None
    tie_breaks: tuple[Measure, ...]
    condition: Expr | None
    body: Notes


@node
class ForSides(Node):
    name: Word
    among: Word
    body: tuple[VictoryLine | Broken, ...]


@node
class AfterGame(Node):
    edge: Keyword
    body: Block


@node
class Once(Node):
    period: Word


@node
class Repetition(Node):
    count: Number
    body: tuple[ExampleLine, ...]


Shorthand = Measure | Ranking | ForSides | AfterGame | Once | Repetition


@node
class Expanded(Definition):
    origin: list[Definition]
    """As it was written, for whatever edits its text."""


@dataclass(frozen=True)
class Spelling:
    word: str
    word_span: Span
    side: str
    side_span: Span | None
    """None unless the side is written there."""


@node
class OneSides(Word):
    """The `vp.us` of `vp(us)`."""

    origin: Spelling | None = None


@node
class AnySides(IfElse):
    """The choice among `vp.us` and the others that `vp(s)` stands for."""

    origin: str = ""
    """The label, without a side."""


@node
class ChangeOfAnySides(Conditional):
    """The choice among the sides that `add 1 to vp(s)` stands for."""

    origin: str = ""


@node
class Mirror(Fact):
    """The fact that a state is, since the endings read it."""


@node
class Verdict(Fact):
    """Whether the victory table gives a certain winner, or a certain tier."""


@dataclass(frozen=True)
class Contest:
    measures: list[tuple[str, str]]
    """The label of each, after `most` or `fewest`, or for a yes/no `true` or `false`."""
    margin: Expr | None
    condition: Expr | None
    rivals: list[str]


@node
class Ranked(VictoryLine):
    """One side's part of a `most … wins` line."""

    origin: Contest


@node
class Use(Assign):
    """Notes that a clause with a `once per …` line has run."""


Expansion = Expanded | OneSides | AnySides | ChangeOfAnySides | Mirror | Verdict | Ranked | Use
_PLAIN_SORTS: dict[type, type[Node]] = {sort: sort.__mro__[1] for sort in get_args(Expansion)}


def plain_sort(node: Node) -> type[Node]:
    """Its class, or the one that it would have if it had been written out."""
    return _PLAIN_SORTS.get(type(node), type(node))


def as_parsed(definition: Definition) -> Definition:
    return definition.origin[0] if isinstance(definition, Expanded) else definition


def is_written(word: Word) -> bool:
    """Whether the word stands in the text, and is not just one that shorthand stands for."""
    return word.span.text.lower().endswith(word.text) or not word.span.text.isascii()
