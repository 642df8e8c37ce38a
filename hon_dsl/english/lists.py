"""Lists as nouns, and what is picked from them."""

import re
from collections.abc import Sequence

from hon_dsl.model.symbols import (
    Kind,
    Symbol,
)
from hon_dsl.model.types import ListOf
from hon_dsl.syntax import ast

from . import inflection
from .claims import joined, relative
from .phrases import Phrase, plain, restarted, say, without, without_ending
from .speaker import linked_noun, noun
from .stored import Stored
from .wording import (
    filled,
)

_OPEN_CLAUSE = re.compile(
    rf"\b(?!(?:{inflection.PREPOSITIONS}) )\w+ (?:that|who|whose|which) [^()]*$"
)


def is_one_thing(items: Phrase) -> bool:
    """Whether a list is named like `the path` or `zone A`."""
    text = plain(items)
    is_many = inflection.is_plural(text) or inflection.is_uncounted(text)
    return not (is_many or text.startswith("(") or re.search(" each |, | and ", text))


class Lists(Stored):
    def of_a_list(self, word: str, arguments: Sequence[ast.Expr]) -> Phrase:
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
        is_distinct = isinstance(items, ast.Call) and self.means(items, "distinct")
        return items.arguments[0] if isinstance(items, ast.Call) and is_distinct else items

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

    def made_list(self, made: ast.Comprehension) -> Phrase:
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
