"""What a record keeps of the map's faces, so that correcting a face changes no saved game."""

from collections.abc import Mapping
from typing import Any

from ..board import Board, Position
from ..inputs.supplied import Inputs
from ..walls import Edge, Walls


def map_as_data(inputs: Inputs) -> dict[str, Any]:
    """The terrain itself is among the pieces."""
    if not inputs.walls:
        return {}
    edges = [[sort, *one, *other] for sort, one, other in inputs.walls.edges]
    return {"terrain": inputs.terrain_count, "edges": edges}


def restore_map(inputs: Inputs, board: Board, record: Mapping[str, Any]) -> None:
    if not (saved := record.get("map")):
        inputs.terrain_count = len(record["inputs"].get("terrain", ()))
        return
    edges = (
        Edge(sort, Position(int(x), int(y)), Position(int(other_x), int(other_y)))
        for sort, x, y, other_x, other_y in saved["edges"]
    )
    inputs.terrain_count, inputs.walls = int(saved["terrain"]), Walls(board, edges)
