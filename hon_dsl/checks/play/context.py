"""Which declarations are in force in a game: for certain, by its text, or only through inputs."""

from collections import ChainMap
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar
from weakref import ref

from hon_dsl.checks.queries import holders_of_steps, inside, is_scenario
from hon_dsl.model import Model, builtins
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.graph import Owner
from hon_dsl.model.symbols import Attribute, Blueprint, Definition, Event, Pack, Part, Symbol
from hon_dsl.syntax import ast

from .budget import Budget
from .flow import Flow, flow_of

T = TypeVar("T")

Origins = Mapping[Any, ast.Node | None]
"""Declarations, words and blueprints, each with the line that leads to it, if there is one."""

_CLAUSES = (ast.Hook, ast.Timed, ast.Setup, ast.Action, ast.Require)


class PackContext:
    """What all the games of one pack have in common. The packs that it sees have no errors."""

    def __init__(self, model: Model, pack: Pack) -> None:
        self._model = ref(model)
        self.pack = pack
        self.packs = dict.fromkeys((*pack.sees, pack))
        self.budget = Budget()
        self._flows: dict[Owner, Flow] = {}
        self._uses: dict[Definition, Origins] = {}
        self._users: dict[Definition, Origins] = {}
        self._offered: dict[str, Origins] = {}

    @property
    def model(self) -> Model:
        """Held weakly, since this is kept for as long as the model is."""
        model = self._model()
        assert model
        return model

    @cached_property
    def parts(self) -> list[Part]:
        return [part for pack in self.packs for part in pack.parts]

    @cached_property
    def definitions(self) -> list[Definition]:
        return [part.definition for part in self.parts if not part.is_extension]

    def lines(self, definition: Definition, sort: type[T]) -> list[T]:
        """With those that the visible packs add to it."""
        parts = (part for part in definition.parts if part.pack in self.packs)
        return [line for part in parts for line in ast.only(sort, part.body)]

    def steps(self, sort: type[T]) -> Iterator[tuple[ast.Node, T]]:
        """All that the visible packs have, each with its declaration or event. This is slow."""
        for holder in (each for pack in self.packs for each in holders_of_steps(pack)):
            found = inside(holder, sort)
            self.budget.spend(1 + len(found))
            yield from ((holder, step) for step in found)

    def flow(self, owner: Owner) -> Flow:
        if owner not in self._flows:
            self._flows[owner] = flow_of(self.model, owner)
        return self._flows[owner]

    def sees(self, owner: Owner) -> bool:
        return getattr(owner, "pack", None) in self.packs

    @cached_property
    def hooks(self) -> dict[Symbol, list[ast.Hook]]:
        found: dict[Symbol, list[ast.Hook]] = {}
        for hook in (line for part in self.parts for line in ast.only(ast.Hook, part.body)):
            found.setdefault(self.model.meanings[hook.subject], []).append(hook)
        return found

    def references(self, definition: Definition) -> list[ast.Reference]:
        return [each for line in self.lines(definition, ast.Uses) for each in line.references]

    def used_directly(self, definition: Definition) -> Origins:
        if definition not in self._uses:
            meanings = self.model.meanings
            self._uses[definition] = {meanings[it.name]: it for it in self.references(definition)}
        return self._uses[definition]

    def uses_closure(self, starts: Origins, known: Origins | None = None) -> ChainMap[Any, Any]:
        """Those declarations and all that they use, on top of those that are known already."""
        return self._closure(starts, known or {}, self.used_directly)

    def users_of(self, definition: Definition) -> Origins:
        """Itself, and all that is never in force without it."""
        if definition not in self._users:
            onward = self._direct_users
            found = self._closure({definition: None}, {}, lambda it: onward.get(it, []))
            self._users[definition] = found.maps[0]
        return self._users[definition]

    @cached_property
    def _direct_users(self) -> dict[Definition, list[Definition]]:
        users = (it for it in self.definitions if it.body or it.parts[1:])
        return onward_from((used, user) for user in users for used in self.used_directly(user))

    def call_closure(
        self, starts: Origins, known: Origins | None = None, but_not: Container[object] = ()
    ) -> ChainMap[Any, Any]:
        """Also all that their steps may grant, create, read or raise."""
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
        return [it for it in cards if any(self.lines(it, sort) for sort in _CLAUSES)]

    @cached_property
    def in_decks(self) -> Origins:
        """A card with no clauses does not come into force by lying in a deck."""
        return dict(self.call_closure(dict.fromkeys(self._acting_cards)))

    @cached_property
    def started_by_inputs(self) -> Origins:
        """What those put in force as a game starts."""
        return dict(self.uses_closure(dict.fromkeys(self.left_to_inputs)))

    @cached_property
    def expected(self) -> Origins:
        """What an app is meant to be able to bring into any game."""
        return dict(self.call_closure(dict.fromkeys(self.left_to_inputs)))

    def reachable_from_any(self, kind: str) -> Origins:
        """All that can follow if an app brings in every ability, option or card, or every event."""
        if kind not in self._offered:
            events = (it for pack in self.packs for it in pack.vocabulary if isinstance(it, Event))
            items: Iterable[object] = (it for it in self.definitions if it.kind == kind)
            starts = dict.fromkeys(events if kind == "event" else items)
            self._offered[kind] = dict(self.call_closure(starts))
        return self._offered[kind]

    @cached_property
    def _creations(self) -> dict[Definition | None, list[Blueprint]]:
        callers = self.model.graph.callers.items()
        owned = ((owners[0], it) for it, owners in callers if isinstance(it, Blueprint))
        return onward_from((_scenario_of(owner), it) for owner, it in owned if self.sees(owner))

    def created(self, scenario: Definition | None) -> list[Blueprint]:
        """By that scenario's own steps or, with none, by the steps that any game may have."""
        found = self._creations.get(scenario, [])
        self.budget.spend(len(found))
        return found

    @cached_property
    def takes_cards(self) -> bool:
        callers = self.model.graph.callers.get(builtins.EVENTS["take_card"], ())
        return any(map(self.sees, callers))

    @cached_property
    def revoked(self) -> set[Definition | None]:
        """None stands for one that is only known in play."""
        return {self._borne_in(step) for _, step in self.steps(ast.Revoke)}

    @cached_property
    def granted(self) -> set[Definition | None]:
        return {self._borne_in(step) for _, step in self.steps(ast.Grant)}

    def _borne_in(self, step: ast.Grant | ast.Revoke) -> Definition | None:
        meaning = self.model.meanings.get(step.ability.name)
        return meaning if isinstance(meaning, Definition) else None

    @cached_property
    def refinements(self) -> dict[Attribute, list[Attribute]]:
        """For an attribute, the lines on which narrower kinds give it another default."""
        attributes = (each for pack in self.packs for each in pack.attributes)
        return onward_from((each.refines, each) for each in attributes if each.refines)

    @cached_property
    def _assignments(self) -> dict[tuple[Attribute, ast.Node | None], list[ast.Expr]]:
        return onward_from(
            (
                (self.model.meanings[it.target.name], holder if is_scenario(holder) else None),
                it.value,
            )
            for holder, it in self.steps(ast.Assign)
            if isinstance(it.target, ast.Field)
        )

    def assigned(self, attribute: Attribute, scenario: Definition) -> list[ast.Expr]:
        """What the steps that a game of it may have `set` an attribute to."""
        homes = (None, scenario.node)
        found = [it for home in homes for it in self._assignments.get((attribute, home), ())]
        self.budget.spend(len(found))
        return found


def _scenario_of(owner: Owner) -> Definition | None:
    return owner.definition if isinstance(owner, Part) and is_scenario(owner.node) else None
