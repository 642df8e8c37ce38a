"""Marks the clauses and events that could have to do with a secret, for runtime/secrecy.py.

A `modify` or a `forbid` can bring a secret into what another pack reads. A mark therefore says
which packs it takes, so that a pack which a scenario does not see changes nothing in it.
"""

from collections.abc import Iterable, Iterator

from hon_dsl.checks.memo import memoized
from hon_dsl.model import Model, secrets
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.graph import Permission
from hon_dsl.model.symbols import Attribute, Definition, Event, Fact, Input, Pack, Value
from hon_dsl.model.types import SIDE, as_kind
from hon_dsl.syntax import ast

from .escaping import string
from .references import tuple_of

_Packs = frozenset[Pack]

_SECRET = object()
"""Stands for every secret among the things that something reads."""
_MOST_GROUPS = 16
"""Something that reads a secret with more groups of packs than this is taken always to."""
_LARGEST_GROUP = 8


def marks(model: Model, node: ast.Node, pack: Pack) -> dict[str, str | None]:
    """The keywords for the decorator of a clause or an event."""
    if not isinstance(node, ast.Hook | ast.Timed | ast.Setup | ast.Action | ast.Event) or (
        isinstance(node, ast.Hook) and node.keyword.text in ("modify", "forbid", "allow")
    ):
        return {}
    found = _analysis(model)
    guards: Iterable[object] = ()
    if isinstance(node, ast.Event):
        guards = [Permission(model.meaning(node.name, Event))]
    elif not isinstance(node, ast.Action):
        guards = _reads(model, (*getattr(node, "patterns", ()), *secrets.guards_of(node.body)))
    steps = [each for each in node.body if not isinstance(each, ast.Guard)]
    hides = any(it is _SECRET or it in found.keeping for it in _hidden_by(model, steps, found))
    return {
        "secret_guards": _written(found.groups_of(guards), pack),
        "secret_steps": "True" if hides else _written(found.groups_of(_reads(model, steps)), pack),
        "secret_arguments": "True" if hides and isinstance(node, ast.Event) else None,
    }


def _written(groups: set[_Packs], pack: Pack) -> str | None:
    others = {group.difference([pack], pack.sees) for group in groups}
    if frozenset() in others:
        return "True"
    names = sorted(sorted(each.name for each in group) for group in others)
    return tuple_of(tuple_of(map(string, group)) for group in names)


class _Analysis:
    def __init__(self, model: Model) -> None:
        self.refined = secrets.secret_refinements(model.packs)
        self._groups: dict[object, set[_Packs]] = {}
        """For whatever could read a secret, each group of packs with which it could."""
        self._spread(onward_from((read, (it, pack)) for it, read, pack in self._links(model)))
        events = (it for pack in model.packs for it in pack.vocabulary if isinstance(it, Event))
        hiding = onward_from(
            (hidden, event)
            for event in events
            if any(it.type is not SIDE and not as_kind(it.type) for it in event.parameters)
            for hidden in _hidden_by(model, event.body, self)
        )
        self.keeping = {secrets.TAKE_CARD, *reachable(hiding, [_SECRET, secrets.TAKE_CARD])}
        """The events that could make a secret of an argument that is not a piece or a side."""

    def groups_of(self, reads: Iterable[object]) -> set[_Packs]:
        return {group for each in reads for group in self._groups.get(each, ())}

    def _links(self, model: Model) -> Iterator[tuple[object, object, Pack]]:
        """What reads what, and the pack that makes it so. Being in force is read from a card."""
        for attribute, refinements in self.refined.items():
            yield from ((attribute, _SECRET, each.pack) for each in refinements if each.pack)
        for pack in model.packs:
            members = (it for part in pack.parts for it in part.definition.members.values())
            for symbol in (*pack.vocabulary, *(it for it in members if it.pack is pack)):
                reader = Permission(symbol) if isinstance(symbol, Event) else symbol
                yield from (
                    (reader, it, pack) for it in _reads(model, secrets.computed_from(symbol))
                )
            for part in pack.parts:
                definition = part.definition
                if definition.kind == "card":
                    yield definition, _SECRET, pack
                for line in part.body:
                    yield from ((*link, pack) for link in _links_of(model, definition, line))

    def _spread(self, readers: dict[object, list[tuple[object, Pack]]]) -> None:
        pending: list[tuple[object, _Packs]] = [(_SECRET, frozenset())]
        for thing, group in pending:
            known = self._groups.setdefault(thing, set())
            if any(each <= group for each in known):
                continue
            packs = frozenset() if len(known) >= _MOST_GROUPS else group
            known.add(packs)
            for reader, pack in readers.get(thing, ()):
                pending.append((reader, packs | {pack} if len(packs) < _LARGEST_GROUP else packs))


_analysis = memoized(_Analysis)


def _links_of(
    model: Model, definition: Definition, line: ast.Node
) -> Iterator[tuple[object, object]]:
    if isinstance(line, ast.Uses):
        for used in (model.meaning(each.name, Definition) for each in line.references):
            if not ast.only(ast.Always, used.body):
                yield used, definition
    elif isinstance(line, ast.Hook) and line.keyword.text in ("modify", "forbid", "allow"):
        subject = model.meanings[line.subject]
        reader = Permission(subject) if isinstance(subject, Event) else subject
        for read in (definition, *_reads(model, (*line.patterns, *line.body))):
            yield reader, read


def _reads(model: Model, nodes: Iterable[ast.Node]) -> Iterator[object]:
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Word):
            symbol = model.meanings.get(node)
            if symbol in (secrets.HAND, secrets.DECK) or secrets.secrecy_of(symbol):
                yield _SECRET
            elif isinstance(symbol, Value | Input | Fact | Attribute):
                yield symbol
        else:
            if isinstance(node, ast.Can):
                yield Permission(model.meaning(node.event.name, Event))
            pile = secrets.pile_measured(model, node)
            pending += pile.arguments if pile else node.children()


def _hidden_by(model: Model, steps: Iterable[ast.Node], found: _Analysis) -> Iterator[object]:
    """`_SECRET` for each change to a secret, and the events that are raised."""
    for node in (each for step in steps for each in step.walk()):
        if isinstance(node, ast.Raise):
            yield model.meanings[node.event.name]
        elif isinstance(node, ast.Remove) and node.deck:
            if not all(isinstance(each, ast.String) for each in node.items):
                yield _SECRET
        else:
            target = node.name if isinstance(node, ast.Setting) else secrets.target_of(node)
            symbol = secrets.symbol_at(model, target)
            if secrets.secrecy_of(symbol) or symbol in found.refined:
                yield _SECRET
