"""The shape of a record, and its checksum."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import RecordError

LARGEST_EXACT = 2**53
"""Most languages round a larger number when they read JSON."""


class Format(NamedTuple):
    of: str
    version: int
    fields: Mapping[str, type]

    @property
    def header(self) -> dict[str, Any]:
        return {"format": f"hon {self.of}", "version": self.version}


_TEXTS = {"release": str, "pack": str}
GAME = Format(
    "game",
    2,
    {**_TEXTS, "scenario": str, "rules": dict, "inputs": dict, "steps": list, "view": dict},
)
CAMPAIGN = Format("campaign", 1, {**_TEXTS, "campaign": str, "games": list, "afterwards": dict})

_OPENED_BY = {"hon game": "replay", "hon campaign": "resume"}
_STEP_FIELDS = {
    "start": bool,
    "action": str,
    "event": str,
    "arguments": list,
    "source": dict,
    "report": dict,
    "answers": list,
    "looked_up": dict,
}


def damaged(why: str) -> RecordError:
    return RecordError(f"The record is damaged: {why}.")


def checksum(record: Mapping[str, Any]) -> str:
    """It is the same after any language has read the record as JSON and written it again."""
    rest = {field: value for field, value in record.items() if field != "checksum"}
    return hashlib.sha256(json.dumps(_canonical(rest), sort_keys=True).encode()).hexdigest()[:16]


def _canonical(value: Any) -> Any:
    if isinstance(value, dict):
        # PHP and Lua have one type for both.
        return {key: _canonical(each) for key, each in value.items()} or []
    if isinstance(value, list):
        return [_canonical(each) for each in value]
    if type(value) is int and LARGEST_EXACT < abs(value) < 10**300:
        return float(value)
    return value


def sealed(record: dict[str, Any]) -> dict[str, Any]:
    """A copy with its checksum."""
    copy: dict[str, Any] = parsed(record)
    return copy | {"checksum": checksum(copy)}


def check_seal(record: Mapping[str, Any]) -> None:
    if checksum(record) != record.get("checksum"):
        raise damaged("it has been changed since it was saved")


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


def parsed(given: object, *, keep_floats: bool = False) -> Any:
    """From JSON text or data, a copy in which `2.0` is `2`."""
    try:
        text = given if isinstance(given, str | bytes) else json.dumps(given)
        return json.loads(text, parse_float=float if keep_floats else _number)
    except (ValueError, TypeError, RecursionError) as error:
        raise damaged(f"it is not JSON ({error})") from None


def read(given: object, format_: Format) -> dict[str, Any]:
    """A copy that has the shape of such a record. Its checksum is still to be tested."""
    record = parsed(given)
    found = record.get("format") if isinstance(record, dict) else None
    if found != format_.header["format"]:
        way = _OPENED_BY.get(found) if isinstance(found, str) else None
        advice = f" Open it with `{way}`." if way else ""
        raise RecordError(f"This is not the record of a {format_.of}.{advice}")
    if type(record.get("version")) is not int or not 1 <= record["version"] <= format_.version:
        raise RecordError(
            f"The record has format version {record.get('version')!r}, "
            f"but this release of hon reads versions up to {format_.version}."
        )
    for field, kind in format_.fields.items():
        if record.get(field) in ([], {}) and kind is not str:
            record[field] = kind()
        if not isinstance(record.get(field), kind):
            raise damaged(f'its "{field}" is missing or wrong')
    for number, step in enumerate(record["steps"] if format_ is GAME else (), 1):
        if not isinstance(step, dict) or any(
            type(value) is not _STEP_FIELDS.get(field) for field, value in step.items()
        ):
            raise damaged(f"step {number} is not a step")
    return dict(record)
