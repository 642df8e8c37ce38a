"""Scenarios in a row, each fed by the results of those before it."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from .endings.facts import Result
from .errors import RecordError, RefusedError
from .game import Game
from .inputs.supplied import with_values
from .ledger import History
from .names import Name, loosely
from .play.afterwards import read_after_the_end
from .play.dialogue import PostponedError, accepted
from .play.session import Header, start
from .records.format import CAMPAIGN, sealed
from .rules.encoding import encode
from .rules.index import Index
from .table import Question, Table, UnansweredError


class _PlayedGames(History):
    def __init__(self, rules: Index, campaign: Name) -> None:
        super().__init__(rules, campaign)
        self.games: list[Game] = []
        self.table: Table | None = None
        self.afterwards: dict[str, dict[str, Any]] = {}
        """For each game, what the table and the app said of it after its end.

        The records of later games keep this, so that a resumed campaign asks nothing twice.
        """
        self.pending: tuple[dict[str, Any], Question] | None = None
        """A question that the table has left open, and where its answer belongs."""

    @property
    def finished(self) -> int:
        return len(self.games)

    def result_of(self, game: int) -> Result:
        result = self.games[game].result
        assert result
        return result

    def fact_of(self, game: int, word: str) -> Any:
        assert self.table
        said = self.afterwards.setdefault(self.keys_of(game)[0], {})
        try:
            return read_after_the_end(self.games[game]._session, word, self.table, said)
        except PostponedError as postponed:
            self.pending = said, postponed.question
            raise UnansweredError(postponed.question) from None

    def keys_of(self, game: int) -> list[str]:
        """What a record calls it, and then what it may have been called before a renaming."""
        scenario = self.plays[game].scenario
        earlier = sum(each.scenario == scenario for each in self.plays[:game])
        again = f", game {earlier + 1}" * bool(earlier)
        spellings = self.rules.definitions[scenario].about.spellings
        return [f"{scenario.pack}.{each}{again}" for each in spellings]


class Campaign:
    """Made by `Rulebook.campaign` or `Rulebook.resume`."""

    def __init__(self, rules: Index, release: str, name: Name) -> None:
        self._rules = rules
        self._release = release
        self._name = name
        self._history = _PlayedGames(rules, name)
        self.game: Game | None = None
        """The one that `start_next` gave last, until it is passed to `finish`."""

    @property
    def next_scenario(self) -> str | None:
        """None when all have been played."""
        plays, done = self._history.plays, self._history.finished
        return plays[done].scenario.name if done < len(plays) else None

    @property
    def result(self) -> Result | None:
        return None if self.next_scenario else self._history.verdict()

    @property
    def states(self) -> dict[str, Any]:
        """The campaign's own, by word, after the games that have been finished."""
        ledger = self._history.ledger()
        return {it.word: getattr(ledger, it.python_name) for it in ledger.all_attributes()}

    def start_next(self, table: Table, inputs: Mapping[str, Any] | None = None) -> Game:
        """Starts the next scenario, with what the campaign carries into it."""
        if self.next_scenario is None:
            raise RefusedError("The campaign is over")
        history = self._history
        history.table, history.pending = table, None
        carried = history.carried_into(history.finished)
        data = with_values(inputs or {}, {word: encode(each) for word, each in carried.items()})
        earlier = deepcopy({name: said for name, said in history.afterwards.items() if said})
        header = Header(
            self._release, history.plays[history.finished].scenario, earlier_games=earlier
        )
        self.game = Game(start(self._rules, header, data, table))
        return self.game

    def answer(self, answer: object) -> None:
        """Answers the question about an earlier game that an `UnansweredError` has."""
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
        self._history.games.append(game)
        self._history.table = game._session.table
        self.game = None

    def _remember(self, afterwards: Mapping[str, Any]) -> None:
        games = map(self._history.keys_of, range(self._history.finished))
        present = {loosely(key): keys[0] for keys in games for key in keys}
        for written, said in deepcopy(afterwards).items():
            self._history.afterwards[present.get(loosely(written), written)] = dict(said)

    def record(self) -> dict[str, Any]:
        """The campaign so far, with the game under way, as JSON data for `Rulebook.resume`."""
        return sealed(
            {
                **CAMPAIGN.header,
                "release": self._release,
                "campaign": self._name.name,
                "pack": self._name.pack,
                "games": [each.record() for each in self._history.games],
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
