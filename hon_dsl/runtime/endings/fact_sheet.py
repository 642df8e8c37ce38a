"""The facts of a game at one moment, and whether they end it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..budget import charge_slow
from ..errors import FactError, RefusedError, VictoryError
from ..lists import LARGEST
from ..showing import spoken
from .facts import Endings, Fact, Group, OnFacts, Result, UnreportedError
from .search import Search, Test, UndecidedError

# This search is made after every action, where the others are made once a turn.
_AT_ONCE_BUDGET = 2_000


class Outcome(NamedTuple):
    """With neither a result nor a new part, the next turn begins."""

    result: Result | None = None
    opens_part: bool = False


class FactSheet:
    """Each fact is worked out or asked for when it is first needed.

    A computed fact is whatever the rules make it, even beyond its range. The players' answers are
    held to their ranges, and to each assumption that the rules and the clock let them satisfy.
    """

    def __init__(
        self,
        endings: Endings,
        known: Mapping[str, Any],
        query: Callable[[Fact[Any], "FactSheet"], Any] | None = None,
        ask: Callable[[Fact[Any], Sequence[Any]], Any] | None = None,
    ) -> None:
        self.endings = endings
        self.given = dict(known)
        self.known = dict(known)
        self.query = query
        self.ask = ask
        self.paid_by: Callable[[int], None] | None = None
        """Set where the facts are only being tried, which must not use up an action's steps."""
        self._binding: dict[Group, list[Test]] = {}

    def __getitem__(self, word: str) -> Any:
        if word not in self.known:
            for fact in self.endings.in_order((word,), self.known):
                if fact.word not in self.known:
                    self.known[fact.word] = self._find(fact)
        return self.known[word]

    @property
    def answers(self) -> dict[str, Any]:
        """What the players have reported."""
        return {word: it for word, it in self.known.items() if self.endings.facts[word].is_reported}

    def _find(self, fact: Fact[Any]) -> Any:
        if fact.formula:
            value = self.compute(fact.formula)
            if fact.bounds and abs(value) > LARGEST:
                raise FactError(f"With these facts, {fact.word} comes to {spoken(value)}.")
            return value
        if fact.query and self.query:
            return self.query(fact, self)
        if self.ask is None:
            raise UnreportedError(fact.word)
        group = self.endings.groups.get(fact.word)
        tests = self.binding(group) if group else []
        # Nothing fits only where `hon check` has failed the assumptions, and any answer is refused.
        options = self._search().options(fact, tests) or fact.options
        answer = self.known[fact.word] = self.ask(fact, options)
        if group:
            self._confirm(group, fact)
        return answer

    def _confirm(self, group: Group, answered: Fact[Any]) -> None:
        """Where the search could not tell what to offer, the players give all of the facts."""
        try:
            fits = self._search().example(self.binding(group)) is not None
        except UndecidedError:
            for word in group.words:
                self[word]
        else:
            if not fits:
                told = self.told(word for word in group.words if word in self.known)
                where = self.binding(group)[0].formula.where
                raise RefusedError(f"No ending has {told}", [answered.word], where)

    def compute(self, formula: OnFacts) -> Any:
        charge_slow(len(formula.reads) + 4)
        arguments = [self[word] for word in formula.reads]
        try:
            return formula.function(*arguments)
        except ZeroDivisionError:
            raise FactError(f"With these facts, {formula.where} divides by zero.") from None

    def told(self, words: Iterable[str]) -> str:
        return ", ".join(f"{word} = {spoken(self[word])}" for word in words)

    # Assumptions

    def _search(self, known: Mapping[str, Any] | None = None, **limits: int) -> Search:
        def query(fact: Fact[Any], facts: Mapping[str, Any], spend: Callable[[int], None]) -> Any:
            trial = FactSheet(self.endings, facts, self.query)
            trial.paid_by = spend
            value = trial[fact.word]
            if not fact.queries:
                self.known[fact.word] = value
            return value

        facts = self.known if known is None else known
        return Search(self.endings, facts, self.query and query, **limits)

    def binding(self, group: Group) -> list[Test]:
        """Its assumptions, but for any that the rules or the clock have made impossible."""
        if group not in self._binding:
            facts = self.endings.facts
            unanswered = {
                word: value
                for word, value in self.known.items()
                if not (facts[word].is_reported or facts[word].formula or facts[word].queries)
            }
            tests = list(map(Test, group.on_reports))
            # A proof counts on those on the clock, but states those on the rules if it needs them.
            for more, keeps in (
                (group.on_clock, Search.may_pass),
                (group.on_rules, Search.can_pass),
            ):
                if more and keeps(self._search(unanswered), [*tests, *map(Test, more)]):
                    tests += map(Test, more)
                elif more[1:]:
                    for test in map(Test, more):
                        tests += [test] * keeps(self._search(unanswered), [*tests, test])
            self._binding[group] = tests
        return self._binding[group]

    def unfit_groups(self) -> list[Group]:
        """Those in which the known answers leave no way to satisfy the assumptions."""
        groups = dict.fromkeys(map(self.endings.groups.get, self.known))
        return [it for it in groups if it and not self._search().may_pass(self.binding(it))]

    def stale_words(self) -> set[str]:
        """The reported facts that have to be asked for again."""
        return {word for group in self.unfit_groups() for word in group.words}

    def broken_assumption(self, among: Iterable[OnFacts]) -> OnFacts | None:
        """The first that cannot hold along with those before it."""
        tests: list[Test] = []
        for assumption in among:
            tests.append(Test(assumption))
            if not self._search().may_pass(tests):
                return assumption
        return None

    def breach(self, assumption: OnFacts) -> str:
        read = self.endings.in_order(assumption.reads, self.known)
        told = self.told(each.word for each in read if each.word in self.known)
        verb = "breaks" if self.is_settled(assumption.reads) else "leaves no way to satisfy"
        return f"{told or 'nothing'} {verb} `assume {assumption.text}` ({assumption.where})"

    def is_settled(self, words: Sequence[str]) -> bool:
        """Whether these follow from what is known, with no question and no look at the game."""
        read = self.endings.in_order(words, self.known)
        return all(each.formula or each.word in self.known for each in read)

    # Endings

    def must_end_at_once(self) -> bool:
        """Whether an `ends at once` holds, whatever the players have yet to report."""
        silent, unsure = FactSheet(self.endings, {}, self.query), []
        silent.known = self.known
        for ending in self.endings.at_once:
            try:
                if silent.compute(ending):
                    return True
            except UnreportedError:
                unsure.append(ending)
        if not unsure:
            return False
        read = (
            it for each in unsure for it in self.endings.in_order(each.reads, into_queries=True)
        )
        groups = dict.fromkeys(self.endings.groups.get(each.word) for each in read)
        tests = [Test(each, wanted=False) for each in unsure]
        # The other assumptions are about how turns end, and may not hold in the middle of one.
        tests += (Test(each) for group in groups if group for each in group.on_reports)
        return not self._search(budget=_AT_ONCE_BUDGET).may_pass(tests)

    def at_once(self) -> Outcome:
        return Outcome(self.result() if self.must_end_at_once() else None)

    def as_turn_ends(self, turns: Sequence[int]) -> Outcome:
        endings = self.endings
        part = self.known["part"] if endings.parts else 1
        if any(map(self.compute, endings.at_once)):
            return Outcome(self.result())
        if part <= len(endings.parts) and self.compute(endings.parts[part - 1]):
            return Outcome(opens_part=True)
        is_over = self.known["turn"] >= turns[part - 1] or any(map(self.compute, endings.early))
        return Outcome(self.result() if is_over else None)

    def result(self) -> Result:
        table = self.endings.victory
        if table is None:
            return Result("nobody")
        try:
            result: Result = self.compute(table)
        except VictoryError as error:
            facts = f"With {self.told(table.reads)}" if table.reads else "At this ending"
            raise VictoryError(error.code, f"{facts}, {error.args[0]}", table.where) from None
        return self._with_scores(result)

    def _with_scores(self, result: Result) -> Result:
        """A score decides nothing, so nobody is asked for one, and none can hold the result up."""
        silent, scores = FactSheet(self.endings, self.known, self.query), []
        for word in self.endings.scores:
            with suppress(UnreportedError, FactError):
                value = silent[word]
                scores.append((word, str(value) if isinstance(value, str) else value))
        return result._replace(scores=tuple(scores))
