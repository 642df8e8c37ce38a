"""Every place that names something: what hover, definition, references and rename work from."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from hon_dsl.diagnostics import Span
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import (
    Attribute,
    Constant,
    Definition,
    Formation,
    MadeUp,
    Pack,
    Symbol,
)
from hon_dsl.runtime.names import loosely, matching
from hon_dsl.syntax import ast
from hon_dsl.syntax.building import unquoted
from hon_dsl.syntax.grammar import grammar

from .completion.cursor import Place, nodes_at

_BLANK = re.compile(r"\{(\w+)\}")
_PHASE_TAKERS = (ast.Moment, ast.Action, ast.PhaseSetting, ast.Lifetime)


@dataclass(frozen=True)
class Printed:
    """A name on cardboard that nothing declares, and that is matched by its text."""

    noun: str
    name: str
    first: ast.String
    """Where it is introduced."""


@dataclass(frozen=True)
class Actions:
    """An example's `does` names every action of that name."""

    nodes: tuple[ast.Action, ...]


@dataclass(frozen=True)
class Mention:
    span: Span
    """With its quotes, but without what qualifies it."""
    text: str
    thing: Any
    place: Place

    @property
    def identity(self) -> Hashable:
        """Equal for all mentions of one thing."""
        thing = self.thing
        if isinstance(thing, Actions):
            return thing.nodes[0].name.text
        declared = declarations(thing)
        return (declared[0].source.path, declared[0].start) if declared else thing

    @property
    def declares(self) -> bool:
        return self.span in declarations(self.thing)


def declarations(thing: object) -> list[Span]:
    span = None
    match thing:
        case Actions():
            return [each.name.span for each in thing.nodes]
        case Printed():
            span = thing.first.span
        case Pack():
            span = thing.source.header.name.span if thing.source.header else None
        case Attribute():
            span = (thing.refines or thing).span
        case Symbol() | Definition() | Formation() | MadeUp():
            span = thing.span
    return [span] if span else []


def mention_at(model: Model, pack: Pack, file: ast.File, offset: int) -> Mention | None:
    """The cursor may also be just after it."""
    for at in (offset, offset - 1):
        for each in _of_leaf(Place(model, pack, nodes_at(file, at))):
            if each.span.start <= at < each.span.end:
                return each
    return None


def mentions_in(model: Model, pack: Pack, file: ast.File) -> list[Mention]:
    found: dict[int, Mention] = {}
    pending: list[tuple[ast.Node, ...]] = [(file,)]
    while pending:
        nodes = pending.pop()
        if isinstance(nodes[-1], ast.Word | ast.String):
            found |= {each.span.start: each for each in _of_leaf(Place(model, pack, nodes))}
        else:
            pending += ((*nodes, each) for each in nodes[-1].children())
    return [found[start] for start in sorted(found)]


def references(model: Model, wanted: Mention) -> list[Mention]:
    identity = wanted.identity
    homes = {each.source for each in declarations(wanted.thing)}
    owners = {it for it in model.packs if homes & {file.span.source for file in it.source.files}}
    return [
        each
        for pack in model.packs
        if not owners or owners & {pack, *pack.sees}
        for file in pack.source.files
        for each in mentions_in(model, pack, file)
        if each.identity == identity
    ]


def _of_leaf(place: Place) -> Iterator[Mention]:
    leaf = place.nodes[-1]
    if not isinstance(leaf, ast.Word | ast.String):
        return
    span, thing = leaf.span, _meaning(place, leaf)
    pack = leaf.pack if isinstance(leaf, ast.Word) else None
    holders: list[object] = []
    if pack is not None:
        holders.append(next(iter(matching(pack, place.packs, lambda it: [it.name])), None))
    if leaf.qualifier is not None:
        holders.append(_holder(place, leaf.qualifier, thing))
    for holder in holders:
        if quoted := re.match(grammar().patterns["STRING"], span.text):
            if holder:
                before = span._replace(end=span.start + quoted.end())
                yield Mention(before, unquoted(quoted[0]), holder, place)
            span = span._replace(start=span.start + quoted.end() + 1)
    if thing is not None:
        yield Mention(span, leaf.text, thing, place)
    elif isinstance(leaf, ast.String) and "{" in leaf.text:
        yield from _blanks(place, leaf)


