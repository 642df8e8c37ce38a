"""Tells an author which lines a sheet has to print as code."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.diagnostics import Span
from hon_dsl.english import Sentence
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room

from .sheet import Sheet


class WantedSentence(NamedTuple):
    span: Span
    scenario: Definition
    """The first scenario whose sheet has the line."""
    advice: str

    def __str__(self) -> str:
        span = self.span
        return (
            f"{span.source.path}:{span.line}:{span.column}: note: "
            f'The sheet of "{self.scenario.name}" prints this line as code. {self.advice}'
        )


@stack_room()
def wanted_sentences(
    model: Model, scenarios: Iterable[Definition] | None = None
) -> list[WantedSentence]:
    """The folds that the given packs put on these scenarios' sheets, or on all of their own."""
    if scenarios is None:
        scenarios = (it for it in model.definitions if it.kind == "scenario" and it.pack.given)
    found: dict[ast.Node, WantedSentence] = {}
    for scenario in scenarios:
        for node, advice in _folds(model, scenario):
            found.setdefault(node, WantedSentence(node.span, scenario, advice))
    return sorted(found.values(), key=lambda it: (str(it.span.source.path), it.span.line))


def _folds(model: Model, scenario: Definition) -> Iterator[tuple[ast.Node, str]]:
    sheet = Sheet(model, scenario)
    for sentence, line in sheet.items:
        if line.part.pack.given and _has_code(sentence):
            yield line.node, _advice(line.node, line.use.definition)
    own = scenario.parts[0]
    facts = ast.only(ast.Fact, own.body if own.pack.given else ())
    for said in english.said(model, own, facts):
        if said.sentence.code:
            yield said.line, 'Indent `text "…"` under it, to say how players work it out.'
    for sequel in sheet.sequels:
        if sequel.campaign.pack.given and any(map(_has_code, sequel.changes)):
            yield sequel.line, 'Indent `text "…"` under it, to say what its result changes.'


def _has_code(sentence: Sentence) -> bool:
    return bool(sentence.code) or any(map(_has_code, sentence.parts))


def _advice(node: ast.Member, owner: Definition) -> str:
    if isinstance(node, ast.Clause):
        return 'Add `text "…"` to its block, or `bookkeeping` if players need not see it.'
    if hasattr(node, "body"):
        return 'Indent `text "…"` under it.'
    return f'Add `text "…"` among the lines of the {owner.kind}, to say what all of it does.'
