"""All the sections of a scenario's page."""

from dataclasses import dataclass

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast

from ..entries import Prose, prose
from .armies import Army, armies_of
from .checklist import Checklist, checklist_of
from .clock import Clock, clock_of, initiative_of
from .drawing import Drawing, drawing_of
from .in_play import boxes, in_play
from .legend import Legend, colour_of, legend_of
from .length import is_crowded
from .maps import Map, map_of
from .special_rules import Rules, rules_of
from .victory import Victory, victory_of


@dataclass
class Sheet:
    colours: dict[str, int]
    """The number of each side's colour, in the order of the sides."""
    turns: list[int]
    initiative: str
    boxes: list[Pack]
    map: Map
    map_prose: Prose
    legend: Legend
    drawing: Drawing | None
    armies: list[Army]
    checklist: Checklist
    clock: Clock
    rules: Rules
    victory: Victory
    prose: Prose

    @property
    def is_crowded(self) -> bool:
        notes = (*self.prose.texts, *self.prose.errata)
        return is_crowded(notes, self.armies, self.checklist, self.clock, self.rules)


def sheet_of(model: Model, definition: Definition) -> Sheet:
    sides, layout = list(definition.sides), map_of(model, definition)
    legend, rules = legend_of(layout, sides), in_play(model, definition)
    map_lines = tuple(line for block in ast.only(ast.Map, definition.body) for line in block.body)
    return Sheet(
        colours={side: colour_of(side, sides) for side in sides},
        turns=definition.turns,
        initiative=initiative_of(definition),
        boxes=boxes(model, definition, rules),
        map=layout,
        map_prose=prose(model, map_lines, definition.pack, definition.parts[0]),
        legend=legend,
        drawing=drawing_of(layout.board, legend),
        armies=armies_of(model, definition),
        checklist=checklist_of(model, definition),
        clock=clock_of(model, definition),
        rules=rules_of(model, definition, rules),
        victory=victory_of(model, definition),
        prose=prose(model, definition.body, definition.pack, definition.parts[0]),
    )
