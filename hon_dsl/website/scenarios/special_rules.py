"""The rules of a scenario, in as many words as the players need at the table."""

from dataclasses import dataclass
from typing import NamedTuple

from hon_dsl.model import Model
from hon_dsl.model.model import BLANK
from hon_dsl.model.symbols import Definition, notes

from .placement import Item, Placed
from .uses import Use


class Summary(NamedTuple):
    definition: Definition
    arguments: list[tuple[str, str]]
    """What this scenario supplies for each parameter that the texts do not show."""
    texts: list[str]
    exact: list[Item]
    """The sentences of the blocks that have no opening text."""


@dataclass
class Rules:
    own: list[Item]
    special: list[Summary]
    fielded: list[Summary]
    """Abilities, options and cards."""
    general: list[Definition]


def rules_of(model: Model, uses: list[Use], placed: Placed) -> Rules:
    def summary(use: Use) -> Summary:
        written = [(text, part) for part in use.parts for text in notes(part.body, "text")]
        shown = {word.lower() for text, _ in written for word in BLANK.findall(text)}
        blanks = (it.word for it in use.definition.parameters if it.word not in use.words)
        given = {word: it for word, it in use.words.items() if word not in shown}
        given |= dict.fromkeys(blanks, "in brackets after its name")
        return Summary(
            use.definition,
            [(word.replace("_", " "), it) for word, it in given.items()],
            [model.filled_in(text, part.pack, part, use.words) for text, part in written],
            placed.rules.get(use, []),
        )

    def with_role(role: str) -> list[Use]:
        return [use for use in uses if use.role == role and not use.is_bookkeeping]

    # A name alone would look like a rule that had lost its words.
    summaries = ((use, summary(use)) for use in with_role("special"))
    special = [
        it
        for use, it in summaries
        if it.texts or it.exact or it.arguments or use not in placed.elsewhere
    ]
    return Rules(
        [item for use in with_role("scenario") for item in placed.rules.get(use, [])],
        special,
        [summary(use) for use in with_role("fielded")],
        list(dict.fromkeys(use.definition for use in with_role("general"))),
    )
