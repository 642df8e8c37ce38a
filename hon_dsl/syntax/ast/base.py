"""What every node shares."""

from collections.abc import Iterable, Iterator
from dataclasses import FrozenInstanceError, dataclass
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from hon_dsl.diagnostics import Span

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: type[T]) -> type[T]:
    """Nodes are immutable and compare by identity, so that later stages can key tables by them."""
    # Writing a docstring and methods for each class would be a fifth of a short run.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(init=False, eq=False, repr=False)(cls)
    names = tuple(made.__dataclass_fields__)
    defaults = {name: getattr(cls, name) for name in names if hasattr(cls, name)}

    def initialise(self: object, *values: object, **named: object) -> None:
        if named or len(values) != len(names):
            given = defaults | dict(zip(names[: len(values)], values, strict=True)) | named
            values = tuple(map(given.__getitem__, names))
        self.__dict__.update(zip(names, values, strict=False))

    made.__init__ = initialise
    return cls


@node
class Node:
    span: Span

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            raise FrozenInstanceError(name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.span.text[:40]!r})"

    def children(self) -> list["Node"]:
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
            pending += current.children()[::-1]


@node
class Keyword(Node):
    """A keyword or operator that tells variants of a node apart, such as `instead of`."""

    text: str


@node
class Broken(Node):
    """A line that has been reported as a mistake."""


Lines = tuple[Node, ...]
"""A block of any sort, for code that only picks some lines out of it."""


def only(kind: type[T], nodes: Iterable[Node]) -> list[T]:
    return [each for each in nodes if isinstance(each, kind)]
