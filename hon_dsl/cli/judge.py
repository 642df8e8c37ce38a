import re
from pathlib import Path

import click

from hon_dsl.diagnostics.escaping import json_text, printable
from hon_dsl.runtime import FactError, UnknownNameError, VictoryError

from . import common

_YES_NO = {"yes": True, "no": False, "true": True, "false": False}


@click.command(epilog='Example: hon judge "The Old Mill" crossed=3 lost=1 bridge_down=yes')
@click.argument("scenario")
@click.argument("facts", nargs=-1, metavar="[FACT=VALUE]...")
@click.option(
    "--path", type=common.EXISTING, help="The pack, or folder of packs, that has the scenario."
)
@common.format_option("text", "json")
@common.packs_option
def judge(
    scenario: str,
    facts: tuple[str, ...],
    path: Path | None,
    output_format: str,
    search: tuple[Path, ...],
) -> None:
    """Say who won, from the facts at the end of a turn."""
    given = _parsed(facts)
    project = common.project_at([path] if path else [], search, or_bundled=True)
    if not project.compiles:
        common.need_sound(project, "Nothing was judged.")
    with project.rulebook() as rules:
        try:
            result = rules.judge(scenario, **given)
        except (FactError, UnknownNameError) as error:
            common.fail(str(error), 2)
        except VictoryError as error:
            common.fail(f"{error.where}: error[{error.code}]: {error.args[0]}")
    if output_format == "json":
        verdict = {"winner": result and result.winner, "tier": result and result.tier}
        click.echo(json_text(verdict, indent=None))
    else:
        click.echo(printable(str(result or "play goes on")))


def _parsed(facts: tuple[str, ...]) -> dict[str, int | bool]:
    given: dict[str, int | bool] = {}
    for fact in facts:
        word, equals, value = (each.strip().lower() for each in fact.partition("="))
        if not equals:
            common.fail(f"`{fact}` is not a fact. Write it like crossed=3, with no spaces.", 2)
        if word in given:
            common.fail(f"{word} is given twice.", 2)
        if value in _YES_NO:
            given[word] = _YES_NO[value]
        elif re.fullmatch("[-+]?[0-9]{1,30}", value):
            given[word] = int(value)
        else:
            common.fail(f"{word} cannot be `{value}`. A fact is a whole number, yes or no.", 2)
    return given
