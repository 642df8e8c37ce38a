"""Making fixes, and applying them."""

import re
from collections.abc import Iterable

from .record import Edit, Fix
from .source import Span
from .wording import closest


def replacing(span: Span, text: str, *, certain: bool = False) -> Fix:
    title = f"Write `{text.strip()}`" if text.strip() else f"Remove `{span.text.strip()[:60]}`"
    return Fix(title, (Edit(span, text),), certain)


def guess(
    span: Span, written: str, known: Iterable[str], quote: str = "`"
) -> tuple[str, tuple[Fix, ...]]:
    """A "did you mean" and its fix, or nothing if no name is close. The span holds `written`."""
    meant = closest(written, known)
    if meant is None:
        return "", ()
    question = f"Did you mean {quote}{meant}{quote}?"
    # The span may be all of `"Pack"."Name"`, or a comment.
    edge = r'["“”„«»]' if quote == '"' else r"(?:^|$|[^\w-])"
    pattern = f"(?={edge}({re.escape(_escaped(written))}){edge})"
    places = [each.span(1) for each in re.finditer(pattern, span.text, re.I)]
    if not places:
        return question, ()
    start, end = (span.start + each for each in places[-1])
    edit = Edit(Span(span.source, start, end), _escaped(meant))
    return question, (Fix(f"Write {quote}{meant}{quote}", (edit,)),)


def _escaped(name: str) -> str:
    return name.replace("\\", "\\\\").replace('"', '\\"')


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits, which must not overlap, to a text."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda it: (it.span.start, it.span.end)):
        pieces += (text[done : edit.span.start], edit.text)
        done = edit.span.end
    return "".join([*pieces, text[done:]])
