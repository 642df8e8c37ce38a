"""Facts, and how a scenario ends by them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from .effort import charge, charge_slow
from .errors import FactError, VictoryError
from .lists import LARGEST
from .names import matching, unknown

T = TypeVar("T")

# Offering only the answers that fit the assumptions means trying each one.
_MOST_TRIED = 1_000


class Result(NamedTuple):
    winner: str
    """A side, `draw` or `nobody`."""
    tier: str | None = None
    line: int = 0
    """Of the victory line that decided."""

    def __str__(self) -> str:
        verdict = "draw" if self.winner == "draw" else f"{self.winner} wins"
        return f"{verdict} ({self.tier})" if self.tier else verdict


@dataclass(frozen=True)
class OnFacts:
    """A compiled formula whose arguments are facts."""

    function: Callable[..., Any]
    reads: tuple[str, ...]
    where: str
    text: str = ""


@dataclass(eq=False)
class Fact(Generic[T]):
    word: str
    bounds: tuple[int, int] | None = None
    """None for yes/no."""
    label: str = ""
    formula: OnFacts | None = None
    query: Callable[..., T] | None = None
    """Computes it from a game."""

    @property
    def options(self) -> Sequence[Any]:
        return range(self.bounds[0], self.bounds[1] + 1) if self.bounds else (False, True)

    def check(self, value: object) -> None:
        bounds = self.bounds
        if not (
            type(value) is int and bounds[0] <= value <= bounds[1]
            if bounds
            else type(value) is bool
        ):
            given = (
                spoken(value)
                if isinstance(value, int)
                else f"the {type(value).__name__} {value!r:.60}"
            )
            raise FactError(f"{self.word} cannot be {given}: it is {self.allowed}.")

    @property
    def allowed(self) -> str:
        return "a number from {} to {}".format(*self.bounds) if self.bounds else "yes or no"

    def __str__(self) -> str:
        return f"{self.word} ({self.label + ': ' if self.label else ''}{self.allowed})"


def spoken(value: object) -> str:
    if isinstance(value, int) and abs(value) > LARGEST:
        # Python refuses to write out the very largest.
        return f"{'more than ' if value > 0 else 'less than -'}{LARGEST:,}"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@dataclass
class Endings:
    """All that one scenario says about how it ends."""

    facts: dict[str, Fact[Any]] = field(default_factory=dict)
    assumptions: list[OnFacts] = field(default_factory=list)
    early: list[OnFacts] = field(default_factory=list)
    at_once: list[OnFacts] = field(default_factory=list)
    parts: list[OnFacts] = field(default_factory=list)
    """What opens part 2, part 3 and so on."""
    victory: OnFacts | None = None

    def fact(self, written: str) -> Fact[Any]:
        if written in self.facts:
            return self.facts[written]
        found = matching(written, self.facts.values(), lambda each: (each.word,))
        if len(found) != 1:
            raise FactError(*unknown("fact", written, self.facts).args)
        return found[0]


class FactSheet:
    """The facts at one moment, each worked out or asked for when it is first needed."""

    def __init__(
        self,
        endings: Endings,
        known: Mapping[str, Any],
        find: Callable[[Fact[Any], "FactSheet"], Any],
    ) -> None:
        self.endings = endings
        self.known = dict(known)
        self.find = find

    def __getitem__(self, word: str) -> Any:
        if word in self.known:
            return self.known[word]
        # Without recursion, which a long chain of formulas would overflow.
        pending = [word]
        while pending:
            if (needed := pending.pop()) in self.known:
                continue
            fact = self.endings.facts[needed]
            reads = fact.formula.reads if fact.formula else ()
            if missing := [each for each in reads if each not in self.known]:
                pending += (needed, *reversed(missing))
                continue
            value = self.compute(fact.formula) if fact.formula else self.find(fact, self)
            fact.check(value)
            self.known[needed] = value
            if not fact.formula:
                self.check_assumptions()
        return self.known[word]

    def compute(self, formula: OnFacts) -> Any:
        charge_slow(len(formula.reads) + 4)
        arguments = [self[word] for word in formula.reads]
        try:
            return formula.function(*arguments)
        except ZeroDivisionError:
            raise FactError(f"With these facts, {formula.where} divides by zero.") from None

    def is_settled(self, words: Iterable[str]) -> bool:
        """Whether these follow from what is known, with no question asked."""
        pending, seen = list(words), set()
        while pending:
            word = pending.pop()
            if word not in self.known and word not in seen:
                seen.add(word)
                if (formula := self.endings.facts[word].formula) is None:
                    return False
                charge_slow(len(formula.reads) + 4)
                pending += formula.reads
        return True

    def check_assumptions(self) -> None:
        if self.endings.assumptions:
            charge(len(self.known) + 5 * len(self.endings.assumptions))
        for each in self.endings.assumptions:
            if self.is_settled(each.reads) and not self.compute(each):
                raise FactError(
                    f"These facts are impossible: {self.told(each.reads)} "
                    f"breaks `assume {each.text}` ({each.where})."
                )

    def check_given(self) -> None:
        """Checks facts that were given outright against their ranges, formulas and assumptions."""
        given = [self.endings.facts[word] for word in self.known]
        for fact in given:
            fact.check(self.known[fact.word])
        self.check_assumptions()
        for fact in given:
            if fact.formula and self.is_settled(fact.formula.reads):
                follows = self.compute(fact.formula)
                if follows != self.known[fact.word]:
                    raise FactError(
                        f"{fact.word} cannot be {spoken(self.known[fact.word])}: "
                        f"{self.told(fact.formula.reads)} makes it {spoken(follows)}."
                    )

    def possible(self, fact: Fact[Any]) -> Sequence[Any]:
        """The answers that fit the assumptions so far."""
        if len(fact.options) > _MOST_TRIED:
            return fact.options

        def fits(value: object) -> bool:
            try:
                FactSheet(
                    self.endings, {**self.known, fact.word: value}, self.find
                ).check_assumptions()
            except FactError:
                return False
            return True

        return tuple(filter(fits, fact.options)) or fact.options

    def told(self, words: Iterable[str]) -> str:
        return ", ".join(f"{word} = {spoken(self[word])}" for word in words)

    def ends_at_once(self) -> bool:
        return any(map(self.compute, self.endings.at_once))

    def opens_next_part(self, part: int) -> bool:
        return part <= len(self.endings.parts) and self.compute(self.endings.parts[part - 1])

    def ends_with_turn(self, part: int, turn: int, last_turn: int) -> bool:
        if self.ends_at_once():
            return True
        if self.opens_next_part(part):
            return False
        return turn >= last_turn or any(map(self.compute, self.endings.early))

    def result(self) -> Result:
        table = self.endings.victory
        if table is None:
            return Result("nobody")
        try:
            result: Result = self.compute(table)
        except VictoryError as error:
            facts = f"With {self.told(table.reads)}" if table.reads else "At this ending"
            raise VictoryError(error.code, f"{facts}, {error.args[0]}", table.where) from None
        return result
