"""Expressions as nouns."""

import re
from collections.abc import Sequence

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

from . import built_in, inflection, unworded
from .claims import joined, relative
from .phrases import Mention, Phrase, listed, plain, restarted, say, without, without_ending
from .speaker import Speaker, linked_noun, mention, noun
from .wording import (
    about_it,
    as_a_number,
    filled,
    gist,
    is_proper,
    is_statement,
    readings,
    with_asides_closed,
)

_OPEN_CLAUSE = re.compile(
    rf"\b(?!(?:{inflection.PREPOSITIONS}) )\w+ (?:that|who|whose|which) [^()]*$"
)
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


def spaces(count: Phrase) -> Phrase:
    return say(count, " space" if count == ("1",) else " spaces" if plain(count).isdigit() else "")


def is_one_thing(items: Phrase) -> bool:
    """Whether a list is named like `the path` or `zone A`."""
    text = plain(items)
    is_many = inflection.is_plural(text) or inflection.is_uncounted(text)
    return not (is_many or text.startswith("(") or re.search(" each |, | and ", text))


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
            case ast.ListLiteral(items=[ast.ListLiteral(items=[])]):
                return say("an empty list")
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
                return self._owned(self.attribute(symbol), whose)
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

    def _owned(self, template: str, owner: Phrase) -> Phrase:
        """An `'s` at the end of a long phrase would belong to its last word."""
        if inflection.is_qualified(plain(owner)) and template.startswith("{its} "):
            template = f"the {template.removeprefix('{its} ')} of {{it}}"
        return filled(template, self.it(owner))

    def attribute(self, symbol: Attribute) -> str:
        if symbol.pack is None:
            return built_in.ATTRIBUTES[symbol.word]
        word = inflection.spaced(symbol.word)
        return about_it(self.label(symbol)) or (
            f"whether {{it}} {unworded.predicate(symbol.word)}"
            if symbol.type is YES_NO
            else f"{{its}} {word}"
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
        if isinstance(symbol, Fact) and (caption := self._caption(symbol)):
            return say(caption, whose)
        label = self.label(symbol)
        label = with_asides_closed(label if isinstance(symbol, Fact) else gist(label))
        if symbol.type is YES_NO:
            return say(
                label
                or unworded.statement(symbol.word)
                or f"“{inflection.spaced(symbol.word)}” is true",
                whose,
            )
        if label.startswith(("the ", "how ")) or inflection.is_plural(label):
            return say(Mention(label, symbol) if isinstance(symbol, GameState) else label, whose)
        return say(_by_its_word(symbol), whose)

    def _caption(self, fact: Fact) -> str:
        """Its label in quotes, if that would not fit into a sentence. None of it is cut."""
        written: ast.String | None = getattr(fact.node, "label", None)
        label = self.label(fact)
        if not (written and label):
            return ""
        quoted = f"“{self.text(written)}”"
        if label.endswith("?"):
            return f"the answer to {quoted}" + " is yes" * (fact.type is YES_NO)
        if fact.type is YES_NO:
            return "" if is_statement(label) else f"{quoted} is true"
        is_noun = label.startswith(("the ", "how ")) or inflection.is_plural(label)
        return "" if is_noun and not re.search("[:;]", label) else quoted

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
        if special := self._of_a_list(word, arguments):
            return special
        match arguments:
            case [ast.Binary(operator=ast.Keyword(text="-")) as gap] if word == "abs":
                ends = map(self.argument, (gap.left, gap.right))
                return say("the difference between ", listed(ends))
            case [place, reach] if word in ("around", "interspaces_around"):
                which = "spaces" if word == "around" else "interspaces"
                how_far = spaces(self.argument(reach))
                return say(f"the {which} within ", how_far, " of ", self.argument(place))
        given = self.given_to(routine, arguments)
        if len(arguments) == 1:
            given = dict.fromkeys(given, self.thing(arguments[0]))
        return filled(built_in.VALUES[word][0], given)

    def _of_a_list(self, word: str, arguments: Sequence[ast.Expr]) -> Phrase:
        """A list that is named as one thing, such as a path, must say what it is made of."""
        if word not in ("count", "first", "last", "item"):
            return ()
        items = arguments[0]
        if word in ("first", "last") and (with_default := self._or_failing_that(word, items)):
            return with_default
        type_ = self.model.types.get(items)
        sort = noun(type_.element) if isinstance(type_, ListOf) else "item"
        if word == "item":
            which = {"n": self.argument(arguments[1]), "items": self.argument(items)}
            return filled(f"{sort} {{n}} of {{items}}", which)
        if word != "count":
            return self._end_of(word, items)
        if (repeated := self.with_repeats(items)) is not items:
            return say(
                f"the number of different {inflection.plural(sort)} among ", self.thing(repeated)
            )
        words = self.members(items)
        if is_one_thing(words):
            return say(f"the number of {inflection.plural(sort)} in ", words)
        return say("the number of ", without("the ", words))

    def _end_of(self, word: str, items: ast.Expr) -> Phrase:
        words, type_ = self.thing(items), self.model.types.get(items)
        is_named = isinstance(items, ast.Word) and is_one_thing(words)
        sort = f" {noun(type_.element)}" if is_named and isinstance(type_, ListOf) else ""
        return say(f"the {word}{sort} of ", words)

    def with_repeats(self, items: ast.Expr) -> ast.Expr:
        """Without `distinct`, for where it makes no difference."""
        is_distinct = isinstance(items, ast.Call) and self._means(items, "distinct")
        return items.arguments[0] if isinstance(items, ast.Call) and is_distinct else items

    def _means(self, expr: ast.Expr, *words: str) -> bool:
        meaning = self.model.meanings.get(expr.name if isinstance(expr, ast.Call) else expr)
        return isinstance(meaning, BuiltIn) and meaning.word in words

    def _or_failing_that(self, word: str, items: ast.Expr) -> Phrase:
        if isinstance(items, ast.Binary) and items.operator.text == "+":
            found, default = (items.left, items.right)[:: 1 if word == "first" else -1]
            if isinstance(default, ast.ListLiteral) and len(default.items) == 1:
                otherwise = self.thing(default.items[0])
                return say(self._end_of(word, found), " (or, with none, ", otherwise, ")")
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
        is_compound = isinstance(loop.source, ast.Binary | ast.IfElse)
        one = None if is_compound else inflection.singular(plain(source))
        tests = (*filter(None, [loop.condition]), *tests)
        if isinstance(kind, Kind):
            called = self.name(symbol, "that", noun(kind))
            head = (
                linked_noun(kind, several=several)
                if called == noun(kind) or several
                else say(called)
            )
        elif isinstance(loop.source, ast.Between) and not several and (n := self.lettered(symbol)):
            head = restarted(source, "the numbers", f"number {n}")
        elif one:
            self.name(symbol, "that", one.noun.split()[-1])
            head = without("the ", source) if several else restarted(source, one.old, one.new)
        else:
            called = self.name(symbol, "that")
            if is_compound and tests:
                source = say("(", source, ")")
            link = " in " if is_one_thing(source) else " among "
            if several and plain(source).startswith("the ") and link == " among ":
                head = without("the ", source)
            else:
                head = say(inflection.plural(called) if several else called, link, source)
        if not tests:
            return head
        test = joined("and", map(self.claim, tests))
        clause = relative(test, self.names[symbol], several=several)
        # Or the second clause would be taken to be about the last noun of the first.
        follows_one = _OPEN_CLAUSE.search(plain(head))
        is_relative = plain(clause).startswith((" that ", " whose ", " which "))
        return say(head, " and" if follows_one and is_relative else "", clause)

    def _made_list(self, made: ast.Comprehension) -> Phrase:
        with self.briefly():
            loop, meanings = made.loops[0], self.model.meanings
            if len(made.loops) == 1 and meanings.get(made.element) is meanings[loop.name]:
                return say("the ", self.picked(loop, several=True))
            loops = [self.picked(each, several=False) for each in made.loops]
            element, name = self.argument(made.element), self.names[meanings[loop.name]]
            if len(loops) == 1 and plain(element).count(plain(name)) == 1:
                start = without_ending(element, name)
                if start and re.search(f" (?:{inflection.PREPOSITIONS})$", plain(start)):
                    return say(start, " each ", loops[0])
                if plain(element).startswith(owner := f"{plain(name)}'s "):
                    return say(restarted(element, owner, "the "), " of each ", loops[0])
            return say(element, *(say(", for each ", each) for each in loops))

    def _binary(self, expr: ast.Binary) -> Phrase:
        sign = expr.operator.text
        if isinstance(self.model.types.get(expr, UNKNOWN), ListOf):
            link = ", together with " if sign == "+" else ", apart from "
            return say(self.thing(expr.left), link, self.argument(expr.right))
        is_looser = isinstance(expr.left, ast.Binary) and (expr.left.operator.text in "+-") == (
            sign in "+-"
        )
        left = self.thing(expr.left) if is_looser else self.argument(expr.left)
        if not is_looser and " each " in plain(left) and not plain(left).startswith("("):
            left = say("(", left, ")")
        right = self.argument(expr.right)
        if sign == "*" and ("1",) in (left, right):
            return right if left == ("1",) else left
        return say(left, f" {_OPERATORS[sign]} ", right, ", rounded down" if sign == "/" else "")

    def roll(self, roll: ast.Roll) -> Phrase:
        count, die = self.thing(roll.count) if roll.count else ("1",), f"d{roll.faces.value}"
        dice = say(f"one {die}")
        if count != ("1",):
            is_figure = plain(count).isdigit()
            dice = say(count, f" {die}") if is_figure else say(f"as many {die} as ", count)
        if roll.purpose is None:
            return say(
                "a roll of ", dice, "" if count == ("1",) else " (its result is the highest die)"
            )
        result = (
            " plus modifiers"
            if count == ("1",)
            else "; its result is the highest die plus modifiers"
        )
        return say(without("the number of ", self.thing(roll.purpose)), " (", dice, result, ")")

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
