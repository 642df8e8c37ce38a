"""Tests as statements."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Event,
    Fact,
    Kind,
    Local,
    Member,
    Routine,
    Symbol,
    Term,
)
from hon_dsl.model.types import NUMBER, POSITIONS, ROLL, SIDE, YES_NO, Type, as_kind, bare
from hon_dsl.syntax import ast

from . import built_in, inflection
from .claims import Claim, Statement, agreeing, joined
from .phrases import Mention, Phrase, listed, plain, restarted, say, without
from .speaker import mention, noun, one_of_a
from .things import Things, is_one_thing, spaces
from .wording import as_a_relation, filled, gist, readings, statement

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_RELATIONS = {"<": "less than", ">": "more than", "<=": "at most", ">=": "at least"}
_WORDS = builtins.VALUES


def _is(subject: Phrase, *rest: str | Phrase, holds: bool = True) -> Claim:
    several = inflection.is_plural(plain(subject))
    return Claim(subject, "are" if several else "is", say(" ", *rest), holds, several)


class Conditions(Things):
    def claim(self, expr: ast.Expr, holds: bool = True) -> Statement:
        match expr:
            case ast.Not():
                return self.claim(expr.operand, not holds)
            case ast.Binary() if expr.operator.text in ("and", "or"):
                conjunction = "and" if (expr.operator.text == "and") == holds else "or"
                return joined(
                    conjunction, (self.claim(it, holds) for it in (expr.left, expr.right))
                )
            case ast.Binary():
                sign = expr.operator.text
                return self._comparison(expr.left, sign if holds else _OPPOSITES[sign], expr.right)
            case ast.IsKind():
                return self._is_kind(expr, holds != bool(expr.negated))
            case ast.Membership():
                return self._membership(expr, holds != bool(expr.negated))
            case ast.IfElse():
                cases = (
                    joined("and", [self.claim(expr.condition, met), self.claim(outcome, holds)])
                    for met, outcome in ((True, expr.then), (False, expr.otherwise))
                )
                return joined("or", cases)
            case ast.Call(arguments=[ast.Comprehension() as made]) if self._means(
                expr, "any", "all"
            ):
                return self._quantified(made, self._means(expr, "any"), holds)
        found = self._simple(expr)
        return found if holds else found.denied()

    def event(self, event: Event, given: dict[str, Phrase]) -> Claim:
        return statement(
            readings(event) if event.pack else built_in.EVENTS[event.word], given, event
        )

    def raised(self, call: ast.Call) -> Claim:
        event: Event = self.model.meanings[call.name]
        given = self.given_to(event, call.arguments)
        happening, more = self.event(event, given), self.left_out(event, given)
        if happening.verb:
            return replace(happening, rest=say(happening.rest, more))
        return replace(happening, subject=say(happening.subject, more))

    def possible(self, happening: Claim) -> Claim:
        quoted = say("“", happening.words, "”")
        return happening.with_modal("can") or Claim(quoted, "can", say(" happen"))

    def _simple(self, expr: ast.Expr) -> Claim:
        meaning = self.model.meanings.get(getattr(expr, "name", expr))
        match expr:
            case ast.Has():
                borne = self.thing(expr.name)
                return Claim(self.argument(expr.subject), "has", say(" ", borne))
            case ast.Agrees():
                return agreeing(self.thing(expr.side), "chooses", " to do so")
            case ast.Can():
                return self.possible(self.raised(expr.event))
            case ast.Happened():
                return self.raised(expr.event)
            case ast.Boolean():
                return _constantly(expr.value)
            case ast.Word() | ast.Field() if isinstance(meaning, Constant):
                return _constantly(bool(meaning.value))
            case ast.Word() | ast.Call() if isinstance(meaning, Routine):
                phrases = (
                    built_in.VALUES[meaning.word]
                    if isinstance(meaning, BuiltIn)
                    else readings(meaning)
                )
                return statement(
                    phrases, self.given_to(meaning, getattr(expr, "arguments", ())), meaning
                )
            case ast.Word() | ast.Field() if isinstance(meaning, Symbol):
                return self.flag(meaning, getattr(expr, "owner", None))
        return _is(say(" ".join(expr.span.text.split())), "true")

    def flag(self, symbol: Symbol, owner: ast.Expr | None) -> Claim:
        """A yes or no that is kept somewhere."""
        if isinstance(symbol, Local):
            return _is(say(f"“{inflection.spaced(symbol.word)}”"), "true")
        template = (
            self.attribute(symbol)
            if isinstance(symbol, Attribute)
            else self.about_the_bearer(symbol)
        )
        if template:
            given = self.it(self.argument(owner) if owner else self.bearer)
            return statement([template.removeprefix("whether ")], given)
        words = self.stored(symbol, owner)
        if caption := re.fullmatch("(.*”) is (true|yes)", plain(words)):
            denial = f"{caption[1]} is {'no' if caption[2] == 'yes' else 'not true'}"
            return Claim(words, "", opposite=say(denial))
        if len(words) == 1 and "{" not in plain(words):
            return statement([plain(words).removeprefix("whether ")], {})
        return Claim(
            restarted(words, "whether ", "") if plain(words).startswith("whether ") else words, ""
        )

    def _comparison(self, left: ast.Expr, sign: str, right: ast.Expr) -> Statement:
        if sign in ("==", "!="):
            if isinstance(right, ast.Boolean) and self.model.types.get(left) is YES_NO:
                return self.claim(left, right.value == (sign == "=="))
            if special := self._sameness(left, right):
                return special if sign == "==" else special.denied()
        amount = self.argument(right)
        if isinstance(left, ast.Call) and self._means(left, "distance"):
            return self._distance(left, sign, amount)
        if (
            (left_over := self._markers_left(left))
            and amount == ("0",)
            and sign in (">", "<=", "==", "!=")
        ):
            return left_over if sign in (">", "!=") else left_over.denied()
        subject = self.argument(left) if isinstance(left, ast.IfElse) else self.thing(left)
        is_count = isinstance(left, ast.Word | ast.Field | ast.Call) and not self._is_local(left)
        if is_count and amount == ("0",) and sign in ("==", ">") and (none := _none_of(subject)):
            return none if sign == "==" else none.denied()
        if is_count and sign in ("==", ">=") and (having := _having(subject, sign, plain(amount))):
            return having
        if self.model.types.get(left) is YES_NO:
            both = say(self.claim(left).words, "; ", self.claim(right).words, ")")
            differ = say("exactly one of two things is true (", both)
            agree = say("two things are both true or both false (", both)
            return Claim(agree, "", holds=sign == "==", opposite=differ)
        relation = say(_RELATIONS.get(sign, ""), " " * (sign in _RELATIONS), amount)
        if plain(amount).lstrip("-").isdigit() and sign in ("<=", ">="):
            later = ("later", "earlier") if self._means(left, "turn") else ("more", "less")
            relation = say(amount, " or ", later[sign == "<="])
        if self._means(left, "turn", "part") and isinstance(left, ast.Word):
            if plain(relation)[:1].isdigit():
                return _it_is(say(f" {left.text} ", relation), holds=sign != "!=")
            if plain(amount).isdigit():
                return _it_is(say(f" {'before' if sign == '<' else 'after'} {left.text} ", amount))
        if self.model.types.get(left) in (NUMBER, ROLL):
            verb, rest = ("comes", " to ") if isinstance(left, ast.Roll) else ("is", " ")
            return Claim(subject, verb, say(rest, relation), sign != "!=")
        return _is(subject, relation, holds=sign != "!=")

    def _is_local(self, expr: ast.Expr) -> bool:
        return isinstance(self.model.meanings.get(expr), Local)

    def _markers_left(self, expr: ast.Expr) -> Claim | None:
        state = self.model.meanings.get(expr)
        if not (isinstance(state, Member) and state.word == "markers" and state.owner.bearer):
            return None
        marker = f"{state.owner.name} marker"
        return Claim(
            say(inflection.indefinite(marker)),
            "is",
            say(" left"),
            opposite=say(f"no {marker} is left"),
        )

    def _sameness(self, left: ast.Expr, right: ast.Expr) -> Claim | None:
        if related := self._related(left, right) or self._related(right, left):
            return related
        term = self.model.meanings.get(right)
        if self._means(right, "none") or (isinstance(term, Term) and term.word.startswith("no_")):
            subject = self.thing(left)
            if self._is_local(left) and plain(subject).startswith("the "):
                sort = plain(subject).removeprefix("the ")
                some = f"there is such {inflection.indefinite(sort)}"
                return Claim(say(f"there is no such {sort}"), "", opposite=say(some))
            if plain(subject).startswith("the ") and "'s " not in plain(subject):
                return _there_is_no(without("the ", subject))
            if owned := _lacks(subject, article=True):
                return owned
            return Claim(subject, "exists", holds=False)
        one, other = (self.model.meanings.get(getattr(it, "name", it)) for it in (left, right))
        if self._means(left, "phase") and isinstance(other, Term):
            return _it_is(say(f" the {phase_name(other.word)} phase"))
        if isinstance(one, Fact) and one.node is None:
            return agreeing(self.thing(right), "has", " won ", mention(one.owner))
        if isinstance(left, ast.Field) and isinstance(one, Attribute) and one.key == "position":
            where = self.thing(right)
            return _is(
                self.argument(left.owner), "" if self._means(right, "nowhere") else "at ", where
            )
        if isinstance(left, ast.Field) and isinstance(one, Attribute) and one.key == "side":
            if other is builtins.NOBODY:
                return Claim(self.argument(left.owner), "is", say(" neutral"))
            return Claim(self.argument(left.owner), "belongs", say(" to ", self.thing(right)))
        return None

    def _related(self, kept: ast.Expr, other: ast.Expr) -> Claim | None:
        """`the unit carries the radio`, for `the unit that carries the radio is the unit`."""
        symbol = self.model.meanings.get(getattr(kept, "name", kept))
        if isinstance(kept, ast.Field) and isinstance(symbol, Attribute):
            relation = as_a_relation(self.attribute(symbol))
        elif isinstance(kept, ast.Word) and isinstance(symbol, Member):
            relation = as_a_relation(gist(self.label(symbol)))
        else:
            return None
        if relation is None or not (as_kind(bare(symbol.type)) or symbol.type is SIDE):
            return None
        sort, template = relation
        given = self.it(self.argument(kept.owner)) if isinstance(kept, ast.Field) else {}
        if self._means(other, "none"):
            some = statement([template], {**given, "other": say(inflection.indefinite(sort))})
            none = statement([template], {**given, "other": say(f"no {sort}")})
            return replace(none, opposite=some.words)
        return statement([template], {**given, "other": self.argument(other)})

    def _distance(self, call: ast.Call, sign: str, amount: Phrase) -> Claim:
        one, other = map(self.argument, call.arguments)
        if plain(other).startswith("that ") and not plain(one).startswith("that "):
            one, other = other, one
        if not plain(amount).isdigit():
            relation = say(_RELATIONS.get(sign, "exactly"), " ", amount)
            return _is(say("the distance from ", one, " to ", other), relation, holds=sign != "!=")
        if amount == ("0",) and sign in ("==", "!=", "<=", ">"):
            several = inflection.is_plural(plain(one))
            verb = "share" if several else "shares"
            return Claim(one, verb, say(" a space with ", other), sign in ("==", "<="), several)
        if sign == "<=":
            return _is(one, "within ", spaces(amount), " of ", other)
        how = _RELATIONS.get(sign, "exactly")
        return _is(one, f"{how} ", spaces(amount), " from ", other, holds=sign != "!=")

    def _is_kind(self, test: ast.IsKind, holds: bool) -> Statement:
        tested = self.model.meanings.get(test.kind)
        if tested is builtins.EMPTY:
            items = self.members(test.subject)
            is_named = inflection.is_plural(plain(items)) or inflection.is_uncounted(plain(items))
            things = without("the ", items)
            found = _is(items, "empty")
            if is_named:
                found = _not_had(things) or _there_is_no(things, several=True)
            return found if holds else found.denied()
        if isinstance(tested, Kind):
            return _is(self.argument(test.subject), one_of_a(tested), holds=holds)
        if isinstance(tested, Routine) and self.model.types.get(test.subject) is ROLL:
            anything = {it.word: self.anything(it) for it in tested.parameters}
            return _is(
                self.thing(test.subject), filled(readings(tested)[0], anything, tested), holds=holds
            )
        return self._comparison(test.subject, "==" if holds else "!=", test.kind)

    def _membership(self, test: ast.Membership, holds: bool) -> Statement:
        item, among = self.argument(test.item), self.with_repeats(test.collection)
        conjunction = "and" if holds else "or"
        match among:
            case ast.ListLiteral(items=[_, *_]):
                return _is(item, listed(map(self.argument, among.items), "or"), holds=holds)
            case ast.Between():
                return _is(
                    item,
                    "from ",
                    self.thing(among.low),
                    " to ",
                    self.thing(among.high),
                    holds=holds,
                )
            case ast.IfElse(otherwise=ast.ListLiteral(items=[])):
                inside = self._membership(replace(test, collection=among.then), holds)
                return joined(conjunction, [self.claim(among.condition, holds), inside])
            case ast.Comprehension(loops=[ast.Loop(condition=ast.Expr() as picks) as loop]) if (
                self.model.meanings.get(among.element) is self.model.meanings[loop.name]
            ):
                self.names[self.model.meanings[loop.name]] = item
                inside = self._membership(replace(test, collection=loop.source), holds)
                return joined(conjunction, [inside, self.claim(picks, holds)])
            case ast.Field() if getattr(self.model.meanings[among.name], "key", "") == "spaces":
                return Claim(self.argument(among.owner), "covers", say(" ", item), holds)
            case ast.Binary(operator=ast.Keyword(text="+")):
                halves = (replace(test, collection=it) for it in (among.left, among.right))
                return joined(
                    "or" if holds else "and", (self._membership(it, holds) for it in halves)
                )
        items = self.thing(among)
        if isinstance(zone := self.model.meanings.get(among), Member) and zone.role == "zone":
            return _is(item, "in ", items, holds=holds)
        type_ = self.model.types.get(test.item) or self.model.meanings[test.item].type
        is_term = isinstance(self.model.meanings.get(test.item), Term)
        if is_term:
            return replace(agreeing(items, "includes", " “", item, "”"), holds=holds)
        is_single = not inflection.is_plural(plain(item))
        if is_single and (one := inflection.singular(plain(items))):
            rest = without(one.old, items)
            is_implied = one.noun in (plain(item).split(" ", 1)[-1], *_nouns_for(type_))
            if not (rest and is_implied) or plain(rest).startswith(" of "):
                sort = restarted(items, one.old, f"{inflection.article(one.noun)} {one.new}")
                return _is(item, sort, holds=holds)
            if one.verb and one.verb != "cannot" and not re.match(" (?:no|yet)", plain(rest)):
                return Claim(item, one.verb, rest, holds)
            if not one.verb:
                is_clause = re.search(" (?:that|whose|who|which) ", plain(rest))
                return _is(item, say("one", rest) if is_clause else without(" ", rest), holds=holds)
        if is_single and inflection.is_plural(plain(items)):
            return _is(item, "one of ", items, holds=holds)
        is_area = type_ in POSITIONS and is_one_thing(items)
        return _is(item, "in " if is_area else "among ", items, holds=holds)

    def _quantified(self, made: ast.Comprehension, is_any: bool, holds: bool) -> Claim:
        *outer, last = made.loops
        with self.briefly():
            if not is_any and holds:
                loops = [say("for each ", self.picked(it, several=False), ", ") for it in outer]
                things = self.picked(last, several=False)
                return Claim(
                    say(*loops, self.each(things, last, self.claim(made.element).words)), ""
                )
            # That not all pass is said as there being one that fails.
            test = made.element if is_any else ast.Not(made.element.span, made.element)
            some = [say(self.picked(it, several=False), ", with some ") for it in outer]
            none = _there_is_no(say(*some, self.picked(last, several=False, tests=(test,))))
        return none.denied() if is_any == holds else none

    def each(self, things: Phrase, loop: ast.Loop | ast.ForEach, words: Phrase) -> Phrase:
        """`each unit moves`, where that can stand for `for each unit, that unit moves`."""
        name = plain(self.names[self.model.meanings[loop.name]])
        if plain(words).startswith(f"{name} ") and not re.search(",| where ", plain(things)):
            return say("each ", things, without(name, words))
        return say("for each ", things, ", ", words)


def _nouns_for(type_: Type) -> Iterator[str]:
    yield noun(type_)
    if isinstance(kind := bare(type_), Kind) and kind.parent:
        yield from _nouns_for(kind.parent)


def phase_name(word: str) -> str:
    return "set-up" if word == "setup" else word.capitalize()


def _it_is(rest: Phrase, *, holds: bool = True) -> Claim:
    return Claim(say("it"), "is", rest, holds, is_impersonal=True)


def _none_of(amount: Phrase) -> Claim | None:
    """That it is 0, if it is a count of things."""
    things = without("the number of ", amount)
    if things == amount or ", " in plain(things):
        return None
    return _lacks(things) or _not_had(things) or _there_is_no(things, several=True)


def _having(count: Phrase, sign: str, figure: str) -> Claim | None:
    """`the unit has exactly 2 steps`, for the number of the unit's steps."""
    found = re.fullmatch(r"the number of (\w+(?: \w+){0,2})'s ([\w ]+s)", plain(count))
    if not (found and figure.isdigit()) or inflection.is_qualified(found[1] + " " + found[2]):
        return None
    things = inflection.without_s(found[2]) if figure == "1" else found[2]
    return Claim(
        say(found[1]), "has", say(f" {'exactly' if sign == '==' else 'at least'} {figure} {things}")
    )


