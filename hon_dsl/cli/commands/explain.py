import re

import click

from hon_dsl.cli import common, tab_suggestions
from hon_dsl.diagnostics import did_you_mean
from hon_dsl.diagnostics.render import code_as_text


@click.command(epilog="Example: hon explain unknown-name")
@click.argument("code", required=False, shell_complete=tab_suggestions.codes)
def explain(code: str | None) -> None:
    """Say what an error or a warning means, or list them all."""
    from hon_dsl.checks import all_codes

    codes = all_codes()
    if code is None:
        width = max(map(len, codes))
        for each in codes.values():
            click.echo(f"{each.word:<{width}}  {each.severity:<7}  {each.summary}")
        return
    # People paste `error[unknown-name]:` whole.
    word = "-".join(re.findall(r"[^\W_]+", code.rpartition("[")[2].lower()))
    if word not in codes:
        advice = did_you_mean(word, codes) or "`hon explain` lists them."
        common.fail(f"There is no code called `{code}`. {advice}", 2)
    click.echo(code_as_text(codes[word]))
