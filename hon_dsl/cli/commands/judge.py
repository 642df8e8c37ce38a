from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import common, questions, tab_suggestions
from hon_dsl.diagnostics.escaping import json_text, printable
from hon_dsl.runtime import FactError, UnknownNameError, VictoryError

if TYPE_CHECKING:
    from hon_dsl.compilation import Compilation
    from hon_dsl.runtime import Result
    from hon_dsl.runtime.names import Name


@click.command(epilog='Example: hon judge "The Old Mill" crossed=3 lost=1 bridge_down=yes')
@click.argument("scenario", shell_complete=tab_suggestions.scenarios)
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
    """Say who won, from the facts at the end of a turn.

    At a terminal, it asks for the facts that are needed and were not given.
    """
    from hon_dsl.authoring.next_fact import Enquiry
    from hon_dsl.compilation import Compilation

    given = _parsed(facts)
    project = common.usable(path, search, "Nothing was judged.")
    if path is None and not _has(project, scenario) and _has(bundled := Compilation.of(), scenario):
        common.say("This is from a bundled pack that yours does not require.")
        project = bundled
    with project.rulebook() as rules:
        try:
            name = rules._index.find(scenario, ("scenario",))
            may_ask = output_format == "text" and questions.can_ask()
            enquiry = (
                Enquiry(rules._index.endings[name], rules._index.scenario(name).layout.turns, given)
                if may_ask
                else None
            )
            if enquiry and not enquiry.is_complete:
                questions.ask_all(enquiry)
                result = enquiry.result()
            else:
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
        if result:
            _say_why(project, name, result)


def _has(project: "Compilation", scenario: str) -> bool:
    from hon_dsl.authoring.lookup import called

    return any(getattr(it, "kind", "") == "scenario" for it in called(project.model, scenario))


def _say_why(project: "Compilation", name: "Name", result: "Result") -> None:
    from hon_dsl.authoring.describing import victory_line
    from hon_dsl.website.scenarios.formulas import victory_lines

    model = project.model
    scenario = next(each for each in model.definitions if each.identity == name)
    for line in victory_lines(scenario):
        if line.span.line == result.line:
            place = f"line {result.line} of {line.span.source.name}"
            common.say(f"Decided by {place}: {victory_line(model, scenario, line)}")


def _parsed(facts: tuple[str, ...]) -> dict[str, int | bool]:
    given: dict[str, int | bool] = {}
    for fact in facts:
        word, equals, value = (each.strip().lower() for each in fact.partition("="))
        if not equals:
            common.fail(f"`{fact}` is not a fact. Write it like crossed=3, with no spaces.", 2)
        if word in given:
            common.fail(f"{word} is given twice.", 2)
        if (meant := questions.value_of(value)) is None:
            common.fail(f"{word} cannot be `{value}`. A fact is a whole number, yes or no.", 2)
        given[word] = meant
    return given
