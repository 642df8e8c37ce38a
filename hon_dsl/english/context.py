"""Where a line stands, and what its sentence has called each thing so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hon_dsl.model import Model
from hon_dsl.model.symbols import Local, Pack, Part, Symbol
from hon_dsl.model.types import NAMED, POSITIONS, ROLL, SIDE, Type, as_kind, comparable
from hon_dsl.syntax import ast

from .names import a_noun, noun, spaced
from .phrases import Phrase, say


class NotSimpleError(Exception):
    """The line cannot be put into a sentence that is both short and right."""


@dataclass
class Context:
    model: Model
    pack: Pack
    part: Part | None = None
    arguments: Mapping[str, str] = field(default_factory=dict)
    """Words for what a scenario gives each parameter of the definition."""
    names: dict[Symbol, Phrase] = field(default_factory=dict)
    cast: list[Type] = field(default_factory=list)
    """The types of all that the sentence mentions without naming it."""

    def text(self, text: str, given: Mapping[str, str] = {}) -> str:
        """An author's text on one line, with its blanks filled in."""
        words = {**self.arguments, **given}
        return " ".join(self.model.filled_in(text, self.pack, self.part, words).split())

    def introduce(self, name: ast.Node, *, bare: bool = False) -> Phrase:
        """The first mention of a variable, as `a unit`. Later mentions are put in `names`."""
        local = self.model.meaning(name, Local)
        if not is_countable(local.type):
            raise NotSimpleError
        first, later = (noun if bare else a_noun)(local.type), f"that {noun(local.type)}"
        if sum(comparable(local.type, each) for each in self.cast) > 1:
            # "That unit" could be either of two, so the variable's own name has to serve.
            if not local.word[1:]:
                raise NotSimpleError
            later = f"the {spaced(local.word)}"
            first += f" ({later})"
        self.names[local] = say(later)
        return say(first)

    def expect(self, line: ast.Node) -> None:
        """Notes the type of each variable of the line, before any of them is introduced."""
        meanings = (self.model.meanings.get(each) for each in line.walk())
        variables = {it for it in meanings if isinstance(it, Local) and it.word != "self"}
        self.cast += (each.type for each in variables)


def is_countable(type_: Type) -> bool:
    """Whether `a …` is a natural way to mention one."""
    return bool(as_kind(type_)) or type_ in (SIDE, ROLL, *POSITIONS, *NAMED)
