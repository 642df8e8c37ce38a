"""What an army could recruit next."""

from collections.abc import Iterable, Sequence

from .items import Item
from .slots import has_room


def tiles_on_offer(items: Iterable[Item], nation: str | None) -> list[Item]:
    """A side that is no box's nation may take any."""
    return [it for it in items if it.keyword == "tile" and nation in (None, it.box.nation)]


def options_on_offer(
    items: Iterable[Item], nation: str | None, tile: Item | None, taken: Sequence[Item] = ()
) -> list[Item]:
    """The options that may fit a free slot. `tile` is None for one that is not from a box."""
    nation = tile.box.nation if tile else nation
    options = [it for it in items if it.keyword == "option" and nation in (None, it.box.nation)]
    if tile is None:
        return options
    if tile.slot_count is not None and len(taken) >= tile.slot_count:
        return []
    return [it for it in options if _may_suit(it, tile) and has_room(tile, taken, it)]


def is_known_to_fit(option: Item, tile: Item | None) -> bool:
    """Of an option that is on offer for that tile."""
    if tile is None or option.doubt is not None or tile.doubt is not None:
        return False
    return option.is_made_for(tile) or (option.fits is not None and tile.slots is not None)


def _may_suit(option: Item, tile: Item) -> bool:
    if option.belongs_to is not None:
        return option.is_made_for(tile)
    # With no slots to go by, hundreds might fit, so only those from the tile's box are offered.
    is_guess = tile.slots is None or option.doubt is not None
    return not is_guess or option.box.name == tile.box.name
