"""What every node shares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

from hon_dsl.diagnostics import Span

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: type[T]) -> type[T]:
    """Nodes are immutable and compare by identity, so that later stages can key tables by them."""
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@dataclass(frozen=True, eq=False)
class Node:
    span: Span = field(repr=False)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.span.text[:40]!r})"

    def children(self) -> Iterator["Node"]:
        return iter(self._children())

    def _children(self) -> list["Node"]:
        found = []
        for value in self.__dict__.values():
            if isinstance(value, Node):
                found.append(value)
            elif type(value) is tuple:
                found += value
        return found

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in reading order."""
        pending = [self]
        while pending:
            current = pending.pop()
            yield current
            pending += current._children()[::-1]


@node
class Keyword(Node):
    """A keyword or operator that tells variants of a node apart, such as `instead of`."""

    text: str


@node
class Broken(Node):
    """A line that has been reported as a mistake."""


def only(kind: type[T], nodes: Iterable[Node]) -> list[T]:
    return [each for each in nodes if isinstance(each, kind)]
