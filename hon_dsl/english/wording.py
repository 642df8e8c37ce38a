"""An author's own words, from `reads` lines and labels, with things put into them."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from hon_dsl.diagnostics import Source
from hon_dsl.model.symbols import Routine, Symbol, notes

from . import inflection, unworded
from .claims import Claim
from .phrases import Mention, Phrase, plain, restarted, say, without

_BLANK = re.compile(r"\{(\w+)\}")
_PRONOUN = re.compile(r"\b(it|its)\b")
_QUANTIFIERS = ("a", "an", "every", "each", "no", "nothing", "nobody", "all", "some", "any")
_COUNTED = re.compile(r"((?: [A-Z]\w*)* (?!does|goes|has|was|is)[a-z]+[^s]s)\b")
_HOW_MANY = re.compile(r"how many ((?:[\w-]+ ){0,3}?(?:dice|\w+[^sui]s))\b(?=((?: \w+)?))")
_LONGEST_REPEATED = 40


class Amount(tuple[str | Mention, ...]):
    """A phrase that stands for a number."""


def is_figure(text: str) -> bool:
    """Or a letter that stands for one."""
    return bool(re.fullmatch(r"-?\d+|[B-HJ-Z]", text))


def readings(routine: Routine) -> list[str]:
    """What it says, and after that its denial if the author gives one."""
    if written := [each.strip() for each in notes(routine.body, "reads") if each.strip()]:
        return written
    return unworded.of_a_routine(routine)


def filled(template: str, things: Mapping[str, Phrase], target: Symbol | None = None) -> Phrase:
    """The first of its own words link to the target."""
    pieces = _BLANK.split(template)
    texts, said = pieces[::2], []
    for index, blank in enumerate(pieces[1::2]):
        thing = things.get(blank.lower(), (f"{{{blank}}}",))
        # Repeating a long one inside another, and so on, would double it each time.
        if blank in pieces[1 : 2 * index : 2] and len(plain(thing)) > _LONGEST_REPEATED:
            thing = ("that",)
        texts[index], thing, texts[index + 1] = _fitted(texts[index], thing, texts[index + 1])
        said.append(thing)
    words: list[str | Mention | Phrase] = []
    for text, thing in zip(texts, [*said, ()], strict=True):
        core = text.strip(" ,")
        if target and target.pack and len(core) > 3:
            before, _, after = text.partition(core)
            words += (before, Mention(core, target), after, thing)
            target = None
        else:
            words += (text, thing)
    return say(*words)


def _fitted(before: str, thing: Phrase, after: str) -> tuple[str, Phrase, str]:
    """Mends the seams, since a blank may be written for a figure or for a single word."""
    text = plain(thing)
    counted = _COUNTED.match(after)
    if counted and isinstance(thing, Amount) and not before.endswith(" of "):
        nouns, rest = counted[1], after[counted.end() :]
        if text == "1":
            return before, thing, inflection.without_s(nouns) + rest
        if not is_figure(text):
            if text.startswith("any "):
                return before, say(f"any{nouns}"), rest
            if text.startswith(("a ", "an ", "some ")):
                known_as = text.partition(" (")[2]
                return (
                    before,
                    say(f"any number of{nouns}", f" ({known_as}" if known_as else ""),
                    rest,
                )
            if rest.startswith(" ") and not before.endswith(" to "):
                return before, say(f"{nouns[1:]} (as many as ", thing, ")"), rest
            return before, say(f"as many{nouns} as ", thing), rest
    if isinstance(thing, Amount) and re.search(r"\b(?:space|step|turn) $", before):
        if letter := re.fullmatch(r"a number \((\w)\)", text):
            return before, say(letter[1]), after
        if " " in text and not text.startswith("("):
            return before, say("(", thing, ")"), after
    if text.startswith("that "):
        before = re.sub(r"(?<=\w )that $", "which ", before)
    if re.match("(?:an?|any|the|this|that) ", text):
        before = re.sub(r"\b(?:an?|the) $", "", before)
        after = (
            after.removeprefix(f" {text.split()[-1]}")
            if after.split()[:1] == text.split()[-1:]
            else after
        )
    return before, thing, after


def statement(
    templates: list[str], things: Mapping[str, Phrase], target: Symbol | None = None
) -> Claim:
    template = templates[0]
    opposite = filled(templates[1], things, target) if templates[1:] else ()
    split = _split_at_verb(template)
    if split is None:
        return Claim(filled(template, things, target), "", opposite=opposite)
    subject, verb, rest = split
    if not opposite and re.match(r" (?:no|neither|yet)\b", rest):
        opposite = say("it is not true that ", filled(template, things, target))
    holds = verb != "cannot" and not rest.startswith(" not ")
    verb, rest = ("can" if verb == "cannot" else verb), rest.removeprefix(" not")
    who = filled(subject, things)
    several = verb in ("are", "were", "have") or not (
        inflection.is_verb(verb) or inflection.PAST.fullmatch(verb)
    )
    linked = target if target and target.pack else None
    claim = Claim(
        who,
        verb,
        filled(rest, things),
        holds,
        several,
        opposite if holds else (),
        linked,
        subject == "it",
    )
    return (
        claim.for_several()
        if _BLANK.fullmatch(subject) and inflection.is_plural(plain(who))
        else claim
    )


@lru_cache(maxsize=4096)
def _split_at_verb(template: str) -> tuple[str, str, str] | None:
    words = template.split(" ")
    length = _length_of_subject(words)
    if not length or length == len(words):
        return None
    rest = "".join(f" {each}" for each in words[length + 1 :])
    # A `not` at the first verb would not reach the second.
    if re.search(r"\b(?:and|or|but) (?:is|has|may|can)\b", rest):
        return None
    return " ".join(words[:length]), words[length], rest


def _length_of_subject(words: list[str]) -> int:
    shape = " ".join("_" if _BLANK.fullmatch(each) else each for each in words)
    if words[0].lower() in _QUANTIFIERS:
        return 0
    if quoted := re.match(r"“[^”]*”(?= (?:happens|holds)\b)", shape):
        return len(quoted[0].split())
    if words[0] == "{its}":
        if words[2:] and inflection.is_verb(words[2]):
            return 2
        return 3 if words[3:] and words[3] in inflection.AUXILIARIES else 0
    if shape.startswith("_ and _ "):
        return 3
    if shape.startswith("_ "):
        return int(inflection.is_verb(words[1]) or words[1] == "cannot" or words[1].endswith("ed"))
    if owned := re.match(
        r"(the (?:\w+ )?\w+s of _) (?!and |or |to |in |on |for |against )[a-z]+( |$)", shape
    ):
        return len(owned[1].split())
    for index, word in enumerate(words[1:7], 1):
        if word in ("that", "which", "who", "whose", "where"):
            break
        if word in inflection.AUXILIARIES:
            return index
    return _length_of_a_name(shape)


def _length_of_a_name(shape: str) -> int:
    """In `the Americans hold the bridge`, where the verb is the word before an object."""
    found = re.match(r"((?:the )?[A-Z]\w*|the \w+) ([a-z]+) (?:the|an?|their|its|both|_) ?", shape)
    if not found or re.search(" (?:and|or|but) ", shape) or inflection.is_qualified(found[0]):
        return 0
    subject, verb = found.groups()
    agrees = inflection.is_plural(subject) != inflection.is_verb(verb)
    return len(subject.split()) if agrees and not inflection.PAST.fullmatch(verb) else 0


def is_statement(label: str) -> bool:
    """And not a caption, such as `Bridge destroyed`."""
    words = label.split()
    is_sentence = (
        label.startswith("whether ")
        or _length_of_subject(words)
        or set(words[1:]) & set(inflection.AUXILIARIES)
        or (words[0] in ("the", *_QUANTIFIERS) and len(words) > 2)
    )
    return bool(is_sentence) and not re.search("[:;?]", label)


def with_asides_closed(label: str) -> str:
    """What follows a comma would run into the rest of the sentence."""
    main, comma, aside = label.partition(", ")
    is_aside = comma and not re.search(r"\b(?:and|or)\b|[(),]", aside)
    return f"{main} ({aside})" if is_aside else label


def gist(label: str) -> str:
    """Without the remarks that follow it, which would derail a sentence."""
    return re.split("[:;]|, (?:if|which|whose|while|once|so|or|such as) ", label)[0]


@lru_cache(maxsize=4096)
def about_it(label: str) -> str | None:
    """A label such as `the order token on it`, with a blank for its first pronoun."""
    label = gist(label)
    found = _PRONOUN.search(label)
    if not found or not label.startswith(("the ", "its ", "whether ")):
        return None
    return label[: found.start()] + ("{it}" if found[1] == "it" else "{its}") + label[found.end() :]


def as_a_relation(template: str) -> tuple[str, str] | None:
    """Of `the unit that carries {it}`: `unit`, and `{other} carries {it}`."""
    found = re.fullmatch(r"the ([\w -]+?) (?:that|who) (\S+)(.*)", template)
    if found is None or inflection.is_plural(template):
        return None
    noun, first, rest = found.groups()
    if inflection.is_verb(first) or (first.endswith("ed") and rest.startswith(" {it}")):
        return noun, f"{{other}} {first}{rest}"
    words = rest.split()
    if first == "{it}" and words and inflection.is_verb(words[0]) and len(words) <= 2:
        return noun, f"{{it}}{rest} {{other}}"
    return None


def as_a_number(phrase: Phrase) -> Phrase:
    """`the markers on it` are not a number, but how many there are is."""
    text = plain(phrase)
    if text.startswith("how far "):
        return restarted(phrase, "how far", "the distance that")
    if asked := _HOW_MANY.match(text):
        is_clause = text[asked.end() :] and not inflection.is_qualified(asked[0] + asked[2] + " .")
        return restarted(phrase, asked[0], f"the number of {asked[1]}" + " that" * bool(is_clause))
    if not inflection.is_plural(text):
        return phrase
    is_owned = inflection.OWNS.search(text.partition(" of ")[0].partition(" that ")[0])
    return say("the number of ", phrase if is_owned else without("the ", phrase))


@lru_cache(maxsize=256)
def _words_in_mid_sentence(source: Source) -> Counter[str]:
    return Counter(
        re.findall(r"(?<=[a-z,] )[^\W\d_]+\b", " ".join(re.findall('"[^"]*"', source.text)))
    )


def is_proper(word: str, source: Source) -> bool:
    """Goes by how the file's own prose spells it."""
    seen = _words_in_mid_sentence(source)
    return word.lower() in inflection.NATIONALITIES or seen[word.capitalize()] > seen[word.lower()]


def mid_sentence(label: str, source: Source) -> str:
    """Keeps its capital unless the first word is known to be a common one."""
    label = " ".join(label.split()).rstrip(".")
    first = re.split(r"\W", label)[0]
    is_common = first.lower() in ("the", "how", "whether", *_QUANTIFIERS) or (
        first[1:].islower()
        and _words_in_mid_sentence(source)[first.lower()]
        and not is_proper(first, source)
    )
    return first.lower() + label[len(first) :] if is_common else label
