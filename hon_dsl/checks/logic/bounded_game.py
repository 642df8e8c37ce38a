"""Guards in a small game: a few sorts of piece, in any numbers, each on one space of a grid.

A real game can be set up like any such game, so "possible" is right, unless it rests on a free
value. `subterms` records where it may.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import product
from typing import NamedTuple

from hon_dsl.checks.queries import fixed_positions, fixed_value
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Input, Kind, Member, Symbol, Value
from hon_dsl.model.types import NUMBER, POSITION, POSITIONS, YES_NO, ListOf, Type, as_kind, bare
from hon_dsl.runtime.board import FAR, NOWHERE, Position
from hon_dsl.syntax import ast

from .clauses import has_a_sort
from .guards import Arguments, GuardEncoder
from .solver import Solver, all_of, any_of, negated

_ATTRIBUTES = {each.word: each for each in builtins.ATTRIBUTES}
_AGGREGATES = tuple(builtins.VALUES[word] for word in ("count", "any", "all"))
_OTHER_PIECES = 3
_MOST_RELATED = 16
_MOST_ITEMS = 400
_MOST_UNROLLED = 150
_MOST_PAIRS = 60
_STRIDE = 8192
"""A position is one number: twice its column times this, plus twice its row. Nowhere is 0."""


class Subterm(NamedTuple):
    """A part of a guard that may be related to another in a way that the solver does not know."""

    written: tuple[ast.Node, ...]
    is_exact: bool
    """Otherwise it is encoded as a free value."""


class _Item(NamedTuple):
    term: str
    is_there: str = "true"
    copies: str = "1"


class BoundedGame(GuardEncoder):
    inline_depth = 4
    inline_size = 80

    def __init__(self, model: Model, solver: Solver) -> None:
        super().__init__(model, solver)
        self.subterms: dict[Hashable, Subterm] = {}
        self.named: list[str] = []
        """The pieces that the clauses are about. All are given before any guard is encoded."""
        self._pieces: list[_Item] = []
        self._reached_pieces: dict[str, Kind] = {}
        self._applications: dict[Hashable, dict[Arguments, str]] = {}
        self._lists: dict[str, list[_Item]] = {}
        self._points: dict[str, tuple[str, str]] = {}
        self._iterations = 0

    def applied(self, function: Hashable, arguments: Arguments, type_: Type) -> str:
        """Here a function gives equal results for arguments that turn out to be equal."""
        function = function, len(arguments), type_ is YES_NO
        name = super().applied(function, arguments, type_)
        earlier = self._applications.setdefault(function, {})
        if arguments not in earlier and len(earlier) < _MOST_RELATED:
            for others, other in earlier.items():
                same = (f"(= {one} {two})" for one, two in zip(arguments, others, strict=True))
                self.solver.require(f"(=> {all_of(*same)} (= {name} {other}))")
            earlier[arguments] = name
        return name

    def opaque(self, key: Hashable, type_: Type, *written: ast.Node) -> str:
        self.subterms[key] = Subterm(written, False)
        return super().opaque(key, type_)

    def _free_term(self, symbol: Symbol, expr: ast.Expr, given: Arguments, type_: Type) -> str:
        if not given and not isinstance(symbol, Value):
            if builtins.VALUES.get(symbol.word) is symbol:
                # It has to be the same atom as `clock` gives.
                return self.atom((symbol,), type_)
            return super()._free_term(symbol, expr, given, type_)
        types = (each.type for each in getattr(symbol, "parameters", ()))
        if not (isinstance(symbol, Value | Input) and all(map(has_a_sort, types))):
            return self.opaque((symbol, *given), type_, expr)
        if isinstance(symbol, Value):
            self.subterms[symbol] = Subterm((getattr(expr, "name", expr),), False)
        return self.applied(symbol, given, type_)

    def _can_encode(self, type_: Type) -> bool:
        return has_a_sort(type_)

    def other_term(self, expr: ast.Expr) -> str:
        if (seen := self._on_the_board(expr) or self._of_a_list(expr)) is None:
            term = super().other_term(expr)
            if isinstance(expr, ast.Field) and (kind := as_kind(bare(self.model.types[expr]))):
                self._reached_pieces.setdefault(term, kind)
            return term
        if not isinstance(expr, ast.Field | ast.ListLiteral):
            self.subterms[self.shape(expr)] = Subterm((expr,), True)
        return seen

    def close(self) -> None:
        """Once all the guards are encoded, this ties each piece that they name to the game's."""
        none = self.constant(builtins.VALUES["none"])
        for piece, kind in self._reached_pieces.items() if self._pieces else ():
            same = (all_of(it.is_there, f"(= {piece} {it.term})") for it in self._pieces)
            is_one = all_of(self.is_kind(piece, kind), any_of(*same))
            self.solver.require(any_of(f"(= {piece} {none})", is_one))
        for piece in (*self.named, *(it.term for it in self._pieces)):
            self.solver.require(f"(distinct {piece} {none})")
        self.tie_kinds()

    # The board

    def _on_the_board(self, expr: ast.Expr) -> str | None:
        meaning = self.meaning(expr)
        fixed = fixed_value(self.model, expr) if self.model.types[expr] in POSITIONS else None
        if isinstance(fixed, Position):
            return self._fixed(fixed)
        match expr:
            case ast.Word() if isinstance(meaning, Member) and meaning.role == "piece":
                return self._placed(meaning)
            case ast.Field() if meaning is _ATTRIBUTES["position"]:
                return self._position(self.shared(expr.owner))
            case ast.Field() if meaning is _ATTRIBUTES["on_board"]:
                return f"(> {self._position(self.shared(expr.owner))} 0)"
            case ast.Field() if meaning in (_ATTRIBUTES["column"], _ATTRIBUTES["row"]):
                return f"(div {self._point(self.shared(expr.owner))[meaning.word == 'row']} 2)"
            case ast.Call() if meaning is builtins.VALUES["distance"]:
                ones, others = map(self._covered, expr.arguments)
                if ones is None or others is None or len(ones) * len(others) > _MOST_PAIRS:
                    return None
                return self._distance(ones, others)
        return None

    def _fixed(self, position: Position) -> str | None:
        across, down = (0, 0) if position == NOWHERE else (int(2 * it) for it in position)
        if min(across, down) < 0 or down >= _STRIDE:
            return None
        self._points[term := str(across * _STRIDE + down)] = str(across), str(down)
        return term

    def _placed(self, member: Member) -> str:
        """A unit may have gone anywhere, but anything else is taken to be where it started."""
        piece, kind = self.constant(member), as_kind(member.type)
        assert isinstance(member.node, ast.Placement)
        where = member.node.piece.where
        if kind:
            self.solver.require(self.is_kind(piece, kind))
        if kind and where and builtins.UNIT not in kind.ancestry:
            for term in filter(None, map(self._fixed, fixed_positions(self.model, where)[:1])):
                position = self.applied(_ATTRIBUTES["position"], (piece,), POSITION)
                self._points[position] = self._points[term]
                self.solver.require(f"(= {position} {term})")
        return piece

    def _position(self, piece: str) -> str:
        self._point(position := self.applied(_ATTRIBUTES["position"], (piece,), POSITION))
        return position

    def _point(self, position: str) -> tuple[str, str]:
        """The terms for twice a position's column and twice its row."""
        if position not in self._points:
            across, down = (f"(* 2 {self.solver.declare('Int')})" for _ in range(2))
            is_inside = all_of(f"(> {across} 0)", f"(< 0 {down} {_STRIDE})")
            self.solver.require(f"(= {position} (+ (* {_STRIDE} {across}) {down}))")
            self.solver.require(any_of(is_inside, f"(= 0 {across} {down})"))
            self._points[position] = across, down
        return self._points[position]

    def _covered(self, place: ast.Expr) -> list[_Item] | None:
        term, type_ = self.shared(place), self.model.types[place]
        if isinstance(type_, ListOf):
            return self._lists.get(term)
        return [_Item(self._position(term) if as_kind(type_) else term)]

    def _distance(self, ones: list[_Item], others: list[_Item]) -> str:
        nearest = str(FAR)
        for one, other in product(ones, others):
            points = zip(self._point(one.term), self._point(other.term), strict=True)
            across, down = (f"(abs (- {here} {there}))" for here, there in points)
            longer = f"(ite (> {across} {down}) {across} {down})"
            apart = self.solver.name("Int", f"(div (+ 1 {longer}) 2)")
            on_board = (all_of(it.is_there, f"(> {it.term} 0)") for it in (one, other))
            is_nearer = all_of(*on_board, f"(< {apart} {nearest})")
            nearest = self.solver.name("Int", f"(ite {is_nearer} {apart} {nearest})")
        return nearest

    # Lists

    def _of_a_list(self, expr: ast.Expr) -> str | None:
        if isinstance(type_ := self.model.types[expr], ListOf):
            if (items := self._items(expr)) is None:
                return None
            self._lists[name := self.atom(("list", self.shape(expr)), type_)] = items
            return name
        match expr:
            case ast.Call(arguments=(listed,)) if (meaning := self.meaning(expr)) in _AGGREGATES:
                return self._aggregate(meaning.word, listed)
            case ast.IsKind() if self.model.meanings.get(expr.kind) is builtins.EMPTY:
                count = self._aggregate("count", expr.subject)
                return f"({'>' if expr.negated else '='} {count} 0)"
            case ast.Membership() if self._can_compare(expr):
                item = self.shared(expr.item)
                if (items := self._lists.get(self.shared(expr.collection))) is not None:
                    is_in = any_of(*(all_of(it.is_there, f"(= {item} {it.term})") for it in items))
                    return negated(is_in) if expr.negated else is_in
        return None

    def _can_compare(self, test: ast.Membership) -> bool:
        listed = self.model.types[test.collection]
        types = (self.model.types[test.item], getattr(listed, "element", listed))
        return all(has_a_sort(each) and not isinstance(bare(each), ListOf) for each in types)

    def _aggregate(self, word: str, listed: ast.Expr) -> str | None:
        if (items := self._lists.get(term := self.shared(listed))) is None:
            if word != "count":
                return None
            self.solver.require(f"(>= {(count := self.opaque((word, term), NUMBER, listed))} 0)")
            return count
        if word == "any":
            return any_of(*(all_of(it.is_there, it.term) for it in items))
        if word == "all":
            return all_of(*(f"(=> {it.is_there} {it.term})" for it in items))
        return f"(+ 0 0 {' '.join(f'(ite {it.is_there} {it.copies} 0)' for it in items)})"

    def _items(self, expr: ast.Expr) -> list[_Item] | None:
        meaning = self.meaning(expr)
        match expr:
            case ast.Every() if isinstance(kind := self.model.meanings.get(expr.kind), Kind):
                return self._pieces_where(lambda piece: [self.is_kind(piece, kind)])
            case ast.Call() if meaning is builtins.VALUES["pieces_at"]:
                at = self.shared(expr.arguments[0])
                return self._pieces_where(
                    lambda piece: [f"(> {at} 0)", f"(= {at} {self._position(piece)})"]
                )
            case ast.Field() if meaning is _ATTRIBUTES["spaces"]:
                position = self._position(self.shared(expr.owner))
                return [_Item(position, f"(> {position} 0)")]
            case ast.Word() if isinstance(zone := getattr(meaning, "node", None), ast.Zone):
                spaces = self.model.zones.get(zone, ())
                if zone.areas and len(spaces) <= _MOST_ITEMS:
                    return [_Item(term) for term in map(self._fixed, spaces) if term]
            case ast.ListLiteral() if len(expr.items) <= _MOST_ITEMS:
                return [_Item(self.shared(each)) for each in expr.items]
            case ast.Comprehension():
                outer = self.bound.copy()
                items = list(self._unrolled(expr, 0, _Item("")))
                self.bound = outer
                return None if None in items else items  # type: ignore[return-value]
        return None

    def _unrolled(
        self, expr: ast.Comprehension, depth: int, outer: _Item
    ) -> Iterator[_Item | None]:
        """The items of a comprehension from that loop inwards, or None for an unknown list."""
        if depth == len(expr.loops):
            yield outer._replace(term=self.shared(expr.element))
            return
        loop = expr.loops[depth]
        items, name = self._lists.get(self.shared(loop.source)), self.model.meanings[loop.name]
        self._iterations += len(items or ())
        if items is None or self._iterations > _MOST_UNROLLED or not has_a_sort(name.type):
            yield None
            return
        for item in items:
            self.bound[name] = item.term
            passes = self.term(loop.condition) if loop.condition else "true"
            is_there = self.solver.shortened("Bool", all_of(outer.is_there, item.is_there, passes))
            # Multiplying the copies of two loops would make the question far harder.
            copies = item.copies if outer.copies == "1" else outer.copies
            yield from self._unrolled(expr, depth + 1, _Item("", is_there, copies))

    def _pieces_where(self, tests: Callable[[str], list[str]]) -> list[_Item]:
        """The game has each named piece once, and a few others that stand for any number alike."""
        if not self._pieces:
            others = [self.atom(("other", n), builtins.PIECE) for n in range(_OTHER_PIECES)]
            for piece in (*self.named, *others):
                copies = self.solver.declare("Int") if piece in others else "1"
                is_new = all_of(*(f"(distinct {piece} {it.term})" for it in self._pieces))
                in_play = self.applied(_ATTRIBUTES["in_play"], (piece,), YES_NO)
                self.solver.require(f"(> {copies} 0)" if piece in others else in_play)
                is_there = self.solver.name("Bool", all_of(is_new, in_play))
                self._pieces.append(_Item(piece, is_there, copies))
        return [it._replace(is_there=all_of(it.is_there, *tests(it.term))) for it in self._pieces]
