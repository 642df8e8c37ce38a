"""What the names and texts of a saved game are called in the present rules."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from ..errors import RecordError
from ..inputs.counter_names import counter_names
from ..names import Name, loosely, matching
from ..rules.index import Index

_A_TYPO = 0.75


def present_name(
    rules: Index, kind: str, name: str, pack: str, packs: frozenset[str] | None
) -> Name | None:
    """By its name or an alias, in its old pack or else in one of `packs`, where None is any."""
    if (exact := Name(kind, name, pack)) in rules.definitions and pack in (packs or [pack]):
        return exact
    known = [it.about for each, it in rules.definitions.items() if each.kind == kind]
    visible = [each for each in known if packs is None or each.name.pack in packs]
    at_home = [it for it in (visible if packs else known) if loosely(it.name.pack) == loosely(pack)]
    for among in (at_home, visible):
        if found := matching(name, among, lambda each: each.spellings):
            # Of two packs that have the name, one requires the other, and wins.
            return max(found, key=lambda each: len(rules.packs[each.name.pack].sees)).name
    return None


def subject_of(rules: Index, record: Mapping[str, Any], kind: str, *, any_pack: bool) -> Name:
    """The scenario or the campaign. One of that name in another pack may be another game."""
    name, pack = record[kind], record["pack"]
    if found := present_name(rules, kind, name, pack, None if any_pack else frozenset()):
        return found
    missing = f'the {kind} "{name}" of the pack "{pack}"'
    advice = f'If it has been renamed, give it the line `alias "{name}"`.'
    if moved := present_name(rules, kind, name, pack, None):
        advice = f'If it is the one in "{moved.pack}", pass other_rules=True.'
    raise RecordError(f"The record is of {missing}, which these rules lack. {advice}", [missing])


def mended_texts(rules: Index, packs: frozenset[str], record: Mapping[str, Any]) -> dict[str, str]:
    """For each text that the rules have respelt since, the new spelling.

    A rule that now looks for "Fog" has to find the "Fogg" that the game stored.
    """
    then = set(record.get("texts", ()))
    now = {text for pack in packs for text in rules.packs[pack].analysis.texts}
    if not (then - now and now - then):
        return {}
    # With "Bridge A" still on the map, a rule that now says "Bridge B" means another thing.
    gone = then - now - counter_names(rules, None)
    new = {loosely(each): each for each in sorted(now - then - set(_strings(record["state"])))}
    close = {old: get_close_matches(loosely(old), new, 1, _A_TYPO) for old in gone}
    return {old: new[found[0]] for old, found in close.items() if found}


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _strings(each)
