"""What the forms show of the faces and the counters that a scenario uses."""

from collections.abc import Iterator

from hon_dsl import english
from hon_dsl.diagnostics.wording import one_line
from hon_dsl.model import builtins
from hon_dsl.model.cardboard.counters import counters_for, printed_on, with_bases
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Attribute, Counter, Definition, Kind, Terms, every_line
from hon_dsl.model.types import NUMBER, YES_NO, Maybe, bare, fits
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast
from hon_dsl.website.scenarios.terrain import symbols_of

from .cardboard import is_own
from .draft import Draft

Data = dict[str, object]


def cardboard_view(draft: Draft, scenario: Definition) -> Data:
    cursor = draft.cursor
    kinds = [it for it in cursor.vocabulary() if isinstance(it, Kind) and it is not builtins.PIECE]
    kinds.sort(key=english.noun)
    symbols = symbols_of(each for each in kinds if fits(each, builtins.TERRAIN))
    abilities = {each.name: each for each in reversed(cursor.definitions("ability"))}
    tiles = dict.fromkeys(each.name for each in board_of(scenario).tiles)
    return {
        "faces": [_face(draft, scenario, tile) for tile in tiles],
        "counters": [*_counters(draft, scenario)],
        "terrain": [
            {"word": kind.word, "name": english.noun(kind), **symbol._asdict()}
            for kind, symbol in symbols.items()
        ],
        "kinds": [
            {"word": it.word, "name": english.noun(it), "family": _family(it)} for it in kinds
        ],
        "abilities": sorted(abilities, key=str.casefold),
    }


def _family(kind: Kind) -> str:
    """The built-in kind that it comes from."""
    return next((each.word for each in kind.ancestry if not each.pack), "")


def _face(draft: Draft, scenario: Definition, tile: str) -> Data:
    face = scenario.faces.get(tile)
    return {
        "tile": tile,
        "is_declared": face is not None,
        "pack": face.pack.name if face and not is_own(draft, face.node) else None,
        "elements": [
            {"kind": each.blueprint.kind.word, "spaces": each.spaces}
            for each in (face.elements if face else ())
        ],
        "edges": face.edges if face else [],
    }


def _counters(draft: Draft, scenario: Definition) -> Iterator[Data]:
    """Those of its units and its terrain, declared or not, and then the pack's others."""
    model, pack = draft.analysis.model, scenario.pack
    wanted = [
        ([line.name], line.blueprint.kind, army.side.text)
        for army, listed in scenario.armies.items()
        for line in every_line(listed)
        if line.blueprint and line.keyword == "unit"
    ]
    elements = (each.blueprint for face in scenario.faces.values() for each in face.elements)
    wanted += (
        ([it.name, it.kind.word.replace("_", " ").capitalize()], it.kind, "") for it in elements
    )
    shown: dict[object, Data] = {}
    for names, kind, side in wanted:
        found = (counters_for(model, pack, name, kind, side) for name in names)
        if counter := next((each[0] for each in found if each), None):
            shown[counter] = shown.get(counter) or _declared(draft, counter)
        else:
            blank: Data = {"name": names[-1], "kind": kind.word, "family": _family(kind)}
            shown.setdefault(loosely(names[-1]), blank | {"side": None, "printed": None})
    for counter in pack.declared_counters:
        if counter not in shown and counter.node.piece in model.blueprints:
            shown[counter] = _declared(draft, counter)
    return iter(shown.values())


def _declared(draft: Draft, counter: Counter) -> Data:
    model, piece = draft.analysis.model, counter.node.piece
    *bases, own = with_bases(model, counter)
    inherited = {attribute: it for each in bases for attribute, it in each.settings.items()}
    # Those with no default come first, since every counter shows them.
    inputs = sorted(printed_on(draft.cursor.pack, own.kind).items(), key=lambda it: bool(it[1]))
    return {
        "name": counter.name,
        "side": counter.side or None,
        "kind": own.kind.word,
        "family": _family(own.kind),
        "printed": {
            "pack": None if is_own(draft, counter.node) else counter.pack.name,
            "base": own.base.name if own.base else None,
            "shared_with": [it.text for it in counter.node.names if it.text != counter.name],
            "fields": [
                _field(each, own.settings.get(each), inherited.get(each, default))
                for each, default in inputs
            ],
            "abilities": [_code(each) for each in ast.only(ast.AbilityRef, piece.details)],
        },
    }


def _field(attribute: Attribute, value: ast.Expr | None, otherwise: ast.Expr | None) -> Data:
    type_, label = bare(attribute.type), getattr(attribute.node, "label", None)
    words = [each.word for each in type_.members] if isinstance(type_, Terms) else []
    words += ["yes", "no"] * (type_ is YES_NO)
    may_be_none = isinstance(attribute.type, Maybe)
    return {
        "word": attribute.word,
        "about": label.text if label else "",
        "is_a_number": type_ is NUMBER,
        "may_be_none": may_be_none,
        "options": words + ["none"] * (may_be_none and bool(words)),
        "text": _code(value),
        "otherwise": _code(otherwise),
    }


def _code(node: ast.Node | None) -> str:
    return one_line(node.span.text) if node else ""
