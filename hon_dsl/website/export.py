"""Rules and scenarios as JSON, for other tools. `docs/export.md` is the promise that it keeps."""

import json
from typing import Any

from hon_dsl.model import Model
from hon_dsl.model.cardboard.counters import as_printed
from hon_dsl.model.catalogue.items import Item, Slot, WholeBox
from hon_dsl.model.constants import NotConstantError, fold
from hon_dsl.model.symbols import (
    ArmyLine,
    Blueprint,
    Counter,
    Deck,
    Definition,
    Face,
    Formation,
    Input,
    Kind,
    Member,
    Pack,
    Part,
    Symbol,
    notes,
    total_price,
)
from hon_dsl.runtime.board import NOWHERE, Position
from hon_dsl.syntax import ast

from .addresses import HOME, href
from .boxes import boxes_needed, boxes_shown, options_by_spelling, played_as
from .escaping import unwrapped
from .in_play import formation_of, in_play
from .scenarios.clock import initiative_of
from .scenarios.decks import DeckChange, deck_changes, has_other_deck_changes
from .scenarios.formulas import endings_data, label_of
from .scenarios.maps import Map, map_of
from .scenarios.sequels import scenarios_read

PATH = "export.json"
VERSION = 1
"""The version of the export. Raise it when a field goes, or changes its meaning."""

_RULES = ("ability", "option", "rule", "card")
_KINDS = {Formation: "formation", Deck: "deck", WholeBox: "box", Counter: "counter", Face: "face"}

Json = dict[str, Any]


def export_file(model: Model) -> bytes:
    return f"{json.dumps(_export(model), indent=1)}\n".encode()


def _export(model: Model) -> Json:
    definitions = sorted(model.definitions, key=lambda it: (it.pack.name, it.kind, it.name))
    formations = (each for pack in model.packs for each in pack.formations)
    decks = (each for pack in model.packs for each in pack.decks)
    counters = (each for pack in model.packs for each in pack.declared_counters)
    faces = (each for pack in model.packs for each in pack.faces)
    options = options_by_spelling(model)
    return {
        "version": VERSION,
        "packs": [_pack(model, pack) for pack in model.packs],
        "rules": [_rule(model, each) for each in definitions if each.kind in _RULES],
        "formations": [
            _formation(model, each)
            for each in sorted(formations, key=lambda it: (it.pack.name, it.name))
        ],
        "scenarios": [_scenario(model, each) for each in definitions if each.kind == "scenario"],
        "campaigns": [_campaign(model, each) for each in definitions if each.kind == "campaign"],
        "boxes": [_box(model, each, options) for each in boxes_shown(model)],
        "decks": [
            _deck(model, each) for each in sorted(decks, key=lambda it: (it.pack.name, it.name))
        ],
        "counters": [
            _counter(model, each)
            for each in sorted(counters, key=lambda it: (it.pack.name, it.name, it.side))
        ],
        "faces": [
            _face(model, each) for each in sorted(faces, key=lambda it: (it.pack.name, it.name))
        ],
    }


def _prose(model: Model, block: ast.Lines, pack: Pack, part: Part | None = None) -> Json:
    texts = (model.filled_in(each, pack, part) for each in notes(block, "text"))
    paragraphs = ("\n".join(lines) for text in texts for lines in unwrapped(text))
    return {"text": "\n\n".join(paragraphs), "sources": notes(block, "source")}


def _pack(model: Model, pack: Pack) -> Json:
    header = pack.source.header
    printed = {
        model.meaning(each.name, Input).word: _value(model.constants[each.value])
        for each in pack.printed
    }
    return {
        "name": pack.name,
        "version": pack.version or None,
        "requires": [each.name for each in pack.sees],
        **_prose(model, header.body if header else (), pack),
        "page": href(pack, HOME),
        "printed": dict(sorted(printed.items())),
    }


def _reference(item: Definition | Formation | Deck | WholeBox | Counter | Face) -> Json:
    kind = item.kind if isinstance(item, Definition) else _KINDS[type(item)]
    return {"kind": kind, "name": item.name, "pack": item.pack.name}


def _described(model: Model, item: Definition | Formation | Counter | Face) -> Json:
    parts = item.parts if isinstance(item, Definition) else []
    blocks: list[ast.Lines] = [each.body for each in parts] or [item.node.body]
    return {
        **_reference(item),
        "aliases": [alias for block in blocks for alias in notes(block, "alias")],
        **_prose(model, item.node.body, item.pack, next(iter(parts), None)),
        "page": href(item if isinstance(item, Definition) else item.pack, HOME),
    }


