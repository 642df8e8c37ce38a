"""Mends a comparison that is written with the wrong sign, or in words."""

from . import ambiguity
from .mistake import Mistake

_LONGEST_SHOWN = 40


def compare_with(
    mistake: Mistake, first: int, last: int, sign: str, *, is_sure: bool, advice: str = ""
) -> str:
    """Offers `sign` for the lexemes between those offsets. Returns the advice and any doubt."""
    words, index = mistake.words, mistake.index
    doubt = ""
    if sign in ("==", "!="):
        if choice := _as_a_range(mistake, first, last, sign):
            return choice
        doubt = ambiguity.of_equality(words, index + first, index + last)
    elif words.at(index + first) + words.at(index + last) == "=>":
        doubt = ambiguity.of_arrow(words, index + first, index + last)
    mistake.offer_fix(first, last, sign, certain=is_sure and not doubt)
    return f"{advice or f'Write `{sign}`.'} {doubt}".rstrip()


def _as_a_range(mistake: Mistake, first: int, last: int, sign: str) -> str:
    """Offers a range too: `crossed is 2-4` is likelier a range than -2, but may be either."""
    words, lexemes = mistake.words, mistake.lexemes
    right = words.operand(mistake.index + last, 1)
    mark = ambiguity.range_mark(words, right)
    places = [at for at in right.words if not lexemes[at].terminals[0].endswith("STRING")]
    if mark is None or not places[0] < mark < places[-1]:
        return ""
    low, high = (
        mistake.source.text[lexemes[start].start : lexemes[end].end]
        for start, end in ((places[0], mark - 1), (mark + 1, places[-1]))
    )
    test = "in" if sign == "==" else "not in"
    mistake.offer_fix(first, places[-1] - mistake.index, f"{test} {low}..{high}")
    if len(low + high) > _LONGEST_SHOWN or "\n" in low + high:
        low = high = "…"
    if words.at(mark) != "-":
        return f"Write `{test} {low}..{high}`, which includes both ends."
    mistake.offer_fix(first, last, sign)
    return f"Write `{test} {low}..{high}` for a range, or `{sign} {low} - {high}` to subtract."
