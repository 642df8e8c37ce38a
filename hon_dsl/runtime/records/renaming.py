"""What the names and texts of a saved game are called in the present rules."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..errors import RecordError
from ..inputs.counter_names import counter_names
from ..names import CLASS_ORDER, Name, loosely, matching
from ..rules.index import Index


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


def present_step(rules: Index, packs: frozenset[str], mended: Mapping[str, str], data: Any) -> Any:
    """A step of the history, or a part of one, with today's names and texts."""
    if isinstance(data, str):
        return mended.get(data, data)
    if isinstance(data, list):
        return [present_step(rules, packs, mended, each) for each in data]
    if not isinstance(data, dict):
        return data
    if "pack" not in data:
        said = ("arguments", "answers", "source")
        return data | {
            it: present_step(rules, packs, mended, data[it]) for it in said if it in data
        }
    kind = next(each for each in CLASS_ORDER if each in data)
    found = present_name(rules, kind, data[kind], data["pack"], packs)
    return data | {kind: found.name, "pack": found.pack} if found else data


def uses_of_texts(rules: Index, packs: frozenset[str]) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for pack in packs:
        for text, uses in rules.packs[pack].analysis.texts.items():
            found.setdefault(text, []).append(uses)
    return {text: " ".join(sorted(found[text])) for text in sorted(found)}


class Texts(NamedTuple):
    """What has become of the texts that the rules of a saved game looked for."""

    mended: dict[str, str]
    """A rule that now looks for "Fog" has to find the "Fogg" that the game stored."""
    gone: set[str]


def changed_texts(rules: Index, packs: frozenset[str], record: Mapping[str, Any]) -> Texts:
    """A text is respelt only if a new one stands in all of its places, and in no others.

    Likeness alone would turn "locked" into "unlocked".
    """
    then, now = dict(record.get("texts", ())), uses_of_texts(rules, packs)
    if not (gone := then.keys() - now.keys()):
        return Texts({}, set())
    # With "Bridge A" still on the map, a rule that now says "Bridge B" means another thing.
    gone -= counter_names(rules, None)
    new = now.keys() - then.keys() - set(_strings(record["state"]))
    mended = {}
    for old in sorted(gone):
        if heirs := [each for each in sorted(new) if now[each] == then[old]]:
            mended[old] = get_close_matches(old, heirs, 1, 0)[0]
            new.remove(mended[old])
    return Texts(mended, gone - mended.keys())


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _strings(each)
