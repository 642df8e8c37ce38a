"""Which imports between generated modules have to wait. Python recurses for each link."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from .naming import Unit

_LONGEST_CHAIN = 70


def too_deep_to_import(imports: Mapping[Unit, set[Unit]]) -> set[Unit]:
    graph: nx.DiGraph[Any] = nx.DiGraph()
    for unit, others in imports.items():
        graph.add_edge(unit.pack, unit)
        # To import a module of another pack is to import all of that pack.
        graph.add_edges_from((unit, it if it.pack is unit.pack else it.pack) for it in others)
    groups: Any = nx.condensation(graph)
    longest: dict[int, int] = {}
    for group in reversed(list(nx.topological_sort(groups))):
        onward = max(map(longest.__getitem__, groups.successors(group)), default=0)
        longest[group] = len(groups.nodes[group]["members"]) + onward
    return {unit for unit in imports if longest[groups.graph["mapping"][unit]] > _LONGEST_CHAIN}
