"""Finds whatever a person may mean by a name."""

from collections.abc import Iterator, Sequence

from hon_dsl.model import Model, builtins
from hon_dsl.model.catalogue.items import Item, WholeBox, boxes_of
from hon_dsl.model.symbols import (
    Attribute,
    Counter,
    Deck,
    Definition,
    Face,
    Formation,
    Pack,
    Symbol,
    Terms,
    notes,
)
from hon_dsl.runtime.names import matching

Subject = Pack | Definition | Formation | Symbol | Deck | WholeBox | Item | Counter | Face


def called(model: Model, name: str) -> list[Subject]:
    """Everything of that name, except what is hidden by its like in a pack that builds on it."""
    subjects = dict(_subjects(model))
    found: Sequence[Subject] = (
        matching(name, subjects, lambda it: _qualified(it, subjects[it]))
        or matching(name, all_attributes(model), lambda it: [it.word, f"{it.owner}.{it.word}"])
        or matching(name, subjects, _terms_of)
    )
    shown = [it for it in found if not any(_hides(other, it) for other in found)]
    boxes = dict(_boxes(model))
    # A counter may be named after its kind, and whoever asks for "Building" wants both.
    cardboard = dict(_cardboard(model))
    shown += matching(name, cardboard, lambda it: _qualified(it, cardboard[it]))
    # Many boxes have a Grenade, and whoever asks for one wants its rule.
    return [*shown, *matching(name, boxes, boxes.__getitem__)] or [
        *matching(name, (it for box in boxes for it in box.items), lambda it: it.spellings)
    ]


def all_names(model: Model) -> list[str]:
    """Every name, with those of the given packs first, since a guess compares only so many."""
    boxed = (it for box, names in _boxes(model) for it in (*names, *(it.name for it in box.items)))
    declared = (*_cardboard(model), *_subjects(model))
    return [*(name for _, names in declared for name in names), *boxed]


def _cardboard(model: Model) -> Iterator[tuple[Subject, list[str]]]:
    for pack in reversed(model.packs):
        yield from ((it, [it.name]) for it in pack.declared_counters)
        yield from ((it, [it.name]) for it in pack.faces)


def _boxes(model: Model) -> Iterator[tuple[WholeBox, list[str]]]:
    for box in (each for pack in reversed(model.packs) for each in boxes_of(pack)):
        yield box, [box.name, *notes(box.body, "alias")]


def _subjects(model: Model) -> Iterator[tuple[Subject, list[str]]]:
    for pack in reversed(model.packs):
        for part in pack.parts:
            if not part.is_extension:
                aliases = (it for each in part.definition.parts for it in notes(each.body, "alias"))
                yield part.definition, [part.definition.name, *aliases]
        yield from ((it, [it.name, *notes(it.node.body, "alias")]) for it in pack.formations)
        yield from ((it, [it.name]) for it in pack.decks)
        yield from ((it, [it.word]) for it in pack.vocabulary)
        if pack.source.header:
            yield pack, [pack.name]
    for each in (*builtins.KINDS, *builtins.VALUES.values(), *builtins.EVENTS.values()):
        yield each, [each.word]


def _qualified(subject: Subject, names: list[str]) -> list[str]:
    pack = _home(subject)
    return [*names, f"{pack.name}.{names[0]}"] if pack else names


def all_attributes(model: Model) -> list[Attribute]:
    return [*builtins.ATTRIBUTES, *(it for pack in model.packs for it in pack.attributes)]


def _terms_of(subject: Subject) -> list[str]:
    return [each.word for each in subject.members] if isinstance(subject, Terms) else []


def _home(subject: Subject) -> Pack | None:
    return None if isinstance(subject, Pack | Item) else subject.pack


def _hides(one: Subject, other: Subject) -> bool:
    home = _home(one)
    is_alike = type(one) is type(other) and getattr(one, "kind", "") == getattr(other, "kind", "")
    return bool(is_alike and home and _home(other) in home.sees)
