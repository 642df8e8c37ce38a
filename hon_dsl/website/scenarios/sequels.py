"""What a scenario's result changes in each campaign that plays it."""

from collections.abc import Iterator
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import listing
from hon_dsl.english import Mention, Sentence
from hon_dsl.model import Model
from hon_dsl.model.node_queries import target_of
from hon_dsl.model.symbols import Definition, notes
from hon_dsl.syntax import ast


class Sequel(NamedTuple):
    campaign: Definition
    line: ast.Play
    which: str
    """Such as `game 2`, or `played as games 1 and 2`."""
    games: int
    changes: list[Sentence]
    decides: bool
    is_counted: bool
    """Whether the campaign has a victory table of its own."""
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
        changes = list(texts) or [
            *english.after_the_game(model, campaign.parts[0], line),
            *_carried(model, campaign, scenario, later),
        ]
        numbers = [str(number) for number, it in enumerate(games, 1) if it is scenario]
        which = f"played as games {listing(numbers)}" if numbers[1:] else f"game {numbers[0]}"
        deciders = (model.meanings[it.scenario] for it in ast.only(ast.DecidedBy, campaign.body))
        next_game = games[index + 1] if later and not numbers[1:] else None
        verdict = scenario in deciders and not numbers[1:], bool(campaign.turns)
        found.append(Sequel(campaign, line, which, len(games), changes, *verdict, next_game))
    return found


def scenarios_read(model: Model, line: ast.Assignment, campaign: Definition) -> set[Definition]:
    """The scenarios whose results this carry-over reads, itself or through a state."""
    read = {model.meanings.get(node) for node in line.value.walk()}
    found: set[object] = {getattr(each, "owner", None) for each in read}
    for game in ast.only(ast.Play, campaign.body):
        changed = (target_of(node) for step in game.body for node in step.walk())
        if any(model.meanings.get(each) in read for each in changed if each):
            found.add(model.meanings[game.scenario])
    return {each for each in found if isinstance(each, Definition) and each.kind == "scenario"}


def _carried(
    model: Model, campaign: Definition, scenario: Definition, later: list[ast.Play]
) -> Iterator[Sentence]:
    for line in {each.span: each for each in later}.values():
        game = model.meaning(line.scenario, Definition)
        sources = ((it, scenarios_read(model, it, campaign)) for it in line.inputs or ())
        read = (each for each, among in sources if scenario in among)
        if parts := [it for each in read for it in english.carried(model, campaign.parts[0], each)]:
            lead = "in the next game of " if game is scenario else "in "
            yield english.heading((lead, Mention(game.name, game)), parts)
