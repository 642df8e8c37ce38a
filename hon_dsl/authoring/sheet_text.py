"""The parts of a scenario's sheet as plain sentences, for a terminal."""

from collections.abc import Iterable, Iterator

from hon_dsl.diagnostics import listing
from hon_dsl.english import Sentence, side_name
from hon_dsl.website.scenarios import Sheet
from hon_dsl.website.scenarios.checklist import Step
from hon_dsl.website.scenarios.placement import Item
from hon_dsl.website.scenarios.sequels import Sequel
from hon_dsl.website.scenarios.special_rules import Summary


def _said(*words: str, parts: Iterable[Sentence] = ()) -> Sentence:
    return Sentence((" ".join(filter(None, words)),), tuple(parts))


def map_lines(sheet: Sheet) -> Iterator[Sentence]:
    for number, row in enumerate(sheet.map.board.rows_of_tiles, 1):
        tiles = (f"{it.name} turned {it.turned} degrees" if it.turned else it.name for it in row)
        yield _said(f"Row {number}: {', '.join(tiles)}")
    legend = sheet.legend
    unknown = "see the picture in the book" if sheet.has_a_book else "agree on where it is"
    for key in (*legend.zones, *legend.described, *legend.unplaced):
        owner = f" ({side_name(key.zone.side)})" if key.zone.side else ""
        where = "; ".join(filter(None, (key.zone.text, key.where)))
        yield _said(f"{key.title}{owner}: {where or unknown}")
    for piece in legend.pieces:
        text = piece.pieces[0].text
        placed = (it for it in piece.pieces if it.positions or not text)
        places = listing("+".join(map(str, it.positions)) or "off the board" for it in placed)
        details = f" ({', '.join(piece.notes)})" if piece.notes else ""
        yield _said(f"{piece.title}{details}: {'; '.join(filter(None, (text, places)))}")
    for terrain in sheet.terrain.keys:
        spaces = sorted({each for area in terrain.areas for each in area})
        names = f" ({listing(terrain.names)})" if terrain.names else ""
        yield _said(f"{terrain.title}{names}: {', '.join(map(str, spaces))}")
    for sort in sheet.terrain.sorts:
        edges = (f"{a} and {b}" for each, a, b in sheet.terrain.edges if each == sort)
        yield _said(f"{sort.capitalize()} between: {'; '.join(edges)}")
    if sheet.terrain.undrawn:
        yield _said(f"For the terrain of {listing(sheet.terrain.undrawn)}, go by the artwork.")
    yield from map(_said, sheet.map_prose.texts)


def item(one: Item) -> Sentence:
    lead = (f"{one.source.name}: ",) if one.source else ()
    return one.sentence._replace(words=(*lead, *one.sentence.words))


def _on_the_checklist(one: Item | str) -> Sentence:
    if isinstance(one, str):
        return _said(one)
    return item(one) if one.needs_its_source else one.sentence


def step(one: Step) -> Sentence:
    if one.item:
        return _on_the_checklist(one.item)
    parts = list(map(_on_the_checklist, one.points))
    for row in one.decks:
        classes = [f"all {row.all_of} cards"] if row.classes else []
        parts.append(
            _said(f"{row.heading}: {listing([*classes, *(it.name for it in row.cards)])}.")
        )
    return _said(one.lead, one.text, parts=parts)


def summary(rule: Summary) -> Sentence:
    name = rule.definition.name + "".join(f" ({word}: {it})" for word, it in rule.arguments)
    colon = ":" if rule.texts or rule.exact else ""
    return _said(name + colon, *rule.texts, parts=(each.sentence for each in rule.exact))


def sequel(one: Sequel) -> Sentence:
    after = [_said(f"Next game: {one.next_game.name}")] if one.next_game else []
    return _said(
        f"This is {one.which} of {one.games} in {one.campaign.name}.",
        "Whoever wins it wins the campaign." * one.decides,
        parts=[*one.changes, *after],
    )
