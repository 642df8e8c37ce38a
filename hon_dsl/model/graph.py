"""What depends on what: build order, cycles, "uses" and "used by"."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import islice, pairwise
from operator import or_
from typing import Any, Literal, NamedTuple

import networkx as nx

from hon_dsl.diagnostics import Diagnostic, Note, Span, codes

from . import builtins
from .symbols import Blueprint, Definition, Event, Input, Pack, Part, Symbol

Why = Literal["requires", "uses", "overrides", "brings", "mentions", "reads", "raises", "hooks"]
"""`brings` may put a declaration in force, as a grant or an army's option does."""

Owner = Part | Symbol | Pack
Item = Definition | Symbol | Pack

_MOST_SHOWN = 8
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


def _item(owner: Owner) -> Item:
    return owner.definition if isinstance(owner, Part) else owner


class Dependencies:
    def __init__(self) -> None:
        self.items: nx.MultiDiGraph[Item] = nx.MultiDiGraph()
        """Packs, quoted declarations and vocabulary. An edge's key says why it is there."""
        self._rings: dict[str, nx.DiGraph[Any]] = {
            name: nx.DiGraph() for name in ("requires", "uses", "overrides", "values")
        }
        self._calls: nx.DiGraph[Any] = nx.DiGraph()

    def add(self, owner: Owner, target: Item, why: Why, span: Span | None) -> None:
        self.items.add_edge(_item(owner), target, why)
        if why in self._rings:
            self._rings[why].add_edge(_item(owner), target, span=span)
        if why in ("uses", "brings", "reads", "raises"):
            self._calls.add_edge(owner, target)

    def add_creation(self, owner: Owner, blueprint: Blueprint) -> None:
        self._calls.add_edge(owner, blueprint)

    def add_computation(self, value: Hashable, source: Hashable, span: Span) -> None:
        """To know `value`, the game works out `source`, in its base or in a `modify` of it."""
        self._rings["values"].add_edge(value, source, span=span)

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

    def all_that_bring(self, definition: Definition) -> set[Definition]:
        """Itself, and the declarations that put it in force, directly or not."""
        found, pending = {definition}, [definition]
        for each in pending:
            for user, _, why in self.items.in_edges(each, keys=True):
                if why in ("uses", "brings") and isinstance(user, Definition) and user not in found:
                    found.add(user)
                    pending.append(user)
        return found

    @cached_property
    def _reach(self) -> tuple[list[object], dict[object, int]]:
        """All that a block may need, and for each caller a bit for each that it reaches."""
        wanted: list[object] = []
        groups: Any = nx.condensation(self._calls)
        masks: dict[int, int] = {}
        for group in reversed(list(nx.topological_sort(groups))):
            masks[group] = reduce(or_, map(masks.__getitem__, groups.successors(group)), 0)
            for each in groups.nodes[group]["members"]:
                if isinstance(each, Input | Blueprint | Definition) or each is _DRAW_CARD:
                    masks[group] |= 1 << len(wanted)
                    wanted.append(each)
        return wanted, {each: masks[group] for each, group in groups.graph["mapping"].items()}

    def needs(self, part: Part) -> Needs:
        wanted, masks = self._reach
        bits = f"{masks.get(part, 0):b}"[::-1]
        reached = [wanted[each.start()] for each in re.finditer("1", bits)]
        return Needs(
            sorted((it for it in reached if isinstance(it, Input)), key=lambda it: it.key),
            [it for it in reached if isinstance(it, Blueprint)],
            sorted(
                (it for it in reached if isinstance(it, Definition)), key=lambda it: it.identity
            ),
            _DRAW_CARD in reached,
        )

    def build_order(self, packs: list[Pack]) -> list[Pack]:
        """Each pack after those that it requires, and otherwise by name. A ring stays together."""
        requires = self._rings["requires"]
        requires.add_nodes_from(packs)
        groups: Any = nx.condensation(requires).reverse(copy=False)

        def members(group: int) -> list[Pack]:
            return sorted(groups.nodes[group]["members"], key=lambda pack: pack.name)

        order = nx.lexicographical_topological_sort(groups, key=lambda it: members(it)[0].name)
        return [pack for group in order for pack in members(group)]

    def required_by(self, pack: Pack) -> set[Pack]:
        return nx.descendants(self._rings["requires"], pack)

    def cycles(self) -> Iterator[Diagnostic]:
        """One for each tangle, since a tangle of ten can hold a million rings."""
        for name, graph in self._rings.items():
            for tangle in nx.strongly_connected_components(graph):
                start = min(tangle, key=str)
                if len(tangle) > 1 or graph.has_edge(start, start):
                    inside = graph.subgraph(tangle)
                    far = nx.single_source_shortest_path_length(inside.reverse(copy=False), start)
                    onward = min(inside.successors(start), key=lambda it: (far[it], str(it)))
                    ring = [start, *nx.shortest_path(inside, onward, start)]
                    spans = [graph.edges[edge]["span"] for edge in pairwise(ring)]
                    yield cycle(name, ring, spans)


_RINGS = {
    "requires": ("These packs require each other", "Move what they share into a third pack."),
    "uses": ("These use each other", "Remove one of the `uses` lines."),
    "overrides": ("These override each other", "Remove one of the `overrides` lines."),
    "values": ("This is computed from itself", "Compute one of them from something else."),
    "kinds": ("This is a kind of itself", "Give one of them another parent."),
}


def cycle(name: str, ring: list[Any], spans: list[Span | None]) -> Diagnostic:
    """`ring` ends where it starts, and `spans` has the place of each link."""
    lead, advice = _RINGS[name]
    placed = (each for each in zip(pairwise(ring), spans, strict=True) if each[1])
    links = [
        Note(span, f"{one} needs {other} here.")
        for (one, other), span in islice(placed, _MOST_SHOWN)
        if span
    ]
    shown = ring if len(ring) <= 30 else [*ring[:15], "…", *ring[-15:]]
    message = f"{lead}: {' -> '.join(map(str, shown))}."
    return Diagnostic(codes.DEPENDENCY_CYCLE, links[0].span, message, advice, tuple(links[1:]))
