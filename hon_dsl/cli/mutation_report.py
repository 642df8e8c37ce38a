"""The output of `hon test --mutate`."""

from collections import Counter
from typing import TYPE_CHECKING

import click

from hon_dsl.diagnostics import plural
from hon_dsl.diagnostics.render import excerpt, printable

from . import common
from .progress import counting

if TYPE_CHECKING:
    from hon_dsl.compilation import Compilation

_LOG_EVERY = 100


def show_missed_changes(project: "Compilation", sample: int | None, seed: int) -> None:
    count, verdicts = project.mutate(sample, seed)
    common.say(f"Trying {plural(count, 'change')}.")
    tally: Counter[str] = Counter()
    for mutant, verdict in counting(verdicts, count, "tried", _LOG_EVERY):
        tally[verdict] += 1
        if verdict == "missed":
            label = common.paint("missed", "warning")
            click.echo(f"{printable(str(mutant.span))}: {label}: {mutant.description}")
            click.echo("\n".join(excerpt(mutant.span, "warning", common.paint)))
    counted = tally["caught"] + tally["missed"]
    share = f" ({tally['caught'] * 1000 // counted / 10}%)" if counted else ""
    common.say(
        f"The examples caught {tally['caught']} of {plural(counted, 'change')}{share}. "
        f"The checker rejected {tally['rejected']} more."
    )
