"""All the sections of a scenario's page."""

from functools import cached_property

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast

from ..entries import prose
from .armies import armies_of
from .checklist import checklist_of
from .clock import clock_of, initiative_of
from .drawing import Drawing, drawing_of
from .legend import colour_of, legend_of
from .length import is_crowded
from .maps import map_of
from .placement import Item, placed_lines
from .sequels import sequels_of
from .special_rules import rules_of
from .terrain import terrain_of
from .uses import uses_of
from .victory import Victory, victory_of


class Sheet:
    """What the site, `hon sheet` and `hon show` all say of a scenario."""

    def __init__(self, model: Model, scenario: Definition) -> None:
        self._model, self._scenario = model, scenario
        sides, own = list(scenario.sides), scenario.parts[0]
        uses = uses_of(model, scenario)
        placed = placed_lines(model, scenario, uses)
        map_lines = tuple(line for it in ast.only(ast.Map, scenario.body) for line in it.body)
        self.colours = {side: colour_of(side, sides) for side in sides}
        self.colours |= {team: self.colours[sides[0]] for team, sides in scenario.teams.items()}
        self.teams = scenario.teams
        self.camps = [scenario.teams.get(each, (each,)) for each in scenario.contenders]
        self.turns, self.is_open_ended = scenario.turns, scenario.is_open_ended
        self.initiative = initiative_of(scenario)
        self.prose = prose(model, scenario.body, scenario.pack, own)
        self.map = map_of(model, scenario)
        self.map_prose = prose(model, map_lines, scenario.pack, own)
        self.legend = legend_of(self.map, sides)
        self.terrain = terrain_of(scenario, self.map.board)
        self.armies = armies_of(model, scenario)
        self.checklist = checklist_of(model, scenario, placed, self.map, self.legend)
        self.clock = clock_of(model, scenario, placed)
        self.rules = rules_of(model, uses, placed)
        self.sequels = sequels_of(model, scenario)

    @cached_property
    def drawing(self) -> Drawing | None:
        return drawing_of(self.map.board, self.legend, self.terrain)

    @cached_property
    def victory(self) -> Victory:
        return victory_of(self._model, self._scenario)

    @property
    def has_a_book(self) -> bool:
        return bool(self.prose.sources)

    @property
    def items(self) -> list[Item]:
        """Every sentence on it that comes from a line of the scenario or of a rule."""
        steps = (it for step in self.checklist for it in (step.item, *step.points))
        return [
            *(each for each in steps if isinstance(each, Item)),
            *(item for _, items in self.clock.events for item in items),
            *self.rules.own,
            *(item for each in (*self.rules.special, *self.rules.fielded) for item in each.exact),
        ]

    @property
    def is_crowded(self) -> bool:
        summaries = (*self.rules.special, *self.rules.fielded)
        texts = (
            *self.prose.texts,
            *(step.text for step in self.checklist if step.lead),
            *(" ".join((each.definition.name, *each.texts)) for each in summaries),
        )
        return is_crowded(texts, (item.sentence for item in self.items), self.armies)
