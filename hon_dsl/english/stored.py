"""Names, attributes, states and facts as nouns."""

import re

from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Fact,
    GameState,
    Member,
    Routine,
    Side,
    Symbol,
    Term,
)
from hon_dsl.model.types import NUMBER, YES_NO
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

from . import built_in, inflection, unworded
from .phrases import Mention, Phrase, listed, plain, say
from .speaker import Speaker, mention, noun
from .wording import (
    about_it,
    filled,
    gist,
    is_proper,
    is_statement,
    readings,
    with_asides_closed,
)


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
            # Two words would not be seen to be one name.
            name = inflection.spaced(value.word)
            return say(f"“{name}”" if " " in name and not name.startswith("no ") else name)
        case str():
            return say(f"“{value}”" if value else "blank")
        case tuple() if not isinstance(value, Position):
            return listed(map(fixed, value)) or say("none")
    return say("nothing" if value is None else str(value))


class Stored(Speaker):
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
        word = unworded.name_of(symbol)
        return about_it(self.label(symbol)) or (
            f"whether {{it}} {unworded.predicate(symbol.word)}"
            if symbol.type is YES_NO
            else f"{{its}} {word}"
        )

    def _kept(self, symbol: Member | Fact | GameState, owner: ast.Expr | None) -> Phrase:
        holder: Definition | None = getattr(symbol, "owner", None)
        whose = say(" of ", self.argument(owner)) if owner else self._of_an_earlier_game(holder)
        if whose and not owner and holder and isinstance(symbol.node, ast.Input):
            whose = say(" (as ", mention(holder), " starts)")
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
                label or unworded.statement(symbol) or f"“{unworded.name_of(symbol)}” is true",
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


def _by_its_word(symbol: Symbol) -> str:
    first, _, rest = unworded.name_of(symbol).partition(" ")
    if len(rest) == 1:
        return f"{first} {rest}"
    is_name = first.islower() and symbol.span and is_proper(first, symbol.span.source)
    return f"the {first.capitalize() if is_name else first} {rest}".strip()
