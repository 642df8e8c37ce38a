"""The declared counters that a scenario puts on the table."""

from collections.abc import Iterable, Iterator

from hon_dsl.model.model import Model
from hon_dsl.model.symbols import Blueprint, Counter, Definition, Pack, every_line
from hon_dsl.syntax import ast

from .counters import as_printed, counter_of_element, counters_for


def sees_counters(pack: Pack) -> bool:
    return any(each.counters for each in (pack, *pack.sees))


def pieces_of(model: Model, scenario: Definition) -> Iterator[tuple[ast.Node, Blueprint, str]]:
    """Each piece of its armies and its map, with its line and its army's side."""
    for army, listed in scenario.armies.items():
        for line in every_line(listed):
            if line.blueprint:
                yield line.node.name, line.blueprint, army.side.text
    for block in ast.only(ast.Map, scenario.body):
        for placement in ast.only(ast.Placement, block.body):
            if blueprint := model.blueprints.get(placement.piece):
                yield placement.piece, blueprint, ""


def printed_abilities(
    model: Model, scenario: Definition, created: Iterable[Blueprint]
) -> list[ast.AbilityRef]:
    """What the declared counters give its pieces and its terrain, unless an app has its own."""
    pack = scenario.pack
    if not sees_counters(pack):
        return []
    pieces = [(piece, side) for _, piece, side in pieces_of(model, scenario)]
    pieces += ((each, "") for each in created)
    for army, listed in scenario.armies.items():
        defaults = (it for line in every_line(listed) for it in every_line(line.default))
        pieces += ((it.blueprint, army.side.text) for it in defaults if it.blueprint)
    # A piece that is in no army may be given to any side.
    wanted = dict.fromkeys(
        (piece.name, piece.kind, each)
        for piece, side in pieces
        for each in ([side] if side else scenario.sides)
    )
    counters: list[Counter | None] = [
        it for each in wanted for it in counters_for(model, pack, *each)[:1]
    ]
    elements = (it for face in scenario.faces.values() for it in face.elements)
    counters += (counter_of_element(model, pack, each) for each in elements)
    return [it for each in dict.fromkeys(counters) if each for it in as_printed(model, each).bears]


def on_counters(
    model: Model, scenario: Definition, created: Iterable[Blueprint]
) -> list[Definition]:
    found = (model.meanings.get(it.name) for it in printed_abilities(model, scenario, created))
    return list(dict.fromkeys(it for it in found if isinstance(it, Definition)))
