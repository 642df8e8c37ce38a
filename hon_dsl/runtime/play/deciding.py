"""How a game in progress comes by its facts, and ends by them."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, TypeVar

from ..endings.fact_sheet import FactSheet, Outcome
from ..endings.facts import Fact, UnreportedError
from ..endings.overruns import read_endings
from ..errors import FactError, RefusedError
from ..showing import spoken
from ..state.progress import Message
from . import questions
from .context import Context
from .failures import Explained

T = TypeVar("T")

# What a search pays to try a fact that looks at the game.
_A_TRIAL = 5
_STEPS_A_UNIT = 10


def fact_sheet(game: Context, *, may_ask: bool = True) -> FactSheet:
    def query(fact: Fact[Any], sheet: FactSheet) -> Any:
        assert fact.query
        outer, steps = game.sheet.value, game.steps_left
        game.sheet.swap(sheet)
        try:
            with Explained():
                return fact.query(game, game.progress.scenario)
        finally:
            game.sheet.swap(outer)
            if sheet.paid_by:
                sheet.paid_by(_A_TRIAL + (steps - game.steps_left) // _STEPS_A_UNIT)
                game.steps_left = steps

    def ask(fact: Fact[Any], options: Sequence[Any]) -> Any:
        answer = questions.ask(
            game, "fact", None, fact.label or fact.word, options, about=fact.word
        )
        game.progress.reported = {**game.progress.reported, fact.word: answer}
        game.progress.just_asked += (fact.word,)
        return answer

    clock = {"turn": game.clock.turn} | ({"part": game.clock.part} if game.endings.parts else {})
    return FactSheet(
        game.endings, {**game.progress.reported, **clock}, query, ask if may_ask else None
    )


def read_fact(game: Context, fact: Fact[T]) -> T:
    """A sheet keeps what it has worked out, so the memo cannot see what a fact has read."""
    sheet = game.sheet.get()
    value: T = game.memo.look(lambda: (sheet or fact_sheet(game))[fact.word])
    game.memo.revision.get()
    game.occasion.get()
    return value


def known_fact(game: Context, word: str) -> Any:
    """A fact that needs no question to the players."""
    try:
        return fact_sheet(game, may_ask=False)[word]
    except UnreportedError:
        raise FactError(f"Only the players know {word}, and they have not reported it.") from None


def take_report(game: Context, facts: Mapping[str, Any]) -> None:
    if game.progress.result:
        raise RefusedError(f"The game is over: {game.progress.result}")
    for written, value in facts.items():
        fact = game.endings.fact(written)
        if not fact.is_reported:
            raise FactError(f"{fact.word} is computed, so it cannot be reported.")
        fact.check(value)
        game.progress.reported = {**game.progress.reported, fact.word: value}
    sheet = fact_sheet(game, may_ask=False)
    for group in sheet.unfit_groups():
        if broken := sheet.broken_assumption(each.formula for each in sheet.binding(group)):
            raise FactError(f"These facts are impossible: {sheet.breach(broken)}.")


def forget_answers(game: Context) -> None:
    """An answer stands for the rest of its action. A campaign reads those that ended the game."""
    progress = game.progress
    if progress.just_asked and not progress.result:
        _forget(game, progress.just_asked)
    progress.just_asked = ()


def _forget(game: Context, words: Container[str]) -> None:
    reported = game.progress.reported.items()
    game.progress.reported = {word: answer for word, answer in reported if word not in words}


def forget_stale_reports(game: Context) -> None:
    """What play has since made impossible is asked for again."""
    if game.progress.reported and game.endings.assumptions:
        _forget(game, fact_sheet(game, may_ask=False).stale_words())


def decide(game: Context, question: Callable[[FactSheet], Outcome]) -> Outcome:
    """Reads the endings, and ends the game if they say so."""
    outcome, sheet, capped = read_endings(fact_sheet(game), question)
    if outcome.result:
        for word, value in capped.items():
            said = f"The victory table does not cover {word} = {spoken(value)}"
            told = Message(None, f"{said}, so that counts as {sheet[word]}.", game.clock.turn)
            game.progress.messages += (told,)
        game.progress.result = outcome.result
    return outcome
