"""What each clause, value and event could read and change, for runtime/play/commuting.py."""

from collections.abc import Iterable
from typing import assert_never

from hon_dsl.model import Model, builtins
from hon_dsl.model.node_queries import symbol_at
from hon_dsl.model.symbols import (
    Attribute,
    BuiltIn,
    Constant,
    Definition,
    Event,
    Fact,
    GameState,
    Input,
    Local,
    Member,
    Side,
    Symbol,
    Term,
    Value,
    floor_of,
)
from hon_dsl.model.types import NUMBER, ROLL, as_kind, bare
from hon_dsl.runtime.names import Name
from hon_dsl.runtime.rules.footprints import Footprint, bearing
from hon_dsl.syntax import ast

from .function import one_line

_CARDS, _BORNE, _ZONES, _DICE = "the cards", "what is borne", "the zones", "the dice"
_READ_BY_BUILT_IN = {
    "initiative": ("initiative",),
    "last_turn": ("last_turn",),
    "zones_of": (_ZONES,),
    "pieces_at": ("spaces",),
    "abilities_of": (_BORNE,),
    **dict.fromkeys(("hand", "deck", "discards"), (_CARDS,)),
}
_READ_BY_ATTRIBUTE = {
    "position": ("spaces",),
    "on_board": ("spaces", "in_play"),
}
_TAKE_A_PLACE = ("distance", "around", "interspaces_around")


def footprint(model: Model, nodes: Iterable[ast.Node], bearer: object = None) -> Footprint:
    """`bearer` is the symbol of `self`, if these are the lines of a clause that has one."""
    found = _Finder(model, bearer)
    for node in nodes:
        found.visit(node)
    return Footprint(
        reads=tuple(found.reads),
        writes=tuple(found.writes),
        values=tuple(found.values),
        tests=tuple(found.tests),
        raises=tuple(found.raises),
        grants=tuple(found.grants),
        asks=found.asks,
        reveals=found.reveals,
        is_opaque=found.is_opaque,
    )


