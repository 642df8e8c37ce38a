"""What depends on what: build order, cycles, "uses" and "used by"."""

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from itertools import pairwise
from operator import or_
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from hon_dsl.diagnostics import Diagnostic, Span
from hon_dsl.syntax import ast

from . import builtins
from .cycles import Link, cycle_error, cyclic_components, digraph, onward_from, shortest_cycle
from .symbols import Blueprint, Definition, Event, Input, Kind, Pack, Part, Routine, Symbol

if TYPE_CHECKING:
    import networkx as nx

Why = Literal["requires", "uses", "overrides", "brings", "mentions", "reads", "raises", "hooks"]
"""Why one item depends on another. `brings` may put it in force, as a grant or an army does."""

Owner = Part | Symbol | Pack
Item = Definition | Symbol | Pack

_DRAW_CARD = builtins.EVENTS["draw_card"]


class Permission(NamedTuple):
    """Whether an event can happen, which is computed like a value."""

    event: Event

    def __str__(self) -> str:
        return f"can {self.event}"


@dataclass
class Needs:
    """All that a block may call on, through the values and events that it uses."""

    inputs: list[Input] = field(default_factory=list)
    creates: list[Blueprint] = field(default_factory=list)
    brings: list[Definition] = field(default_factory=list)
    draws: bool = False
    only_with: dict[Input, list[Kind]] = field(default_factory=dict)
    """The kinds of piece that a game must have before the block can come to read an input."""


class _Reach(NamedTuple):
    """Bit masks over the list of all that any block needs."""

    everything: int = 0
    only_with: Mapping[Kind, int] = MappingProxyType({})
    """The inputs to which every path goes through a value or an event that takes such a piece."""


def _kinds_taken(caller: object) -> set[Kind]:
    parameters = caller.parameters if isinstance(caller, Routine) else ()
    return {it.type for it in parameters if isinstance(it.type, Kind) and it.type.pack}


def _joined(callees: list[_Reach], inputs: int, kinds: set[Kind], own: int) -> _Reach:
    """The reach of a caller that takes pieces of those kinds, and is itself the bits in `own`."""
    everything = reduce(or_, (it.everything for it in callees), own)
    only_with = dict.fromkeys(kinds, everything & inputs) if everything & inputs else {}
    for kind in {kind for it in callees for kind in it.only_with} - kinds:
        anyway = reduce(or_, (it.everything & ~it.only_with.get(kind, 0) for it in callees), own)
        if mask := everything & inputs & ~anyway:
            only_with[kind] = mask
    return _Reach(everything, only_with)


def _item(owner: Owner) -> Item:
    return owner.definition if isinstance(owner, Part) else owner


