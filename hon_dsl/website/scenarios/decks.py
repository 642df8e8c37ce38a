"""The changes to the decks that every game of a scenario starts with."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hon_dsl.diagnostics import listing
from hon_dsl.english import side_name
from hon_dsl.model import Model
from hon_dsl.model.steps import is_both
from hon_dsl.model.symbols import Definition, Side
from hon_dsl.syntax import ast


class DeckChange(NamedTuple):
    change: Literal["remove", "remove class", "set aside"]
    subject: Definition | str
    """A card, or the name of a class."""
    sides: tuple[str, ...]


@dataclass
class DeckRow:
    heading: str
    classes: list[str] = field(default_factory=list)
    cards: list[Definition] = field(default_factory=list)

    @property
    def all_of(self) -> str:
        return listing(self.classes)


def deck_rows(changes: list[DeckChange], sides: list[str]) -> list[DeckRow]:
    aside = DeckRow("Take out and set aside")
    rows = {tuple(sides): DeckRow("Remove for both" if len(sides) == 2 else "Remove for all")}
    rows |= {(side,): DeckRow(f"Remove for {side_name(side)}") for side in sides}
    for change in changes:
        row = aside if change.change == "set aside" else rows[change.sides]
        if isinstance(change.subject, str):
            row.classes.append(change.subject)
        else:
            row.cards.append(change.subject)
    return [row for row in (aside, *rows.values()) if row.classes or row.cards]


def deck_changes(model: Model, scenario: Definition) -> dict[ast.Node, list[DeckChange]]:
    """The deck changes of each set-up step, unless it depends on the game or follows a draw."""
    found: dict[ast.Node, list[DeckChange]] = {}
    for setup in ast.only(ast.Setup, scenario.body):
        is_certain = True
        for step in setup.body:
            if any(isinstance(each, ast.Draw) for each in step.walk()):
                return found
            # Both a guard and a choice that nothing fits skip the rest of their block.
            is_certain &= not (isinstance(step, ast.Guard | ast.Choose) and step.condition)
            if is_certain and (changes := changes_in(model, step, tuple(scenario.sides))):
                found[step] = changes
    return found


def changes_in(model: Model, step: ast.Node, everyone: tuple[str, ...]) -> list[DeckChange]:
    """What one step takes out of the decks, if it names the cards and the sides."""
    if isinstance(step, ast.SetAside):
        return [
            DeckChange("set aside", model.meaning(it, Definition), everyone) for it in step.cards
        ]
    if not isinstance(step, ast.Remove | ast.RemoveClasses) or not step.deck:
        return []
    if isinstance(owner := model.meanings.get(step.source), Side):
        sides: tuple[str, ...] = (owner.word,)
    elif is_both(step.source):
        sides = everyone
    else:
        return []
    if isinstance(step, ast.RemoveClasses):
        return [DeckChange("remove class", str(model.meanings[it]), sides) for it in step.classes]
    if not all(isinstance(each, ast.String) for each in step.items):
        return []
    return [DeckChange("remove", model.meaning(it, Definition), sides) for it in step.items]


def has_other_deck_changes(model: Model, scenario: Definition) -> bool:
    """Whether its set-up takes out cards in a way that `deck_changes` cannot list."""
    listed = deck_changes(model, scenario)
    return any(
        isinstance(step, ast.SetAside) or getattr(step, "deck", None)
        for setup in ast.only(ast.Setup, scenario.body)
        for step in setup.walk()
        if step not in listed
    )
