"""What a file declares: its pack, its vocabulary and its definitions."""

from __future__ import annotations

from .base import Broken, Keyword, Node, node
from .cardboard import Cardboard
from .catalogue import Box, Deck
from .clauses import Clause, Require, Uses
from .examples import Example
from .expressions import Expr, Number, String, TypeName, Word
from .notes import Note, Notes
from .scenarios import CampaignLine, Formation, ScenarioLine
from .steps import Annotation, Block, Floor, Let, Lifetime, Parameter, Piece, Secrecy, State


@node
class Pack(Node):
    name: String
    body: tuple[Version | Requires | Note | Broken, ...]


@node
class Version(Node):
    text: String


@node
class Requires(Node):
    packs: tuple[String, ...]


@node
class Definition(Node):
    """An ability, option, rule, card, scenario or campaign."""

    keyword: Keyword
    name: String
    parameters: tuple[Parameter, ...]
    body: tuple[Member, ...]


@node
class Extension(Node):
    keyword: Keyword
    name: String
    body: tuple[Member, ...]


@node
class Kind(Node):
    name: Word
    parent: Word | None
    body: tuple[Attribute | Note | Broken, ...]


@node
class KindExtension(Node):
    name: Word
    body: tuple[Attribute | Note | Broken, ...]


@node
class Attribute(Node):
    is_input: Keyword | None
    name: Word
    type: TypeName
    default: Expr | None
    label: String | None
    floor: Floor | None
    secrecy: Secrecy | None
    body: Notes


@node
class Terms(Node):
    name: Word
    members: tuple[Word, ...]
    body: Notes


@node
class Value(Node):
    name: Word
    parameters: tuple[Parameter, ...]
    type: TypeName
    base: Expr
    body: Notes


@node
class Event(Node):
    name: Word
    parameters: tuple[Parameter, ...]
    body: Block


@node
class Input(Node):
    name: Word
    parameters: tuple[Parameter, ...]
    type: TypeName
    default: Expr | None
    on_faces: Keyword | None
    """Whether its default holds only on a map whose tiles all have a declared face."""
    label: String | None
    body: Notes


@node
class MadeUpCounter(Node):
    names: tuple[String, ...]
    piece: Piece


@node
class MadeUpInput(Node):
    name: Word
    value: Expr


@node
class Costs(Node):
    price: Number


@node
class Always(Node):
    pass


@node
class BorneBy(Node):
    kind: Word


@node
class Lasts(Node):
    """How long an ability or option goes on working after its bearer has left play."""

    lifetime: Lifetime


@node
class Comment(Node):
    pass


@node
class File(Node):
    declarations: tuple[Declaration, ...]
    unread: frozenset[str]
    """The words and quoted names on lines that did not parse, which may have declared them."""
    comments: tuple[Comment, ...]


Vocabulary = Kind | Terms | Value | Event | Input | State | Let
"""The declarations of an unquoted word."""
MadeUp = MadeUpCounter | MadeUpInput
Declaration = (
    Pack | Definition | Extension | Vocabulary | KindExtension | Formation | MadeUp | Example
    | Box | Deck | Cardboard | Broken
)  # fmt: skip

Trait = Costs | Always | BorneBy | Lasts
Member = (
    Clause | Annotation | Let | Value | State | Input | Trait | Uses | Require | Example
    | ScenarioLine | CampaignLine
)  # fmt: skip
"""A line in the block of a definition."""
