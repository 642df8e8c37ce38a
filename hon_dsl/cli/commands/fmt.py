from collections import Counter
from collections.abc import Iterator
from difflib import unified_diff
from io import StringIO
from pathlib import Path

import click

from hon_dsl.cli import common, default_path
from hon_dsl.cli.progress import counting
from hon_dsl.diagnostics import Source, plural
from hon_dsl.diagnostics.escaping import printable

_DIFF_ROLES = {"+": "added", "-": "removed", "@": "margin"}


@click.command(epilog="Example: hon fmt my-pack --diff")
@common.paths_argument
@click.option(
    "--check", "only_check", is_flag=True, help="Write nothing, and fail if a file would change."
)
@click.option("--diff", is_flag=True, help="The same, and show each change.")
def fmt(paths: tuple[Path, ...], only_check: bool, diff: bool) -> None:
    """Tidy the spacing and indentation of .hon files."""
    from hon_dsl.authoring.formatting import Formatted, format_files
    from hon_dsl.authoring.rewriting import RewriteError, rewrite

    given = common.or_default(paths)
    count, outcomes = format_files(given)
    if not count:
        common.fail(f"{common.no_files_in(given)}.", 2)
    tally: Counter[str] = Counter()
    for outcome in counting(outcomes, count, "files", log_every=count):
        if isinstance(outcome, Formatted) and outcome.warning:
            common.show([outcome.warning])
        if isinstance(outcome, list):
            common.show(outcome)
            common.say(f"{outcome[0].span.source.path} is left alone until that is mended.\n")
            tally["left alone"] += 1
        elif outcome.text == outcome.source.text:
            tally["already tidy"] += 1
        elif only_check or diff:
            source, text, _ = outcome
            lines = _diff(source, text) if diff else [printable(f"Would tidy {source.path}")]
            click.echo("\n".join(lines))
            tally["to tidy"] += 1
        else:
            try:
                rewrite(outcome.source, outcome.text)
            except RewriteError as error:
                common.say(str(error))
                tally["left alone"] += 1
            else:
                common.say(f"Tidied {outcome.source.path}")
                tally["tidied"] += 1
    order = ("tidied", "to tidy", "already tidy", "left alone")
    summary = ", ".join(f"{tally[each]} {each}" for each in order if tally[each])
    common.say(f"{plural(count, 'file')}{default_path.where(paths)}: {summary}.")
    if unread := default_path.passed_over(paths):
        common.say(unread)
    if tally["left alone"] or tally["to tidy"]:
        raise SystemExit(1)


def _diff(source: Source, text: str) -> Iterator[str]:
    path = Path(source.path).as_posix()
    # `splitlines` would also break at a form feed.
    for line in unified_diff(list(StringIO(source.text)), list(StringIO(text)), path, path):
        # Tabs are kept, since they are often the very change.
        shown = "\t".join(map(printable, line.removesuffix("\n").split("\t")))
        yield common.paint(shown, _DIFF_ROLES[line[0]]) if line[0] in _DIFF_ROLES else shown
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"
