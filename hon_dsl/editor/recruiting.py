"""Where the cursor stands among the lines of an army, for what it could recruit there."""

from hon_dsl.model.catalogue.finding import Place
from hon_dsl.model.catalogue.items import Item
from hon_dsl.model.symbols import notes
from hon_dsl.syntax import ast

from .cursor import Cursor


def place_under(cursor: Cursor, side: str, above: list[ast.Entry]) -> Place:
    """The place of a line below these, which come outermost first."""
    boxes = tuple(notes(cursor.part.body, "box")) if cursor.part else ()
    place = Place(cursor.pack, side, boxes, bool(cursor.inside(ast.Formation)))
    for entry in (each for each in above if each.keyword.text != "group"):
        item = cursor.model.meanings.get(entry.name)
        if isinstance(item, Item) and item.keyword == "tile":
            place = place._replace(tile=item)
        elif entry.keyword.text in ("tile", "formation"):
            place = place._replace(tile=None)
        place = place._replace(is_under_a_piece=True)
    return place


def place_of(cursor: Cursor) -> Place:
    """The place of the army line that the cursor is on."""
    army = cursor.inside(ast.Army)
    return place_under(
        cursor, army.side.text if army else "", ast.only(ast.Entry, cursor.nodes)[:-1]
    )
