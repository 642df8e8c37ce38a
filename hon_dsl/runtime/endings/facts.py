"""What generated code says about the facts and endings of a scenario."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from ..errors import FactError
from ..lists import LARGEST
from ..names import matching, unknown
from ..showing import spoken

T = TypeVar("T")


class UnreportedError(Exception):
    """A fact is needed that only the players know, and they may not be asked now."""

    def __init__(self, word: str) -> None:
        self.word = word


class Result(NamedTuple):
    winner: str
    """A side, a team, `draw` or `nobody`."""
    tier: str | None = None
    line: int = 0
    """Of the victory line that decided."""
    team: tuple[str, ...] = ()
    """The sides of the winner, if that is a team."""
    scores: tuple[tuple[str, Any], ...] = ()
    """The word and value of each fact of a `report` line, as far as they are known."""

    @property
    def sides(self) -> tuple[str, ...]:
        """Those that have won."""
        return self.team or (() if self.winner in ("draw", "nobody") else (self.winner,))

    def as_data(self) -> dict[str, Any]:
        more = {"sides": list(self.team), "scores": dict(self.scores)}
        return {"winner": self.winner, "tier": self.tier} | {
            key: it for key, it in more.items() if it
        }

    def __str__(self) -> str:
        verdict = "draw" if self.winner == "draw" else f"{self.winner} wins"
        return f"{verdict} ({self.tier})" if self.tier else verdict


def in_words(bounds: tuple[int, int] | None, names: Sequence[str] = ()) -> str:
    """All that a fact can be."""
    if bounds is None:
        *others, last = names or ("yes", "no")
        return f"{', '.join(others)} or {last}" if others else last
    low, high = bounds
    if high < LARGEST:
        return f"{low} to {high}"
    return f"{low} or more" if low > -LARGEST else "any whole number"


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
    """None unless it is a number. An end that is open is at `LARGEST`, or at its opposite."""
    label: str = ""
    formula: OnFacts | None = None
    query: Callable[..., T] | None = None
    """Computes it from a game. The rules may take it beyond its bounds."""
    queries: tuple[str, ...] = ()
    """The facts that the query reads."""
    is_clock: bool = False
    names: tuple[str, ...] = ()
    """What it can be, if it is a term or a side."""

    @property
    def is_reported(self) -> bool:
        return not (self.formula or self.query or self.is_clock)

    @property
    def limits(self) -> tuple[int, int]:
        """A search goes by numbers, so a name counts as its place among the others."""
        return self.bounds or (0, len(self.names) - 1 if self.names else 1)

    def typed(self, number: int) -> Any:
        return self.names[number] if self.names else number if self.bounds else bool(number)

    @property
    def options(self) -> Sequence[Any]:
        bounds = self.bounds
        return range(bounds[0], bounds[1] + 1) if bounds else self.names or (False, True)

    def takes(self, value: object) -> bool:
        """Whether the value is of its type."""
        return (
            isinstance(value, str) if self.names else type(value) is (int if self.bounds else bool)
        )

    def check(self, value: object) -> None:
        if not (self.takes(value) and value in self.options):
            given = f"the {type(value).__name__} {value!r:.60}"
            if isinstance(value, int) or self.takes(value):
                given = f"{spoken(value):.60}"
            is_computed = self.query and self.bounds and type(value) is int
            hint = " If play can take it there, widen the range of the fact." * bool(is_computed)
            raise FactError(f"{self.word} cannot be {given}: it is {self.allowed}.{hint}")

    @property
    def allowed(self) -> str:
        said = in_words(self.bounds, self.names)
        if self.bounds is None or self.bounds[0] == -LARGEST:
            return said
        return f"a number, {said}" if self.bounds[1] == LARGEST else f"a number from {said}"

    def __str__(self) -> str:
        return f"{self.word} ({self.label + ': ' if self.label else ''}{self.allowed})"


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
    scores: tuple[str, ...] = ()
    """The facts that are reported with the result."""

    def fact(self, written: str) -> Fact[Any]:
        if written in self.facts:
            return self.facts[written]
        found = matching(written, self.facts.values(), lambda each: (each.word,))
        stem = f"{written.partition('.')[0]}."
        if not found and (each_sides := [it for it in self.facts if it.startswith(stem)]):
            raise FactError(f"Each side has its own {stem[:-1]}: give {', '.join(each_sides)}.")
        if len(found) != 1:
            raise FactError(*unknown("fact", written, self.facts).args)
        return found[0]

    @property
    def deciders(self) -> list[OnFacts]:
        """The formulas that say whether the game is over, and who has won."""
        return [*self.at_once, *self.parts, *self.early, *filter(None, [self.victory])]

    def in_order(
        self, words: Sequence[str], known: Container[str] = (), *, into_queries: bool = False
    ) -> list[Fact[Any]]:
        """These facts and all that they depend on, each after those that it follows from."""
        order: dict[str, Fact[Any]] = {}
        # Without recursion, which a long chain of formulas would overflow.
        pending = [(word, False) for word in reversed(words)]
        while pending:
            word, is_ready = pending.pop()
            fact = self.facts[word]
            if is_ready or word in known:
                order[word] = fact
            elif word not in order:
                reads = fact.formula.reads if fact.formula else fact.queries * into_queries
                pending += ((word, True), *((each, False) for each in reversed(reads)))
        return list(order.values())

    @property
    def is_open_ended(self) -> bool:
        """Whether steps move the last turn."""
        return "turn" in self.facts and self.facts["turn"].limits[1] == LARGEST

    @cached_property
    def optional(self) -> set[str]:
        """The facts that only a score needs, and those of a side whose own no ending reads."""
        deciding = self.in_order([word for each in self.deciders for word in each.reads])
        spare = self.in_order([*self.scores, *(word for word in self.facts if "." in word)])
        return {it.word for it in spare} - {it.word for it in deciding}

    @cached_property
    def reads_turn(self) -> bool:
        derived = (each.formula for each in self.facts.values() if each.formula)
        return any("turn" in each.reads for each in (*self.deciders, *self.assumptions, *derived))

    @cached_property
    def groups(self) -> dict[str, "Group"]:
        """For each reported fact that an assumption bears on, all that is tied to it."""
        groups: dict[str, Group] = {}
        read = {each: self.in_order(each.reads, into_queries=True) for each in self.assumptions}
        for facts in read.values():
            words = [each.word for each in facts if each.is_reported]
            tied = dict.fromkeys(groups[word] for word in words if word in groups)
            group = max(tied, key=lambda each: len(each.words), default=None) or Group()
            for other in (each for each in tied if each is not group):
                words += other.words
            group.words |= dict.fromkeys(words)
            groups |= dict.fromkeys(words, group)
        for assumption, facts in read.items():
            if home := next((groups[each.word] for each in facts if each.is_reported), None):
                among = home.on_clock if any(each.is_clock for each in facts) else home.on_reports
                (home.on_rules if any(each.query for each in facts) else among).append(assumption)
        return groups


@dataclass(eq=False)
class Group:
    """Reported facts, and the assumptions that tie them to each other."""

    words: dict[str, None] = field(default_factory=dict)
    on_reports: list[OnFacts] = field(default_factory=list)
    """Those that read nothing else, and so can always be satisfied."""
    on_clock: list[OnFacts] = field(default_factory=list)
    """Those that read the turn or the part too."""
    on_rules: list[OnFacts] = field(default_factory=list)
    """Those that read a computed fact too."""
