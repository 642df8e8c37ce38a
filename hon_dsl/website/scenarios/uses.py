"""The declarations that a sheet draws on, each with what the scenario gives its parameters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Part, Symbol, every_line, is_bookkeeping
from hon_dsl.syntax import ast

from ..contents import alphabetical
from .armies import arguments_in_words
from .in_play import in_play, parts_in_force
from .relevance import idle_rules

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
    idle = idle_rules(model, scenario, rules)
    roles: dict[Definition, Role] = dict.fromkeys(alphabetical(rules.general), "general")
    for each in alphabetical(set(rules.special) - idle):
        roles[each] = "special" if each.kind == "rule" else "fielded"
    roles[scenario] = "scenario"

    supplied: dict[object, list[_Arguments]] = {}
    if any(each.parameters for each in roles):
        for reference in _references(scenario, [*roles, *idle]):
            supplied.setdefault(model.meanings.get(reference.name), []).append(reference.arguments)
    uses = []
    for definition, role in roles.items():
        for arguments in _distinct(model, definition, supplied.get(definition, [])):
            words = (it.word for it in definition.parameters)
            values = map(model.constants.get, arguments)
            uses.append(
                Use(
                    definition,
                    role,
                    parts_in_force(definition, scenario),
                    dict(zip(words, arguments_in_words(model, arguments), strict=False)),
                    dict(zip(definition.parameters, values, strict=False)),
                )
            )
    return uses


def _references(
    scenario: Definition, users: list[Definition]
) -> Iterator[ast.Reference | ast.AbilityRef]:
    for army in scenario.armies.values():
        yield from (
            it for line in every_line(army) if line.blueprint for it in line.blueprint.bears
        )
    lines = (it for user in users for part in parts_in_force(user, scenario) for it in part.body)
    for line in lines:
        nodes = () if isinstance(line, ast.Example) else line.walk()
        yield from (it for it in nodes if isinstance(it, ast.Reference | ast.AbilityRef))


def _distinct(model: Model, definition: Definition, given: list[_Arguments]) -> list[_Arguments]:
    """A rule is listed for each set of arguments. An ability has its own in the army list."""
    if not all(each in model.constants for arguments in given for each in arguments):
        return [()]
    found = list({tuple(arguments_in_words(model, it)): it for it in given if it}.values())
    return found if len(found) == 1 or (found and definition.kind == "rule") else [()]