class _Finder:
    def __init__(self, model: Model, bearer: object) -> None:
        self.model = model
        self.bearer = bearer
        self.reads: dict[str, None] = {}
        self.writes: dict[tuple[str, str], None] = {}
        self.values: dict[str, None] = {}
        self.tests: dict[str, None] = {}
        self.raises: dict[str, None] = {}
        self.grants: dict[Name, None] = {}
        self.asks = self.reveals = self.is_opaque = False
        self._targets: set[ast.Node] = set()
        """What is changed without being read."""

    def visit(self, root: ast.Node) -> None:
        for node in root.walk():
            if isinstance(node, ast.Effect):
                self._effect(node)
            elif isinstance(node, ast.Choose):
                self.asks |= bool(node.chooser.side)
                self.reveals |= not node.chooser.side
                if not node.source and as_kind(self.model.meaning(node.name, Local).type):
                    self._read("in_play")
            elif isinstance(node, ast.Expr) and node not in self._targets:
                self._expression(node)

    def _read(self, *places: str) -> None:
        self.reads |= dict.fromkeys(places)

    def _write(self, *places: str, manner: str = "") -> None:
        self.writes |= dict.fromkeys((each, manner) for each in places)

    def _expression(self, expr: ast.Expr) -> None:
        if expr in self.model.totalled:
            self._read(_DICE)
        match expr:
            case ast.Field():
                self._targets.add(expr.name)
                self._symbol(expr)
            case ast.Word():
                self._symbol(expr)
            case ast.Call():
                symbol, types = self.model.meanings.get(expr.name), self.model.types
                takes_a_place = isinstance(symbol, BuiltIn) and symbol.word in _TAKE_A_PLACE
                if takes_a_place and any(as_kind(bare(types[it])) for it in expr.arguments):
                    self._read("spaces")
            case ast.Every():
                self._read("in_play")
            case ast.Has():
                named = self.model.meanings.get(expr.name)
                self._read(bearing(named.identity) if isinstance(named, Definition) else _BORNE)
            case ast.Can():
                self.tests[self.model.meaning(expr.event.name, Event).key] = None
            case ast.Agrees():
                self.asks = True
            case ast.Roll():
                self.raises["roll"] = None
            case ast.String() | ast.Membership() | ast.IsKind() | ast.Position() | ast.Happened():
                pass
            case ast.ListLiteral() | ast.Between() | ast.Comprehension() | ast.Routes():
                pass
            case _ if isinstance(expr, ast.Literal | ast.Operation):
                pass
            case _:
                assert_never(expr)

    def _symbol(self, expr: ast.Word | ast.Field) -> None:
        match symbol := symbol_at(self.model, expr):
            case Value() | Input():
                self.values[symbol.key] = None
            case Fact():
                self.is_opaque = True
            case Member():
                self._read(bearing(symbol.owner.identity), *self._places(expr))
            case _:
                self._read(*self._places(expr))

    def _places(self, expr: ast.Expr) -> tuple[str, ...]:
        match symbol := symbol_at(self.model, expr):
            case Attribute() if symbol.owner is ROLL:
                return (_DICE,)
            case Attribute() if as_kind(symbol.owner):
                is_own = (
                    self.bearer
                    and self.model.meanings.get(getattr(expr, "owner", expr)) is self.bearer
                )
                words = (
                    _READ_BY_ATTRIBUTE.get(symbol.word) if symbol in builtins.ATTRIBUTES else None
                )
                return tuple(f"self.{it}" if is_own else it for it in words or (symbol.word,))
            case Member():
                kind, name, pack = symbol.owner.identity
                place = f"{symbol.word} of {kind} {pack}.{name}"
                return (place, _ZONES) if symbol.role == "zone" else (place,)
            case GameState():
                return (f"state {symbol.key}",)
            case BuiltIn():
                return _READ_BY_BUILT_IN.get(symbol.word, ())
        return ()

    def _effect(self, step: ast.Effect) -> None:
        match step:
            case ast.Assign():
                self._change(step.target, self._setting(step))
            case ast.Increase() | ast.Decrease():
                self._change(step.target, self._adding(step))
            case ast.Remove(deck=None):
                self._change(step.source, "")
            case ast.Remove() | ast.RemoveClasses():
                self._write(_CARDS, manner="removal")
            case ast.Draw():
                self.raises["draw_card"] = None
            case ast.Place():
                self._read("width", "height", "in_play")
                self._write("spaces")
            case ast.Grant() | ast.Revoke():
                self._bearing(step)
            case ast.Reroll():
                self._write(_DICE)
                self.raises["roll"] = None
            case ast.Tell():
                self.reveals = True
            case ast.Raise():
                self.raises[self.model.meaning(step.event.name, Event).key] = None
            case ast.Create() | ast.SetAside():
                self.is_opaque = True
            case _:
                assert_never(step)

    def _change(self, target: ast.Expr, manner: str) -> None:
        self._targets |= {target, getattr(target, "name", target)}
        self._write(*self._places(target), manner=manner)
        if isinstance(symbol := symbol_at(self.model, target), Member):
            self._read(bearing(symbol.owner.identity))

    def _constant(self, expr: ast.Expr) -> object:
        """Its value, if it is written out or named, and otherwise None."""
        if isinstance(expr, ast.Number | ast.Boolean):
            return expr.value
        meant = self.model.meanings.get(expr)
        if isinstance(meant, Term | Side):
            return meant.word
        return meant.value if isinstance(meant, Constant) and isinstance(meant.value, int) else None

    def _setting(self, step: ast.Assign) -> str:
        value = self._constant(step.value)
        until = f" {one_line(step.lifetime)}" if step.lifetime else ""
        return "" if value is None else f"set to {value}{until}"

    def _adding(self, step: ast.Increase | ast.Decrease) -> str:
        """With a floor, adding and subtracting give another number in the other order."""
        symbol = symbol_at(self.model, step.target)
        if not isinstance(symbol, Symbol) or bare(symbol.type) is not NUMBER:
            return ""
        if floor_of(symbol) is None:
            return "sum"
        if not isinstance(amount := self._constant(step.amount), int):
            return ""
        return "rise" if (amount >= 0) == isinstance(step, ast.Increase) else "fall"

    def _bearing(self, step: ast.Grant | ast.Revoke) -> None:
        named = self.model.meanings.get(step.ability.name)
        if not isinstance(named, Definition):
            self.is_opaque = True
            return
        self._read("in_play")
        self._write(_BORNE, manner="bearing")
        if isinstance(step, ast.Grant):
            self.grants[named.identity] = None
        else:
            self._write(bearing(named.identity), manner="revoking")
