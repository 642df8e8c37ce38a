"""Plays the history of a record again, one step after another."""

from collections.abc import Mapping
from typing import Any

from ..errors import HonError, RecordError
from ..inputs.reading import read_inputs
from ..names import Name
from ..play.engine import Engine
from ..play.session import Header, Session
from ..rules.index import Index
from ..state.view import view
from ..table import Omniscient, Question, Table
from .views import way_to_difference


class _NoMoreAnswers(Omniscient):
    def answer(self, question: Question) -> object:
        raise RecordError(f"it has no answer to: {question.prompt}")


def before_the_start(rules: Index, name: Name, record: Mapping[str, Any], table: Table) -> Session:
    """The steps have what the input functions said, so none of those is needed."""
    scenario = rules.scenario(name)
    inputs = read_inputs(rules, scenario, record["inputs"], is_new=False)
    inputs.lacking = frozenset(record["functions"])
    header = Header(record["release"], name, record["inputs"])
    return Session(Engine(rules, scenario.layout, inputs, table), header)


def replayed(rules: Index, name: Name, record: Mapping[str, Any]) -> Session:
    """Raises `RecordError` unless each step is legal, and they lead to the saved view."""
    number, fault = 0, "The history does not replay under these rules"
    try:
        session = before_the_start(rules, name, record, _NoMoreAnswers())
        for number, step in enumerate(record["steps"], 1):
            if ("start" in step) != (number == 1):
                raise RecordError("a game starts once, with its first step")
            session.take(step)
        if step := record.get("pending"):
            number += 1
            session.resume(step)
    except HonError as error:
        place = f"at step {number}" if number else "in its inputs"
        raise RecordError(f"{fault}, {place}: {error}") from error
    if (way := way_to_difference(record["view"], view(session.engine, None))) is not None:
        raise RecordError(
            f"{fault}: its steps do not lead to the state that it saved ({' > '.join(way)})."
        )
    return session
