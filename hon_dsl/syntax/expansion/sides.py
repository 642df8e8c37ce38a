"""The sides and teams of a definition, and what it has one of for each side."""

import re
from dataclasses import replace
from typing import Any

from hon_dsl.diagnostics.wording import side_name, spaced

from .. import ast
from .rewriting import Expansion, N, plain_word

Declared = ast.State | ast.Fact | ast.Input


def takes_a_side(line: object) -> bool:
    parameters = line.parameters if isinstance(line, Declared) else ()
    type_ = parameters[0].type if len(parameters) == 1 else None
    is_plain = type_ and not (parameters[0].among or parameters[0].such_as)
    return bool(is_plain) and isinstance(type_, ast.NamedType) and plain_word(type_.name) == "side"


class Sides:
    def __init__(self, definition: ast.Definition) -> None:
        body = definition.body
        self.is_a_campaign = definition.keyword.text == "campaign"
        self.has_endings = self.is_a_campaign or definition.keyword.text == "scenario"
        lines = ast.only(ast.Sides, body)[:1]
        self.all = list(dict.fromkeys(each.text for line in lines for each in line.names))
        self.teams = {
            each.name.text: [it for it in self.all if it in (word.text for word in each.sides)]
            for each in ast.only(ast.Team, body)
        }
        self.each_has: dict[str, Declared] = {
            each.name.text: each
            for each in body
            if isinstance(each, Declared) and takes_a_side(each)
        }
        faulty = (
            it
            for it in body
            if isinstance(it, ast.Broken) or (isinstance(it, Declared) and it.parameters)
        )
        self.unread = {word for it in faulty for word in re.findall(r"\w+", it.span.text.lower())}
        """The words of the lines that may have been meant to declare one, and have a mistake."""

    def team_of(self, side: str) -> str:
        return next((team for team, members in self.teams.items() if side in members), side)

    def among(self, node: object) -> list[str] | None:
        """The sides that a word stands for, if it is `sides` or a team."""
        word = plain_word(node)
        return self.all or None if word == "sides" else self.teams.get(word or "")

    def is_yes_or_no(self, word: str) -> bool:
        line = self.each_has[word]
        return isinstance(line.range if isinstance(line, ast.Fact) else line.type, ast.YesNoType)

    def label(self, word: str) -> str:
        """That of all the sides' together."""
        line = self.each_has.get(word)
        if line is None or line.label is None:
            return spaced(word)
        blank = _blank(line.parameters[0].name.text)
        text = re.sub(rf"(?i) (of|by|for|to) {blank.pattern}$", "", line.label.text)
        return blank.sub("a side", text)


def _blank(word: str) -> re.Pattern[str]:
    return re.compile(re.escape(f"{{{word}}}"), re.IGNORECASE)


def for_one(work: Expansion, node: N, word: str, side: str) -> N:
    """A copy with a side in the place of a variable, in its texts too."""

    def as_a_side(each: ast.Node) -> ast.Node | None:
        if isinstance(each, ast.String):
            return replace(each, text=_blank(word).sub(side_name(side), each.text))
        return substituted(work, each, word, lambda at: ast.Word(at.span, side), as_a_side)

    return work.copied(node, as_a_side)


def substituted(
    work: Expansion, node: ast.Node, word: str, make: Any, change: Any
) -> ast.Node | None:
    """What stands for one node when a variable is replaced, or None if its parts are copied."""
    if plain_word(node) == word:
        return make(node)  # type: ignore[no-any-return]
    if isinstance(node, ast.Field):
        return ast.Field(node.span, work.copied(node.owner, change), work.copied(node.name))
    if isinstance(node, ast.Comprehension) and word in (each.name.text for each in node.loops):
        first, *rest = map(work.copied, node.loops)
        first = replace(first, source=work.copied(first.source, change))
        return ast.Comprehension(node.span, work.copied(node.element), (first, *rest))
    return None
