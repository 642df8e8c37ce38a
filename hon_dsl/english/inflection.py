"""Enough English grammar to bend the words that authors write."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

MODALS = ("can", "may", "must", "could", "would", "will")
AUXILIARIES = ("is", "are", "was", "were", "has", "have", *MODALS)

NATIONALITIES = (
    "allied", "american", "british", "canadian", "english", "french", "german", "italian",
    "japanese", "polish", "russian", "soviet",
)  # fmt: skip

_INITIALS = ("us", "uk", "usa", "ussr")
OWNS = re.compile("'s |(?<=s)' ")
_BASES = {"is": "be", "are": "be", "has": "have", "does": "do", "goes": "go"}
_PLURAL_VERBS = {"is": "are", "was": "were"}
_UNCHANGING = ("infantry", "dice", "craft", "terrain", "wire", "Wire")
_PEOPLES = ("british", "english", "french", "japanese", "polish")
_WITH_THE = ("axis", "commonwealth", "empire", "resistance", *_PEOPLES)
PREPOSITIONS = (
    "of|off|on|in|at|for|to|by|from|with|within|without|against|around|beside|between|under|"
    "across|aboard|beyond|behind|inside|into|along|near|next to|over|through|past|per"
)
_BEFORE_AN_ARTICLE = re.compile("|".join(("", PREPOSITIONS, *AUXILIARIES, r"\w+ed")))
_ENDS_A_NOUN = re.compile(
    rf" (?:{PREPOSITIONS}|and|that|which|who|whose|where|still|straight|open to|so)\b(?!-)"
    r"|[,:{]| \(|(?<=s) (?:[a-z]{3,}ed|swept|left|held|lost|begun|taken|won|alive|sunk|blown)\b"
)
_PLURAL_CLAUSE = re.compile(
    r"(?<! in )(?<! of )(?<! at )(?<! on )(?<! to )(?<!which )"
    r"\b(?:that|who|which) (?!the |this |that |an? |any |its? |[A-Z“])|, |\b(?:and|their|them)\b"
)
_OWN_VERB = re.compile(
    r" (?:that|who) (?!(?:the|this|that|an?|any|its?|no|each|every|some|still|now|also) )"
    r"([a-z]+)(?<![^s]s)\b"
)
_SINGULAR_VERBS = {"are": "is", "have": "has", "were": "was", "do": "does", "go": "goes"}
PAST = re.compile(
    r"\w{2,}(?<!e)ed|got|had|left|lost|made|set|held|won|spent|fell|took|came|went|blew|found|"
    r"kept|laid|shot|hit|cut|put|met|built|caught|brought|fought|sent|stood|struck|swept|fled|led"
)
_PARTICIPLE = re.compile(
    rf"{PAST.pattern}|\w+eed|been|come|begun|run|gone|done|sunk|dug|"
    r"(?!(?:ten|seven|eleven|open|green|wooden|\w*men|\w+teen|own|town)$)\w+(?:en|wn)"
)


class Singular(NamedTuple):
    """How the start of a plural noun phrase changes, to speak of one."""

    old: str
    noun: str
    verb: str = ""
    """That of its relative clause."""

    @property
    def new(self) -> str:
        return f"{self.noun} {self.old.split()[-2]} {self.verb}" if self.verb else self.noun


def spaced(word: str) -> str:
    return word.replace("_", " ").strip() or word


def in_words(word: str, sides: Collection[str] = ()) -> str:
    """`the US score`, `zone B` and `German losses` keep their capitals."""
    parts = spaced(word).split(" ")

    def spelt(before: str, part: str, after: str) -> str:
        if part in sides or part in NATIONALITIES or (part in _INITIALS and not before):
            return side_name(part)
        is_article = part == "a" and after and _BEFORE_AN_ARTICLE.fullmatch(before)
        return part.upper() if len(part) == 1 and not is_article else part

    return " ".join(map(spelt, ["", *parts], parts, [*parts[1:], ""]))


def title_of(word: str, sides: Collection[str] = ()) -> str:
    text = in_words(word, sides)
    return text[:1].upper() + text[1:]


def article(noun: str) -> str:
    vowel = re.match("[aeiou]|[FHLMNRSX][A-Z0-9]|8", noun) or re.match("[AEIO]", noun)
    return "an" if vowel and not re.match("uni|use|one", noun) else "a"


def indefinite(noun: str) -> str:
    return f"some {noun}" if is_plural(noun) else f"{article(noun)} {noun}"


@lru_cache(maxsize=4096)
def _head(words: str) -> str:
    """A noun phrase, up to whatever qualifies its noun."""
    return _ENDS_A_NOUN.split(words, maxsplit=1)[0]


@lru_cache(maxsize=4096)
def is_plural(words: str) -> bool:
    head = OWNS.split(_head(words))[-1].lower().split()
    if words.startswith(("what ", "how ", "whether ", "whoever ", "“")) or (
        words[:1].isupper() and " " not in words
    ):
        return False
    if not head or head[0] in ("a", "an", "this", "that"):
        return False
    if head[:-1] == ["the"] and head[-1] in _PEOPLES:
        return True
    return head[-1] == "dice" or bool(re.search(r"[a-z][^sui'’]s$|ies$", head[-1]))


def is_uncounted(words: str) -> bool:
    return _head(words).endswith(_UNCHANGING)


def is_qualified(words: str) -> bool:
    return _head(words) != words


def singular(words: str) -> Singular | None:
    """Of `the enemies of the unit`, `the enemies` and `enemy`, if the rest needs no change."""
    head = _head(words)
    if not (head.startswith("the ") and (is_plural(head) or head.endswith("craft"))):
        return None
    if "'" in head or head.endswith("dice"):
        return None
    noun, rest = without_s(head[4:]), words[len(head) :]
    if (own := _OWN_VERB.match(rest)) and " or " not in rest:
        verb = own[1]
        is_fixed = verb in (*MODALS, "cannot") or PAST.fullmatch(verb)
        verb = _SINGULAR_VERBS.get(verb) or (verb if is_fixed else plural(verb))
        is_all = not _PLURAL_CLAUSE.search(rest[own.end() :])
        return Singular(head + own[0], noun, verb) if is_all else None
    return None if _PLURAL_CLAUSE.search(rest) else Singular(head, noun)


def plural(noun: str) -> str:
    if is_qualified(noun) and (head := _head(noun)):
        return plural(head) + noun[len(head) :]
    if noun.endswith(_UNCHANGING) or is_plural(noun):
        return noun
    if noun.endswith(" die") or noun == "die":
        return noun[:-1] + "ce"
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(s|x|ch|sh)$", noun) else "s")


def without_s(word: str) -> str:
    """A plural noun's singular, or a verb's plain form."""
    if re.search("[^aeiou]{1}ies$", word) and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if re.search("(ss|x|ch|sh)es$", word) else word.removesuffix("s")


def is_verb(word: str) -> bool:
    return word in AUXILIARIES or bool(re.fullmatch("[a-z]+[^sui]s|[a-z]+ies", word))


def is_participle(word: str) -> bool:
    return bool(_PARTICIPLE.fullmatch(word))


def base_form(verb: str) -> str:
    return _BASES.get(verb) or without_s(verb)


def for_several(verb: str) -> str:
    if verb in (*MODALS, "are", "were"):
        return verb
    return _PLURAL_VERBS.get(verb) or base_form(verb)


def denied(verb: str, following: str, *, several: bool) -> str:
    """The verb is already in the right number."""
    if verb == "can":
        return "cannot"
    is_perfect = verb in ("has", "have") and _PARTICIPLE.fullmatch(
        next(iter(following.split()), "")
    )
    if is_perfect or (verb in AUXILIARIES and verb not in ("has", "have")):
        return f"{verb} not"
    return f"do not {verb}" if several else f"does not {base_form(verb)}"


def gerund(word: str) -> str:
    verb, _, rest = spaced(word).partition(" ")
    if re.fullmatch("[^aeiou]+[aeiou][bdgmnpt]", verb):
        verb += verb[-1]
    return f"{re.sub('(?<=[^e])e$', '', verb)}ing {rest}".strip()


def possessive(words: str) -> str:
    return "'" if words.endswith("s") and is_plural(words.lower()) else "'s"


def ordinal_of(count: int) -> str:
    return ("other", "third", "fourth", "fifth")[count - 2] if count < 6 else f"{count}th"


def side_name(word: str) -> str:
    """Short words are taken for initials."""
    is_initials = len(word) == 2 or (
        len(word) <= 4 and not re.search("[^aeiou][aeiou][a-z]|^[aeiou]..", word)
    )
    return word.upper() if is_initials or word in _INITIALS else spaced(word).title()


def side_in_a_sentence(word: str) -> str:
    name = side_name(word)
    return f"the {name}" if name.isupper() or word in _WITH_THE or is_plural(word) else name


def side_does(word: str, verb: str) -> str:
    """`Germany removes`, `Allies remove`."""
    is_several = is_plural(side_in_a_sentence(word))
    return f"{side_name(word)} {for_several(verb) if is_several else verb}"


def phase_name(word: str) -> str:
    return "set-up" if word == "setup" else word.capitalize()