def _kinds(kind: Kind | None) -> list[str]:
    return [each.word for each in kind.ancestry] if kind else []


def _value(value: object) -> object:
    """A constant, as the Python API takes it for an input."""
    match value:
        case Position():
            return None if value == NOWHERE else [it if it % 1 else int(it) for it in value]
        case tuple():
            return list(map(_value, value))
        case Definition():
            return value.name
        case Symbol():
            return value.word
    return value


def _rule(model: Model, rule: Definition) -> Json:
    return _described(model, rule) | {
        "price": rule.price,
        "borne_by": rule.bearer.word if rule.bearer else None,
        "markers": _markers(model, rule),
        "parameters": [each.word for each in rule.parameters],
        "card_classes": notes(rule.body, "class"),
    }


def _markers(model: Model, rule: Definition) -> int | None:
    markers = rule.members.get("markers")
    if not (rule.bearer and markers and isinstance(markers.node, ast.State)):
        return None
    try:
        return int(fold(markers.node.value, model.meanings))
    except NotConstantError:
        return None


def _formation(model: Model, formation: Formation) -> Json:
    assert formation.tile
    return _described(model, formation) | {"tile": _line(model, formation.tile)}


def _box(model: Model, box: WholeBox, options: dict[str, list[Definition]]) -> Json:
    return _reference(box) | {
        "aliases": notes(box.body, "alias"),
        **_prose(model, box.body, box.pack),
        "page": href(box, HOME),
        "nations": [{"name": each.nation, "sides": each.sides} for each in box.blocks],
        "items": [_item(model, box, each, played_as(each, options)) for each in box.items],
    }


def _item(model: Model, box: WholeBox, item: Item, option: Definition | None) -> Json:
    settings = ast.only(ast.Setting, item.node.details)
    return {
        **_item_reference(item),
        "aliases": item.spellings[1:],
        **_prose(model, item.node.body, box.pack),
        "page": href(item, HOME),
        "classes": item.classes,
        "price": item.price,
        "attributes": {it.name.text: _value(_printed(model, it.value)) for it in settings},
        "units": [
            {"name": each.name.text, "copies": each.copies.value if each.copies else 1}
            for each in item.units
        ],
        "slots": None if item.slots is None else [_slot(each) for each in item.slots],
        "slot_count": item.slot_count,
        "fits": _slot(item.fits) if item.fits else None,
        "smallest_army": item.smallest_army,
        "belongs_to": item.belongs_to,
        "plays_as": option.name if option else item.plays_as,
        "doubt": item.doubt,
    }


def _printed(model: Model, value: ast.Expr) -> object:
    """The model has no entry for a bundled box, whose values are all written out."""
    return model.constants[value] if value in model.constants else fold(value, {})


def _item_reference(item: Item) -> Json:
    return {
        "type": item.keyword,
        "name": item.name,
        "subtitle": item.subtitle or None,
        "markers": item.markers,
        "nation": item.box.nation,
        "box": {"kind": "box", "name": item.box.name, "pack": item.box.pack},
    }


def _slot(slot: Slot) -> Json:
    return {"size": slot.size, "stripes": list(slot.stripes)}


def _deck(model: Model, deck: Deck) -> Json:
    cards = sorted(deck.cards, key=lambda it: it.identity)
    return _reference(deck) | {
        "aliases": [],
        **_prose(model, deck.node.body, deck.pack),
        "page": href(deck, HOME),
        "sides": deck.sides,
        "cards": [{"card": _reference(each), "copies": deck.cards[each]} for each in cards],
    }


def _counter(model: Model, counter: Counter) -> Json:
    printed = _blueprint(model, as_printed(model, counter))
    return _described(model, counter) | {"side": counter.side or None, **printed}


def _face(model: Model, face: Face) -> Json:
    return _described(model, face) | {
        "terrain": [
            {
                "name": each.node.name.text if each.node.name else None,
                "spaces": _value(each.spaces),
                **_blueprint(model, each.blueprint),
            }
            for each in face.elements
        ],
        "edges": [{"type": sort, "between": _value((a, b))} for sort, a, b in face.edges],
    }


