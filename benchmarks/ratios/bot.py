"""Whole games, by the bot of the tests."""

import hon_dsl

from .measuring import of_call


def games_a_second() -> str:
    from support.bot.books import INPUTS
    from support.bot.coverage import Coverage
    from support.bot.playing import Style, Tally, play

    with hon_dsl.check().rulebook() as rules:
        tally = Tally(Coverage(rules))
        seconds = of_call(lambda: [play(rules, each, 1, Style(), tally) for each in INPUTS])
    return (
        f"The bot played {len(INPUTS) / seconds:.1f} games a second, or "
        f"{tally.actions.total() / seconds:.0f} actions, checking and replaying each game."
    )
