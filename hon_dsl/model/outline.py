"""The part of the dependency graph that is worth drawing, as plain data."""

from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from hon_dsl.diagnostics import Span, did_you_mean
from hon_dsl.runtime.names import matching

from .graph import Item
from .model import Model
from .symbols import Definition, Pack, Symbol


class Node(NamedTuple):
    kind: str
    name: str
    pack: str
    given: bool
    span: Span | None


class Edge(NamedTuple):
    """An edge between two nodes, which are given by their indexes."""

    source: int
    target: int
    reasons: list[str]


class Outline(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]


class UnknownFocusError(Exception):
    """No declaration has the name to focus on. The message is for the user."""


def outline(model: Model, focus: str | None, depth: int, *, vocabulary: bool) -> Outline:
    """The given packs and what they use or, with a focus, that name and its neighbours."""
    nodes = {item: node for pack in model.packs for item, node in _nodes(pack)}
    centre = _own(model) if focus is None else _called(focus, nodes)
    if not vocabulary and not (focus and any(isinstance(it, Symbol) for it in centre)):
        nodes = {item: node for item, node in nodes.items() if not isinstance(item, Symbol)}
    graph: nx.MultiDiGraph[Item] = nx.MultiDiGraph()
    graph.add_nodes_from(nodes)
    for user, used, why in model.graph.links:
        source, target = _shown_as(user), _shown_as(used)
        if source in nodes and target in nodes and source is not target:
            graph.add_edge(source, target, why)
    shown = {each for each in centre if each in nodes}
    links = list(_links_from(graph, shown, depth))
    if focus is not None:
        links += ((b, a) for a, b in _links_from(graph.reverse(copy=False), shown, depth))
    shown.update(each for link in links for each in link)
    order = sorted(shown, key=lambda it: (nodes[it].pack, nodes[it].kind, nodes[it].name))
    places = {item: place for place, item in enumerate(order)}
    edges = (Edge(places[a], places[b], sorted(map(str, graph[a][b]))) for a, b in set(links))
    return Outline([nodes[each] for each in order], sorted(edges))


def _nodes(pack: Pack) -> Iterator[tuple[Item, Node]]:
    header = pack.source.header
    yield pack, Node("pack", pack.name, pack.name, pack.given, header.name.span if header else None)
    for each in (part.definition for part in pack.parts if not part.is_extension):
        yield each, Node(each.kind, each.name, pack.name, pack.given, each.span)
    for word in pack.vocabulary:
        yield (
            word,
            Node(type(word.node).__name__.lower(), word.word, pack.name, pack.given, word.span),
        )


def _own(model: Model) -> list[Item]:
    given = [pack for pack in model.packs if pack.given]
    definitions = (part.definition for pack in given for part in pack.parts)
    return [*given, *definitions, *(word for pack in given for word in pack.vocabulary)]


def _called(name: str, nodes: dict[Item, Node]) -> list[Item]:
    found = matching(name, nodes, lambda item: (nodes[item].name,))
    if not found:
        guess = did_you_mean(name, (each.name for each in nodes.values()), '"')
        raise UnknownFocusError(f'Nothing in these packs is called "{name}". {guess}'.strip())
    return found


def _shown_as(item: Item) -> Item:
    """A member stands for the declaration that it is in, and an attribute for its kind."""
    owner = getattr(item, "owner", None)
    return owner if isinstance(owner, Definition | Symbol) else item


def _links_from(
    graph: "nx.MultiDiGraph[Item]", start: set[Item], depth: int
) -> Iterator[tuple[Item, Item]]:
    for _, layer in zip(range(depth), nx.bfs_layers(graph, list(start)), strict=False):
        yield from ((item, other) for item in layer for other in graph.successors(item))
