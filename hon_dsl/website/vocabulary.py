"""A pack's words, on a page for each sort. Every link to a word leads to one of these."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import Source
from hon_dsl.english import Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import (
    Attribute,
    Definition,
    Event,
    Kind,
    Pack,
    Routine,
    Symbol,
    Value,
    notes,
)
from hon_dsl.syntax import ast

from .addresses import place, words_page
from .connections import users
from .entries import Prose, prose

_TITLES = {"pieces": "Pieces and terms", "values": "Values", "events": "Events"}


class Word(NamedTuple):
    symbol: Symbol
    anchor: str
    signature: str
    sentences: list[Sentence]
    """What it means. This is empty for a kind, and for a word that has a `text`."""
    prose: Prose
    attributes: list["Trait"]
    changed_by: list[Definition]
    used_by: list[Definition]
    code: str

    @property
    def reads(self) -> str:
        """What an event is, since its `text` may give only the conditions or the details."""
        phrases = notes(self.symbol.body, "reads") if isinstance(self.symbol, Event) else []
        return phrases[0] if phrases and all(each.code for each in self.sentences) else ""


class Trait(NamedTuple):
    attribute: Attribute
    anchor: str
    signature: str
    label: str


class WordsPage(NamedTuple):
    pack: Pack
    page: str
    title: str
    topics: dict[str, list[Word]]
    """The words, keyed by the file that declares them, which is how their author grouped them."""

    @property
    def words(self) -> list[Word]:
        every = (each for some in self.topics.values() for each in some)
        return sorted(every, key=lambda each: each.symbol.word)


def words_pages(model: Model, pack: Pack) -> list[WordsPage]:
    pages = {
        words_page(pack, sort): WordsPage(pack, words_page(pack, sort), title, {})
        for sort, title in _TITLES.items()
    }
    for symbol in sorted(pack.vocabulary, key=_written_order):
        topics = pages[place(symbol)[0]].topics
        topics.setdefault(_topic(symbol), []).append(_word(model, pack, symbol))
    owners = {each.owner for each in pack.attributes}
    extended = [each for each in owners if isinstance(each, Kind) and each.pack is not pack]
    for kind in sorted(extended, key=lambda each: each.key):
        topics = pages[words_page(pack, "pieces")].topics
        topics.setdefault("Added to other kinds", []).append(_extension(model, pack, kind))
    return [each for each in pages.values() if each.topics]


class Workings(NamedTuple):
    """The words that belong to one rule, and that its own page therefore shows."""

    events: list[Word]
    values: list[Symbol]


def all_workings(model: Model, pages: Iterable[WordsPage]) -> dict[Definition, Workings]:
    """Gives a rule the words of a file with no other rule, and the events that only it raises."""
    in_file: dict[Source, list[Definition]] = {}
    for each in model.definitions:
        in_file.setdefault(each.span.source, []).append(each)
    found = {each: Workings([], []) for each in model.definitions}
    for word in (each for page in pages for some in page.topics.values() for each in some):
        symbol = word.symbol
        if not (isinstance(symbol, Event | Value) and symbol.span):
            continue
        is_empty = isinstance(symbol, Event) and all(type(it) is ast.Note for it in symbol.body)
        if is_empty or (symbol.node and english.is_hidden(symbol.node)):
            continue
        owners = in_file.get(symbol.span.source, [])
        if owners[1:]:
            owners = [
                it for it in users(model, symbol, "raises") if it.span.source is symbol.span.source
            ]
        if len(owners) == 1 and isinstance(symbol, Event):
            found[owners[0]].events.append(word)
        elif len(owners) == 1:
            found[owners[0]].values.append(symbol)
    return found


def _written_order(symbol: Symbol) -> tuple[str, int]:
    return (symbol.span.source.name, symbol.span.start) if symbol.span else ("", 0)


def _topic(symbol: Symbol) -> str:
    file = posixpath.basename(_written_order(symbol)[0]).partition(".")[0]
    return re.sub(r"[\W_]+", " ", file).strip().capitalize() or "Words"


def _word(model: Model, pack: Pack, symbol: Symbol) -> Word:
    changed_by = users(model, symbol, "hooks")
    used_by = users(model, symbol, "reads", "raises", "mentions")
    code = symbol.node.span.text.rstrip() if symbol.node else ""
    signature = _signature(symbol, code)
    return Word(
        symbol,
        place(symbol)[1],
        signature,
        english.word(model, symbol),
        prose(model, symbol.body, pack, given=english.blanks_of(model, symbol.node)),
        _traits(pack, symbol) if isinstance(symbol, Kind) else [],
        changed_by,
        [each for each in used_by if each not in changed_by],
        "" if code.removesuffix(":") == signature else code,
    )


def _extension(model: Model, pack: Pack, kind: Kind) -> Word:
    extensions = (
        each
        for file in pack.source.files
        for each in ast.only(ast.KindExtension, file.declarations)
    )
    lines = tuple(it for each in extensions if each.name.text == kind.word for it in each.body)
    said = prose(model, lines, pack)
    signature = f"extend kind {kind.word}"
    return Word(kind, f"extend-{kind.word}", signature, [], said, _traits(pack, kind), [], [], "")


def _signature(symbol: Symbol, code: str) -> str:
    if isinstance(symbol, Kind):
        return f"kind {symbol.word} is {symbol.parent}" if symbol.parent else f"kind {symbol.word}"
    if isinstance(symbol.node, ast.Terms):
        return f"terms {symbol.word}: {', '.join(each.text for each in symbol.node.members)}"
    if isinstance(symbol.node, ast.Let):
        return code
    keyword = type(symbol.node).__name__.lower()
    parameters = symbol.parameters if isinstance(symbol, Routine) else []
    listed = ", ".join(f"{each.word}: {each.type}" for each in parameters)
    result = "" if keyword == "event" else f": {symbol.type}"
    return f"{keyword} {symbol.word}{listed and f'({listed})'}{result}"


def _traits(pack: Pack, owner: Kind) -> list[Trait]:
    traits = []
    for each in sorted((it for it in pack.attributes if it.owner is owner), key=_written_order):
        assert isinstance(each.node, ast.Attribute)
        default = f" = {each.node.default.span.text}" if each.node.default else ""
        signature = f"{'input ' * each.is_input}{each.word}: {each.type}{default}"
        label = each.node.label.text if each.node.label else ""
        traits.append(Trait(each, place(each)[1], signature, label))
    return traits
