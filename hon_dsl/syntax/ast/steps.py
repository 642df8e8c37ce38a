"""The steps inside a clause."""

from __future__ import annotations

from .base import Broken, Keyword, Node, node
from .expressions import Call, Expr, Number, String, TypeName, Word
from .notes import Note, Notes


@node
class Parameter(Node):
    name: Word
    type: TypeName | None
    among: Expr | None
    such_as: Expr | None


@node
class Target(Node):
    """A definition of any kind, as `overrides` and `despite` name one."""

    keyword: Keyword | None
    name: String


@node
class Overrides(Node):
    targets: tuple[Target, ...]


@node
class Let(Node):
    name: Word
    value: Expr


@node
class Floor(Node):
    least: Number


@node
class Secrecy(Node):
    unless: Word | None


@node
class State(Node):
    name: Word
    parameters: tuple[Parameter, ...]
    type: TypeName
    value: Expr
    label: String | None
    floor: Floor | None
    secrecy: Secrecy | None
    body: Notes


@node
class Guard(Node):
    condition: Expr
    reason: String | None


@node
class Conditional(Node):
    condition: Expr
    then: Block
    otherwise: Block


@node
class ForEach(Node):
    name: Word
    source: Expr
    condition: Expr | None
    body: Block


@node
class Repeat(Node):
    count: Expr
    body: Block


@node
class Quantity(Node):
    keyword: Keyword
    """`up to` or `exactly`."""
    count: Expr


@node
class Chooser(Node):
    side: Expr | None = None
    """None for `at random`."""


@node
class Choose(Node):
    quantity: Quantity | None
    name: Word
    type: TypeName
    result: Word | None
    """What the choice is called afterwards, if not by `name`."""
    source: Expr | None
    chooser: Chooser
    condition: Expr | None
    question: String | None


@node
class Lifetime(Node):
    """Until the end of a phase, of this turn or the next, or of an event."""

    is_next: Keyword | None
    name: Word
    is_phase: Keyword | None


@node
class Assign(Node):
    target: Expr
    value: Expr
    lifetime: Lifetime | None


@node
class Increase(Node):
    amount: Expr
    target: Expr
    lifetime: Lifetime | None


@node
class Decrease(Node):
    amount: Expr
    target: Expr
    lifetime: Lifetime | None


@node
class Remove(Node):
    """Items from a list or, with `deck`, cards from the deck of a side or of `both`."""

    items: tuple[Expr, ...]
    source: Expr
    deck: Keyword | None


@node
class RemoveClasses(Node):
    classes: tuple[String, ...]
    source: Expr
    deck: Keyword


@node
class SetAside(Node):
    cards: tuple[String, ...]


@node
class Draw(Node):
    count: Expr
    side: Expr | None


@node
class Place(Node):
    piece: Expr
    where: Expr


@node
class Setting(Node):
    name: Word
    value: Expr


@node
class AbilityRef(Node):
    """An ability or option as a piece gets it: `"Wader"(2)`, `"Rope" x3`."""

    keyword: Keyword | None
    name: String | Word
    arguments: tuple[Expr, ...]
    copies: Number | None


@node
class Piece(Node):
    kind: Word | None
    counter: String | None
    where: Expr | None
    details: tuple[Setting | AbilityRef, ...]


@node
class Create(Node):
    name: Word | None
    piece: Piece


@node
class Grant(Node):
    ability: AbilityRef
    piece: Expr
    lifetime: Lifetime | None


@node
class Revoke(Node):
    ability: AbilityRef
    piece: Expr


@node
class Reroll(Node):
    roll: Expr


@node
class Tell(Node):
    side: Expr | None
    text: String


@node
class Raise(Node):
    event: Call


@node
class Stage(Node):
    """What a `modify` does: set, add, subtract, multiply, divide, at least or at most."""

    keyword: Keyword
    amount: Expr


@node
class NoStacking(Node):
    pass


Annotation = Note | Overrides | Broken
"""The lines of a block that do not run."""
Preliminary = Guard | Let | State | Choose
"""The steps that test, name or pick something, and change nothing in the game."""
ReadOnly = Guard | Let | Annotation
"""The lines that may stand where a clause is only allowed to look at the game."""
Compound = Conditional | ForEach | Repeat
Change = Assign | Increase | Decrease
Effect = (
    Change | Remove | RemoveClasses | SetAside | Draw | Place | Create | Grant | Revoke | Reroll
    | Tell | Raise
)  # fmt: skip
Step = Annotation | Preliminary | Compound | Effect | Stage | NoStacking
Block = tuple[Step, ...]
