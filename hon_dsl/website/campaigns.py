"""What the page of a campaign adds."""

from typing import NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast


class Campaign(NamedTuple):
    games: list[Definition]
    decided_by: list[Definition]


def campaign(model: Model, definition: Definition) -> Campaign:
    body = definition.body
    return Campaign(
        [model.meaning(line.scenario, Definition) for line in ast.only(ast.Play, body)],
        [model.meaning(line.scenario, Definition) for line in ast.only(ast.DecidedBy, body)],
    )
