"""What to settle and do before the first turn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.model import Model
from hon_dsl.model.constants import spoken
from hon_dsl.model.symbols import Definition, Member
from hon_dsl.syntax import ast

from .decks import DeckChange, deck_changes
from .formulas import caption_of


class Question(NamedTuple):
    """An input of the scenario."""

    label: str
    default: str | None


@dataclass
class DeckRow:
    heading: str
    classes: list[str] = field(default_factory=list)
    cards: list[Definition] = field(default_factory=list)

    @property
    def all_of(self) -> str:
        return listing(self.classes)


@dataclass
class Checklist:
    questions: list[Question]
    decks: list[DeckRow]
    steps: list[english.Sentence]
    """The steps of the set-up, except for the changes to the decks."""


def checklist_of(model: Model, scenario: Definition) -> Checklist:
    changes, steps = deck_changes(model, scenario), []
    for setup in ast.only(ast.Setup, scenario.body):
        if rest := tuple(step for step in setup.body if step not in changes):
            steps += english.steps(model, scenario.parts[0], setup, rest)
    return Checklist(
        [_question(model, line) for line in ast.only(ast.Input, scenario.body)],
        _deck_rows([each for step in changes.values() for each in step], list(scenario.sides)),
        steps,
    )


def _question(model: Model, line: ast.Input) -> Question:
    label = caption_of(model, model.meaning(line.name, Member))
    if line.default is None:
        return Question(label, None)
    default = model.constants[line.default]
    return Question(label, "none" if default == () else spoken(default))


def _deck_rows(changes: list[DeckChange], sides: list[str]) -> list[DeckRow]:
    aside = DeckRow("Set aside")
    rows = {tuple(sides): DeckRow("Both remove" if len(sides) == 2 else "All remove")}
    rows |= {(side,): DeckRow(f"{english.side_name(side)} only") for side in sides}
    for change in changes:
        row = aside if change.change == "set aside" else rows[change.sides]
        if isinstance(change.subject, str):
            row.classes.append(change.subject)
        else:
            row.cards.append(change.subject)
    return [row for row in (aside, *rows.values()) if row.classes or row.cards]
