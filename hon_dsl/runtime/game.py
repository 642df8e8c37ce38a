"""One game, as an app sees it."""

from collections.abc import Callable, Sequence
from typing import Any

from .board import Board
from .endings.facts import Result
from .errors import UnknownNameError
from .names import Name, matching, unknown
from .play import actions, listing
from .play.actions import Action
from .play.built_in_events import find_event
from .play.reading import read
from .play.session import Session
from .records.saving import record_of
from .rules.encoding import encode
from .rules.pieces import Piece
from .showing import shown, shown_call
from .stages import Stage
from .state.clock import Clock
from .state.progress import Message
from .state.view import view
from .state.without_effect import without_effect
from .table import Question, Table, checked_table
from .trace import Explanation, Step


class Game:
    """Made by `Rulebook.start` or `Rulebook.replay`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._engine = session.engine

    def __deepcopy__(self, copies: object) -> "Game":
        """A game that goes its own way from here. It shares the rules, inputs and table."""
        return Game(self._session.copy())

    @property
    def table(self) -> Table:
        return self._session.table

    @table.setter
    def table(self, table: Table) -> None:
        self._engine.dialogue.table = checked_table(table)

    @property
    def scenario(self) -> str:
        return self._session.header.scenario.name

    @property
    def sides(self) -> tuple[str, ...]:
        return self._engine.sides

    @property
    def board(self) -> Board:
        return self._engine.board

    @property
    def clock(self) -> Clock:
        """A copy, with `part`, `turn`, `phase` and `initiative`."""
        return self._engine.clock.now()

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Those in play, secrets and all. Read them, but change them only through actions."""
        return tuple(each for each in self._engine.roster.pieces if each.in_play)

    @property
    def messages(self) -> tuple[Message, ...]:
        return self._engine.progress.messages

    @property
    def result(self) -> Result | None:
        """None while play goes on."""
        return self._engine.progress.result

    @property
    def without_effect(self) -> list[Name]:
        """The cards, abilities, options and rules of this game that no rule does anything with."""
        return without_effect(self._engine)

    @property
    def unrecovered(self) -> tuple[str, ...]:
        """What was left out when this game was opened from its record."""
        return self._session.header.unrecovered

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

    def record(self) -> dict[str, Any]:
        """The game so far as JSON data, for `Rulebook.replay`."""
        return record_of(self._session)

    # What can be done

    @property
    def action_names(self) -> list[str]:
        """Of the actions that belong to this phase, whether or not any is legal."""
        with self._session.looking():
            return listing.names_now(self._engine)

    def actions(self, side: str | None = None, name: str | None = None) -> list[Action]:
        """The legal actions, or only those of one side or one name, which is quicker."""
        if name is not None and name not in self._engine.rules.action_words:
            raise unknown("action", name, self._engine.rules.action_words)
        side = self._known_side(side)
        if self.pending:
            return []
        with self._session.looking():
            return self._engine.memo.look(listing.legal, self._engine, side, name)

    def choose(self, side: str | None = None) -> Stage:
        """The first stage of choosing an action, which asks for its name."""
        with self._session.looking():
            hooks = listing.hooks_now(self._engine)
        return Stage(self._session, self._known_side(side), "action", hooks)

    def action(self, name: str, *arguments: object, by: str | Piece | None = None) -> Action:
        """Spells out an action, legal or not, for `apply` or `why`."""
        with self._session.looking():
            return actions.find(self._engine, name, arguments, by)

    # Doing it

    def apply(self, action: Action, *, trace: bool = False) -> Explanation:
        """Carries the action out, or raises and leaves the game as it was."""
        engine, session = self._engine, self._session
        if not actions.is_own(engine, action):
            with session.looking():
                action = actions.own(engine, action)
        arguments, source = encode(action.arguments), actions.source_of(action)
        step = {"action": action.name, "arguments": arguments, "source": source}
        return self._run(lambda: session.take(step, lambda: actions.perform(engine, action)), trace)

    def happen(self, event: str, *arguments: object, trace: bool = False) -> Explanation:
        """Raises an event that no action leads to, such as the effect of a card."""
        engine, session = self._engine, self._session
        declared = find_event(engine, event)
        decoded = actions.decoded(engine, declared, arguments)
        step = {"event": declared.key, "arguments": encode(decoded)}
        return self._run(
            lambda: session.take(step, lambda: actions.drive(engine, declared, decoded)), trace
        )

    def report(self, /, **facts: int | bool) -> None:
        """Volunteers facts that only the players know. They stand until the turn ends."""
        self._session.take({"report": dict(facts)})

    @property
    def pending(self) -> Question | None:
        """The question to which the table said `LATER`, until it is answered."""
        pending = self._session.pending
        return pending.question if pending else None

    def answer(self, answer: object, *, trace: bool = False) -> Explanation:
        """Answers the pending question, and goes on until the next or the end of the action."""
        return self._run(lambda: self._session.answer(answer), trace)

    def take_back(self) -> None:
        """Drops the action that is waiting for an answer."""
        self._session.take_back()

    def _run(self, work: Callable[[], None], is_traced: bool) -> Explanation:
        steps: list[Step] = []
        with self._engine.tracing(steps if is_traced else None):
            work()
        return Explanation(self.result, tuple(steps))

    # Asking about it

    def value(self, name: str, *arguments: object) -> Any:
        """A value, input or top-level state, or a scenario's state, zone or computed fact."""
        with self._session.looking():
            return read(self._engine, name, arguments)

    def why(self, what: str | Action, *arguments: object) -> Explanation:
        """How a value comes about, or whether an action is legal: then `result` is yes or no."""
        engine = self._engine
        steps: list[Step] = []
        with self._session.looking(), engine.tracing(steps):
            if not isinstance(what, Action):
                result = read(engine, what, arguments)
                return Explanation(result, _headed(steps, what, arguments, result))
            objection = self._session.wait or actions.objection(engine, actions.own(engine, what))
            engine.note(f"{what} is refused: {objection}" if objection else f"{what} is legal")
        return Explanation(objection is None, tuple(steps))


def _headed(
    steps: list[Step], name: str, arguments: Sequence[object], result: object
) -> tuple[Step, ...]:
    """The steps under a line that gives the result, unless the first of them does."""
    word = name.rpartition(".")[2]
    if steps and steps[0].text.startswith(word):
        return tuple(steps)
    told = Step(0, f"{shown_call(word, arguments)} is {shown(result)}")
    return (told, *(each._replace(depth=each.depth + 1) for each in steps))
