"""How a declaration bears on the others."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.english import Mention
from hon_dsl.model import Model
from hon_dsl.model.graph import Why
from hon_dsl.model.symbols import Definition, Symbol, notes

from .contents import alphabetical
from .in_play import brought_by, with_its_counters
from .mentions import with_mentions

# Listing every other user of a word on each user's page would be quadratic.
_MOST_OTHERS = 16

_Users = Callable[..., list[Definition]]


class Shared(NamedTuple):
    """A value or event, and the other declarations that touch it."""

    word: Symbol
    others: list[Definition]
    left_out: int


class Connections(NamedTuple):
    uses: list[Definition]
    used_by: list[Definition]
    fielded_in: list[Definition]
    shared: list[Shared]
    mentions: list[Definition]
    """Those that its text names, unless they are listed above."""
    mentioned_by: list[Definition]

    def __bool__(self) -> bool:
        return any(self)


def all_connections(model: Model) -> dict[Definition, Connections]:
    touching = cache(partial(users, model))
    definitions = model.definitions
    mentions = {each: set(_mentioned(model, each)) for each in definitions}
    mentioned_by = _inverted(mentions)
    fielded_in = _inverted({it: _brought(model, it) for it in definitions if it.kind == "scenario"})

    def connections(definition: Definition) -> Connections:
        scenarios = fielded_in.get(definition, set())
        uses = _definitions(model.graph.uses(definition))
        named_by = [each for each in model.graph.used_by(definition) if each not in scenarios]
        used_by = [it for it in _definitions(map(_whole, named_by)) if it is not definition]
        listed = {*uses, *used_by, *scenarios}
        return Connections(
            uses,
            used_by,
            alphabetical(scenarios),
            _shared(model, definition, touching),
            alphabetical(mentions[definition] - listed),
            alphabetical(mentioned_by.get(definition, set()) - listed - mentions[definition]),
        )

    return {each: connections(each) for each in definitions}


def _brought(model: Model, scenario: Definition) -> set[Definition]:
    """All that a scenario may put in force, through any chain of rules, values and events."""
    return set(brought_by(model, scenario, with_its_counters(model, scenario))) - {scenario}


def _mentioned(model: Model, definition: Definition) -> Iterator[Definition]:
    """The definitions that are named in its texts, those of its clauses included."""
    for part in definition.parts:
        for text in notes(tuple(part.node.walk()), "text"):
            filled_in = model.filled_in(text, part.pack, part)
            for each in with_mentions(model, filled_in, part.pack, definition):
                if isinstance(each, Mention) and isinstance(each.target, Definition):
                    yield each.target


def _inverted(links: Mapping[Definition, set[Definition]]) -> dict[Definition, set[Definition]]:
    found: dict[Definition, set[Definition]] = {}
    for source, targets in links.items():
        for target in targets:
            found.setdefault(target, set()).add(source)
    return found


def users(model: Model, word: Symbol, *reasons: Why) -> list[Definition]:
    """The declarations that use a word in one of those ways."""
    items = model.graph.items
    edges = items.in_edges(word, keys=True) if word in items else ()
    return _definitions(user for user, _, why in edges if why in reasons)


def _shared(model: Model, definition: Definition, touching: _Users) -> list[Shared]:
    """The words that a definition shares with others, starting with those that it changes."""
    changed: list[Shared] = []
    caused: list[Shared] = []
    for word in model.graph.uses(definition):
        reasons = model.graph.reasons(definition, word)
        if not isinstance(word, Symbol) or not {"hooks", "raises"} & set(reasons):
            continue
        if english.is_hidden(word.node):
            continue
        is_changed = "hooks" in reasons
        found = touching(word, "hooks", "raises") if is_changed else touching(word, "hooks")
        others = [each for each in found[: _MOST_OTHERS + 1] if each is not definition]
        if others := others[:_MOST_OTHERS]:
            left_out = len(found) - is_changed - len(others)
            (changed if is_changed else caused).append(Shared(word, others, left_out))
    return changed + caused


def _owner(item: object) -> Definition | None:
    owner = getattr(item, "owner", None)
    return owner if isinstance(owner, Definition) else None


def _whole(item: object) -> object:
    """A value that stands in a declaration counts as that declaration."""
    return _owner(item) or item


def _definitions(items: Iterable[object]) -> list[Definition]:
    return alphabetical({each for each in items if isinstance(each, Definition)})
