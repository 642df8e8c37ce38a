"""What a scenario's result changes in each campaign that plays it."""

from collections.abc import Iterator
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.english import Mention, Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, notes
from hon_dsl.syntax import ast

from ..campaigns import scenarios_read


class Sequel(NamedTuple):
    campaign: Definition
    line: ast.Play
    number: int
    games: int
    changes: list[Sentence]
    decides: bool
    next_game: Definition | None


def sequels_of(model: Model, scenario: Definition) -> list[Sequel]:
    found = []
    for campaign in (each for each in model.definitions if each.kind == "campaign"):
        lines = ast.only(ast.Play, campaign.body)
        games = [model.meaning(line.scenario, Definition) for line in lines]
        if scenario not in games:
            continue
        line, later = lines[index := games.index(scenario)], lines[index + 1 :]
        texts = (
            Sentence((model.filled_in(text, campaign.pack, campaign.parts[0]),))
            for text in notes(line.body, "text")
        )
        changes = list(texts) or list(_carried(model, campaign, scenario, later))
        deciders = (model.meanings[it.scenario] for it in ast.only(ast.DecidedBy, campaign.body))
        next_game = games[index + 1] if later else None
        found.append(
            Sequel(campaign, line, index + 1, len(games), changes, scenario in deciders, next_game)
        )
    return found


def _carried(
    model: Model, campaign: Definition, scenario: Definition, later: list[ast.Play]
) -> Iterator[Sentence]:
    for line in later:
        game = model.meaning(line.scenario, Definition)
        read = (each for each in line.inputs or () if scenario in scenarios_read(model, each))
        if parts := [it for each in read for it in english.carried(model, campaign.parts[0], each)]:
            yield english.heading(("in ", Mention(game.name, game)), parts)
