"""Pieces and rolls. Generated code derives its kinds from these."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from .board import NOWHERE, Position
from .errors import InputError
from .names import Name, with_article

NOBODY = "nobody"

P = TypeVar("P")


@dataclass(frozen=True)
class Attribute:
    """An attribute of a kind, or a state, parameter or input of a rule."""

    word: str
    field: str = ""
    """Its name in Python, where that has to differ."""
    input: Any = None
    """The type to check supplied data against, if it is an input."""
    secret: bool = False
    unless: str = ""
    """The field that ends the secret."""
    pack: str = ""
    is_zone: bool = False

    @property
    def python_name(self) -> str:
        return self.field or self.word


class Stateful:
    """Every field holds an immutable value, so a shallow copy of them is a full snapshot."""

    attributes: ClassVar[tuple[Attribute, ...]] = ()
    _all_attributes: ClassVar[tuple[Attribute, ...]] = ()

    @classmethod
    def all_attributes(cls) -> tuple[Attribute, ...]:
        return cls._all_attributes

    def __init_subclass__(cls) -> None:
        own = (vars(base).get("attributes", ()) for base in reversed(cls.__mro__))
        cls._all_attributes = tuple(each for attributes in own for each in attributes)


def missing_input(error: AttributeError) -> InputError | None:
    """A `__getattr__` could raise this itself, but would slow every read of every piece."""
    for each in error.obj.all_attributes() if isinstance(error.obj, Stateful) else ():
        if each.python_name == error.name:
            return InputError([f"{each.word} of {error.obj} is needed, but was not given"])
    return None


class Piece(Stateful):
    word: ClassVar[str] = "piece"
    attributes: ClassVar[tuple[Attribute, ...]] = tuple(
        map(Attribute, ("side", "group", "tile", "bought_as", "price"))
    )

    id: int
    name: str
    side: str = NOBODY
    group: str = ""
    tile: Any = None
    bought_as: str = ""
    price: int = 0
    position: Position = NOWHERE
    spaces: tuple[Position, ...] = ()
    in_play: bool = True
    rule_instances: tuple[Any, ...] = ()

    @property
    def kind(self) -> str:
        return self.word

    @property
    def on_board(self) -> bool:
        return self.in_play and bool(self.spaces)

    def has(self, name: Name) -> bool:
        return any(each.about.name == name for each in self.rule_instances)

    def __repr__(self) -> str:
        return vars(self).get("_label") or f"{self.name} #{self.id}"


def a_kind(kind: type[Piece]) -> str:
    return with_article(kind.word)


class Unit(Piece):
    word = "unit"


class Tile(Piece):
    word = "tile"


class Terrain(Piece):
    word = "terrain"
    attributes: ClassVar[tuple[Attribute, ...]] = (
        Attribute("width", input=int),
        Attribute("height", input=int),
    )

    width: int
    height: int


@dataclass(eq=False)
class Roll(Generic[P]):
    sides: int
    count: int
    roller: P | None
    purpose: str = ""
    """The key of the value that it was made for."""
    bonus: int = 0
    faces: tuple[int, ...] = ()

    @property
    def face(self) -> int:
        return max(self.faces, default=0)

    @property
    def total(self) -> int:
        return self.face + self.bonus

    def __repr__(self) -> str:
        dice = f"{self.count} d{self.sides}" if self.count != 1 else f"d{self.sides}"
        return f"{dice} for {self.purpose.rpartition('.')[2]}" if self.purpose else dice
