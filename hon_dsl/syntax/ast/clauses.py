"""The clauses of a definition, and the lines that bring other definitions into force."""

from .base import Keyword, Node, node
from .expressions import Expr, String, TypeName, Word
from .notes import Moment, Notes
from .steps import Block, Parameter, Target


@node
class Reference(Node):
    name: String
    arguments: tuple[Expr, ...]


@node
class Uses(Node):
    keyword: Keyword
    references: tuple[Reference, ...]


@node
class Require(Node):
    condition: Expr
    message: String
    body: Notes


@node
class Pattern(Node):
    value: Expr
    type: TypeName | None


@node
class Hook(Node):
    keyword: Keyword
    """`modify`, `forbid`, `allow`, `instead of`, `before` or `after`."""
    subject: Word
    patterns: tuple[Pattern, ...]
    despite: tuple[Target, ...] | None
    body: Block


@node
class ActionEnd(Node):
    edge: Keyword


@node
class Timed(Node):
    moment: Moment | ActionEnd
    body: Block


@node
class Action(Node):
    name: Word
    parameters: tuple[Parameter, ...]
    phases: tuple[Word, ...] | None
    side: Expr | None
    body: Block


@node
class Setup(Node):
    body: Block


Clause = Hook | Timed | Action | Setup
"""The lines of a definition that hold steps."""
