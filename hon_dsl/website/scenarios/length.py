"""Whether a handout needs smaller type to stay on one sheet of paper."""

from collections.abc import Iterable

from hon_dsl.english import Sentence, plain

from .armies import Army
from .checklist import Checklist
from .clock import Clock
from .special_rules import Rules

_LETTERS_IN_A_LINE = 62
_LINES_BESIDE_THE_MAP = 175
"""What two pages hold at the usual size, after a large map, its legend and a victory table."""


def is_crowded(
    notes: Iterable[str], armies: list[Army], checklist: Checklist, clock: Clock, rules: Rules
) -> bool:
    summaries = (*rules.special, *rules.fielded)
    sentences = (
        *checklist.steps,
        *(each for event in clock.events for each in event.sentences),
        *rules.own,
        *(each for summary in summaries for each in summary.exact),
    )
    paragraphs = (
        *notes,
        *(each.label for each in checklist.questions),
        *(" ".join((it.definition.name, *it.texts)) for it in summaries),
        *map(_in_full, sentences),
    )
    lines = sum(len(each) // _LETTERS_IN_A_LINE + 1 for each in paragraphs)
    return lines + max((len(army.rows) for army in armies), default=0) > _LINES_BESIDE_THE_MAP


def _in_full(sentence: Sentence) -> str:
    return " ".join((plain(sentence.words), *map(_in_full, sentence.parts)))
