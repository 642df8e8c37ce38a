"""Rebuilds a game from its record."""

import json
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import actions
from .errors import HonError, RecordError
from .game import Game
from .names import Name
from .record import FORMAT, VERSION, checksum, state_digest
from .table import Question

if TYPE_CHECKING:
    from .rulebook import Rulebook

_FIELDS = {"scenario": str, "pack": str, "rules": dict, "inputs": dict, "steps": list, "state": str}
_STEP_FIELDS = {
    "start": bool,
    "action": str,
    "event": str,
    "arguments": list,
    "source": list,
    "report": dict,
    "answers": list,
    "looked_up": dict,
}


class _Recorded:
    def __init__(self) -> None:
        self.answers: deque[object] = deque()

    def answer(self, question: Question) -> object:
        if not self.answers:
            raise RecordError(f"it has no answer to: {question.prompt}")
        return self.answers.popleft()


def replay(
    rules: "Rulebook", given: object, functions: Mapping[str, Any], *, other_rules: bool
) -> Game:
    record = _checked(given)
    name = Name("scenario", record["scenario"], record["pack"])
    if name not in rules._index.definitions:
        raise RecordError(
            f'The game was "{name}" of the pack "{name.pack}", which these rules lack.'
        )
    digests = rules._index.digests(name.pack)
    changed = sorted(
        p for p in {*digests, *record["rules"]} if digests.get(p) != record["rules"].get(p)
    )
    if changed and not other_rules:
        raise RecordError(
            f"The game was played with other rules: {', '.join(changed)} changed since. "
            "Replay it with those rules, or pass other_rules=True to see if it plays the same."
        )
    fault = "does not replay under these rules" if changed else "is damaged"
    table = _Recorded()
    number = 0
    try:
        game = rules._prepare(name, _with_functions(record["inputs"], functions), table, False)
        for number, step in enumerate(record["steps"], 1):  # noqa: B007
            table.answers = deque(step.get("answers", ()))
            game._engine.inputs.replayed = step.get("looked_up", {})
            _redo(game, rules, name, step)
            if table.answers:
                raise RecordError("it has answers that nothing asks for")
    except HonError as error:
        place = f"at step {number}" if number else "in its inputs"
        raise RecordError(f"The record {fault} {place}: {error}") from error
    game._engine.inputs.replayed = None
    if state_digest(game._engine) != record["state"]:
        raise RecordError(f"The record {fault}: its steps do not lead to the state that it saved.")
    if checksum(record) != record.get("checksum"):
        raise RecordError("The record is damaged: it has been changed since it was saved.")
    return game


def _with_functions(inputs: dict[str, Any], functions: Mapping[str, Any]) -> dict[str, Any]:
    values = inputs.get("values", {})
    return (
        {**inputs, "values": {**functions, **values}}
        if functions and type(values) is dict
        else inputs
    )


def _redo(game: Game, rules: "Rulebook", scenario: Name, step: dict[str, Any]) -> None:
    if ("start" in step) == bool(game._steps):
        raise RecordError("a game starts once, with its first step")
    if "start" in step:
        game._open(rules._index.definitions[scenario])
    elif "action" in step:
        with game._looking():
            arguments = step.get("arguments", ())
            action = actions.recorded(game._engine, step["action"], arguments, step.get("source"))
        game.apply(action)
    elif "event" in step:
        game.happen(step["event"], *step.get("arguments", ()))
    else:
        game.report(**step.get("report", {}))


def _checked(record: Any) -> dict[str, Any]:
    try:
        record = json.loads(record if isinstance(record, str | bytes) else json.dumps(record))
    except (ValueError, TypeError, RecursionError) as error:
        raise RecordError(f"The record is damaged: it is not JSON ({error}).") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordError("This is not the record of a game.")
    if record.get("version") != VERSION:
        raise RecordError(
            f"The record has format version {record.get('version')!r}, "
            f"but this release of hon reads version {VERSION}."
        )
    for field, kind in _FIELDS.items():
        if not isinstance(record.get(field), kind) or (field == "steps" and not record[field]):
            raise RecordError(f'The record is damaged: its "{field}" is missing or wrong.')
    for number, step in enumerate(record["steps"], 1):
        if not isinstance(step, dict) or any(
            type(value) is not _STEP_FIELDS.get(field) for field, value in step.items()
        ):
            raise RecordError(f"The record is damaged: step {number} is not a step.")
    return record
