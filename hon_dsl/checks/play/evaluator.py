"""An abstract interpreter for expressions as a game starts, when the inputs are not known."""

from collections.abc import Iterator
from operator import add, floordiv, mul, sub
from typing import Any, NamedTuple, assert_never

from hon_dsl.checks.queries import fixed_value
from hon_dsl.model import builtins
from hon_dsl.model.constants import COMPARISONS
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    GameState,
    Kind,
    Member,
    Side,
    Symbol,
    Term,
    Value,
)
from hon_dsl.model.types import comparable
from hon_dsl.syntax import ast, limits

from .games import AbstractGame
from .starting_pieces import BUILT_IN, Piece

TOP: Any = object()
"""The value of whatever depends on the inputs, or is not looked into."""

Env = dict[object, Any]
"""The values of parameters, of `self`, and of the states that differ from copy to copy."""

_ON_NUMBERS: dict[str, Any] = {"+": add, "-": sub, "*": mul, "/": floordiv, **COMPARISONS}
_DEEPEST = 80
_MOST_COPIES = 100


class PartialList(NamedTuple):
    """A list of which some items are known."""

    known: tuple[Any, ...]
    is_whole: bool = True
    """Whether the known items are all that it holds."""


def abstract(value: object) -> Any:
    """A constant in a form that can be compared. Each scenario has symbols of its own for sides."""
    if type(value) is tuple:
        return PartialList(tuple(map(abstract, value)))
    return value.word if isinstance(value, Side) else value


class Evaluator:
    """Evaluates expressions at the moment when the `require` lines are read.

    What follows a test that comes to `TOP` is evaluated too, so a none can turn up anywhere.
    """

    def __init__(self, game: AbstractGame) -> None:
        self.game = game
        self.context = game.context
        self.model = game.context.model
        self._depth = 0

    def evaluate(self, expr: ast.Expr, env: Env) -> Any:
        self.context.budget.spend()
        if self._depth > _DEEPEST:
            return TOP
        self._depth += 1
        try:
            return self._evaluate(expr, env)
        finally:
            self._depth -= 1

    def _evaluate(self, expr: ast.Expr, env: Env) -> Any:
        meaning = self.model.meanings.get(getattr(expr, "name", expr))
        match expr:
            case ast.Word() | ast.Call():
                given = [self.evaluate(it, env) for it in getattr(expr, "arguments", ())]
                return env[meaning] if meaning in env else self._word(expr, meaning, given)
            case ast.Field():
                return self._attribute(self.evaluate(expr.owner, env), meaning)
            case ast.Not():
                return _not(self.evaluate(expr.operand, env))
            case ast.Number() | ast.Boolean():
                return expr.value
            case ast.Binary():
                operator, left = expr.operator.text, self.evaluate(expr.left, env)
                if operator in ("and", "or") and left is (operator == "or"):
                    return left
                return _binary(operator, left, self.evaluate(expr.right, env))
            case ast.String():
                return meaning or expr.text
            case ast.IfElse():
                holds = self.evaluate(expr.condition, env)
                branch = expr.then if holds else expr.otherwise
                return TOP if holds is TOP else self.evaluate(branch, env)
            case ast.IsKind() | ast.Membership():
                holds = self._is(expr, env) if isinstance(expr, ast.IsKind) else self._in(expr, env)
                return _not(holds) if expr.negated else holds
            case ast.Has():
                return self._has(self.evaluate(expr.subject, env), meaning)
            case ast.ListLiteral():
                return PartialList(tuple(self.evaluate(it, env) for it in expr.items))
            case ast.Every():
                return self._every(self.model.meanings[expr.kind])
            case ast.Comprehension():
                rounds = list(self._rounds(expr.loops, env))
                known = (self.evaluate(expr.element, it) for it in rounds if it is not None)
                return PartialList(tuple(known), None not in rounds)
            case ast.Decimal() | ast.Negative() | ast.Position() | ast.Between():
                fixed = fixed_value(self.model, expr)
                return TOP if fixed is None else abstract(fixed)
            case ast.Routes() | ast.Agrees() | ast.Roll() | ast.Can() | ast.Happened():
                return TOP
            case _:
                assert_never(expr)

    def _word(self, expr: ast.Expr, symbol: Any, given: list[Any]) -> Any:
        node = symbol.node
        if isinstance(symbol, Constant | Side | Term):
            return abstract(symbol.value if isinstance(symbol, Constant) else symbol)
        if isinstance(symbol, Member | GameState) and isinstance(node, ast.State):
            return abstract(self.model.constants[node.value])
        is_unmodified = symbol not in self.context.hooks
        if is_unmodified and isinstance(symbol, Value) and isinstance(node, ast.Value):
            return self.evaluate(node.base, dict(zip(symbol.parameters, given, strict=True)))
        if piece := self.game.resolve_piece(expr):
            # Terrain from the inputs comes first, and may have the same name.
            is_ambiguous = given and self._may_be_terrain(self.model.types[expr])
            return TOP if is_ambiguous else piece
        if not isinstance(symbol, BuiltIn):
            return TOP
        if given:
            return _aggregate(symbol.word, given[0]) if isinstance(given[0], PartialList) else TOP
        scenario = self.game.scenario
        return {
            "none": None,
            "turn": 1,
            "part": 1,
            "last_turn": TOP if scenario.is_open_ended else scenario.turns[0],
            "phase": builtins.VALUES["setup"],
            "sides": PartialList(tuple(scenario.sides)),
        }.get(symbol.word, TOP)

    def _may_be_terrain(self, kind: Any) -> bool:
        return self.game.setup.has_board and comparable(kind, builtins.TERRAIN)

    def _attribute(self, piece: Any, attribute: Any) -> Any:
        if not (isinstance(piece, Piece) and isinstance(attribute, Attribute)):
            return TOP
        if attribute is BUILT_IN["name"]:
            return piece.name
        if attribute in piece.attributes:
            return abstract(piece.attributes[attribute])
        default = getattr(attribute.node, "default", None)
        if not default or attribute.is_input or attribute in self.context.refinements:
            return TOP
        return abstract(self.model.constants[default])

    def _is(self, test: ast.IsKind, env: Env) -> Any:
        subject, tested = self.evaluate(test.subject, env), self.model.meanings.get(test.kind)
        if subject is TOP or (subject is None and tested is builtins.EMPTY):
            return TOP
        if tested is builtins.EMPTY:
            return _not(_any([True] if subject.known else [], subject.is_whole))
        if isinstance(tested, Kind):
            return subject is not None and _is_of(subject, tested)
        return _equal(subject, self.evaluate(test.kind, env))

    def _in(self, test: ast.Membership, env: Env) -> Any:
        item, among = self.evaluate(test.item, env), self.evaluate(test.collection, env)
        if not isinstance(among, PartialList):
            return TOP
        self.context.budget.spend(len(among.known))
        return _any([_equal(item, each) for each in among.known], among.is_whole)

    def _has(self, piece: Any, wanted: Symbol | Definition | None) -> Any:
        if not (isinstance(piece, Piece) and isinstance(wanted, Definition)):
            return TOP
        self.context.budget.spend(len(piece.bears))
        is_whole = wanted.kind == "option" and not self.game.setup.has_unlisted
        return _any([each.definition is wanted for each in piece.bears], is_whole)

    def _every(self, kind: Kind) -> PartialList:
        setup = self.game.setup
        listed = setup.has_unlisted and any(
            comparable(kind, it) for it in (builtins.UNIT, builtins.TILE)
        )
        known: list[Piece] = []
        is_whole = not (listed or self._may_be_terrain(kind))
        for piece in setup.pieces:
            belongs = _is_of(piece, kind)
            known += [piece] * min(piece.copies, _MOST_COPIES) if belongs is True else []
            is_whole &= belongs is False or (belongs is True and piece.copies <= _MOST_COPIES)
        self.context.budget.spend(len(setup.pieces) + len(known))
        return PartialList(tuple(known), is_whole)

    def _rounds(self, loops: tuple[ast.Loop, ...], env: Env) -> Iterator[Env | None]:
        """Yields the environment of each round of the loops, and None where there may be more."""
        if not loops:
            yield env
            return
        loop, source = loops[0], self.evaluate(loops[0].source, env)
        if not isinstance(source, PartialList):
            source = PartialList((), is_whole=False)
        if not source.is_whole:
            yield None
        for item in source.known:
            self.context.budget.spend()
            inner = {**env, self.model.meanings[loop.name]: item}
            holds = self.evaluate(loop.condition, inner) if loop.condition else True
            yield from ([None] if holds is TOP else self._rounds(loops[1:], inner) if holds else [])


