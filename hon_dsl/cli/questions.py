"""Asks the players for the facts of a game."""

import re
import sys
from collections.abc import Container
from typing import TYPE_CHECKING

import click

from hon_dsl.diagnostics.escaping import printable
from hon_dsl.runtime import FactError
from hon_dsl.runtime.endings.facts import in_words

from . import common

if TYPE_CHECKING:
    from hon_dsl.authoring.next_fact import Enquiry, Question

_YES_NO = {"yes": True, "no": False, "true": True, "false": False, "y": True, "n": False}
_ON_THE_CLOCK = {"turn": "The turn that has just ended", "part": "The part being played"}


def can_ask() -> bool:
    """Whether this is a terminal. A script gets an error for a missing fact, and never a wait."""
    return all(each and each.isatty() for each in (sys.stdin, sys.stdout, sys.stderr))


def value_of(written: str, names: Container[str] = ()) -> int | bool | str:
    """Anything but a number, a yes or a no is taken for a term or a side."""
    written = "_".join(written.lower().split())
    if written in names:
        return written
    is_a_number = re.fullmatch("[-+]?[0-9]{1,30}", written)
    return int(written) if is_a_number else _YES_NO.get(written, written)


def ask_all(enquiry: "Enquiry") -> None:
    while question := enquiry.question():
        click.echo(printable(_wording(question)), nl=False, err=True)
        if not (typed := sys.stdin.readline()):
            common.fail(f"\nNothing was judged: {question.fact.word} is missing.", 2)
        value = value_of(typed, question.fact.names) if typed.strip() else question.default
        if not question.fact.takes(value):
            common.say(f"  Type {question.fact.allowed}.")
            continue
        try:
            enquiry.answer(question.fact, value)
        except FactError as error:
            common.say(f"  {error}")


def _wording(question: "Question") -> str:
    fact = question.fact
    label = " ".join(fact.label.split()).rstrip(".?:")
    if question.default is not None:
        return f"{_ON_THE_CLOCK[fact.word]} (1 to {question.default}; Enter for the last): "
    label = label or fact.word.replace("_", " ").capitalize()
    return (
        f"{label}{'' if fact.bounds or fact.names else '?'} ({in_words(fact.bounds, fact.names)}): "
    )
