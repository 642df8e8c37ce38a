"""Which fact to ask the players for next, so that no question is wasted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from hon_dsl.runtime import FactError, VictoryError
from hon_dsl.runtime.endings.fact_sheet import FactSheet
from hon_dsl.runtime.endings.facts import Endings, Fact, Result
from hon_dsl.runtime.endings.judging import MissingFactsError, check, judge
from hon_dsl.runtime.endings.search import Search, Test

# Up to this many endings are each tried. With more, the facts are asked for in order.
_MOST_TRIED = 4096


class Question(NamedTuple):
    fact: Fact[Any]
    default: int | None = None


class Enquiry:
    """The questions about one game. It raises `FactError` if what was given is impossible."""

    def __init__(self, endings: Endings, turns: Sequence[int], given: Mapping[str, Any]) -> None:
        self._endings, self._turns = endings, turns
        self._known = {endings.fact(word).word: value for word, value in given.items()}
        self._assumed: dict[str, Any] = {}
        check(endings, turns, self._known)

    @property
    def is_complete(self) -> bool:
        try:
            judge(self._endings, self._turns, self._known)
        except (FactError, VictoryError) as error:
            return not isinstance(error, MissingFactsError)
        return True

    def question(self) -> Question | None:
        """The next question, or None once no answer could change the result."""
        unknown = self._unknown()
        if len(self._turns) > 1 and "part" not in self._known:
            return Question(Fact("part", (1, len(self._turns))), len(self._turns))
        if "turn" in unknown:
            last = self._turns[self._known.get("part", 1) - 1]
            if self._endings.is_open_ended:
                return Question(replace(self._endings.facts["turn"], label="The last turn played"))
            return Question(Fact("turn", (1, last)), last)
        wanted = [it for word, it in self._endings.facts.items() if word in unknown]
        if prod(len(each.options) for each in wanted) > _MOST_TRIED:
            return self._asking_for(wanted[0])
        outcomes = self._outcomes(wanted)
        if len(set(outcomes.values())) > 1:
            return self._asking_for(wanted[_most_telling(outcomes)])
        if not outcomes and wanted:
            return self._asking_for(wanted[0])
        self._assumed = dict(zip((it.word for it in wanted), next(iter(outcomes), ()), strict=True))
        return None

    def answer(self, fact: Fact[Any], value: object) -> None:
        """Raises `FactError`, and keeps nothing, if the answer is impossible."""
        check(self._endings, self._turns, {**self._known, fact.word: value})
        self._known[fact.word] = value

    def result(self) -> Result | None:
        return self._judge({**self._known, **self._assumed})

    def _asking_for(self, fact: Fact[Any]) -> Question:
        """Asks for a fact, with only as much of its range as the assumptions leave."""
        tests = list(map(Test, self._endings.assumptions))
        options = Search(self._endings, self._known).options(fact, tests)
        is_narrower = fact.bounds and options
        return Question(replace(fact, bounds=(options[0], options[-1])) if is_narrower else fact)

    def _unknown(self) -> set[str]:
        """What the ending reads, directly or through formulas, and nobody has said."""
        endings = self._endings
        read = (it for each in endings.deciders for it in endings.in_order(each.reads, self._known))
        return {each.word for each in read if not each.formula} - self._known.keys()

    def _outcomes(self, wanted: list[Fact[Any]]) -> dict[tuple[Any, ...], object]:
        outcomes: dict[tuple[Any, ...], object] = {}
        for values in product(*(each.options for each in wanted)):
            rest = {fact.word: value for fact, value in zip(wanted, values, strict=True)}
            try:
                outcomes[values] = self._judge({**self._known, **rest})
            except VictoryError as error:
                # Its message quotes the facts, so none of them may be made up.
                outcomes[values] = error
            except FactError:
                continue
        return outcomes

    def _judge(self, known: Mapping[str, Any]) -> Result | None:
        opened = partial(FactSheet, self._endings, ask=_never_asked)
        return judge(self._endings, self._turns, known, opened)


def _never_asked(fact: Fact[Any], _options: object) -> None:
    raise MissingFactsError(fact)


def _most_telling(outcomes: Mapping[tuple[Any, ...], object]) -> int:
    """The first fact that can change the result by itself or, failing that, is still open."""
    places = range(len(next(iter(outcomes))))
    for place in places:
        by_the_rest: dict[tuple[Any, ...], object] = {}
        for values, outcome in outcomes.items():
            if by_the_rest.setdefault(values[:place] + values[place + 1 :], outcome) != outcome:
                return place
    return next(place for place in places if len({it[place] for it in outcomes}) > 1)
