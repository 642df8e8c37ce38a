"""The places that a scenario marks on its map."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeGuard

from hon_dsl.runtime import Piece, Position
from hon_dsl.runtime.board import distance
from hon_dsl.runtime.play.engine import Engine
from hon_dsl.runtime.rules.pieces import Terrain

from . import core
from .goals import Spaces

_MOST = 40


def landmarks(game: Engine) -> list[Spaces]:
    """Its pieces and its zones, other than where the armies deploy."""
    return list(islice(dict.fromkeys(_marked(game)), _MOST))


def _marked(game: Engine) -> Iterator[Spaces]:
    homes = {space for side in game.sides for space in game.zones_of(side)}
    placed = {each.name for each in game.layout.placements}
    for piece in game.every(Piece):
        is_scenery = isinstance(piece, Terrain) and piece.name not in placed
        if piece.on_board and not is_scenery:
            yield game.board.around(piece, 0) or game.board.around(piece, 1)
    for holder in (*game.in_force.all_instances(), *game.every(Piece)):
        secret = {each.python_name for each in holder.all_attributes() if each.secret}
        for each in holder.all_attributes():
            held = None if each.python_name in secret else getattr(holder, each.python_name, None)
            spaces = (held,) if isinstance(held, Position) else held
            if are_spaces(spaces, game.board.on_map) and not homes.issuperset(spaces):
                yield spaces


def objectives(game: Engine) -> Iterator[tuple[int, Spaces]]:
    for number, placed in enumerate(game.layout.placements):
        pieces = (it for it in game.every(Piece) if it.name == placed.name and it.on_board)
        piece = next((it for it in pieces if distance(it, placed.at) == 0), None)
        for kind, word in (("objective", "spaces_touching"), ("exit", "exit_spaces")):
            if piece and core.is_a(piece, kind):
                yield number, core.value(game, word, piece)


def are_spaces(held: object, is_on_map: Callable[[Position], bool]) -> TypeGuard[Spaces]:
    if not isinstance(held, tuple) or not held:
        return False
    return all(isinstance(it, Position) and it.is_space and is_on_map(it) for it in held)
