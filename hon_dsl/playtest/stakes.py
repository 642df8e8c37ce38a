"""What each fact is worth to each side, found by trying the victory table on random endings."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from hon_dsl.runtime import FactError, Result, VictoryError
from hon_dsl.runtime.endings.fact_sheet import FactSheet
from hon_dsl.runtime.endings.facts import Endings, Fact, UnreportedError
from hon_dsl.runtime.endings.victory import TIERS
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.runtime.rules.definitions import Layout

_SAMPLES = 120
_SCALES = (3, 10, 40, 200)
"""How far a fact with no range is taken from 0, since the table may turn on any figure."""
_A_TIER = 0.25


class Stakes:
    def __init__(self, endings: Endings, layout: Layout) -> None:
        self._endings = endings
        self._layout = layout
        self._free = [each for each in endings.facts.values() if not each.formula]
        self.facts = [each for each in self._free if each.query]
        """Those that play can change."""
        self._samples = list(self._even_samples())
        self._worth = {each.word: self._weighed(each) for each in self.facts}

    def worth(self, facts: Mapping[str, Any]) -> dict[str, float]:
        """For each side. Only the difference between two of these has a meaning."""
        total = dict.fromkeys(self._layout.sides, 0.0)
        for fact in (each for each in self.facts if each.word in facts):
            value, table = facts[fact.word], self._worth[fact.word]
            for side in total:
                if fact.bounds:
                    total[side] += value * table[None][side]
                elif value in table:
                    total[side] += table[value][side]
        return total

    def matters(self, word: str) -> bool:
        """Whether any side cares what the fact comes to."""
        tables = list(self._worth[word].values())
        return (
            any(tables[0].values()) if len(tables) == 1 else any(it != tables[0] for it in tables)
        )

    def calm_answers(self) -> dict[str, Any]:
        """For each fact that only players know, the answer that least often ends a game early."""
        endings, chance = self._endings, random.Random(0)
        stops = [*endings.early, *endings.at_once]
        samples = [self._ending(chance.choice(_SCALES), chance) for _ in range(_SAMPLES // 4)]

        def ended(word: str, value: object) -> int:
            count = 0
            for sheet in (FactSheet(endings, {**each, word: value}) for each in samples):
                with suppress(FactError, UnreportedError):
                    count += any(sheet.compute(each) for each in stops)
            return count

        return {
            it.word: min(_likely(it) if it.bounds else it.options, key=partial(ended, it.word))
            for it in self._free
            if it.is_reported
        }

    def _ending(self, scale: int, chance: random.Random) -> dict[str, Any]:
        return {it.word: self._pick(it, scale, chance) for it in self._free}

    def _even_samples(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each ending comes with every side in each role, or chance would make one side keener."""
        chance, sides = random.Random(0), self._layout.sides
        words = {each.word for each in self._free}
        stems = {word.partition(".")[0] for word in words}
        passed_on = {
            f"{stem}.{side}": f"{stem}.{other}"
            for stem in stems
            if words.issuperset(f"{stem}.{each}" for each in sides)
            for side, other in zip(sides, (*sides[1:], sides[0]), strict=True)
        }
        roles = len(sides) if passed_on else 1
        for _ in range(max(1, _SAMPLES // roles)):
            scale = chance.choice(_SCALES)
            ending = self._ending(scale, chance)
            for _ in range(roles):
                yield scale, ending
                ending = {word: ending[passed_on.get(word, word)] for word in ending}

    def _weighed(self, fact: Fact[Any]) -> dict[Any, dict[str, float]]:
        """By each value of the fact. A number has one entry, for None: the worth of each 1 more."""
        sides = self._layout.sides
        keys: list[Any] = [None] if fact.bounds else list(fact.options)
        sums = {key: dict.fromkeys(sides, 0.0) for key in keys}
        for scale, ending in self._samples:
            tried = _ends(fact, scale) if fact.bounds else keys
            with suppress(FactError, VictoryError):
                results = [self._result({**ending, fact.word: each}) for each in tried]
                for side in sides:
                    scores = [_score(each, side) for each in results]
                    if fact.bounds:
                        scores = [(scores[1] - scores[0]) / max(1, tried[1] - tried[0])]
                    for key, score in zip(keys, scores, strict=True):
                        sums[key][side] += score / len(self._samples)
        return sums

    def _pick(self, fact: Fact[Any], scale: int, chance: random.Random) -> Any:
        if fact.is_clock:
            return chance.randint(1, max(self._layout.turns))
        return chance.randint(*_ends(fact, scale)) if fact.bounds else chance.choice(fact.options)

    def _result(self, ending: dict[str, Any]) -> Result:
        endings = self._endings
        if endings.parts:
            opening = FactSheet(endings, {**ending, "part": 1})
            ending["part"] = 1 + sum(bool(opening.compute(each)) for each in endings.parts)
        return FactSheet(endings, ending).result()


def _ends(fact: Fact[Any], scale: int) -> list[Any]:
    low, high = fact.limits
    low = low if low > -LARGEST else min(0, high - scale)
    return [low, high if high < LARGEST else low + scale]


def _likely(fact: Fact[Any]) -> list[Any]:
    return [it for scale in _SCALES for it in _ends(fact, scale)]


def any_answer(options: Sequence[Any], chance: random.Random) -> object:
    """A number with an open end is kept to a size that a table could see."""
    if isinstance(options, range) and options.stop - options.start > _SCALES[-1] ** 2:
        scale, nearest = chance.choice(_SCALES), min(max(0, options[0]), options[-1])
        low = max(options[0], nearest - scale * (nearest < 0))
        options = range(low, min(options[-1], low + scale) + 1)
    return chance.choice(options)


def _score(result: Result, side: str) -> float:
    margin = 1 + _A_TIER * (TIERS.index(result.tier) - 1)
    return 0 if not result.sides else margin if side in result.sides else -margin
