"""The types of the language, and which fits where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hon_dsl.runtime.names import with_article

if TYPE_CHECKING:
    from .symbols import Kind


class Type:
    """Kinds and terms are types too. `str` gives a type as it is written."""

    @property
    def described(self) -> str:
        return with_article(str(self))


@dataclass(frozen=True, eq=False)
class Simple(Type):
    word: str
    description: str = ""

    def __str__(self) -> str:
        return self.word

    @property
    def described(self) -> str:
        return self.description or with_article(self.word)


@dataclass(frozen=True)
class ListOf(Type):
    element: Type

    def __str__(self) -> str:
        return "list" if self.element in (ANY, NOTHING) else f"list of {self.element}"


@dataclass(frozen=True)
class Maybe(Type):
    inner: Type

    def __str__(self) -> str:
        return f"{self.inner} or none"


NUMBER = Simple("number")
YES_NO = Simple("yes/no", "yes or no")
TEXT = Simple("text", "text")
SIDE = Simple("side")
POSITION = Simple("position")
SPACE = Simple("space")
INTERSPACE = Simple("interspace")
ROLL = Simple("roll")
CARD = Simple("card")
ABILITY = Simple("ability")
OPTION = Simple("option")
NONE = Simple("none", "none")

NOTHING = Simple("nothing")
"""The element type of an empty list."""
UNKNOWN = Simple("unknown")
"""The type of whatever has an error. It fits everywhere, so errors do not cascade."""

# Only built-in words take these.
ANY = Simple("anything", "anything")
PLACE = Simple("place", "a piece, a position or a list of positions")
CARD_CLASS = Simple("class of cards")

POSITIONS = (POSITION, SPACE, INTERSPACE)
NAMED = (CARD, ABILITY, OPTION)
WRITTEN = {each.word: each for each in (NUMBER, TEXT, SIDE, ROLL, *POSITIONS, *NAMED)}


def as_kind(type_: Type) -> "Kind | None":
    return type_ if hasattr(type_, "parent") else None  # type: ignore[return-value]


def lineage(type_: Type) -> Sequence[Type]:
    """The types whose attributes this type has, nearest first."""
    kind = as_kind(type_)
    return kind.ancestry if kind else [POSITION if type_ in POSITIONS else type_]


def bare(type_: Type) -> Type:
    return type_.inner if isinstance(type_, Maybe) else type_


def fits(actual: Type, wanted: Type) -> bool:
    if actual is wanted or actual in (wanted, UNKNOWN, NOTHING) or wanted in (UNKNOWN, ANY):
        return True
    if isinstance(wanted, Maybe):
        return actual is NONE or fits(bare(actual), wanted.inner)
    if isinstance(wanted, ListOf):
        return isinstance(actual, ListOf) and fits(actual.element, wanted.element)
    if wanted is PLACE:
        return bool(as_kind(actual)) or fits(actual, POSITION) or fits(actual, ListOf(POSITION))
    if kind := as_kind(actual):
        return wanted in kind.ancestry or (kind.damaged and bool(as_kind(wanted)))
    return actual in POSITIONS and wanted in POSITIONS


def common(one: Type, other: Type) -> Type | None:
    """The narrowest type that both fit."""
    if UNKNOWN in (one, other):
        return UNKNOWN
    if one in POSITIONS and other in POSITIONS and one != other:
        return POSITION
    if fits(one, other) or fits(other, one):
        return other if fits(one, other) else one
    if NONE in (one, other):
        return Maybe(other if one is NONE else one)
    if isinstance(one, Maybe) or isinstance(other, Maybe):
        inner = common(bare(one), bare(other))
        return inner and Maybe(inner)
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        element = common(one.element, other.element)
        return element and ListOf(element)
    if (kind := as_kind(one)) and as_kind(other):
        return next(each for each in kind.ancestry if fits(other, each))
    return None


def comparable(one: Type, other: Type) -> bool:
    """Whether two things could be equal."""
    if NONE in (one, other):
        return fits(one, other) or fits(other, one)
    return fits(bare(one), bare(other)) or fits(bare(other), bare(one))
