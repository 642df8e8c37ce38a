"""Edits to a pack's counters. Each is named by its `name` and its `side`, and has no address."""

from hon_dsl.diagnostics import Edit, Span
from hon_dsl.editor.rename import RefusedError
from hon_dsl.model.cardboard.counters import namesakes, printed_on
from hon_dsl.model.symbols import Kind
from hon_dsl.syntax import ast

from . import lines
from .cardboard import declare, is_own
from .draft import Draft
from .spelling import cleaned, string

_WIDEST_LINE = 100
_CONTINUATION = "\n    "


def _own_counter(draft: Draft, name: str, side: str | None) -> ast.Counter:
    for each in reversed(namesakes(draft.cursor.pack, name)):
        if (each.name, each.side) == (name, side or "") and is_own(draft, each.node):
            return each.node
    raise RefusedError(f'This pack has no counter called "{name}".')


def add_counter(
    draft: Draft, _line: ast.Definition, name: str, side: str | None, kind: str
) -> None:
    owner = f" for {side}" if side else ""
    declare(draft, ast.Counter, f"counter {string(name)}{owner}: {kind}")


def remove_counter(draft: Draft, _line: ast.Definition, name: str, side: str | None) -> None:
    counter = _own_counter(draft, name, side)
    if counter.names[1:]:
        written = next(each for each in counter.names if each.text == name)
        draft.apply(lines.removed_item(counter, counter.names, written))
    else:
        draft.apply(lines.removed(counter, None))


def set_counter_kind(
    draft: Draft, line: ast.Definition, name: str, side: str | None, kind: str
) -> None:
    """The values that the new kind does not have go."""
    cursor, piece = draft.cursor, _own_counter(draft, name, side).piece
    new = next((it for it in cursor.vocabulary() if isinstance(it, Kind) and it.word == kind), None)
    if not (new and piece.kind):
        raise RefusedError("Change that in the text.")
    kept = {each.word for each in printed_on(cursor.pack, new)} | {"width", "height"}
    for word in [each.name.text for each in ast.only(ast.Setting, piece.details)]:
        if word not in kept:
            set_counter_value(draft, line, name, side, word, None)
    draft.replace(_own_counter(draft, name, side).piece.kind or piece, kind)


def set_counter_value(
    draft: Draft, _line: ast.Definition, name: str, side: str | None, word: str, text: str | None
) -> None:
    """`text` is the value as the language writes it. With none, the counter no longer says."""
    counter, value = _own_counter(draft, name, side), cleaned(text or "")
    # A combat value is printed with its sign.
    value = value.removeprefix("+")
    settings = ast.only(ast.Setting, counter.piece.details)
    if "#" in value:
        raise RefusedError("A value cannot have a `#` in it.")
    if setting := next((each for each in settings if each.name.text == word), None):
        if value:
            draft.replace(setting.value, value)
        else:
            draft.apply(lines.removed_item(counter, (counter.piece, setting), setting))
    elif value:
        last = settings[-1] if settings else counter.piece.counter or counter.piece.kind
        _append(draft, last or counter.piece, f"{word} {value}")


def _append(draft: Draft, last: ast.Node, words: str) -> None:
    source, _, end = last.span
    line = source.lines[source.place(end)[0] - 1]
    gap = " " if len(line) + len(words) < _WIDEST_LINE else _CONTINUATION
    draft.apply([Edit(Span(source, end, end), f",{gap}{words}")])


def add_counter_ability(
    draft: Draft, _line: ast.Definition, name: str, side: str | None, ability: str, figures: str
) -> None:
    piece = _own_counter(draft, name, side).piece
    brackets = f"({cleaned(figures)})" if cleaned(figures) else ""
    _append(draft, piece.children()[-1], f"with {string(ability)}{brackets}")


def remove_counter_ability(
    draft: Draft, _line: ast.Definition, name: str, side: str | None, number: int
) -> None:
    counter = _own_counter(draft, name, side)
    details = counter.piece.details
    gone, *later = ast.only(ast.AbilityRef, details)[number:]
    # A further name may lean on this one's `with`, which then has to stay.
    between = gone.span.source.text[gone.span.end : later[0].span.start] if later else ""
    if later and details[details.index(gone) + 1] is later[0] and "with" not in between.lower():
        draft.apply(lines.between(counter, gone.span.start, later[0].span.start, ""))
        return
    back = gone.span.source.text[lines.end_of_word_before(counter, gone.span.start) - 1] != ","
    start = lines.end_of_word_before(counter, gone.span.start, 2 + back)
    draft.apply(lines.between(counter, start, gone.span.end, ""))


EDITS = (
    add_counter, remove_counter, set_counter_kind, set_counter_value, add_counter_ability,
    remove_counter_ability,
)  # fmt: skip
