from collections.abc import Iterator

from hon_dsl.checks.recruits import armies, is_written_in
from hon_dsl.diagnostics import Code, Diagnostic
from hon_dsl.model import Model
from hon_dsl.model.symbols import ArmyLine, Pack, every_line, total_price
from hon_dsl.syntax import ast

CODE = Code(
    "army-too-small",
    "warning",
    "A recruited tile needs a larger army than this one.",
    """
    Some tiles, and most command tiles, are only for an army of a certain size. An army's size is
    its stated total or the sum of its lines, whichever is more. With no stated total, nothing is
    said of an army that is `incomplete`, has an unknown price, or leaves lines to the players.
    """,
    bad="""
    box "Home Guard" for uk:
      tile "Patrol" costs 40:
        unit "Volunteers" x2
        slot narrow "black"
      tile "Headquarters" costs 10:
        needs 50 points

    scenario "The Ford":
      sides uk, germany
      turns 4
      army uk:
        recruit "Headquarters"
      victory:
        draw otherwise
    """,
    good="""
    box "Home Guard" for uk:
      tile "Patrol" costs 40:
        unit "Volunteers" x2
        slot narrow "black"
      tile "Headquarters" costs 10:
        needs 50 points

    scenario "The Ford":
      sides uk, germany
      turns 4
      army uk:
        recruit "Headquarters"
        recruit "Patrol"
      victory:
        draw otherwise
    """,
)


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for army, lines in armies(pack):
        needs = [
            (it, it.item.smallest_army)
            for it in every_line(lines)
            if it.item and it.item.doubt is None
        ]
        if not needs or (size := _size(army, lines)) is None:
            continue
        for line, least in needs:
            if least is not None and size < least:
                yield Diagnostic(
                    CODE,
                    line.node.name.span if is_written_in(army, line) else army.side.span,
                    f'"{line.name}" needs an army of {least} points, and this one has {size}.',
                    "Recruit more, or take another tile in its place.",
                )


def _size(army: ast.Army, lines: tuple[ArmyLine, ...]) -> int | None:
    if army.total:
        return max(army.total.value, total_price(lines))
    if army.incomplete or ast.only(ast.Broken, army.body):
        return None
    is_open = any(it.keyword == "unlisted" and not it.default for it in every_line(lines))
    is_known = all(each.is_priced and each.is_understood for each in every_line(lines))
    return total_price(lines) if is_known and not is_open else None
