"""Expressions and types."""

from .base import Keyword, Node, node


@node
class Expr(Node):
    pass


@node
class Word(Expr):
    text: str
    """In lower case."""
    qualifier: str | None = None
    """The quoted name before the dot in `"Rope".markers`."""
    pack: str | None = None
    """The first of two, as in `"Rivers"."Rope".markers`."""

    @property
    def holder(self) -> "String":
        """Of a word with a qualifier: all that comes before it, as a quoted name."""
        return String(self.span, self.qualifier or "", self.pack)


@node
class String(Expr):
    text: str
    qualifier: str | None = None
    """The pack in `"Rivers"."Rope"`."""


@node
class Number(Expr):
    value: int


@node
class Decimal(Expr):
    value: float


@node
class Boolean(Expr):
    value: bool


@node
class Position(Expr):
    column: Expr
    row: Expr


@node
class ListLiteral(Expr):
    items: tuple[Expr, ...]


@node
class Between(Expr):
    low: Expr
    high: Expr


@node
class Loop(Node):
    name: Word
    source: Expr
    condition: Expr | None


@node
class Comprehension(Expr):
    element: Expr
    loops: tuple[Loop, ...]


@node
class Routes(Expr):
    step: Expr
    here: Word
    there: Word
    start: Expr
    limit: Expr


@node
class Every(Expr):
    kind: Word


@node
class Call(Expr):
    name: Word
    arguments: tuple[Expr, ...]


@node
class Field(Expr):
    owner: Expr
    name: Word


@node
class Binary(Expr):
    left: Expr
    operator: Keyword
    right: Expr


@node
class Not(Expr):
    operand: Expr


@node
class Negative(Expr):
    operand: Expr


@node
class IfElse(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@node
class Membership(Expr):
    item: Expr
    negated: Keyword | None
    collection: Expr


@node
class IsKind(Expr):
    subject: Expr
    negated: Keyword | None
    kind: Word


@node
class Has(Expr):
    subject: Expr
    keyword: Keyword | None
    name: String | Word


@node
class Agrees(Expr):
    side: Expr


@node
class Roll(Expr):
    count: Expr | None
    faces: Number
    purpose: Call | None


@node
class Can(Expr):
    event: Call


@node
class Happened(Expr):
    event: Call


@node
class TypeName(Node):
    pass


@node
class NamedType(TypeName):
    name: Word


@node
class YesNoType(TypeName):
    pass


@node
class ListType(TypeName):
    element: TypeName


@node
class OptionalType(TypeName):
    inner: TypeName
