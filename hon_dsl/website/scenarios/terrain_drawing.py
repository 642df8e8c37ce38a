"""The shapes of a map's terrain and walls. They are in the language's own coordinates."""

from typing import NamedTuple

from hon_dsl.model.cardboard.faces import DIRECTIONS, side_of
from hon_dsl.runtime.board import Position

from .terrain import Terrain, TerrainKey


class TerrainShape(NamedTuple):
    key: TerrainKey
    area: str
    outline: str
    spaces: list[Position]


class EdgeShape(NamedTuple):
    sort: str
    x: float
    y: float
    is_upright: bool


def terrain_shapes(terrain: Terrain) -> list[TerrainShape]:
    return [_shape(key) for key in terrain.keys]


def _shape(key: TerrainKey) -> TerrainShape:
    spaces = [space for area in key.areas for space in area]
    sides = (pair for area in key.areas for it in DIRECTIONS for pair in side_of(area, it))
    return TerrainShape(
        key,
        "".join(f"M{x - 0.5:g} {y - 0.5:g}h1v1h-1z" for x, y in spaces),
        "".join(f"M{b.x - 0.5:g} {b.y - 0.5:g}{'v' if a.y == b.y else 'h'}1" for a, b in sides),
        spaces,
    )


def edge_shapes(terrain: Terrain) -> list[EdgeShape]:
    return [
        EdgeShape(sort, (a.x + b.x) / 2, (a.y + b.y) / 2, a.y == b.y)
        for sort, a, b in terrain.edges
    ]
