"""What a form offers to pick from, which is whatever the scenario's packs declare."""

from hon_dsl import english
from hon_dsl.model import builtins
from hon_dsl.model.symbols import Definition, Kind
from hon_dsl.model.types import NUMBER, SIDE
from hon_dsl.packs.search_path import SearchPath
from hon_dsl.runtime.endings.victory import TIERS
from hon_dsl.syntax import ast

from .draft import Draft


def choices(draft: Draft) -> dict[str, object]:
    cursor = draft.cursor
    required, bundled = _required_by(cursor.pack.source.header), SearchPath(()).bundled
    seen = {each.name for each in cursor.pack.sees}
    kinds = [each for each in cursor.vocabulary() if isinstance(each, Kind)]

    def named(kind: str) -> list[Definition]:
        found = {each.name: each for each in reversed(cursor.definitions(kind))}
        return [found[name] for name in sorted(found, key=str.casefold)]

    return {
        "books": [
            {"name": name, "is_required": name in required, "is_seen": name in seen}
            for name, [pack] in sorted(bundled.items())
            # A pack that requires all the others only holds examples that need several.
            if name in required or len(_required_by(pack.header)) < len(bundled) - 1
        ],
        "kinds": [
            {"word": it.word, "name": english.noun(it), "is_a_unit": builtins.UNIT in it.ancestry}
            for it in kinds
            if builtins.TILE not in it.ancestry and it is not builtins.PIECE
        ],
        "options": [{"name": it.name, "price": it.price} for it in named("option")],
        "abilities": [it.name for it in named("ability") if not it.parameters],
        "formations": sorted({it.name for pack in cursor.packs for it in pack.formations}),
        "rules": [
            {"name": it.name, "parameters": [_sort(each.type) for each in it.parameters]}
            for it in named("rule")
            if _is_optional(it)
        ],
        "phases": [each for each in builtins.PHASES if each != "setup"],
        "tiers": [*reversed(TIERS)],
    }


def _required_by(header: ast.Pack | None) -> set[str]:
    lines = ast.only(ast.Requires, header.body) if header else []
    return {each.text for line in lines for each in line.packs}


def _sort(type_: object) -> str | None:
    return "side" if type_ is SIDE else "number" if type_ is NUMBER else None


def _is_optional(rule: Definition) -> bool:
    """Whether a scenario may choose to use it, and a form can supply its parameters."""
    is_general = bool(ast.only(ast.Always, rule.body))
    return not is_general and all(_sort(each.type) for each in rule.parameters)
