"""Runs of words, some of which name something that has a page."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Symbol

_BARE_COMMA = re.compile(r",(?![^(]*\))")


class Mention(NamedTuple):
    text: str
    target: Definition | Symbol


Phrase = tuple[str | Mention, ...]


class Sentence(NamedTuple):
    words: Phrase
    parts: tuple["Sentence", ...] = ()
    """The list that stands under it."""
    in_order: bool = False
    code: str = ""
    """The lines that could not be put into words. A page shows them in a closed fold."""
    has_lead: bool = False
    """Whether it starts with a heading and a colon, and so cannot follow another."""


def say(*pieces: str | Mention | Phrase) -> Phrase:
    """Joins the pieces, leaving no empty text and no two texts in a row."""
    said: list[str | Mention] = []
    for piece in pieces:
        for each in (piece,) if isinstance(piece, str | Mention) else piece:
            if isinstance(each, str) and said and isinstance(said[-1], str):
                said[-1] += each
            elif each:
                said.append(each)
    return tuple(said)


def plain(phrase: Phrase) -> str:
    return "".join(each if isinstance(each, str) else each.text for each in phrase)


def joined(separator: str, phrases: Iterable[Phrase]) -> Phrase:
    return say(*[piece for each in phrases for piece in (separator, each)][1:])


def listed(phrases: Iterable[Phrase], conjunction: str = "and") -> Phrase:
    *others, last = list(phrases) or [()]
    # A name with commas in it would look like three items.
    comma = "; " if any(_BARE_COMMA.search(plain(it)) for it in (*others, last)) else ", "
    link = f"{comma.strip(', ')} {conjunction} "
    return say(joined(comma, others), link, last) if others else last


def capitalised(phrase: Phrase) -> Phrase:
    if not phrase:
        return phrase
    first = phrase[0]
    text = first if isinstance(first, str) else first.text
    text = text[:1].upper() + text[1:]
    return (text if isinstance(first, str) else first._replace(text=text), *phrase[1:])


def sentence(*pieces: str | Mention | Phrase) -> Sentence:
    words = capitalised(say(*pieces))
    is_closed = plain(words).endswith((".", "!", "?", ".”", "?”", "!”"))
    return Sentence(words if is_closed else say(words, "."))


def heading(words: Phrase, parts: Iterable[Sentence], *, in_order: bool = False) -> Sentence:
    """A heading over a list. A lone sentence follows the colon instead."""
    head, under = say(capitalised(words), ":"), tuple(parts)
    if len(under) == 1 and not under[0].parts and not under[0].has_lead:
        return under[0]._replace(words=say(head, " ", under[0].words), has_lead=True)
    return Sentence(head, under, in_order and len(under) > 1)
