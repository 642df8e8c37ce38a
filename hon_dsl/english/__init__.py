"""A model to sentences. It takes only lines that have no errors.

An author's own `text` always wins. Without one, a simple line is put into words from its authors'
`reads` phrases and labels, which are filled in or quoted but never inflected. Any other line
gives a `Sentence` that holds its code.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from hon_dsl.model import Model
from hon_dsl.model.symbols import Blueprint, Definition, Example, Part, Symbol
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room

from . import definitions, endings, examples, pieces, vocabulary
from .context import Context
from .definitions import Said, blanks_of, is_hidden
from .endings import result
from .examples import name_in_example
from .names import moment, noun, phase_name, side_name, title_of
from .phrases import Mention, Phrase, Sentence, heading, plain, say
from .steps import instructions

__all__ = [
    "Mention",
    "Phrase",
    "Said",
    "Sentence",
    "blanks_of",
    "carried",
    "clause",
    "exact_rule",
    "expression",
    "heading",
    "is_hidden",
    "moment",
    "name_in_example",
    "noun",
    "phase_name",
    "plain",
    "result",
    "said",
    "say",
    "side_name",
    "starts_with",
    "steps",
    "title_of",
    "victory_condition",
    "word",
    "worked_example",
]


@stack_room()
def said(
    model: Model,
    part: Part,
    lines: Iterable[ast.Member] | None = None,
    arguments: Mapping[str, str] = {},
) -> list[Said]:
    """What some lines of a block say, or all of them. `arguments` has words for its parameters."""
    return [
        each
        for line in (part.body if lines is None else lines)
        for each in definitions.said_by(Context(model, part.pack, part, arguments), line)
    ]


def clause(model: Model, part: Part, line: ast.Member) -> list[Sentence]:
    """The sentences of one line, each under its moment if it has one."""
    return _with_moments(said(model, part, [line]))


def exact_rule(model: Model, part: Part, arguments: Mapping[str, str] = {}) -> list[Sentence]:
    """All that a block does, in the order written."""
    return _with_moments(said(model, part, None, arguments))


def _with_moments(found: list[Said]) -> list[Sentence]:
    sentences: list[Sentence] = []
    for when, same in groupby(found, key=lambda each: each.moment):
        parts = [each.sentence for each in same]
        lead = "at set-up" if isinstance(when, ast.Setup) else when and moment(when)
        sentences += [heading(say(lead), parts)] if lead else parts
    return sentences


@stack_room()
def steps(model: Model, part: Part, line: ast.Clause, block: Sequence[ast.Step]) -> list[Sentence]:
    """Some steps of a clause as instructions, or else the whole clause's code."""
    context = Context(model, part.pack, part)
    context.expect(line)
    return definitions.or_code(line, lambda: instructions(context, block))


@stack_room()
def expression(model: Model, part: Part, expr: ast.Expr) -> Phrase:
    return endings.expression(Context(model, part.pack, part), expr)


@stack_room()
def victory_condition(model: Model, part: Part, line: ast.VictoryLine) -> Sentence:
    return endings.victory_condition(Context(model, part.pack, part), line)


@stack_room()
def contest(model: Model, part: Part, line: ast.Ranked) -> Phrase:
    """What any side has to do to win by that line."""
    return endings.contest(Context(model, part.pack, part), line.origin, "it has")


@stack_room()
def carried(model: Model, part: Part, line: ast.Assignment) -> list[Sentence]:
    return definitions.carried(Context(model, part.pack, part), line)


@stack_room()
def after_the_game(model: Model, part: Part, line: ast.Play) -> list[Sentence]:
    return definitions.after_the_game(Context(model, part.pack, part), line)


def starts_with(model: Model, blueprint: Blueprint) -> list[str]:
    """The attributes that a scenario gives a piece, except those that its counter prints."""
    return [
        plain(pieces.setting(attribute, model.constants[value]))
        for attribute, value in blueprint.settings.items()
        if attribute.pack and not (attribute.is_input or is_hidden(attribute.node))
    ]


@stack_room()
def word(model: Model, symbol: Symbol) -> list[Sentence]:
    """What a value is or what an event does, unless its author's `text` says so."""
    assert symbol.pack
    owner = getattr(symbol, "owner", None)
    part = owner.parts[0] if isinstance(owner, Definition) else None
    return vocabulary.meaning(Context(model, symbol.pack, part), symbol)


@stack_room()
def worked_example(model: Model, example: Example) -> list[Sentence]:
    return list(examples.story(Context(model, example.pack, example.part), example))
