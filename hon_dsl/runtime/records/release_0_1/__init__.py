"""Brings a record of release 0.1 up to date. It has a history and a view, but no state.

If the history still leads to the view, the state is that of the replayed game. Otherwise it is made
from the view, which lacks only the timed changes that are still to end.
"""

from collections.abc import Mapping
from typing import Any

from ...errors import RecordError
from ...names import Name
from ...rules.index import Index
from .. import history
from ..format import damaged
from ..snapshot import snapshot
from . import checksums, inputs, timed_changes
from .forgiving import replayed_roughly
from .from_view import state_from_view


def migrated(
    rules: Index, name: Name, given: object, record: Mapping[str, Any], *, trusting: bool
) -> dict[str, Any]:
    if not record["steps"]:
        raise damaged('its "steps" is missing or wrong')
    is_whole = trusting or checksums.holds(given)
    record = {
        **record,
        "inputs": inputs.heeded(rules, name, record["inputs"]),
        "functions": inputs.functions_called(rules, record["steps"]),
    }
    try:
        state = snapshot(history.replayed(rules, name, record).engine)
    except RecordError:
        state = None
    if not (is_whole or (state and checksums.may_have_lost_floats(record["inputs"]))):
        raise damaged("it has been changed since it was saved")
    if state:
        return {**record, "state": state | {"messages": record["view"]["messages"]}}
    rough = replayed_roughly(rules, name, record)
    state = state_from_view(rules, name, record, rough)
    state["timed"] = timed_changes.pending(state, rough)
    return {**record, "state": state, "unrecovered": timed_changes.in_doubt(rules, record)}
