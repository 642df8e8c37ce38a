"""What a pack's campaigns hand from one scenario to the next."""

from collections.abc import Iterator

from hon_dsl.model import Model
from hon_dsl.model.symbols import Member, Pack
from hon_dsl.syntax import ast


def carry_overs(model: Model, pack: Pack) -> Iterator[tuple[ast.Assignment, Member]]:
    """Each `name = …` of a `play` line, with the scenario's input that it feeds."""
    for part in pack.parts:
        for play in ast.only(ast.Play, part.body):
            for line in play.inputs or ():
                if isinstance(fed := model.meanings.get(line.name), Member):
                    yield line, fed
