"""Expressions and types."""

from __future__ import annotations

from .base import Keyword, Node, node


@node
class Word(Node):
    text: str
    """In lower case."""
    qualifier: str | None = None
    """The quoted name before the dot in `"Rope".markers`."""
    pack: str | None = None
    """The first of two, as in `"Rivers"."Rope".markers`."""

    @property
    def holder(self) -> String:
        """Of a word with a qualifier: all that comes before it, as a quoted name."""
        return String(self.span, self.qualifier or "", self.pack)


@node
class String(Node):
    text: str
    qualifier: str | None = None
    """The pack in `"Rivers"."Rope"`."""


@node
class Number(Node):
    value: int


@node
class Decimal(Node):
    value: float


@node
class Boolean(Node):
    value: bool


@node
class Position(Node):
    column: Expr
    row: Expr


@node
class ListLiteral(Node):
    items: tuple[Expr, ...]


@node
class Between(Node):
    low: Expr
    high: Expr


@node
class Loop(Node):
    name: Word
    source: Expr
    condition: Expr | None


@node
class Comprehension(Node):
    element: Expr
    loops: tuple[Loop, ...]


@node
class Routes(Node):
    step: Expr
    here: Word
    there: Word
    start: Expr
    limit: Expr


@node
class Every(Node):
    kind: Word


@node
class Call(Node):
    name: Word
    arguments: tuple[Expr, ...]


@node
class Field(Node):
    owner: Expr
    name: Word


@node
class Binary(Node):
    left: Expr
    operator: Keyword
    right: Expr


@node
class Not(Node):
    operand: Expr


@node
class Negative(Node):
    operand: Expr


@node
class IfElse(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@node
class Membership(Node):
    item: Expr
    negated: Keyword | None
    collection: Expr


@node
class IsKind(Node):
    subject: Expr
    negated: Keyword | None
    kind: Word


@node
class Has(Node):
    subject: Expr
    keyword: Keyword | None
    name: String | Word


@node
class Agrees(Node):
    side: Expr


@node
class Roll(Node):
    count: Expr | None
    faces: Number
    purpose: Call | None


@node
class Can(Node):
    event: Call


@node
class Happened(Node):
    event: Call


@node
class NamedType(Node):
    name: Word


@node
class YesNoType(Node):
    pass


@node
class ListType(Node):
    element: TypeName


@node
class OptionalType(Node):
    inner: TypeName


Literal = Number | Decimal | Boolean
Operation = Binary | Not | Negative | IfElse
GameQuery = Every | Has | Agrees | Roll | Can | Happened
"""The expressions that ask the game, a player or a die by their very form."""
Expr = (
    Word | Field | Call | String | Literal | Operation | Membership | IsKind | GameQuery
    | Position | ListLiteral | Between | Comprehension | Routes
)  # fmt: skip

TypeName = NamedType | YesNoType | ListType | OptionalType
