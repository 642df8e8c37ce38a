"""Every place that names something: what hover, definition, references and rename work from."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import assert_never

from hon_dsl.diagnostics import Span
from hon_dsl.model import builtins
from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.symbols import (
    Attribute,
    Constant,
    Deck,
    Definition,
    Face,
    Fact,
    Formation,
    MadeUp,
    Pack,
    Symbol,
)
from hon_dsl.model.types import Type
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast
from hon_dsl.syntax.building import unquoted
from hon_dsl.syntax.grammar import grammar

from .cursor import Cursor

_INTERPOLATION = re.compile(r"\{(\w+)\}")
_NAMING_A_PHASE = ast.Moment | ast.Action | ast.PhaseSetting | ast.Lifetime


@dataclass(frozen=True)
class PrintedName:
    """A name on cardboard that nothing declares, and that is matched by its text."""

    noun: str
    name: str
    first: ast.String
    """The first place where the name is written."""


@dataclass(frozen=True)
class Actions:
    """All the actions of one name, since an example's `does` stands for any of them."""

    nodes: tuple[ast.Action, ...]


Thing = (
    Definition
    | Pack
    | Formation
    | Item
    | Deck
    | MadeUp
    | Face
    | Symbol
    | Type
    | PrintedName
    | Actions
)
"""Anything that a name can stand for."""


@dataclass(frozen=True)
class Mention:
    span: Span
    """The name with its quotes, but without its qualifier."""
    text: str
    thing: Thing
    cursor: Cursor

    @property
    def identity(self) -> Hashable:
        """A key that is equal for all mentions of one thing."""
        thing = self.thing
        if isinstance(thing, Actions):
            return thing.nodes[0].name.text
        declared = declarations(thing)
        return (declared[0].source.path, declared[0].start) if declared else thing

    @property
    def declares(self) -> bool:
        return self.span in declarations(self.thing)


def declarations(thing: Thing) -> list[Span]:
    match thing:
        case Actions():
            return [each.name.span for each in thing.nodes]
        case PrintedName():
            return [thing.first.span]
        case Pack():
            return [thing.source.header.name.span] if thing.source.header else []
        case Attribute() if thing.refines:
            span = thing.refines.span
            return [span] if span else []
        case Symbol() | Definition() | Formation() | MadeUp() | Item() | Deck() | Face():
            return [thing.span] if thing.span else []
        case Type():
            return []
        case _:
            assert_never(thing)


def mention_at(root: Cursor, offset: int) -> Mention | None:
    """The mention that holds that offset, or ends just before it."""
    for at in (offset, offset - 1):
        for each in _of_leaf(root.at(at)):
            if each.span.start <= at < each.span.end:
                return each
    return None


def mentions_in(cursor: Cursor) -> list[Mention]:
    """Every mention in the file of that cursor, in reading order."""
    found: dict[int, Mention] = {}
    pending: list[tuple[ast.Node, ...]] = [(cursor.file,)]
    while pending:
        nodes = pending.pop()
        if isinstance(nodes[-1], ast.Word | ast.String):
            leaf = Cursor(cursor.model, cursor.pack, nodes)
            found |= {each.span.start: each for each in _of_leaf(leaf)}
        else:
            pending += ((*nodes, each) for each in nodes[-1].children())
    return [found[start] for start in sorted(found)]


def references(wanted: Mention) -> list[Mention]:
    model, identity = wanted.cursor.model, wanted.identity
    homes = {each.source for each in declarations(wanted.thing)}
    owners = {it for it in model.packs if homes & {file.span.source for file in it.source.files}}
    return [
        each
        for pack in model.packs
        if not owners or owners & {pack, *pack.sees}
        for file in pack.source.files
        for each in mentions_in(Cursor(model, pack, (file,)))
        if each.identity == identity
    ]


def _of_leaf(cursor: Cursor) -> Iterator[Mention]:
    leaf = cursor.nodes[-1]
    if not isinstance(leaf, ast.Word | ast.String):
        return
    span, text, thing = leaf.span, leaf.text, _meaning(cursor, leaf)
    if isinstance(leaf, ast.OneSides) and (spelling := leaf.origin):
        span, text = spelling.word_span, spelling.word
        side = next((it for it in cursor.sides() if it.word == spelling.side), None)
        if side and spelling.side_span:
            yield Mention(spelling.side_span, side.word, side, cursor)
    elif isinstance(leaf, ast.Word) and not ast.is_written(leaf):
        return
    # To whoever reads or renames it, a state that is a fact too is one thing.
    thing = thing.state or thing if isinstance(thing, Fact) else thing
    pack = leaf.pack if isinstance(leaf, ast.Word) else None
    holders: list[Definition | Pack | None] = []
    if pack is not None:
        holders.append(next(iter(cursor.packs_called(pack)), None))
    if leaf.qualifier is not None:
        holders.append(_holder(cursor, leaf.qualifier, thing))
    for holder in holders:
        if quoted := re.match(grammar().patterns["STRING"], span.text):
            if holder:
                before = span._replace(end=span.start + quoted.end())
                yield Mention(before, unquoted(quoted[0]), holder, cursor)
            span = span._replace(start=span.start + quoted.end() + 1)
    if thing is not None:
        yield Mention(span, text, thing, cursor)
    elif isinstance(leaf, ast.String) and "{" in leaf.text:
        yield from _interpolations(cursor, leaf)


