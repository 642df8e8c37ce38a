"""What else a mended line could have meant. A fix is certain only if there is nothing else.

Each function gives the sentence that names the other reading, or an empty one.
"""

import re

from .operands import ARITHMETIC, COMPARISONS, JOINERS, Operand, Words, is_text

_OPEN_ENDED = (
    "more", "less", "fewer", "higher", "lower", "greater", "better", "worse", "over", "under",
    "above", "below", "later", "earlier", "after", "before", "so",
)  # fmt: skip


def of_line(words: Words) -> str:
    """Finds anything in a line that parses in one way, but reads aloud in another."""
    return next(filter(None, (_at(words, each) for each in range(len(words)))), "")


def _at(words: Words, index: int) -> str:
    before, word, following = (words.at(index + each) for each in (-1, 0, 1))
    if word in ("-", "/") and before.isdigit():
        first = index - 1 - words.is_sign(index - 2)
        last = index + 1 + (following == "-")
        is_alone = words.at(first - 1) not in (*ARITHMETIC, "..")
        if is_alone and words.at(last).isdigit() and words.at(last + 1) not in ("*", "/"):
            low, high = _joined(words, first, index), _joined(words, index + 1, last + 1)
            if word == "/":
                return f"`{low}/{high}` divides. For either number, write `in [{low}, {high}]`."
            return f"`{low}-{high}` subtracts. A range is written `{low}..{high}`."
    if word == "," and words.at(index - 2) in ("==", "!=") and (before + following).isdigit():
        return f"For one of several values, write `in [{before}, {following}]`."
    if word not in ("and", "or") or _lists_turns(words, index):
        return ""
    if before.isdigit() and following in _OPEN_ENDED:
        return f"For `{before} {word} {following}`, compare with `>=` or `<=`."
    if not _is_literal(words.at(index + 1 + (following == "-"))):
        return ""
    left, right = (words.at(words.operand(index, step).beyond) for step in (-1, 1))
    may_be_listed = _is_literal(before) and (
        left not in COMPARISONS or (left, word) == ("==", "or")
    )
    if may_be_listed or right not in COMPARISONS:
        return f"`{word}` joins whole tests. For one of several values, write, say, `in [2, 3]`."
    return ""


def _is_literal(word: str) -> bool:
    return word[:1].isdigit() or word in ("yes", "no") or is_text(word)


def _joined(words: Words, start: int, stop: int) -> str:
    return "".join(map(words.at, range(start, stop)))


def _lists_turns(words: Words, index: int) -> bool:
    while words.at(index) == "or" and words.at(index - 1).isdigit():
        index -= 2
    return words.at(index) == "turn" and words.at(index + 1).isdigit()


def range_mark(words: Words, right: Operand) -> int | None:
    """The index of the mark or word that could make this operand a range."""
    marks = (at for at, word in right.words.items() if word in ("-", "to", ".."))
    return next((each for each in marks if not words.is_sign(each)), None)


def of_equality(words: Words, first: int, last: int) -> str:
    """Finds another reading when the words from `first` to `last` become `==` or `!=`."""
    left, right = words.operand(first, -1), words.operand(last, 1)
    if words.at(last + 1) == "[" and words.at(last + 2) != "]":
        return "To test for one item of the list, write `in` instead."
    if left.is_amount or right.is_amount or left.is_quoted or right.is_quoted:
        return ""
    joiner = left.beyond - (words.at(left.beyond) == "not")
    if (
        words.at(joiner) in JOINERS
        and words.at(words.operand(joiner, -1).beyond) not in COMPARISONS
    ):
        return (
            f"That compares only what comes after the `{words.at(joiner)}`. "
            "To test what comes before it in the same way, compare that too."
        )
    if words.at(right.beyond) in JOINERS and words.at(last + 1) not in ("yes", "no"):
        return (
            f"That compares only what comes before the `{words.at(right.beyond)}`. "
            "To compare with all that follows, put that in parentheses."
        )
    return ""


def of_assignment(words: Words, index: int) -> str:
    """Finds another reading when a `==` becomes the `=` that gives a value."""
    rest = [words.at(each) for each in words.level(index, 1)]
    item = set(rest[: rest.index(",")] if "," in rest else rest)
    if item & {"=", "=="} or (words.at(0) in ("given", "play") and item & set(JOINERS)):
        return "All that follows is then one value. For a second name, use a comma or a new line."
    return ""


def of_arrow(words: Words, first: int, last: int) -> str:
    """Finds another reading when a `=>` becomes `>=`."""
    if words.operand(first, -1).is_amount or words.operand(last, 1).is_amount:
        return ""
    return "If it means that one test implies the other, write `not one or other`."


def of_range(written: str) -> str:
    """Finds another reading when the dash or `to` between two numbers becomes `..`."""
    plain = re.sub(r"[^\w\s]", "-", written.lower())
    ends = re.fullmatch(r"(-?\s*[0-9]+)(\s*(?:-|to)\s*)(-?\s*[0-9]+)", plain)
    if not ends:
        return ""
    low, high = (int(re.sub(r"\s", "", each)) for each in (ends[1], ends[3]))
    # In `0--4` both marks may be one long dash, and in `-3 -1` the one mark may be a minus.
    has_loose_sign = ends[2] == "-" if ends[3][0] == "-" else re.fullmatch(r"\s+-", ends[2])
    if has_loose_sign and low <= -high:
        return f"If the dash is meant otherwise, write `{low}..{-high}`."
    if low > high:
        return f"The smaller end comes first, so you may mean `{high}..{low}`."
    return ""
