"""The pieces that a scenario starts with, as far as its own lines say."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hon_dsl.checks.queries import find_all
from hon_dsl.model import Model, builtins
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import ArmyLine, Attribute, Blueprint, Definition, Kind
from hon_dsl.runtime.board import NOWHERE
from hon_dsl.syntax import ast

BUILT_IN = {each.word: each for each in builtins.ATTRIBUTES}


class Instance(NamedTuple):
    """An ability or option on its bearer."""

    definition: Definition
    line: ast.Node
    """The scenario's own line that gives it, or that fields the formation which does."""
    arguments: tuple[object, ...] = ()
    markers: int | None = None


@dataclass(eq=False)
class Piece:
    """All the pieces of one line."""

    name: str
    kind: Kind
    """An app's counter may be of a narrower kind, unless this is the army's own tile."""
    line: ast.Node
    attributes: dict[Attribute, object]
    copies: int = 1
    bears: list[Instance] = field(default_factory=list)
    is_army_tile: bool = False
    """Whether it is the plain tile that bears the options which stand under no tile."""


@dataclass(frozen=True)
class _Parent:
    """What an army line stands under."""

    side: object
    tile: Piece | None = None
    bearer: Piece | None = None
    group: str = ""
    bought_as: str = ""
    copies: int = 1
    line: ast.Node | None = None


class StartingPieces:
    def __init__(self, model: Model, scenario: Definition) -> None:
        self.pieces: list[Piece] = []
        self.placed: dict[object, Piece] = {}
        self.has_unlisted = False
        self.has_board = bool(find_all(scenario.node, ast.Row))
        """Whether the map has tiles, in which case an app adds the terrain that they show."""
        self._scenario = scenario
        self._army_tiles: dict[tuple[object, str], Piece] = {}
        for line in find_all(scenario.node, ast.Placement):
            where = model.constants[line.piece.where] if line.piece.where else NOWHERE
            piece = self._add(model, model.blueprints[line.piece], line, _Parent(builtins.NOBODY))
            piece.attributes[BUILT_IN["on_board"]] = where not in (NOWHERE, ())
            if line.name:
                self.placed[model.meanings[line.name]] = piece
        armies = {army.side.text: lines for army, lines in scenario.armies.items()}
        for word, side in scenario.sides.items():
            self._add_army_lines(model, armies.get(word, ()), _Parent(side))
        self.named: dict[str, list[Piece]] = onward_from((it.name, it) for it in self.pieces)

    def _add_army_lines(self, model: Model, lines: Iterable[ArmyLine], outer: _Parent) -> None:
        for line in lines:
            node = line.node if self._is_own(line.node) else outer.line
            assert node
            parent, earlier = replace(outer, line=node), len(self.pieces)
            self.has_unlisted |= line.keyword == "unlisted"
            if line.blueprint:
                parent = replace(parent, copies=parent.copies * (line.copies or 1))
                piece = self._add(model, line.blueprint, node, parent)
                tile = piece if line.keyword == "tile" else parent.tile
                parent = replace(parent, bearer=piece, tile=tile)
            elif line.keyword == "group":
                parent = replace(parent, group=line.name)
            elif line.keyword == "option":
                if line.option:
                    option = Instance(line.option, node, (), line.copies)
                    self._bearer(parent, node).bears.append(option)
                parent = replace(parent, bought_as=line.name)
            self._add_army_lines(model, line.holds, parent)
            if line.price and len(self.pieces) == earlier:
                # Some piece has to carry the price.
                self._bearer(outer, node)

    def _is_own(self, node: ast.Node) -> bool:
        source, start, end = self._scenario.node.span
        return node.span.source is source and start <= node.span.start < end

    def _bearer(self, parent: _Parent, line: ast.Node) -> Piece:
        if parent.bearer:
            return parent.bearer
        if (key := (parent.side, parent.group)) not in self._army_tiles:
            attributes = _attributes(_Parent(parent.side, group=parent.group))
            tile = Piece(f"{parent.side} army", builtins.TILE, line, attributes, is_army_tile=True)
            self._army_tiles[key] = tile
            self.pieces.append(tile)
        return self._army_tiles[key]

    def _add(self, model: Model, blueprint: Blueprint, line: ast.Node, parent: _Parent) -> Piece:
        given = {attribute: model.constants[it] for attribute, it in blueprint.settings.items()}
        attributes = _attributes(parent) | given
        piece = Piece(blueprint.name, blueprint.kind, line, attributes, parent.copies)
        # Of two `with` details that name one ability, the later counts.
        for ability in {model.meanings[it.name]: it for it in blueprint.bears}.values():
            piece.bears.append(
                Instance(
                    model.meanings[ability.name],
                    ability if self._is_own(ability) else line,
                    tuple(model.constants[it] for it in ability.arguments),
                    ability.copies.value if ability.copies else None,
                )
            )
        self.pieces.append(piece)
        return piece


def _attributes(parent: _Parent) -> dict[Attribute, object]:
    given = {word: getattr(parent, word) for word in ("side", "tile", "group", "bought_as")}
    given |= {"in_play": True, "on_board": False}
    return {BUILT_IN[word]: value for word, value in given.items()}
