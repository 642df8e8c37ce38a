"""Why a game has its result. `assets/scenario-judge.js` gives the same reasons on a sheet."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from hon_dsl.english import plain
from hon_dsl.model import Model
from hon_dsl.model.constants import COMPARISONS
from hon_dsl.model.symbols import Definition
from hon_dsl.runtime.showing import spoken
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room

from .formulas import Formula, caption_of, derivation, facts_of, formula, victory_lines
from .victory import ending_of, line_of

_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top // bottom if bottom else None,
    "remainder": lambda top, bottom: top % bottom if bottom else None,
    **COMPARISONS,
    "not": operator.not_,
    "and": lambda *all_: all(all_),
    "or": lambda *all_: any(all_),
    "abs": abs,
    "min": lambda *all_: min(all_),
    "max": lambda *all_: max(all_),
    "in": lambda item, *items: item in items,
    "between": lambda item, low, high: low <= item <= high,
}


class _PartialFacts:
    """Works out formulas from some of the facts. It gives None where those leave one open."""

    def __init__(self, model: Model, scenario: Definition, given: Mapping[str, object]) -> None:
        self._known: dict[str, Any] = dict(given)
        derived = ((it.word, derivation(it)) for it in facts_of(model, scenario))
        self._formulas = {word: formula(model, expr) for word, expr in derived if expr}

    def value(self, of: Formula) -> Any:
        if isinstance(of, int):
            return of
        if isinstance(of, dict):
            return of["name"]
        if isinstance(of, str):
            if of not in self._known and of in self._formulas:
                self._known[of] = self.value(self._formulas[of])
            return self._known.get(of)
        sign, values = of[0], [self.value(each) for each in of[1:]]
        if sign == "if":
            return None if values[0] is None else values[1 if values[0] else 2]
        if sign in ("and", "or") and (sign == "or") in values:
            return bool(sign == "or")
        return None if None in values else _OPERATORS[sign](*values)

    def blamed(self, test: Formula) -> Iterator[str]:
        """The facts that give a test its value, leaving out those that speak for the other."""
        if (outcome := self.value(test)) is None:
            return
        match test:
            case ["not", inner]:
                yield from self.blamed(inner)
            case ["and" | "or", *operands]:
                for each in operands:
                    if self.value(each) == outcome:
                        yield from self.blamed(each)
            case _:
                yield from (it for it in _named(test) if self.value(it) is not None)


def _named(of: Formula) -> list[str]:
    if isinstance(of, list):
        return [word for each in of[1:] for word in _named(each)]
    return [of] if isinstance(of, str) else []


@stack_room()
def reasons(
    model: Model, scenario: Definition, decider: ast.VictoryLine, given: Mapping[str, object]
) -> list[str]:
    """The paragraphs that follow a result. They rest only on the facts that were given."""
    facts, is_default = _PartialFacts(model, scenario, given), decider.condition is None
    said = _errata(line_of(model, scenario, decider).errata)
    for ends in _cut_short_by(model, scenario, facts):
        ending = ending_of(model, scenario, ends)
        if is_default or ending.errata:
            said += [plain(ending.words), *_errata(ending.errata)]
    labels = {"turn": "Turn", "part": "Part"}
    labels |= {it.word: caption_of(model, it) for it in facts_of(model, scenario)}
    for other in victory_lines(scenario):
        if is_default and other.condition:
            line = line_of(model, scenario, other)
            words = dict.fromkeys(facts.blamed(formula(model, other.condition)))
            answers = "; ".join(f"“{labels[it]}” is {spoken(facts.value(it))}" for it in words)
            failure = f"Not met, since {answers}." if answers else "Not met."
            said += [f"{line.result}: {plain(line.condition)} {failure}", *_errata(line.errata)]
    return said


def _errata(texts: list[str]) -> list[str]:
    return [f"Erratum: {each}" for each in texts]


def _cut_short_by(model: Model, scenario: Definition, facts: _PartialFacts) -> list[ast.Ends]:
    lines = ast.only(ast.Ends, scenario.body)
    holding = [it for it in lines if facts.value(formula(model, it.condition))]
    at_once = [it for it in holding if it.keyword.text == "at once"]
    part = facts.value("part") if scenario.turns[1:] else 1
    is_last_turn = (
        part and not scenario.is_open_ended and facts.value("turn") == scenario.turns[part - 1]
    )
    return at_once if at_once or is_last_turn else holding
