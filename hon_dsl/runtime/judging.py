"""The result of a game that was played elsewhere, from its facts."""

from collections.abc import Callable, Mapping, Sequence
from graphlib import TopologicalSorter
from operator import itemgetter
from typing import Any

from .errors import FactError, HonError
from .facts import Endings, Fact, FactSheet, OnFacts, Result

_Formula = Callable[[dict[str, Any]], Any]


def judge(
    endings: Endings,
    turns: Sequence[int],
    given: Mapping[str, object],
    find: Callable[[Fact[Any], FactSheet], Any] | None = None,
) -> Result | None:
    """The result as a turn ends, or None if play goes on. With no `find`, every fact is due."""
    known: dict[str, Any] = {endings.fact(word).word: value for word, value in given.items()}
    part = len(turns)
    if part > 1:
        endings.facts["part"].check(part := known.setdefault("part", part))
    last_turn = turns[part - 1]
    if known.setdefault("turn", last_turn) is not last_turn:
        Fact("turn", (1, last_turn)).check(known["turn"])
    sheet = FactSheet(endings, known, find or _not_given)
    sheet.check_given()
    if find is None:
        others = [each for word, each in endings.facts.items() if word not in known]
        if missing := [str(each) for each in others if not each.formula]:
            raise FactError("These facts are missing:" + "".join(f"\n  - {m}" for m in missing))
        for each in others:
            sheet[each.word]
    return sheet.result() if sheet.ends_with_turn(part, known["turn"], last_turn) else None


def _not_given(fact: Fact[Any], _sheet: FactSheet) -> None:
    raise FactError(f"The fact {fact} is missing.")


class LastTurn:
    """A short cut for what bots ask again and again: the result after a scenario's last turn.

    Any other question, and anything wrong, is left to `judge`.
    """

    def __init__(self, endings: Endings, turns: Sequence[int]) -> None:
        self._clock = {"turn": turns[-1]} | ({"part": len(turns)} if turns[1:] else {})
        facts = [each for word, each in endings.facts.items() if word not in self._clock]
        self._due = [_limits(each) for each in facts if not each.formula]
        formulas = {each.word: each.formula for each in facts if each.formula}
        order = TopologicalSorter({word: it.reads for word, it in formulas.items()}).static_order()
        self._derived = [
            (word, _on_facts(formulas[word]), endings.facts[word].check)
            for word in order
            if word in formulas
        ]
        self._assumptions = list(map(_on_facts, endings.assumptions))
        self._at_once = list(map(_on_facts, endings.at_once))
        tests = (*endings.assumptions, *endings.at_once, *filter(None, [endings.victory]))
        self._reads_more = bool(formulas) or any(self._clock.keys() & it.reads for it in tests)
        self._victory = _on_facts(endings.victory) if endings.victory else None

    def result(self, given: dict[str, Any]) -> Result | None:
        """None if it cannot say."""
        if len(given) != len(self._due) or self._victory is None:
            return None
        for word, kind, low, high in self._due:
            value: Any = given.get(word)
            if type(value) is not kind or not low <= value <= high:
                return None
        known = given | self._clock if self._reads_more else given
        try:
            for word, formula, check in self._derived:
                known[word] = value = formula(known)
                check(value)
            for holds in self._assumptions:
                if not holds(known):
                    return None
            # The game is over whatever these say, but one may divide by zero.
            for ending in self._at_once:
                ending(known)
            result: Result = self._victory(known)
        except (HonError, ZeroDivisionError):
            return None
        return result


def _limits(fact: Fact[Any]) -> tuple[str, type[Any], int, int]:
    return (fact.word, int, *fact.bounds) if fact.bounds else (fact.word, bool, False, True)


def _on_facts(formula: OnFacts) -> _Formula:
    function, reads = formula.function, formula.reads
    if len(reads) < 2:
        return lambda known: function(*map(known.__getitem__, reads))
    pick = itemgetter(*reads)
    return lambda known: function(*pick(known))
