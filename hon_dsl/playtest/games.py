"""Plays the games of a playtest, one seed at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from hon_dsl.runtime import Game, HonError, Name, Result, Rulebook, Seeded

from . import faults
from .goals import Study
from .ground import Grounds
from .log import GameLog
from .player import Player
from .referee import Playing, Referee, Table

Start = Callable[[Table, Mapping[str, Any]], Game]


@dataclass
class Briefing:
    """All that is settled about a scenario before any game of it, as plain data."""

    scenario: Name
    inputs: dict[str, Any]
    study: Study = field(default_factory=Study)


@dataclass
class Round:
    """One game of a scenario, or one of each scenario of a campaign."""

    number: int
    games: list[GameLog]
    result: Result | None


def qualified(name: Name) -> str:
    return f"{name.pack}.{name.name}"


def spare_game(rules: Rulebook, briefing: Briefing) -> Game:
    return rules.start(qualified(briefing.scenario), Seeded(), briefing.inputs)


class Games:
    """Plays one scenario. What it keeps from game to game changes no result."""

    def __init__(self, rules: Rulebook, briefing: Briefing) -> None:
        self._rules = rules
        self._briefing = briefing

    @cached_property
    def _grounds(self) -> Grounds | None:
        return Grounds.of_game(spare_game(self._rules, self._briefing))

    def player(self, game: Game, side: str, seed: int) -> Playing:
        return Player(game, side, self._briefing.study, self._grounds, seed)

    def play(self, seed: int, start: Start | None = None) -> tuple[Game | None, GameLog]:
        """A campaign has its own `start`."""
        briefing = self._briefing
        table, log = Table(seed, briefing.study.calm_answers), GameLog(briefing.scenario)
        start = start or partial(self._rules.start, qualified(briefing.scenario))
        try:
            game = start(table, briefing.inputs)
            players = {side: self.player(game, side, seed) for side in game.sides}
        except HonError as error:
            log.faults.append((faults.of_error(error, "The game cannot start"), None))
            return None, log
        for _ in Referee(game, table, players, log).play():
            pass
        return game, log


class Rounds:
    def __init__(
        self, rules: Rulebook, subject: Name, briefings: list[Briefing], seed: int
    ) -> None:
        self._rules = rules
        self._subject = subject
        self._seed = seed
        self._games = {each.scenario.name: Games(rules, each) for each in briefings}

    def play(self, number: int) -> Round:
        # Each game has dice of its own, whatever the seeds of two playtests are.
        seed = (self._seed * 1_000_003 + number) * 1_000
        if self._subject.kind == "scenario":
            _, log = self._games[self._subject.name].play(seed)
            return Round(number, [log], log.result)
        campaign = self._rules.campaign(qualified(self._subject))
        logs: list[GameLog] = []
        while name := campaign.next_scenario:
            game, log = self._games[name].play(seed + len(logs), campaign.start_next)
            logs.append(log)
            if not (game and game.result):
                return Round(number, logs, None)
            campaign.finish(game)
        try:
            return Round(number, logs, campaign.result)
        except HonError as error:
            fault = faults.of_error(error, "As the campaign was judged")
            logs[-1].faults.append((fault, campaign.record()))
            return Round(number, logs, None)
