"""The games of a campaign, in an example: none is played, so all is given or worked out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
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
from hon_dsl.runtime.campaign import History
from hon_dsl.runtime.endings import facts
from hon_dsl.runtime.endings.fact_sheet import FactSheet
from hon_dsl.runtime.endings.judging import MissingFactsError, judge
from hon_dsl.runtime.names import Name
from hon_dsl.runtime.rules.index import Index
from hon_dsl.runtime.tracked import ABSENT, default_of
from hon_dsl.syntax import ast

from .scripted_table import ExampleError

_ON_LISTS_AND_NUMBERS = ("count", "sum", "min", "max", "any", "all", "abs", "first", "last", "item")
_NEED_NO_GAME = {builtins.VALUES[it] for it in (*_ON_LISTS_AND_NUMBERS, "distinct", "none")}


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
                return meaning not in _NEED_NO_GAME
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
    def __init__(self, rules: Index, campaign: Name | None) -> None:
        super().__init__()
        self.rules = rules
        self.module = rules.modules_of[campaign][0] if campaign else None
        self.given: dict[tuple[Name, str], Any] = {}
        self.winners: dict[Name, str] = {}
        self.formulas: dict[tuple[Name, str], Callable[[], Any]] = {}

    def read(self, scenario: Name, word: str) -> Any:
        if (scenario, word) in self.given:
            return self.given[scenario, word]
        if (scenario, word) in self.formulas:
            return self.formulas[scenario, word]()
        definition = self.rules.definitions[scenario]
        attribute = next((it for it in definition.all_attributes() if it.word == word), None)
        if attribute is None or self.module is None:
            raise _not_given(scenario, word)
        play = next(each for each in self.module.plays if each.scenario == scenario)
        carried = play.carry_over(self) if play.carry_over else {}
        if (value := carried.get(word, default_of(definition, attribute.python_name))) is ABSENT:
            raise _not_given(scenario, word)
        return value

    def winner(self, scenario: Name) -> str:
        if scenario in self.winners:
            return self.winners[scenario]
        endings, turns = self.rules.endings[scenario], self.rules.scenario(scenario).layout.turns
        given = {
            word: value
            for (owner, word), value in self.given.items()
            if owner == scenario and word in endings.facts
        }

        def find(fact: facts.Fact[Any], _context: object) -> Any:
            return self.read(scenario, fact.word)

        opened = partial(FactSheet, endings, query=find, ask=find)
        with suppress(ExampleError, MissingFactsError):
            if result := judge(endings, turns, given, opened):
                return result.winner
        raise _not_given(scenario, "winner")


def _not_given(scenario: Name, word: str) -> ExampleError:
    return ExampleError(f'`given "{scenario}".{word} = …`', "the campaign needs that")
