"""What a scenario puts on the table, as far as its author has said."""

from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl.english import starts_with
from hon_dsl.model import Model
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Attribute, Blueprint, Definition, Kind, Side, notes
from hon_dsl.runtime.board import Board, Position, positions_of
from hon_dsl.syntax import ast

from .armies import borne_by


class Zone(NamedTuple):
    word: str
    side: str | None
    spaces: tuple[Position, ...] | None
    """The zone's spaces, or None if its author has not given them."""
    areas: tuple[str | tuple[Position, Position], ...] = ()
    """The areas as they are written: the names of tiles, and the corners of rectangles."""
    text: str = ""
    """Where it is, in its author's words."""
    title: str = ""
    """Its `reads` phrase, if it has one."""


class Piece(NamedTuple):
    name: str | None
    """What is printed on it."""
    word: str | None
    """What the scenario's rules call it."""
    kind: Kind
    side: str | None
    positions: tuple[Position, ...]
    """Its centre, or all the spaces that it covers. Empty if it starts off the board."""
    size: tuple[int, int] | None
    details: tuple[str, ...]
    """The attributes and abilities that it starts with."""
    text: str = ""
    """Where it goes, in its author's words."""

    @property
    def is_exit(self) -> bool:
        """Core's exits are drawn as ground, since no counter stands for them."""
        kinds = self.kind.ancestry
        return any(it.word == "exit" and it.pack and it.pack.name == "Core" for it in kinds)


@dataclass
class Map:
    board: Board
    zones: list[Zone]
    pieces: list[Piece]


def map_of(model: Model, scenario: Definition) -> Map:
    lines = [line for block in ast.only(ast.Map, scenario.body) for line in block.body]

    def text(line: ast.Zone | ast.Placement) -> str:
        written = " ".join(notes(line.body, "text"))
        return " ".join(model.filled_in(written, scenario.pack, scenario.parts[0]).split())

    return Map(
        board_of(scenario),
        [
            _zone(model, it)._replace(text=text(it), title=" ".join(notes(it.body, "reads")[:1]))
            for it in ast.only(ast.Zone, lines)
        ],
        [_piece(model, it)._replace(text=text(it)) for it in ast.only(ast.Placement, lines)],
    )


def _zone(model: Model, line: ast.Zone) -> Zone:
    def corner(written: ast.Position) -> Position:
        position = model.constants[written]
        assert isinstance(position, Position)
        return position

    side = line.side.text if line.side else None
    if line.areas is None:
        return Zone(line.name.text, side, None)
    areas = tuple(
        it.text
        if isinstance(it, ast.String)
        else (corner(it.corner), corner(it.opposite or it.corner))
        for it in line.areas
    )
    return Zone(line.name.text, side, model.zones[line], areas)


def _piece(model: Model, line: ast.Placement) -> Piece:
    blueprint = model.blueprints[line.piece]
    where = model.constants[line.piece.where] if line.piece.where else ()
    assert isinstance(where, tuple)
    places = (where,) if isinstance(where, Position) else where
    side, width, height = (_setting(model, blueprint, it) for it in ("side", "width", "height"))
    return Piece(
        line.piece.counter.text if line.piece.counter else None,
        line.name.text if line.name else None,
        blueprint.kind,
        side.word if isinstance(side, Side) and side.word != "nobody" else None,
        tuple(position for place in places for position in positions_of(place)),
        (width, height) if isinstance(width, int) and isinstance(height, int) else None,
        (*starts_with(model, blueprint), *(f"with {it}" for it in borne_by(model, blueprint))),
    )


def _setting(model: Model, blueprint: Blueprint, built_in: str) -> object:
    def is_it(attribute: Attribute) -> bool:
        return is_it(attribute.refines) if attribute.refines else attribute.key == built_in

    given = (value for attribute, value in blueprint.settings.items() if is_it(attribute))
    return next((model.constants[each] for each in given), None)
