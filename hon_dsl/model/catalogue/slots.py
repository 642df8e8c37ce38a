"""Fits options into the slots of a tile."""

from collections.abc import Sequence

from hon_dsl.model.symbols import ArmyLine

from .items import MOST_SLOTS, Item, Slot


def in_the_slots(tile: ArmyLine) -> list[tuple[ArmyLine, Item]]:
    """The options that are recruited for a recruited tile, once for each that is bought.

    Those of another nation are left out, since a stripe means something only within one.
    """
    assert tile.item
    found, pending = [], [*tile.holds[::-1]]
    while pending:
        if (line := pending.pop()).keyword == "tile":
            continue
        pending += line.holds[::-1]
        if line.item and line.item.box.nation == tile.item.box.nation:
            count = line.copies if line.item.units and not line.item.markers else 1
            found += [(line, line.item)] * min(count or 1, MOST_SLOTS + 1)
    return found


def may_fit(option: Item, tile: Item) -> bool:
    """False only if the option is known to fit no slot of the tile, even an empty one."""
    return has_room(tile, [], option)


def is_known_to_suit(option: Item, tile: Item) -> bool:
    """Whether both have their slots on record, and the option fits one of the tile's."""
    is_sure = option.doubt is None and tile.doubt is None
    return is_sure and bool(option.fits and tile.slots) and may_fit(option, tile)


def has_room(tile: Item, taken: Sequence[Item], option: Item) -> bool:
    """False only if the option is known not to fit, however the earlier ones are arranged."""
    return len(taken) not in left_over(tile, [*taken, option])


def left_over(tile: Item, options: Sequence[Item]) -> list[int]:
    """The indexes of the options that find no slot, when each has its turn.

    This is a bipartite matching, so an option moves to another slot if that makes room for a later
    one. One whose data is unknown or doubtful takes no slot, and is never left over.
    """
    slots = tile.slots
    if slots is None or tile.doubt is not None:
        return []
    held: dict[int, Slot] = {}

    def seat(option: Slot, tried: set[int]) -> bool:
        for place, slot in enumerate(slots):
            if place not in tried and slot.takes(option):
                tried.add(place)
                if place not in held or seat(held[place], tried):
                    held[place] = option
                    return True
        return False

    return [
        index
        for index, option in enumerate(options)
        if option.fits and option.doubt is None and not seat(option.fits, set())
    ]
