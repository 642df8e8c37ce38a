"""Edits to a scenario's armies."""

from collections.abc import Iterator
from contextlib import contextmanager

from hon_dsl.model.symbols import notes, total_price
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast

from . import lines
from .draft import Draft
from .printed_names import reprint
from .spelling import cleaned, string
from .story import add_event, add_instruction


def add_entry(
    draft: Draft,
    line: ast.Entry | ast.Definition,
    side: str,
    keyword: str,
    name: str,
    copies: int | None = None,
    price: int | None = None,
) -> None:
    """Adds a line under another, or else to the top of that side's army."""
    written, is_new = _option(draft, name) if keyword == "option" else (string(name), False)
    add_line(draft, line, side, f"{keyword} {written}{_copies(copies)}{_price(price)}")
    if is_new:
        _declare_option(draft, written)


def add_line(draft: Draft, line: ast.Node, side: str, text: str) -> None:
    armies = [each for each in draft.own(ast.Army) if each.side.text == side]
    if isinstance(line, ast.Entry) or armies:
        draft.apply(lines.inserted_in(line if isinstance(line, ast.Entry) else armies[0], text))
    else:
        draft.add(ast.Army, f"army {side}:\n  {text}")


def add_reinforcements(
    draft: Draft, line: ast.Definition, side: str, name: str, turn: int, way: str
) -> None:
    """Adds a group, with the sentences that keep it back at set-up and bring it on."""
    add_entry(draft, line, side, "group", name)
    group = f"group {cleaned(name)}"
    add_instruction(draft, draft.scenario, side, f"Keep the {group} off the map until turn {turn}.")
    arrival = f"The {group} may enter by {cleaned(way).rstrip('.')}."
    add_event(draft, draft.scenario, "start of", None, turn, side, arrival)


def _option(draft: Draft, name: str) -> tuple[str, bool]:
    """Its name as the text has to have it, and whether nothing declares it yet."""
    options = draft.cursor.definitions("option")
    for spelling in (cleaned(name), cleaned(name).removesuffix("s")):
        if known := matching(spelling, options, lambda it: [it.name, *notes(it.body, "alias")]):
            return string(known[0].name), False
    return string(name), True


def _declare_option(draft: Draft, written: str) -> None:
    draft.apply(lines.inserted_after(draft.scenario, f"option {written}", apart=True))
    draft.remarks.append(f"The books have no option {written}, so it is now one of your own.")


def _copies(copies: int | None) -> str:
    return f" x{copies}" if copies and copies != 1 else ""


def _price(price: int | None) -> str:
    return "" if price is None else f" costs {price}"


def rename_entry(draft: Draft, line: ast.Entry, name: str) -> None:
    if line.keyword.text != "option" or line.body:
        reprint(draft, line.name, name)
        return
    written, is_new = _option(draft, name)
    draft.replace(line.name, written)
    if is_new:
        _declare_option(draft, written)


def set_copies(draft: Draft, line: ast.Entry, copies: int | None) -> None:
    end = (line.copies or line.name).span.end
    # With no count, a recruited option has the markers in its box, and those may be several.
    text = " x1" if copies == 1 and line.keyword.text == "recruit" else _copies(copies)
    draft.apply(lines.between(line, line.name.span.end, end, text))


def set_price(draft: Draft, line: ast.Entry | ast.Army, price: int | None) -> None:
    """Sets the price of a line, or the total that an army states."""
    if isinstance(line, ast.Army):
        old, before = line.total, line.side.span.end
    else:
        old, before = line.price, (line.copies or line.name, *line.qualifiers)[-1].span.end
    start = lines.end_of_word_before(line, old.span.start, 2) if old else before
    draft.apply(lines.between(line, start, old.span.end if old else start, _price(price)))


def add_ability(draft: Draft, line: ast.Entry, name: str) -> None:
    end = lines.head_end(line)
    draft.apply(lines.between(line, end, end, f", with {string(name)}"))


def remove_ability(draft: Draft, line: ast.AbilityRef) -> None:
    entry = draft.parent(line)
    start = lines.end_of_word_before(entry, line.span.start, 3)
    draft.apply(lines.between(line, start, line.span.end, ""))


def totals(draft: Draft) -> dict[str, int]:
    """What the lines of each side's army add up to."""
    part = draft.cursor.part
    armies = part.definition.armies if part else {}
    return {army.side.text: total_price(found) for army, found in armies.items()}


@contextmanager
def totals_kept_right(draft: Draft) -> Iterator[None]:
    """A stated total that was the sum of its lines before an edit is their sum afterwards too."""
    before = totals(draft)
    yield
    after = totals(draft)
    draft.apply(
        edit
        for army in draft.own(ast.Army)
        if army.total and army.total.value == before.get(side := army.side.text)
        if after.get(side, before[side]) != before[side]
        for edit in lines.replaced(army.total.span, str(after[side]))
    )


EDITS = (add_entry, add_reinforcements, rename_entry, set_copies, set_price, add_ability)
