"""The rules that a game of a scenario can meet."""

from collections.abc import Iterable
from dataclasses import dataclass

from hon_dsl.model import Model
from hon_dsl.model.cardboard.fielded import on_counters
from hon_dsl.model.symbols import Definition, Formation, Part
from hon_dsl.syntax import ast


@dataclass
class InPlay:
    special: list[Definition]
    """What the scenario brings, directly or not, and the general rules of the expansions."""
    general: list[Definition]
    """The base game's rules that are always in force, and what those bring."""


def parts_in_force(definition: Definition, scenario: Definition) -> list[Part]:
    """A pack that the scenario does not require adds nothing to its game."""
    return [it for it in definition.parts if it.pack in (scenario.pack, *scenario.pack.sees)]


def brought_by(model: Model, scenario: Definition, first: Iterable[Definition]) -> list[Definition]:
    """These, followed by all that they bring into a game of the scenario, directly or not."""
    found = list(dict.fromkeys(first))
    seen = set(found)
    for definition in found:
        for part in parts_in_force(definition, scenario):
            found += (more := [it for it in model.graph.needs(part).brings if it not in seen])
            seen.update(more)
    return found


def with_its_counters(model: Model, scenario: Definition) -> list[Definition]:
    """The scenario, followed by the abilities on its declared counters."""
    return [scenario, *on_counters(model, scenario, model.graph.needs(scenario.parts[0]).creates)]


def in_play(model: Model, scenario: Definition) -> InPlay:
    parts = (part for pack in (*scenario.pack.sees, scenario.pack) for part in pack.parts)
    always = [part.definition for part in parts if ast.only(ast.Always, part.body)]
    named = model.graph.needs(scenario.parts[0]).brings
    # A pack that requires none is the base game, which the players know.
    basic = [it for it in always if not (it.pack.sees or it.pack is scenario.pack or it in named)]
    first = [*with_its_counters(model, scenario), *(it for it in always if it not in basic)]
    brought = brought_by(model, scenario, first)
    special = [each for each in brought[1:] if each not in basic]
    return InPlay(special, [it for it in brought_by(model, scenario, basic) if it not in special])


def formation_of(model: Model, line: ast.Entry | ast.Unlisted) -> Formation | None:
    found = model.meanings.get(line.name)
    return found if isinstance(found, Formation) else None
