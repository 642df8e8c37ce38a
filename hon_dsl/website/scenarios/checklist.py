"""What to agree on and do before the first turn, in order."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hon_dsl.diagnostics import listing
from hon_dsl.english import plain, side_name
from hon_dsl.model import Model, builtins
from hon_dsl.model.constants import spoken
from hon_dsl.model.node_queries import symbol_at, target_of
from hon_dsl.model.symbols import Deck, Definition, Member, notes
from hon_dsl.syntax import ast

from ..boxes import boxes_needed
from .clock import initiative_of
from .decks import DeckChange, DeckRow, deck_rows
from .formulas import caption_of
from .legend import Legend
from .maps import Map
from .placement import Item, Placed, line_behind, overridden_by
from .setup_steps import Task, setup_tasks


class Step(NamedTuple):
    """One box to tick."""

    lead: str = ""
    """The words that open it, in bold."""
    text: str = ""
    item: Item | None = None
    points: Sequence[Item | str] = ()
    decks: Sequence[DeckRow] = ()


def checklist_of(
    model: Model, scenario: Definition, placed: Placed, layout: Map, legend: Legend
) -> list[Step]:
    before, cards = setup_tasks(model, scenario, placed)
    steps = []
    if boxes := boxes_needed(scenario):
        steps.append(Step("Boxes needed:", f"{listing(boxes)}."))
    steps += (_to_agree(model, scenario, line) for line in placed.to_agree)
    steps += _map(layout)
    if scenario.armies:
        steps.append(Step("Take the counters and markers", "of each army."))
    steps += (_deck(model, scenario, line) for line in ast.only(ast.SideDeck, scenario.body))
    is_changed = builtins.VALUES["initiative"] in (
        symbol_at(model, target_of(node))
        for entry in (*placed.before_deployment, *placed.after_deployment)
        for node in line_behind(entry).node.walk()
    )
    unless = ", unless a step above has changed it" * is_changed
    return [
        *steps,
        *_steps(before, scenario),
        Step("Deploy the armies.", points=_deployment(model, scenario, placed, legend)),
        *_steps([*placed.after_deployment, *cards], scenario),
        Step(
            "Initiative:",
            side_name(initiative_of(scenario)) + unless + ". Put that side's marker on turn 1.",
        ),
    ]


def _to_agree(model: Model, scenario: Definition, line: ast.Input | Item) -> Step:
    def filled_in(text: str) -> str:
        return model.filled_in(text, scenario.pack, scenario.parts[0])

    if isinstance(line, Item):
        return Step("Check:", plain(line.sentence.words))
    text = caption_of(model, model.meaning(line.name, Member))
    if line.default is not None:
        default = model.constants[line.default]
        text = (
            f"{text.removesuffix('.')} (by default, {'none' if default == () else spoken(default)})"
        )
    text += "" if text.endswith((".", "?", "!")) else "."
    return Step("Agree:", " ".join([text, *map(filled_in, notes(line.body, "text"))]))


def _deck(model: Model, scenario: Definition, line: ast.SideDeck) -> Step:
    name = model.meaning(line.name, Deck).name
    sides = listing(side_name(each.text) for each in line.sides)
    texts = (
        model.filled_in(it, scenario.pack, scenario.parts[0]) for it in notes(line.body, "text")
    )
    return Step(f"Cards for {sides}:", " ".join([f"{name}.", *texts]))


def _map(layout: Map) -> Iterator[Step]:
    tiles = [tile.name for row in layout.board.rows_of_tiles for tile in row]
    if tiles:
        pieces = " Place the pieces of its legend." * any(not it.is_exit for it in layout.pieces)
        yield Step("Lay out the map:", f"{', '.join(tiles)}.{pieces}")
    elif layout.pieces:
        yield Step("Place the pieces", "that are listed under Map.")


def _steps(tasks: list[Task], scenario: Definition) -> Iterator[Step]:
    for is_change, run in groupby(tasks, key=lambda task: isinstance(task, DeckChange)):
        if is_change:
            changes = [each for each in run if isinstance(each, DeckChange)]
            yield Step("Change the decks:", decks=deck_rows(changes, list(scenario.sides)))
        else:
            yield from (Step(item=each) for each in run if isinstance(each, Item))


def _deployment(
    model: Model, scenario: Definition, placed: Placed, legend: Legend
) -> list[Item | str]:
    """Who goes first, then where each side goes, then what its abilities and options add."""
    lines = tuple(it for each in placed.in_deployment for it in each.line.part.body)
    overridden = overridden_by(model, lines)

    def said_by(*roles: str) -> list[Item | str]:
        items = (each for each in placed.in_deployment if each.line.use.role in roles)
        return [each for each in items if each.line.use.definition not in overridden]

    if own := said_by("scenario"):
        return [*said_by("special"), *own, *said_by("fielded")]
    zones = (_zones(side, legend) for side in scenario.sides)
    return [*said_by("general", "special"), *zones, *said_by("fielded")]


def _zones(side: str, legend: Legend) -> str:
    keys = (*legend.zones, *legend.described, *legend.unplaced)
    zones = [
        ", ".join(filter(None, (key.title, key.zone.text.removesuffix(".") or key.where)))
        for key in keys
        if key.zone.side == side
    ]
    return f"{side_name(side)}: {'; '.join(zones) or 'no zone is marked, so agree on one'}."
