"""Rules and scenarios as JSON, for other tools. `docs/export.md` is the promise that it keeps."""

import json
from collections.abc import Iterable
from typing import Any

from hon_dsl.model import Model
from hon_dsl.model.symbols import ArmyLine, Definition, Pack, Part, notes, total_price
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

from .addresses import HOME, href
from .scenarios.armies import borne_by
from .scenarios.clock import initiative_of
from .scenarios.decks import DeckChange, deck_changes
from .scenarios.formulas import endings_data
from .scenarios.in_play import formation_of, in_play
from .scenarios.maps import Map, map_of

PATH = "export.json"
VERSION = 1
"""Raise it when a field goes, or changes its meaning."""

_RULES = ("ability", "option", "rule", "card")

Json = dict[str, Any]


def export_files(model: Model) -> dict[str, bytes]:
    return {PATH: f"{json.dumps(export(model), indent=1)}\n".encode()}


def export(model: Model) -> Json:
    definitions = sorted(model.definitions, key=lambda it: (it.pack.name, it.kind, it.name))
    formations = (each for pack in model.packs for each in pack.formations)
    return {
        "version": VERSION,
        "packs": [_pack(model, pack) for pack in model.packs],
        "rules": [_rule(model, each) for each in definitions if each.kind in _RULES],
        "formations": [
            {"name": each.name, "pack": each.pack.name, "tile": _line(model, each.tile)}
            for each in sorted(formations, key=lambda it: (it.pack.name, it.name))
            if each.tile
        ],
        "scenarios": [_scenario(model, each) for each in definitions if each.kind == "scenario"],
    }


def _text(model: Model, block: ast.Block, pack: Pack, part: Part | None = None) -> str:
    return "\n\n".join(model.filled_in(each, pack, part).strip() for each in notes(block, "text"))


def _pack(model: Model, pack: Pack) -> Json:
    header = pack.source.header
    return {
        "name": pack.name,
        "version": pack.version or None,
        "requires": [each.name for each in pack.sees],
        "text": _text(model, header.body if header else (), pack),
        "page": href(pack, HOME),
    }


def _reference(definition: Definition) -> Json:
    return {"kind": definition.kind, "name": definition.name, "pack": definition.pack.name}


def _described(model: Model, definition: Definition) -> Json:
    return _reference(definition) | {
        "aliases": notes(definition.body, "alias"),
        "text": _text(model, definition.body, definition.pack, definition.parts[0]),
        "page": href(definition, HOME),
    }


def _rule(model: Model, rule: Definition) -> Json:
    return _described(model, rule) | {"price": rule.price, "classes": notes(rule.body, "class")}


def _scenario(model: Model, scenario: Definition) -> Json:
    rules = in_play(model, scenario)
    in_order = sorted((*rules.special, *rules.general), key=lambda it: it.identity)
    changes = [each for step in deck_changes(model, scenario).values() for each in step]
    return {
        **_described(model, scenario),
        "sides": list(scenario.sides),
        "initiative": initiative_of(scenario),
        "rules": [_reference(each) for each in in_order],
        "map": _map(map_of(model, scenario)),
        "armies": [_army(model, army, lines) for army, lines in scenario.armies.items()],
        "deck_changes": [_deck_change(each) for each in changes],
        **endings_data(model, scenario),
    }


def _positions(positions: Iterable[Position]) -> list[list[float]]:
    return [[it if it % 1 else int(it) for it in position] for position in positions]


def _map(layout: Map) -> Json:
    return {
        "rows": [
            [{"name": tile.name, "turned": tile.turned} for tile in row]
            for row in layout.board.rows_of_tiles
        ],
        "zones": [
            {
                "name": zone.word,
                "side": zone.side,
                "spaces": None if zone.spaces is None else _positions(zone.spaces),
            }
            for zone in layout.zones
        ],
        "pieces": [
            {
                "name": piece.name,
                "kind": piece.kind.word,
                "side": piece.side,
                "positions": _positions(piece.positions),
            }
            for piece in layout.pieces
        ],
    }


def _army(model: Model, army: ast.Army, lines: tuple[ArmyLine, ...]) -> Json:
    return {
        "side": army.side.text,
        "total": total_price(lines),
        "stated_total": army.total.value if army.total else None,
        "incomplete": army.incomplete is not None,
        "lines": [_line(model, each) for each in lines],
    }


def _line(model: Model, line: ArmyLine) -> Json:
    formation = formation_of(model, line.node)
    return {
        "type": line.keyword,
        "name": line.name,
        "copies": line.copies,
        "price": line.price,
        "option": _reference(line.option) if line.option else None,
        "formation": {"kind": "formation", "name": formation.name, "pack": formation.pack.name}
        if formation
        else None,
        "bears": [_reference(each.definition) for each in borne_by(model, line)],
        "lines": [_line(model, each) for each in line.holds],
    }


def _deck_change(change: DeckChange) -> Json:
    subject = change.subject
    return {
        "action": "set aside" if change.change == "set aside" else "remove",
        "card": _reference(subject) if isinstance(subject, Definition) else None,
        "class": subject if isinstance(subject, str) else None,
        "sides": list(change.sides),
    }
