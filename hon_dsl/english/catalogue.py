"""What is printed on a tile or an option in a box, in words."""

from typing import NamedTuple

from hon_dsl.diagnostics import plural
from hon_dsl.model.catalogue.items import Item
from hon_dsl.syntax import ast

from .names import spaced


class Particular(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def title_of_item(item: Item) -> str:
    return item.name + (f" ×{item.markers}" if item.markers else "")


def price_of_item(item: Item) -> str:
    return "price unknown" if item.price is None else plural(item.price, "point")


def units_of_item(item: Item) -> str:
    return ", ".join(
        unit.name.text + (f" ×{unit.copies.value}" if unit.copies else "") for unit in item.units
    )


def particulars(item: Item) -> list[Particular]:
    """All but its title, its price and its notes. What is unknown is left out, except slots."""
    least = item.smallest_army
    found = [
        ("Units", units_of_item(item)),
        *map(_detail, item.node.details),
        ("Smallest army", plural(least, "point") if least is not None else ""),
        ("Slots", _slots(item)) if item.keyword == "tile" else ("Fits", _fit(item)),
        ("Belongs to", item.belongs_to or ""),
    ]
    return [Particular(label, text) for label, text in found if text]


def _detail(detail: ast.Setting | ast.AbilityRef) -> tuple[str, str]:
    if isinstance(detail, ast.AbilityRef):
        return "With", detail.name.text
    value = detail.value.text if isinstance(detail.value, ast.String) else detail.value.span.text
    return spaced(detail.name.text).capitalize(), value


def _slots(tile: Item) -> str:
    if tile.slots is not None:
        return "; ".join(map(str, tile.slots)) or "none"
    return "unknown" if tile.slot_count is None else f"{tile.slot_count}, of unknown sorts"


def _fit(option: Item) -> str:
    return str(option.fits or "unknown")
