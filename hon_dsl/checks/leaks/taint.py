"""The taint of an expression: which secrets it reads, and the sides that are sure to know each."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Local, Symbol
from hon_dsl.syntax import ast

from . import terms
from .terms import ITEM, YES, Equalities, Group, Term, conjoin, disjoin, equal_to, without_item

_MOST_READS = 32


class Read(NamedTuple):
    secret: Symbol | Definition
    """A card stands for the secret that it is in the game."""
    node: ast.Node
    knowers: Group
    """With `ITEM` among these sides, the read decides only whether that item is in the list."""
    place: ast.Node | None = None
    """The outermost node of the pack being checked that leads to the read. It gets the warning."""

    def is_known_to(self, side: Group) -> bool:
        return YES in self.knowers or not self.knowers.isdisjoint(side)


class Taint(NamedTuple):
    reads: tuple[Read, ...] = ()
    parameters: frozenset[Local] = frozenset()
    """The parameters that the value depends on, through which a caller's secrets come in."""
    term: Term | None = None
    sides: Group = frozenset()
    """The terms for the side of the value: a side, a piece, or all the items of a list."""
    if_yes: Equalities = ()
    if_no: Equalities = ()
    items: Equalities = ()
    """What holds for each `ITEM` of a list."""

    def with_term(self, term: Term | None) -> "Taint":
        if term is None or terms.size(term) > terms.LARGEST_TERM:
            return self
        sides = self.sides if len(self.sides) < terms.LARGEST_GROUP else frozenset()
        return self._replace(term=term, sides=sides | {term})

    def assuming(self, equalities: Equalities) -> "Taint":
        """The taint of a value that matters only where these equalities hold."""
        if not (equalities and self.reads):
            return self
        reads = (it._replace(knowers=equal_to(it.knowers, equalities)) for it in self.reads)
        return self._replace(reads=_distinct(reads))

    def with_items(self, items: Equalities) -> "Taint":
        """The taint of a list for whose items these equalities hold."""
        return self._replace(items=items, sides=without_item(equal_to(frozenset([ITEM]), items)))

    def negated(self) -> "Taint":
        return self._replace(if_yes=self.if_no, if_no=self.if_yes)

    def guarded_by(self, equalities: Equalities) -> "Taint":
        """The taint of a result that is used only where these equalities hold."""
        if_yes, if_no, items = (
            conjoin(it, equalities) for it in (self.if_yes, self.if_no, self.items)
        )
        return self.assuming(equalities)._replace(if_yes=if_yes, if_no=if_no, items=items)

    def or_else(self, other: "Taint") -> "Taint":
        """The taint of a result that comes from one branch or the other."""
        return join_by_item([self, other])._replace(
            sides=self.sides & other.sides,
            if_yes=disjoin(self.if_yes, other.if_yes),
            if_no=disjoin(self.if_no, other.if_no),
            items=disjoin(self.items, other.items),
        )

    def substituted(self, given: Mapping[Term, "Taint"], *, keeps_locals: bool) -> "Taint":
        """This replaces the given terms. A callee's other locals mean nothing to its caller."""

        def renamed(term: Term) -> Term | None:
            if term in given:
                return given[term].term
            if isinstance(term[0], Local):
                return term if keeps_locals else None
            parts = [renamed(each) for each in term[1:]]
            whole = (term[0], *parts)
            return None if None in parts or terms.size(whole) > terms.LARGEST_TERM else whole

        def group(members: Group) -> Group:
            found: set[Term] = set()
            for term in members:
                if term in given:
                    found |= given[term].sides
                elif new := renamed(term):
                    found.add(new)
            return frozenset(found)

        reads = _distinct(it._replace(knowers=group(it.knowers)) for it in self.reads)
        equalities = (
            conjoin((), map(group, each)) for each in (self.if_yes, self.if_no, self.items)
        )
        return Taint(reads, self.parameters, None, group(self.sides), *equalities)

    def without_locals(self, gone: Container[Local]) -> "Taint":
        """The taint as it is once those names stand for other things."""

        def stays(term: Term) -> bool:
            return term[0] not in gone and all(map(stays, term[1:]))

        reads = (it._replace(knowers=frozenset(filter(stays, it.knowers))) for it in self.reads)
        return Taint(_distinct(reads), self.parameters)


CLEAN = Taint()


def join_by_item(taints: Iterable[Taint]) -> Taint:
    """The taint of what depends on all of these, item by item where they are lists."""
    found = [each for each in taints if each.reads or each.parameters]
    if not found:
        return CLEAN
    parameters = frozenset().union(*(each.parameters for each in found))
    return Taint(_distinct(it for each in found for it in each.reads), parameters)


def join(taints: Iterable[Taint]) -> Taint:
    """The taint of what depends on the whole of each of these."""
    taint = join_by_item(taints)
    if not taint.reads:
        return taint
    reads = (it._replace(knowers=without_item(it.knowers)) for it in taint.reads)
    return taint._replace(reads=_distinct(reads))


def _distinct(reads: Iterable[Read]) -> tuple[Read, ...]:
    found: dict[object, Read] = {}
    for each in reads:
        if YES not in each.knowers and len(each.knowers) <= 2 * terms.LARGEST_GROUP:
            found.setdefault((each.secret, each.knowers, each.place), each)
            if len(found) == _MOST_READS:
                break
    return tuple(found.values())
