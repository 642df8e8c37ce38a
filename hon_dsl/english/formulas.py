"""What a value or a fact is defined to be. A long formula is laid out as a list."""

from collections.abc import Iterator
from dataclasses import replace

from hon_dsl.model.types import ListOf
from hon_dsl.syntax import ast

from . import inflection
from .claims import Claim, parts_of
from .clauses import Clauses
from .phrases import Phrase, Sentence, capitalised, heading, plain, say, sentence

SELF_EVIDENT = "” means just what it says"

_LONGEST_TEST = 120
_LONGEST_LIST = 140


class Formulas(Clauses):
    def defined(self, subject: Claim | Phrase, value: ast.Expr) -> Sentence:
        if isinstance(value, ast.IfElse):
            lead = (
                say(subject.words, " in these cases")
                if isinstance(subject, Claim)
                else say(subject, " ", _be(subject))
            )
            return heading(lead, self._cases(value, is_test=isinstance(subject, Claim)))
        if not isinstance(subject, Claim):
            words = self.thing(value)
            if isinstance(value, ast.Number) or words == ("none",):
                return sentence(
                    "unless a rule says otherwise, ", subject, f" {_be(subject)} ", words
                )
            if _gist_of(words) == _gist_of(subject):
                return sentence("“", capitalised(subject), SELF_EVIDENT)
            laid_out = len(plain(words)) > _LONGEST_LIST and self._laid_out(subject, value)
            return laid_out or sentence(subject, f" {_be(subject)} ", words)
        if isinstance(value, ast.Boolean):
            return sentence(
                "unless a rule says otherwise, ",
                (subject if value.value else subject.denied()).words,
            )
        return self._tested(subject.words, "when", value)

    def _cases(self, value: ast.Expr, *, is_test: bool) -> list[Sentence]:
        def case(opening: Phrase, outcome: ast.Expr) -> Sentence:
            if isinstance(outcome, ast.IfElse):
                return heading(opening, self._cases(outcome, is_test=is_test))
            if is_test and not isinstance(outcome, ast.Boolean):
                return sentence(opening, ": when ", self.claim(outcome).words)
            return sentence(opening, ": ", self.thing(outcome))

        cases: list[Sentence] = []
        while isinstance(value, ast.IfElse):
            opening = say("otherwise, if " if cases else "if ", self.claim(value.condition).words)
            cases.append(case(opening, value.then))
            value = value.otherwise
        return [*cases, case(say("otherwise"), value)]

    def _laid_out(self, subject: Phrase, value: ast.Expr) -> Sentence | None:
        lead = say(subject, " ", _be(subject))
        match value:
            case ast.Call(arguments=[ast.Comprehension(loops=[loop]) as made]) if (
                self.means(value, "first") and _only_item(loop) and not loop.condition
            ):
                meaning = list(self._taken_from(loop))
                return heading(say(lead, " ", self.thing(made.element), ", where"), meaning)
            case ast.Comprehension():
                steps = [each for loop in value.loops for each in self._taken_from(loop)]
                meanings = self.model.meanings
                if (
                    value.loops[1:]
                    or meanings.get(value.element) is not meanings[value.loops[0].name]
                ):
                    steps.append(sentence("each time, list ", self.thing(value.element)))
                return heading(say(lead, " found like this"), steps, in_order=True)
            case ast.Binary(operator=ast.Keyword(text="+")) if isinstance(
                self.model.types[value], ListOf
            ):
                parts = (sentence(self.thing(each)) for each in _joined_lists(value))
                return heading(say(lead, " all of these"), parts)
        return None

    def _taken_from(self, loop: ast.Loop) -> Iterator[Sentence]:
        if item := _only_item(loop):
            words = self.thing(item)
            yield sentence(f"“the {self.name(self.model.meanings[loop.name])}” means ", words)
        else:
            yield sentence("take each ", self.picked(replace(loop, condition=None), several=False))
        if loop.condition:
            yield self._tested(say("keep it only"), "if", loop.condition)

    def _tested(self, lead: Phrase, link: str, condition: ast.Expr) -> Sentence:
        test = self.claim(condition)
        for conjunction, which in (("and", "all"), ("or", "any")):
            parts = parts_of(test, conjunction)
            if parts[1:] and len(plain(test.words)) > _LONGEST_TEST:
                each = (sentence(it.words) for it in parts)
                return heading(say(lead, f" {link} {which} of these hold"), each)
        return sentence(lead, f" {link} ", test.words)


def _only_item(loop: ast.Loop) -> ast.Expr | None:
    """`for x in [y]` is how a formula gives something a name."""
    items = loop.source.items if isinstance(loop.source, ast.ListLiteral) else ()
    return items[0] if len(items) == 1 else None


def _joined_lists(expr: ast.Expr) -> list[ast.Expr]:
    if isinstance(expr, ast.Binary) and expr.operator.text == "+":
        return [*_joined_lists(expr.left), *_joined_lists(expr.right)]
    return [expr]


def _be(subject: Phrase) -> str:
    return "are" if inflection.is_plural(plain(subject)) else "is"


def _gist_of(words: Phrase) -> list[str]:
    return [it for it in plain(words).split() if it not in ("a", "an", "the", "that", "are")]
