"""The lines that are for readers, and that no game runs."""

from .base import Broken, Keyword, Node, node
from .expressions import Number, String, Word


@node
class Moment(Node):
    edge: Keyword
    """`start of` or `end of`, or `in` for a text that belongs to a whole phase."""
    phase: Word | None
    """None for the start or end of the turn."""
    turns: tuple[Number, ...] | None
    part: Number | None


@node
class Note(Node):
    """A `text`, `source`, `erratum`, `alias`, `reads`, `class`, `box` or `bookkeeping` line."""

    keyword: Keyword
    texts: tuple[String, ...]
    moment: Moment | None = None
    """Where on a sheet a `text` belongs, if its author has said."""


Notes = tuple[Note | Broken, ...]
