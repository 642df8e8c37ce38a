"""Plays many seeded games and reports on them. From tests/: `python -m support.bot --games 100`."""

import gc
import sys
import traceback

import click

import hon_dsl
from hon_dsl.runtime import Game, Rulebook

from .books import CAMPAIGN, CAMPAIGN_SCENARIOS, INPUTS
from .coverage import Coverage
from .playing import RULES, Start, Style, Tally, play
from .report import report

ROUND = 10
FULL = Style(walls=True, patient=True, watched=True, traced_throughout=True)
EVERYTHING = [*(name for name in INPUTS if name not in CAMPAIGN_SCENARIOS), CAMPAIGN]


@click.command()
@click.option("--games", default=10, show_default=True, help="How many of each.")
@click.option("--seed", default=1, show_default=True, help="That of the first game.")
@click.option(
    "--full-every",
    default=5,
    show_default=True,
    help="One seed in so many plays a longer game, traced throughout, at four times the cost.",
)
@click.argument("names", nargs=-1, type=click.Choice([*INPUTS, CAMPAIGN]), metavar="[SCENARIO]...")
def main(games: int, seed: int, full_every: int, names: tuple[str, ...]) -> None:
    """Plays the named scenarios or campaign. With none: the campaign and the other scenarios."""
    with hon_dsl.check(RULES).rulebook() as rules:
        # Or every collection walks the whole compiled model.
        gc.freeze()
        gc.set_threshold(50_000)
        tallies = {name: Tally(Coverage(rules)) for name in INPUTS}
        for number in range(1, games + 1):
            own_seed = seed + number - 1
            style = (
                FULL
                if (own_seed - 1) % full_every == 0
                else Style(walls=own_seed % 2 == 1, watched=True)
            )
            for name in names or EVERYTHING:
                if name == CAMPAIGN:
                    _campaign(rules, own_seed, style, tallies)
                else:
                    _attempt(rules, name, own_seed, style, tallies[name])
            if number % ROUND == 0 or number == games:
                click.echo(f"\nAfter {number} of {games}:\n{report(tallies)}")
    sys.exit(any(tally.failures for tally in tallies.values()))


def _campaign(rules: Rulebook, seed: int, style: Style, tallies: dict[str, Tally]) -> None:
    campaign = rules.campaign(CAMPAIGN)
    for scenario in CAMPAIGN_SCENARIOS:
        # After a failure there is nothing to carry over, so the rest are played alone.
        start = campaign.start_next if campaign.next_scenario == scenario else None
        game = _attempt(rules, scenario, seed, style, tallies[scenario], start)
        if game and start:
            campaign.finish(game)


def _attempt(
    rules: Rulebook,
    scenario: str,
    seed: int,
    style: Style,
    tally: Tally,
    start: Start | None = None,
) -> Game | None:
    try:
        return play(rules, scenario, seed, style, tally, start)
    except Exception as error:
        cause = " ".join("".join(traceback.format_exception_only(error)).split())
        tally.failures.append(f"seed {seed}{' of the campaign' if start else ''}: {cause}")
        click.echo(f"{scenario} failed with {tally.failures[-1]}", err=True)
        return None


if __name__ == "__main__":
    main()
