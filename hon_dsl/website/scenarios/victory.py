"""How a scenario ends and who wins, in words, and what was proved about that."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.checks.prover.premises import premises_of
from hon_dsl.checks.prover.proof import Proof
from hon_dsl.checks.prover.proving import proof_of
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Fact
from hon_dsl.syntax import ast

from .formulas import caption_of, derivation, endings_data, facts_of, victory_lines


class Line(NamedTuple):
    winner: str
    result: str
    condition: english.Phrase | None
    is_unreachable: bool


class Ending(NamedTuple):
    at_once: bool
    condition: english.Phrase


class FormFact(NamedTuple):
    word: str
    label: str
    bounds: tuple[int, int] | None
    is_derived: bool
    formula: english.Phrase | None
    is_computed: bool


@dataclass
class Victory:
    endings: list[Ending]
    lines: list[Line]
    has_tiers: bool
    facts: list[FormFact]
    assumptions: list[english.Sentence]
    proof: Proof | None
    premises: list[english.Phrase | FormFact]
    """The assumptions and the ranges that the proof needs, and that the rules could break."""
    data: str
    """The endings as JSON, for the "Who won?" form."""


def victory_of(model: Model, scenario: Definition) -> Victory:
    own, proof, lines = scenario.parts[0], proof_of(model, scenario), victory_lines(scenario)
    unreachable = {each.line for each in proof.unreachable} if proof else set()

    def words(expr: ast.Expr | None) -> english.Phrase | None:
        return english.expression(model, own, expr) if expr else None

    def form_fact(fact: Fact) -> FormFact:
        assert isinstance(fact.node, ast.Fact)
        label, is_derived = caption_of(model, fact), bool(derivation(fact))
        return FormFact(
            fact.word, label, fact.bounds, is_derived, words(fact.node.formula), fact.is_query
        )

    return Victory(
        [
            Ending(line.keyword.text == "at once", english.expression(model, own, line.condition))
            for line in ast.only(ast.Ends, scenario.body)
        ],
        [
            Line(
                it.winner.text,
                english.result(it.winner.text, it.tier),
                words(it.condition),
                it in unreachable,
            )
            for it in lines
        ],
        any(line.tier for line in lines),
        [form_fact(fact) for fact in facts_of(model, scenario)],
        [it.sentence for it in english.said(model, own, ast.only(ast.Assume, scenario.body))],
        proof,
        [
            form_fact(model.meaning(it.name, Fact))
            if isinstance(it, ast.Fact)
            else english.expression(model, own, it.condition)
            for it in (premises_of(model, proof) if proof and proof.gives_one_result else ())
        ],
        json.dumps(endings_data(model, scenario), separators=(",", ":")),
    )
