"""One victory decision of Cut Off the Bridges, averaged over all 42 endings."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rule_engine
import zen

import hon_dsl

from .measuring import Row, least, per_item

_SCENARIO = "Cut Off the Bridges"
_TABLE = (
    ("england", "total", "crossed >= 15 and bridge_down"),
    ("england", "major", "crossed >= 15 or (crossed >= 10 and bridge_down)"),
    ("england", "minor", "crossed >= 10"),
    ("germany", "total", "crossed <= 4 and not bridge_down"),
    ("germany", "major", "crossed <= 4 or (crossed <= 9 and not bridge_down)"),
    ("germany", "minor", "crossed <= 9"),
)


def by_hand(crossed: int, bridge_down: bool) -> tuple[str, str] | None:
    if crossed >= 15 and bridge_down:
        return "england", "total"
    if crossed >= 15 or (crossed >= 10 and bridge_down):
        return "england", "major"
    if crossed >= 10:
        return "england", "minor"
    if crossed <= 4 and not bridge_down:
        return "germany", "total"
    if crossed <= 4 or (crossed <= 9 and not bridge_down):
        return "germany", "major"
    if crossed <= 9:
        return "germany", "minor"
    return None


def _zen() -> Any:
    """One compiled expression, which is quicker there than a decision table."""
    branches = (f"({test}) ? {json.dumps([winner, tier])} : " for winner, tier, test in _TABLE)
    return zen.compile_expression("".join(branches) + "null").evaluate


def _rule_engine() -> Any:
    lines = [(rule_engine.Rule(test), (winner, tier)) for winner, tier, test in _TABLE]

    def decide(facts: dict[str, Any]) -> tuple[str, str] | None:
        for rule, result in lines:
            if rule.matches(facts):
                return result
        return None

    return decide


def victory(_folder: Path) -> Iterator[Row]:
    endings = [
        (crossed, down, {"crossed": crossed, "bridge_down": down})
        for crossed in range(21)
        for down in (False, True)
    ]
    with hon_dsl.check().rulebook() as rules:
        table = rules._index.endings[rules._index.find(_SCENARIO, ("scenario",))].victory
        assert table
        names = {"endings": endings, "handler": table.function, "by_hand": by_hand}
        names |= {"in_zen": _zen(), "in_rule_engine": _rule_engine()}
        statements = {
            "handler": "handler(crossed, down)",
            "hand-written Python": "by_hand(crossed, down)",
            "zen-engine": "in_zen(facts)",
            "rule-engine": "in_rule_engine(facts)",
        }
        loop = "for crossed, down, facts in endings"
        for each in statements.values():
            found = eval(f"[tuple({each})[:2] {loop}]", names)
            assert found == [by_hand(crossed, down) for crossed, down, _ in endings], each
        timers = {name: per_item(it, loop, names, len(endings)) for name, it in statements.items()}
        times = least(25, timers)
    for rival, goal in (("hand-written Python", 3), ("zen-engine", 1), ("rule-engine", 1)):
        yield Row("one victory decision", rival, times["handler"], times[rival], goal)
