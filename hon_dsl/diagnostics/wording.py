"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

# Comparing against every name of a huge pack, for every mistake in it, would be quadratic.
_MOST_COMPARED = 600
_BUDGET = 41_000
_INITIALS = ("usa", "ussr")


def spaced(word: str) -> str:
    return word.replace("_", " ").strip() or word


def side_name(word: str) -> str:
    """A word that is too short or has too few vowels to be a name is taken for initials."""
    is_initials = len(word) <= 4 and not re.search("[^aeiou][aeiou][a-z]|^[aeiou]..", word)
    return word.upper() if is_initials or word in _INITIALS else spaced(word).title()


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def one_line(text: str, longest: int | None = None) -> str:
    """The text with single spaces for its white space, and cut short with `…` if it is too long."""
    text = " ".join(text.split())
    return text if longest is None or len(text) <= longest else f"{text[:longest]}…"


def did_you_mean(written: str, known: Iterable[str], quote: str = "`") -> str:
    """A question that names the closest known spelling, or nothing if none is close."""
    meant = closest(written, known)
    return "" if meant is None else f"Did you mean {quote}{meant}{quote}?"


def closest(written: str, known: Iterable[str]) -> str | None:
    spellings = {name.casefold(): name for name in islice(known, _MOST_COMPARED)}
    wanted = written.casefold()
    letters = set(wanted)
    # A true comparison can take the cube of the length, so only likely names get one.
    likely = sorted(
        spellings, key=lambda it: (abs(len(it) - len(wanted)) + len(letters ^ set(it[:200])), it)
    )
    room = _BUDGET // (len(wanted) + 1) ** 2
    close = get_close_matches(wanted, likely[:room], n=1, cutoff=0.72)
    return spellings[close[0]] if close else None


def abridged(lines: Sequence[str], most: int) -> list[str]:
    return [*lines[:most], f"and {len(lines) - most} more"] if len(lines) > most else [*lines]


def as_written(word: str) -> str:
    """A side's own state or fact as a pack writes it, which is `vp(us)` for `vp.us`."""
    name, dot, side = word.partition(".")
    return f"{name}({side})" if dot else word
