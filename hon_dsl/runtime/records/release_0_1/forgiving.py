"""Follows a history as far as corrected rules allow, for hints at what its view leaves out."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...errors import HonError, RefusedError
from ...names import Name
from ...play import turns
from ...play.dialogue import accepted
from ...rules.handlers import KEEP
from ...rules.index import Index
from ...table import Omniscient, Question
from ..history import before_the_start
from ..snapshot import Json, snapshot


@dataclass
class Rough:
    """Snapshots of a game that may have gone otherwise than the saved one, or not have started."""

    at_the_start: Json = field(default_factory=dict)
    at_the_end: Json = field(default_factory=dict)


class _Forgiving(Omniscient):
    def __init__(self) -> None:
        self.answers: deque[object] = deque()

    def answer(self, question: Question) -> object:
        """The next recorded answer that fits, or else any."""
        for index, each in enumerate(self.answers):
            with suppress(RefusedError):
                accepted(question, each)
                del self.answers[index]
                return each
        return question.options[: question.several[0]] if question.several else question.options[0]


def _some_answer(said: Mapping[str, Any], key: str) -> Callable[..., Any]:
    found = next((it for question, it in said.items() if question.startswith(f"{key}[")), KEEP)
    return lambda *_: found


def replayed_roughly(rules: Index, name: Name, record: Mapping[str, Any]) -> Rough:
    table, rough = _Forgiving(), Rough()
    said = {at: it for step in record["steps"] for at, it in step.get("looked_up", {}).items()}
    with suppress(HonError):
        session = before_the_start(rules, name, record, table)
        engine = session.engine
        engine.inputs.values |= {key: _some_answer(said, key) for key in engine.inputs.lacking}
        engine.inputs.lacking = frozenset()
        for step in record["steps"]:
            table.answers = deque(step.get("answers", ()))
            step = step | {"answers": [], "looked_up": said | step.get("looked_up", {})}
            if not session.steps:
                session.take(step)
                rough.at_the_start = snapshot(engine)
                continue
            # The clock has to keep time, whatever else has gone otherwise.
            ends_phase = step.get("action") == "end_phase" and not engine.progress.result
            with suppress(HonError):
                session.take(step, partial(turns.advance, engine) if ends_phase else None)
        rough.at_the_end = snapshot(engine)
    return rough
