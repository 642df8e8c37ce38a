"""The changes to the decks that every game of a scenario starts with."""

from typing import Literal, NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.steps import is_both
from hon_dsl.model.symbols import Definition, Side
from hon_dsl.syntax import ast


class DeckChange(NamedTuple):
    change: Literal["remove", "remove class", "set aside"]
    subject: Definition | str
    """A card, or the name of a class."""
    sides: tuple[str, ...]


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
            if is_certain and (changes := _changes(model, step, tuple(scenario.sides))):
                found[step] = changes
    return found


def _changes(model: Model, step: ast.Node, everyone: tuple[str, ...]) -> list[DeckChange]:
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
