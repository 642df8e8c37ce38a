"""The timed changes that were still to end in a game of release 0.1, whose view leaves them out.

Those of its bundled packs are listed here, frozen. Those of an author's packs come from the replay.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ...rules.index import Index
from ..snapshot import Json
from .forgiving import Rough

_TURN, _SUPPLY = "end of turn", "end of supply phase"
_BUNDLED = (
    *("Core", "Gazette 1", "Gazette 2", "Carentan"),
    *("Civilians Under Fire", "US Army Box", "Across the Books"),
)
_OF_PIECES = {"has_burst": _TURN, "just_taken": _TURN, "wielding": _TURN}
_OF_RULES = {
    "Champagne": {"just_passed": _SUPPLY},
    "Charge": {"has_charged": "end of activation phase"},
    "Charm": {"used": "end of order phase"},
    "Flail": {"running": _TURN},
    "Fuel": {"fuelled": _TURN},
    "Mechanic": {"has_repaired": _TURN, "has_moved": _TURN},
    "Personal weapons": {"passed": _SUPPLY},
    "Red Death!": {"arrows_used": _TURN},
    "Tactical map": {"guided": _TURN, "just_passed": _SUPPLY},
    "The Civilians": {"handed_over": _TURN},
    "Transferring Objects": {"passed": _SUPPLY, "under_way": _SUPPLY},
}
_OF_STATES = {"US Army Box.directive_issued_by": _SUPPLY}
"""Each of these is no, none or empty unless a timed change is pending."""


def pending(state: Json, rough: Rough) -> list[Json]:
    found = [*_bundled(state), *_bundled_grants(state, rough.at_the_start)]
    places = [(each["of"], each.get("word")) for each in found]
    replayed = _agreeing(state, rough.at_the_end) if rough.at_the_end else ()
    return found + [each for each in replayed if (each["of"], each.get("word")) not in places]


def in_doubt(rules: Index, record: Mapping[str, Any]) -> list[str]:
    """A pack that is as it was, and has no timed change, cannot have had one pending."""
    return [
        f'any timed change of "{name}" that was still to end: it may now last for good'
        for name, digest in record["rules"].items()
        if name not in _BUNDLED
        if not (pack := rules.packs.get(name))
        or pack.digest != digest
        or pack.analysis.has_timed_changes
    ]


def _title(name: Json) -> str:
    return str(next(value for key, value in name.items() if key != "pack"))


def _bundled(state: Json) -> Iterator[Json]:
    holders: list[tuple[Json, Json, Mapping[str, str]]] = [
        ({"piece": number}, each["values"], _OF_PIECES)
        for number, each in enumerate(state["pieces"], 1)
    ]
    holders += (
        ({"rule": number}, each["values"], _OF_RULES.get(_title(each["name"]), {}))
        for number, each in enumerate(state["rules"])
        if each["name"]["pack"] in _BUNDLED
    )
    holders += (({"state": key}, state["states"], {key: it}) for key, it in _OF_STATES.items())
    for place, values, timed in holders:
        for word, until in timed.items():
            if value := values.get(word):
                is_list = isinstance(value, list)
                base: object = [] if is_list else False if value is True else None
                change = {"verb": "add" if is_list else "set", "amount": value, "until": until}
                word = "value" if "state" in place else word
                yield {"of": place, "word": word, "base": base, "changes": [change]}


def _bundled_grants(state: Json, start: Json) -> Iterator[Json]:
    """A Directive, and what a weapon lends, unless the piece has borne it from the start."""
    own = [
        (start["pieces"][it["bearer"] - 1]["name"], it["name"])
        for it in start.get("rules", ())
        if "bearer" in it
    ]
    for number, each in enumerate(state["rules"]):
        if "bearer" not in each:
            continue
        bearer, name = state["pieces"][each["bearer"] - 1], each["name"]
        if (bearer["name"], name) in own:
            continue
        weapon = bearer["values"].get("wielding")
        lent = state["pieces"][weapon["piece"] - 1]["values"].get("lends", ()) if weapon else ()
        issued = state["states"].get("US Army Box.directive_issued_by", ())
        if name in lent:
            yield {"of": {"rule": number}, "revoked_at": _TURN}
        elif (
            "option" in name
            and name["pack"] == "US Army Box"
            and bearer["values"]["side"] in issued
        ):
            yield {"of": {"rule": number}, "revoked_at": _SUPPLY}


def _agreeing(state: Json, replayed: Json) -> Iterator[Json]:
    """The replay's, where it has reached the same time and the same value as the saved game."""
    if state["clock"] | {"initiative": ""} != replayed["clock"] | {"initiative": ""}:
        return
    for each in replayed["timed"]:
        place, word = _same_place(each["of"], replayed, state), each.get("word")
        if place and (not word or _value(state, place, word) == _value(replayed, each["of"], word)):
            yield each | {"of": place}


def _same_place(place: Json, replayed: Json, state: Json) -> Json | None:
    def identity(rule: Json) -> object:
        return rule["name"], rule.get("bearer")

    if "piece" in place:
        return place if place["piece"] <= len(state["pieces"]) else None
    if "rule" not in place:
        return place
    wanted = identity(replayed["rules"][place["rule"]])
    copy = [identity(each) for each in replayed["rules"][: place["rule"]]].count(wanted)
    numbers = [number for number, each in enumerate(state["rules"]) if identity(each) == wanted]
    return {"rule": numbers[copy]} if copy < len(numbers) else None


def _value(state: Json, place: Json, word: str) -> object:
    if "clock" in place:
        return state["clock"][word]
    if "state" in place:
        return state["states"].get(place["state"])
    holder = (
        state["rules"][place["rule"]] if "rule" in place else state["pieces"][place["piece"] - 1]
    )
    return (state["defaults"].get(holder["sort"], {}) | holder["values"]).get(word)
