"""Edits to a scenario's name, texts, sides and clock."""

from collections.abc import Sequence

from hon_dsl.editor.rename import RefusedError
from hon_dsl.syntax import ast

from . import lines
from .draft import Draft
from .spelling import cleaned, prose, string, word_for


def rename_scenario(draft: Draft, line: ast.Definition, name: str) -> None:
    draft.rename(line.name, cleaned(name))


def rename_pack(draft: Draft, _line: ast.Definition, name: str) -> None:
    draft.rename(_header(draft).name, cleaned(name))


def require(draft: Draft, _line: ast.Definition, pack: str, wanted: bool) -> None:
    header = _header(draft)
    found = [(it, each) for it in ast.only(ast.Requires, header.body) for each in it.packs]
    same = [(line, each) for line, each in found if each.text == pack]
    if wanted and not same:
        draft.apply(
            lines.after(found[-1][1], f", {string(pack)}")
            if found
            else lines.inserted_in(header, f"requires {string(pack)}")
        )
    for line, each in [] if wanted else same[:1]:
        is_alone = len(line.packs) == 1
        draft.apply(
            lines.removed(line, header) if is_alone else lines.removed_item(line, line.packs, each)
        )


def _header(draft: Draft) -> ast.Pack:
    if header := draft.cursor.pack.source.header:
        return header
    raise RefusedError("These files have no `pack` line.")


def set_number(draft: Draft, line: ast.Number, value: int) -> None:
    draft.replace(line, str(value))


def set_string(draft: Draft, line: ast.String, text: str) -> None:
    """Changes one string of a `text`, a `box` or a `tell`. A blank one goes, with its line."""
    parent = draft.parent(line)
    if cleaned(text):
        draft.replace(line, prose(text))
    elif isinstance(parent, ast.Note) and parent.texts[1:]:
        draft.apply(lines.removed_item(parent, parent.texts, line))
    else:
        draft.remove(parent)


def set_note(draft: Draft, line: ast.Node, keyword: str, text: str) -> None:
    """Gives a line its first note of that keyword, or changes it."""
    notes = ast.only(ast.Note, line.children())
    if same := [it for it in notes if it.keyword.text == keyword and not it.moment]:
        set_string(draft, same[0].texts[0], text)
    elif not cleaned(text):
        return
    elif isinstance(line, ast.Definition) and keyword != "text":
        draft.add(ast.Note, f"{keyword} {prose(text)}")
    else:
        draft.apply(lines.inserted_in(line, f"{keyword} {prose(text)}", first=True))


def add_side(draft: Draft, _line: ast.Definition, name: str) -> None:
    string(name)
    word = word_for(name, draft.taken_words(), "side")
    if found := draft.own(ast.Sides):
        draft.apply(lines.after(found[0].names[-1], f", {word}"))
    else:
        draft.add(ast.Sides, f"sides {word}")


def rename_side(draft: Draft, line: ast.Word, name: str) -> None:
    string(name)
    if word_for(name, (), "side") in set(draft.sides) - {line.text}:
        raise RefusedError(f"There is already a side called {cleaned(name)}.")
    draft.rename(line, word_for(name, draft.taken_words() - {line.text}, "side"))


def set_turns(draft: Draft, _line: ast.Definition, turns: int) -> None:
    if found := draft.own(ast.Turns):
        draft.replace(found[0].count, str(turns))
    else:
        draft.add(ast.Turns, f"turns {turns}")


def set_initiative(draft: Draft, _line: ast.Definition, side: str) -> None:
    if found := draft.own(ast.Initiative):
        draft.replace(found[0].side, side)
    else:
        draft.add(ast.Initiative, f"initiative {side}")


def use_rule(draft: Draft, _line: ast.Node, name: str, arguments: Sequence[str | int]) -> None:
    given = f"({', '.join(map(str, arguments))})" if arguments else ""
    draft.add(ast.Uses, f"uses rule {string(name)}{given}")


def set_argument(draft: Draft, line: ast.Expr, value: str | int) -> None:
    draft.replace(line, str(value))


def set_cards(draft: Draft, _line: ast.Definition, cards: int | None) -> None:
    """Sets the cards that each side draws at set-up."""
    deal = first_deal(draft)
    if deal and cards:
        draft.replace(deal.count, str(cards))
    elif deal:
        draft.remove(deal)
    elif cards:
        _add_to_setup(draft, f"draw {cards} cards")


def first_deal(draft: Draft) -> ast.Draw | None:
    draws = (it for block in draft.own(ast.Setup) for it in ast.only(ast.Draw, block.body))
    return next((it for it in draws if it.side is None and isinstance(it.count, ast.Number)), None)


def add_instruction(draft: Draft, _line: ast.Definition, side: str | None, text: str) -> None:
    _add_to_setup(draft, _tell(side, text))


def _add_to_setup(draft: Draft, step: str) -> None:
    if found := draft.own(ast.Setup):
        draft.add_under(found[-1], ast.Tell, step)
    else:
        draft.add(ast.Setup, "\n  ".join(["setup:", *step.split("\n")]))


def _tell(side: str | None, text: str) -> str:
    return f"tell {side} {prose(text)}" if side else f"tell {prose(text)}"


def set_listener(draft: Draft, line: ast.Tell, side: str | None) -> None:
    start = line.span.start + len("tell")
    draft.apply(lines.between(line, start, line.text.span.start, f" {side} " if side else " "))


def add_event(
    draft: Draft,
    _line: ast.Definition,
    edge: str,
    phase: str | None,
    turn: int | None,
    side: str | None,
    text: str,
) -> None:
    heading = f"at {_moment(edge, phase, turn)}:"
    draft.add(ast.Timed, "\n  ".join([heading, *_tell(side, text).split("\n")]))


def set_moment(draft: Draft, line: ast.Moment, **changes: str | int | None) -> None:
    now = moment_of(line) | changes
    part = f", part {line.part.value}" if line.part else ""
    draft.replace(line, _moment(now["edge"], now["phase"], now["turn"]) + part)


def moment_of(line: ast.Moment) -> dict[str, str | int | None]:
    return {
        "edge": line.edge.text,
        "phase": line.phase.text if line.phase else None,
        "turn": line.turns[0].value if line.turns else None,
    }


def _moment(edge: object, phase: object, turn: object) -> str:
    if phase:
        return f"{edge} {phase} phase" + (f", turn {turn}" if turn else "")
    return f"{edge} turn" + (f" {turn}" if turn else "")


EDITS = (
    rename_scenario, rename_pack, require, set_number, set_string, set_note, add_side, rename_side,
    set_turns, set_initiative, use_rule, set_argument, set_cards, add_instruction, set_listener,
    add_event, set_moment,
)  # fmt: skip
