"""The rules of a generated package, and the way into a game."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from . import facts, replay
from .campaign import Campaign
from .definitions import Bearing, Borne, Needs, Scenario
from .engine import Engine
from .errors import UnknownNameError, VersionError
from .facts import Result
from .game import Game
from .handlers import ActionClause, Clause, Event, Input, State, Value
from .input_data import read_inputs
from .module import Module, Pack
from .names import Name, matching, unknown
from .pieces import Piece
from .table import Table

T = TypeVar("T")
K = TypeVar("K", bound=Piece)

VERSION = 1
"""Of the contract between generated code and this runtime."""


def require_version(built_for: int) -> None:
    if built_for != VERSION:
        raise VersionError(
            f"These rules were built for version {built_for} of hon's runtime, but version "
            f"{VERSION} is installed. Run `hon build` again."
        )


class Rulebook:
    """Never changes once made, so any number of games can share it."""

    def __init__(self, packs: tuple[Pack, ...], kinds: Mapping[type[Piece], str]) -> None:
        self.packs = {pack.name: pack for pack in packs}
        self._found = lru_cache(maxsize=1024)(self._find)
        self.kinds = kinds
        """The pack of each kind, or "" for one that is built in."""
        modules = [module for pack in packs for module in pack.modules]
        self.modules_of: dict[Name, list[Module]] = {}
        for module in modules:
            self.modules_of.setdefault(module.of, []).append(module)
        self.definitions: dict[Name, type[Bearing]] = {
            module.of: module.definition for module in modules if module.definition
        }
        self.endings = {module.of: module.endings for module in modules if module.definition}
        self.vocabulary = {it.key: it for module in modules for it in module.vocabulary.values()}
        self.events = {it.key: it for module in modules for it in module.events.values()}
        self.clauses: dict[tuple[str, str], list[Clause]] = {}
        self.clauses_of: dict[Name, list[Clause]] = {}
        for name in sorted(self.definitions, key=self._rank):
            for clause in (each for module in self.modules_of[name] for each in module.clauses):
                self.clauses.setdefault((clause.keyword, clause.key), []).append(clause)
                self.clauses_of.setdefault(name, []).append(clause)

    # For apps

    @property
    def scenarios(self) -> list[str]:
        return sorted(name.name for name in self.definitions if name.kind == "scenario")

    def start(self, scenario: str, table: Table, inputs: Mapping[str, Any] | None = None) -> Game:
        """A game in its setup phase, with the scenario's set-up done."""
        return self._start(self.find(scenario, ("scenario",)), table, inputs or {})

    def replay(
        self,
        record: Mapping[str, Any] | str | bytes,
        table: Table,
        functions: Mapping[str, Any] | None = None,
        *,
        other_rules: bool = False,
    ) -> Game:
        """The recorded game, ready to go on with this table and these input functions."""
        game = replay.replay(self, record, functions or {}, other_rules=other_rules)
        game.table = table
        return game

    def judge(self, scenario: str, /, **given: int | bool) -> Result | None:
        """The result of a game played elsewhere, or None if with these facts play goes on."""
        name = self.find(scenario, ("scenario",))
        return facts.judge(self.endings[name], self.scenario(name).layout.turns, given)

    def campaign(self, name: str) -> Campaign:
        return Campaign(self, self.modules_of[self.find(name, ("campaign",))][0])

    # For the runtime

    def _start(self, name: Name, table: Table, inputs: Mapping[str, Any]) -> Game:
        game = self._prepare(name, inputs, table, True)
        game._open(self.definitions[name])
        return game

    def _prepare(
        self, name: Name, data: Mapping[str, Any], table: Table, functions_due: bool
    ) -> Game:
        scenario = self.scenario(name)
        inputs = read_inputs(self, scenario, data, functions_due=functions_due)
        constants = {k: v for k, v in data.get("values", {}).items() if not callable(v)}
        stored = json.loads(json.dumps({**data, "values": constants}, default=_plain))
        header = {"scenario": name.name, "pack": name.pack, "rules": self.digests(name.pack)}
        return Game(Engine(self, scenario.layout, inputs, table), {**header, "inputs": stored})

    def scenario(self, name: Name) -> type[Scenario]:
        definition = self.definitions[name]
        assert issubclass(definition, Scenario)
        return definition

    def _rank(self, name: Name) -> tuple[str, Name]:
        return self.definitions[name].about.digest, name

    def seen_from(self, pack: str) -> frozenset[str]:
        return frozenset((pack, *self.packs[pack].sees))

    def digests(self, pack: str) -> dict[str, str]:
        return {each: self.packs[each].digest for each in sorted(self.seen_from(pack))}

    def always(self, packs: frozenset[str]) -> list[Name]:
        return [name for name in self._always if name.pack in packs]

    @cached_property
    def cards(self) -> list[Name]:
        return [name for name in self.definitions if name.kind == "card"]

    @cached_property
    def _always(self) -> list[Name]:
        return sorted((n for n, it in self.definitions.items() if it.about.always), key=self._rank)

    def uses(self, name: Name, packs: frozenset[str]) -> Iterator[Borne]:
        return (
            it for module in self.modules_of[name] if module.pack in packs for it in module.uses
        )

    def needs(self, name: Name, packs: frozenset[str]) -> Iterator[Needs]:
        return (module.needs for module in self.modules_of[name] if module.pack in packs)

    def kind_for(self, built_in: type[K]) -> type[K]:
        """The generated kind that stands for a built-in one."""
        return next(kind for kind in self.kinds if issubclass(kind, built_in))

    @cached_property
    def action_words(self) -> set[str]:
        clauses = (each for found in self.clauses.values() for each in found)
        return {"end_phase", *(each.key for each in clauses if isinstance(each, ActionClause))}

    @cached_property
    def input_words(self) -> set[str]:
        own = (each for it in self.definitions.values() for each in it.all_attributes())
        top_level = (each for each in self.vocabulary.values() if isinstance(each, Input))
        return {each.word for each in own if each.input} | {each.word for each in top_level}

    def find(
        self, written: str, kinds: tuple[str, ...], packs: frozenset[str] | None = None
    ) -> Name:
        """By name, alias, or `Pack.Name`."""
        return self._found(written, kinds, packs)

    def _find(self, written: str, kinds: tuple[str, ...], packs: frozenset[str] | None) -> Name:
        known = [
            it.about
            for name, it in self.definitions.items()
            if name.kind in kinds and (packs is None or name.pack in packs)
        ]
        found = matching(written, known, lambda it: (*it.spellings, f"{it.name.pack}.{it.name}"))
        if not found:
            raise unknown(" or ".join(kinds), written, (about.name.name for about in known))
        return found[self._nearest(written, [(it.name.pack, it.name.name) for it in found])].name

    def find_word(
        self, written: str, packs: frozenset[str]
    ) -> Value[..., Any] | Input | State[Any]:
        return self._find_in(self.vocabulary, "value", written, packs)

    def find_event(self, written: str, packs: frozenset[str]) -> Event[...]:
        return self._find_in(self.events, "event", written, packs)

    def _find_in(self, known: Mapping[str, T], what: str, written: str, packs: frozenset[str]) -> T:
        """By word, or `Pack.word`."""
        if written in known:
            return known[written]
        holders = [pack for pack in sorted(packs) if f"{pack}.{written}" in known]
        if holders:
            nearest = holders[self._nearest(written, [(pack, written) for pack in holders])]
            return known[f"{nearest}.{written}"]
        # A value that is declared inside a rule has that rule's name in its key.
        inner = [key for key in known if key.rpartition(".")[2] == written]
        if len(inner) == 1 and any(inner[0].startswith(f"{pack}.") for pack in packs):
            return known[inner[0]]
        raise unknown(what, written, (key.rpartition(".")[2] for key in known))

    def _nearest(self, written: str, found: list[tuple[str, str]]) -> int:
        """Which of several packs' names wins: that of the pack that requires the others."""
        winners = [
            index
            for index, (pack, _) in enumerate(found)
            if not any(pack in self.packs[other].sees for other, _ in found)
        ]
        if len(winners) > 1:
            choices = " or ".join('"{}.{}"'.format(*found[index]) for index in winners)
            raise UnknownNameError(f'"{written}" could be {choices}. Write one of those.')
        return winners[0]


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else str(value)
