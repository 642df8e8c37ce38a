"""The identity of a quoted declaration, and finding things by what they are called."""

import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple, TypeVar

from .errors import UnknownNameError

T = TypeVar("T")

# Unicode does not take these apart, but people who cannot type them do.
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})

_TYPOGRAPHY = str.maketrans("‘’ʼ“”„‐‑‒–—−\u00a0\u202f", "'''\"\"\"------  ")


CLASS_ORDER = ("rule", "ability", "card", "option", "scenario")
"""The kinds of declaration, in the order that their clauses run."""


class Name(NamedTuple):
    kind: str
    """The declaring keyword."""
    name: str
    pack: str
    """Empty for a card or an ability that an app gave, and that no pack declares."""

    def __str__(self) -> str:
        return self.name

    def __deepcopy__(self, copies: object) -> "Name":
        return self


def exactly_as(name: str) -> str:
    """A name without the differences that come from how it was typed and saved."""
    if not isinstance(name, str):
        raise TypeError(f"A name is a string, not {name!r}")
    return name if name.isascii() else unicodedata.normalize("NFC", name).translate(_TYPOGRAPHY)


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """A name without its case, accents, spacing and punctuation."""
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", exactly_as(name))))
    return bare.casefold().translate(_LIGATURES) or name


def matching(written: str, items: Iterable[T], spellings: Callable[[T], Iterable[str]]) -> list[T]:
    """The items with exactly that spelling or, failing any, with a loosely equal one."""
    candidates = list(items)
    return [
        each for each in candidates if exactly_as(written) in map(exactly_as, spellings(each))
    ] or [each for each in candidates if loosely(written) in map(loosely, spellings(each))]


def with_article(noun: str) -> str:
    vowel = noun[:1] in "aeiou" and not noun.startswith("uni")
    return f"an {noun}" if vowel else f"a {noun}"


def guess(written: str, known: Iterable[str]) -> str | None:
    names, part = sorted(known), loosely(written)
    close = get_close_matches(written, names, n=1) or [
        each for each in names if len(part) > 3 and part in loosely(each)
    ]
    return close[0] if close else None


def unknown(what: str, written: str, known: Iterable[str]) -> UnknownNameError:
    advice = f' Did you mean "{close}"?' if (close := guess(written, known)) else ""
    return UnknownNameError(f'There is no {what} called "{written}".{advice}')
