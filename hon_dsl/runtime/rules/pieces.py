"""Pieces and rolls. Generated code derives its kinds from these."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ..board import NOWHERE, Position
from ..memo import Memo
from ..names import Name, with_article
from ..tracked import ABSENT, Tracked, default_of, fields_of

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
    label: str = ""
    """What an input is for."""

    @property
    def python_name(self) -> str:
        return self.field or self.word

    def is_hidden_in(self, holder: "Stateful") -> bool:
        """Whether it is a secret that has not yet come out."""
        return self.secret and not fields_of(holder).get(self.unless)


class Stateful(Tracked):
    """A piece, or a copy of a rule."""

    attributes: ClassVar[tuple[Attribute, ...]] = ()
    _all_attributes: ClassVar[tuple[Attribute, ...]] = ()

    @classmethod
    def all_attributes(cls) -> tuple[Attribute, ...]:
        return cls._all_attributes

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = (vars(base).get("attributes", ()) for base in reversed(cls.__mro__))
        cls._all_attributes = tuple(each for attributes in own for each in attributes)


def has_default(holder: type[Stateful], attribute: Attribute) -> bool:
    return default_of(holder, attribute.python_name) is not ABSENT


class Piece(Stateful):
    word: ClassVar[str] = "piece"
    attributes: ClassVar[tuple[Attribute, ...]] = tuple(
        map(Attribute, ("side", "group", "tile", "bought_as", "price"))
    )

    _fixed = ("id", "name")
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
    on_board: bool = False
    """Whether it is in play and has spaces. The roster keeps that so."""
    rule_instances: tuple[Any, ...] = ()
    _borne: frozenset[Name] = frozenset()

    @property
    def kind(self) -> str:
        return self.word

    def has(self, name: Name) -> bool:
        return name in self._borne

    def __repr__(self) -> str:
        return vars(self).get("_label") or f"{disguise_of(self) or self.name} #{self.id}"


def disguise_of(piece: Piece) -> str:
    """The word of the kind that makes its name a secret, for as long as it is one."""
    for kind in reversed(type(piece).__mro__):
        for each in vars(kind).get("attributes", ()):
            if each.word == "name" and each.secret:
                return str(vars(kind)["word"]) if each.is_hidden_in(piece) else ""
    return ""


def set_borne(piece: Piece, instances: tuple[Any, ...]) -> None:
    piece.rule_instances = instances
    piece._borne = frozenset(each.about.name for each in instances)


def a_kind(kind: type[Piece]) -> str:
    return with_article(kind.word)


class Unit(Piece):
    word = "unit"


class Tile(Piece):
    word = "tile"


class Terrain(Piece):
    word = "terrain"
    attributes: ClassVar[tuple[Attribute, ...]] = (
        Attribute("width", input=int, label="how many spaces wide it is"),
        Attribute("height", input=int, label="how many spaces high it is"),
    )

    width: int
    height: int


class Roll(Tracked, Generic[P]):
    _fixed = ("sides", "roller", "purpose")
    sides: int
    roller: P | None
    purpose: str
    """The key of the value that it was made for."""
    dice: int = 1
    bonus: int = 0
    faces: tuple[int, ...] = ()

    def __init__(
        self, memo: Memo, sides: int, dice: int, roller: P | None, purpose: str = ""
    ) -> None:
        super().__init__(memo, {"dice": dice})
        self.sides, self.roller, self.purpose = sides, roller, purpose

    @property
    def face(self) -> int:
        return max(self.faces, default=0)

    @face.setter
    def face(self, face: int) -> None:
        self.faces = (face,)

    @property
    def total(self) -> int:
        return self.face + self.bonus

    def __repr__(self) -> str:
        dice = f"{self.dice} d{self.sides}" if self.dice != 1 else f"d{self.sides}"
        return f"{dice} for {self.purpose.rpartition('.')[2]}" if self.purpose else dice
