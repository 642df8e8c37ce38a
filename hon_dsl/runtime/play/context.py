"""A game while its rules run: its state, what is under way, and who answers for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..inputs.supplied import Inputs
from ..memo import Cell
from ..rules.definitions import Layout
from ..rules.encoding import Decoder
from ..rules.index import Index
from ..state.game_state import GameState
from ..table import Table
from ..trace import Step
from ..walls import Walls
from .call_stack import CallStack, Frame
from .dialogue import Dialogue


class Context(GameState, CallStack):
    def __init__(self, rules: Index, layout: Layout, inputs: Inputs, table: Table) -> None:
        CallStack.__init__(self)
        GameState.__init__(self, rules, inputs.packs, layout, self.spend)
        self.inputs = inputs
        self.walls = inputs.walls or Walls(layout.board)
        self.dialogue = Dialogue(table)
        self.occasion = Cell(self.memo, self.dialogue)
        """Read by whatever calls an app's function, which may answer differently next time."""
        self.sheet = Cell(self.memo)
        """Holds the fact sheet for which a fact is being computed, if one is."""
        self.dry_run = False
        self.cards.decks = dict(inputs.decks)

    @property
    def decoder(self) -> Decoder:
        pieces, undeclared = self.roster.pieces, self.inputs.undeclared
        return Decoder(self.rules, self.packs, self.sides, pieces, undeclared)

    def converse(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self.occasion.swap(dialogue)

    @contextmanager
    def tracing(self, steps: list[Step] | None) -> Iterator[None]:
        """A trace tells how each value comes about, so no result is kept while there is one."""
        memo = self.memo
        before = self.trace, memo.keeps
        self.trace = steps
        if steps is not None:
            memo.keeps = False
            memo.forget()
        try:
            yield
        finally:
            self.trace, memo.keeps = before

    def expire(self, moment: str | Frame) -> None:
        if isinstance(moment, str) or moment.ends_changes:
            self.lifetimes.expire(self.in_force, moment)
