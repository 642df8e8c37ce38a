"""The result of a game that was played elsewhere, from its facts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..errors import FactError, VictoryError
from ..lists import LARGEST
from ..showing import spoken
from .fact_sheet import FactSheet
from .facts import Endings, Fact, Result
from .overruns import read_endings
from .search import Search, Test

_MOST_TURNS_TRIED = 10_000

Open = Callable[[Mapping[str, Any]], FactSheet]
"""Makes a sheet that has these facts, and its own way to come by the others."""


class MissingFactsError(FactError):
    def __init__(self, *facts: object) -> None:
        super().__init__("These facts are missing:" + "".join(f"\n  - {it}" for it in facts))


def judge(
    endings: Endings,
    turns: Sequence[int],
    given: Mapping[str, object],
    opened: Open | None = None,
    *,
    knows_length: bool = False,
) -> Result | None:
    """The result as a turn ends, or None if play goes on. With no `opened`, every fact is due.

    The turn and the part may be left out where every ending that fits has the same result. If
    steps move the last turn, and `turns` is only how the game began, the game is taken to be over.
    """
    known: dict[str, Any] = {endings.fact(word).word: value for word, value in given.items()}
    _check_ranges(endings, turns, known)
    due = [it for it in endings.facts.values() if not (it.formula or it.is_clock)]
    spared = known.keys() | endings.optional
    missing = [] if opened else [each for each in due if each.word not in spared]
    if endings.is_open_ended and not knows_length:
        if "turn" in known:
            turns = [known["turn"]] * len(turns)
        elif endings.reads_turn:
            missing.append(endings.facts["turn"])
    if missing:
        check(endings, turns, known)
        raise MissingFactsError(*missing)
    latest, *others = _clocks(endings, turns, known)
    if not others:
        return _judge_at(endings, turns, known | latest, opened)
    outcomes: dict[object, tuple[dict[str, int], Result | VictoryError | None]] = {}
    refusals: list[FactError] = []
    for clock in (latest, *others):
        try:
            result = _judge_at(endings, turns, known | clock, opened)
        except VictoryError as error:
            outcomes.setdefault(error.code, (clock, error))
        except FactError as error:
            refusals.append(error)
        else:
            outcomes.setdefault(result and result[:2], (clock, result))
    # Whoever gives no turn is saying that the game is over.
    if len(outcomes) > 1 and ("turn" not in known or outcomes.get(None, [None])[0] is not latest):
        outcomes.pop(None, None)
    if not outcomes:
        raise refusals[0]
    (clock, outcome), *rivals = outcomes.values()
    if rivals:
        raise MissingFactsError(_what_decides(endings, (clock, outcome), rivals[0]))
    if isinstance(outcome, VictoryError):
        raise outcome
    return outcome


def check(endings: Endings, turns: Sequence[int], known: Mapping[str, Any]) -> None:
    """Raises `FactError` if no values of the other facts would make these possible."""
    _check_ranges(endings, turns, known)
    sheet = FactSheet(endings, known)
    if not Search(endings, known).may_pass(map(Test, endings.assumptions)):
        settled = (each for each in endings.assumptions if sheet.is_settled(each.reads))
        broken = next((each for each in settled if not sheet.compute(each)), None)
        broken = broken or sheet.broken_assumption(endings.assumptions)
        assert broken
        raise FactError(f"These facts are impossible: {sheet.breach(broken)}.")
    for word, value in known.items():
        formula = endings.facts[word].formula
        if formula and sheet.is_settled(formula.reads) and sheet.compute(formula) != value:
            raise FactError(
                f"{word} cannot be {spoken(value)}: "
                f"{sheet.told(formula.reads)} makes it {spoken(sheet.compute(formula))}."
            )


def _check_ranges(endings: Endings, turns: Sequence[int], known: Mapping[str, Any]) -> None:
    for word, value in known.items():
        if word != "turn":
            endings.facts[word].check(value)
    if "turn" in known:
        last = turns[known["part"] - 1] if endings.parts and "part" in known else max(turns)
        Fact("turn", (1, LARGEST if endings.is_open_ended else last)).check(known["turn"])


def _clocks(
    endings: Endings, turns: Sequence[int], known: Mapping[str, Any]
) -> list[dict[str, int]]:
    """The moments that may be meant, the latest first."""
    parts = [known["part"]] if endings.parts and "part" in known else range(len(turns), 0, -1)
    clocks = []
    for part in parts:
        last = turns[part - 1]
        numbers: Sequence[int] = [last]
        if "turn" in known:
            numbers = [known["turn"]] if known["turn"] <= last or endings.is_open_ended else []
        elif endings.reads_turn and (endings.early or endings.at_once):
            if last > _MOST_TURNS_TRIED:
                raise MissingFactsError(endings.facts["turn"])
            numbers = range(last, 0, -1)
        clocks += [({"part": part} if endings.parts else {}) | {"turn": it} for it in numbers]
    return clocks


def _judge_at(
    endings: Endings, turns: Sequence[int], known: Mapping[str, Any], opened: Open | None
) -> Result | None:
    check(endings, turns, known)
    if opened:
        return read_endings(opened(known), lambda it: it.as_turn_ends(turns)).answer.result
    sheet = FactSheet(endings, known)
    for word, fact in endings.facts.items():
        if sheet.is_settled([word]):
            fact.check(sheet[word])
    return sheet.as_turn_ends(turns).result


def _what_decides(
    endings: Endings, *cases: tuple[dict[str, int], Result | VictoryError | None]
) -> str:
    def told(clock: dict[str, int], outcome: Result | VictoryError | None) -> str:
        when = f"turn {clock['turn']}" + (f" of part {clock['part']}" if "part" in clock else "")
        said = "there is no single result" if isinstance(outcome, VictoryError) else outcome
        return f"on {when}, {said or 'play goes on'}"

    word = "part" if len({clock.get("part") for clock, _ in cases}) > 1 else "turn"
    return f"{endings.facts[word]}, since it decides: {'; '.join(told(*it) for it in cases)}"
