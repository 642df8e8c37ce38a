"""The terrain, walls, doors and windows that a map's declared faces show."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, count
from typing import Any, NamedTuple

from hon_dsl.english import noun
from hon_dsl.model.symbols import Definition, Kind
from hon_dsl.runtime.board import Board, Position
from hon_dsl.runtime.rules.cardboard import edges_on
from hon_dsl.runtime.walls import SORTS, Edge, Walls


class Symbol(NamedTuple):
    """How a kind is drawn in each of its spaces: as a `path`, or else as a `letter`."""

    tint: str = "grey"
    path: str = ""
    letter: str = ""
    walled: bool = False


class TerrainKey(NamedTuple):
    title: str
    symbol: Symbol
    names: list[str]
    """Those of its elements that have one."""
    areas: list[tuple[Position, ...]]
    """The spaces of each element that no later one covers."""


@dataclass
class Terrain:
    keys: list[TerrainKey]
    edges: tuple[Edge, ...]
    undrawn: list[str]
    """The tiles that have no face, on a map where others have."""

    @property
    def sorts(self) -> list[str]:
        present = {each.sort for each in self.edges}
        return [each for each in reversed(SORTS) if each in present]


@cache
def _known() -> dict[str, Any]:
    text = files("hon_dsl.website").joinpath("terrain_symbols.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


def symbols_of(kinds: Iterable[Kind]) -> dict[Kind, Symbol]:
    """One with no symbol of its own gets a letter, and the tint of the kind that it comes from."""
    found: dict[Kind, Symbol] = {}
    for kind in kinds:
        like: dict[str, Any] = next(
            (_known()[it.word] for it in kind.ancestry if it.word in _known()), {}
        )
        symbol = Symbol(**like)
        if kind.word not in _known():
            taken = {each.letter for each in found.values()}
            wishes = chain(filter(str.isalpha, kind.word.upper()), map(str, count(1)))
            symbol = symbol._replace(path="", letter=next(it for it in wishes if it not in taken))
        found[kind] = symbol
    return found


def _title(kind: Kind) -> str:
    return noun(kind)[:1].upper() + noun(kind)[1:]


def terrain_of(scenario: Definition, board: Board) -> Terrain:
    laid = [
        (tile, scenario.faces[tile.name]) for tile in board.tiles if tile.name in scenario.faces
    ]
    elements = [
        (element, tuple(map(tile.to_map, element.spaces)))
        for tile, face in laid
        for element in face.elements
    ]
    uppermost = {space: number for number, (_, spaces) in enumerate(elements) for space in spaces}
    kinds = sorted({it.blueprint.kind: None for it, _ in elements}, key=_title)
    keys = {
        kind: TerrainKey(_title(kind), symbol, [], []) for kind, symbol in symbols_of(kinds).items()
    }
    for number, (element, spaces) in enumerate(elements):
        key, name = keys[element.blueprint.kind], element.node.name
        key.areas.append(tuple(each for each in spaces if uppermost[each] == number))
        if name and name.text not in key.names:
            key.names.append(name.text)
    edges = (each for tile, face in laid for each in edges_on(tile, face.edges))
    undrawn = dict.fromkeys(it.name for it in board.tiles if laid and it.name not in scenario.faces)
    return Terrain(list(keys.values()), Walls(board, edges).edges, list(undrawn))
