"""How a scenario ends and who wins, in words, and what was proved about that."""

import json
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

from hon_dsl import english
from hon_dsl.checks.prover.premises import premises_of
from hon_dsl.checks.prover.proof import Proof
from hon_dsl.checks.prover.proving import proof_of
from hon_dsl.diagnostics.wording import listing, spaced
from hon_dsl.english import Sentence, endings
from hon_dsl.english.context import Context
from hon_dsl.english.phrases import joined, sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Fact, notes
from hon_dsl.model.types import SIDE, YES_NO
from hon_dsl.runtime.endings.facts import in_words
from hon_dsl.syntax import ast

from .formulas import (
    caption_of,
    derivation,
    endings_data,
    facts_of,
    limits_of,
    optional_facts,
    scores_of,
    victory_lines,
)


class Line(NamedTuple):
    winner: str
    result: str
    condition: english.Phrase
    errata: list[str]
    is_unreachable: bool
    is_shared: bool = False
    """Whether it is one side's part of a line for all, which the table says only once."""
    for_all: tuple[str, english.Phrase] | None = None
    """That result and its condition, on the first of its parts."""


class Ending(NamedTuple):
    at_once: bool
    words: english.Phrase
    errata: list[str]


class FormFact(NamedTuple):
    word: str
    label: str
    bounds: tuple[int, int] | None
    limits: tuple[int | None, int | None] | None
    allowed: str
    choices: list[tuple[str, str]]
    """Each answer and its caption, unless it is a number."""
    is_derived: bool
    is_computed: bool
    is_optional: bool
    meaning: english.Phrase
    """Its author's sentence, or else its formula in words, if it has one."""


@dataclass
class Victory:
    endings: list[Ending]
    lines: list[Line]
    has_tiers: bool
    facts: list[FormFact]
    scores: list[str]
    assumptions: list[english.Phrase]
    proof: Proof | None
    premises: list[english.Phrase | FormFact]
    """The assumptions and the ranges that the proof needs, and that the rules could break."""
    data: str
    """The endings as JSON, for the "Who won?" form."""


def victory_of(model: Model, scenario: Definition) -> Victory:
    proof, lines = proof_of(model, scenario), victory_lines(scenario)
    unreachable = {each.line for each in proof.unreachable} if proof else set()
    firsts = {each.span: each for each in reversed(lines)}
    return Victory(
        [ending_of(model, scenario, it) for it in ast.only(ast.Ends, scenario.body)],
        [
            line_of(model, scenario, it, is_unreachable=it in unreachable)._replace(
                is_shared=_is_shared(it),
                for_all=_for_all(model, scenario, it) if firsts[it.span] is it else None,
            )
            for it in lines
        ],
        any(line.tier for line in lines),
        [
            _form_fact(model, fact)
            for fact in facts_of(model, scenario)
            if not isinstance(fact.node, ast.Verdict)
        ],
        [f"“{caption_of(model, each)}”" for each in scores_of(model, scenario)],
        [_assumption(model, scenario, it) for it in ast.only(ast.Assume, scenario.body)],
        proof,
        [
            _form_fact(model, model.meaning(it.name, Fact))
            if isinstance(it, ast.Fact)
            else _assumption(model, scenario, it)
            for it in (premises_of(model, proof) if proof and proof.gives_one_result else ())
        ],
        json.dumps(endings_data(model, scenario), separators=(",", ":")),
    )


def line_of(
    model: Model, scenario: Definition, line: ast.VictoryLine, *, is_unreachable: bool = False
) -> Line:
    return Line(
        line.winner.text,
        english.result(line.winner.text, line.tier),
        english.victory_condition(model, scenario.parts[0], line).words,
        _errata(model, scenario, line),
        is_unreachable,
    )


def _is_shared(line: ast.VictoryLine) -> TypeGuard[ast.Ranked]:
    return isinstance(line, ast.Ranked) and not notes(line.body, "text")


def _for_all(
    model: Model, scenario: Definition, line: ast.VictoryLine
) -> tuple[str, english.Phrase] | None:
    if not _is_shared(line):
        return None
    result = f"{line.tier.text.capitalize()} victory" if line.tier else "Victory"
    words = english.contest(model, scenario.parts[0], line)
    teams = (listing(map(english.side_name, each)) for each in scenario.teams.values())
    together = (sentence(f"{each} count as one side, and add theirs up") for each in teams)
    return result, _run_on([sentence("a side gets this if ", words), *together])


def ending_of(model: Model, scenario: Definition, line: ast.Ends) -> Ending:
    # An author's sentence is about its own line, so the order of the checks is added to it.
    written = _written(model, scenario, line)
    said = (
        [*written, *endings.precedence(scenario, line)]
        if written
        else endings.ending(_context(model, scenario), line)
    )
    return Ending(line.keyword.text == "at once", _run_on(said), _errata(model, scenario, line))


def _assumption(model: Model, scenario: Definition, line: ast.Assume) -> english.Phrase:
    written = _written(model, scenario, line)
    return _run_on(written or endings.ending(_context(model, scenario), line))


def _form_fact(model: Model, fact: Fact) -> FormFact:
    assert isinstance(fact.node, ast.Fact)
    label, formula = caption_of(model, fact), fact.node.formula
    said = _written(model, fact.owner, fact.node)
    if formula and not (said or isinstance(fact.node, ast.Mirror | ast.Verdict)):
        words = english.expression(model, fact.owner.parts[0], formula)
        said = [sentence(f"“{label}” is ", "true if " * (fact.type is YES_NO), words)]
    caption = english.side_name if fact.type is SIDE else lambda it: spaced(it).capitalize()
    choices = [(each, caption(each)) for each in fact.names or ("yes", "no")]
    return FormFact(
        fact.word,
        label,
        fact.bounds,
        limits_of(fact),
        in_words(fact.bounds, [it if fact.type is SIDE else it.lower() for _, it in choices]),
        choices,
        bool(derivation(fact)),
        fact.is_query and not fact.state,
        fact in optional_facts(model, fact.owner),
        _run_on(said),
    )


def _written(
    model: Model, scenario: Definition, line: ast.Ends | ast.Assume | ast.Fact
) -> list[Sentence]:
    """Its author's sentences. Without any, these lines are put into words however long."""
    return [Sentence((_context(model, scenario).text(it),)) for it in notes(line.body, "text")]


def _errata(model: Model, scenario: Definition, line: ast.Ends | ast.VictoryLine) -> list[str]:
    return [_context(model, scenario).text(each) for each in notes(line.body, "erratum")]


def _context(model: Model, scenario: Definition) -> Context:
    return Context(model, scenario.pack, scenario.parts[0])


def _run_on(sentences: list[Sentence]) -> english.Phrase:
    return joined(" ", (each.words for each in sentences))
