"""The lines of scenarios and campaigns."""

from __future__ import annotations

from .base import Broken, Keyword, Node, node
from .expressions import Expr, NamedType, Number, Position, String, Word, YesNoType
from .notes import Note, Notes
from .steps import AbilityRef, Block, Floor, Parameter, Piece, Setting


@node
class Sides(Node):
    names: tuple[Word, ...]


@node
class Team(Node):
    name: Word
    sides: tuple[Word, ...]


@node
class Turns(Node):
    count: Number


@node
class Part(Node):
    number: Number
    turns: Number
    condition: Expr
    body: Notes


@node
class Initiative(Node):
    side: Word


@node
class Map(Node):
    body: tuple[MapLine, ...]


@node
class MapTile(Node):
    name: String
    turned: Number | None


@node
class Row(Node):
    tiles: tuple[MapTile, ...]


@node
class Rectangle(Node):
    corner: Position
    opposite: Position | None


@node
class Zone(Node):
    name: Word
    side: Word | None
    areas: tuple[String | Rectangle, ...] | None
    body: Notes


@node
class Placement(Node):
    name: Word | None
    piece: Piece
    body: Notes


@node
class Army(Node):
    side: Word
    total: Number | None
    incomplete: Keyword | None
    body: tuple[ArmyLine, ...]


@node
class Entry(Node):
    """A `tile`, `unit`, `option`, `group`, `formation` or `recruit` line of an army."""

    keyword: Keyword
    name: String
    copies: Number | None
    price: Number | None
    kind: Word | None
    details: tuple[Setting | AbilityRef, ...]
    body: tuple[ArmyLine, ...]
    qualifiers: tuple[String, ...] = ()
    """What follows `from` on a `recruit` line."""


@node
class Formation(Node):
    """A recruitment tile with its units, written once for any army to field."""

    name: String
    price: Number | None
    kind: Word | None
    details: tuple[Setting | AbilityRef, ...]
    body: tuple[ArmyLine, ...]


@node
class Unlisted(Node):
    name: String


@node
class SideDeck(Node):
    """The deck that some sides of a scenario play with."""

    name: String
    sides: tuple[Word, ...]
    body: Notes


@node
class Bounds(Node):
    low: Number
    high: Number


@node
class Fact(Node):
    name: Word
    parameters: tuple[Parameter, ...]
    range: Bounds | YesNoType | NamedType
    formula: Expr | None
    label: String | None
    floor: Floor | None
    body: Notes


@node
class Assume(Node):
    condition: Expr
    body: Notes


@node
class Ends(Node):
    keyword: Keyword
    """`early` or `at once`."""
    condition: Expr
    body: Notes


@node
class VictoryLine(Node):
    winner: Word
    tier: Keyword | None
    condition: Expr | None
    """None for `otherwise`."""
    body: Notes


@node
class Victory(Node):
    body: tuple[VictoryLine | Broken, ...]


@node
class Report(Node):
    names: tuple[Word, ...]


@node
class Assignment(Node):
    name: Word
    arguments: tuple[Expr, ...]
    value: Expr


@node
class Play(Node):
    scenario: String
    copies: Number | None
    inputs: tuple[Assignment, ...] | None
    body: Block
    """Its notes, and the steps that follow its game."""


@node
class DecidedBy(Node):
    scenario: String


MapLine = Row | Zone | Placement | Note | Broken
ArmyLine = Entry | Unlisted | Note | Broken
EndingLine = Turns | Part | Fact | Assume | Ends | Victory | Report
"""The lines that say when a game ends, and with what result."""
ScenarioLine = Sides | Team | Initiative | Map | Army | SideDeck | EndingLine
CampaignLine = Play | DecidedBy
