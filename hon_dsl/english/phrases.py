"""Runs of words, some of which name something that has a page."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Symbol


class Mention(NamedTuple):
    text: str
    target: Definition | Symbol


Phrase = tuple[str | Mention, ...]


class Sentence(NamedTuple):
    words: Phrase
    parts: tuple["Sentence", ...] = ()
    """A list under it."""
    in_order: bool = False
    original: Phrase | None = None
    """Without its capital and full stop, for when it finishes another sentence."""


def say(*pieces: str | Mention | Phrase) -> Phrase:
    """Joins them, with no empty text and no two texts in a row."""
    said: list[str | Mention] = []
    text = ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
            continue
        for each in (piece,) if isinstance(piece, Mention) else piece:
            if isinstance(each, str):
                text += each
            else:
                said += (text, each) if text else (each,)
                text = ""
    return (*said, text) if text else tuple(said)


def plain(phrase: Phrase) -> str:
    text = ""
    for each in phrase:
        text += each if isinstance(each, str) else each.text
    return text


def listed(phrases: Iterable[Phrase], conjunction: str = "and") -> Phrase:
    items = list(phrases) or [()]
    if len(items) == 1:
        return items[0]
    *others, last = map(_as_one_item, items)
    # Long items need the comma to show where the last one starts.
    is_long = any(len(plain(each)) > 45 or f" {conjunction} " in plain(each) for each in others)
    separated = (piece for each in others[1:] for piece in (", ", each))
    return say(others[0], *separated, f"{',' * is_long} {conjunction} ", last)


def _as_one_item(item: Phrase) -> Phrase:
    """A name with a comma in it would look like two."""
    match item:
        case (Mention(text=name, target=Definition()),) if ", " in name:
            return quoted(item)
    return item


def restarted(phrase: Phrase, old: str, new: str) -> Phrase:
    """With other words in the place of those that it starts with."""
    left, rest = len(old), list(phrase)
    while rest and left > len(plain(tuple(rest[:1]))):
        left -= len(plain((rest.pop(0),)))
    if not rest:
        return say(new)
    if isinstance(first := rest[0], str):
        return say(new + first[left:], tuple(rest[1:]))
    text = new + first.text[left:]
    return say(first._replace(text=text) if text else "", tuple(rest[1:]))


def replaced(phrase: Phrase, old: str, new: Phrase) -> Phrase | None:
    """With other words for the first `old`, if it has one."""
    found = re.search(rf"(?<!\w){re.escape(old)}(?!\w)", plain(phrase))
    if found is None:
        return None
    before: list[str | Mention] = []
    left = found.start()
    for each in phrase:
        text = plain((each,))[:left]
        left -= len(text)
        before.append(each._replace(text=text) if text and isinstance(each, Mention) else text)
    return say(*before, new, restarted(phrase, plain(phrase)[: found.end()], ""))


def without(start: str, phrase: Phrase) -> Phrase:
    return restarted(phrase, start, "") if plain(phrase).startswith(start) else phrase


def without_ending(phrase: Phrase, ending: Phrase) -> Phrase | None:
    tail = f" {plain(ending)}"
    if phrase and isinstance(last := phrase[-1], str) and last.endswith(tail):
        return say(phrase[:-1], last.removesuffix(tail))
    return None


def quoted(phrase: Phrase) -> Phrase:
    return phrase if plain(phrase).startswith("“") else say("“", phrase, "”")


def capitalised(phrase: Phrase) -> Phrase:
    text = plain(phrase)
    start = text[:2] if text[:1] in "“(" else text[:1]
    return restarted(phrase, start, start.upper())


def sentence(*pieces: str | Mention | Phrase) -> Sentence:
    words = capitalised(say(*pieces))
    is_closed = plain(words).endswith((".", "!", "?", ".”", "?”", "!”"))
    return Sentence(words if is_closed else say(words, "."), original=say(*pieces))


def heading(words: Phrase, parts: Iterable[Sentence], *, in_order: bool = False) -> Sentence:
    return Sentence(say(capitalised(words), ":"), tuple(parts), in_order)


def as_lines(
    sentences: Iterable[Sentence], depth: int = 0, numbered: bool = False
) -> Iterator[str]:
    for number, each in enumerate(sentences, 1):
        marker = "" if depth == 0 else f"{number}. " if numbered else "- "
        yield "   " * max(depth - 1, 0) + "  " * bool(depth) + marker + plain(each.words)
        yield from as_lines(each.parts, depth + 1, each.in_order)
