"""The turn track, and what happens on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.english.endings import precedence
from hon_dsl.model import Model
from hon_dsl.model.builtins import PHASES
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast

from .placement import Item, Placed, Timed
from .sudden_death import checks_of

_LONGEST_TRACK = 30
_EDGES = ("start of", "in", "end of")


class Event(NamedTuple):
    part: int | None
    """It is None if it happens in every part."""
    turns: Sequence[int]
    """It is empty if it happens on every turn."""
    order: tuple[int, int]
    """Its place within a turn."""
    time: str
    is_check: bool
    items: list[Item]


class Box(NamedTuple):
    turn: int
    marks: list[str]
    stands_out: bool
    """Whether something happens on it that does not on every turn."""
    follows_a_gap: bool


@dataclass
class Clock:
    tracks: list[list[Box]]
    """A track for each part."""
    events: list[tuple[str, list[Item]]]
    """What happens, by turn, under words that say when."""


def initiative_of(scenario: Definition) -> str:
    named = (line.side.text for line in ast.only(ast.Initiative, scenario.body))
    return next(named, next(iter(scenario.sides)))


def clock_of(model: Model, scenario: Definition, placed: Placed) -> Clock:
    lengths = scenario.turns
    timed = (
        _event(each) for each in placed.timed if scenario.is_open_ended or _comes(each, lengths)
    )
    events = [*timed, *_checks(model, scenario, placed)]
    if len(lengths) == 1:
        events = [each._replace(part=None) if each.part == 1 else each for each in events]
    events.sort(key=lambda it: (it.part or 0, list(it.turns[:1]), it.order, len(it.turns)))
    tracks = [
        _boxes(last, [it for it in events if it.part in (None, part)], scenario)
        for part, last in enumerate(lengths, 1)
    ]
    by_time = groupby(events, key=lambda it: _when(it, has_parts=len(lengths) > 1))
    return Clock(tracks, [(at, [it for each in same for it in each.items]) for at, same in by_time])


def _comes(timed: Timed, lengths: list[int]) -> bool:
    """A rule may name a turn that this game never reaches. A scenario's author is warned of it."""
    turns, part = timed.dates
    last = max(lengths[part - 1 : part] if part else lengths, default=0)
    return timed.item.source is None or min(turns, default=1) <= last


def _event(timed: Timed) -> Event:
    item, moment, (turns, part) = timed
    if not isinstance(moment, ast.Moment):
        return Event(part, turns, (0, 1), "after each action" if moment else "", False, [item])
    edge, phase = moment.edge.text, moment.phase and moment.phase.text
    span = f"{english.phase_name(phase)} phase" if phase else "turn"
    place = PHASES.index(phase) if phase else len(PHASES) * (edge == "end of")
    return Event(part, turns, (place, _EDGES.index(edge)), f"{edge} the {span}", False, [item])


def _checks(model: Model, scenario: Definition, placed: Placed) -> Iterator[Event]:
    checks, lengths = checks_of(model, scenario), scenario.turns
    whole = Counter(
        it.line for it in checks if len(it.turns) == lengths[it.part - 1] and not it.gives_way
    )
    for line, part, turns, gives_way in checks:
        items, is_in_every_part = placed.checks[line], whole[line] == len(lengths)
        if isinstance(line, ast.Ends):
            # The track has an entry for each part, so it can say this only where it matters.
            items = [it for it in items if it.sentence not in precedence(scenario, line)]
        if items and gives_way:
            proviso = f" If part {part + 1} begins then, play goes on instead."
            *others, (last, where) = items
            items = [*others, Item(last._replace(words=(*last.words, proviso)), where)]
        is_at_once = isinstance(line, ast.Ends) and line.keyword.text == "at once"
        order = (len(PHASES), len(_EDGES) + is_at_once)
        turns = () if len(turns) == lengths[part - 1] else turns
        time = "sudden death" if is_at_once else "end of the turn"
        if items and (part == 1 or not is_in_every_part):
            yield Event(None if is_in_every_part else part, turns, order, time, True, items)


def _when(event: Event, *, has_parts: bool) -> str:
    turns = event.turns
    if len(turns) > 2 and turns[-1] - turns[0] == len(turns) - 1:
        which = f"Turns {turns[0]} to {turns[-1]}"
    else:
        which = (
            f"Turn{'s' * (len(turns) > 1)} {listing(map(str, turns))}" if turns else "Every turn"
        )
    if has_parts and (event.part or turns):
        which += f" of part {event.part}" if event.part else " of each part"
    return f"{which}, {event.time}" if event.time else which


def _boxes(last: int, events: list[Event], scenario: Definition) -> list[Box]:
    shown = {*range(1, last + 1 if last <= _LONGEST_TRACK else 4), last}
    for turns in (event.turns for event in events):
        shown.update(turns if len(turns) <= _LONGEST_TRACK else (turns[0], turns[-1]))
    in_order = sorted(turn for turn in shown if turn <= last)

    ending = "last, at first" if scenario.is_open_ended else "last"

    def box(turn: int, before: int) -> Box:
        due = [it for it in events if not it.turns or turn in it.turns]
        marks = ["event"] * any(not it.is_check for it in due)
        marks += ["check"] * any(it.is_check for it in due) + [ending] * (turn == last)
        return Box(turn, marks, any(it.turns for it in due), turn > before + 1)

    return list(map(box, in_order, [0, *in_order]))
