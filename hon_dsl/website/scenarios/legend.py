"""The keys of a map: a letter for each zone, and a number and a shape for each sort of piece."""

from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from hon_dsl.diagnostics import listing
from hon_dsl.english import noun, side_name, title_of
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Kind
from hon_dsl.runtime.board import Position

from .maps import Map, Piece, Zone

COLOURS = 4
"""How many sides `scenario-map.css` tells apart. Further ones share, and the legend names them."""


class ZoneKey(NamedTuple):
    letter: str
    title: str
    colour: int
    """The number of its side's colour, or 0 if it belongs to no side."""
    where: str
    """Its tiles and corners, unless its author's words give them."""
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
    described: list[ZoneKey]
    """The zones that cannot be drawn, but that their author has put into words."""
    unplaced: list[ZoneKey]
    """The zones that have neither spaces nor words."""


def colour_of(side: str | None, sides: list[str]) -> int:
    return sides.index(side) % COLOURS + 1 if side in sides else 0


def legend_of(layout: Map, sides: list[str]) -> Legend:
    def key(zone: Zone, letter: str) -> ZoneKey:
        title = zone.title or title_of(zone.word, sides)
        return ZoneKey(letter, title, colour_of(zone.side, sides), _where(zone), zone)

    drawn = [zone for zone in layout.zones if zone.spaces is not None]
    letters = _letters([*drawn, *(zone for zone in layout.zones if zone.spaces is None)])
    return Legend(
        [key(zone, letters[zone.word]) for zone in drawn],
        _piece_keys(layout.pieces, sides),
        [key(zone, "") for zone in layout.zones if zone.spaces is None and zone.text],
        [key(zone, "") for zone in layout.zones if zone.spaces is None and not zone.text],
    )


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

    where = listing(it if isinstance(it, str) else area(it) for it in zone.areas)
    return "" if where in zone.text else where


def _piece_keys(pieces: list[Piece], sides: list[str]) -> list[PieceKey]:
    alike: dict[tuple[str, Kind, str | None, tuple[int, int] | None, object, str], list[Piece]] = {}
    for piece in pieces:
        title = piece.name or title_of(piece.word or noun(piece.kind), sides)
        alike.setdefault(
            (title, piece.kind, piece.side, piece.size, piece.details, piece.text), []
        ).append(piece)
    titles = Counter(title for title, *_ in {each[:-1] for each in alike})
    keys = []
    for number, ((title, kind, side, *_), group) in enumerate(alike.items(), 1):
        notes = _notes(group[0], title, shares_its_title=titles[title] > 1)
        shape = "signpost" if group[0].is_exit else _shape(kind)
        keys.append(PieceKey(number, title, colour_of(side, sides), shape, notes, group))
    return keys


def _notes(piece: Piece, title: str, *, shares_its_title: bool) -> list[str]:
    """Its other names, unless its title says them already, then its side and size."""
    notes, said = [], title.lower()
    is_plain = piece.name and piece.kind in builtins.KINDS and not shares_its_title
    for word in filter(None, (piece.word, None if is_plain else piece.kind.word)):
        if (name := word.replace("_", " ")) not in said:
            notes.append(name)
            said += f" {name}"
    notes += [side_name(piece.side)] if piece.side else ["any side"] * piece.is_exit
    notes += ["{} by {} spaces".format(*piece.size)] if piece.size else []
    return [*notes, *piece.details]


def _shape(kind: Kind) -> str:
    """Picks a shape by the kind's ancestry, so that a kind looks the same on every map."""
    if builtins.TERRAIN in kind.ancestry:
        return "square" if kind is builtins.TERRAIN else "block"
    if builtins.UNIT in kind.ancestry:
        return "shield"
    return {1: "diamond", 2: "diamond", 3: "hexagon"}.get(len(kind.ancestry), "circle")
