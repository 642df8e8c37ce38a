"""Scenarios in a row, each fed by the results of those before it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .clock import fact_sheet
from .encoding import encode
from .errors import RefusedError, RuleError
from .facts import Result
from .failures import Explained
from .game import Game
from .inputs import with_values
from .module import Module
from .names import Name
from .table import Table

if TYPE_CHECKING:
    from .rulebook import Rulebook


class History:
    """The winner and facts of each game so far, as generated code reads them."""

    def __init__(self) -> None:
        self.known: dict[tuple[Name, str], Any] = {}
        self.games: dict[Name, Game] = {}
        self.table: Table | None = None

    def read(self, scenario: Name, word: str) -> Any:
        if (scenario, word) in self.known:
            return self.known[scenario, word]
        if (game := self.games.get(scenario)) is None or game.result is None:
            raise RuleError(f'The {word} of "{scenario}" is needed, but it has not been played.')
        if word == "winner":
            return game.result.winner
        if word not in game._engine.endings.facts or self.table is None:
            return game.value(word)
        # The ending may not have needed this fact, and then nobody has been asked for it yet.
        own, game.table = game.table, self.table
        try:
            with game._looking():
                self.known[scenario, word] = fact_sheet(game._engine)[word]
        finally:
            game.table = own
        return self.known[scenario, word]


class Campaign:
    """Made by `Rulebook.campaign`."""

    def __init__(self, rules: "Rulebook", module: Module) -> None:
        self._rules = rules
        self._module = module
        self._history = History()

    @property
    def next_scenario(self) -> str | None:
        """None when all have been played."""
        plays, done = self._module.plays, len(self._history.games)
        return plays[done].scenario.name if done < len(plays) else None

    @property
    def result(self) -> Result | None:
        game = self._history.games.get(self._module.decided_by or self._module.plays[-1].scenario)
        return game.result if game and self.next_scenario is None else None

    def start_next(self, table: Table, inputs: Mapping[str, Any] | None = None) -> Game:
        """Starts the next scenario, with what the campaign carries into it."""
        if self.next_scenario is None:
            raise RefusedError("The campaign is over")
        play = self._module.plays[len(self._history.games)]
        self._history.table = table
        with Explained():
            carried = play.carry_over(self._history) if play.carry_over else {}
        values = {word: encode(each) for word, each in carried.items()}
        return self._rules._start(play.scenario, table, with_values(inputs or {}, values))

    def finish(self, game: Game) -> None:
        """Counts a finished game, played or replayed, as the campaign's next."""
        if not isinstance(game, Game):
            raise TypeError(f"finish takes a Game, not {game!r}")
        if game.scenario != self.next_scenario:
            raise RefusedError(f'The next scenario of the campaign is "{self.next_scenario}"')
        if game.result is None:
            raise RefusedError("That game is not over")
        self._history.games[self._module.plays[len(self._history.games)].scenario] = game
