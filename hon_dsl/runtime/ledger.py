"""A campaign's states, which are worked out from its games whenever they are needed.

So nothing of them has to be saved, and a corrected campaign counts its earlier games rightly.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .endings.fact_sheet import FactSheet
from .endings.facts import Fact, Result
from .endings.overruns import read_endings
from .inputs.supplied import Inputs
from .names import Name
from .play.engine import Engine
from .play.failures import Explained
from .rules.index import Index
from .table import Scripted


class _Team(str):
    """A winner that is equal to each of its sides, since they have all won."""

    __slots__ = ("sides",)
    sides: tuple[str, ...]

    def __eq__(self, other: object) -> bool:
        return str(other) in (str(self), *self.sides)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class History(ABC):
    """The games of a campaign, as generated code reads them. They are numbered from 0."""

    def __init__(self, rules: Index, campaign: Name) -> None:
        self.rules = rules
        self.campaign = campaign
        self.module = rules.modules_of[campaign][0]
        self.plays = self.module.plays
        self.opening: dict[str, Any] = {}
        """The states that start from something other than their first values."""
        self._known: int | None = None

    @property
    @abstractmethod
    def finished(self) -> int:
        """How many games are over."""

    @abstractmethod
    def result_of(self, game: int) -> Result: ...

    @abstractmethod
    def fact_of(self, game: int, word: str) -> Any: ...

    def winner(self, scenario: Name) -> str:
        winner = self.result_of(self.latest(scenario)).winner
        if sides := self.rules.scenario(scenario).layout.teams.get(winner):
            winner = _Team(winner)
            winner.sides = sides
        return winner

    def tier(self, scenario: Name) -> str:
        return self.result_of(self.latest(scenario)).tier or "plain"

    def read(self, scenario: Name, word: str) -> Any:
        name, _, team = word.partition(".")
        if sides := self.rules.scenario(scenario).layout.teams.get(team):
            return sum(self.read(scenario, f"{name}.{each}") for each in sides)
        return self.fact_of(self.latest(scenario), word)

    def latest(self, scenario: Name) -> int:
        known = self.finished if self._known is None else self._known
        return max(each for each in range(known) if self.plays[each].scenario == scenario)

    @contextmanager
    def knowing(self, games: int) -> Iterator[None]:
        """Reads the campaign as it stood after so many games."""
        before, self._known = self._known, games
        try:
            yield
        finally:
            self._known = before

    def _after(self, games: int) -> tuple[Engine, Any]:
        definition = self.rules.scenario(self.campaign)
        inputs = Inputs(self.rules.seen_from(self.campaign.pack))
        engine = Engine(self.rules, definition.layout, inputs, Scripted())
        states = definition(engine.memo, self.opening)
        for number, play in enumerate(self.plays[:games], 1):
            if play.afterwards:
                with self.knowing(number), engine.running():
                    play.afterwards(engine, states, self)
        return engine, states

    def ledger(self) -> Any:
        return self._after(self.finished)[1]

    def carried_into(self, game: int) -> dict[str, Any]:
        if (carry_over := self.plays[game].carry_over) is None:
            return {}
        engine, states = self._after(game)
        with self.knowing(game), engine.running():
            return carry_over(engine, states, self)

    def _sheet(self) -> FactSheet:
        engine, states = self._after(self.finished)

        def query(fact: Fact[Any], _sheet: FactSheet) -> Any:
            assert fact.query
            return fact.query(engine, states)

        return FactSheet(self.module.endings, {}, query)

    def fact(self, word: str) -> Any:
        return self._sheet()[word]

    def verdict(self) -> Result:
        if self.module.endings.victory is None:
            return self.result_of(self.latest(self.module.decided_by or self.plays[-1].scenario))
        with Explained():
            return read_endings(self._sheet(), FactSheet.result).answer
