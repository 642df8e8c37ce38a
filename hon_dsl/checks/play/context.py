"""What all the games of one pack share, above all which declarations can be in force."""

from collections import ChainMap
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, TypeVar
from weakref import ref

from hon_dsl.checks.queries import find_all, holders_of_steps, is_scenario, references
from hon_dsl.model import Model, builtins
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.graph import Owner
from hon_dsl.model.symbols import Attribute, Blueprint, Definition, Event, Pack, Part, Symbol, Value
from hon_dsl.syntax import ast

from .budget import Budget
from .flow import Flow, ProgramPoint, flow_of

T = TypeVar("T")

Origins = Mapping[Any, ast.Node | None]
"""Declarations, words and blueprints, each with the line that leads to it, if there is one."""


class PackContext:
    """A pack and the packs that it sees, none of which has an error."""

    def __init__(self, model: Model, pack: Pack) -> None:
        self._model = ref(model)
        self.pack = pack
        self.packs = dict.fromkeys((*pack.sees, pack))
        self.budget = Budget()
        self.flow = cache(self._flow)
        self.used_directly = cache(self._used_directly)
        self.users_of = cache(self._users_of)
        self.reachable_from_any = cache(self._reachable_from_any)

    @property
    def model(self) -> Model:
        """The model is held weakly, since this context is cached for as long as it lives."""
        model = self._model()
        assert model
        return model

    @cached_property
    def parts(self) -> list[Part]:
        return [part for pack in self.packs for part in pack.parts]

    @cached_property
    def definitions(self) -> list[Definition]:
        return [part.definition for part in self.parts if not part.is_extension]

    @cached_property
    def events(self) -> list[Event]:
        return [it for pack in self.packs for it in pack.vocabulary if isinstance(it, Event)]

    def lines(self, definition: Definition) -> ast.Lines:
        """The lines of a declaration, with those that the visible packs add to it."""
        return tuple(line for part in filter(self.sees, definition.parts) for line in part.body)

    def _steps(self, sort: type[T]) -> Iterator[tuple[ast.Node, T]]:
        """Every such step of the visible packs, with its declaration or event. This is slow."""
        for holder in (each for pack in self.packs for each in holders_of_steps(pack)):
            found = find_all(holder, sort)
            self.budget.spend(1 + len(found))
            yield from ((holder, step) for step in found)

    def _flow(self, owner: Owner) -> Flow:
        return flow_of(self.model, owner)

    def demands(self, pick: Callable[[ast.Expr], T | None]) -> Iterator[tuple[ProgramPoint, T]]:
        """Each expression that can stop a game, with what `pick` finds in it, if anything."""
        for expr, owner in self.model.graph.demands.items():
            # The scenario of another pack is none of this pack's games.
            is_foreign = (scenario := _scenario_of(owner)) and scenario.pack is not self.pack
            found = pick(expr) if self.sees(owner) and not is_foreign else None
            if found and (point := self.flow(owner).points.get(expr)):
                yield point, found

    def mentioned_before(self, point: ProgramPoint) -> Iterator[object]:
        """The declarations, texts and words in the tests and steps that lead up to a point.

        A clause that has asked about something, or has just brought it, is trusted to have it.
        """
        meanings, pending, seen = self.model.meanings, list(point.dominators()), set()
        for node in (each for root in pending for each in root.walk()):
            self.budget.spend()
            yield (meaning := meanings.get(node, getattr(node, "text", None)))
            if isinstance(meaning, Value) and meaning not in seen:
                seen.add(meaning)
                pending += [meaning.node.base] if isinstance(meaning.node, ast.Value) else []

    def sees(self, owner: Owner) -> bool:
        return getattr(owner, "pack", None) in self.packs

    @cached_property
    def hooks(self) -> dict[Symbol, list[ast.Hook]]:
        hooks = (line for part in self.parts for line in ast.only(ast.Hook, part.body))
        return onward_from((self.model.meanings[hook.subject], hook) for hook in hooks)

    def _used_directly(self, definition: Definition) -> Origins:
        return {self.model.meanings[it.name]: it for it in references(self.lines(definition))}

    def uses_closure(self, starts: Origins, known: Origins | None = None) -> ChainMap[Any, Any]:
        """The starts and all that their `uses` lines lead to, on top of what is known."""
        return self._closure(starts, known or {}, self.used_directly)

    def _users_of(self, definition: Definition) -> Origins:
        """A declaration, and all those that are never in force without it."""
        users = self._direct_users
        return self._closure({definition: None}, {}, lambda it: users.get(it, [])).maps[0]

    @cached_property
    def _direct_users(self) -> dict[Definition, list[Definition]]:
        users = (it for it in self.definitions if it.body or it.parts[1:])
        return onward_from((used, user) for user in users for used in self.used_directly(user))

    def call_closure(
        self, starts: Origins, known: Origins | None = None, but_not: Container[object] = ()
    ) -> ChainMap[Any, Any]:
        """The starts and all that they use, or that their steps may grant, create or call."""
        callees = self.model.graph.callees

        def onward(item: Any) -> list[Any]:
            owners = filter(self.sees, item.parts) if isinstance(item, Definition) else [item]
            return [it for owner in owners for it in callees.get(owner, ()) if it not in but_not]

        kept = {item: line for item, line in starts.items() if item not in but_not}
        return self._closure(kept, known or {}, onward)

    def _closure(
        self, starts: Origins, known: Origins, onward: Callable[[Any], Collection[Any]]
    ) -> ChainMap[Any, Any]:
        found = {item: line for item, line in starts.items() if item not in known}
        pending = list(found)
        for item in pending:
            self.budget.spend(1 + len(following := onward(item)))
            for each in following:
                if each not in found and each not in known:
                    found[each] = found[item]
                    pending.append(each)
        return ChainMap(found, known)  # type: ignore[arg-type]

    @cached_property
    def always(self) -> Origins:
        rules = (it for it in self.definitions if ast.only(ast.Always, it.body))
        return dict(self.uses_closure(dict.fromkeys(rules)))

    @cached_property
    def always_reachable(self) -> Origins:
        return dict(self.call_closure(self.always))

    @cached_property
    def left_to_inputs(self) -> list[Definition]:
        """The cards that act from a deck, and the abilities that only a counter can bring."""
        callers = self.model.graph.callers
        abilities = (it for it in self.definitions if it.kind == "ability")
        spare = [it for it in abilities if not any(map(self.sees, callers.get(it, ())))]
        return self._acting_cards + spare

    @cached_property
    def _acting_cards(self) -> list[Definition]:
        cards = (it for it in self.definitions if it.kind == "card")
        acting = ast.Clause | ast.Require
        return [it for it in cards if any(isinstance(line, acting) for line in self.lines(it))]

    @cached_property
    def in_decks(self) -> Origins:
        """All that the decks can lead to. A card with no clauses does nothing in a deck."""
        return dict(self.call_closure(dict.fromkeys(self._acting_cards)))

    @cached_property
    def started_by_inputs(self) -> Origins:
        """All that an app's cards and counters can put in force as a game starts."""
        return dict(self.uses_closure(dict.fromkeys(self.left_to_inputs)))

    @cached_property
    def expected(self) -> Origins:
        """All that an app's cards and counters are meant to lead to, in any game."""
        return dict(self.call_closure(dict.fromkeys(self.left_to_inputs)))

    def _reachable_from_any(self, kind: str) -> Origins:
        """All that can follow if an app brings in every ability, option or card, or every event."""
        declared = (it for it in self.definitions if it.kind == kind)
        return dict(self.call_closure(dict.fromkeys(self.events if kind == "event" else declared)))

    @cached_property
    def _creations(self) -> dict[Definition | None, list[Blueprint]]:
        callers = self.model.graph.callers.items()
        owned = ((owners[0], it) for it, owners in callers if isinstance(it, Blueprint))
        return onward_from((_scenario_of(owner), it) for owner, it in owned if self.sees(owner))

    def created(self, scenario: Definition | None) -> list[Blueprint]:
        """The pieces that a scenario's own steps create or, for None, that other steps do."""
        found = self._creations.get(scenario, [])
        self.budget.spend(len(found))
        return found

    @cached_property
    def takes_cards(self) -> bool:
        callers = (
            it for by in builtins.BRING_A_CARD for it in self.model.graph.callers.get(by, ())
        )
        return any(map(self.sees, callers))

    @cached_property
    def revoked(self) -> set[Definition | None]:
        return self._named_by(self._steps(ast.Revoke))

    @cached_property
    def granted(self) -> set[Definition | None]:
        return self._named_by(self._steps(ast.Grant))

    def _named_by(self, steps: Iterable[tuple[object, ast.Grant | ast.Revoke]]) -> set[Any]:
        """The abilities and options that steps name. None stands for one known only in play."""
        meanings = (self.model.meanings.get(step.ability.name) for _, step in steps)
        return {each if isinstance(each, Definition) else None for each in meanings}

    @cached_property
    def refinements(self) -> dict[Attribute, list[Attribute]]:
        """The lines on which narrower kinds give each attribute another default."""
        attributes = (each for pack in self.packs for each in pack.attributes)
        return onward_from((each.refines, each) for each in attributes if each.refines)

    @cached_property
    def _assignments(self) -> dict[tuple[Attribute, Definition | None], list[ast.Expr]]:
        homes: dict[object, object] = {it.node: it for it in self.definitions if is_scenario(it)}
        return onward_from(
            ((self.model.meanings[step.target.name], homes.get(holder)), step.value)
            for holder, step in self._steps(ast.Assign)
            if isinstance(step.target, ast.Field)
        )

    def assigned(self, attribute: Attribute, scenario: Definition) -> list[ast.Expr]:
        """The values that `set` steps can give an attribute in a game of a scenario."""
        homes = (None, scenario)
        found = [it for home in homes for it in self._assignments.get((attribute, home), ())]
        self.budget.spend(len(found))
        return found


def _scenario_of(owner: Owner) -> Definition | None:
    return owner.definition if isinstance(owner, Part) and is_scenario(owner.definition) else None
