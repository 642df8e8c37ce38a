"""The rules of a scenario, in as many words as the players need at the table."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hon_dsl import english
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, notes
from hon_dsl.syntax import ast

from ..contents import alphabetical
from .armies import arguments_in_words
from .in_play import InPlay, parts_in_force


class Summary(NamedTuple):
    definition: Definition
    arguments: list[tuple[str, str]]
    """Each parameter of a rule, and what this scenario supplies for it."""
    texts: list[str]
    exact: list[english.Sentence]
    """The generated sentences of the blocks whose author wrote no text."""


@dataclass
class Rules:
    own: list[english.Sentence]
    special: list[Summary]
    fielded: list[Summary]
    """Abilities, options and cards."""
    general: list[Definition]


def rules_of(model: Model, scenario: Definition, rules: InPlay) -> Rules:
    users = (part for it in (scenario, *rules.special) for part in parts_in_force(it, scenario))
    supplied = {
        model.meanings[reference.name]: arguments_in_words(model, reference.arguments)
        for part in users
        for line in ast.only(ast.Uses, part.body)
        for reference in line.references
        if line.keyword.text == "rule"
    }

    def summary(definition: Definition) -> Summary:
        texts, exact = [], []
        for part in parts_in_force(definition, scenario):
            if written := notes(part.body, "text"):
                texts += [model.filled_in(each, part.pack, part) for each in written]
            else:
                exact += english.exact_rule(model, part)
        words = (each.word.replace("_", " ") for each in definition.parameters)
        arguments = list(zip(words, supplied.get(definition, ()), strict=False))
        return Summary(definition, arguments, texts, exact)

    # The checklist has the inputs.
    lines = tuple(line for line in scenario.body if isinstance(line, ast.Hook | ast.Action))
    own = replace(scenario.parts[0], node=replace(scenario.node, body=lines))
    return Rules(
        english.exact_rule(model, own),
        [summary(each) for each in alphabetical(rules.special) if each.kind == "rule"],
        [summary(each) for each in alphabetical(rules.special) if each.kind != "rule"],
        alphabetical(rules.general),
    )
