"""The lines of an example."""

from .base import Keyword, Node, node
from .declarations import Moment, Target
from .expressions import Call, Expr, Number, String, Word
from .scenarios import Assignment
from .steps import Block, Piece, Raise


@node
class Example(Node):
    name: String
    body: Block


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
    step: Node


@node
class When(Node):
    pass


@node
class WhenStart(When):
    pass


@node
class WhenReaches(When):
    moment: Moment


@node
class WhenDoes(When):
    actor: Word
    action: Call


@node
class WhenEffect(When):
    step: Raise


@node
class Then(Node):
    pass


@node
class ThenResult(Then):
    winner: Word
    tier: Keyword | None


@node
class ThenDraw(Then):
    tier: Keyword | None


@node
class ThenGoesOn(Then):
    pass


@node
class ThenRefused(Then):
    by: Target | None


@node
class ThenHolds(Then):
    condition: Expr
