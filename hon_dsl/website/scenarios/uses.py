"""The declarations that a sheet draws on, each with what the scenario gives its parameters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hon_dsl.model import Model
from hon_dsl.model.cardboard.fielded import printed_abilities
from hon_dsl.model.symbols import Definition, Part, Symbol, every_line, is_bookkeeping
from hon_dsl.syntax import ast

from ..contents import alphabetical
from ..in_play import in_play, parts_in_force
from .armies import arguments_in_words
from .relevance import relevance_of

Role = Literal["scenario", "special", "fielded", "general"]
"""`fielded` is for an ability, an option or a card, and `general` for the base game's rules."""

_Arguments = tuple[ast.Expr, ...]


@dataclass(eq=False)
class Use:
    definition: Definition
    role: Role
    parts: list[Part]
    words: dict[str, str]
    """Each parameter's argument in words. It is empty if they differ from piece to piece."""
    values: dict[Symbol, object]

    @property
    def is_bookkeeping(self) -> bool:
        return any(map(is_bookkeeping, self.definition.body))


def uses_of(model: Model, scenario: Definition) -> list[Use]:
    """The base game's rules come first and the scenario last."""
    rules = in_play(model, scenario)
    idle, unusual = relevance_of(model, scenario, rules)
    general = set(rules.general) - idle - unusual
    roles: dict[Definition, Role] = dict.fromkeys(alphabetical(general), "general")
    for each in alphabetical({*rules.special, *unusual} - idle):
        roles[each] = "special" if each.kind == "rule" else "fielded"
    roles[scenario] = "scenario"

    supplied: dict[object, list[_Arguments]] = {}
    if any(each.parameters for each in roles):
        for reference in _references(model, scenario, [*roles, *idle]):
            supplied.setdefault(model.meanings.get(reference.name), []).append(reference.arguments)

    def use(definition: Definition, role: Role) -> Use:
        parameters, arguments = definition.parameters, _agreed(model, supplied.get(definition, []))
        words = zip(parameters, arguments_in_words(model, arguments), strict=False)
        return Use(
            definition,
            role,
            parts_in_force(definition, scenario),
            {parameter.word: said for parameter, said in words},
            dict(zip(parameters, map(model.constants.get, arguments), strict=False)),
        )

    return [use(definition, role) for definition, role in roles.items()]


def _references(
    model: Model, scenario: Definition, users: list[Definition]
) -> Iterator[ast.Reference | ast.AbilityRef]:
    yield from printed_abilities(model, scenario, model.graph.needs(scenario.parts[0]).creates)
    for army in scenario.armies.values():
        yield from (
            it for line in every_line(army) if line.blueprint for it in line.blueprint.bears
        )
    lines = (it for user in users for part in parts_in_force(user, scenario) for it in part.body)
    for line in lines:
        nodes = () if isinstance(line, ast.Example) else line.walk()
        yield from (it for it in nodes if isinstance(it, ast.Reference | ast.AbilityRef))


def _agreed(model: Model, given: list[_Arguments]) -> _Arguments:
    """The arguments, if they are the same constants wherever they are given."""
    if not all(each in model.constants for arguments in given for each in arguments):
        return ()
    return given[0] if len({tuple(arguments_in_words(model, it)) for it in given}) == 1 else ()
