"""What a pack says is printed on a counter or on a face, in words."""

from collections.abc import Iterator

from hon_dsl.model import Model
from hon_dsl.model.constants import spoken
from hon_dsl.model.symbols import Blueprint, Definition, Face, Input, Pack, Symbol
from hon_dsl.syntax import ast

from .catalogue import Particular
from .names import noun, spaced


def _label(words: str) -> str:
    return words[:1].upper() + words[1:]


def _value(model: Model, written: ast.Expr) -> str:
    return spoken(model.constants[written]) or "none"


def _ability(model: Model, ref: ast.AbilityRef) -> str:
    figures = ", ".join(_value(model, each) for each in ref.arguments)
    name = model.meaning(ref.name, Definition).name + (f" ({figures})" if figures else "")
    return name + (f" ×{ref.copies.value}" if ref.copies else "")


def counter_particulars(model: Model, printed: Blueprint) -> list[Particular]:
    found = [
        Particular(_label(spaced(attribute.word)), _value(model, written))
        for attribute, written in printed.settings.items()
    ]
    abilities = ", ".join(_ability(model, each) for each in printed.bears)
    return [*found, Particular("Abilities", abilities)] if abilities else found


def printed_values(model: Model, pack: Pack) -> list[Particular]:
    return sorted(
        Particular(_label(spaced(model.meaning(it.name, Input).word)), _value(model, it.value))
        for it in pack.printed
    )


def printed_for(model: Model, symbol: Symbol) -> Iterator[Particular]:
    """What each pack says is printed for that input."""
    for pack in model.packs:
        lines = (it for it in pack.printed if model.meaning(it.name, Input) is symbol)
        yield from (Particular(pack.name, _value(model, it.value)) for it in lines)


def face_particulars(model: Model, face: Face) -> Iterator[Particular]:
    for element in face.elements:
        line = element.node
        parts = [line.name.text] if line.name else []
        parts += [_areas(model, line.areas), *["with a wall all round"] * bool(line.walled)]
        parts += map(str, counter_particulars(model, element.blueprint))
        yield Particular(_label(noun(element.blueprint.kind)), "; ".join(parts))
    for wall in ast.only(ast.Wall, face.node.body):
        where = f"{wall.direction.text} of {_areas(model, wall.areas)}"
        yield Particular(_label(wall.keyword.text), where)


def _areas(model: Model, areas: tuple[ast.Rectangle, ...]) -> str:
    corners = (filter(None, (each.corner, each.opposite)) for each in areas)
    return ", ".join(" to ".join(_value(model, it) for it in each) for each in corners)