def _blueprint(model: Model, piece: Blueprint | None) -> Json:
    settings = piece.settings.items() if piece else ()
    return {
        "kinds": _kinds(piece.kind if piece else None),
        "attributes": {it.word: _value(model.constants[value]) for it, value in settings},
        "bears": [_ability_ref(model, each) for each in (piece.bears if piece else ())],
    }


def _scenario(model: Model, scenario: Definition) -> Json:
    rules = in_play(model, scenario)
    in_order = sorted((*rules.special, *rules.general), key=lambda it: it.identity)
    changes = [each for step in deck_changes(model, scenario).values() for each in step]
    return {
        **_described(model, scenario),
        "sides": list(scenario.sides),
        "initiative": initiative_of(scenario),
        "inputs": [_input(model, each) for each in ast.only(ast.Input, scenario.body)],
        "rules": [_reference(each) for each in in_order],
        "map": _map(map_of(model, scenario), scenario.faces),
        "armies": [_army(model, army, lines) for army, lines in scenario.armies.items()],
        "boxes": boxes_needed(scenario),
        "decks": [{"side": side, "deck": _reference(it)} for side, it in scenario.decks.items()],
        "deck_changes": [_deck_change(each) for each in changes],
        "has_other_deck_changes": has_other_deck_changes(model, scenario),
        **endings_data(model, scenario),
    }


def _input(model: Model, line: ast.Input) -> Json:
    return {
        "name": line.name.text,
        "label": label_of(model, model.meaning(line.name, Member)) or None,
        "required": line.default is None,
        "default": _value(model.constants[line.default]) if line.default else None,
    }


def _map(layout: Map, faces: dict[str, Face]) -> Json:
    return {
        "rows": [
            [{"name": tile.name, "turned": tile.turned} for tile in row]
            for row in layout.board.rows_of_tiles
        ],
        "faces": [{"tile": name, "face": _reference(face)} for name, face in faces.items()],
        "zones": [
            {
                "name": zone.word,
                "side": zone.side,
                "spaces": _value(zone.spaces),
            }
            for zone in layout.zones
        ],
        "pieces": [
            {
                "name": piece.name,
                "kinds": _kinds(piece.kind),
                "side": piece.side,
                "positions": _value(piece.positions),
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
    formation, piece = formation_of(model, line.node), line.blueprint
    return {
        "type": line.keyword,
        "name": line.name,
        "copies": (line.copies or 1) if piece else 1,
        "markers": line.copies if line.option or line.has_unknown_effect else None,
        "price": line.price,
        "option": _reference(line.option) if line.option else None,
        "is_priced": line.is_priced,
        "item": _item_reference(line.item) if line.item else None,
        "default": [_line(model, each) for each in line.default],
        "formation": _reference(formation) if formation else None,
        **_blueprint(model, piece),
        "lines": [_line(model, each) for each in line.holds],
    }


def _ability_ref(model: Model, ref: ast.AbilityRef) -> Json:
    return {
        "rule": _reference(model.meaning(ref.name, Definition)),
        "arguments": [_value(model.constants[each]) for each in ref.arguments],
        "markers": ref.copies.value if ref.copies else None,
    }


def _deck_change(change: DeckChange) -> Json:
    subject = change.subject
    return {
        "action": "set aside" if change.change == "set aside" else "remove",
        "card": _reference(subject) if isinstance(subject, Definition) else None,
        "card_class": subject if isinstance(subject, str) else None,
        "sides": list(change.sides),
    }


def _campaign(model: Model, campaign: Definition) -> Json:
    plays = ast.only(ast.Play, campaign.body)
    scenarios = [model.meaning(each.scenario, Definition) for each in plays]
    decider = next(iter(ast.only(ast.DecidedBy, campaign.body)), plays[-1])

    table = endings_data(model, campaign) if campaign.turns else {}

    def carried(line: ast.Assignment) -> Json:
        read = scenarios_read(model, line, campaign)
        sources = [_reference(each) for each in dict.fromkeys(scenarios) if each in read]
        return {"input": line.name.text, "scenarios": sources}

    return _described(model, campaign) | {
        "games": [
            {"scenario": _reference(scenario), "carried": list(map(carried, play.inputs or ()))}
            for scenario, play in zip(scenarios, plays, strict=True)
        ],
        "decided_by": None if campaign.turns else _reference(model.meanings[decider.scenario]),
        **{each: table.get(each, []) for each in ("facts", "assumptions", "victory")},
    }
