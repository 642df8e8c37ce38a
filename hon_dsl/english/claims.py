"""Statements, kept in parts so that they can be denied, joined or made into relative clauses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from hon_dsl.model.symbols import Symbol

from . import inflection
from .phrases import Mention, Phrase, listed, plain, restarted, say, without, without_ending

_BARE_VERB = re.compile(r"(?:is|are|has|have|does not have)(?: not)? (?:an?|the)\b")
_ONE_OF_A_SORT = re.compile(r" an? ([a-z]+(?: [a-z]+)?)")
_START_OF_A_THING = re.compile(r" (?:(?:the|this|that|an?|any|one|as many) |[A-Z0-9(“])")


@dataclass(frozen=True)
class Claim:
    subject: Phrase
    verb: str
    """With none, the subject is the whole statement."""
    rest: Phrase = ()
    holds: bool = True
    several: bool = False
    """Whether the verb is plural."""
    opposite: Phrase = ()
    """Its denial, where no rule of grammar would find that."""
    target: Symbol | None = None
    is_impersonal: bool = False
    """Its `it` is that of `it is turn 3`."""

    def denied(self) -> "Claim":
        return replace(self, holds=not self.holds)

    def with_modal(self, modal: str) -> "Claim | None":
        if not self.verb or self.verb in inflection.MODALS or self.verb.endswith("ed"):
            return None
        verb = self.verb if self.several and self.verb != "are" else inflection.base_form(self.verb)
        return replace(self, verb=modal, rest=say(" ", verb, self.rest), opposite=())

    def for_several(self) -> "Claim":
        if self.several:
            return self
        rest = self.rest
        match rest:
            case (" a " | " an ", Mention() as sort) if self.verb == "is":
                rest = say(" ", sort._replace(text=inflection.plural(sort.text)))
            case (str(text),) if self.verb == "is" and (one := _ONE_OF_A_SORT.fullmatch(text)):
                rest = (
                    rest if inflection.is_qualified(one[1]) else say(" ", inflection.plural(one[1]))
                )
        return replace(self, verb=inflection.for_several(self.verb), rest=rest, several=True)

    @property
    def is_regular(self) -> bool:
        is_past = inflection.PAST.fullmatch(self.verb)
        return bool(self.verb) and (self.holds or not (self.opposite or is_past))

    @property
    def predicate(self) -> Phrase:
        verb, rest = self.verb, self.rest
        if not self.holds:
            verb = inflection.denied(verb, plain(rest), several=self.several)
        if self.target is None:
            return say(verb, rest)
        following, rest = (rest[0], rest[1:]) if rest and isinstance(rest[0], str) else ("", rest)
        # A bare `is not` would not show what the link leads to.
        bare = _BARE_VERB.match(verb + following)
        start = bare.end() if bare else 0
        thing = _START_OF_A_THING.search(verb + following, start)
        named = (verb + following)[: thing.start() if thing else None].rstrip()
        return say(Mention(named, self.target), (verb + following)[len(named) :], rest)

    @property
    def is_of_none(self) -> bool:
        """It is said as `no unit moves`, and not as `any unit does not move`."""
        return bool(self.verb) and not self.holds and plain(self.subject).startswith("any ")

    @property
    def words(self) -> Phrase:
        if self.is_of_none:
            return say(restarted(self.subject, "any", "no"), " ", self.denied().predicate)
        if self.is_regular:
            return say(self.subject, " ", self.predicate)
        if self.holds:
            return self.subject
        return self.opposite or say("it is not true that ", self.denied().words)


@dataclass(frozen=True)
class Joined:
    conjunction: str
    parts: tuple["Claim | Joined", ...]

    @property
    def words(self) -> Phrase:
        said: list[Phrase] = []
        for subject, group in groupby(self.parts, _subject):
            if subject is None:
                said += (_nested(each, is_last=each is self.parts[-1]) for each in group)
            else:
                claims = [each for each in group if isinstance(each, Claim)]
                said.append(say(subject, " ", _predicates(claims, self.conjunction)))
        return listed(said, self.conjunction)


def _predicates(claims: list[Claim], conjunction: str) -> Phrase:
    if claims[1:] and all(each.verb == "is" and each.holds for each in claims):
        rests = [plain(each.rest) for each in claims]
        if conjunction == "or" and all(re.fullmatch(r" (?:\w+|“[^”]*”)", it) for it in rests):
            return say("is ", listed((without(" ", each.rest) for each in claims), "or"))
        bounds = re.fullmatch(r" (\d+) or more (\d+) or less", "".join(rests))
        if bounds and conjunction == "and":
            return say(f"is from {bounds[1]} to {bounds[2]}")
    return listed((each.predicate for each in claims), conjunction)


def agreeing(subject: Phrase, verb: str, *rest: str | Phrase) -> Claim:
    """The verb is given in the singular."""
    claim = Claim(subject, verb, say(*rest))
    return claim.for_several() if inflection.is_plural(plain(subject)) else claim


def being(subject: Phrase, *rest: str | Phrase, holds: bool = True) -> Claim:
    several = inflection.is_plural(plain(subject))
    return Claim(subject, "are" if several else "is", say(" ", *rest), holds, several)


Statement = Claim | Joined
IT = ("it",)


def joined(conjunction: str, parts: Iterable[Statement]) -> Statement:
    flat = [each for part in parts for each in parts_of(part, conjunction)]
    return flat[0] if len(flat) == 1 else Joined(conjunction, tuple(flat))


def parts_of(statement: Statement, conjunction: str) -> tuple[Statement, ...]:
    is_such = isinstance(statement, Joined) and statement.conjunction == conjunction
    return statement.parts if isinstance(statement, Joined) and is_such else (statement,)


def _subject(part: Statement) -> Phrase | None:
    is_shared = (
        isinstance(part, Claim)
        and part.is_regular
        and not (plain(part.subject) == "there" or part.is_impersonal or part.is_of_none)
    )
    return part.subject if isinstance(part, Claim) and is_shared else None


def _nested(part: Statement, *, is_last: bool) -> Phrase:
    if isinstance(part, Claim):
        return part.words
    if not (is_last and part.conjunction == "or"):
        return say("(", part.words, ")")
    subjects = set(map(_subject, part.parts))
    if len(subjects) == 1 and (subject := subjects.pop()):
        is_short = re.fullmatch(
            r" is \S+ or \S+", plain(rest := without(plain(subject), part.words))
        )
        return say(subject, "" if is_short else " either", rest)
    return say("either ", part.words)


def relative(statement: Statement, subject: Phrase, *, several: bool) -> Phrase:
    """As far as it can, `that is …`, `whose …` or `that the unit sees`, and then `where …`."""
    conjunction = statement.conjunction if isinstance(statement, Joined) else "and"
    clauses, others = [], []
    predicates = []
    for part in parts_of(statement, conjunction):
        if not (isinstance(part, Claim) and part.is_regular):
            others.append(part)
        elif part.subject == subject:
            predicates.append((part.for_several() if several else part).predicate)
        elif clause := _with_a_gap(part, subject):
            clauses.append(clause)
        else:
            others.append(part)
    if predicates:
        clauses.insert(0, say("that ", listed(predicates, conjunction)))
    if not clauses or (others and conjunction == "or"):
        return say(" where ", statement.words)
    further = say(", where ", joined("and", others).words) if others else ()
    return say(" ", listed(clauses, conjunction), further)


def _with_a_gap(claim: Claim, subject: Phrase) -> Phrase | None:
    words, name = claim.words, plain(subject)
    if plain(words).count(name) != 1 or " that " in plain(claim.rest).removesuffix(name)[:-1]:
        return None
    if plain(words).startswith(f"{name}'s "):
        return restarted(words, f"{name}'s", "whose")
    rest = without_ending(words, subject)
    return rest and say("which " if plain(rest).startswith("that ") else "that ", rest)


def about(statement: Statement, topic: Phrase) -> Statement:
    """With `it` for the topic, where that opens the statement."""
    if isinstance(statement, Claim):
        is_topic = statement.is_regular and not statement.several and statement.subject == topic
        return replace(statement, subject=IT) if is_topic else statement
    if any(isinstance(part, Claim) and part.is_impersonal for part in statement.parts):
        return statement
    count = len(list(takewhile(lambda part: _subject(part) == topic, statement.parts)))
    opening = (about(part, topic) for part in statement.parts[:count])
    return replace(statement, parts=(*opening, *statement.parts[count:]))
