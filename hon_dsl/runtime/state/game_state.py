"""All that a game is between two actions."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..endings.facts import Endings
from ..memo import Memo
from ..names import Name
from ..rules.definitions import Counter, Layout, RuleInstance, RuleRef
from ..rules.handlers import State, Variable
from ..rules.index import Index
from ..rules.pieces import Piece
from .cards import Cards
from .clock import RunningClock
from .lifetimes import Lifetimes
from .progress import Progress
from .roster import Roster
from .rules_in_force import RulesInForce

T = TypeVar("T")
K = TypeVar("K", bound=Piece)

_PARTS = ("clock", "roster", "in_force", "cards", "lifetimes", "progress", "variables")


class GameState:
    def __init__(
        self, rules: Index, packs: frozenset[str], layout: Layout, spend: Callable[[int], None]
    ) -> None:
        self.rules = rules
        self.packs = packs
        """Those that the game can see."""
        self.layout = layout
        self.sides = layout.sides
        self.board = layout.board
        self.memo = memo = Memo(spend)
        self.clock = RunningClock(memo, {"turns": layout.turns, "initiative": layout.initiative})
        self.roster = Roster(memo, layout.board)
        self.in_force = RulesInForce(memo, rules, packs)
        self.cards = Cards(memo)
        self.lifetimes = Lifetimes(memo)
        self.progress = Progress(memo)
        self.variables: dict[State[Any], Variable[Any]] = {}

    def become_copy_of(self, other: "GameState") -> None:
        shared = (other.rules, other.board, other.in_force.clauses, *other.variables)
        copies: dict[int, Any] = {id(other.memo): self.memo} | {id(it): it for it in shared}
        for part in _PARTS:
            setattr(self, part, copy.deepcopy(getattr(other, part), copies))

    @property
    def endings(self) -> Endings:
        scenario = self.progress.scenario
        return self.rules.endings[scenario.about.name] if scenario else Endings()

    @property
    def states(self) -> list[State[Any]]:
        return [each for each in self.rules.states if each.key.rpartition(".")[0] in self.packs]

    def variable(self, state: State[T]) -> Variable[T]:
        if state not in self.variables:
            self.variables[state] = Variable(self.memo, {"value": state.initial})
        return self.variables[state]

    def add_piece(self, kind: type[K], name: str, counters: Iterable[Counter]) -> K:
        """A new piece off the board. Where counters differ, the later one counts."""
        fields: dict[str, Any] = {}
        bears: dict[Name, list[RuleRef]] = {}
        for counter in counters:
            fields |= counter.fields
            own: dict[Name, list[RuleRef]] = {}
            for ref in counter.bears:
                own.setdefault(ref.name, []).append(ref)
            bears |= own
        piece = self.roster.add(kind, name, fields)
        for copies in bears.values():
            for ref in copies:
                self.in_force.grant(ref, piece)
        return piece

    def give(self, ref: RuleRef, piece: Piece) -> RuleInstance:
        return self.in_force.grant(ref, piece, lives=piece.in_play or piece in self.roster.leaving)

    def bring_back(self, piece: Piece) -> None:
        """Puts a discarded piece in play again, off the board and with all that it bore."""
        if piece.in_play:
            return
        self.roster.bring_back(piece)
        lingering = self.lifetimes.lingering
        self.lifetimes.lingering = tuple(it for it in lingering if it[1].bearer is not piece)
        for instance in piece.rule_instances:
            self.in_force.revive(instance)

    def clear_away(self) -> None:
        """Takes the discarded pieces off the board, and their rules out of force."""
        for piece in self.roster.leaving:
            for instance in piece.rule_instances:
                if lasts := instance.about.lasts:
                    self.lifetimes.lingering += ((f"end of {lasts}", instance),)
                else:
                    self.in_force.lapse(instance)
            self._take_off(piece)
        self.roster.leaving = ()

    def end_lingering(self, moment: str) -> None:
        lingering = self.lifetimes.lingering
        self.lifetimes.lingering = tuple(each for each in lingering if each[0] != moment)
        for instance in (it for until, it in lingering if until == moment):
            self.in_force.lapse(instance)
            self._take_off(instance.bearer)

    def _take_off(self, piece: Piece) -> None:
        """An ability that outlasts it may need to know where it fell."""
        if not any(each.is_in_force for each in piece.rule_instances):
            self.roster.place(piece, ())
