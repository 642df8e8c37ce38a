"""What is printed on the cardboard: counters, markers and the faces of map tiles."""

from __future__ import annotations

from .base import Broken, Keyword, Node, node
from .expressions import Expr, String, Word
from .notes import Note, Notes
from .scenarios import Rectangle
from .steps import AbilityRef, Piece, Setting


@node
class Counter(Node):
    names: tuple[String, ...]
    side: Word | None
    piece: Piece
    body: Notes


@node
class Printed(Node):
    """The value of a top-level input."""

    name: Word
    value: Expr
    body: Notes


@node
class Face(Node):
    name: String
    body: tuple[FaceLine, ...]


@node
class Element(Node):
    """A terrain element on a face."""

    walled: Keyword | None
    kind: Word
    name: String | None
    areas: tuple[Rectangle, ...]
    details: tuple[Setting | AbilityRef, ...]
    body: Notes


@node
class Wall(Node):
    """A `wall`, `door` or `window` along one side of some spaces."""

    keyword: Keyword
    direction: Keyword
    areas: tuple[Rectangle, ...]


FaceLine = Element | Wall | Note | Broken
Cardboard = Counter | Printed | Face
