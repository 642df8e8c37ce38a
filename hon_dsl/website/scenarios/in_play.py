"""The rules that a game of a scenario can meet, and the packs that they come from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Formation, Pack, Part, every_line
from hon_dsl.syntax import ast

from .maps import map_of


@dataclass
class InPlay:
    special: list[Definition]
    """What the scenario brings, directly or not, and the general rules of its own pack."""
    general: list[Definition]
    """The other rules that are always in force, and what those bring."""


def parts_in_force(definition: Definition, scenario: Definition) -> list[Part]:
    """A pack that the scenario does not require adds nothing to its game."""
    return [it for it in definition.parts if it.pack in (scenario.pack, *scenario.pack.sees)]


def in_play(model: Model, scenario: Definition) -> InPlay:
    def brought_by(first: Iterable[Definition]) -> list[Definition]:
        found = list(first)
        seen = set(found)
        for definition in found:
            for part in parts_in_force(definition, scenario):
                found += (more := [it for it in model.graph.needs(part).brings if it not in seen])
                seen.update(more)
        return found

    parts = (part for pack in (*scenario.pack.sees, scenario.pack) for part in pack.parts)
    always = [part.definition for part in parts if ast.only(ast.Always, part.body)]
    named = model.graph.needs(scenario.parts[0]).brings
    basic = {each for each in always if not each.pack.sees and each not in named}
    special = [each for each in brought_by([scenario])[1:] if each not in basic]
    special += [each for each in always if each.pack is scenario.pack and each not in special]
    return InPlay(special, [each for each in brought_by(always) if each not in special])


def boxes(model: Model, scenario: Definition, rules: InPlay) -> list[Pack]:
    """The packs whose rules, formations or pieces it fields. Its own is a box if it has a book."""
    fielded = {each.pack for each in (scenario, *rules.special)}
    fielded |= {each.pack for each in _formations(model, scenario)}
    # A pack that requires none is the base game. An expansion's general rules may never come up.
    fielded |= {each.pack for each in rules.general if not each.pack.sees}
    kinds = {*scenario.pieces.values(), *(it.kind for it in map_of(model, scenario).pieces)}
    fielded |= {kind.pack for kind in kinds if kind.pack}
    is_printed = any(it.keyword.text == "source" for it in ast.only(ast.Note, scenario.body))
    if not is_printed and len(fielded) > 1:
        fielded.remove(scenario.pack)
    return [pack for pack in model.packs if pack in fielded]


def formation_of(model: Model, line: ast.Entry | ast.Unlisted) -> Formation | None:
    found = model.meanings.get(line.name)
    return found if isinstance(found, Formation) else None


def _formations(model: Model, scenario: Definition) -> Iterator[Formation]:
    lines = (line for army in scenario.armies.values() for line in every_line(army))
    return filter(None, (formation_of(model, line.node) for line in lines))
