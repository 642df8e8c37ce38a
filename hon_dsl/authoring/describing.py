"""Anything with a name, in plain English, for a terminal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from hon_dsl import english
from hon_dsl.diagnostics import listing, plural
from hon_dsl.english import Sentence, plain, side_name
from hon_dsl.english.cardboard import printed_for, printed_values
from hon_dsl.english.catalogue import particulars, price_of_item, title_of_item
from hon_dsl.model import Model
from hon_dsl.model.catalogue.items import Item, WholeBox, boxes_of
from hon_dsl.model.symbols import (
    ArmyLine,
    Attribute,
    Counter,
    Deck,
    Definition,
    Event,
    Face,
    Fact,
    Formation,
    Kind,
    Pack,
    Part,
    Routine,
    Symbol,
)
from hon_dsl.runtime.endings.facts import in_words
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room
from hon_dsl.website.cardboard import cardboard_entry
from hon_dsl.website.entries import Prose, prose
from hon_dsl.website.scenarios import Sheet, armies, formulas

from . import sheet_text
from .lookup import Subject, all_attributes

_SEE_THE_MANUAL = "The manual describes it, under Expressions."


class Section(NamedTuple):
    title: str
    sentences: list[Sentence]


class Description(NamedTuple):
    name: str
    sort: str
    """The sort of thing that it is, and the pack that it comes from."""
    paragraphs: list[str]
    sections: list[Section]


@stack_room()
def described(model: Model, subject: Subject) -> Description:
    match subject:
        case Definition():
            found = _definition(model, subject)
        case Formation():
            words = prose(model, subject.node.body, subject.pack)
            lines = _army_lines(model, filter(None, [subject.tile]))
            sections = [Section("It brings", lines), *_notes([words])]
            found = Description(
                subject.name, _sort("formation", subject.pack), words.texts, sections
            )
        case WholeBox():
            found = _box(model, subject)
        case Item():
            found = _item(model, subject)
        case Deck():
            found = _deck(model, subject)
        case Counter() | Face():
            found = _cardboard(model, subject)
        case Pack():
            found = _pack(model, subject)
        case Attribute():
            found = _attribute(subject)
        case Symbol():
            found = _word(model, subject)
        case _:
            assert_never(subject)
    return found._replace(sections=[each for each in found.sections if each.sentences])


def victory_line(model: Model, scenario: Definition, line: ast.VictoryLine) -> str:
    condition = english.victory_condition(model, scenario.parts[0], line)
    return f"{english.result(line.winner.text, line.tier)}: {plain(condition.words)}"


def _said(text: str, parts: Iterable[Sentence] = (), *, in_order: bool = False) -> Sentence:
    return Sentence((text,), tuple(parts), in_order)


def _sort(noun: str, pack: Pack, *more: str) -> str:
    origin = f" from {pack.name}" if pack.source.header else ""
    return ", ".join(filter(None, (noun.capitalize() + origin, *more)))


def _notes(blocks: list[Prose]) -> list[Section]:
    return [
        Section("Also printed as", [_said(it) for each in blocks for it in each.aliases]),
        Section("How the book was read", [_said(it) for each in blocks for it in each.errata]),
        Section("Source", [_said(it) for each in blocks for it in each.sources]),
    ]


def _about(model: Model, pack: Pack) -> Prose:
    return prose(model, pack.source.header.body if pack.source.header else (), pack)


def _box(model: Model, box: WholeBox) -> Description:
    def line(item: Item) -> Sentence:
        subtitle = f" ({item.subtitle})" if item.subtitle else ""
        text = f"{title_of_item(item)}{subtitle}: {item.keyword}, {price_of_item(item)}"
        return _said(text, (_said(str(each)) for each in particulars(item)))

    words = prose(model, box.body, box.pack)
    nations = [
        Section(side_name(it.nation), [*map(line, items)]) for it, items in box.blocks.items()
    ]
    texts = [*words.texts, *_about(model, box.pack).texts]
    return Description(box.name, _sort("box", box.pack), texts, [*nations, *_notes([words])])


def _item(model: Model, item: Item) -> Description:
    pack = next(each for each in model.packs if each.name == item.box.pack)
    words = prose(model, item.node.body, pack)
    printed = [*map(str, particulars(item))]
    printed += [f"Plays as: {item.plays_as}"] if item.plays_as else []
    printed += [f"Doubtful: {item.doubt}"] if item.doubt else []
    sort = f"{item.keyword.capitalize()} in {item.box.name}, {side_name(item.box.nation)}"
    # The pack's own text says where its figures come from, and how far to trust them.
    return Description(
        title_of_item(item),
        f"{sort}, {price_of_item(item)}",
        [*filter(None, [item.subtitle]), *words.texts, *_about(model, pack).texts],
        [Section("It shows", [*map(_said, printed)]), *_notes([words])],
    )


def _deck(model: Model, deck: Deck) -> Description:
    words = prose(model, deck.node.body, deck.pack)
    cards = [_said(f"{card.name} x{copies}") for card, copies in deck.cards.items()]
    sort = _sort("deck", deck.pack, plural(sum(deck.cards.values()), "card"))
    return Description(deck.name, sort, words.texts, [Section("It has", cards), *_notes([words])])


def _cardboard(model: Model, item: Counter | Face) -> Description:
    name, about, printed, words = cardboard_entry(model, item)
    sort = _sort("face" if isinstance(item, Face) else "counter", item.pack, about)
    shows = Section("It shows", [_said(str(each)) for each in printed])
    return Description(name, sort, words.texts, [shows, *_notes([words])])


def _definition(model: Model, definition: Definition) -> Description:
    own, *added = definition.parts
    blocks = [prose(model, it.body, it.pack, it) for it in definition.parts]
    price = "" if definition.price is None else plural(definition.price, "point")
    if definition.kind == "scenario":
        sections = list(_scenario(model, definition))
    elif definition.kind == "campaign":
        sections = [Section("The games", english.exact_rule(model, own))]
        sections += _victory(model, definition)
    else:
        sections = [Section("The exact rule", english.exact_rule(model, own))]
    for part, words in zip(added, blocks[1:], strict=True):
        sentences = [*map(_said, words.texts), *english.exact_rule(model, part)]
        sections.append(Section(f"Added by {part.pack.name}", sentences))
    sort = _sort(definition.kind, definition.pack, listing(blocks[0].classes), price)
    return Description(definition.name, sort, blocks[0].texts, [*sections, *_notes(blocks)])


def _scenario(model: Model, scenario: Definition) -> Iterator[Section]:
    own, sheet = scenario.parts[0], Sheet(model, scenario)
    turns = ", then ".join(plural(each, "turn") for each in scenario.turns)
    turns += " at first" * scenario.is_open_ended
    first = side_name(sheet.initiative)
    sides = listing(map(side_name, scenario.sides))
    teams = _clauses(model, own, ast.only(ast.Team, scenario.body))
    yield Section("The game", [_said(f"Sides: {sides}. {turns}. Initiative: {first}."), *teams])
    yield Section("Map", list(sheet_text.map_lines(sheet)))
    for army, lines in zip(sheet.armies, scenario.armies.values(), strict=True):
        title = f"Army: {side_name(army.side)}"
        title += f", {plural(army.total, 'point')}" if army.total else ""
        title += " and some unknown prices" * bool(army.total and army.has_unknown_prices)
        title += " (the list is incomplete)" * army.is_incomplete
        yield Section(title, [*map(_said, army.prose.texts), *_army_lines(model, lines)])
    yield Section("Set-up", list(map(sheet_text.step, sheet.checklist)))
    events = [_said(f"{when}:", map(sheet_text.item, items)) for when, items in sheet.clock.events]
    yield Section("During the game", events)
    own_rules = map(sheet_text.item, sheet.rules.own)
    yield Section("Special rules", [*own_rules, *map(sheet_text.summary, sheet.rules.special)])
    yield from _victory(model, scenario)
    yield Section("In the campaign", list(map(sheet_text.sequel, sheet.sequels)))
    yield Section("Also in play", list(map(sheet_text.summary, sheet.rules.fielded)))


def _victory(model: Model, scenario: Definition) -> Iterator[Section]:
    table = formulas.victory_lines(scenario)
    results = [_said(victory_line(model, scenario, each)) for each in table]
    best = [_said("A side gets its best result that holds.")] * any(it.tier for it in table)
    yield Section("Victory", [*results, *best])
    facts = [
        it for it in formulas.facts_of(model, scenario) if not isinstance(it.node, ast.Verdict)
    ]
    assumed = _clauses(model, scenario.parts[0], ast.only(ast.Assume, scenario.body))
    yield Section("Facts, for `hon judge`", [*(_fact(model, it) for it in facts), *assumed])


def _fact(model: Model, fact: Fact) -> Sentence:
    allowed = in_words(fact.bounds, fact.names)
    label = formulas.caption_of(model, fact).removesuffix(".")
    assert isinstance(fact.node, ast.Fact)
    derived = _clauses(model, fact.owner.parts[0], [fact.node] if fact.node.formula else [])
    return _said(f"{fact.word} ({allowed}): {label}.", derived)


def _clauses(model: Model, part: Part, lines: Iterable[ast.Member]) -> list[Sentence]:
    return [it for line in lines for it in english.clause(model, part, line)]


def _army_lines(model: Model, lines: Iterable[ArmyLine]) -> list[Sentence]:
    def words(line: ArmyLine) -> str:
        text = "Group " * (line.keyword == "group") + line.name
        text += "" if line.copies is None else f" x{line.copies}"
        if line.keyword == "unlisted":
            text += " (by default, these)" if line.default else " (the players supply these)"
        if details := line.blueprint and english.starts_with(model, line.blueprint):
            text += f" ({', '.join(details)})"
        if bears := armies.borne_by(model, line.blueprint):
            text += f", with {listing(map(str, bears))}"
        if not line.is_priced:
            return f"{text}: price unknown"
        return text + (f": {plural(line.price, 'point')}" if line.price else "")

    return [_said(words(each), _army_lines(model, each.holds + each.default)) for each in lines]


def _pack(model: Model, pack: Pack) -> Description:
    words = _about(model, pack)
    by_kind: dict[str, list[str]] = {}
    for each in model.definitions:
        if each.pack is pack:
            by_kind.setdefault(each.kind, []).append(each.name)
    by_kind["formation"] = [each.name for each in pack.formations]
    by_kind["box"] = [each.name for each in boxes_of(pack)]
    by_kind["deck"] = [each.name for each in pack.decks]
    by_kind["counter"] = list({each.name for each in pack.declared_counters})
    by_kind["face"] = [each.name for each in pack.faces]
    contents = [
        _said(f"{kind.capitalize()}: {'; '.join(sorted(names))}")
        for kind, names in sorted(by_kind.items())
        if names
    ]
    required = [_said(each.name) for each in pack.sees]
    printed = Section("Printed values", [_said(str(it)) for it in printed_values(model, pack)])
    sections = [Section("It requires", required), Section("It has", contents), printed]
    sections += _notes([words])
    sort = f"Pack, version {pack.version}" if pack.version else "Pack"
    return Description(pack.name, sort, words.texts, sections)


def _attribute(attribute: Attribute) -> Description:
    usage = [Section("In a rule", [_said(f"{attribute.owner}.{attribute.word}: {attribute.type}")])]
    noun = f"attribute of {attribute.owner.described}"
    if attribute.pack is None:
        return Description(attribute.word, f"Built-in {noun}", [_SEE_THE_MANUAL], usage)
    return Description(attribute.word, _sort(noun, attribute.pack), _label_of(attribute), usage)


def _label_of(attribute: Attribute) -> list[str]:
    label = getattr(attribute.node, "label", None)
    return [label.text] if label else []


def _word(model: Model, symbol: Symbol) -> Description:
    usage = Section("In a rule", [_said(_signature(symbol))] if isinstance(symbol, Routine) else [])
    if symbol.pack is None:
        own = (
            it for it in all_attributes(model) if isinstance(symbol, Kind) and it.owner is symbol
        )
        told = (", ".join([f"{it.word}: {it.type}", *_label_of(it)]) for it in own)
        attributes = Section("Its attributes", list(map(_said, told)))
        noun = (
            "kind" if isinstance(symbol, Kind) else "event" if isinstance(symbol, Event) else "word"
        )
        return Description(
            symbol.word,
            f"Built-in {noun}",
            [_SEE_THE_MANUAL],
            [usage, _kinds_of(model, symbol), attributes],
        )
    words = prose(model, symbol.body, symbol.pack, given=english.blanks_of(model, symbol.node))
    hooks = (
        it
        for it in model.graph.used_by(symbol)
        if isinstance(it, Definition) and "hooks" in model.graph.reasons(it, symbol)
    )
    names = listing(sorted({each.name for each in hooks}))
    sections = [
        Section("The exact rule", english.word(model, symbol)),
        Section("Its printed value", [_said(str(it)) for it in printed_for(model, symbol)]),
        usage,
        _kinds_of(model, symbol),
        Section("Rules that act on it", [_said(names)] if names else []),
        *_notes([words]),
    ]
    noun = "constant" if isinstance(symbol.node, ast.Let) else type(symbol.node).__name__
    return Description(symbol.word, _sort(noun, symbol.pack), words.texts, sections)


def _kinds_of(model: Model, symbol: Symbol) -> Section:
    kinds = (it for pack in model.packs for it in pack.vocabulary if isinstance(it, Kind))
    words = sorted(it.word for it in kinds if it is not symbol and symbol in it.ancestry)
    return Section("Kinds of it", [_said(listing(words))] if words else [])


def _signature(routine: Routine) -> str:
    parameters = ", ".join(f"{it.word}: {it.type}" for it in routine.parameters)
    if isinstance(routine, Event):
        return f"{routine.word}({parameters})"
    return f"{routine.word}{f'({parameters})' if parameters else ''}: {routine.type}"
