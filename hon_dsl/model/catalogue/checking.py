"""Checks the lines of a pack's boxes, apart from the pieces that they describe."""

from hon_dsl.diagnostics import Note, codes
from hon_dsl.model.declaring import check_quoted_name
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.runtime.names import loosely, with_article
from hon_dsl.syntax import ast

from .items import MOST_SLOTS, Item, catalogue_of, words_of

_MOST_IN_A_BOX = 500
_MOST_NAMESAKES = 30
_ONLY_UNDER = {
    "slot": "tile",
    "slots": "tile",
    "needs": "tile",
    "fits": "option",
    "belongs to": "option",
    "plays as": "option",
}


def check_boxes(scope: Scope) -> list[Item]:
    """Returns the items that it has checked. Those in the cache are known to be sound."""
    if not (nodes := scope.pack.source.boxes):
        return []
    catalogue = catalogue_of(scope.pack)
    firsts: dict[tuple[str, str], ast.Box] = {}
    for node, (box, items) in zip(nodes, catalogue.boxes.items(), strict=True):
        check_quoted_name(scope, node.name)
        check_notes(scope, node.body, "box")
        for side in node.sides:
            scope.check_plain(side)
        if (first := firsts.setdefault((loosely(box.name), box.nation), node)) is not node:
            scope.names.report_duplicate(f"The {box} for {box.nation}", box.span, first.name.span)
        for item in items:
            _check_lines(scope, item)
        if len(items) > _MOST_IN_A_BOX:
            message = f"A box has {_MOST_IN_A_BOX} tiles and options at most for one nation."
            scope.report(codes.LIMIT, box.span, message, "Split it.")
            continue
        _check_distinct(scope, items)
        if not ast.only(ast.Broken, node.body):
            _check_owners(scope, items)
    for namesakes in catalogue.named.values():
        if len(namesakes) > _MOST_NAMESAKES:
            message = f"More than {_MOST_NAMESAKES} tiles and options of this pack have this name."
            scope.report(codes.LIMIT, namesakes[-1].span, message, "Rename some.")
            del namesakes[1:]
    return catalogue.items


def _keyword(line: ast.ItemLine) -> str:
    if isinstance(line, ast.Slot | ast.Remark):
        return line.keyword.text
    return {ast.SlotCount: "slots", ast.SmallestArmy: "needs"}.get(type(line), "")


def _check_lines(scope: Scope, item: Item) -> None:
    node = item.node
    check_notes(scope, node.body, "item")
    if node.copies and item.keyword == "tile":
        scope.report(codes.MISPLACED, node.copies, "A tile has no markers.", "Remove this.")
    elif node.copies and node.copies.value < 1:
        message = "There must be one or more of it."
        scope.report(codes.OUT_OF_RANGE, node.copies, message, "Remove this.")
    firsts: dict[str, ast.Node] = {}
    for line in (each for each in node.body if _keyword(each)):
        word = _keyword(line)
        if (home := _ONLY_UNDER.get(word, item.keyword)) != item.keyword:
            advice = "A tile has `slot` lines, and an option has one `fits` line."
            advice = advice if isinstance(line, ast.Slot) else "Remove it."
            message = f"`{word}` can only stand under {with_article(home)}."
            scope.report(codes.MISPLACED, line, message, advice)
        elif (first := firsts.setdefault(word, line)) is not line and word != "slot":
            scope.names.report_duplicate(f"`{word}`", line, first.span)
    if "slot" in firsts and "slots" in firsts:
        message = "`slots` is for a tile whose slots are not described."
        scope.report(codes.MISPLACED, firsts["slots"], message, "Remove it, or the `slot` lines.")
    elif (item.slot_count or 0) > MOST_SLOTS:
        message = f"A tile has {MOST_SLOTS} slots at most."
        scope.report(codes.LIMIT, item.span, message, "Remove some.")
        item.slots = None
    for unit in item.units:
        if unit.keyword.text != "unit":
            message = "Only units come with a tile or an option in a box."
            advice = "Write `unit`, or list this in the box beside the line above."
            scope.report(codes.MISPLACED, unit.keyword, message, advice)


def _check_distinct(scope: Scope, items: list[Item]) -> None:
    """A `recruit` line has to be able to pick out each item."""
    namesakes: dict[tuple[str, str], list[Item]] = {}
    for item in items:
        namesakes.setdefault((item.keyword, loosely(item.name)), []).append(item)
    for same in namesakes.values():
        for item in same[:_MOST_NAMESAKES][::-1]:
            if twin := next((it for it in same if it is not item and _hides(it, item)), None):
                scope.report(
                    codes.DUPLICATE_NAME,
                    item.span,
                    f"Nothing tells this {item} from another in its box.",
                    "Give each a `subtitle`, with a word that the other's lacks.",
                    Note(twin.span, "The other is here."),
                )
                break


def _hides(other: Item, item: Item) -> bool:
    has_its_markers = item.markers in (None, other.markers)
    return has_its_markers and words_of(item.subtitle) <= words_of(other.subtitle)


def _check_owners(scope: Scope, items: list[Item]) -> None:
    tiles = [each for each in items if each.keyword == "tile"]
    for item in items:
        if item.belongs_to is not None and not any(map(item.is_made_for, tiles)):
            lines = ast.only(ast.Remark, item.node.body)
            scope.report(
                codes.UNKNOWN_NAME,
                next(each.text for each in lines if each.keyword.text == "belongs to"),
                "No tile in this box has these words in its name and subtitle.",
                "Write the tile's name, and a word of its subtitle if another has that name.",
            )
