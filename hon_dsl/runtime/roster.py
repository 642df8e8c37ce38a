"""The pieces of one game, and the rules in force."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from .board import Board, Position, positions_of, rectangle
from .definitions import Bearing, Borne, Counter
from .errors import RuleError
from .events import Hook
from .names import Name
from .pieces import Piece, Terrain

if TYPE_CHECKING:
    from .rulebook import Rulebook

K = TypeVar("K", bound=Piece)


class Roster:
    def __init__(self, rules: "Rulebook", packs: frozenset[str], board: Board) -> None:
        self.rules = rules
        self.packs = packs
        self.board = board
        self.pieces: tuple[Piece, ...] = ()
        """Every piece that the game has had. A piece's id is its place here, from 1."""
        self.leaving: tuple[Piece, ...] = ()
        """Discarded, but still readable."""
        self.bearings: dict[Name, tuple[Bearing, ...]] = {}
        self.bearings_made = 0
        self.arguments: dict[Name, tuple[Any, ...]] = {}
        """Those that each rule in force was given."""
        self.used: frozenset[Name] = frozenset()
        # Worked out from the fields above, and forgotten when they change.
        self.hooks: dict[tuple[str, str], tuple[Hook, ...]] = {}
        self.by_kind: dict[type[Piece], tuple[Any, ...]] = {}
        self.by_position: dict[Position, tuple[Any, ...]] = {}

    def every(self, kind: type[K]) -> tuple[K, ...]:
        if kind not in self.by_kind:
            self.by_kind[kind] = tuple(p for p in self.pieces if p.in_play and isinstance(p, kind))
        return self.by_kind[kind]

    def find_hooks(self, keyword: str, key: str) -> tuple[Hook, ...]:
        self.hooks[keyword, key] = found = tuple(
            Hook(clause, bearing)
            for clause in self.rules.clauses.get((keyword, key), ())
            if clause.pack in self.packs
            for bearing in self.bearings.get(clause.of, ())
        )
        return found

    def add(self, kind: type[K], name: str, counters: Iterable[Counter]) -> K:
        """A new piece off the board. Where counters differ, the later one counts."""
        piece = kind()
        piece.id, piece.name = len(self.pieces) + 1, name
        self.pieces += (piece,)
        self.by_kind.clear()
        bears: dict[Name, list[Borne]] = {}
        for counter in counters:
            vars(piece).update(counter.fields)
            bears |= {
                it.name: [b for b in counter.bears if b.name == it.name] for it in counter.bears
            }
        for copies in bears.values():
            for borne in copies:
                self.grant(borne, piece)
        return piece

    def place(self, piece: Piece, where: Position | tuple[Position, ...]) -> None:
        spaces = positions_of(where)
        if outside := [each for each in spaces if not self.board.on_map(each)]:
            raise RuleError(f"{piece} cannot be placed at {outside[0]}, which is off the map.")
        self._lift(piece)
        piece.position = spaces[0] if spaces else type(piece).position
        if isinstance(piece, Terrain) and isinstance(where, Position) and spaces:
            spaces = self._covered(piece, where)
        piece.spaces = spaces
        for space in spaces if piece.in_play else ():
            together = {*self.by_position.get(space, ()), piece}
            self.by_position[space] = tuple(sorted(together, key=lambda each: each.id))

    def _covered(self, terrain: Terrain, centre: Position) -> tuple[Position, ...]:
        wide, high = (min(vars(terrain).get(size, 1), 1000) / 2 for size in ("width", "height"))
        corners = (
            Position(centre.x - wide, centre.y - high),
            Position(centre.x + wide, centre.y + high),
        )
        return tuple(filter(self.board.on_map, rectangle(*corners)))

    def _lift(self, piece: Piece) -> None:
        for space in piece.spaces:
            others = (each for each in self.by_position.get(space, ()) if each is not piece)
            self.by_position[space] = tuple(others)

    def discard(self, piece: Piece) -> None:
        if piece.in_play:
            piece.in_play = False
            self._lift(piece)
            self.leaving += (piece,)
            self.by_kind.clear()

    def clear_away(self) -> None:
        """Takes the discarded pieces off the board, and their rules out of force."""
        for piece in self.leaving:
            self.place(piece, ())
            for bearing in piece.bearings:
                self._lapse(bearing)
        self.leaving = ()

    def grant(self, borne: Borne, bearer: Piece | None) -> Bearing:
        definition = self.rules.definitions[borne.name]
        about = definition.about
        if bearer is not None and not isinstance(bearer, about.borne_by):
            raise RuleError(
                f'{bearer} cannot bear "{borne.name}", which is for a {about.borne_by.word}.'
            )
        if len(borne.arguments) != len(about.parameters):
            raise RuleError(f'"{borne.name}" needs {len(about.parameters)} values in parentheses.')
        bearing = definition()
        self.bearings_made += 1
        bearing.id, bearing.bearer = self.bearings_made, bearer
        vars(bearing).update(
            zip((field for field, _ in about.parameters), borne.arguments, strict=True)
        )
        if borne.markers is not None:
            vars(bearing)["markers"] = borne.markers
        if bearer is not None:
            bearer.bearings += (bearing,)
        if bearer is None or bearer.in_play or bearer in self.leaving:
            self.bearings[borne.name] = (*self.bearings.get(borne.name, ()), bearing)
            self._forget_hooks(borne.name)
        self._follow_uses(borne.name)
        return bearing

    def use(self, borne: Borne) -> None:
        """Puts a rule or card in force, once, along with all that it uses."""
        if borne.name.kind not in ("rule", "card"):
            self._follow_uses(borne.name)
        elif borne.name not in self.bearings:
            self.arguments[borne.name] = borne.arguments
            self.grant(borne, None)
        elif self.arguments.get(borne.name, ()) != borne.arguments:
            raise RuleError(f'"{borne.name}" is used twice, with different values in parentheses.')

    def _follow_uses(self, name: Name) -> None:
        if name not in self.used:
            self.used |= {name}
            for used in self.rules.uses(name, self.packs):
                self.use(used)

    def revoke(self, bearing: Bearing) -> None:
        bearing.bearer.bearings = tuple(b for b in bearing.bearer.bearings if b is not bearing)
        self._lapse(bearing)

    def _lapse(self, bearing: Bearing) -> None:
        name = bearing.about.name
        self.bearings[name] = tuple(b for b in self.bearings.get(name, ()) if b is not bearing)
        self._forget_hooks(name)

    def _forget_hooks(self, name: Name) -> None:
        for clause in self.rules.clauses_of.get(name, ()):
            self.hooks.pop((clause.keyword, clause.key), None)

    def in_force(self, bearing: Bearing) -> bool:
        return bearing in self.bearings.get(bearing.about.name, ())

    def all_bearings(self) -> list[Bearing]:
        found = (each for copies in self.bearings.values() for each in copies)
        return sorted(found, key=lambda each: each.id)
