"""Tests on the game as terms for the solver.

What the solver cannot see into is a free value, the same wherever it is written alike. So
"impossible" is always right, but "possible" may not be.
"""

from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import assert_never

from hon_dsl.checks.error_free import is_well_typed
from hon_dsl.checks.queries import hooks_by_subject
from hon_dsl.model import Model, builtins
from hon_dsl.model.scenarios.endings import reads_the_game
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Fact,
    Kind,
    Local,
    Member,
    Side,
    Symbol,
    Term,
    Terms,
    Value,
)
from hon_dsl.model.types import NUMBER, YES_NO, ListOf, Type, as_kind, bare
from hon_dsl.syntax import ast

from .arithmetic import NEVER_NEGATIVE, Encoder, EncodingError
from .solver import Solver, all_of, any_of, literal, negated

Arguments = tuple[str, ...]

_NONE = builtins.VALUES["none"]


class GuardEncoder(Encoder):
    """Encodes tests that are all about one moment of one game."""

    inline_depth = 2
    inline_size = 40

    def __init__(self, model: Model, solver: Solver) -> None:
        super().__init__(model, solver)
        self.bound: dict[Symbol, str] = {}
        """The term that each name stands for, where that is known."""
        self._atoms: dict[Hashable, str] = {}
        self._constants: dict[Hashable, int] = {}
        self._kinds: dict[str, dict[Kind, str]] = {}
        self._depth = 0

    def atom(self, key: Hashable, type_: Type) -> str:
        if key not in self._atoms:
            name = self._atoms[key] = self.solver.declare("Bool" if type_ is YES_NO else "Int")
            if isinstance(type_, Terms):
                members = map(self.constant, type_.members)
                self.solver.require(any_of(*(f"(= {name} {each})" for each in members)))
            elif kind := as_kind(type_):
                self.solver.require(self.is_kind(name, kind))
        return self._atoms[key]

    def applied(self, function: Hashable, arguments: Arguments, type_: Type) -> str:
        return self.atom((function, *arguments), type_)

    def opaque(self, key: Hashable, type_: Type, *_written: ast.Node) -> str:
        """A free value for something that may in truth depend on the others."""
        return self.atom((key, type_ is YES_NO), type_)

    def constant(self, thing: Hashable) -> str:
        """The number that stands for a thing, which is another for each thing."""
        return str(self._constants.setdefault(thing, len(self._constants)))

    def clock(self, word: str) -> str:
        symbol = builtins.VALUES[word]
        return self.atom((symbol,), symbol.type)

    def in_phase(self, phases: Iterable[ast.Word]) -> str:
        terms = (self.constant(builtins.VALUES[each.text]) for each in phases)
        return any_of(*(f"(= {self.clock('phase')} {each})" for each in terms))

    def is_kind(self, thing: str, kind: Kind) -> str:
        known = self._kinds.setdefault(thing, {})
        if kind not in known:
            test = self.solver.declare("Bool")
            for other, other_test in known.items():
                self.solver.require(_relation(kind, test, other, other_test))
            known[kind] = test
        return known[kind]

    def tie_kinds(self) -> None:
        """This requires that two names for one piece agree on its kind."""
        for (one, kinds), (other, other_kinds) in combinations(list(self._kinds.items())[:12], 2):
            for kind, test in kinds.items():
                related = (_relation(kind, test, *each) for each in other_kinds.items())
                self.solver.require(f"(=> (= {one} {other}) {all_of(*related)})")

    def other_term(self, expr: ast.Expr) -> str:
        meaning, type_ = self.meaning(expr), self.model.types[expr]
        if self.model.asks(expr):
            return self.opaque(object(), type_, expr)
        match expr:
            case ast.Binary(operator=ast.Keyword(text="==" | "!=" as sign)):
                same = self._same(expr.left, expr.right)
                return same if sign == "==" else negated(same)
            case ast.IsKind():
                return negated(self._is(expr)) if expr.negated else self._is(expr)
            case ast.Membership():
                return negated(self._in(expr)) if expr.negated else self._in(expr)
            case ast.Has():
                has = "has", self.shape(expr.name)
                return self.applied(has, (self.shared(expr.subject),), YES_NO)
            case ast.String():
                return self.constant(meaning or expr.text)
            case ast.Field() if isinstance(meaning, Attribute | Member):
                return self.applied(meaning, (self.shared(expr.owner),), type_)
            case ast.Word() | ast.Call() if isinstance(meaning, Symbol):
                return self._symbol(meaning, expr, getattr(expr, "arguments", ()))
            # Each of the rest gives the same value wherever it is written alike, and shows by its
            # words which part of the game it looks at, as footprints.py needs.
            case ast.Word() | ast.Field() | ast.Call() | ast.Position() | ast.Between():
                pass
            case ast.ListLiteral() | ast.Comprehension() | ast.Routes() | ast.Every():
                pass
            case ast.Agrees() | ast.Roll() | ast.Can() | ast.Happened():
                pass
            case _ if isinstance(expr, ast.Literal | ast.Operation):
                pass
            case _:
                assert_never(expr)
        return self.opaque(self.shape(expr), type_, expr)

    def _symbol(self, symbol: Symbol, expr: ast.Expr, arguments: tuple[ast.Expr, ...]) -> str:
        if symbol in self.bound:
            return self.bound[symbol]
        if isinstance(symbol, Side):
            return self.constant(("side", symbol.word))
        if isinstance(symbol, Term) or symbol is _NONE:
            return self.constant(symbol)
        given = tuple(map(self.shared, arguments))
        if isinstance(symbol, Value) and self._can_inline(symbol):
            return self._inlined(symbol, given)
        type_ = self.model.types[expr]
        if isinstance(symbol, Local | Member) and type_ is not YES_NO:
            type_ = symbol.type
        name = self._free_term(symbol, expr, given, type_)
        if symbol in NEVER_NEGATIVE:
            self.solver.require(f"(>= {name} 0)")
        # The rules may take a fact beyond its range, but the players may not.
        elif isinstance(symbol, Fact) and symbol.bounds and not reads_the_game(self.model, expr):
            low, high = map(literal, symbol.bounds)
            self.solver.require(f"(<= {low} {name} {high})")
        return name

    def _free_term(self, symbol: Symbol, expr: ast.Expr, given: Arguments, type_: Type) -> str:
        if isinstance(symbol, Value | Constant) or (isinstance(symbol, BuiltIn) and given):
            return self.opaque((symbol, *given), type_, expr)
        return self.applied(symbol, given, type_)

    def _can_encode(self, type_: Type) -> bool:
        return type_ in (NUMBER, YES_NO)

    def _can_inline(self, value: Value) -> bool:
        node = value.node
        return (
            isinstance(node, ast.Value)
            and self._depth < self.inline_depth
            and self._can_encode(value.type)
            # A value with a fixed base is there for other packs to modify.
            and not isinstance(node.base, ast.Boolean | ast.Number)
            and value not in hooks_by_subject(self.model)
            and all(index < self.inline_size for index, _ in enumerate(node.base.walk()))
            and is_well_typed(self.model, node)
        )

    def _inlined(self, value: Value, given: Arguments) -> str:
        assert isinstance(value.node, ast.Value)
        if len(given) != len(value.parameters):
            raise EncodingError
        outer, self.bound = self.bound, dict(zip(value.parameters, given, strict=True))
        self._depth += 1
        term = self.shared(value.node.base)
        self.bound, self._depth = outer, self._depth - 1
        return term

    def _same(self, one: ast.Expr, other: ast.Expr) -> str:
        types = [bare(self.model.types[each]) for each in (one, other)]
        totalled = self.model.totalled & {one, other}
        # A number or a yes/no that may be none has no sort of its own here.
        if totalled or any(it in (NUMBER, YES_NO) or isinstance(it, ListOf) for it in types):
            return self.opaque(frozenset(map(self.shape, (one, other))), YES_NO, one, other)
        return f"(= {self.term(one)} {self.term(other)})"

    def _is(self, test: ast.IsKind) -> str:
        tested = self.model.meanings.get(test.kind)
        if isinstance(tested, Kind):
            return self.is_kind(self.shared(test.subject), tested)
        if test.kind in self.model.types:
            return self._same(test.subject, test.kind)
        return self.opaque((self.shape(test.subject), tested), YES_NO, test)

    def _in(self, test: ast.Membership) -> str:
        among = test.collection
        if not isinstance(among, ast.ListLiteral) or among.items[20:]:
            return self.opaque((self.shape(test.item), "in", self.shape(among)), YES_NO, test)
        if self.is_plain(test.item, *among.items):
            item = self.shared(test.item)
            return any_of(*(f"(= {item} {self.term(each)})" for each in among.items))
        return any_of(*(self._same(test.item, each) for each in among.items))

    def shape(self, expr: ast.Node) -> Hashable:
        """A key that is the same for expressions that differ only in their loops' variables."""
        nodes = list(expr.walk())
        loops = ast.only(ast.Loop, nodes)
        items = {self.model.meanings.get(it.name): index for index, it in enumerate(loops)}

        def label(node: ast.Node) -> Hashable:
            meaning = self.model.meanings.get(node)
            if meaning and meaning in items:
                return items[meaning]
            if isinstance(meaning, Symbol | Definition):
                return self.bound.get(meaning, meaning)  # type: ignore[arg-type]
            written = getattr(node, "text", None), str(getattr(node, "value", ""))
            return type(node).__name__, written, len(node.children())

        return tuple(map(label, nodes))


def _relation(kind: Kind, test: str, other: Kind, other_test: str) -> str:
    if kind is other:
        return f"(= {test} {other_test})"
    if other in kind.ancestry:
        return f"(=> {test} {other_test})"
    if kind in other.ancestry:
        return f"(=> {other_test} {test})"
    return "true" if kind.damaged or other.damaged else negated(all_of(test, other_test))
