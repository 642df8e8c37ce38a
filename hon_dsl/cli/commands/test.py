from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import common
from hon_dsl.cli.mutation_report import show_missed_changes
from hon_dsl.cli.progress import Progress
from hon_dsl.diagnostics.render import excerpt, printable

if TYPE_CHECKING:
    from hon_dsl.examples import Failure


@click.command(epilog="Example: hon test my-scenario.hon")
@click.argument("path", required=False, type=common.EXISTING)
@click.option("--full-trace", is_flag=True, help="Do not shorten the trace of a failed example.")
@click.option("--mutate", is_flag=True, help="Then list the small changes that no example notices.")
@click.option(
    "--sample", type=click.IntRange(min=1), metavar="N", help="Try only N of those changes."
)
@click.option("--seed", type=int, metavar="N", help="Picks the sample. The default is 0.")
@common.strict_option
@common.packs_option
def test(
    path: Path | None,
    full_trace: bool,
    mutate: bool,
    sample: int | None,
    seed: int | None,
    strict: bool,
    search: tuple[Path, ...],
) -> None:
    """Run every example through the generated handlers."""
    if not mutate and (sample, seed) != (None, None):
        raise click.UsageError("--sample and --seed go with --mutate.")
    project = common.compiled([path], search)
    common.stop_on_errors(project, "No example was run.", strict=strict)
    passed = failed = 0
    with Progress("Compiling the examples...") as progress:
        for outcome in project.test():
            if outcome.failure:
                failed += 1
                progress.clear()
                click.echo(
                    failure_as_text(outcome.example.name, outcome.failure, full_trace) + "\n"
                )
            else:
                passed += 1
            progress.show(f"{passed} passed, {failed} failed so far")
    common.say(f"{passed} passed, {failed} failed")
    if failed:
        raise SystemExit(1)
    if mutate:
        show_missed_changes(project, sample, seed or 0)


def failure_as_text(name: str, failure: "Failure", full_trace: bool = False) -> str:
    from hon_dsl.examples.reporting import trace_of

    steps = trace_of(failure, full=full_trace)
    details = [
        f"  expected: {failure.expected}",
        *f"  happened: {failure.happened}".split("\n"),
        *(["  trace:"] if steps else []),
        *(f"    {each}" for each in steps),
    ]
    lines = [
        f'{printable(str(failure.span))}: {common.paint("failed", "error")}: "{printable(name)}"',
        *excerpt(failure.span, "error", common.paint),
        *map(printable, details),
    ]
    return "\n".join(lines)
