"""What stands on either side of an operator, in a line that has no syntax tree."""

from collections.abc import Iterator
from typing import NamedTuple

from hon_dsl.syntax.scanner import BRACKET_DEPTHS, OPENING_QUOTES, Lexeme, folded

JOINERS = ("and", "or", "&", "|")
ARITHMETIC = ("+", "-", "*", "/")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "is", "has")

_OPEN_A_TEST = ("if", "where", "once")
_ENDS = (*JOINERS, *COMPARISONS, *_OPEN_A_TEST, "=", "not", "then", "else", "for", ",", ":")


class Operand(NamedTuple):
    words: dict[int, str]
    """The operand's words by their index in the line, without those inside brackets."""
    beyond: int
    """The index of the word that ends the operand, which may be off either end of the line."""

    @property
    def is_amount(self) -> bool:
        return any(it in (*ARITHMETIC, "roll") or it[0].isdigit() for it in self.words.values())

    @property
    def is_quoted(self) -> bool:
        return any(is_text(each) for each in self.words.values())


class Words:
    def __init__(self, lexemes: list[Lexeme]) -> None:
        self._words = [folded(each.text) for each in lexemes]

    def __len__(self) -> int:
        return len(self._words)

    def at(self, index: int) -> str:
        return self._words[index] if 0 <= index < len(self._words) else ""

    def is_sign(self, index: int) -> bool:
        """Whether there is a `-` at that place which makes a negative number."""
        before = self.at(index - 1)
        return self.at(index) == "-" and before in (*_ENDS, *ARITHMETIC, "(", "[", "..", "to")

    def level(self, start: int, step: int) -> Iterator[int]:
        """The places after or before `start`, as far as the bracket that encloses it."""
        depth, index = 0, start + step
        while word := self.at(index):
            change = BRACKET_DEPTHS.get(word, 0) * step
            if depth + change < 0:
                return
            if not depth or not depth + change:
                yield index
            depth, index = depth + change, index + step

    def operand(self, operator: int, step: int) -> Operand:
        """Returns the operand on the left if `step` is -1, and on the right if it is 1."""
        places = [operator]
        for index in self.level(operator, step):
            if self.at(index) in _ENDS:
                break
            places.append(index)
        return Operand({it: self.at(it) for it in sorted(places[1:])}, places[-1] + step)

    def is_in_a_test(self, index: int) -> bool:
        """Whether it is in a condition. Elsewhere `=` may assign, and `2 more than x` may add."""
        start = index
        for start in self.level(index, -1):
            if self.at(start) in (*_OPEN_A_TEST, "then", "else"):
                return self.at(start) in _OPEN_A_TEST or not start
            if self.at(start) == ":":
                is_yes_no = (self.at(start + 1), self.at(start + 2)) == ("yes", "/")
                return is_yes_no and self.at(0) in ("fact", "value")
        if not start:
            return self.at(0) in ("assume", "require")
        if any(self.at(each) == "for" for each in self.level(index, 1)):
            return self.at(start - 2) in ("any", "all", "count")
        before = self.at(start - 2)
        is_call = before.isidentifier() and before not in (*_ENDS, "assume", "require")
        return self.at(start - 1) == "(" and not is_call and self.is_in_a_test(start - 1)


def is_text(word: str) -> bool:
    return len(word) > 1 and word[0] in OPENING_QUOTES and word[-1] in '"“”»'
