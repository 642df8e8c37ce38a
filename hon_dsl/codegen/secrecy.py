"""Marks the clauses and events that could have to do with a secret, for runtime/play/secrecy.py.

A `modify` or a `forbid` can bring a secret into what another pack reads. A mark therefore says
which packs it takes, so that a pack which a scenario does not see changes nothing in it.
"""

from collections.abc import Iterable, Iterator
from typing import assert_never

from hon_dsl.checks.leaks.hidden_cards import HiddenCards
from hon_dsl.checks.leaks.played_cards import PlayedCards
from hon_dsl.checks.leaks.program import Program
from hon_dsl.checks.memo import memoized
from hon_dsl.model import Model, secrets
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.graph import Permission
from hon_dsl.model.node_queries import (
    computed_from,
    guards_of,
    is_pure,
    steps_in,
    symbol_at,
    target_of,
)
from hon_dsl.model.symbols import Attribute, Definition, Event, Fact, GameState, Input, Pack, Value
from hon_dsl.model.types import SIDE, as_kind
from hon_dsl.syntax import ast

from .escaping import string
from .references import tuple_of

_Packs = frozenset[Pack]

_SECRET = object()
"""Stands for every secret among the things that something reads."""
_MOST_GROUPS = 16
"""Whatever reads a secret with more groups of packs than this is marked as always reading one."""
_LARGEST_GROUP = 8


def marks(model: Model, node: ast.Node, pack: Pack) -> dict[str, str | None]:
    """The keywords for the decorator of a clause or an event."""
    if not isinstance(node, ast.Clause | ast.Event):
        return {}
    match node:
        case ast.Hook() if is_pure(node):
            return {}
        case ast.Hook():
            guards: Iterable[object] = _reads(model, (*node.patterns, *guards_of(node.body)))
        case ast.Timed() | ast.Setup():
            guards = _reads(model, guards_of(node.body))
        case ast.Event():
            guards = [Permission(model.meaning(node.name, Event))]
        case ast.Action():
            guards = ()
        case _:
            assert_never(node)
    found = _analysis(model)
    steps = [each for each in node.body if not isinstance(each, ast.Guard)]
    hides = not found.sinks.isdisjoint(found.stores_in(model, steps))
    return {
        "secret_guards": _as_python(found.groups_of(guards), pack),
        "secret_steps": "True"
        if hides
        else _as_python(found.groups_of(_reads(model, steps)), pack),
        "secret_arguments": "True" if hides and isinstance(node, ast.Event) else None,
        "shows_arguments": "True" if _shows_arguments(model, node) else None,
    }


def _shows_arguments(model: Model, node: ast.Node) -> bool:
    """Whether it is an event that starts by putting every argument in a state that all can see."""
    if not isinstance(node, ast.Event):
        return False
    unseen: set[object] = set(model.meaning(node.name, Event).parameters)
    for step in (each for each in node.body if not isinstance(each, ast.Guard | ast.Note)):
        if not isinstance(step, ast.Assign | ast.Increase):
            break
        state = symbol_at(model, step.target)
        if isinstance(state, GameState) and not secrets.secrecy_of(state):
            stored = step.value if isinstance(step, ast.Assign) else step.amount
            unseen.discard(model.meanings.get(stored))
    return bool(node.parameters) and not unseen


def _as_python(groups: set[_Packs], pack: Pack) -> str | None:
    others = {group.difference([pack], pack.sees) for group in groups}
    if frozenset() in others:
        return "True"
    names = sorted(sorted(each.name for each in group) for group in others)
    return tuple_of(tuple_of(map(string, group)) for group in names)


