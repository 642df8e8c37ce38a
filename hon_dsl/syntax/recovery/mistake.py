"""A line that does not parse, and where it stuck: what each guess at the cause looks at."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from hon_dsl.diagnostics import Fix, Source, Span, guess, replacing
from hon_dsl.syntax.grammar import grammar
from hon_dsl.syntax.scanner import NEWLINE, Lexeme, folded

from .operands import Words
from .sample_lines import SAMPLE_LINES, SAMPLE_PHRASES

Advice = tuple[str, str]


@dataclass
class Mistake:
    source: Source
    lexemes: list[Lexeme]
    index: int
    expected: set[str]
    is_in_victory: bool
    is_in_a_face: bool = False
    fixes: tuple[Fix, ...] = ()

    def offer_fix(self, first: int, last: int, text: str, *, certain: bool = False) -> None:
        """Offers `text` in place of the lexemes at those offsets from the one that is blamed."""
        replaced, whole = self.lexemes[self.index + first : self.index + last + 1], self.source.text
        if any("#" in whole[one.end : other.start] for one, other in pairwise(replaced)):
            # The comment would go with them.
            return
        start, end = replaced[0].start, replaced[-1].end
        if text[:1].isalpha():
            text = _gap(whole[start - 1 : start]) + text + _gap(whole[end : end + 1])
        self.fixes += (replacing(Span(self.source, start, end), text, certain=certain),)

    def did_you_mean(self, known: Iterable[str]) -> str:
        lexeme = self.lexemes[self.index]
        span = Span(self.source, lexeme.start, lexeme.end)
        question, self.fixes = guess(span, folded(lexeme.text), known)
        return question

    @cached_property
    def words(self) -> Words:
        return Words(self.lexemes)

    @property
    def is_in_a_test(self) -> bool:
        return self.words.is_in_a_test(self.index)

    def text_at(self, offset: int) -> str:
        at = self.index + offset
        return self.lexemes[at].text if 0 <= at < len(self.lexemes) else ""

    @property
    def found(self) -> str:
        return self.text_at(0)

    @property
    def terminals(self) -> tuple[str, ...]:
        return self.lexemes[self.index].terminals if self.found else (NEWLINE,)

    def expects(self, spelling: str) -> bool:
        return grammar().literals[spelling] in self.expected

    @property
    def keywords(self) -> list[str]:
        spellings = grammar().spellings
        return sorted(
            spellings[each] for each in self.expected if spellings.get(each, "").isalpha()
        )

    @property
    def sample(self) -> str:
        """Advice that shows the construct in which the parse stuck, written rightly."""
        first = folded(self.lexemes[0].text)
        if phrase := self._open_phrase():
            return SAMPLE_PHRASES[phrase]
        if self.is_in_victory and first in ("most", "fewest"):
            return "That looks like `most vp by 5 wins major` or `most vp wins, then fewest lost`."
        if self.is_in_victory:
            return "A victory line looks like `us major if crossed >= 3` or `germany otherwise`."
        if first == "given" and self.index > 2 and self.lexemes[2].text == ":":
            return 'Such a line looks like `given squad: "Test squad" at (1, 1), side us`.'
        if self.is_in_a_face and first not in ("wall", "door", "window", "walled", "text"):
            return "Such a line looks like `hedgerow on (1, 4) to (5, 4), (5, 5)`."
        if sample := SAMPLE_LINES.get(first):
            return f"Such a line looks like `{sample}`."
        return "Complete the line, or remove what is extra."

    def _open_phrase(self) -> str | None:
        """The keyword of the innermost construct, within the line, that has begun and not ended."""
        depth = 0
        before = [folded(each.text) for each in self.lexemes[: self.index]]
        for at in range(len(before) - 1, 0, -1):
            word = before[at]
            depth = max(0, depth + (word in ")]") - (word in "(["))
            if depth or word not in SAMPLE_PHRASES:
                continue
            is_in_brackets = sum((it in "([") - (it in ")]") for it in before[:at]) > 0
            is_open = {
                "if": before[at - 1] in ("(", "=", "to", "then") and "else" not in before[at:],
                "roll": "DIE" in self.expected or before[-1] == "as",
                "until": True,
                "routes": before[at:].count("(") > before[at:].count(")"),
            }
            if is_open.get(word, is_in_brackets and "routes" not in before[:at]):
                return word
        return None


def _gap(neighbour: str) -> str:
    """A space, if a word would otherwise run into that character."""
    return " " if neighbour and f"a{neighbour}".isidentifier() else ""
