"""Reachability in a graph, and finding and reporting its cycles."""

from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

from hon_dsl.diagnostics import Diagnostic, Note, Span, codes

if TYPE_CHECKING:
    import networkx as nx

Link = tuple[Any, Any]

_MOST_SHOWN = 8


def onward_from(links: Iterable[Link]) -> dict[Any, list[Any]]:
    onward: dict[Any, list[Any]] = {}
    for one, other in links:
        onward.setdefault(one, []).append(other)
    return onward


def reachable(onward: dict[Any, list[Any]], starts: Iterable[Any]) -> set[Any]:
    """The nodes that are one edge or more from any of the starts."""
    found: set[Any] = set()
    pending = list(starts)
    for each in pending:
        new = [it for it in onward.get(each, ()) if it not in found]
        found.update(new)
        pending += new
    return found


def _has_cycle(links: Iterable[Link]) -> bool:
    sorter: TopologicalSorter[Any] = TopologicalSorter()
    for one, other in links:
        sorter.add(one, other)
    try:
        sorter.prepare()
    except CycleError:
        return True
    return False


def digraph(links: Iterable[Link]) -> "nx.DiGraph[Any]":
    import networkx as nx

    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_edges_from(links)
    return graph


def cyclic_components(links: Collection[Link]) -> list["nx.DiGraph[Any]"]:
    if not _has_cycle(links):
        return []
    import networkx as nx

    graph = digraph(links)
    groups = nx.strongly_connected_components(graph)
    cycles = (it for it in groups if len(it) > 1 or graph.has_edge(*it, *it))
    return [graph.subgraph(each) for each in cycles]


def shortest_cycle(component: "nx.DiGraph[Any]", start: object) -> list[Any]:
    import networkx as nx

    far = nx.single_source_shortest_path_length(component.reverse(copy=False), start)
    onward = min(component.successors(start), key=lambda it: (far[it], str(it)))
    return [start, *nx.shortest_path(component, onward, start)]


_CYCLE_MESSAGES = {
    "requires": ("These packs require each other", "Move what they share into a third pack."),
    "uses": ("These use each other", "Remove one of the `uses` lines."),
    "overrides": ("These override each other", "Remove one of the `overrides` lines."),
    "values": ("This is computed from itself", "Compute one of them from something else."),
    "kinds": ("This is a kind of itself", "Give one of them another parent."),
}


def cycle_error(name: str, cycle: list[Any], spans: list[Span | None]) -> Diagnostic:
    """The error for a cycle, which ends where it starts. `spans` has the place of each edge."""
    lead, advice = _CYCLE_MESSAGES[name]
    placed = (each for each in zip(pairwise(cycle), spans, strict=True) if each[1])
    links = [
        Note(span, f"{one} needs {other} here.")
        for (one, other), span in islice(placed, _MOST_SHOWN)
        if span
    ]
    shown = cycle if len(cycle) <= 30 else [*cycle[:15], "…", *cycle[-15:]]
    message = f"{lead}: {' -> '.join(map(str, shown))}."
    return Diagnostic(codes.DEPENDENCY_CYCLE, links[0].span, message, advice, tuple(links[1:]))