def _is_of(piece: Piece, kind: Kind) -> Any:
    if kind in piece.kind.ancestry:
        return True
    return TOP if piece.kind in kind.ancestry and not piece.is_army_tile else False


def _not(holds: Any) -> Any:
    return TOP if holds is TOP else not holds


def _any(tests: list[Any], is_whole: bool = True) -> Any:
    return True in tests or (False if is_whole and TOP not in tests else TOP)


def _equal(one: Any, other: Any) -> Any:
    is_one_of_several = one is other and isinstance(one, Piece) and one.copies > 1
    if is_one_of_several or any(it is TOP or isinstance(it, PartialList) for it in (one, other)):
        return TOP
    return one == other


def _binary(operator: str, left: Any, right: Any) -> Any:
    match operator:
        case "or":
            return _any([left, right])
        case "and":
            return _not(_any([_not(left), _not(right)]))
        case "==" | "!=":
            return _equal(left, right) if operator == "==" else _not(_equal(left, right))
    if type(left) is not int or type(right) is not int or (operator == "/" and not right):
        return TOP
    is_small = max(abs(left), abs(right)) <= limits.NUMBER
    return _ON_NUMBERS[operator](left, right) if is_small else TOP


def _aggregate(word: str, items: PartialList) -> Any:
    if word == "any":
        return _any(list(items.known), items.is_whole)
    if word == "all":
        return _not(_any(list(map(_not, items.known)), items.is_whole))
    if word == "count" and items.is_whole:
        return len(items.known)
    if word == "sum" and items.is_whole and all(type(it) is int for it in items.known):
        return sum(items.known)
    return TOP
