"""The state of one game, and everything that generated handlers call."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar

from . import clock, events, secrecy
from .board import Position
from .budget import charge, charge_slow
from .call_stack import CallStack
from .cards import Cards, draw_card
from .definitions import Counter, Layout, RuleInstance, RuleRef
from .encoding import encode
from .endings import fact_sheet
from .errors import RuleError
from .fact_sheet import FactSheet
from .facts import Endings, Fact, Result
from .handlers import Cell, Event, Reader, State, Unmet
from .lifetimes import Change, Lifetimes
from .lists import counted
from .names import Name
from .pieces import Piece, Roll
from .questions import Dialogue
from .roster import Roster
from .search import Ranges
from .table import Omniscient, QuestionKind, Table
from .trace import shown

if TYPE_CHECKING:
    from .index import Index
    from .inputs import Inputs

T = TypeVar("T")
K = TypeVar("K", bound=Piece)
B = TypeVar("B", bound=RuleInstance)
A = ParamSpec("A")
Amount = int | tuple[object, ...]

# Straight steps first, so that of two equally short routes the plainer one is found.
_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Message(NamedTuple):
    """What a `tell` said."""

    side: str | None
    """None for everyone."""
    text: str
    turn: int


class Engine(CallStack):
    def __init__(self, rules: "Index", layout: Layout, inputs: "Inputs", table: Table) -> None:
        super().__init__()
        self.rules = rules
        self.layout = layout
        self.sides = layout.sides
        self.board = layout.board
        self.inputs = inputs
        self.dialogue = Dialogue(table)
        self.clock = clock.Clock(layout.turns, layout.initiative)
        self.roster = Roster(rules, inputs.packs, layout.board)
        self.cards = Cards(inputs.decks)
        self.lifetimes = Lifetimes()
        self.cells: dict[State[Any], Cell[Any]] = {}
        self.scenario: RuleInstance | None = None
        self.endings = Endings()
        self.reported: dict[str, Any] = {}
        """Facts that the players have volunteered this turn, or been asked in this action."""
        self.just_asked: tuple[str, ...] = ()
        self.sheet: FactSheet | None = None
        self.result: Result | None = None
        self.messages: tuple[Message, ...] = ()
        self.dry_run = False
        self.worked_out: dict[tuple[str, tuple[Any, ...]], Any] | None = None
        """Values, for as long as the rules only look at the game and so cannot change them."""

    # Values and events

    happen = events.happen

    def hooks(self, keyword: str, key: str) -> tuple[events.Hook, ...]:
        found = self.roster.hooks.get((keyword, key))
        return self.roster.find_hooks(keyword, key) if found is None else found

    def refusal(self, event: Event[A], /, *arguments: A.args, **_: A.kwargs) -> Unmet | None:
        return events.refusal(self, event, arguments)

    def can(self, event: Event[A], /, *arguments: A.args, **_: A.kwargs) -> bool:
        return events.refusal(self, event, arguments) is None

    def fact(self, fact: Fact[T]) -> T:
        value: T = (self.sheet or fact_sheet(self))[fact.word]
        return value

    def look_up(
        self, key: str, *arguments: object, default: Callable[[], object] | None = None
    ) -> Any:
        return self.inputs.look_up(self, key, arguments, default)

    def each(self, items: tuple[T, ...]) -> Iterable[T]:
        """Charges a loop to the step budget."""
        self.spend(len(items) + 1)
        return items

    def times(self, count: int) -> Iterable[int]:
        self.spend(max(count, 0) + 1)
        return range(count)

    # Pieces and the board

    def every(self, kind: type[K]) -> tuple[K, ...]:
        found = self.roster.every(kind)
        self.spend(len(found) + 1)
        return found

    def pieces_at(self, position: Position, _kind: type[K]) -> tuple[K, ...]:
        return self.roster.by_position.get(position, ())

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
        self.spend(100)
        printed = self.inputs.counter(name, kind)
        actual: Any = printed.kind if printed.kind and issubclass(printed.kind, kind) else kind
        piece: K = self.roster.add(actual, name, (printed, Counter(kind, fields or {}, bears)))
        self.roster.place(piece, at)
        return piece

    def place(self, piece: Piece, where: Position | tuple[Position, ...]) -> None:
        self.roster.place(piece, where)

    def next_side(self, side: str) -> str:
        following = self.sides.index(side) + 1 if side in self.sides else 0
        return self.sides[following % len(self.sides)]

    def zones_of(self, side: str) -> tuple[Position, ...]:
        zones = [getattr(self.scenario, field) for field in self.layout.zones.get(side, ())]
        charge(len(zones) + sum(map(len, zones)))
        return tuple(dict.fromkeys(space for zone in zones for space in zone))

    def routes(
        self, start: Position, limit: int, can_step: Callable[[Position, Position], bool]
    ) -> tuple[tuple[Position, ...], ...]:
        found: dict[Position, tuple[Position, ...]] = {start: ()}
        frontier = [start]
        with self.untraced():
            for here in frontier:
                if len(found[here]) >= limit:
                    break
                self.spend(len(_STEPS))
                charge(len(found[here]))
                for dx, dy in _STEPS:
                    there = Position(here.x + dx, here.y + dy)
                    if there not in found and self.board.on_map(there) and can_step(here, there):
                        found[there] = (*found[here], there)
                        frontier.append(there)
        return tuple(found.values())[1:]

    # Abilities and options

    def grant(self, ref: RuleRef, piece: Piece, until: object = None) -> None:
        self.spend(100)
        instance = self.roster.grant(ref, piece)
        if until is not None:
            self.lifetimes.revoke(until, instance)

    def revoke(self, name: Name, piece: Piece) -> None:
        charge(len(piece.rule_instances))
        for instance in piece.rule_instances:
            if instance.about.name == name:
                self.roster.revoke(instance)

    def instance(self, definition: type[B], bearer: Piece | None = None) -> B:
        name = definition.about.name
        for each in bearer.rule_instances if bearer else self.roster.rule_instances.get(name, ()):
            if isinstance(each, definition):
                return each
        raise RuleError(
            f'{bearer} does not bear "{name}".' if bearer else f'"{name}" is not in force.'
        )

    # Attributes and states

    def set(self, holder: object, field: str, value: object, **details: Any) -> None:
        """The details are `until` and `at_least`, as for the two below."""
        self.lifetimes.make(holder, field, Change("set", value, **details))

    def add(self, holder: object, field: str, amount: Amount, **details: Any) -> None:
        self.lifetimes.make(holder, field, Change("add", amount, **details))

    def subtract(self, holder: object, field: str, amount: Amount, **details: Any) -> None:
        if isinstance(amount, tuple):
            self.lifetimes.make(holder, field, Change("remove", amount, **details))
        else:
            self.add(holder, field, -amount, **details)

    # Cards and messages

    def in_class(self, card: Name, *classes: str) -> bool:
        return any(each in classes for each in self.rules.definitions[card].about.classes)

    def remove_classes(self, classes: Iterable[str], sides: Sequence[str]) -> None:
        charge_slow(sum(len(self.cards.deck(side)) for side in sides))
        held = {card for side in sides for card in self.cards.deck(side)}
        self.cards.remove([card for card in held if self.in_class(card, *classes)], sides)

    def set_aside(self, *cards: Name) -> None:
        self.cards.set_aside(cards)
        for card in cards:
            self.roster.use(RuleRef(card))

    def draw(self, count: int, sides: Iterable[str]) -> None:
        for side in sides:
            for _ in self.times(count):
                draw_card(self, side)

    def tell(self, side: str | None, text: str) -> None:
        self.spend(100)
        self.messages += (Message(side, text, self.clock.turn),)

    # Dice and choices

    def ask(
        self,
        kind: QuestionKind,
        side: str | None,
        prompt: str,
        options: Sequence[Any],
        several: tuple[int, int] | None = None,
        about: str = "",
    ) -> Any:
        self.spend(10)
        offered = 0 if isinstance(options, range | Ranges) else len(options)
        charge(len(self.dialogue.answers) // 10 + offered * (1 + (several or (0, 0))[1] // 10))
        about = about or secrecy.asking_rule(self, None if kind == "draw" else side)
        answer = self.dialogue.ask(kind, side, prompt, options, several, about)
        if self.trace is not None and kind not in ("die", "draw"):
            self.note(f"{prompt} {side or 'The table'} answers {shown(answer)}")
        return answer

    def ask_order(self, level: Sequence[Name], offered: Sequence[Name]) -> Name:
        """Which goes first. Those that are not offered follow, and no side is asked about them.

        The record has the answer either way, so it holds whatever is secret when it is replayed.
        """
        dialogue, prompt = self.dialogue, "Which of these goes first?"
        asked, is_a_choice = dialogue.asked, len(offered) > 1
        if (knows_all := isinstance(dialogue.table, Omniscient)) or is_a_choice:
            first: Name = self.ask(
                "order", self.clock.initiative, prompt, level if knows_all else offered
            )
            dialogue.asked = asked + is_a_choice
        else:
            self.spend(10)
            dialogue.answers += (encode(first := (offered or level)[0]),)
            self.note(f"{shown(first)} goes first. Nobody is asked, so that a secret is kept")
        return first

    def agrees(self, side: str) -> bool:
        return bool(self.ask("agree", side, secrecy.proposal(self, side), (True, False)))

    def choose(self, side: str | None, prompt: str, options: tuple[T, ...]) -> T | None:
        """With no side, chance picks."""
        if len(set(counted(options))) <= 1:
            return options[0] if options else None
        picked: T = self.ask("choice" if side else "draw", side, prompt, options)
        return picked

    def choose_several(
        self, side: str | None, prompt: str, options: tuple[T, ...], most: int, *, exactly: bool
    ) -> tuple[T, ...]:
        most = max(0, min(most, len(options)))
        if most == 0 or (exactly and len(options) == 1):
            return options[:most]
        several = (most if exactly else 0, most)
        return tuple(self.ask("choice" if side else "draw", side, prompt, options, several))

    def roll(self, count: int, sides: int, roller: Piece | None = None) -> Roll[Any]:
        return self._roll(Roll(sides, count, roller), None, ())

    def roll_for(
        self, count: int, sides: int, purpose: Reader[A, int], /, *arguments: A.args, **_: A.kwargs
    ) -> Roll[Any]:
        roller = next((each for each in arguments if isinstance(each, Piece)), None)
        return self._roll(Roll(sides, count, roller, purpose.key), purpose, arguments)

    def _roll(
        self, roll: Roll[Any], purpose: Reader[..., int] | None, arguments: tuple[Any, ...]
    ) -> Roll[Any]:
        with self.inside(ROLL, (roll,)) as frame:
            events.run_triggers(self, "before", "roll", (roll,))
            if purpose:
                roll.bonus += purpose(self, *arguments)
            self.note_happened(ROLL, (roll,))
            self._throw(roll)
        self.lifetimes.expire(self, frame)
        return roll

    def reroll(self, roll: Roll[Any]) -> None:
        with self.inside(ROLL, (roll,)) as frame:
            self._throw(roll)
        self.lifetimes.expire(self, frame)

    def _throw(self, roll: Roll[Any]) -> None:
        faces = range(1, roll.sides + 1)
        roll.faces = tuple(
            self.ask("die", None, f"Roll {roll}.", faces) for _ in self.times(roll.count)
        )
        self.note(f"rolled {shown(roll.faces)} {roll.bonus:+}, for a total of {roll.total}")
        events.run_triggers(self, "after", "roll", (roll,))

    # All or nothing

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Puts everything back if the block fails, for whatever reason."""
        roster = self.roster
        saved: list[tuple[object, dict[str, Any]]] = [
            (holder, {k: v.copy() if type(v) is dict else v for k, v in vars(holder).items()})
            for holder in (self, self.clock, roster, self.cards, self.lifetimes, self.dialogue)
        ]
        rule_instances = chain(
            *roster.rule_instances.values(), *(piece.rule_instances for piece in roster.pieces)
        )
        holders = {*self.cells.values(), *roster.pieces, *rule_instances}
        charge(len(holders))
        saved += [(holder, vars(holder).copy()) for holder in holders]
        try:
            with self.running():
                yield
        except BaseException:
            in_force, hooks = roster.rule_instances, roster.hooks
            for holder, fields in saved:
                holder.__dict__ = fields
            if roster.rule_instances == in_force:
                # Odds roll back thousands of times, and would look all of these up again.
                roster.hooks = hooks
            raise


ROLL: Event[[Roll[Any]]] = Event("roll", Engine.reroll, "", 0)
