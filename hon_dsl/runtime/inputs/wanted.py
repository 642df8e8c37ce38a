"""Describes an input as data, for an app that asks its user for what is missing."""

from enum import Enum
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from ..board import Position
from ..errors import WantedInput
from ..phases import Phase
from ..rules.handlers import Input
from ..rules.pieces import Attribute, Piece

Path = tuple[str | int, ...]

_WORDS = {int: "number", bool: "yes/no", str: "text", Position: "position", Phase: "phase"}


def type_in_words(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return str(parts[1])
    if origin is tuple:
        return f"list of {type_in_words(parts[0])}"
    if NoneType in parts:
        return f"{type_in_words(parts[0])} or none"
    if isinstance(hint, type) and issubclass(hint, Piece):
        return hint.word
    return _WORDS.get(hint) or ("term" if _options(hint, ()) else "roll")


def _options(hint: Any, sides: tuple[str, ...]) -> tuple[str, ...]:
    if get_origin(hint) is Annotated:
        return sides if get_args(hint)[1] == "side" else ()
    if get_args(hint):
        return _options(get_args(hint)[0], sides)
    is_terms = isinstance(hint, type) and issubclass(hint, Enum)
    return tuple(each.value for each in hint) if is_terms else ()


def of_attribute(holder: Path, attribute: Attribute, sides: tuple[str, ...] = ()) -> WantedInput:
    hint = attribute.input
    path = (*holder, attribute.word)
    return WantedInput(path, type_in_words(hint), attribute.label, _options(hint, sides))


def of_input(declared: Input, sides: tuple[str, ...], word: str = "") -> WantedInput:
    hint = declared.function.__annotations__["return"]
    parameters = tuple((name, type_in_words(it)) for name, it in declared.parameter_types.items())
    path = ("values", word or declared.word)
    return WantedInput(path, type_in_words(hint), declared.label, _options(hint, sides), parameters)


def of_kind(counter: Path, kinds: list[type[Piece]]) -> WantedInput:
    words = tuple(each.word for each in kinds)
    return WantedInput((*counter, "kind"), "kind", "what sort of piece it is", words)


def of_abilities(counter: Path) -> WantedInput:
    return WantedInput((*counter, "abilities"), "list of ability", "the abilities printed on it")


def of_counter(path: Path) -> WantedInput:
    return WantedInput(path, "counter", "what is printed on the piece")


def of_spaces(terrain: Path) -> WantedInput:
    return WantedInput((*terrain, "spaces"), "list of space", "the spaces that it covers")


def of_deck(side: str) -> WantedInput:
    return WantedInput(("decks", side), "list of card", "the cards in that side's deck")


def of_unlisted(name: str) -> WantedInput:
    purpose = "army lines that the book does not print"
    return WantedInput(("unlisted", name), "list of army line", purpose)


def of_stray(*path: str | int) -> WantedInput:
    return WantedInput(path, "nothing", "no input of these rules")


INPUTS = WantedInput((), "mapping", "all the inputs")
TERRAIN = WantedInput(("terrain",), "list of counter", "what the map's artwork shows")
OPEN_TILES = WantedInput(("open_tiles",), "list of text", "map tiles to take as open ground")
UNDECLARED = WantedInput(
    ("undeclared",), "list of text", "cards and abilities that no pack is meant to declare"
)
SECTIONS = {
    word: WantedInput((word,), "mapping", purpose)
    for word, purpose in {
        "counters": "what is printed on each piece, by its name",
        "values": "the inputs of the rules and of the scenario, by their words",
        "decks": "the cards of each side",
        "unlisted": "the army lines that the book does not print, by their names",
    }.items()
}
