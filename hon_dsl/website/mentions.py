"""Finds the names of rules in an author's text, so that they can be links."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hon_dsl.english import Mention, Phrase
from hon_dsl.model import Model
from hon_dsl.model.builtins import PHASES
from hon_dsl.model.namespace import nearest
from hon_dsl.model.symbols import Definition, Pack, notes
from hon_dsl.runtime.names import exactly_as

_TOKEN = re.compile(r"[^\W_]+|\S")
_ENDS_A_SENTENCE = frozenset(".!?:•")
_OPENS = frozenset("\"'“‘([-*")


class _Spelling(NamedTuple):
    tokens: tuple[str, ...]
    definition: Definition
    rank: int
    """A name is preferred to an alias, and both to their plurals and singulars."""


def with_mentions(model: Model, text: str, pack: Pack, about: Definition | None = None) -> Phrase:
    """A pack's text, word for word, with a `Mention` for each definition that it names.

    A name needs its capitals, so "charge" is not Charge. `about` is the definition that the text
    belongs to, which is never mentioned. A name that could mean two definitions is left as text.
    """
    found = list(_TOKEN.finditer(text))
    tokens = [exactly_as(each[0]) for each in found]
    pieces: list[str | Mention] = []
    at = done = 0
    while at < len(tokens):
        spellings = _longest(pack, tokens, at)
        end = at + (len(spellings[0].tokens) if spellings else 1)
        target = _meant(model, spellings, tokens[end : end + 1], pack, about)
        if target and (end - at > 1 or _is_a_name(model, text, found, at, target, about)):
            start, stop = found[at].start(), found[end - 1].end()
            pieces += text[done:start], Mention(text[start:stop], target)
            done = stop
        at = end
    return tuple(each for each in (*pieces, text[done:]) if each)


def _longest(pack: Pack, tokens: list[str], at: int) -> list[_Spelling]:
    """The longest spellings that start at a token."""
    key = tuple(each.casefold() for each in tokens[at : at + 2])
    fitting = [
        spelling
        for each in (*pack.sees, pack)
        for start in {key, key[:1]}
        for spelling in _spellings(each).get(start, ())
        if _fits(spelling.tokens, tokens[at : at + len(spelling.tokens)])
    ]
    most = max((len(each.tokens) for each in fitting), default=0)
    return [each for each in fitting if len(each.tokens) == most]


def _fits(name: tuple[str, ...], written: list[str]) -> bool:
    if [each.casefold() for each in name] != [each.casefold() for each in written]:
        return False
    pairs = list(zip(name, written, strict=True))
    # A word in capitals throughout is a label on a counter.
    if any(other.isupper() and len(other) > 1 and not it.isupper() for it, other in pairs):
        return False
    lost = [it[0].isupper() and not other[0].isupper() for it, other in pairs]
    # The capital of "Fog of war" is only a heading's, and a sentence drops it.
    is_a_heading = len(name) > 1 and name[-1].islower()
    return not any(lost[is_a_heading:])


@lru_cache(maxsize=64)
def _spellings(pack: Pack) -> dict[tuple[str, ...], list[_Spelling]]:
    """The spellings that one pack gives, by their first two tokens."""
    found: dict[tuple[str, ...], list[_Spelling]] = {}
    for part in pack.parts:
        names = [(0, part.definition.name), *((1, each) for each in notes(part.body, "alias"))]
        for rank, name in names:
            for is_bent, form in enumerate(_forms(exactly_as(name))):
                if any(map(str.isalpha, form)):
                    tokens = tuple(_TOKEN.findall(form))
                    spelling = _Spelling(tokens, part.definition, rank + 2 * is_bent)
                    found.setdefault(tuple(map(str.casefold, tokens[:2])), []).append(spelling)
    return found


def _forms(name: str) -> Iterator[str]:
    yield name
    if name[-1:].islower():
        yield name.removesuffix("s") if name.endswith("s") else f"{name}s"


def _meant(
    model: Model, spellings: list[_Spelling], after: list[str], pack: Pack, about: Definition | None
) -> Definition | None:
    """Chooses among namesakes: by a kind that follows, then by spelling, then by the code."""
    kind = after[0].removesuffix("s") if after else ""
    spellings = [each for each in spellings if each.definition.kind == kind] or spellings
    if not spellings or any(each.definition is about and each.rank < 2 for each in spellings):
        return None
    best = min(each.rank for each in spellings)
    rivals = list(dict.fromkeys(each.definition for each in spellings if each.rank == best))
    if len(rivals) > 1:
        rivals = list(_related(model, about, rivals)) or rivals
    (_, first), *others = nearest([(each.pack, each) for each in rivals], pack)
    return None if others or first is about else first


def _related(
    model: Model, about: Definition | None, others: Iterable[Definition]
) -> Iterator[Definition]:
    reasons = model.graph.reasons
    return (each for each in others if about and (reasons(about, each) or reasons(each, about)))


def _is_a_name(
    model: Model,
    text: str,
    tokens: list[re.Match[str]],
    at: int,
    target: Definition,
    about: Definition | None,
) -> bool:
    """Whether one word is a name, where its capital could have another cause."""

    def opens_a_sentence(index: int) -> bool:
        while index and tokens[index - 1][0] in _OPENS:
            index -= 1
        gap = text[tokens[index - 1].end() : tokens[index].start()]
        return not index or tokens[index - 1][0] in _ENDS_A_SENTENCE or gap.count("\n") > 1

    word, before = tokens[at][0], tokens[at - 1][0] if at else ""
    following = tokens[at + 1][0] if at + 1 < len(tokens) else ""
    if not word[0].isupper():
        return False
    if following.removesuffix("s") == target.kind:
        return True
    is_related = any(_related(model, about, [target]))
    # A rule may be named after a phase, but "the Order phase" is not about an ability.
    if word.lower() in PHASES and target.kind != "rule":
        return is_related and following != "phase"
    # In "Heavy Howitzer", the word is part of another name.
    if following[:1].isupper() or (before[:1].isupper() and not opens_a_sentence(at - 1)):
        return False
    return not opens_a_sentence(at) or (is_related and target.kind != "scenario")
