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


class Name(NamedTuple):
    kind: str
    """The declaring keyword."""
    name: str
    pack: str

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """A name without its case, accents, spacing and punctuation."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", name) if char.isalnum())
    return bare.casefold().translate(_LIGATURES) or name


def matching(written: str, items: Iterable[T], spellings: Callable[[T], Iterable[str]]) -> list[T]:
    """The items with exactly that spelling or, failing any, with a loosely equal one."""
    candidates = list(items)
    return [each for each in candidates if written in spellings(each)] or [
        each for each in candidates if loosely(written) in map(loosely, spellings(each))
    ]


def unknown(what: str, written: str, known: Iterable[str]) -> UnknownNameError:
    close = get_close_matches(written, sorted(known), n=1)
    guess = f' Did you mean "{close[0]}"?' if close else ""
    return UnknownNameError(f'There is no {what} called "{written}".{guess}')
