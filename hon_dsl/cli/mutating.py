"""The output of `hon test --mutate`."""

import sys
from collections import Counter

import click

import hon_dsl
from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.render import excerpt, printable

from . import common

_LOG_EVERY = 100


def show_missed_changes(project: "hon_dsl.Project", sample: int | None, seed: int) -> None:
    count, verdicts = project.mutate(sample, seed)
    common.say(f"Trying {plural(count, 'change')}.")
    tally: Counter[str] = Counter()
    at_terminal = sys.stderr.isatty()
    for done, (mutant, verdict) in enumerate(verdicts, 1):
        tally[verdict] += 1
        if at_terminal:
            click.echo(f"\r{' ' * 40}\r", nl=False, err=True)
        if verdict == "missed":
            label = common.paint("missed", "warning")
            click.echo(f"{printable(str(mutant.span))}: {label}: {mutant.description}")
            click.echo("\n".join(excerpt(mutant.span, "warning", common.paint)))
        if done < count and (at_terminal or done % _LOG_EVERY == 0):
            click.echo(f"{done} of {count} tried", nl=not at_terminal, err=True)
    counted = tally["caught"] + tally["missed"]
    share = f" ({tally['caught'] * 1000 // counted / 10}%)" if counted else ""
    common.say(
        f"The examples caught {tally['caught']} of {plural(counted, 'change')}{share}. "
        f"The checker rejected {tally['rejected']} more."
    )