class Dependencies:
    """The graph is kept as plain edges, since importing networkx takes as long as a whole check."""

    def __init__(self) -> None:
        self.links: dict[tuple[Item, Item, Why], None] = {}
        self._acyclic: dict[str, dict[Link, Span | None]] = {
            name: {} for name in ("requires", "uses", "overrides", "values")
        }
        self._calls: dict[Link, None] = {}
        self.demands: dict[ast.Expr, Owner] = {}
        """The expressions that stop a game which lacks something, such as a rule or a piece."""

    def __copy__(self) -> "Dependencies":
        other = Dependencies()
        other.links, other._calls = self.links.copy(), self._calls.copy()
        other.demands = self.demands.copy()
        other._acyclic = {name: links.copy() for name, links in self._acyclic.items()}
        return other

    def add(self, owner: Owner, target: Item, why: Why, span: Span | None) -> None:
        self.links[_item(owner), target, why] = None
        if why in self._acyclic:
            self._acyclic[why][_item(owner), target] = span
        if why in ("uses", "brings", "reads", "raises"):
            self._calls[owner, target] = None

    def add_creation(self, owner: Owner, blueprint: Blueprint) -> None:
        self._calls[owner, blueprint] = None

    def add_demand(self, owner: Owner | None, expr: ast.Expr) -> None:
        if owner:
            self.demands[expr] = owner

    def add_computation(self, value: Hashable, source: Hashable, span: Span) -> None:
        """To know `value`, the game works out `source`, in its base or in a `modify` of it."""
        self._acyclic["values"][value, source] = span

    @cached_property
    def items(self) -> "nx.MultiDiGraph[Item]":
        """The finished graph. An edge's key says why it is there."""
        import networkx as nx

        graph: nx.MultiDiGraph[Item] = nx.MultiDiGraph()
        for user, used, why in self.links:
            graph.add_edge(user, used, why)
        return graph

    @cached_property
    def callees(self) -> dict[Owner, list[Item | Blueprint]]:
        """What each block of the finished model uses, brings, reads, raises or creates."""
        return onward_from(self._calls)

    @cached_property
    def callers(self) -> dict[Item | Blueprint, list[Owner]]:
        return onward_from((callee, caller) for caller, callee in self._calls)

    def uses(self, item: Item) -> list[Item]:
        return self._sorted(self.items.successors(item) if item in self.items else (), item)

    def used_by(self, item: Item) -> list[Item]:
        return self._sorted(self.items.predecessors(item) if item in self.items else (), item)

    def reasons(self, item: Item, target: Item) -> list[Why]:
        keys: Any = self.items.get_edge_data(item, target) or ()
        return sorted(keys)

    @staticmethod
    def _sorted(items: Any, itself: Item) -> list[Item]:
        others = (each for each in items if each is not itself)
        return sorted(others, key=lambda each: (str(each), str(getattr(each, "pack", ""))))

    @cached_property
    def _reach(self) -> tuple[list[object], dict[object, _Reach]]:
        """Lists all that any block needs, and gives each caller its masks over that list."""
        import networkx as nx

        wanted: list[object] = []
        inputs = 0
        groups: Any = nx.condensation(digraph(self._calls))
        reach: dict[int, _Reach] = {}
        for group in reversed(list(nx.topological_sort(groups))):
            members, own = groups.nodes[group]["members"], 0
            for each in members:
                if isinstance(each, Input | Blueprint | Definition) or each is _DRAW_CARD:
                    own |= 1 << len(wanted)
                    inputs |= isinstance(each, Input) << len(wanted)
                    wanted.append(each)
            kinds = set.intersection(*map(_kinds_taken, members))
            callees = [reach[each] for each in groups.successors(group)]
            reach[group] = _joined(callees, inputs, kinds, own)
        return wanted, {each: reach[group] for each, group in groups.graph["mapping"].items()}

    def needs(self, part: Part) -> Needs:
        wanted, reaches = self._reach
        reach = reaches.get(part, _Reach())

        def listed(mask: int) -> list[Any]:
            return [wanted[each.start()] for each in re.finditer("1", f"{mask:b}"[::-1])]

        reached = listed(reach.everything)
        only_with: dict[Input, list[Kind]] = {}
        for kind in sorted(reach.only_with, key=lambda it: it.key):
            for each in listed(reach.only_with[kind]):
                only_with.setdefault(each, []).append(kind)
        return Needs(
            sorted((it for it in reached if isinstance(it, Input)), key=lambda it: it.key),
            [it for it in reached if isinstance(it, Blueprint)],
            sorted(
                (it for it in reached if isinstance(it, Definition)), key=lambda it: it.identity
            ),
            _DRAW_CARD in reached,
            only_with,
        )

    def build_order(self, packs: list[Pack]) -> list[Pack]:
        """Sorts packs after those that they require, and otherwise by name. A cycle stays whole."""
        requires = self._acyclic["requires"]
        ranks = {pack: rank for rank, pack in enumerate(sorted(packs, key=lambda it: it.name))}
        leaders = ranks.copy()
        for component in cyclic_components(requires):
            leaders |= dict.fromkeys(component, min(map(ranks.__getitem__, component)))
        sorter = TopologicalSorter[int](dict.fromkeys(leaders.values(), ()))
        for pack, required in requires:
            if leaders[pack] != leaders[required]:
                sorter.add(leaders[pack], leaders[required])
        sorter.prepare()
        places: dict[int, int] = {}
        ready = sorted(sorter.get_ready())
        while ready:
            places[leader := heappop(ready)] = len(places)
            sorter.done(leader)
            for each in sorter.get_ready():
                heappush(ready, each)
        return sorted(ranks, key=lambda pack: places[leaders[pack]])

    def requirements(self) -> dict[Pack, list[Pack]]:
        return onward_from(self._acyclic["requires"])

    def cycles(self) -> Iterator[Diagnostic]:
        """Reports one cycle for each component, since ten nodes can hold a million cycles."""
        for name, links in self._acyclic.items():
            for component in cyclic_components(links):
                cycle = shortest_cycle(component, min(component, key=str))
                yield cycle_error(name, cycle, [links[each] for each in pairwise(cycle)])