def _holder(cursor: Cursor, qualifier: str, thing: object) -> Definition | Pack | None:
    holders = cursor.holders(qualifier)
    part = getattr(thing, "part", None)
    known = (getattr(thing, "owner", None), part and part.definition, getattr(thing, "pack", None))
    return next((it for it in known if it in holders), holders[0] if holders else None)


def _meaning(cursor: Cursor, leaf: ast.Word | ast.String) -> Thing | None:
    """What a name stands for. The model records that for all but the few sorts found here."""
    parent = cursor.nodes[-2]
    found: Thing | str | None = cursor.model.meanings.get(leaf)
    if found is not None and not isinstance(found, str):
        return found
    if isinstance(leaf, ast.String):
        return _quoted(cursor, leaf, parent, is_piece=isinstance(found, str))
    is_action = isinstance(parent, ast.Action) or isinstance(cursor.nodes[-3], ast.WhenDoes)
    if is_action and leaf is getattr(parent, "name", None):
        same = tuple(each for each in cursor.actions() if each.name.text == leaf.text)
        return Actions(same) if same else builtins.EVENTS.get(leaf.text)
    if isinstance(parent, ast.Sides | ast.GivenSides):
        return next((each for each in cursor.sides() if each.word == leaf.text), None)
    if isinstance(parent, _NAMING_A_PHASE) and leaf.text in builtins.PHASES:
        return builtins.VALUES[leaf.text]
    return None


def _quoted(cursor: Cursor, leaf: ast.String, parent: ast.Node, *, is_piece: bool) -> Thing | None:
    if isinstance(parent, ast.Pack | ast.Requires):
        return next(iter(cursor.packs_called(leaf.text)), None)
    is_called = is_piece and isinstance(parent, ast.Call) and parent.name.text == "named"
    if isinstance(parent, ast.MapTile | ast.Zone):
        noun, names = "map tile", map_tiles(cursor)
    elif is_called or (isinstance(parent, ast.Entry | ast.Piece) and not cursor.example):
        noun, names = "piece", pieces(cursor)
    else:
        return None
    first = next((each for each in names if loosely(each.text) == loosely(leaf.text)), None)
    return PrintedName(noun, first.text, first) if first else None


def map_tiles(cursor: Cursor) -> list[ast.String]:
    maps = ast.only(ast.Map, cursor.part.body if cursor.part else ())
    return [tile.name for each in maps for tile in ast.only(ast.MapTile, each.walk())]


def pieces(cursor: Cursor) -> list[ast.String]:
    """The names of the scenario's tiles, units and placed pieces, or of the formation's."""
    lines = cursor.part.body if cursor.part else cursor.nodes[1:2]
    blocks = (it for it in lines if isinstance(it, ast.Army | ast.Map | ast.Formation))
    names = []
    for node in (each for block in blocks for each in block.walk()):
        if isinstance(node, ast.Entry) and node.keyword.text in ("tile", "unit"):
            names.append(node.name)
        elif isinstance(node, ast.Piece) and node.counter:
            names.append(node.counter)
        elif isinstance(brought := cursor.model.meanings.get(node), Formation):
            names += (each.name for each in ast.only(ast.Entry, brought.node.walk()))
        elif isinstance(brought, Item) and isinstance(node, ast.String):
            names += [node] * (brought.keyword == "tile") + [each.name for each in brought.units]
    return names


def interpolable(cursor: Cursor) -> list[Symbol]:
    """The symbols that can stand between braces in this text, nearest first."""
    note = cursor.inside(ast.Note)
    if note and note.keyword.text == "reads":
        return [*cursor.locals()]
    return [it for it in (*cursor.members(), *cursor.vocabulary()) if isinstance(it, Constant)]


def _interpolations(cursor: Cursor, text: ast.String) -> Iterator[Mention]:
    known = {each.word: each for each in reversed(interpolable(cursor))}
    for blank in _INTERPOLATION.finditer(text.span.text):
        if symbol := known.get(blank[1].lower()):
            start, end = (text.span.start + at for at in blank.span(1))
            yield Mention(Span(text.span.source, start, end), symbol.word, symbol, cursor)