def _holder(place: Place, qualifier: str, thing: object) -> Definition | Pack | None:
    holders = place.holders(qualifier)
    part = getattr(thing, "part", None)
    known = (getattr(thing, "owner", None), part and part.definition, getattr(thing, "pack", None))
    return next((it for it in known if it in holders), holders[0] if holders else None)


def _meaning(place: Place, leaf: ast.Word | ast.String) -> object:
    """The model's, or else that of the few names which it checks without recording."""
    parent = place.nodes[-2]
    found = place.model.meanings.get(leaf)
    if found is not None and not isinstance(found, str):
        return found
    if isinstance(leaf, ast.String):
        return _quoted(place, leaf, parent, is_piece=isinstance(found, str))
    is_action = isinstance(parent, ast.Action) or isinstance(place.nodes[-3], ast.WhenDoes)
    if is_action and leaf is getattr(parent, "name", None):
        same = tuple(each for each in place.actions() if each.name.text == leaf.text)
        return Actions(same) if same else builtins.EVENTS.get(leaf.text)
    if isinstance(parent, ast.Sides | ast.GivenSides):
        return next((each for each in place.sides() if each.word == leaf.text), None)
    if isinstance(parent, _PHASE_TAKERS) and leaf.text in builtins.PHASES:
        return builtins.VALUES[leaf.text]
    return None


def _quoted(place: Place, leaf: ast.String, parent: ast.Node, *, is_piece: bool) -> object:
    if isinstance(parent, ast.Pack | ast.Requires):
        return next(iter(matching(leaf.text, place.packs, lambda it: [it.name])), None)
    is_called = is_piece and isinstance(parent, ast.Call) and parent.name.text == "named"
    if isinstance(parent, ast.MapTile | ast.Zone):
        noun, names = "map tile", map_tiles(place)
    elif is_called or (isinstance(parent, ast.Entry | ast.Piece) and not place.example):
        noun, names = "piece", pieces(place)
    else:
        return None
    first = next((each for each in names if loosely(each.text) == loosely(leaf.text)), None)
    return first and Printed(noun, first.text, first)


def map_tiles(place: Place) -> list[ast.String]:
    maps = ast.only(ast.Map, place.part.body if place.part else ())
    return [tile.name for each in maps for tile in ast.only(ast.MapTile, each.walk())]


def pieces(place: Place) -> list[ast.String]:
    """The names of the scenario's tiles, units and placed pieces, or of the formation's."""
    lines = place.part.body if place.part else place.nodes[1:2]
    blocks = (it for it in lines if isinstance(it, ast.Army | ast.Map | ast.Formation))
    names = []
    for node in (each for block in blocks for each in block.walk()):
        if isinstance(node, ast.Entry) and node.keyword.text in ("tile", "unit"):
            names.append(node.name)
        elif isinstance(node, ast.Piece) and node.counter:
            names.append(node.counter)
        elif isinstance(brought := place.model.meanings.get(node), Formation):
            names += (each.name for each in ast.only(ast.Entry, brought.node.walk()))
    return names


def fillers(place: Place) -> list[Symbol]:
    """What can stand between braces in this text, nearest first."""
    note = place.inside(ast.Note)
    if note and note.keyword.text == "reads":
        return [*place.locals()]
    return [it for it in (*place.members(), *place.vocabulary()) if isinstance(it, Constant)]


def _blanks(place: Place, text: ast.String) -> Iterator[Mention]:
    known = {each.word: each for each in reversed(fillers(place))}
    for blank in _BLANK.finditer(text.span.text):
        if symbol := known.get(blank[1].lower()):
            start, end = (text.span.start + at for at in blank.span(1))
            yield Mention(Span(text.span.source, start, end), symbol.word, symbol, place)
