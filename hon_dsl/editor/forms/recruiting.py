"""What the army helper offers from the boxes, and the edit that recruits one of those."""

from functools import cache

from hon_dsl.editor.recruiting import place_under
from hon_dsl.editor.rename import RefusedError
from hon_dsl.english import side_name
from hon_dsl.english.catalogue import price_of_item, title_of_item, units_of_item
from hon_dsl.model.catalogue.finding import line_for
from hon_dsl.model.catalogue.items import Catalogue, Item, items_seen_from
from hon_dsl.model.catalogue.offers import is_known_to_fit, options_on_offer, tiles_on_offer
from hon_dsl.model.catalogue.slots import in_the_slots
from hon_dsl.model.symbols import ArmyLine, notes
from hon_dsl.packs import bundled_boxes
from hon_dsl.packs.search_path import SearchPath
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast

from .armies import add_line
from .draft import Draft
from .story import require

_UNSURE = "May fit: check the slots on your tile"


@cache
def _bundled_items(pack: str) -> list[Item]:
    return Catalogue(pack, bundled_boxes(pack)).items


def stock(draft: Draft) -> list[Item]:
    """The items that the pack sees, and those of the bundled packs that it could require."""
    pack = draft.cursor.pack
    seen = {each.name for each in (pack, *pack.sees)}
    others = (name for name in sorted(SearchPath(()).bundled) if name not in seen)
    return [*items_seen_from(pack), *(item for name in others for item in _bundled_items(name))]


def _key(item: Item) -> str:
    box = item.box
    return repr(
        (box.pack, box.name, box.nation, item.keyword, item.name, item.subtitle, item.markers)
    )


def offers(items: list[Item], side: str, under: ArmyLine | None) -> list[dict[str, object]]:
    """The tiles for an army, or the options for one of its tiles, in groups."""
    nation = next((it.box.nation for it in items if side in it.box.sides), None)
    tile = under.item if under else None
    if under is None:
        found = tiles_on_offer(items, nation)
    else:
        taken = [item for _, item in in_the_slots(under)] if tile else []
        found = options_on_offer(items, nation, tile, taken)
    groups: dict[str, list[tuple[str, str]]] = {}
    for item in found:
        title = item.box.name + ("" if nation or tile else f" ({side_name(item.box.nation)})")
        is_unsure = tile is not None and not is_known_to_fit(item, tile)
        label = _label(item, with_box=is_unsure)
        groups.setdefault(_UNSURE if is_unsure else title, []).append((_key(item), label))
    own = tile.box.name if tile else ""
    in_order = sorted(groups, key=lambda it: (it == _UNSURE, it != own, it))
    return [{"title": each, "choices": groups[each]} for each in in_order]


def _label(item: Item, *, with_box: bool) -> str:
    remarks = ", ".join(filter(None, (item.subtitle, item.box.name * with_box)))
    return f"{title_of_item(item)}{remarks and f' ({remarks})'}: {price_of_item(item)}"


def summary(line: ArmyLine) -> str:
    """Where a recruited line is from, and the units that come with it."""
    if not (item := line.item):
        return ""
    has_them = any(each.node in item.units for each in line.holds)
    return " · ".join(filter(None, (item.box.name, item.subtitle, units_of_item(item) * has_them)))


def recruit(draft: Draft, line: ast.Entry | ast.Definition, side: str, choice: str) -> None:
    """Adds a `recruit` line, and requires the packs that have the item and its effect."""
    address, item = draft.address(line), _chosen(draft, choice)
    _see(draft, item.box.pack)
    options = draft.cursor.definitions("option")
    if item.plays_as and not matching(
        item.plays_as, options, lambda it: [it.name, *notes(it.body, "alias")]
    ):
        _see(draft, draft.analysis.library.pack_that_declares(item.plays_as))
    holder = draft.find(address)
    above, outer = [], holder
    while isinstance(outer, ast.Entry):
        above.append(outer)
        outer = draft.parent(outer)
    place = place_under(draft.cursor, side, above[::-1])
    add_line(draft, holder, side, line_for(_chosen(draft, choice), place))


def _chosen(draft: Draft, choice: str) -> Item:
    if item := next((each for each in stock(draft) if _key(each) == choice), None):
        return item
    raise RefusedError("That is no longer in its box.")


def _see(draft: Draft, name: str | None) -> None:
    pack = draft.cursor.pack
    if name and name not in (each.name for each in (pack, *pack.sees)):
        require(draft, draft.scenario, name, wanted=True)
        draft.remarks.append(f"Your pack now requires {name}.")
