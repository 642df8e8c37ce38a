"""The order in which the site lists packs and definitions."""

import unicodedata
from collections.abc import Iterable

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.syntax import ast


def sort_key(name: str) -> str:
    """A sort key that ignores case, accents and leading punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return plain[next((at for at, each in enumerate(plain) if each.isalnum()), 0) :]


def alphabetical(definitions: Iterable[Definition]) -> list[Definition]:
    return sorted(definitions, key=lambda each: (sort_key(each.name), each.identity))


def in_order_of_play(model: Model) -> list[Definition]:
    """A campaign's scenarios as it plays them, then everything else from A to Z."""
    every = alphabetical(model.definitions)
    lines = (line for each in every for line in ast.only(ast.Play, each.body))
    return list(dict.fromkeys([*(model.meaning(it.scenario, Definition) for it in lines), *every]))


def books(model: Model) -> list[Pack]:
    """The given packs come first and those with no rules last. Ties go in build order."""
    return sorted(
        model.packs,
        key=lambda it: (not it.parts, not it.given, bool(it.sees), sort_key(it.name), it.name),
    )
