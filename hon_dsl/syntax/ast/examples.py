"""The lines of an example."""

from __future__ import annotations

from .base import Broken, Keyword, Node, node
from .clauses import Uses
from .expressions import Call, Expr, Number, String, Word
from .notes import Moment, Note
from .scenarios import Assignment
from .steps import Change, Grant, Piece, Place, Raise, Remove, Revoke, Target


@node
class Example(Node):
    name: String
    body: tuple[ExampleLine, ...]

    @property
    def plays(self) -> list[When]:
        return [line for line in self.body if isinstance(line, When)]


@node
class Odds(Example):
    """An example that is played for every fall of the dice."""


@node
class Vary(Node):
    name: Word
    values: Expr
    label: String


@node
class Chance(Node):
    label: String
    condition: Expr


@node
class GivenPiece(Node):
    name: Word
    piece: Piece


@node
class GivenValues(Node):
    assignments: tuple[Assignment, ...]


@node
class GivenRolls(Node):
    faces: tuple[Number, ...]


@node
class GivenAnswers(Node):
    answers: tuple[Expr, ...]


@node
class GivenSides(Node):
    names: tuple[Word, ...]


@node
class TurnSetting(Node):
    turn: Number


@node
class PartSetting(Node):
    part: Number


@node
class PhaseSetting(Node):
    phase: Word


@node
class GivenClock(Node):
    settings: tuple[TurnSetting | PartSetting | PhaseSetting, ...]


@node
class GivenFirst(Node):
    targets: tuple[Target, ...]


@node
class GivenEffect(Node):
    step: Change | Place | Grant | Revoke | Remove


@node
class WhenStart(Node):
    pass


@node
class WhenEnd(Node):
    pass


@node
class WhenReaches(Node):
    moment: Moment


@node
class WhenDoes(Node):
    actor: Word
    action: Call


@node
class WhenEffect(Node):
    step: Raise


@node
class ThenResult(Node):
    winner: Word
    tier: Keyword | None


@node
class ThenDraw(Node):
    tier: Keyword | None


@node
class ThenGoesOn(Node):
    pass


@node
class ThenRefused(Node):
    by: Target | None


@node
class ThenHolds(Node):
    condition: Expr


Given = (
    GivenPiece | GivenValues | GivenRolls | GivenAnswers | GivenSides | GivenClock | GivenFirst
    | GivenEffect
)  # fmt: skip
When = WhenStart | WhenEnd | WhenReaches | WhenDoes | WhenEffect
Then = ThenResult | ThenDraw | ThenGoesOn | ThenRefused | ThenHolds
ExampleLine = Given | When | Then | Vary | Chance | Uses | Note | Broken
