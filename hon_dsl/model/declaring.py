"""The first pass: every name that a pack declares, before any is looked up."""

from typing import Any, assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast, limits

from .namespace import Namespace
from .scope import Scope
from .symbols import (
    Constant,
    Counter,
    Deck,
    Definition,
    Event,
    Face,
    Formation,
    GameState,
    Input,
    Kind,
    MadeUp,
    Part,
    Symbol,
    Term,
    Terms,
    Value,
    notes,
)

_VOCABULARY: dict[type, type[Symbol]] = {
    ast.Kind: Kind,
    ast.Terms: Terms,
    ast.Value: Value,
    ast.Event: Event,
    ast.Input: Input,
    ast.State: GameState,
    ast.Let: Constant,
}


def declarations(scope: Scope) -> list[ast.Declaration]:
    files = sorted(scope.pack.source.files, key=lambda file: file.span.source.name)
    return [each for file in files for each in file.declarations]


def declare_all(scope: Scope) -> None:
    pack = scope.pack
    if pack.source.header:
        check_quoted_name(scope, pack.source.header.name)
    for node in declarations(scope):
        match node:
            case _ if isinstance(node, ast.Vocabulary):
                _vocabulary(scope, node)
            case ast.Definition():
                _definition(scope, node)
            case ast.Formation():
                pack.formations.append(Formation(pack, node))
                _register(scope, scope.names.formations, node.name, pack.formations[-1])
            case ast.Deck():
                pack.decks.append(Deck(pack, node))
                _register(scope, scope.names.decks, node.name, pack.decks[-1])
            case ast.Counter():
                _counters(scope, node)
            case ast.Printed():
                pack.printed.append(node)
            case ast.Face():
                pack.faces.append(Face(pack, node))
                _register(scope, scope.names.faces, node.name, pack.faces[-1])
            case ast.MadeUpCounter():
                for name in node.names:
                    counter = MadeUp(name.text, pack, node, name.span)
                    pack.made_up_counters.append(counter)
                    _register(scope, scope.names.made_up, name, counter)
            case ast.MadeUpInput():
                pack.made_up_inputs.append(node)
            case ast.Example():
                pack.add_example(None, node)
            case ast.Pack() | ast.Extension() | ast.KindExtension() | ast.Box() | ast.Broken():
                pass  # These declare no name that has to be registered.
            case _:
                assert_never(node)
    # Aliases come after all names, so that the alias is the one blamed for a clash.
    for part in pack.parts:
        for line in ast.only(ast.Note, part.body):
            for alias in line.texts if line.keyword.text == "alias" else ():
                if alias.text != part.definition.name:
                    _register(
                        scope, scope.names.definitions[part.definition.kind], alias, part.definition
                    )


def check_quoted_name(scope: Scope, name: ast.String) -> None:
    if len(name.text) > limits.NAME_LENGTH:
        message = f"This name is longer than {limits.NAME_LENGTH} characters."
        scope.report(codes.LIMIT, name, message, "Shorten it.")
    elif not name.text.strip():
        scope.report(codes.MISSING, name, "This name is empty.", "Write a name between the quotes.")


def _register(scope: Scope, space: Namespace[Any], name: ast.Word | ast.String, item: Any) -> None:
    scope.check_plain(name)
    if isinstance(name, ast.String):
        check_quoted_name(scope, name)
    scope.model.meanings[name] = item
    first = space.add(scope.pack, name.text, item)
    if first is not item:
        what = (
            f"The {space.noun} {name.span.text}"
            if isinstance(name, ast.String)
            else f"`{name.text}`"
        )
        scope.names.report_duplicate(what, name, first.span)


def _counters(scope: Scope, node: ast.Counter) -> None:
    """Counters may share a name, so `cardboard/counters.py` looks them up, and no namespace."""
    for name in node.names:
        check_quoted_name(scope, name)
        counter = Counter(
            name.text, scope.pack, node, name.span, node.side.text if node.side else ""
        )
        scope.pack.counters.setdefault(loosely(name.text), []).append(counter)
        scope.model.meanings[name] = counter


def _vocabulary(scope: Scope, node: ast.Vocabulary) -> None:
    names = scope.names
    symbol = _VOCABULARY[type(node)](node.name.text, scope.pack, node)
    scope.pack.vocabulary.append(symbol)
    is_type = isinstance(symbol, Kind | Terms)
    space = names.types if is_type else names.events if isinstance(symbol, Event) else names.values
    _register(scope, space, node.name, symbol)
    if isinstance(symbol, Terms) and isinstance(node, ast.Terms):
        for word in node.members:
            symbol.members.append(Term(word.text, scope.pack, word, symbol))
            _register(scope, names.values, word, symbol.members[-1])


def _definition(scope: Scope, node: ast.Definition) -> None:
    definition = Definition(scope.pack, node)
    add_part(scope, definition, node)
    _register(scope, scope.names.definitions[definition.kind], node.name, definition)
    for name in notes(node.body, "class"):
        scope.names.classes.add(scope.pack, name, name)


def add_part(scope: Scope, definition: Definition, node: ast.Definition | ast.Extension) -> None:
    part = Part(definition, scope.pack, node)
    definition.parts.append(part)
    scope.pack.parts.append(part)
    for example in ast.only(ast.Example, node.body):
        scope.pack.add_example(part, example)
    for action in ast.only(ast.Action, node.body):
        scope.names.actions.setdefault(action.name.text, []).append((scope.pack, action))


def declare_extensions(scope: Scope) -> None:
    for node in ast.only(ast.Extension, declarations(scope)):
        if node.keyword.text in ("scenario", "campaign"):
            message = f"A {node.keyword.text} cannot be extended."
            scope.report(codes.MISPLACED, node.keyword, message, "Copy it under a new name.")
        elif definition := scope.names.definition(scope.pack, node.name, node.keyword.text):
            earlier = next((it for it in definition.parts if it.pack is scope.pack), None)
            if earlier:
                message = f"This pack already has a block for the {definition}."
                scope.report(
                    codes.DUPLICATE_NAME,
                    node.name,
                    message,
                    f"Move these lines to {earlier.node.span}.",
                )
            else:
                add_part(scope, definition, node)
