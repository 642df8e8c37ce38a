"""The games of a campaign, in an example: none is played, so all is given or worked out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from hon_dsl.checks.queries import hooks_by_subject
from hon_dsl.model import Model, builtins
from hon_dsl.model.scenarios.changes import changed_in
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Definition,
    Fact,
    GameState,
    Input,
    Member,
    Value,
)
from hon_dsl.runtime.endings import facts
from hon_dsl.runtime.endings.fact_sheet import FactSheet
from hon_dsl.runtime.endings.facts import Result
from hon_dsl.runtime.endings.judging import MissingFactsError, judge
from hon_dsl.runtime.ledger import History
from hon_dsl.runtime.names import Name
from hon_dsl.runtime.rules import pieces
from hon_dsl.runtime.rules.index import Index
from hon_dsl.runtime.tracked import ABSENT, default_of
from hon_dsl.syntax import ast

from .scripted_table import ExampleError


def formulas_without_a_game(model: Model, scenario: Definition) -> Iterator[tuple[str, ast.Expr]]:
    """The facts and values of a scenario that follow from other facts and from fixed inputs."""
    changed = changed_in(model, scenario)
    modified = hooks_by_subject(model)

    def needs_a_game(node: ast.Node) -> bool:
        match meaning := model.meanings.get(node):
            case Member():
                is_input = meaning.owner is scenario and meaning.role == "input"
                return not is_input or meaning in changed
            case Value():
                return meaning.owner is not scenario or bool(meaning.parameters)
            case BuiltIn():
                return meaning not in builtins.PURE
        return isinstance(meaning, Attribute | GameState | Input) or isinstance(
            node, ast.Every | ast.Can | ast.Routes
        )

    for word, member in scenario.members.items():
        formula = getattr(member.node, "formula", None) or getattr(member.node, "base", None)
        is_plain = isinstance(member, Fact) or (isinstance(member, Value) and not member.parameters)
        if (
            formula
            and is_plain
            and not (member in modified or any(map(needs_a_game, formula.walk())))
        ):
            yield word, formula


class ExampleHistory(History):
    """With no `when the game ends`, all the games are over, and what is given holds for each."""

    def __init__(self, rules: Index, campaign: Name, *, is_stepped: bool) -> None:
        super().__init__(rules, campaign)
        self._is_stepped = is_stepped
        self._ended = 0
        self._given: dict[tuple[int, str], Any] = {}
        self.formulas: dict[tuple[Name, str], Callable[[], Any]] = {}

    @property
    def finished(self) -> int:
        """An example that only gives states asks what the victory table makes of those."""
        return self._ended if self._is_stepped or self.opening else len(self.plays)

    @property
    def goes_on(self) -> bool:
        return self._is_stepped and self._ended < len(self.plays)

    def give(self, scenario: Name, word: str, value: object) -> None:
        games = self._still_to_end(scenario)
        if not games:
            raise ExampleError(f'another game of "{scenario}"', "the campaign has no more")
        for game in games[:1] if self._is_stepped else games:
            self._given[game, word] = value

    def give_state(self, field: str, value: object) -> None:
        if self._ended:
            raise ExampleError("a state to be given before the first game ends", "it comes later")
        self.opening[field] = value

    def end_game(self) -> None:
        if not self.goes_on:
            raise ExampleError("another game", "the campaign is over")
        self._ended += 1
        self.ledger()

    def _still_to_end(self, scenario: Name) -> list[int]:
        games = range(self._ended, len(self.plays))
        return [each for each in games if self.plays[each].scenario == scenario]

    def latest(self, scenario: Name) -> int:
        try:
            return super().latest(scenario)
        except ValueError:
            return self._still_to_end(scenario)[0]

    def read(self, scenario: Name, word: str) -> Any:
        """An example's own line reads the inputs of the game that comes next."""
        is_next = self.goes_on and self.plays[self._ended].scenario == scenario
        if self._known is None and is_next and self._input(scenario, word):
            return self.fact_of(self._ended, word)
        return super().read(scenario, word)

    def _input(self, scenario: Name, word: str) -> pieces.Attribute | None:
        attributes = self.rules.definitions[scenario].all_attributes()
        return next((it for it in attributes if it.word == word and it.input), None)

    def fact_of(self, game: int, word: str) -> Any:
        scenario = self.plays[game].scenario
        if (game, word) in self._given:
            return self._given[game, word]
        if (scenario, word) in self.formulas:
            with self.knowing(game + 1):
                return self.formulas[scenario, word]()
        if attribute := self._input(scenario, word):
            default = default_of(self.rules.definitions[scenario], attribute.python_name)
            if (value := self.carried_into(game).get(word, default)) is not ABSENT:
                return value
        raise _not_given(scenario, word)

    def result_of(self, game: int) -> Result:
        scenario = self.plays[game].scenario
        endings, layout = self.rules.endings[scenario], self.rules.scenario(scenario).layout
        given = {word: value for (number, word), value in self._given.items() if number == game}
        if "winner" in given:
            teams = (team for team, sides in layout.teams.items() if given["winner"] in sides)
            tier = None if "tier" in endings.facts else given.get("tier")
            return Result(next(teams, given["winner"]), None if tier == "plain" else tier)

        def find(fact: facts.Fact[Any], _context: object) -> Any:
            return self.fact_of(game, fact.word)

        known = {word: value for word, value in given.items() if word in endings.facts}
        opened = partial(FactSheet, replace(endings, scores=()), query=find, ask=find)
        with suppress(ExampleError, MissingFactsError):
            if result := judge(endings, layout.turns, known, opened):
                return result
        raise _not_given(scenario, "winner")


def _not_given(scenario: Name, word: str) -> ExampleError:
    return ExampleError(f'`given "{scenario}".{word} = …`', "the campaign needs that")
