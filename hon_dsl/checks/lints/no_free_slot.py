from collections.abc import Iterator

from hon_dsl.checks.recruits import armies
from hon_dsl.diagnostics import Code, Diagnostic, listing
from hon_dsl.model import Model
from hon_dsl.model.catalogue.items import Item, items_seen_from
from hon_dsl.model.catalogue.slots import in_the_slots, is_known_to_suit, left_over, may_fit
from hon_dsl.model.symbols import ArmyLine, Pack, every_line

_MOST_NAMED = 3

CODE = Code(
    "no-free-slot",
    "warning",
    "A recruited option fits no free slot of its tile.",
    """
    Each option needs a slot of its own, of its size and with its stripe. Every way of arranging a
    tile's options is tried, and those on the later lines are the ones left over. Only `recruit`
    lines count. Nothing is said of a tile or an option whose slots are unknown or `doubtful`.
    """,
    bad="""
    box "Home Guard" for uk:
      tile "Patrol" costs 40:
        unit "Volunteers" x2
        slot narrow "black"
      option "Rope" costs 5:
        fits narrow "black"
      option "Ladder" costs 5:
        fits narrow "black"

    scenario "The Ford":
      sides uk, germany
      turns 4
      army uk:
        recruit "Patrol":
          recruit "Rope"
          recruit "Ladder"
      victory:
        draw otherwise
    """,
    good="""
    box "Home Guard" for uk:
      tile "Patrol" costs 40:
        unit "Volunteers" x2
        slot narrow "black"
      option "Rope" costs 5:
        fits narrow "black"
      option "Ladder" costs 5:
        fits narrow "black"

    scenario "The Ford":
      sides uk, germany
      turns 4
      army uk:
        recruit "Patrol":
          recruit "Rope"
      victory:
        draw otherwise
    """,
)


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    formations = filter(None, (each.tile for each in pack.formations))
    lines = every_line([*formations, *(line for _, army in armies(pack) for line in army)])
    # A formation's lines come again with each army that fields it.
    for tile in {line.node: line for line in lines if line.keyword == "tile"}.values():
        if tile.item:
            yield from _on_tile(tile, tile.item, pack)


def _on_tile(tile: ArmyLine, printed: Item, pack: Pack) -> Iterator[Diagnostic]:
    bought = in_the_slots(tile)
    indexes = left_over(printed, [item for _, item in bought])
    for line, item in dict.fromkeys(bought[each] for each in indexes):
        slots = f"The tile's slots are: {'; '.join(map(str, printed.slots or ()))}."
        if not printed.slots:
            message, slots = f'The tile "{tile.name}" has no slot for "{line.name}".', ""
        elif may_fit(item, printed):
            message = f'Every slot of "{tile.name}" that fits "{line.name}" is taken.'
        else:
            message = f'"{line.name}" is {item.fits}, and fits no slot of "{tile.name}".'
        homes = (
            f'"{each.name}"'
            for each in items_seen_from(pack)
            if each.box.nation == item.box.nation and each.name != printed.name
            if is_known_to_suit(item, each)
        )
        others = listing(list(dict.fromkeys(homes))[:_MOST_NAMED], "or")
        advice = f"{slots} Move an option to another tile, or remove one.".lstrip()
        advice += f" This one fits {others}." * bool(others)
        yield Diagnostic(CODE, line.node.name.span, message, advice)
