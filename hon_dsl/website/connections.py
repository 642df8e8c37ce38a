"""How a declaration bears on the others."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.graph import Why
from hon_dsl.model.symbols import Definition, Symbol

from .contents import alphabetical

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
    used_by: list[Definition | Symbol]
    fielded_in: list[Definition]
    shared: list[Shared]

    def __bool__(self) -> bool:
        return any(self)


def all_connections(model: Model) -> dict[Definition, Connections]:
    touching = cache(partial(users, model))
    return {each: _connections(model, each, touching) for each in model.definitions}


def _connections(model: Model, definition: Definition, touching: _Users) -> Connections:
    graph = model.graph
    bringers = graph.all_that_bring(definition) if definition in graph.items else set()
    fielded_in = {it for it in bringers if it.kind == "scenario" and it is not definition}
    named_by = [each for each in graph.used_by(definition) if each not in fielded_in]
    words = [it for it in named_by if isinstance(it, Symbol) and _owner(it) is None]
    return Connections(
        _definitions(graph.uses(definition)),
        [*(it for it in _definitions(map(_whole, named_by)) if it is not definition), *words],
        alphabetical(fielded_in),
        _shared(model, definition, touching),
    )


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
