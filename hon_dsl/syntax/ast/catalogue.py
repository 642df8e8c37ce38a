"""What is in the game's boxes: recruitment tiles, options and decks."""

from __future__ import annotations

from .base import Broken, Keyword, Node, node
from .expressions import Number, String, Word
from .notes import Note
from .scenarios import Entry
from .steps import AbilityRef, Setting


@node
class Box(Node):
    """What one box holds for one nation."""

    name: String
    sides: tuple[Word, ...]
    body: tuple[BoxItem | Note | Broken, ...]


@node
class BoxItem(Node):
    """A `tile` or an `option` in a box."""

    keyword: Keyword
    name: String
    copies: Number | None
    price: Number | None
    kind: Word | None
    details: tuple[Setting | AbilityRef, ...]
    body: tuple[ItemLine, ...]


@node
class Slot(Node):
    """A `slot` that a tile has, or the slot that an option `fits`."""

    keyword: Keyword
    size: Keyword
    stripes: tuple[String, ...]


@node
class SlotCount(Node):
    count: Number


@node
class SmallestArmy(Node):
    points: Number


@node
class Remark(Node):
    keyword: Keyword
    """`subtitle`, `doubtful`, `belongs to` or `plays as`."""
    text: String


@node
class Deck(Node):
    name: String
    sides: tuple[Word, ...] | None
    body: tuple[DeckCard | Note | Broken, ...]


@node
class DeckCard(Node):
    name: String
    copies: Number | None


ItemLine = Entry | Slot | SlotCount | SmallestArmy | Remark | Note | Broken
