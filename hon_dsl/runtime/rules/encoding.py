"""Game values to JSON, and an app's values back, checked against their declared types."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from ..board import NOWHERE, Position
from ..errors import UnknownNameError
from ..names import Name, loosely, matching
from .index import Index
from .pieces import NOBODY, Piece, Roll, a_kind

Side = Annotated[str, "side"]
Space = Annotated[Position, "space"]
Interspace = Annotated[Position, "interspace"]
Card = Annotated[Name, "card"]
Ability = Annotated[Name, "ability"]
Option = Annotated[Name, "option"]

_PLAIN = {int: "a whole number", bool: "true or false", str: "text"}
MAY_BE_UNDECLARED = ("card", "ability")
_SLIP = 0.85
"""A name that is this much like a declared one is taken for a slip of the keyboard."""


def encode(value: object) -> Any:
    if isinstance(value, Piece):
        return {"piece": value.id}
    if isinstance(value, Position):
        return None if value == NOWHERE else [int(n) if n % 1 == 0 else n for n in value]
    if isinstance(value, Name):
        return {value.kind: value.name, "pack": value.pack}
    if isinstance(value, Roll):
        return {"faces": list(value.faces), "bonus": value.bonus}
    if isinstance(value, tuple | list):
        return [encode(each) for each in value]
    return value.value if isinstance(value, Enum) else value


class MisfitError(Exception):
    def __init__(self, given: object, wanted: str) -> None:
        self.wanted = wanted
        super().__init__(f"must be {wanted}, not {repr(given)[:60]}")


@dataclass
class Decoder:
    rules: Index
    packs: frozenset[str]
    sides: tuple[str, ...]
    pieces: Sequence[Piece] = ()
    undeclared: Container[str] = ()
    """The names that the app has said are no slips."""

    def decode(self, given: Any, hint: Any) -> Any:
        # The commonest case, which `get_origin` would slow.
        if type(hint) is type and issubclass(hint, Piece):
            return self._piece(given, hint)
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self._refined(given, parts[0], parts[1])
        if origin is tuple:
            if not isinstance(given, list | tuple) or isinstance(given, Position | Name):
                raise MisfitError(given, f"a list, each {self.wanted(parts[0])}")
            return tuple(self.decode(each, parts[0]) for each in given)
        if NoneType in parts:
            return None if given is None else self.decode(given, parts[0])
        if hint in _PLAIN:
            if type(given) is not hint:
                raise MisfitError(given, _PLAIN[hint])
            return given
        if hint is Position:
            return _position(given)
        if origin is Roll:
            if not isinstance(given, Roll):
                raise MisfitError(given, "a roll")
            return given
        if issubclass(hint, Enum):
            terms = [each.value for each in hint]
            if given not in terms:
                raise MisfitError(given, f"one of {', '.join(terms)}")
            return hint(given)
        return self._piece(given, hint)

    def wanted(self, hint: Any) -> str:
        """A type, in the words that a wrong value would get."""
        try:
            self.decode(object(), hint)
        except MisfitError as misfit:
            return misfit.wanted
        return "anything"

    def _refined(self, given: Any, base: type, sort: str) -> Any:
        if base is Name:
            return self.name(given, (sort,))
        if base is Position:
            position = _position(given)
            if position != NOWHERE and not getattr(position, f"is_{sort}"):
                raise MisfitError(given, "a space" if sort == "space" else "an interspace")
            return position
        if given not in (*self.sides, NOBODY):
            raise MisfitError(given, f"one of {', '.join(self.sides)}")
        return given

    def name(self, given: Any, kinds: tuple[str, ...]) -> Name:
        if isinstance(given, dict) and len(given) == 2 and isinstance(given.get("pack"), str):
            kind = next(key for key in given if key != "pack")
            given = Name(kind, str(given[kind]), given["pack"])
        if isinstance(given, Name) and given.kind in kinds:
            if given in self.rules.definitions:
                return given
            given = given if given.pack else given.name
        complaint = ""
        if isinstance(given, str):
            try:
                return self.rules.find(given, kinds, self.packs)
            except UnknownNameError as error:
                complaint = f" ({error})"
            if kinds[0] in MAY_BE_UNDECLARED and given.strip():
                if not (meant := self._meant(given, kinds[0])):
                    return Name(kinds[0], given, "")
                complaint = complaint if meant.kind in kinds and meant.pack in self.packs else ""
                complaint = complaint or f' ("{meant.pack}" has the {meant.kind} "{meant}")'
                complaint += ', or be listed under "undeclared"'
        raise MisfitError(given, f"the name of a known {' or '.join(kinds)}{complaint}")

    def _meant(self, written: str, kind: str) -> Name | None:
        """A declaration that the name may have been meant for, so that it should do something."""
        if written in self.undeclared:
            return None
        known = {
            loosely(spelling): name
            for name, each in self.rules.definitions.items()
            if name.kind in (kind, "ability", "option")
            for spelling in (*each.about.spellings, f"{name.pack}.{name}")
        }
        return next(
            (known[it] for it in get_close_matches(loosely(written), known, 1, _SLIP)), None
        )

    def kinds(self, parent: type[Piece]) -> list[type[Piece]]:
        return [
            kind
            for kind, pack in self.rules.kinds.items()
            if issubclass(kind, parent) and (not pack or pack in self.packs)
        ]

    def kind(self, given: Any, parent: type[Piece]) -> type[Piece]:
        known = self.kinds(parent)
        found = isinstance(given, str) and matching(given, known, lambda kind: (kind.word,))
        if not found:
            raise MisfitError(given, f"one of {', '.join(kind.word for kind in known)}")
        return found[-1]

    def _piece(self, given: Any, kind: type[Piece]) -> Piece:
        number = given.id if isinstance(given, Piece) else None
        if isinstance(given, dict):
            number = given.get("piece")
        if type(number) is int and 1 <= number <= len(self.pieces):
            piece = self.pieces[number - 1]
            if isinstance(piece, kind) and (piece is given or isinstance(given, dict)):
                return piece
        raise MisfitError(given, f"{a_kind(kind)} of this game")


def _position(given: Any) -> Position:
    if given is None:
        return NOWHERE
    if not (
        isinstance(given, list | tuple)
        and len(given) == 2
        and all(type(n) in (int, float) and abs(n) <= 10**9 and n * 2 % 1 == 0 for n in given)
    ):
        raise MisfitError(given, "a column and a row")
    return Position(*given)
