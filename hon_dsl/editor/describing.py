"""What a name stands for, in a line of code and in English."""

from collections.abc import Callable, Iterable, Mapping
from typing import assert_never

from hon_dsl import english
from hon_dsl.diagnostics import plural
from hon_dsl.english import Sentence
from hon_dsl.english.catalogue import particulars
from hon_dsl.english.phrases import sentence
from hon_dsl.model import Model
from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.constants import spoken
from hon_dsl.model.symbols import (
    ArmyLine,
    Attribute,
    Constant,
    Deck,
    Definition,
    Event,
    Face,
    Fact,
    Formation,
    Kind,
    Local,
    MadeUp,
    Member,
    Pack,
    Part,
    Routine,
    Side,
    Symbol,
    Term,
    Terms,
    notes,
)
from hon_dsl.model.types import UNKNOWN, Type
from hon_dsl.syntax import ast

from . import manual, markdown
from .mentions import Actions, PrintedName, Thing

_MOST_LINES_OF_A_FACE = 12
_MOST_ACTIONS = 3


def described(model: Model, thing: Thing) -> str:
    """Describes the thing in Markdown, starting with its heading."""
    match thing:
        case Definition():
            own = markdown.joined(*(_part(model, each) for each in thing.parts))
            return markdown.joined(markdown.code(heading(thing)), own, _origin(thing))
        case Pack():
            body = thing.source.header.body if thing.source.header else ()
            return markdown.joined(markdown.code(heading(thing)), _prose(model, body, thing))
        case Formation():
            lines = markdown.sentences(map(army_line, filter(None, [thing.tile])))
            prose = _prose(model, thing.node.body, thing.pack)
            return markdown.joined(markdown.code(heading(thing)), prose, lines, _origin(thing))
        case Item():
            return markdown.joined(markdown.code(heading(thing)), *_item(model, thing))
        case Deck():
            size = markdown.text(f"It has {plural(sum(thing.cards.values()), 'card')}.")
            prose = _prose(model, thing.node.body, thing.pack)
            return markdown.joined(markdown.code(heading(thing)), prose, size, _origin(thing))
        case Actions():
            return "\n\n---\n\n".join(_action(model, it) for it in thing.nodes[:_MOST_ACTIONS])
        case Symbol():
            return markdown.joined(markdown.code(heading(thing)), *_word(model, thing))
        case Face():
            shown = [it for it in thing.node.body if isinstance(it, ast.Element | ast.Wall)]
            heads = (each.span.text for each in shown[:_MOST_LINES_OF_A_FACE])
            return markdown.joined(*map(markdown.code, (heading(thing), *heads)))
        case MadeUp() | PrintedName() | Type():
            return markdown.code(heading(thing))
        case _:
            assert_never(thing)


def heading(thing: Thing) -> str:
    """One line of code that shows the thing much as it is declared."""
    match thing:
        case Definition():
            price = f" costs {thing.price}" if thing.price is not None else ""
            return f"{thing}{brackets(thing.parameters)}{price}"
        case Pack():
            return f"pack {thing}" + (f' version "{thing.version}"' if thing.version else "")
        case MadeUp():
            return thing.node.span.text
        case PrintedName():
            return f'{thing.noun} "{thing.name}"'
        case Actions():
            return _heading_of_action(thing.nodes[0])
        case Symbol():
            return _heading_of_word(thing)
        case Formation() | Deck() | Face():
            return str(thing)
        case Item():
            markers = f" x{thing.markers}" if thing.markers else ""
            return f"{thing}{markers}" + ("" if thing.price is None else f" costs {thing.price}")
        case Type():
            return f"type {thing}"
        case _:
            assert_never(thing)


def _heading_of_word(symbol: Symbol) -> str:
    word, dot, _ = symbol.word.partition(".")
    word += "(side)" * bool(dot)
    typed = word if symbol.type is UNKNOWN else f"{word}: {symbol.type}"
    match symbol:
        case Kind():
            return f"kind {word} is {symbol.parent}" if symbol.parent else f"kind {word}"
        case Terms():
            return f"terms {word}: {', '.join(each.word for each in symbol.members)}"
        case Side():
            return f"side {word}"
        case Event():
            return f"event {word}{brackets(symbol.parameters)}"
        case Routine():
            keyword = "input" if isinstance(symbol.node, ast.Input) else "value"
            return f"{keyword} {word}{brackets(symbol.parameters)}: {symbol.type}"
        case Constant() if symbol.value is not None:
            return f"let {word} = {spoken(symbol.value)}"
        case Fact() if isinstance(symbol.node, ast.Fact):
            return f"fact {word}: {symbol.node.range.span.text}"
        case Member() if symbol.role in ("zone", "piece") and symbol.node:
            return first_line(symbol.node)
        case Attribute():
            return f"{symbol.owner}.{typed}"
        case _ if isinstance(symbol.node, ast.State | ast.Input):
            return f"{type(symbol.node).__name__.lower()} {typed}"
    return typed


