"""The figures of a playtest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from hon_dsl.english import side_name
from hon_dsl.model.symbols import Definition
from hon_dsl.runtime import Result
from hon_dsl.syntax import ast

from .faults import Fault
from .lines import Line
from .log import GameLog, Spot
from .stand_ins import StandIn
from .unseen import Unseen, in_words

_Z = 1.96
"""For an interval of 95%."""
_FEWEST_DECIDED = 20
_NEARLY_ALWAYS = 0.8


class Share(NamedTuple):
    games: int
    out_of: int

    @property
    def fraction(self) -> float:
        return self.games / self.out_of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds near 0 and 1 too."""
        share, spread = self.fraction, _Z * _Z / self.out_of
        margin = sqrt(spread * share * (1 - share) + spread * spread / 4)
        middle = share + spread / 2
        return max(0, (middle - margin) / (1 + spread)), min(1, (middle + margin) / (1 + spread))

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.fraction:.0%} ({low:.0%} to {high:.0%})"


class Outcome(NamedTuple):
    result: Result
    share: Share

    @property
    def name(self) -> str:
        return in_words(self.result)


@dataclass
class Finding:
    """One fault, however many games showed it."""

    fault: Fault
    line: Line
    games: int
    first_game: int
    record: dict[str, Any] | None
    saved_as: str | None = None


class Spread(NamedTuple):
    """How one fact stood at the end of the games."""

    word: str
    label: str
    is_reported: bool
    counts: dict[Any, int]
    """By each value, in order."""

    @property
    def is_a_number(self) -> bool:
        return all(type(each) is int for each in self.counts)

    @property
    def median(self) -> Any:
        values = list(Counter(self.counts).elements())
        return values[len(values) // 2]


@dataclass
class Section:
    """The games of one scenario."""

    scenario: Definition
    outcomes: list[Outcome]
    endings: dict[tuple[int, int], int]
    """By the part and the turn."""
    spreads: list[Spread]
    unseen: list[Unseen]
    stood: Counter[Spot]
    fell: Counter[Spot]


@dataclass
class Report:
    subject: Definition
    """A scenario or a campaign."""
    seed: int
    games: int
    actions: int
    outcomes: list[Outcome]
    findings: list[Finding]
    sections: list[Section]
    unseen: list[Unseen]
    """Those of a campaign's own table, and then those of each section."""
    stand_ins: list[StandIn]
    reported_facts: list[str]
    """Those that only players know, and that were therefore answered at random."""
    without_effect: list[str]
    unmoved_facts: list[str]
    """Those that decide a result, and that the player found no way to change."""
    remarks: list[str]

    @property
    def balance(self) -> str | None:
        """The verdict, if the figures can bear one."""
        wins = Counter[str]()
        for each in (it for it in self.outcomes if it.result.sides):
            wins[each.result.winner] += each.share.games
        if self.why_no_verdict:
            return None
        [(leader, games)] = wins.most_common(1)
        share = Share(games, wins.total())
        figure = f"{side_name(leader)} took {share} of the decided games."
        if share.interval[0] >= _NEARLY_ALWAYS:
            return f"One side nearly always wins. {figure}"
        if share.interval[0] > 1 / max(2, len(self.subject.contenders)):
            return f"One side is favoured. {figure}"
        return f"No side is clearly favoured. {figure}"

    @property
    def why_no_verdict(self) -> str | None:
        decided = sum(each.share.games for each in self.outcomes if each.result.sides)
        reasons = [
            "the games were played with stand-ins" * bool(self.stand_ins),
            "facts that only players can report were answered at random"
            * bool(self.reported_facts),
            f"the player found no way to aim at {_as_code(self.unmoved_facts)}"
            * bool(self.unmoved_facts),
            "faults cut some games short" * (self.finished < self.games),
            f"fewer than {_FEWEST_DECIDED} games had a winner" * (decided < _FEWEST_DECIDED),
        ]
        return next(filter(None, reasons), None)

    @property
    def finished(self) -> int:
        return sum(each.share.games for each in self.outcomes)

    @property
    def basis(self) -> list[str]:
        """What the figures rest on, as sentences."""
        said = [
            "A computer player took every side. It heads for what scores, takes the likeliest shot "
            "and looks no further ahead, so people may find a plan that it does not.",
            "The figures in brackets are a 95% confidence interval: the share that this player "
            "would get from very many games is likely to lie between them.",
        ]
        if self.reported_facts:
            words = _as_code(self.reported_facts)
            said.append(
                f"Only players can report {words}. The answers were picked at random, and the "
                "player could not aim at them."
            )
        if self.unmoved_facts:
            said.append(
                f"Nothing that the player tried beforehand changed {_as_code(self.unmoved_facts)}. "
                "If that takes a plan of several steps, people will do better."
            )
        said += self.remarks
        for scenario in (each.scenario for each in self.sections):
            if bool(scenario.armies) != bool(ast.only(ast.Map, scenario.body)):
                lack = "map" if scenario.armies else "army"
                said.append(f"{scenario.name} has no {lack}, so no unit moved or fought.")
        if self.without_effect:
            names = ", ".join(self.without_effect)
            said.append(f"hon does not know what these do, so they did nothing: {names}.")
        return said


def _as_code(words: list[str]) -> str:
    return ", ".join(f"`{each}`" for each in words)


def outcomes_of(results: Iterable[Result | None]) -> list[Outcome]:
    counts = Counter(Result(it.winner, it.tier, team=it.team) for it in results if it)
    order = sorted(counts, key=lambda it: (-counts[it], it.winner, it.tier or ""))
    return [Outcome(each, Share(counts[each], counts.total())) for each in order]


def counts_of(word: str, logs: Sequence[GameLog]) -> dict[Any, int]:
    return dict(sorted(Counter(it.facts[word] for it in logs if word in it.facts).items()))
