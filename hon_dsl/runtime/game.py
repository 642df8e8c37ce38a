"""One game, as an app sees it."""

import copy
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from . import actions, clock, endings, record
from .actions import Action
from .board import Board
from .encoding import encode
from .engine import Engine, Message
from .errors import HonError, UnknownNameError
from .facts import Result
from .handlers import Input, State
from .names import matching, unknown
from .overruns import read_endings
from .pieces import Piece
from .setup import bring_into_force, set_up_scenario
from .table import Table, checked_table
from .trace import Explanation, Step, shown, shown_call
from .values import only_looking
from .view import view


class Game:
    """Made by `Rulebook.start` or `Rulebook.replay`."""

    def __init__(self, engine: Engine, header: dict[str, Any]) -> None:
        self._engine = engine
        self._header = header
        self._steps: list[dict[str, Any]] = []
        self._busy = False

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        """A game that goes its own way from here. It shares the rules, inputs and table."""
        engine = self._engine
        clauses = (each for found in engine.rules.clauses.values() for each in found)
        shared = [
            engine.rules,
            engine.layout,
            engine.board,
            engine.inputs,
            engine.endings,
            self.table,
        ]
        memo.update({id(each): each for each in (*shared, *engine.cells, *clauses)})
        twin = Game(copy.deepcopy(engine, memo), self._header)
        twin._steps = list(self._steps)
        return twin

    @property
    def table(self) -> Table:
        return self._engine.dialogue.table

    @table.setter
    def table(self, table: Table) -> None:
        self._engine.dialogue.table = checked_table(table)

    @property
    def scenario(self) -> str:
        return str(self._header["scenario"])

    @property
    def sides(self) -> tuple[str, ...]:
        return self._engine.sides

    @property
    def board(self) -> Board:
        return self._engine.board

    @property
    def clock(self) -> clock.Clock:
        """A copy, with `part`, `turn`, `phase` and `initiative`."""
        return copy.copy(self._engine.clock)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Those in play, secrets and all. Read them, but change them only through actions."""
        return self._engine.roster.every(Piece)

    @property
    def messages(self) -> tuple[Message, ...]:
        return self._engine.messages

    @property
    def result(self) -> Result | None:
        """None while play goes on."""
        return self._engine.result

    def piece(self, name: str | int) -> Piece:
        """The piece with that id, or the first with that name."""
        pieces = self._engine.roster.pieces
        if not isinstance(name, str):
            if type(name) is int and 1 <= name <= len(pieces):
                return pieces[name - 1]
            raise UnknownNameError(f"There is no piece with the id {name!r}.")
        if found := matching(name, pieces, lambda piece: (piece.name,)):
            return found[0]
        raise unknown("piece", name, {piece.name for piece in pieces})

    def view(self, side: str | None = None) -> dict[str, Any]:
        """The game as JSON data, without what that side cannot know."""
        return view(self._engine, self._known_side(side))

    def _known_side(self, side: str | None) -> str | None:
        if side is not None and side not in self.sides:
            raise unknown("side", side, self.sides)
        return side

    @property
    def action_names(self) -> list[str]:
        """Of the actions that belong to this phase, whether or not any is legal."""
        return actions.names_now(self._engine)

    def actions(self, side: str | None = None, name: str | None = None) -> list[Action]:
        """The legal actions, or only those of one side or one name, which is quicker."""
        if name is not None and name not in self._engine.rules.action_words:
            raise unknown("action", name, self._engine.rules.action_words)
        with self._looking():
            return only_looking(self._engine, actions.legal, self._known_side(side), name)

    def action(self, name: str, *arguments: object, by: str | Piece | None = None) -> Action:
        """Spells out an action, legal or not, for `apply` or `why`."""
        with self._looking():
            return actions.find(self._engine, name, arguments, by)

    def apply(self, action: Action, *, trace: bool = False) -> Explanation:
        """Carries the action out, or raises and leaves the game as it was."""
        with self._looking():
            action = actions.own(self._engine, action)
        entry = {
            "action": action.name,
            "arguments": encode(action.arguments),
            "source": actions.source_of(action),
        }
        with self._tracing(trace) as steps:
            self._step(entry, lambda: actions.perform(self._engine, action))
        return Explanation(self.result, tuple(steps))

    def happen(self, event: str, *arguments: object, trace: bool = False) -> Explanation:
        """Raises an event that no action leads to, such as the effect of a card."""
        engine = self._engine
        declared = engine.rules.find_event(event, engine.roster.packs)
        decoded = actions.decoded(engine, declared, arguments)
        entry = {"event": declared.key, "arguments": encode(decoded)}
        with self._tracing(trace) as steps:
            self._step(entry, lambda: actions.drive(engine, declared, decoded))
        return Explanation(self.result, tuple(steps))

    def report(self, /, **facts: int | bool) -> None:
        """Volunteers facts that only the players know. They stand until the turn ends."""
        engine = self._engine

        def take_in() -> None:
            endings.take_report(engine, facts)
            clock.settle(engine)

        self._step({"report": dict(facts)}, take_in)

    def value(self, name: str, *arguments: object) -> Any:
        """A value, input or top-level state, or a scenario's state, zone or computed fact."""
        with self._looking():
            return self._read(name, arguments)

    def why(self, what: str | Action, *arguments: object) -> Explanation:
        """How a value comes about, or whether an action is legal: then `result` is yes or no."""
        with self._looking(), self._tracing(True) as steps:
            if isinstance(what, Action):
                objection = actions.objection(self._engine, actions.own(self._engine, what))
                self._engine.note(
                    f"{what} is refused: {objection}" if objection else f"{what} is legal"
                )
                result = objection is None
            else:
                result = self._read(what, arguments)
                told = f"{shown_call(what.rpartition('.')[2], arguments)} is {shown(result)}"
                if not (steps and steps[0].text.startswith(what.rpartition(".")[2])):
                    steps[:] = [Step(0, told), *(it._replace(depth=it.depth + 1) for it in steps)]
        return Explanation(result, tuple(steps))

    def record(self) -> dict[str, Any]:
        """The game so far as JSON data, for `Rulebook.replay`."""
        header = {"format": record.FORMAT, "version": record.VERSION, **self._header}
        made = {**header, "steps": self._steps, "view": self.view()}
        return copy.deepcopy({**made, "checksum": record.checksum(made)})

    def _open(self, scenario: Any) -> None:
        def set_up() -> None:
            bring_into_force(self._engine)
            set_up_scenario(self._engine, scenario)
            clock.open_game(self._engine)

        self._step({"start": True}, set_up)

    def _read(self, name: str, arguments: tuple[object, ...]) -> Any:
        engine = self._engine
        if not arguments:
            if name in engine.endings.facts:
                return endings.known_fact(engine, name)
            for each in engine.scenario.all_attributes() if engine.scenario else ():
                if each.word == name:
                    return getattr(engine.scenario, each.python_name)
        declared = engine.rules.word_in_play(name, self._header["pack"], self._header["scenario"])
        if isinstance(declared, State):
            return declared(engine).value
        read = declared.function if isinstance(declared, Input) else declared.read
        return read(engine, *actions.decoded(engine, declared, arguments))

    def _read_after_the_end(self, word: str, table: Table, said: dict[str, Any]) -> Any:
        """Adds to `said` what is asked on the way. The game stays as its record has it."""
        engine = self._engine
        facts, dialogue, reported = engine.endings.facts, engine.dialogue, engine.reported
        answers = {it: given for it, given in said.get("facts", {}).items() if it in facts}
        at_the_end = self._steps[-1].get("looked_up", {})
        engine.dialogue, engine.reported = copy.copy(dialogue), reported | answers
        try:
            self.table = table
            engine.dialogue.asked += len(answers)
            engine.dialogue.looked_up = looked_up = at_the_end | said.get("looked_up", {})
            with engine.running():
                if word in facts:
                    value = read_endings(endings.fact_sheet(engine), itemgetter(word)).answer
                else:
                    value = self._read(word, ())
            answers = {it: given for it, given in engine.reported.items() if it not in reported}
        finally:
            engine.dialogue, engine.reported, engine.just_asked = dialogue, reported, ()
        looked_up = {it: answer for it, answer in looked_up.items() if it not in at_the_end}
        said |= {key: it for key, it in (("facts", answers), ("looked_up", looked_up)) if it}
        return value

    def _step(self, entry: Mapping[str, Any], work: Callable[[], None]) -> None:
        if self._busy:
            raise HonError(
                "An action is under way. A table may look at the game, but not act in it."
            )
        dialogue = self._engine.dialogue
        self._busy = True
        try:
            with self._engine.transaction():
                dialogue.answers, dialogue.looked_up = (), {}
                work()
                endings.forget_answers(self._engine)
                details = {"answers": list(dialogue.answers), "looked_up": dialogue.looked_up}
                dialogue.looked_up = {}
        finally:
            self._busy = False
        self._steps.append({key: it for key, it in {**entry, **details}.items() if it})

    @contextmanager
    def _looking(self) -> Iterator[None]:
        """Leaves no mark, even when a table looks at the game in the middle of an action."""
        engine, dialogue = self._engine, self._engine.dialogue
        before = dialogue.looked_up, engine.steps_left, engine.trace
        dialogue.looked_up, engine.trace = dict(dialogue.looked_up), None
        try:
            with engine.running():
                yield
        finally:
            dialogue.looked_up, engine.steps_left, engine.trace = before

    @contextmanager
    def _tracing(self, wanted: bool) -> Iterator[list[Step]]:
        steps: list[Step] = []
        with self._engine.untraced():
            self._engine.trace = steps if wanted else None
            yield steps
