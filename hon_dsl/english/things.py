"""Expressions as nouns."""

import re

from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Fact,
    GameState,
    Kind,
    Member,
    Routine,
    Side,
    Symbol,
    Term,
)
from hon_dsl.model.types import NUMBER, UNKNOWN, YES_NO, ListOf
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

from . import built_in, inflection
from .claims import joined, relative
from .phrases import Mention, Phrase, listed, plain, restarted, say, without
from .speaker import Speaker, linked_noun, mention, noun
from .wording import about_it, as_a_number, filled, gist, is_proper, readings

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


def fixed(value: object) -> Phrase:
    match value:
        case bool():
            return say("yes" if value else "no")
        case Definition():
            return mention(value)
        case Side():
            return say(
                value.word
                if value is builtins.NOBODY
                else inflection.side_in_a_sentence(value.word)
            )
        case Term():
            return say(inflection.spaced(value.word))
        case str():
            return say(f"“{value}”")
        case tuple() if not isinstance(value, Position):
            return listed(map(fixed, value)) or say("none")
    return say("nothing" if value is None else str(value))


class Things(Speaker):
    def thing(self, expr: ast.Expr) -> Phrase:
        meaning = self.model.meanings.get(getattr(expr, "name", expr))
        match expr:
            case ast.Number() | ast.Decimal() | ast.Boolean():
                return fixed(expr.value)
            case ast.String():
                return fixed(meaning or expr.text)
            case _ if self.model.types.get(expr) is YES_NO and not isinstance(meaning, Constant):
                return say("whether ", self.claim(expr).words)
            case ast.Call() if isinstance(meaning, Routine):
                return self._call(meaning, expr)
            case ast.Word() | ast.Field() if isinstance(meaning, Symbol):
                words = self.stored(meaning, getattr(expr, "owner", None))
                return as_a_number(words) if self.model.types.get(expr) is NUMBER else words
            case ast.Position():
                return say("(", self.thing(expr.column), ", ", self.thing(expr.row), ")")
            case ast.ListLiteral():
                return listed(map(self.argument, expr.items)) or say("none")
            case ast.Between():
                return say("the numbers from ", self.thing(expr.low), " to ", self.thing(expr.high))
            case ast.Every():
                return say(
                    "the ", linked_noun(self.model.meanings[expr.kind], several=True), " in play"
                )
            case ast.Comprehension():
                return self._made_list(expr)
            case ast.Negative():
                return say(
                    "-" if isinstance(expr.operand, ast.Number) else "minus ",
                    self.argument(expr.operand),
                )
            case ast.Binary():
                return self._binary(expr)
            case ast.IfElse():
                test = self.claim(expr.condition).words
                return say(
                    self.argument(expr.then),
                    " if ",
                    test,
                    ", or else ",
                    self.thing(expr.otherwise),
                )
            case ast.Roll():
                return self.roll(expr)
            case ast.Routes():
                return self._routes(expr)
        return say(" ".join(expr.span.text.split()))

    def stored(self, symbol: Symbol, owner: ast.Expr | None) -> Phrase:
        """A name, an attribute or a state. For a yes or no, the words after `whether`."""
        if symbol in self.names:
            return self.names[symbol]
        match symbol:
            case Constant():
                return fixed(symbol.value)
            case Side() | Term():
                return fixed(symbol)
            case Attribute() if owner:
                whose = self.argument(owner)
                if symbol.key == "side" and whose == self.bearer:
                    return say("the owner")
                return filled(self.attribute(symbol), self.it(whose))
            case Member() | Fact() | GameState():
                return self._kept(symbol, owner)
            case BuiltIn():
                return say(built_in.VALUES[symbol.word][0])
            case Routine():
                words = filled(readings(symbol)[0], {}, symbol)
                return say(words, self._of_an_earlier_game(getattr(symbol, "owner", None)))
        return (
            self.bearer
            if symbol.word == "self"
            else say(f"the {self.called(symbol.word, symbol.type)}")
        )

    def it(self, owner: Phrase) -> dict[str, Phrase]:
        return {"it": owner, "its": say(owner, inflection.possessive(plain(owner)))}

    def attribute(self, symbol: Attribute) -> str:
        if symbol.pack is None:
            return built_in.ATTRIBUTES[symbol.word]
        word = inflection.spaced(symbol.word)
        return about_it(self.label(symbol)) or (
            f"whether {{it}} counts as “{word}”" if symbol.type is YES_NO else f"{{its}} {word}"
        )

    def _kept(self, symbol: Member | Fact | GameState, owner: ast.Expr | None) -> Phrase:
        holder: Definition | None = getattr(symbol, "owner", None)
        whose = say(" of ", self.argument(owner)) if owner else self._of_an_earlier_game(holder)
        if symbol.word == "markers" and holder and holder.bearer:
            return say(
                self.it(self.argument(owner))["its"] if owner else "the", f" {holder.name} markers"
            )
        if isinstance(symbol.node, ast.Parameter) and holder:
            return say(self._parameter(symbol, holder), whose)
        if template := self.about_the_bearer(symbol):
            return filled(template, self.it(self.argument(owner) if owner else self.bearer))
        label = gist(self.label(symbol))
        if symbol.type is YES_NO:
            return say(label or f"“{inflection.spaced(symbol.word)}” is true", whose)
        if label.startswith(("the ", "how ")) or inflection.is_plural(label):
            return say(Mention(label, symbol) if isinstance(symbol, GameState) else label, whose)
        if isinstance(symbol, Fact) and label:
            return say(f"“{label}”", whose)
        return say(_by_its_word(symbol), whose)

    def about_the_bearer(self, symbol: Symbol) -> str | None:
        """In `the unit that is taking its turn`, `its` is not the bearer's."""
        label = self.label(symbol)
        is_borne = isinstance(symbol, Member) and symbol.owner.bearer
        return (
            about_it(label) if is_borne and not re.search(r" that \w+ .*\bits\b", label) else None
        )

    def _parameter(self, symbol: Symbol, holder: Definition) -> str:
        if [it.type for it in holder.parameters].count(symbol.type) > 1:
            return f"the {inflection.spaced(symbol.word)} given with {holder.name}"
        return (
            f"the {holder.name} value"
            if symbol.type is NUMBER
            else f"the named {noun(symbol.type)}"
        )

    def _of_an_earlier_game(self, holder: Definition | None) -> Phrase:
        in_campaign = self.definition and self.definition.kind == "campaign"
        return say(" in ", mention(holder)) if holder and in_campaign else ()

    def _call(self, routine: Routine, call: ast.Call) -> Phrase:
        if not isinstance(routine, BuiltIn):
            given = self.given_to(routine, call.arguments)
            words = say(filled(readings(routine)[0], given, routine), self.left_out(routine, given))
            return as_a_number(words) if routine.type is NUMBER else words
        word, arguments = routine.word, call.arguments
        if word in ("min", "max") and arguments[1:]:
            extreme = {"min": "low", "max": "high"}[word] + ("est" if arguments[2:] else "er")
            return say(f"the {extreme} of ", listed(map(self.argument, arguments)))
        if word == "named" and isinstance(name := arguments[0], ast.String):
            return say(self.model.meanings.get(name, name.text))
        if word == "count":
            return say("the number of ", without("the ", self.members(arguments[0])))
        if word in ("first", "last") and (
            with_default := self._or_failing_that(word, arguments[0])
        ):
            return with_default
        given = self.given_to(routine, arguments)
        if len(arguments) == 1:
            given = dict.fromkeys(given, self.thing(arguments[0]))
        return filled(built_in.VALUES[word][0], given)

    def _or_failing_that(self, word: str, items: ast.Expr) -> Phrase:
        if isinstance(items, ast.Binary) and items.operator.text == "+":
            found, default = (items.left, items.right)[:: 1 if word == "first" else -1]
            if isinstance(default, ast.ListLiteral) and len(default.items) == 1:
                otherwise = self.thing(default.items[0])
                return say(
                    f"the {word} of ", self.thing(found), " (or, with none, ", otherwise, ")"
                )
        return ()

    def members(self, items: ast.Expr) -> Phrase:
        """A list, where only how many things it has matters."""
        if isinstance(items, ast.Comprehension) and len(items.loops) == 1:
            with self.briefly():
                return self.picked(items.loops[0], several=True)
        return self.thing(items)

    def picked(
        self, loop: ast.Loop | ast.ForEach, *, several: bool, tests: tuple[ast.Expr, ...] = ()
    ) -> Phrase:
        """`units that are …`, or `unit on the board that is …`, with no article."""
        symbol: Symbol = self.model.meanings[loop.name]
        source = self.thing(loop.source)
        kind = self.model.meanings.get(getattr(loop.source, "kind", loop))
        one = (
            None if isinstance(loop.source, ast.Binary) else inflection.singular_head(plain(source))
        )
        if isinstance(kind, Kind):
            called = self.name(symbol, "that", noun(kind))
            head = (
                linked_noun(kind, several=several)
                if called == noun(kind) or several
                else say(called)
            )
        elif one:
            self.name(symbol, "that", one[1].split()[-1])
            head = without("the ", source) if several else restarted(source, *one)
        else:
            called = self.name(symbol, "that")
            head = without("the ", source) if several else say(called, " among ", source)
        if not (tests := (*filter(None, [loop.condition]), *tests)):
            return head
        return say(
            head,
            relative(joined("and", map(self.claim, tests)), self.names[symbol], several=several),
        )

    def _made_list(self, made: ast.Comprehension) -> Phrase:
        with self.briefly():
            loop, meanings = made.loops[0], self.model.meanings
            if len(made.loops) == 1 and meanings.get(made.element) is meanings[loop.name]:
                return say("the ", self.picked(loop, several=True))
            loops = [say(", for each ", self.picked(each, several=False)) for each in made.loops]
            return say(self.argument(made.element), *loops)

    def _binary(self, expr: ast.Binary) -> Phrase:
        sign = expr.operator.text
        if isinstance(self.model.types.get(expr, UNKNOWN), ListOf):
            link = ", together with " if sign == "+" else ", apart from "
            return say(self.thing(expr.left), link, self.argument(expr.right))
        is_looser = isinstance(expr.left, ast.Binary) and (expr.left.operator.text in "+-") == (
            sign in "+-"
        )
        left = self.thing(expr.left) if is_looser else self.argument(expr.left)
        right = self.argument(expr.right)
        if sign == "*" and ("1",) in (left, right):
            return right if left == ("1",) else left
        return say(left, f" {_OPERATORS[sign]} ", right, ", rounded down" if sign == "/" else "")

    def roll(self, roll: ast.Roll) -> Phrase:
        count, die = self.thing(roll.count) if roll.count else ("1",), f"d{roll.faces.value}"
        dice = say(f"one {die}")
        if count != ("1",):
            many = (
                say(count, f" {die}")
                if plain(count).isdigit()
                else say(f"as many {die} as ", count)
            )
            dice = say(many, ", taking the highest")
        if roll.purpose is None:
            return say("a roll of ", dice)
        return say(
            without("the number of ", self.thing(roll.purpose)), " (", dice, ", with its modifiers)"
        )

    def _routes(self, routes: ast.Routes) -> Phrase:
        start, limit = self.thing(routes.start), self.argument(routes.limit)
        for word, called in ((routes.here, "the space left"), (routes.there, "the space entered")):
            self.names[self.model.meanings[word]] = say(called)
        return say(
            "the shortest routes from ", start, ", no longer than ", limit,
            ", where at each step ", self.claim(routes.step).words,
        )  # fmt: skip


def _by_its_word(symbol: Symbol) -> str:
    first, _, rest = inflection.spaced(symbol.word).partition(" ")
    if len(rest) == 1:
        return f"{first} {rest.upper()}"
    is_name = symbol.span and is_proper(first, symbol.span.source)
    return f"the {first.capitalize() if is_name else first} {rest}".strip()
