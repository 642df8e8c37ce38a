"""A pack's `_analysis.py`: what the runtime needs to know of it that its handlers do not show."""

from collections.abc import Iterator
from zlib import crc32

from hon_dsl.model.node_queries import computed_from, guards_of, is_pure
from hon_dsl.model.symbols import Definition, Event, Input, Pack, Symbol, Value
from hon_dsl.model.types import TEXT, bare
from hon_dsl.runtime.rules.footprints import Footprint
from hon_dsl.syntax import ast

from .escaping import string
from .footprints import footprint
from .references import References, call, dict_of, tuple_of

_NOT_PLAYED = (ast.Note, ast.Example, ast.MadeUpCounter, ast.MadeUpInput, ast.Pack)
_ONLY_HANDLED = (ast.AbilityRef, ast.Target, ast.Uses, ast.SetAside, ast.Remove, ast.Raise)
"""To give a card or an ability, or to take it away, is not yet to give it an effect."""


def analysis(refs: References, pack: Pack) -> str:
    model, nodes = refs.model, list(_played(pack))
    names = {each.identity: each for each in model.definitions}

    def written(found: Footprint) -> str:
        return call(
            "rt.Footprint",
            **{
                it: tuple_of(map(string, getattr(found, it)))
                for it in ("reads", "values", "tests", "raises")
            },
            writes=tuple_of(tuple_of(map(string, each)) for each in found.writes),
            grants=tuple_of(refs.name(names[each]) for each in found.grants),
            **{it: "True" for it in ("asks", "reveals", "is_opaque") if getattr(found, it)},
        )

    strings = [each for each in nodes if isinstance(each, ast.String)]
    handled = {
        child for each in nodes if isinstance(each, _ONLY_HANDLED) for child in _operands(each)
    }
    meant = (
        model.meanings.get(each) for each in strings if each in model.types and each not in handled
    )
    tested = {each for each in meant if isinstance(each, Definition)}
    tested |= {
        it
        for each in ast.only(ast.Has, nodes)
        if isinstance(it := model.meanings.get(each.name), Definition)
    }
    lasting = (
        it
        for it in ast.only(ast.Lifetime, nodes)
        if not isinstance(model.meanings.get(it.name), Event)
    )
    return call(
        "rt.Analysis",
        footprints=dict_of(
            (key, written(it)) for key, it in _footprints(refs, pack) if it != Footprint()
        ),
        texts=dict_of((text, string(uses)) for text, uses in _texts(refs, nodes)),
        tested=tuple_of(map(refs.name, sorted(tested, key=lambda each: each.identity))),
        has_timed_changes="True" if any(lasting) else None,
    )


def _texts(refs: References, nodes: list[ast.Node]) -> Iterator[tuple[str, str]]:
    """A text that stands once, and is not compared, makes no difference to any rule."""
    model = refs.model
    places: dict[str, list[str]] = {}
    for node in nodes:
        if isinstance(node, ast.Create):
            places.setdefault(model.blueprints[node.piece].name, []).append("Create")
        for number, child in enumerate(node.children()):
            if (
                isinstance(child, ast.String)
                and child in model.types
                and bare(model.types[child]) is TEXT
            ):
                places.setdefault(child.text, []).append(_place(node, number))
    for text, found in sorted(places.items()):
        if len(found) > 1 or found[0].startswith(("Binary", "ListLiteral", "Create")):
            yield text, f"{crc32(repr(sorted(found)).encode()):08x}"


def _place(node: ast.Node, number: int) -> str:
    """It leaves out all texts, and so stays the same when one is respelt."""
    named = (it.name if isinstance(it, ast.Field) else it for it in node.children())
    words = [each.text for each in named if isinstance(each, ast.Word)]
    return f"{type(node).__name__} {getattr(node, 'operator', '')} {number} {words}"


def _operands(node: ast.Node) -> Iterator[ast.Node]:
    yield from node.event.arguments if isinstance(node, ast.Raise) else node.children()


def _played(pack: Pack) -> Iterator[ast.Node]:
    pending: list[ast.Node] = [each for file in pack.source.files for each in file.declarations]
    while pending:
        if not isinstance(node := pending.pop(), _NOT_PLAYED):
            yield node
            pending += node.children()


def _footprints(refs: References, pack: Pack) -> Iterator[tuple[str, Footprint]]:
    model = refs.model
    own = (
        it
        for part in pack.parts
        if not part.is_extension
        for it in part.definition.members.values()
    )
    symbols: list[Symbol] = [*pack.vocabulary, *own]
    for symbol in symbols:
        if isinstance(symbol, Event):
            yield f"event {symbol.key}", footprint(model, symbol.body)
            yield f"guards of {symbol.key}", footprint(model, computed_from(symbol))
        elif isinstance(symbol, Value | Input):
            yield f"value {symbol.key}", footprint(model, computed_from(symbol))
    for part in pack.parts:
        file, bearer = refs.naming.homes[part].file, model.meanings.get(part.node)
        for line in part.body:
            if isinstance(line, ast.Hook | ast.Timed | ast.Setup):
                patterns, where = getattr(line, "patterns", ()), f"{file}:{line.span.line}"
                yield f"clause {where}", footprint(model, (*patterns, *line.body), bearer)
                if not (isinstance(line, ast.Hook) and is_pure(line)):
                    head = guards_of(line.body[: model.head(line.body)])
                    yield f"guards of {where}", footprint(model, (*patterns, *head), bearer)
            elif isinstance(line, ast.Action):
                # A playtest's player reads these, to tell an attack from a card or a repair.
                yield f"clause {file}:{line.span.line}", footprint(model, line.body, bearer)
