"""The keys of a map: a letter for each zone, and a number and a shape for each sort of piece."""

from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from hon_dsl.diagnostics import listing
from hon_dsl.english import side_name
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Kind
from hon_dsl.runtime.board import Position

from .maps import Map, Piece, Zone

COLOURS = 4
"""How many sides `scenario.css` can tell apart. Further ones share, and the legend names them."""


class ZoneKey(NamedTuple):
    letter: str
    title: str
    colour: int
    """0 if it is no side's."""
    where: str
    zone: Zone


class PieceKey(NamedTuple):
    number: int
    title: str
    colour: int
    shape: str
    notes: list[str]
    pieces: list[Piece]


@dataclass
class Legend:
    zones: list[ZoneKey]
    pieces: list[PieceKey]
    pictured: list[ZoneKey]
    """The zones that only the book's picture shows."""


def colour_of(side: str | None, sides: list[str]) -> int:
    return sides.index(side) % COLOURS + 1 if side in sides else 0


def legend_of(layout: Map, sides: list[str]) -> Legend:
    def key(zone: Zone, letter: str) -> ZoneKey:
        return ZoneKey(letter, title_of(zone.word), colour_of(zone.side, sides), _where(zone), zone)

    drawn = [zone for zone in layout.zones if zone.spaces is not None]
    letters = _letters(drawn)
    return Legend(
        [key(zone, letters[zone.word]) for zone in drawn],
        _piece_keys(layout.pieces, sides),
        [key(zone, "") for zone in layout.zones if zone.spaces is None],
    )


def title_of(word: str) -> str:
    """`zone_b` as `Zone B`."""
    text = " ".join(each.upper() if len(each) == 1 else each for each in word.split("_"))
    return text[:1].upper() + text[1:]


def _letters(zones: list[Zone]) -> dict[str, str]:
    """Zone B has the letter B, and the rest take their initials while those are free."""
    taken: dict[str, str] = {}
    for zone in zones:
        if len(last := zone.word.rpartition("_")[2].upper()) == 1 and last in ascii_uppercase:
            taken.setdefault(last, zone.word)
    lettered = set(taken.values())
    for number, zone in enumerate(zones):
        if zone.word not in lettered:
            wanted = (zone.word[0].upper(), *reversed(ascii_uppercase), f"Z{number}")
            taken[next(it for it in wanted if it not in taken and it not in "IO_")] = zone.word
    return {word: letter for letter, word in taken.items()}


def _where(zone: Zone) -> str:
    def area(corners: tuple[Position, Position]) -> str:
        return " to ".join(map(str, dict.fromkeys(corners)))

    return listing(it if isinstance(it, str) else area(it) for it in zone.areas)


def _piece_keys(pieces: list[Piece], sides: list[str]) -> list[PieceKey]:
    alike: dict[tuple[object, ...], list[Piece]] = {}
    for piece in pieces:
        alike.setdefault((_title(piece), piece.kind, piece.side, piece.size), []).append(piece)
    titles = Counter(_title(group[0]) for group in alike.values())
    keys = []
    for number, group in enumerate(alike.values(), 1):
        first = group[0]
        colour, notes = colour_of(first.side, sides), _notes(first, titles[_title(first)] > 1)
        keys.append(PieceKey(number, _title(first), colour, _shape(first.kind), notes, group))
    return keys


def _title(piece: Piece) -> str:
    return piece.name or title_of(piece.word or piece.kind.word)


def _notes(piece: Piece, shares_its_title: bool) -> list[str]:
    """Its other names, unless its title says them already, then its side and size."""
    notes, said = [], _title(piece).lower()
    is_plain = piece.name and piece.kind in builtins.KINDS and not shares_its_title
    for word in filter(None, (piece.word, None if is_plain else piece.kind.word)):
        if (name := word.replace("_", " ")) not in said:
            notes.append(name)
            said += f" {name}"
    notes += [side_name(piece.side)] if piece.side else []
    return notes + (["{} by {} spaces".format(*piece.size)] if piece.size else [])


def _shape(kind: Kind) -> str:
    """By its place in the tree of kinds, so that a kind looks the same on every map."""
    if builtins.TERRAIN in kind.ancestry:
        return "square" if kind is builtins.TERRAIN else "block"
    if builtins.UNIT in kind.ancestry:
        return "shield"
    return {1: "diamond", 2: "diamond", 3: "hexagon"}.get(len(kind.ancestry), "circle")
