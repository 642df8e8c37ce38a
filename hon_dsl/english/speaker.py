"""What things are called within one clause."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import (
    BuiltIn,
    Definition,
    Kind,
    Pack,
    Part,
    Routine,
    Symbol,
    Terms,
    notes,
)
from hon_dsl.model.types import NUMBER, ROLL, TEXT, YES_NO, ListOf, Type, bare
from hon_dsl.syntax import ast

from . import inflection
from .claims import Statement
from .phrases import Mention, Phrase, listed, plain, say
from .wording import Amount, mid_sentence, readings

_NOUNS: dict[Type, str] = {YES_NO: "answer", TEXT: "name", builtins.TERRAIN: "terrain element"}
_OPERATION = re.compile(
    " plus | minus | times | divided by |, together with |, apart from |^whether "
)
_NOT_NOUNS = re.compile(
    r"other|own|near|far|open|ready|next|last|first|old|new|known|lost|made|found|laid|taken|shown|"
    r"seen|torn|beaten|fallen|drawn|left|vacant|outside|behind|beyond|onward|waiting|aboard|struck|\w{3,}(?<!e)ed"
)


def noun(type_: Type) -> str:
    type_ = bare(type_)
    if isinstance(type_, ListOf):
        inner = bare(type_.element)
        return (
            f"lists of {noun(inner)}"
            if isinstance(inner, ListOf)
            else inflection.plural(noun(inner))
        )
    written = notes(type_.body, "reads") if isinstance(type_, Kind | Terms) else []
    return (written and written[0].strip()) or _NOUNS.get(type_) or inflection.spaced(str(type_))


def linked_noun(type_: Type, *, several: bool = False) -> Phrase:
    text = inflection.plural(noun(type_)) if several else noun(type_)
    type_ = bare(type_)
    return say(Mention(text, type_) if isinstance(type_, Kind | Terms) and type_.pack else text)


def one_of_a(type_: Type) -> Phrase:
    text = noun(type_)
    return say(
        "" if inflection.is_plural(text) else f"{inflection.article(text)} ", linked_noun(type_)
    )


def mention(definition: Definition) -> Phrase:
    return (Mention(definition.name, definition),)


class Speaker(ABC):
    def __init__(self, model: Model, pack: Pack, part: Part | None) -> None:
        self.model = model
        self.pack = pack
        self.part = part
        self.definition = part.definition if part else None
        self.names: dict[Symbol, Phrase] = {}
        self.introduced: dict[Phrase, Symbol] = {}
        self._taken: dict[str, int] = {}
        self._firsts: dict[str, Symbol] = {}
        bearer = self.definition.bearer if self.definition else None
        self.bearer = say(
            f"this {noun(bearer)}" if bearer and bearer is not builtins.PIECE else "the bearer"
        )
        if bearer is builtins.PIECE:
            self._taken["bearer"] = 1

    @abstractmethod
    def thing(self, expr: ast.Expr) -> Phrase:
        """As a noun."""

    @abstractmethod
    def claim(self, expr: ast.Expr, holds: bool = True) -> Statement:
        """As a statement, or with `holds` false as its denial."""

    def means(self, expr: ast.Expr, *words: str) -> bool:
        meaning = self.model.meanings.get(expr.name if isinstance(expr, ast.Call) else expr)
        return isinstance(meaning, BuiltIn) and meaning.word in words

    def called(self, word: str, type_: Type) -> str:
        """A letter says nothing to a reader, so it gives way to what sort of thing it is."""
        sort = "amount" if type_ is NUMBER and len(word) > 1 else noun(type_)
        if len(word.strip("_0123456789")) <= 1 or word in ("him", "her", "it"):
            return sort
        if type_ is ROLL and word in ("dice", "die"):
            return sort
        if word.startswith(("in_", "on_", "at_")):
            return f"{sort} {inflection.spaced(word)}"
        if _NOT_NOUNS.fullmatch(word):
            return f"{word} {sort}"
        return inflection.in_words(word, self.definition.sides if self.definition else ())

    def name(self, symbol: Symbol, determiner: str = "the", called: str = "") -> str:
        """Gives it a name that nothing else here has, and returns that without its article."""
        called = called or self.called(symbol.word, symbol.type)
        count = self._taken[called] = self._taken.get(called, 0) + 1
        if count > 1:
            called = f"{inflection.ordinal_of(count)} {called}"
            self._taken[called] = self._taken.get(called, 0) + 1
        self.names[symbol] = say(f"{determiner} {called}")
        return called

    def lettered(self, symbol: Symbol) -> str:
        """A number that has only a letter for a name keeps it, as in `space N of the path`."""
        letter = symbol.word.upper()
        if symbol.type is not NUMBER or len(letter) > 1 or letter in ("A", "I", *self._taken):
            return ""
        self._taken[letter], self.names[symbol] = 1, say(letter)
        return letter

    def introduce(self, symbol: Symbol) -> Phrase:
        """Its first mention: `a unit`, `a shooter`, `a vehicle (the target)`."""
        if letter := self.lettered(symbol):
            return Amount(say(f"a number ({letter})"))
        called, sort = self.name(symbol), noun(symbol.type)
        if called == f"other {sort}" and (first := self._firsts.get(sort)):
            self.names |= {first: say(f"the first {sort}"), symbol: say(f"the second {sort}")}
            return say("a second ", linked_noun(symbol.type))
        is_second = sort in self._firsts
        if called == sort:
            self._firsts[sort] = symbol
        is_generic = symbol.type in (builtins.UNIT, builtins.PIECE) or isinstance(
            symbol.type, ListOf
        )
        if called in (sort, *sort.lower().split()):
            words = one_of_a(symbol.type)
        elif is_generic or (called.endswith(sort) and symbol.type is not NUMBER):
            words = say(inflection.indefinite(called).replace("an other ", "another "))
        elif is_second and symbol.type is not NUMBER:
            words = say("another ", linked_noun(symbol.type), f" (the {called})")
        else:
            words = say(one_of_a(symbol.type), f" (the {called})")
        self.introduced[words] = symbol
        return Amount(words) if symbol.type is NUMBER else words

    def anything(self, parameter: Symbol, type_: Type | None = None) -> Phrase:
        type_ = type_ or parameter.type
        words = say(
            "any ",
            self.called(parameter.word, type_) if isinstance(type_, ListOf) else linked_noun(type_),
        )
        return Amount(words) if type_ is NUMBER else words

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """Names that are given inside are free again afterwards."""
        taken = dict(self._taken)
        yield
        self._taken = taken

    def given_to(self, routine: Routine, arguments: Sequence[ast.Expr]) -> dict[str, Phrase]:
        return {
            parameter.word: self.passed(parameter, each)
            for parameter, each in zip(routine.parameters, arguments, strict=False)
        }

    def passed(self, parameter: Symbol, argument: ast.Expr) -> Phrase:
        if isinstance(argument, ast.ListLiteral) and not argument.items:
            called = self.called(parameter.word, parameter.type)
            return say(f"no {called}" if inflection.is_plural(called) else f"an empty {called}")
        return self.anything(parameter) if argument.span.text == "_" else self.argument(argument)

    def argument(self, expr: ast.Expr) -> Phrase:
        """Set off from the words around it, if it could run into them."""
        words = self.thing(expr)
        is_compound = isinstance(expr, ast.IfElse) or (
            isinstance(expr, ast.Binary) and _OPERATION.search(plain(words))
        )
        if (
            is_compound
            or re.search(", (?:for each|or) ", plain(words))
            or (isinstance(expr, ast.Comprehension) and " where " in plain(words))
        ):
            words = say("(", words, ")")
        return Amount(words) if self.model.types.get(expr) is NUMBER else words

    def left_out(self, routine: Routine, given: dict[str, Phrase]) -> Phrase:
        """The arguments that its author's words do not mention."""
        said = readings(routine)[0].lower()
        unsaid = [
            it for it in routine.parameters if f"{{{it.word}}}" not in said and it.word in given
        ]
        named = [
            say(given[it.word], f" as the {self.called(it.word, it.type)}")
            for it in (unsaid if routine.pack else ())
            if plain(given[it.word]) != f"the {self.called(it.word, it.type)}"
            and not plain(given[it.word]).startswith("any ")
        ]
        return say(" (with ", listed(named), ")") if named else ()

    def text(self, text: ast.String) -> str:
        return " ".join(self.model.filled_in(text.text, self.pack, self.part).split())

    def label(self, symbol: Symbol) -> str:
        written: ast.String | None = getattr(symbol.node, "label", None)
        if written is None:
            return ""
        return mid_sentence(self.text(written), written.span.source)
