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
    Kind,
    Local,
    Member,
    Routine,
    Symbol,
    Term,
)
from hon_dsl.model.types import POSITIONS, ROLL, Type, bare
from hon_dsl.syntax import ast

from . import built_in, inflection
from .claims import Claim, Statement, agreeing, being, joined
from .comparisons import Comparisons
from .existence import not_had, there_is_no
from .lists import is_one_thing
from .phrases import Phrase, listed, plain, quoted, restarted, say, without
from .speaker import noun, one_of_a
from .wording import filled, readings, statement

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Conditions(Comparisons):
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
                return self.comparison(expr.left, sign if holds else _OPPOSITES[sign], expr.right)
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
            case ast.Call(arguments=[ast.Comprehension() as made]) if self.means(
                expr, "any", "all"
            ):
                return self._quantified(made, self.means(expr, "any"), holds)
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
        in_quotes = say("“", happening.words, "”")
        return happening.with_modal("can") or Claim(in_quotes, "can", say(" happen"))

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
        return being(say(" ".join(expr.span.text.split())), "true")

    def flag(self, symbol: Symbol, owner: ast.Expr | None) -> Claim:
        """A yes or no that is kept somewhere."""
        if isinstance(symbol, Local):
            return being(say(f"“{inflection.spaced(symbol.word)}”"), "true")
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

    def _is_kind(self, test: ast.IsKind, holds: bool) -> Statement:
        tested = self.model.meanings.get(test.kind)
        if tested is builtins.EMPTY:
            items = self.members(test.subject)
            is_named = inflection.is_plural(plain(items)) or inflection.is_uncounted(plain(items))
            things = without("the ", items)
            found = being(items, "empty")
            if is_named:
                found = not_had(things) or there_is_no(things, several=True)
            return found if holds else found.denied()
        if isinstance(tested, Kind):
            return being(self.argument(test.subject), one_of_a(tested), holds=holds)
        if isinstance(tested, Routine) and self.model.types.get(test.subject) is ROLL:
            anything = {it.word: self.anything(it) for it in tested.parameters}
            return being(
                self.thing(test.subject), filled(readings(tested)[0], anything, tested), holds=holds
            )
        return self.comparison(test.subject, "==" if holds else "!=", test.kind)

    def _membership(self, test: ast.Membership, holds: bool) -> Statement:
        item, among = self.argument(test.item), self.with_repeats(test.collection)
        conjunction = "and" if holds else "or"
        match among:
            case ast.ListLiteral(items=[_, *_]):
                return being(item, listed(map(self.argument, among.items), "or"), holds=holds)
            case ast.Between():
                return being(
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
            case ast.Comprehension(loops=[ast.Loop(condition=ast.Node() as picks) as loop]) if (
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
            return being(item, "in ", items, holds=holds)
        type_ = self.model.types.get(test.item) or self.model.meanings[test.item].type
        is_term = isinstance(self.model.meanings.get(test.item), Term)
        if is_term:
            return replace(agreeing(items, "includes", " ", quoted(item)), holds=holds)
        is_single = not inflection.is_plural(plain(item))
        if is_single and (one := inflection.singular(plain(items))):
            rest = without(one.old, items)
            is_implied = one.noun in (plain(item).split(" ", 1)[-1], *_nouns_for(type_))
            if not (rest and is_implied) or plain(rest).startswith(" of "):
                sort = restarted(items, one.old, f"{inflection.article(one.noun)} {one.new}")
                return being(item, sort, holds=holds)
            if one.verb and one.verb != "cannot" and not re.match(" (?:no|yet)", plain(rest)):
                return Claim(item, one.verb, rest, holds)
            if not one.verb:
                is_clause = re.search(" (?:that|whose|who|which) ", plain(rest))
                return being(
                    item, say("one", rest) if is_clause else without(" ", rest), holds=holds
                )
        if is_single and inflection.is_plural(plain(items)):
            return being(item, "one of ", items, holds=holds)
        is_area = type_ in POSITIONS and is_one_thing(items)
        return being(item, "in " if is_area else "among ", items, holds=holds)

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
            none = there_is_no(say(*some, self.picked(last, several=False, tests=(test,))))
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


def _constantly(value: bool) -> Claim:
    always = Claim(say("this"), "is", say(" always so"), opposite=say("this is never so"))
    return replace(always, holds=value)
