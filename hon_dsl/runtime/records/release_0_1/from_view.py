"""A snapshot, but for its timed changes, from the view in a record of release 0.1."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...names import Name
from ...phases import Phase
from ...rules.index import Index
from ..renaming import present_name
from ..snapshot import Json, plain
from .forgiving import Rough

_PHASES_ENDED = {Phase.SETUP: 0, Phase.ORDER: 0, Phase.ACTIVATION: 1, Phase.SUPPLY: 2}
"""In this turn."""


def state_from_view(rules: Index, scenario: Name, record: Mapping[str, Any], rough: Rough) -> Json:
    view, names = record["view"], _Names(rules, scenario, record["scenario"], rough)
    piles = {
        field: {side: names.cards(each[word]) for side, each in view["cards"].items()}
        for field, word in (("decks", "deck"), ("hands", "hand"), ("discarded", "discards"))
    }
    aside = names.cards(view["set_aside"])
    instances = [names.instance(each, ("rule", "card")) for each in view["rules"]]
    for piece in view["pieces"]:
        borne = (names.instance(each, ("ability", "option")) for each in piece["bears"])
        instances += (each | {"bearer": piece["id"]} for each in borne)
    shown = [*aside, *(card for pile in piles["discarded"].values() for card in pile)]
    result, replayed = view["result"], rough.at_the_end.get("result") or {}
    ended_alike = bool(result) and result.items() <= replayed.items()
    return {
        "clock": {word: view[word] for word in ("part", "turn", "phase", "initiative")},
        "defaults": {},
        "pieces": [
            each | {"sort": each["kind"], "values": each["attributes"]} for each in view["pieces"]
        ],
        "rules": instances,
        "public": [*shown, *names.not_behind_a_card(each["name"] for each in instances)],
        "states": view["state"],
        "initial_states": {},
        "cards": {
            **piles,
            "taken": {},
            "aside": aside,
            "last_seen_aside": aside,
            "gone_unseen": {},
        },
        "reported": (rough.at_the_end["reported"] if ended_alike else {}) | _reported(record),
        "questions": sum(len(step.get("answers", ())) for step in record["steps"]),
        "messages": view["messages"],
        "result": replayed if ended_alike else result,
    }


def _reported(record: Mapping[str, Any]) -> Json:
    """What the players have volunteered since the turn began."""
    view, reported = record["view"], dict[str, Any]()
    left = _PHASES_ENDED[Phase(view["phase"])] + bool(view["result"])
    is_first_turn = (view["part"], view["turn"]) == (1, 1)
    for step in reversed(record["steps"]):
        left -= step.get("action") == "end_phase"
        if left < 0 and not is_first_turn:
            break
        reported = step.get("report", {}) | reported
    return reported


class _Names:
    """A view gives a declaration's name, but not its kind or its pack."""

    def __init__(self, rules: Index, scenario: Name, written: str, rough: Rough) -> None:
        self._rules = rules
        self._packs = rules.seen_from(scenario.pack)
        self._scenario: dict[str, Name] = {written: scenario}
        self._replayed = [each["name"] for each in rough.at_the_end.get("rules", ())]
        self._taken: set[Name] = set()

    def _find(self, kind: str, name: str) -> Name | None:
        return present_name(self._rules, kind, name, "", self._packs)

    def cards(self, names: Iterable[str]) -> list[Json]:
        return [plain(self._find("card", it)) or {"card": it, "pack": None} for it in names]

    def instance(self, saved: Json, kinds: tuple[str, ...]) -> Json:
        def fit(name: Name) -> tuple[bool, bool, bool]:
            words = {each.word for each in self._rules.definitions[name].all_attributes()}
            return (
                name not in self._taken,
                saved["state"].keys() <= words,
                plain(name) in self._replayed,
            )

        found = [each for kind in kinds if (each := self._find(kind, saved["name"]))]
        if "rule" in kinds and saved["name"] in self._scenario:
            found.append(self._scenario[saved["name"]])
        best = max(found, key=fit, default=None)
        if best and "rule" in kinds:
            self._taken.add(best)
        name = plain(best) or {kinds[0]: saved["name"], "pack": None}
        return {"name": name, "sort": "", "values": saved["state"]}

    def not_behind_a_card(self, names: Iterable[Json]) -> list[Json]:
        hidden = [each for each in self._taken if each.kind == "card"]
        for name in hidden:
            hidden += (
                it.name for it in self._rules.uses(name, self._packs) if it.name not in hidden
            )
        secret = [plain(each) for each in hidden]
        return [each for each in names if each not in secret]
