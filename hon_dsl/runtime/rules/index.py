"""All that a generated package declares, by name."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from ..errors import UnknownNameError
from ..names import Name, matching, unknown
from .definitions import About, Needs, RuleInstance, RuleRef, Scenario
from .handlers import ActionClause, Clause, Event, Input, State, Value
from .packs import Declarations, Pack
from .pieces import Piece

T = TypeVar("T")
K = TypeVar("K", bound=Piece)


@lru_cache(maxsize=1024)
def _undeclared(name: Name) -> type[RuleInstance]:
    return type("Undeclared", (RuleInstance,), {"about": About(name)})


class Index:
    def __init__(self, packs: tuple[Pack, ...], kinds: Mapping[type[Piece], str]) -> None:
        self.packs = {pack.name: pack for pack in packs}
        self._found = lru_cache(maxsize=1024)(self._find)
        self.word_in_play = lru_cache(maxsize=1024)(self._word_in_play)
        self.clauses_in = lru_cache(maxsize=64)(self._clauses_in)
        self.kinds = kinds
        """The pack of each kind, or "" for one that is built in."""
        modules = [module for pack in packs for module in pack.modules]
        self.modules_of: dict[Name, list[Declarations]] = {}
        for module in modules:
            self.modules_of.setdefault(module.of, []).append(module)
        self.definitions: dict[Name, type[RuleInstance]] = {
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

    def definition(self, name: Name) -> type[RuleInstance]:
        """One that no pack declares has no state and no clauses."""
        return self.definitions[name] if name.pack else _undeclared(name)

    def _clauses_in(self, packs: frozenset[str]) -> dict[tuple[str, str], tuple[Clause, ...]]:
        """Those that a game with these packs has, by keyword and key."""
        seen = (
            (at, [it for it in found if it.pack in packs]) for at, found in self.clauses.items()
        )
        return {at: tuple(found) for at, found in seen if found}

    def scenario(self, name: Name) -> type[Scenario]:
        definition = self.definitions[name]
        assert issubclass(definition, Scenario)
        return definition

    def names(self, kind: str) -> list[str]:
        return sorted(name.name for name in self.definitions if name.kind == kind)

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
    def states(self) -> list[State[Any]]:
        return [each for each in self.vocabulary.values() if isinstance(each, State)]

    @cached_property
    def _always(self) -> list[Name]:
        return sorted((n for n, it in self.definitions.items() if it.about.always), key=self._rank)

    def uses(self, name: Name, packs: frozenset[str]) -> Iterator[RuleRef]:
        modules = self.modules_of.get(name, ())
        return (it for module in modules if module.pack in packs for it in module.uses)

    def needs(self, name: Name, packs: frozenset[str]) -> Iterator[Needs]:
        return (module.needs for module in self.modules_of.get(name, ()) if module.pack in packs)

    def kind_for(self, built_in: type[K]) -> type[K]:
        """The generated kind that stands for a built-in one."""
        return next(kind for kind in self.kinds if issubclass(kind, built_in))

    @cached_property
    def action_clauses(self) -> list[ActionClause]:
        clauses = (each for found in self.clauses_of.values() for each in found)
        return [each for each in clauses if isinstance(each, ActionClause)]

    @cached_property
    def action_words(self) -> set[str]:
        return {"end_phase", *(each.key for each in self.action_clauses)}

    @cached_property
    def input_words(self) -> set[str]:
        own = (each for it in self.definitions.values() for each in it.all_attributes())
        top_level = (each for each in self.vocabulary.values() if isinstance(each, Input))
        return {each.word for each in own if each.input} | {each.word for each in top_level}

    @cached_property
    def given_by_faces(self) -> set[str]:
        """The keys of the inputs that need no giving on a map whose faces are all declared."""
        return {key for key, it in self.vocabulary.items() if isinstance(it, Input) and it.on_faces}

    @cached_property
    def printed_words(self) -> set[str]:
        """The attributes that are an input of some kind."""
        return {it.word for kind in self.kinds for it in kind.all_attributes() if it.input}

    def find(
        self, written: str, kinds: tuple[str, ...], packs: frozenset[str] | None = None
    ) -> Name:
        """By name, alias, or `Pack.Name`."""
        return self._found(written, kinds, packs)

    def find_judged(self, written: str) -> Name:
        """A scenario, or else a campaign that has a victory table."""
        try:
            return self.find(written, ("scenario",))
        except UnknownNameError:
            with suppress(UnknownNameError):
                if self.endings[name := self.find(written, ("campaign",))].victory:
                    return name
            raise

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

    def find_word(self, written: str, packs: frozenset[str]) -> Value | Input | State[Any]:
        return self._find_in(self.vocabulary, "value", written, packs)

    def _word_in_play(self, written: str, pack: str, scenario: str) -> Value | Input | State[Any]:
        """The scenario's own words come first."""
        own = self.vocabulary.get(f"{pack}.scenario {scenario}.{written}")
        return own or self.find_word(written, self.seen_from(pack))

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
