"""The actions that a pack gives the players, on one page beside its words."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack, Part, notes
from hon_dsl.syntax import ast

from .addresses import words_page
from .entries import Prose, prose


class ActionEntry(NamedTuple):
    word: str
    anchor: str
    signature: str
    """Its name, and the names and types of its parameters."""
    phases: list[str]
    """As they are written. An action with none may be taken in any phase."""
    rule: Definition
    reads: str
    prose: Prose
    node: ast.Action

    @property
    def code(self) -> str:
        span = self.node.span
        return textwrap.dedent(" " * (span.column - 1) + span.text).rstrip()

    @property
    def when(self) -> str:
        names = [english.phase_name(each) for each in self.phases]
        return f"the {listing(names, 'or')} phase" if names else "any phase"


class ActionsPage(NamedTuple):
    pack: Pack
    page: str
    title: str
    words: list[ActionEntry]


def actions_pages(model: Model, pack: Pack) -> list[ActionsPage]:
    """A pack with no action has no such page."""
    actions = list(actions_of(model, pack))
    return [ActionsPage(pack, words_page(pack, "actions"), "Actions", actions)] if actions else []


def actions_of(model: Model, pack: Pack) -> Iterator[ActionEntry]:
    """They come in alphabetical order. Several rules may each have an action of one name."""
    found = [(line, part) for part in pack.parts for line in ast.only(ast.Action, part.body)]
    found.sort(key=lambda each: (each[0].name.text, each[1].definition.identity))
    seen = Counter[str]()
    for line, part in found:
        word = line.name.text
        seen[word] += 1
        yield _entry(model, part, line, f"action-{word}" + f"-{seen[word]}" * (seen[word] > 1))


def _entry(model: Model, part: Part, line: ast.Action, anchor: str) -> ActionEntry:
    parameters = (model.meanings[each.name] for each in line.parameters)
    listed = ", ".join(f"{each.word}: {each.type}" for each in parameters)
    return ActionEntry(
        line.name.text,
        anchor,
        f"action {line.name.text}{listed and f'({listed})'}",
        [each.text for each in line.phases or ()],
        part.definition,
        next(iter(notes(line.body, "reads")), ""),
        prose(model, line.body, part.pack, part, english.blanks_of(model, line)),
        line,
    )
