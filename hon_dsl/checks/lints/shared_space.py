from collections.abc import Iterator
from typing import NamedTuple

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.effects import summary_of
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.queries import fixed_positions, setup_steps
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Definition, Value
from hon_dsl.model.types import YES_NO, as_kind, bare, comparable, fits
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

CODE = Code(
    "shared-space",
    "warning",
    "Two units start on one space.",
    """
    A space usually holds one unit, but the map and the set-up put a piece wherever they are told.
    Nothing is said of a unit that is given something which bears on pairs of units, as a stacking
    ability does, of one that is created with a reference to another piece, as a passenger is, or
    of lines that are exactly alike. Any other stack that is meant can be silenced.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place infantry "Patrol" at (3, 3), side us
        place infantry "Picket" at (3, 3), side germany
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      map:
        row "C1-B"
        place infantry "Patrol" at (3, 3), side us
        place infantry "Picket" at (3, 5), side germany
      victory:
        draw otherwise
    """,
)


class _Unit(NamedTuple):
    name: str
    description: object
    """This is equal for lines that are alike, which `placed-twice` judges instead."""
    bears: list[Definition]


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    for game in games.values():
        firsts: dict[Position, tuple[_Unit, ast.Expr]] = {}
        for unit, where in _StartingPositions(game).standing.values():
            spaces = [each for each in fixed_positions(context.model, where) if each.is_space]
            rivals = [(it, *firsts.setdefault(it, (unit, where))) for it in spaces]
            for space, other, first in rivals:
                if other.description != unit.description and not _may_stack(context, unit, other):
                    yield Diagnostic(
                        CODE,
                        where.span,
                        f'"{unit.name}" starts on {space}, and so does "{other.name}".',
                        "Correct one of the positions.",
                        (Note(first.span, "The other is put there here."),),
                    )
                    break


def _may_stack(context: PackContext, *units: _Unit) -> bool:
    """Whether one bears something that changes a yes/no value about two pieces."""
    lines = (it for unit in units for each in unit.bears for it in context.lines(each))
    hooks = ast.only(ast.Hook, lines)
    context.budget.spend(len(hooks))
    return any(
        isinstance(value, Value)
        and value.type is YES_NO
        and [bool(as_kind(each.type)) for each in value.parameters] == [True, True]
        for value in (context.model.meanings[hook.subject] for hook in hooks)
    )


class _StartingPositions:
    """Follows the map and the scenario's own set-up, and forgets a unit that may have moved."""

    def __init__(self, game: AbstractGame) -> None:
        self._game = game
        self._model = game.context.model
        self._units: dict[object, _Unit] = {}
        self.standing: dict[object, tuple[_Unit, ast.Expr]] = {}
        for piece in game.setup.pieces:
            if isinstance(piece.line, ast.Placement):
                self._make(piece, piece.line.name, piece.line.piece)
            elif fits(piece.kind, builtins.UNIT):
                self._units[piece] = _Unit(piece.name, piece, [it.definition for it in piece.bears])
        for step in setup_steps(game.scenario.node):
            self._follow(step)

    def _make(self, key: object, word: ast.Word | None, piece: ast.Piece) -> None:
        blueprint = self._model.blueprints[piece]
        refers = (it for it in blueprint.settings if it.pack and as_kind(bare(it.type)))
        if fits(blueprint.kind, builtins.UNIT) and not any(refers):
            details = frozenset(each.span.text for each in (word, *piece.details) if each)
            named = (self._model.meanings[each.name] for each in blueprint.bears)
            bears = [each for each in named if isinstance(each, Definition)]
            description = blueprint.kind, blueprint.name, details
            self._units[key] = _Unit(blueprint.name, description, bears)
            self._put(key, piece.where)

    def _put(self, key: object, where: ast.Expr | None) -> None:
        self.standing.pop(key, None)
        if where and key in self._units:
            self.standing[key] = self._units[key], where

    def _follow(self, step: ast.Node) -> None:
        if isinstance(step, ast.Create):
            key = self._model.meanings[step.name] if step.name else step
            self._make(key, step.name, step.piece)
        elif isinstance(step, ast.Place) and (key := self._meant(step.piece)):
            self._put(key, step.where)
        else:
            for effect in (each for each in step.walk() if isinstance(each, ast.Effect)):
                for expr in summary_of(self._model, effect).moves:
                    self._forget(expr)

    def _meant(self, expr: ast.Expr) -> object:
        meaning = self._model.meanings.get(expr)
        return meaning if meaning in self._units else self._game.resolve_piece(expr)

    def _forget(self, expr: ast.Expr) -> None:
        kind = as_kind(bare(self._model.types[expr]))
        if key := self._meant(expr):
            self._put(key, None)
        elif kind and comparable(kind, builtins.UNIT):
            self.standing.clear()