def _lacks(things: Phrase, *, article: bool = False) -> Claim | None:
    """`the unit has no markers`, from `the unit's markers` or `markers of the unit`."""
    owner, owns, owned = plain(things).partition("'s ")
    who = say(owner)
    if not (owns and len(owner.split()) <= 3):
        owned, owns, owner = plain(things).partition(" of ")
        who = without(owned + owns, things)
        if inflection.is_qualified(owned) or not owner.startswith(
            ("the ", "this ", "that ", "what ")
        ):
            return None
    some = agreeing(who, "has", " ", inflection.indefinite(owned) if article else owned)
    return replace(some, holds=False, opposite=say(who, f" {some.verb} no {owned}"))


def _not_had(things: Phrase) -> Claim | None:
    """`the unit carries no keys`, from `keys that the unit carries`."""
    found = re.fullmatch(r"(.+?) (?:that|which) (th(?:e|is|at) \w+) (\w+[^s]s)", plain(things))
    if found is None or re.search(" (?:that|which|who|whose|where) |,", found[1]):
        return None
    owned, who, verb = found.groups()
    target = next((each.target for each in things[:1] if isinstance(each, Mention)), None)
    what = Mention(owned, target) if target else owned
    none = say(f"{who} {verb} no ", what)
    return Claim(say(who), verb, say(" ", what), holds=False, opposite=none)


def _there_is_no(things: Phrase, *, several: bool = False) -> Claim:
    several = several and inflection.is_plural(plain(things))
    some = "are" if several else f"is {inflection.article(plain(things))}"
    if inflection.is_uncounted(plain(things)) and not (several or "craft" in plain(things)):
        some = "is"
    if some == "is an" and plain(things).startswith("other "):
        return Claim(say("there is no ", things), "", opposite=say("there is an", things))
    words = say(f"there {'are' if several else 'is'} no ", things)
    return Claim(words, "", opposite=say(f"there {some} ", things))


def _constantly(value: bool) -> Claim:
    always = Claim(say("this"), "is", say(" always so"), opposite=say("this is never so"))
    return replace(always, holds=value)
