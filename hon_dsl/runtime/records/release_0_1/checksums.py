"""The checksum of release 0.1, which told `2.0` from `2`.

Only an app's own inputs could hold such a float, and only as a position that mattered.
"""

import hashlib
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..format import parsed

_MOST_GUESSES = 500


def holds(given: object) -> bool:
    """Whether it does as it stands, or with the floats that another language has dropped."""
    as_it_is, whole = parsed(given, keep_floats=True), parsed(given)
    guesses = (whole | {"inputs": it} for it in islice(_guesses(whole["inputs"]), _MOST_GUESSES))
    return _is_sealed(as_it_is) or _is_sealed(whole) or any(map(_is_sealed, guesses))


def may_have_lost_floats(data: Any) -> bool:
    return json.dumps(_with_floats(data)) != json.dumps(data)


def _is_sealed(record: dict[str, Any]) -> bool:
    rest = {field: value for field, value in record.items() if field != "checksum"}
    digest = hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()
    return digest[:16] == record.get("checksum")


def _is_position(data: Any) -> bool:
    return type(data) is list and len(data) == 2 and all(type(it) in (int, float) for it in data)


def _with_floats(data: Any) -> Any:
    if _is_position(data):
        return [float(each) for each in data]
    if isinstance(data, dict):
        return {key: _with_floats(each) for key, each in data.items()}
    return [_with_floats(each) for each in data] if isinstance(data, list) else data


def _guesses(data: Any) -> Iterator[Any]:
    """The data with floats in all of its positions, and then in those of each part in turn."""
    if not may_have_lost_floats(data):
        return
    yield _with_floats(data)
    if _is_position(data):
        yield from ([float(data[0]), data[1]], [data[0], float(data[1])])
    elif isinstance(data, dict):
        yield from (data | {key: it} for key, part in data.items() for it in _guesses(part))
    else:
        for index, part in enumerate(data):
            yield from ([*data[:index], it, *data[index + 1 :]] for it in _guesses(part))
