"""The pieces of one game, and where they are."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any, TypeVar

from ..board import NOWHERE, Board, Position, positions_of, rectangle
from ..budget import charge, charge_slow
from ..errors import RuleError
from ..memo import Memo, kept
from ..rules.pieces import Piece, Terrain
from ..tracked import Tracked, TrackedMap

K = TypeVar("K", bound=Piece)


class Roster(Tracked):
    pieces: tuple[Piece, ...] = ()
    """Every piece that the game has had. A piece's id is its place here, from 1."""
    leaving: tuple[Piece, ...] = ()
    """Discarded, but still readable."""

    def __init__(self, memo: Memo, board: Board) -> None:
        super().__init__(memo)
        self.memo = memo
        self.board = board
        self.by_position = TrackedMap[Position, tuple[Any, ...]](memo, ())

    @kept
    def every(self, kind: type[Piece]) -> tuple[Any, ...]:
        charge(len(self.pieces))
        return tuple(each for each in self.pieces if isinstance(each, kind) and each.in_play)

    def add(self, kind: type[K], name: str, fields: Mapping[str, Any]) -> K:
        """A new piece, off the board and bearing nothing."""
        piece = kind(self.memo, fields)
        piece.id, piece.name = len(self.pieces) + 1, name
        charge(len(self.pieces) // 10)
        self.pieces += (piece,)
        return piece

    def renumber(self, pieces: Mapping[int, Piece]) -> None:
        """Only for new pieces that are not yet on the board."""
        self.pieces = tuple(pieces.get(each.id, each) for each in self.pieces)
        for number, piece in pieces.items():
            piece.id = number

    def place(self, piece: Piece, where: Position | tuple[Position, ...]) -> None:
        spaces = positions_of(where)
        charge_slow(len(spaces))
        if outside := [each for each in spaces if not self.board.on_map(each)]:
            raise RuleError(f"{piece} cannot be placed at {outside[0]}, which is off the map.")
        position = spaces[0] if spaces else NOWHERE
        if isinstance(piece, Terrain) and isinstance(where, Position) and spaces:
            spaces = self._covered(piece, where)
        self.put(piece, position, spaces)

    def put(self, piece: Piece, position: Position, spaces: tuple[Position, ...]) -> None:
        self._lift(piece)
        piece.position, piece.spaces = position, spaces
        piece.on_board = piece.in_play and bool(spaces)
        for space in spaces if piece.in_play else ():
            there = self.by_position[space]
            charge(len(there) // 10)
            index = bisect_left(there, piece.id, key=lambda each: each.id)
            if piece not in there[index : index + 1]:
                self.by_position[space] = (*there[:index], piece, *there[index:])

    def _covered(self, terrain: Terrain, centre: Position) -> tuple[Position, ...]:
        wide, high = (min(getattr(terrain, size, 1), 1000) / 2 for size in ("width", "height"))
        corners = (
            Position(centre.x - wide, centre.y - high),
            Position(centre.x + wide, centre.y + high),
        )
        return tuple(filter(self.board.on_map, rectangle(*corners)))

    def _lift(self, piece: Piece) -> None:
        for space in piece.spaces:
            there = self.by_position[space]
            charge(len(there) + 20)
            self.by_position[space] = tuple(each for each in there if each is not piece)

    def discard(self, piece: Piece) -> None:
        if piece.in_play:
            piece.in_play = piece.on_board = False
            self._lift(piece)
            self.leaving += (piece,)

    def bring_back(self, piece: Piece) -> None:
        self.place(piece, ())
        self.leaving = tuple(each for each in self.leaving if each is not piece)
        piece.in_play = True
