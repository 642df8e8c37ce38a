"""The names that fit on a `recruit` line."""

from collections.abc import Iterator

from hon_dsl.editor.cursor import Cursor
from hon_dsl.editor.mentions import PrintedName
from hon_dsl.editor.recruiting import place_of
from hon_dsl.model.catalogue.finding import items_called
from hon_dsl.model.catalogue.items import Item, items_seen_from
from hon_dsl.model.catalogue.offers import is_known_to_fit, options_on_offer, tiles_on_offer
from hon_dsl.syntax import ast


def items(cursor: Cursor) -> list[Item]:
    """Tiles at the top of an army and options under one, with those that suit it first."""
    place, seen = place_of(cursor), items_seen_from(cursor.pack)
    if not place.is_under_a_piece:
        return [*tiles_on_offer(seen, place.nation), *tiles_on_offer(seen, None)]
    offered = options_on_offer(seen, place.nation, place.tile)
    offered.sort(key=lambda it: not is_known_to_fit(it, place.tile))
    return [*offered, *options_on_offer(seen, place.nation, None)]


def qualifiers(cursor: Cursor, entry: ast.Entry) -> Iterator[PrintedName]:
    """The boxes, subtitles and nations of the items that the line could still mean."""
    written = [each.text for each in entry.qualifiers if each is not cursor.nodes[-1]]
    named = items_called(entry.name.text, cursor.packs)
    nation = place_of(cursor).nation
    found = [item for item in named if all(map(item.answers_to, written))]
    for item in sorted(found, key=lambda it: it.box.nation != nation):
        marks = {"box": item.box.name, "subtitle": item.subtitle, "nation": item.box.nation}
        for noun, text in marks.items():
            if text and text not in written:
                yield PrintedName(noun, text, item.node.name)