def _heading_of_action(action: ast.Action) -> str:
    listed = ", ".join(
        f"{it.name.text}: {it.type.span.text}" for it in action.parameters if it.type
    )
    return f"action {action.name.text}" + (listed and f"({listed})")


def brackets(parameters: Iterable[Symbol]) -> str:
    listed = ", ".join(f"{each.word}: {each.type}" for each in parameters)
    return listed and f"({listed})"


def first_line(node: ast.Node) -> str:
    return node.span.first_line.text.removesuffix(":")


def in_english(model: Model, line: ast.Node, say: Callable[[], Iterable[Sentence]]) -> str:
    """What `say` returns, in Markdown, or nothing if an error in the pack gets in its way."""
    span, errors = line.span, (each.span for each in model.diagnostics if each.is_error)
    if any(it.source is span.source and span.start <= it.start < span.end for it in errors):
        return ""
    try:
        return markdown.sentences(say())
    except Exception:
        if not model.has_errors:
            raise
        # The English is made for sound packs, and may trip on whatever an error left undone.
        return ""


def clause(model: Model, part: Part, line: ast.Member) -> str:
    return in_english(model, line, lambda: english.clause(model, part, line))


def army_line(line: ArmyLine) -> Sentence:
    copies = f" ×{line.copies}" if line.copies else ""
    price = f", {line.price} points" if line.price else ""
    price = price if line.is_priced else ", price unknown"
    below = tuple(map(army_line, line.holds + line.default))
    return Sentence((f"{line.name}{copies}{price}",), below)


def _prose(
    model: Model,
    body: ast.Lines,
    pack: Pack,
    part: Part | None = None,
    given: Mapping[str, str] = {},
) -> str:
    texts = (model.filled_in(each, pack, part, given) for each in notes(body, "text"))
    return markdown.joined(*map(markdown.paragraphs, texts))


def _part(model: Model, part: Part) -> str:
    exact = in_english(model, part.node, lambda: english.exact_rule(model, part))
    if not exact and (model.has_errors or part.definition.kind == "campaign"):
        exact = markdown.joined(*(clause(model, part, line) for line in part.body))
    title = markdown.text(f"{part.pack.name} adds") if part.is_extension else "Exact rule"
    prose = _prose(model, part.body, part.pack, part)
    return markdown.joined(prose, exact and f"**{title}**", exact)


def _item(model: Model, item: Item) -> list[str]:
    pack = next(each for each in model.packs if each.name == item.box.pack)
    said = ["Price: unknown"] * (item.price is None) + [*map(str, particulars(item))]
    said += [f"Plays as: {item.plays_as}"] if item.plays_as else []
    said += [f"Doubtful: {item.doubt}"] if item.doubt else []
    origin = f"From {item.box.name}, for {english.side_name(item.box.nation)}"
    return [
        markdown.text(item.subtitle),
        markdown.sentences(Sentence((each,)) for each in said),
        _prose(model, item.node.body, pack),
        f"*{markdown.text(origin)}*",
    ]


def _origin(thing: Definition | Formation | Deck | Symbol) -> str:
    if thing.pack is None:
        return ""
    sources = notes(getattr(thing.node, "body", ()), "source")
    if thing.pack.given and not sources:
        return ""
    return f"*{markdown.text('; '.join(sources) or f'From {thing.pack.name}')}*"


def _action(model: Model, action: ast.Action) -> str:
    part = next(it for pack in model.packs for it in pack.parts if action in it.body)
    owner = f"*{markdown.text(f'Of the {part.definition}')}*"
    return markdown.joined(
        markdown.code(_heading_of_action(action)), clause(model, part, action), owner
    )


def _word(model: Model, symbol: Symbol) -> list[str]:
    node = symbol.node
    if isinstance(symbol, Local) and symbol.word == "self":
        return ["The piece that bears this ability or option."]
    if isinstance(symbol, Term) and isinstance(symbol.type, Terms):
        return [markdown.text(f"One of: {', '.join(it.word for it in symbol.type.members)}.")]
    if isinstance(symbol, Local) or (isinstance(symbol, Side) and node):
        return []
    if node is None or symbol.pack is None:
        sort = "attribute" if isinstance(symbol, Attribute) else "value"
        is_listed = not isinstance(symbol, Kind | Fact)
        return [manual.on_built_in(symbol.word, sort) if is_listed else "", "*Built in*"]
    label: ast.String | None = getattr(node, "label", None)
    said = ""
    if isinstance(symbol, Fact) and isinstance(node, ast.Fact):
        said = clause(model, symbol.owner.parts[0], node)
    elif isinstance(node, ast.Vocabulary) and not isinstance(node, ast.Terms | ast.Let):
        said = in_english(model, node, lambda: english.word(model, symbol))
    said = said or (markdown.sentences([sentence(label.text)]) if label else "")
    owner = getattr(symbol, "owner", None)
    part = owner.parts[0] if isinstance(owner, Definition) else None
    given = english.blanks_of(model, node)
    return [_prose(model, symbol.body, symbol.pack, part, given), said, _origin(symbol)]
