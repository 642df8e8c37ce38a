"""The turn track, and what happens on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast

from .formulas import later_parts

_LONGEST_TRACK = 30


class Event(NamedTuple):
    turns: tuple[int, ...]
    """The turns on which it happens. It is empty if it happens on every turn."""
    part: int | None
    when: str
    sentences: list[english.Sentence]


class Box(NamedTuple):
    turn: int
    has_event: bool
    follows_a_gap: bool


@dataclass
class Track:
    part: int
    begins_if: english.Phrase | None
    boxes: list[Box]


@dataclass
class Clock:
    tracks: list[Track]
    events: list[Event]


def initiative_of(scenario: Definition) -> str:
    named = (line.side.text for line in ast.only(ast.Initiative, scenario.body))
    return next(named, next(iter(scenario.sides)))


def clock_of(model: Model, scenario: Definition) -> Clock:
    own = scenario.parts[0]
    events = sorted(_events(model, scenario), key=lambda it: (it.part or 0, it.turns[:1]))
    openers = [
        None,
        *(english.expression(model, own, it.condition) for it in later_parts(scenario)),
    ]
    tracks = [
        Track(part, opener, _boxes(last, [it for it in events if it.part in (None, part)]))
        for part, (last, opener) in enumerate(zip(scenario.turns, openers, strict=True), 1)
    ]
    return Clock(tracks, events)


def _boxes(last: int, events: list[Event]) -> list[Box]:
    marked = {turn for event in events for turn in event.turns if turn <= last}
    shown = sorted({*range(1, last + 1 if last <= _LONGEST_TRACK else 4), *marked, last})
    return [
        Box(turn, turn in marked, turn > before + 1)
        for before, turn in zip([0, *shown], shown, strict=False)
    ]


def _events(model: Model, scenario: Definition) -> Iterator[Event]:
    own = scenario.parts[0]
    for line in scenario.body:
        if isinstance(line, ast.Timed):
            moment, steps = line.moment, [it.sentence for it in english.said(model, own, [line])]
            if isinstance(moment, ast.ActionEnd):
                yield Event((), None, "After each action", steps)
                continue
            turns = tuple(sorted({each.value for each in moment.turns or ()}))
            part = moment.part.value if moment.part else None
            yield Event(turns, part, _when(turns, part, moment), steps)
        elif isinstance(line, ast.Hook) and (turn := _only_on_turn(model, line)):
            yield Event((turn,), None, f"Turn {turn}", english.clause(model, own, line))


def _when(turns: tuple[int, ...], part: int | None, moment: ast.Moment) -> str:
    phase = moment.phase.text if moment.phase else None
    if phase == "setup":
        return f"{moment.edge.text.capitalize()} the set-up"
    which = f"Turn{'s' * (len(turns) > 1)} {listing(map(str, turns))}" if turns else "Every turn"
    span = f"{phase.capitalize()} phase" if phase else "turn"
    return f"{which}{f' of part {part}' if part else ''}, {moment.edge.text} the {span}"


def _only_on_turn(model: Model, hook: ast.Hook) -> int | None:
    """A clause that is guarded by `turn == 3` belongs on the track as much as a timed one."""
    tests = [guard.condition for guard in ast.only(ast.Guard, hook.body)]
    for test in tests:
        if isinstance(test, ast.Binary) and test.operator.text == "and":
            tests += (test.left, test.right)
        elif isinstance(test, ast.Binary) and test.operator.text == "==":
            for one, other in ((test.left, test.right), (test.right, test.left)):
                value = getattr(model.meanings.get(other, other), "value", None)
                if model.meanings.get(one) is builtins.VALUES["turn"] and isinstance(value, int):
                    return value
    return None
