"""Scenarios in a row, each fed by the results of those before it."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from .endings.facts import Result
from .errors import RecordError, RefusedError
from .game import Game
from .inputs.supplied import with_values
from .names import Name, loosely
from .play.afterwards import read_after_the_end
from .play.dialogue import PostponedError, accepted
from .play.failures import Explained
from .play.session import Header, start
from .records.format import CAMPAIGN, sealed
from .rules.encoding import encode
from .rules.index import Index
from .table import Question, Table, UnansweredError


class History:
    """The winner and facts of each game so far, as generated code reads them."""

    def __init__(self) -> None:
        self.games: dict[Name, Game] = {}
        self.table: Table | None = None
        self.afterwards: dict[str, dict[str, Any]] = {}
        """For each game, what the table and the app said of it after its end.

        The records of later games keep this, so that a resumed campaign asks nothing twice.
        """
        self.pending: tuple[dict[str, Any], Question] | None = None
        """A question that the table has left open, and where its answer belongs."""

    def winner(self, scenario: Name) -> str:
        result = self.games[scenario].result
        assert result
        return result.winner

    def read(self, scenario: Name, word: str) -> Any:
        assert self.table
        said = self.afterwards.setdefault(f"{scenario.pack}.{scenario}", {})
        try:
            return read_after_the_end(self.games[scenario]._session, word, self.table, said)
        except PostponedError as postponed:
            self.pending = said, postponed.question
            raise UnansweredError(postponed.question) from None


class Campaign:
    """Made by `Rulebook.campaign` or `Rulebook.resume`."""

    def __init__(self, rules: Index, release: str, name: Name) -> None:
        self._rules = rules
        self._release = release
        self._name = name
        self._module = rules.modules_of[name][0]
        self._history = History()
        self.game: Game | None = None
        """The one that `start_next` gave last, until it is passed to `finish`."""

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
        history = self._history
        play = self._module.plays[len(history.games)]
        history.table, history.pending = table, None
        with Explained():
            carried = play.carry_over(history) if play.carry_over else {}
        data = with_values(inputs or {}, {word: encode(each) for word, each in carried.items()})
        earlier = deepcopy({name: said for name, said in history.afterwards.items() if said})
        header = Header(self._release, play.scenario, earlier_games=earlier)
        self.game = Game(start(self._rules, header, data, table))
        return self.game

    def answer(self, answer: object) -> None:
        """Answers the question about an earlier game that `start_next` raised."""
        if self._history.pending is None:
            raise RefusedError("The campaign is not waiting for an answer")
        said, question = self._history.pending
        said["facts"] = {**said.get("facts", {}), question.about: accepted(question, answer)}
        self._history.pending = None

    def finish(self, game: Game) -> None:
        """Counts a finished game, played or replayed, as the campaign's next."""
        if not isinstance(game, Game):
            raise TypeError(f"finish takes a Game, not {game!r}")
        if game.scenario != self.next_scenario:
            raise RefusedError(f'The next scenario of the campaign is "{self.next_scenario}"')
        if game.result is None:
            raise RefusedError("That game is not over")
        self._remember(game._session.header.earlier_games)
        self._history.games[self._module.plays[len(self._history.games)].scenario] = game
        self.game = None

    def _remember(self, afterwards: Mapping[str, Any]) -> None:
        for written, said in deepcopy(afterwards).items():
            known = (it for it in self._history.games if _is_called(self._rules, it, written))
            name = next(known, None)
            self._history.afterwards[f"{name.pack}.{name}" if name else written] = dict(said)

    def record(self) -> dict[str, Any]:
        """The campaign so far, with the game under way, as JSON data for `Rulebook.resume`."""
        return sealed(
            {
                **CAMPAIGN.header,
                "release": self._release,
                "campaign": self._name.name,
                "pack": self._name.pack,
                "games": [each.record() for each in self._history.games.values()],
                "game": self.game and self.game.record(),
                "afterwards": {name: it for name, it in self._history.afterwards.items() if it},
            }
        )

    def _resume(self, record: Mapping[str, Any], opened: Callable[[object], Game]) -> None:
        for saved in (*record["games"], *filter(None, [record.get("game")])):
            self.game = game = opened(saved)
            if game.scenario != self.next_scenario:
                missing = f'game {len(self._history.games) + 1} of the campaign, "{game.scenario}"'
                raise RecordError(
                    f"The campaign cannot go on: these rules lack {missing}.", [missing]
                )
            if saved is not record.get("game"):
                self.finish(game)
        self._remember(record["afterwards"])


def _is_called(rules: Index, scenario: Name, written: str) -> bool:
    """It may have been renamed since."""
    spellings = rules.definitions[scenario].about.spellings
    return loosely(written) in (loosely(f"{scenario.pack}.{each}") for each in spellings)
