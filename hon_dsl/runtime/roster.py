"""The pieces of one game, and the rules in force."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from .board import Board, Position, positions_of, rectangle
from .budget import charge, charge_slow
from .definitions import Counter, RuleInstance, RuleRef
from .errors import RuleError
from .events import Hook
from .handlers import ActionClause
from .names import Name
from .pieces import Piece, Terrain, a_kind

if TYPE_CHECKING:
    from .index import Index

K = TypeVar("K", bound=Piece)

_MANY = 200


class Roster:
    def __init__(self, rules: "Index", packs: frozenset[str], board: Board) -> None:
        self.rules = rules
        self.packs = packs
        self.board = board
        self.pieces: tuple[Piece, ...] = ()
        """Every piece that the game has had. A piece's id is its place here, from 1."""
        self.leaving: tuple[Piece, ...] = ()
        """Discarded, but still readable."""
        self.rule_instances: dict[Name, tuple[RuleInstance, ...]] = {}
        self.instances_made = 0
        self.arguments: dict[Name, tuple[Any, ...]] = {}
        """Those that each rule in force was given."""
        self.used: dict[Name, bool] = {}
        """Those whose `uses` have been followed, and whether every side knows of each."""
        # Worked out from the fields above, and forgotten when they change.
        self.hooks: dict[tuple[str, str], tuple[Hook, ...]] = {}
        self.actions: tuple[tuple[Hook, ActionClause], ...] | None = None
        self.by_kind: dict[type[Piece], tuple[Any, ...]] = {}
        self.by_position: dict[Position, tuple[Any, ...]] = {}

    def every(self, kind: type[K]) -> tuple[K, ...]:
        if kind not in self.by_kind:
            charge(len(self.pieces))
            self.by_kind[kind] = tuple(p for p in self.pieces if p.in_play and isinstance(p, kind))
        return self.by_kind[kind]

    def find_hooks(self, keyword: str, key: str) -> tuple[Hook, ...]:
        self.hooks[keyword, key] = found = tuple(
            Hook(clause, instance)
            for clause in self.rules.clauses.get((keyword, key), ())
            if clause.pack in self.packs
            for instance in self.rule_instances.get(clause.of, ())
        )
        return found

    def add(self, kind: type[K], name: str, counters: Iterable[Counter]) -> K:
        """A new piece off the board. Where counters differ, the later one counts."""
        piece = kind()
        piece.id, piece.name = len(self.pieces) + 1, name
        charge(len(self.pieces) // 10)
        self.pieces += (piece,)
        self.by_kind.clear()
        bears: dict[Name, list[RuleRef]] = {}
        for counter in counters:
            vars(piece).update(counter.fields)
            own: dict[Name, list[RuleRef]] = {}
            for ref in counter.bears:
                own.setdefault(ref.name, []).append(ref)
            bears |= own
        for copies in bears.values():
            for ref in copies:
                self.grant(ref, piece)
        return piece

    def place(self, piece: Piece, where: Position | tuple[Position, ...]) -> None:
        spaces = positions_of(where)
        charge_slow(len(spaces))
        if outside := [each for each in spaces if not self.board.on_map(each)]:
            raise RuleError(f"{piece} cannot be placed at {outside[0]}, which is off the map.")
        self._lift(piece)
        piece.position = spaces[0] if spaces else type(piece).position
        if isinstance(piece, Terrain) and isinstance(where, Position) and spaces:
            spaces = self._covered(piece, where)
        piece.spaces = spaces
        for space in spaces if piece.in_play else ():
            there = self.by_position.get(space, ())
            charge(len(there) // 10)
            index = bisect_left(there, piece.id, key=lambda each: each.id)
            if piece not in there[index : index + 1]:
                self.by_position[space] = (*there[:index], piece, *there[index:])

    def _covered(self, terrain: Terrain, centre: Position) -> tuple[Position, ...]:
        wide, high = (min(vars(terrain).get(size, 1), 1000) / 2 for size in ("width", "height"))
        corners = (
            Position(centre.x - wide, centre.y - high),
            Position(centre.x + wide, centre.y + high),
        )
        return tuple(filter(self.board.on_map, rectangle(*corners)))

    def _lift(self, piece: Piece) -> None:
        for space in piece.spaces:
            charge(len(self.by_position.get(space, ())) + 20)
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
            for instance in piece.rule_instances:
                self._lapse(instance)
        self.leaving = ()

    def grant(self, ref: RuleRef, bearer: Piece | None) -> RuleInstance:
        instance = self._make(ref, bearer)
        self._follow_uses(ref.name, openly=True)
        return instance

    def _make(self, ref: RuleRef, bearer: Piece | None) -> RuleInstance:
        definition = self.rules.definitions[ref.name]
        about = definition.about
        if bearer is not None and not isinstance(bearer, about.borne_by):
            raise RuleError(
                f'{bearer} cannot bear "{ref.name}", which is for {a_kind(about.borne_by)}.'
            )
        if len(ref.arguments) != len(about.parameters):
            raise RuleError(f'"{ref.name}" needs {len(about.parameters)} values in parentheses.')
        charge(20 + len(self.rule_instances.get(ref.name, ())) // 10)
        instance = definition()
        self.instances_made += 1
        instance.id, instance.bearer = self.instances_made, bearer
        vars(instance).update(
            zip((field for field, _ in about.parameters), ref.arguments, strict=True)
        )
        if ref.markers is not None:
            vars(instance)["markers"] = ref.markers
        if bearer is not None:
            bearer.rule_instances += (instance,)
        if bearer is None or bearer.in_play or bearer in self.leaving:
            self.rule_instances[ref.name] = (*self.rule_instances.get(ref.name, ()), instance)
            self._forget_hooks(ref.name)
        return instance

    def use(self, ref: RuleRef, *, openly: bool = True) -> None:
        """Puts a rule or card in force, once, along with all that it uses."""
        self._put_in_force(ref, openly=openly)
        self._follow_uses(ref.name, openly=openly)

    def _put_in_force(self, ref: RuleRef, *, openly: bool) -> None:
        if ref.name.kind not in ("rule", "card"):
            return
        if ref.name not in self.rule_instances:
            self.arguments[ref.name] = ref.arguments
            self._make(ref, None)
        elif self.arguments.get(ref.name, ()) != ref.arguments:
            raise RuleError(f'"{ref.name}" is used twice, with different values in parentheses.')
        elif openly and not self.is_public(ref.name):
            # Or its place among the others would tell that it had been in force in secret.
            self.instances_made += 1
            self.rule_instances[ref.name][0].id = self.instances_made
            self.actions = None

    def _follow_uses(self, name: Name, *, openly: bool) -> None:
        """Depth first, but without recursion, which a long chain would overflow."""

        def is_new(name: Name) -> bool:
            return not self.is_public(name) if openly else name not in self.used

        if not is_new(name):
            return
        self.used[name] = openly
        pending = [self.rules.uses(name, self.packs)]
        while pending:
            if (used := next(pending[-1], None)) is None:
                pending.pop()
                continue
            self._put_in_force(used, openly=openly)
            if is_new(used.name):
                self.used[used.name] = openly
                pending.append(self.rules.uses(used.name, self.packs))

    def is_public(self, name: Name) -> bool:
        """Whether every side knows it to be in force. A card in a deck or a hand is not so."""
        return self.used.get(name, False)

    def hidden_behind(self, cards: Iterable[Name]) -> set[Name]:
        """The cards and all that they use, but for what is public."""
        pending = [each for each in cards if not self.is_public(each)]
        found = set(pending)
        for name in pending:
            for used in self.rules.uses(name, self.packs):
                if used.name not in found and not self.is_public(used.name):
                    found.add(used.name)
                    pending.append(used.name)
        charge(len(pending))
        return found

    def revoke(self, instance: RuleInstance) -> None:
        charge(len(instance.bearer.rule_instances))
        instance.bearer.rule_instances = tuple(
            b for b in instance.bearer.rule_instances if b is not instance
        )
        self._lapse(instance)

    def _lapse(self, instance: RuleInstance) -> None:
        name = instance.about.name
        charge(len(self.rule_instances.get(name, ())))
        self.rule_instances[name] = tuple(
            b for b in self.rule_instances.get(name, ()) if b is not instance
        )
        self._forget_hooks(name)

    def _forget_hooks(self, name: Name) -> None:
        for clause in self.rules.clauses_of.get(name, ()):
            self.hooks.pop((clause.keyword, clause.key), None)
            if isinstance(clause, ActionClause):
                self.actions = None

    def in_force(self, instance: RuleInstance) -> bool:
        copies = self.rule_instances.get(instance.about.name, ())
        if len(copies) > _MANY:
            charge(len(copies) // 10)
        return instance in copies

    def all_instances(self) -> list[RuleInstance]:
        found = (each for copies in self.rule_instances.values() for each in copies)
        charge(self.instances_made)
        return sorted(found, key=self._place)

    def _place(self, instance: RuleInstance) -> tuple[int, str, Name]:
        """Oldest first. Hidden ones come last, in an order that does not tell their age."""
        about = instance.about
        age = instance.id if self.is_public(about.name) else self.instances_made + 1
        return age, about.digest, about.name
