from collections.abc import Iterator

from hon_dsl.checks.recruits import armies, is_written_in, purchases
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.catalogue.items import nation_of
from hon_dsl.model.symbols import Pack, every_line

CODE = Code(
    "other-nation",
    "warning",
    "An army recruits an option of another nation.",
    """
    An option goes on a tile of its own nation. Under a recruited tile, it is compared with that
    tile. Anywhere else it is compared with the army's side and with the tiles that the army
    recruits, and nothing is said if no box is for that side. A tile of another nation is taken to
    be an ally.
    """,
    bad="""
    box "Home Guard" for uk:
      tile "Patrol" costs 40:
        unit "Volunteers" x2
        slot narrow "black"
      option "Rope" costs 5

    box "Home Guard" for germany:
      option "Ladder" costs 5

    scenario "The Ford":
      sides uk, germany
      turns 4
      army uk:
        recruit "Patrol":
          recruit "Ladder"
      victory:
        draw otherwise
    """,
    good="""
    box "Home Guard" for uk:
      tile "Patrol" costs 40:
        unit "Volunteers" x2
        slot narrow "black"
      option "Rope" costs 5

    box "Home Guard" for germany:
      option "Ladder" costs 5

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
    for army, lines in armies(pack):
        bought = [each for each in purchases(lines) if is_written_in(army, each.line)]
        if not bought:
            continue
        own = nation_of(army.side.text, pack)
        items = filter(None, (each.item for each in every_line(lines)))
        allies = {each.box.nation for each in items if each.keyword == "tile"}
        for line, item, tile in bought:
            nation = item.box.nation
            if tile and tile.item:
                wanted, holder = tile.item.box.nation, f'the tile "{tile.name}"'
            elif own and nation not in allies:
                wanted, holder = own, "this army"
            else:
                continue
            if nation != wanted and item.doubt is None:
                yield Diagnostic(
                    CODE,
                    line.node.name.span,
                    f'"{line.name}" is an option for `{nation}`, and {holder} is for `{wanted}`.',
                    "Recruit another, or put it under a tile of its own nation.",
                )
