"""An app's inputs as a record holds them."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

from ..board import Position
from ..names import Name
from ..rules.encoding import encode

_DEEPEST = 100


def stored(data: Mapping[str, Any]) -> dict[str, Any]:
    """As JSON data, and so without the functions."""
    constants = {word: it for word, it in data.get("values", {}).items() if not callable(it)}
    return dict(_as_json({**data, "values": constants}, 0))


def _as_json(given: object, depth: int) -> Any:
    """What the scenario has no use for was not checked, and may be anything."""
    if depth > _DEEPEST or (isinstance(given, float) and not isfinite(given)):
        return None
    if isinstance(given, Mapping):
        return {str(key): _as_json(each, depth + 1) for key, each in given.items()}
    if isinstance(given, list | tuple) and not isinstance(given, Name | Position):
        return [_as_json(each, depth + 1) for each in given]
    plain = encode(given)
    return plain if isinstance(plain, dict | list | str | int | float | None) else str(plain)
