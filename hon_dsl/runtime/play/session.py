"""Takes a game from one step to the next, all or nothing, and keeps its history."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..errors import HonError, RefusedError
from ..inputs.reading import read_inputs
from ..inputs.stored import stored
from ..memo import Journal
from ..names import Name
from ..rules.encoding import encode
from ..rules.index import Index
from ..table import LATER, Question, Table
from . import actions, deciding, setup, turns
from .built_in_events import find_event
from .dialogue import Dialogue, PostponedError, accepted
from .engine import Engine

Step = dict[str, Any]
"""One entry of the history, as JSON data: what was done, and what was said on the way."""
Work = Callable[[], None]


@dataclass(frozen=True)
class Header:
    """What a record says of a game besides its state and its history."""

    release: str
    """Of the hon that built the rules."""
    scenario: Name
    inputs: dict[str, Any] = field(default_factory=dict)
    """As JSON data, and so without the functions."""
    earlier_games: dict[str, Any] = field(default_factory=dict)
    """What a campaign had asked about them when this one began."""
    unrecovered: tuple[str, ...] = ()


class Pending(NamedTuple):
    """A step that waits for an answer. The game stands as it did when the question was put.

    Python cannot leave a handler and come back, so each answer runs the step again from its start.
    """

    question: Question
    step: Step
    work: Work
    journal: Journal
    """It leads back to the game before the step."""


class _Waiting:
    def answer(self, _question: Question) -> object:
        return LATER


class Session:
    def __init__(self, engine: Engine, header: Header) -> None:
        self.engine = engine
        self.header = header
        self.steps: list[Step] = []
        self.pending: Pending | None = None
        self._under_way: Journal | None = None

    def copy(self) -> "Session":
        engine = self.engine
        twin = Session(Engine(engine.rules, engine.layout, engine.inputs, self.table), self.header)
        twin.steps = list(self.steps)
        with self.between_steps() if self.pending else nullcontext():
            twin.engine.become_copy_of(engine)
        if self.pending:
            twin.resume(self.pending.step)
        return twin

    @property
    def table(self) -> Table:
        return self.engine.dialogue.table

    @property
    def moment(self) -> tuple[int, object]:
        """It differs once the game has moved on."""
        return len(self.steps), self.pending and self.pending.question

    def work_of(self, step: Mapping[str, Any]) -> Work:
        """What a step of the history says was done."""
        engine = self.engine
        if "start" in step:
            return self._set_up
        if "action" in step:
            spelt = step["action"], step.get("arguments", ()), step.get("source")
            return lambda: actions.perform(engine, actions.recorded(engine, *spelt))
        if "event" in step:
            event = find_event(engine, step["event"])
            arguments = actions.decoded(engine, event, step.get("arguments", ()))
            return lambda: actions.drive(engine, event, arguments)
        return lambda: self._report(step.get("report", {}))

    def _set_up(self) -> None:
        engine = self.engine
        setup.bring_into_force(engine)
        setup.set_up_scenario(engine, engine.rules.scenario(self.header.scenario))
        for side in engine.sides:
            setup.mix_unnamed(engine, side)
        turns.open_game(engine)

    def _report(self, facts: Mapping[str, Any]) -> None:
        deciding.take_report(self.engine, facts)
        turns.settle(self.engine)

    def check_free(self) -> None:
        if self._under_way is not None:
            raise HonError(
                "An action is under way. A table may look at the game, but not act in it."
            )
        if refusal := self.wait:
            raise refusal

    @property
    def wait(self) -> RefusedError | None:
        """Why nothing can be done just now, if that is so."""
        if self.pending is None:
            return None
        return RefusedError(f"The game is waiting for an answer: {self.pending.question.prompt}")

    def take(self, step: Step, work: Work | None = None, table: Table | None = None) -> None:
        """The answers that the step already has come before the table's."""
        self.check_free()
        engine, between = self.engine, self.engine.dialogue
        work = work or self.work_of(step)
        said = Dialogue(table or self.table, step.get("answers", ()), step.get("looked_up"))
        question = None
        engine.converse(said)
        try:
            with engine.memo.transaction() as self._under_way, engine.running():
                journal = self._under_way
                try:
                    work()
                except PostponedError as postponed:
                    question = postponed.question
                else:
                    deciding.forget_answers(engine)
                if said.given:
                    raise RefusedError("It has answers that nothing asks for")
        finally:
            self._under_way = None
            # A table may hand the game to another in the middle of an action.
            engine.converse(Dialogue(between.table if table else said.table))
        whole = {**step, "answers": said.answers, "looked_up": said.looked_up}
        whole = {key: it for key, it in whole.items() if it}
        if question:
            self.pending = Pending(question, whole, work, journal)
        else:
            self.steps.append(whole)
        if engine.progress.result:
            # A campaign keeps its finished games, and the collector would keep going through this.
            engine.memo.forget()

    def resume(self, step: Step) -> None:
        """Runs a step as far as its answers go."""
        self.take(step, table=_Waiting())

    def answer(self, given: object) -> None:
        pending = self._waiting()
        answer = encode(accepted(pending.question, given))
        step = pending.step | {"answers": [*pending.step.get("answers", ()), answer]}
        self.pending, later = None, self.engine.memo.undo(pending.journal)
        try:
            self.take(step, pending.work)
        except BaseException:
            self.engine.memo.undo(later)
            self.pending = pending
            raise

    def take_back(self) -> None:
        pending = self._waiting()
        if "start" in pending.step:
            raise RefusedError("The set-up of a game cannot be taken back")
        self.engine.memo.undo(pending.journal)
        self.pending = None

    def _waiting(self) -> Pending:
        if self.pending is None:
            raise RefusedError("The game is not waiting for an answer")
        return self.pending

    @contextmanager
    def between_steps(self) -> Iterator[None]:
        """The game without the step that is under way or waiting, if there is one."""
        memo = self.engine.memo
        later = memo.undo(self.pending.journal if self.pending else self._under_way or {})
        try:
            yield
        finally:
            memo.undo(later)

    @contextmanager
    def looking(self, said: Dialogue | None = None) -> Iterator[None]:
        """Leaves no mark, even when a table looks at the game in the middle of an action."""
        engine = self.engine
        before = engine.dialogue, engine.steps_left, engine.trace, engine.dry_run
        engine.converse(said or Dialogue(self.table, (), engine.dialogue.looked_up))
        engine.trace, engine.dry_run = None, False
        try:
            with engine.running():
                yield
        finally:
            dialogue, engine.steps_left, engine.trace, engine.dry_run = before
            engine.converse(dialogue)


def start(rules: Index, header: Header, data: Mapping[str, Any], table: Table) -> Session:
    scenario = rules.scenario(header.scenario)
    engine = Engine(rules, scenario.layout, read_inputs(rules, scenario, data), table)
    session = Session(engine, replace(header, inputs=stored(data)))
    session.take({"start": True})
    return session
