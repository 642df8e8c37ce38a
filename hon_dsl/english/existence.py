"""Statements that there are none of some things, or that someone has so many."""

import re
from dataclasses import replace

from . import inflection
from .claims import Claim, agreeing
from .phrases import Mention, Phrase, plain, say, without


def there_is_no(things: Phrase, *, several: bool = False) -> Claim:
    several = several and inflection.is_plural(plain(things))
    some = "are" if several else f"is {inflection.article(plain(things))}"
    if inflection.is_uncounted(plain(things)) and not (several or "craft" in plain(things)):
        some = "is"
    if some == "is an" and plain(things).startswith("other "):
        return Claim(say("there is no ", things), "", opposite=say("there is an", things))
    words = say(f"there {'are' if several else 'is'} no ", things)
    return Claim(words, "", opposite=say(f"there {some} ", things))


def none_of(amount: Phrase) -> Claim | None:
    """That it is 0, if it is a count of things."""
    things = without("the number of ", amount)
    if things == amount or ", " in plain(things):
        return None
    return lacks(things) or not_had(things) or there_is_no(things, several=True)


def having(count: Phrase, sign: str, figure: str) -> Claim | None:
    """`the unit has exactly 2 steps`, for the number of the unit's steps."""
    found = re.fullmatch(r"the number of (\w+(?: \w+){0,2})'s? ([\w ]+s)", plain(count))
    if not (found and figure.isdigit()) or inflection.is_qualified(found[1] + " " + found[2]):
        return None
    things = inflection.without_s(found[2]) if figure == "1" else found[2]
    bound = "exactly" if sign == "==" else "at least"
    return agreeing(say(found[1]), "has", f" {bound} {figure} {things}")


def lacks(things: Phrase, *, article: bool = False) -> Claim | None:
    """`the unit has no markers`, from `the unit's markers` or `markers of the unit`."""
    owner, *rest = inflection.OWNS.split(plain(things), maxsplit=1)
    owned = "".join(rest)
    who = say(owner)
    if not (owned and len(owner.split()) <= 3):
        owned, owns, owner = plain(things).partition(" of ")
        who = without(owned + owns, things)
        if inflection.is_qualified(owned) or not owner.startswith(
            ("the ", "this ", "that ", "what ")
        ):
            return None
    some = agreeing(who, "has", " ", inflection.indefinite(owned) if article else owned)
    return replace(some, holds=False, opposite=say(who, f" {some.verb} no {owned}"))


def not_had(things: Phrase) -> Claim | None:
    """`the unit carries no keys`, from `keys that the unit carries`."""
    found = re.fullmatch(r"(.+?) (?:that|which) (th(?:e|is|at) \w+) (\w+[^s]s)", plain(things))
    if found is None or re.search(" (?:that|which|who|whose|where) |,", found[1]):
        return None
    owned, who, verb = found.groups()
    target = next((each.target for each in things[:1] if isinstance(each, Mention)), None)
    what = Mention(owned, target) if target else owned
    none = say(f"{who} {verb} no ", what)
    return Claim(say(who), verb, say(" ", what), holds=False, opposite=none)
