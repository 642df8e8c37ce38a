"""Everything that generated handlers call on `game`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec, TypeVar

from ..board import Position
from ..budget import charge, charge_slow
from ..errors import RuleError
from ..names import Name
from ..rules.definitions import Counter, RuleInstance, RuleRef
from ..rules.handlers import Event, Unmet
from ..rules.pieces import Piece, Roll
from ..state.lifetimes import Change
from ..state.progress import Message
from . import deciding, dice, events, guards, look_ups, questions
from .built_in_events import A_CHANGE, draw_card
from .context import Context

K = TypeVar("K", bound=Piece)
B = TypeVar("B", bound=RuleInstance)
A = ParamSpec("A")
Amount = int | tuple[object, ...]


class Engine(Context):
    happen = events.happen
    fact = deciding.read_fact
    look_up = look_ups.look_up
    agrees = questions.agrees
    choose = questions.choose
    choose_several = questions.choose_several
    roll = dice.roll
    roll_for = dice.roll_for
    reroll = dice.reroll

    def refusal(self, event: Event[A], /, *arguments: A.args, **_: A.kwargs) -> Unmet | None:
        return guards.refusal(self, event, *arguments)

    def can(self, event: Event[A], /, *arguments: A.args, **_: A.kwargs) -> bool:
        return guards.refusal(self, event, *arguments) is None

    # Pieces and the board

    def every(self, kind: type[K]) -> tuple[K, ...]:
        found = self.roster.every(kind)
        self.spend(len(found) + 1)
        return found

    def pieces_at(self, position: Position, _kind: type[K]) -> tuple[K, ...]:
        return self.roster.by_position[position]

    def named(self, name: str, kind: type[K]) -> K:
        charge(len(self.roster.pieces))
        for piece in self.roster.pieces:
            if piece.name == name and isinstance(piece, kind):
                return piece
        raise RuleError(f'This game has no {kind.word} called "{name}".')

    def create(
        self,
        kind: type[K],
        name: str,
        at: Position | tuple[Position, ...] = (),
        fields: dict[str, Any] | None = None,
        bears: tuple[RuleRef, ...] = (),
    ) -> K:
        self.spend(A_CHANGE)
        printed = self.inputs.counter(name, kind, fields.get("side", "") if fields else "")
        actual: Any = printed.kind if printed.kind and issubclass(printed.kind, kind) else kind
        piece: K = self.add_piece(actual, name, (printed, Counter(kind, fields or {}, bears)))
        self.roster.place(piece, at)
        return piece

    def place(self, piece: Piece, where: Position | tuple[Position, ...]) -> None:
        self.roster.place(piece, where)

    def next_side(self, side: str) -> str:
        following = self.sides.index(side) + 1 if side in self.sides else 0
        return self.sides[following % len(self.sides)]

    def allied(self, one: str, other: str) -> bool:
        return one == other or (one, other) in self.layout.allies

    def zones_of(self, side: str) -> tuple[Position, ...]:
        zones = [
            getattr(self.progress.scenario, field) for field in self.layout.zones.get(side, ())
        ]
        charge(len(zones) + sum(map(len, zones)))
        return tuple(dict.fromkeys(space for zone in zones for space in zone))

    def routes(
        self, start: Position, limit: int, can_step: Callable[[Position, Position], bool]
    ) -> tuple[tuple[Position, ...], ...]:
        found: dict[Position, tuple[Position, ...]] = {start: ()}
        frontier = [start]
        with self.untraced():
            for here in frontier:
                if len(route := found[here]) >= limit:
                    break
                steps = self.board.steps_from(here)
                self.spend(len(steps) + 1)
                charge(len(route))
                for there in steps:
                    if there not in found and can_step(here, there):
                        found[there] = (*route, there)
                        frontier.append(there)
        return tuple(found.values())[1:]

    # Abilities and options

    def grant(self, ref: RuleRef, piece: Piece, until: object = None) -> None:
        self.spend(A_CHANGE)
        instance = self.give(ref, piece)
        if until is not None:
            self.lifetimes.revoke(until, instance)

    def revoke(self, name: Name, piece: Piece) -> None:
        charge(len(piece.rule_instances))
        for instance in piece.rule_instances:
            if instance.about.name == name:
                self.in_force.revoke(instance)

    def instance(self, definition: type[B], bearer: Piece | None = None) -> B:
        name = definition.about.name
        for each in bearer.rule_instances if bearer else self.in_force.copies[name]:
            if isinstance(each, definition):
                return each
        raise RuleError(
            f'{bearer} does not bear "{name}".' if bearer else f'"{name}" is not in force.'
        )

    # Attributes and states

    def set(self, holder: object, field: str, value: object, **details: Any) -> None:
        """The details are `until` and `at_least`, as for the two below."""
        self._change(holder, field, Change("set", value, **details))

    def add(self, holder: object, field: str, amount: Amount, **details: Any) -> None:
        self._change(holder, field, Change("add", amount, **details))

    def subtract(self, holder: object, field: str, amount: Amount, **details: Any) -> None:
        if isinstance(amount, tuple):
            self._change(holder, field, Change("remove", amount, **details))
        else:
            self.add(holder, field, -amount, **details)

    def _change(self, holder: object, field: str, change: Change) -> None:
        self.lifetimes.make(holder, field, change)
        if isinstance(holder, Roll):
            dice.check_faces(holder)

    # Cards and messages

    def in_class(self, card: Name, *classes: str) -> bool:
        return any(each in classes for each in self.rules.definition(card).about.classes)

    def remove_classes(self, classes: Iterable[str], sides: Sequence[str]) -> None:
        charge_slow(sum(len(self.cards.deck(side)) for side in sides))
        held = {card for side in sides for card in self.cards.deck(side)}
        self.cards.remove([card for card in held if self.in_class(card, *classes)], sides)

    def set_aside(self, *cards: Name) -> None:
        self.cards.set_aside(cards)
        for card in cards:
            self.in_force.use(RuleRef(card))

    def draw(self, count: int, sides: Iterable[str]) -> None:
        for side in sides:
            for _ in self.times(count):
                draw_card(self, side)

    def tell(self, side: str | None, text: str) -> None:
        self.spend(A_CHANGE)
        self.progress.messages += (Message(side, text, self.clock.turn),)