class _Analysis:
    def __init__(self, model: Model) -> None:
        self._refined = secrets.secret_refinements(model.packs)
        self._groups: dict[object, set[_Packs]] = {}
        """For whatever could read a secret, each group of packs with which it could."""
        self._propagate(onward_from((read, (it, pack)) for it, read, pack in self._links(model)))
        events = (it for pack in model.packs for it in pack.vocabulary if isinstance(it, Event))
        callers = onward_from(
            (sink, event)
            for event in events
            if any(it.type is not SIDE and not as_kind(it.type) for it in event.parameters)
            for sink in self.stores_in(model, event.body)
        )
        sinks = [_SECRET, secrets.TAKE_CARD]
        self.sinks = {*sinks, *reachable(callers, sinks)}
        """`_SECRET`, and the events that could store in a secret what is not a piece or a side."""

    def stores_in(self, model: Model, steps: Iterable[ast.Node]) -> Iterator[object]:
        """Where the steps put values: in the events that they raise, or in `_SECRET`."""
        for step in (each for each in steps_in(steps) if isinstance(each, ast.Effect)):
            targets = [target_of(step)]
            match step:
                case ast.Raise():
                    yield model.meanings[step.event.name]
                case ast.Remove():
                    if step.deck and not all(isinstance(it, ast.String) for it in step.items):
                        yield _SECRET
                case ast.Create():
                    targets += (each.name for each in ast.only(ast.Setting, step.piece.details))
                case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Tell() | ast.Reroll():
                    pass
                case ast.RemoveClasses() | ast.SetAside() | ast.Draw():
                    pass
                case ast.Place() | ast.Grant() | ast.Revoke():
                    pass
                case _:
                    assert_never(step)
            changed = (symbol_at(model, each) for each in targets)
            if any(secrets.secrecy_of(each) or each in self._refined for each in changed):
                yield _SECRET

    def groups_of(self, reads: Iterable[object]) -> set[_Packs]:
        return {group for each in reads for group in self._groups.get(each, ())}

    def _links(self, model: Model) -> Iterator[tuple[object, object, Pack]]:
        """Each reader, what it reads, and the pack that says so. A card itself is a secret."""
        for attribute, refinements in self._refined.items():
            yield from ((attribute, _SECRET, each.pack) for each in refinements if each.pack)
        for pack in model.packs:
            members = (it for part in pack.parts for it in part.definition.members.values())
            for symbol in (*pack.vocabulary, *(it for it in members if it.pack is pack)):
                reader = Permission(symbol) if isinstance(symbol, Event) else symbol
                yield from ((reader, it, pack) for it in _reads(model, computed_from(symbol)))
            program = Program(model, pack)
            played = PlayedCards(program, HiddenCards(program, lambda _: None))
            for part in pack.parts:
                definition = part.definition
                if definition.kind == "card":
                    yield definition, _SECRET, pack
                for line in part.body:
                    links = _links_of(model, definition, line, played)
                    yield from ((*link, pack) for link in links)

    def _propagate(self, readers: dict[object, list[tuple[object, Pack]]]) -> None:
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
    model: Model, definition: Definition, line: ast.Node, played: PlayedCards
) -> Iterator[tuple[object, object]]:
    if isinstance(line, ast.Uses):
        for used in (model.meaning(each.name, Definition) for each in line.references):
            if not ast.only(ast.Always, used.body):
                yield used, definition
    elif isinstance(line, ast.Hook) and is_pure(line):
        subject = model.meanings[line.subject]
        reader = Permission(subject) if isinstance(subject, Event) else subject
        if not (definition.kind == "card" and played.is_awaited(definition, line)):
            yield reader, definition
        for read in _reads(model, (*line.patterns, *line.body)):
            yield reader, read


def _reads(model: Model, nodes: Iterable[ast.Node]) -> Iterator[object]:
    """The size of a hand is no secret. That of a deck may be, as checks/leaks/decks.py explains."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Expr) and (read := _read_by(model, node)):
            yield read
        pile = secrets.pile_counted(model, node)
        if pile and model.meanings[pile.name] is secrets.HAND:
            pending += pile.arguments
        else:
            pending += node.children()


def _read_by(model: Model, expr: ast.Expr) -> object:
    """What an expression reads besides what its children do."""
    match expr:
        case ast.Word():
            symbol = model.meanings.get(expr)
            if symbol in (secrets.HAND, secrets.DECK) or secrets.secrecy_of(symbol):
                return _SECRET
            return symbol if isinstance(symbol, Value | Input | Fact | Attribute) else None
        case ast.Can():
            return Permission(model.meaning(expr.event.name, Event))
        case ast.Field() | ast.Call() | ast.IsKind() | ast.Membership() | ast.Agrees():
            return None
        case ast.Binary() | ast.Not() | ast.IfElse() | ast.Comprehension() | ast.Routes():
            return None
        case _ if isinstance(expr, secrets.Transparent):
            return None
        case _:
            assert_never(expr)
