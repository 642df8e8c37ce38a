"""Words for what its author gave no `reads` line or label, made from its name."""

import re
from collections.abc import Collection

from hon_dsl.model.symbols import Definition, Event, Routine, Symbol
from hon_dsl.model.types import YES_NO

from . import inflection
from .phrases import listed, plain

_VERBS = ("is", "has", "can", "may", "must", "was")


def name_of(symbol: Symbol) -> str:
    return inflection.in_words(symbol.word, _sides(symbol))


def _sides(symbol: Symbol) -> Collection[str]:
    owner = getattr(symbol, "owner", None)
    return owner.sides if isinstance(owner, Definition) else ()


def of_a_routine(routine: Routine) -> list[str]:
    """An event's name does not say who acts on whom, so it stays in quotes."""
    name = name_of(routine)
    blanks = [f"{{{each.word}}}" for each in routine.parameters]
    for_them = f" for {plain(listed((each,) for each in blanks))}" if blanks else ""
    if isinstance(routine, Event):
        return [f"“{name}” happens{for_them}"]
    if routine.type is not YES_NO:
        if len(blanks) != 1:
            return [f"the {name}{for_them}"]
        is_open = re.search(f" (?:{inflection.PREPOSITIONS})$", name)
        return [f"the {name} {'' if is_open else 'of '}{blanks[0]}"]
    if len(blanks) == 1:
        return [f"{blanks[0]} {predicate(routine.word)}"]
    if len(blanks) == 2 and name.startswith(("can ", "may ", "must ")):
        return [f"{blanks[0]} {name} {blanks[1]}"]
    if not blanks and (whole := statement(routine)):
        return [whole]
    return [f"“{name}” holds{for_them}"]


def predicate(word: str) -> str:
    """`is dug in`, `has cover`, or failing those `counts as “veteran”`."""
    name = inflection.spaced(word)
    first, _, rest = name.partition(" ")
    if rest and first in _VERBS:
        return name
    is_state = inflection.is_participle(first) and not rest.partition(" ")[2]
    is_place = rest and re.fullmatch(inflection.PREPOSITIONS, first)
    if (is_state and (not rest or re.fullmatch(inflection.PREPOSITIONS, rest))) or is_place:
        return f"is {name}"
    return f"counts as “{name}”"


def statement(symbol: Symbol) -> str | None:
    """`the bridge is blown`, from `bridge_blown`."""
    subject, _, state = name_of(symbol).rpartition(" ")
    # In `us_won` the side acts, and in `us_eliminated` it is acted on.
    if subject.lower() in _sides(symbol):
        return None
    if not subject or " " in subject or subject in _VERBS or not inflection.is_participle(state):
        return None
    return f"the {subject} {'are' if inflection.is_plural(subject) else 'is'} {state}"
