"""Compares a saved view with that of a game whose history has been replayed."""

from typing import Any


def way_to_difference(saved: dict[str, Any], now: dict[str, Any]) -> list[str] | None:
    return difference(_unworded(saved), _unworded(now))


def _unworded(view: dict[str, Any]) -> dict[str, Any]:
    """An author may reword a `tell`, so only the number of messages counts."""
    messages = view.get("messages")
    return {**view, "messages": len(messages) if isinstance(messages, list) else None}


def difference(saved: Any, now: Any) -> list[str] | None:
    """The way to the first thing in a saved view that another lacks.

    The other may have more, as it does when later rules keep more state.
    """
    if isinstance(saved, dict) and isinstance(now, dict):
        for key, value in saved.items():
            if (found := difference(value, now[key]) if key in now else []) is not None:
                return [key, *found]
        return None
    if _is_named_list(saved) and _is_named_list(now):
        left = list(now)
        for entry in saved:
            namesakes = [each for each in left if each["name"] == entry["name"]]
            match = next((each for each in namesakes if difference(entry, each) is None), None)
            if match is None:
                within = difference(entry, namesakes[0]) if namesakes else None
                return [str(entry["name"]), *(within or ())]
            left.remove(match)
        return None
    return None if saved == now else []


def _is_named_list(value: object) -> bool:
    """Pieces, rules in force, or what a piece bears."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(each, dict) and "name" in each for each in value)
    )
