"""The inputs of a game of release 0.1."""

from contextlib import suppress
from typing import Any

from ...errors import InputError
from ...inputs.counter_names import counter_names
from ...inputs.reading import read_inputs
from ...names import Name, loosely
from ...rules.handlers import Input
from ...rules.index import Index
from ...rules.pieces import has_default


def functions_called(rules: Index, steps: list[dict[str, Any]]) -> list[str]:
    """It did not list the input functions, but those that were called show in the steps."""
    calls = {each for step in steps for each in step.get("looked_up", ())}
    keys = (key for key, each in rules.vocabulary.items() if isinstance(each, Input))
    return [key for key in keys if any(each.startswith(f"{key}[") for each in calls)]


def heeded(rules: Index, name: Name, inputs: dict[str, Any]) -> dict[str, Any]:
    """Without the inputs that had no effect on such a game, and that would have one now."""
    scenario, kept = rules.scenario(name), dict(inputs)
    if isinstance(values := inputs.get("values"), dict):
        zones = (each for each in scenario.all_attributes() if each.is_zone)
        drawn = {each.word for each in zones if has_default(scenario, each)}
        kept["values"] = {word: it for word, it in values.items() if word not in drawn}
    if isinstance(counters := inputs.get("counters"), dict):
        exact = counter_names(rules, inputs.get("unlisted"))
        loose = set(map(loosely, exact))
        kept["counters"] = {
            key: _printed(rules, counter)
            for key, counter in counters.items()
            if key in exact or loosely(key) not in loose
        }
    if isinstance(terrain := inputs.get("terrain"), list):
        kept["terrain"] = [_printed(rules, each) for each in terrain]
    if isinstance(counters, dict):
        # It read counters only as the game began, and so not for a piece that an app's event made.
        with suppress(InputError):
            read = read_inputs(rules, scenario, kept, is_new=False).counters
            kept["counters"] = {key: it for key, it in kept["counters"].items() if key in read}
    return kept


def _printed(rules: Index, counter: Any) -> Any:
    if not isinstance(counter, dict):
        return counter
    kept = (*rules.printed_words, "kind", "abilities", "name", "spaces")
    return {word: each for word, each in counter.items() if word in kept}
