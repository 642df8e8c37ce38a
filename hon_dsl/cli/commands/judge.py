from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hon_dsl.cli import bundled_scenarios, common, questions, tab_suggestions
from hon_dsl.diagnostics.escaping import json_text, printable
from hon_dsl.runtime import FactError, UnknownNameError, VictoryError
from hon_dsl.runtime.endings import judging
from hon_dsl.runtime.endings.facts import Endings
from hon_dsl.runtime.showing import spoken

if TYPE_CHECKING:
    from hon_dsl.compilation import Compilation
    from hon_dsl.runtime import Result, Rulebook
    from hon_dsl.runtime.names import Name

_Facts = dict[str, int | bool | str]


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

    At a terminal, it asks for the facts that are needed and were not given. A side's own
    fact is written like vp.us=3. SCENARIO may also be a campaign that has a victory table.
    """
    from hon_dsl.authoring.next_fact import Enquiry

    typed = _parsed(facts)
    project = common.usable(path, search, "Nothing was judged.")
    if path is None:
        project = bundled_scenarios.home_of(scenario, project, _has)
    with project.rulebook() as rules:
        try:
            name = rules._index.find_judged(scenario)
            given = _read(rules._index.endings[name], typed)
            is_open_ended = rules._index.endings[name].is_open_ended
            may_ask = output_format == "text" and questions.can_ask()
            enquiry = (
                Enquiry(rules._index.endings[name], rules._index.scenario(name).layout.turns, given)
                if may_ask
                else None
            )
            if enquiry and not enquiry.is_complete:
                questions.ask_all(enquiry)
                result, known = enquiry.result(), enquiry._known
            else:
                result = rules.judge(scenario, **given)
                known = {rules._index.endings[name].fact(it).word: given[it] for it in given}
            known = _with_the_part(rules, name, known)
        except (FactError, UnknownNameError) as error:
            common.fail(str(error), 2)
        except VictoryError as error:
            common.fail(f"{error.where}: error[{error.code}]: {error.args[0]}")
    if output_format == "json":
        verdict = result.as_data() if result else {"winner": None, "tier": None}
        click.echo(json_text(verdict, indent=None))
    else:
        click.echo(printable(str(result or "play goes on")))
        if result:
            for word, score in result.scores:
                click.echo(printable(f"{word} = {spoken(score)}"))
            if is_open_ended:
                common.say("Play can move the last turn, so the game is taken to be over.")
            _say_why(project, name, result, known)


def _has(project: "Compilation", scenario: str) -> bool:
    from hon_dsl.authoring.lookup import called

    return any(getattr(it, "turns", None) for it in called(project.model, scenario))


def _with_the_part(rules: "Rulebook", name: "Name", known: _Facts) -> _Facts:
    """Adds the part, if these facts end the game in only one."""
    endings, turns = rules._index.endings[name], rules._index.scenario(name).layout.turns
    if "part" in known or not endings.parts:
        return known
    parts = []
    for part in range(1, len(turns) + 1):
        with suppress(FactError, VictoryError):
            parts += [part] if judging.judge(endings, turns, known | {"part": part}) else []
    return known | {"part": parts[0]} if len(parts) == 1 else known


def _say_why(project: "Compilation", name: "Name", result: "Result", known: _Facts) -> None:
    from hon_dsl.authoring.describing import victory_line
    from hon_dsl.website.scenarios.formulas import victory_lines
    from hon_dsl.website.scenarios.reasons import reasons

    model = project.model
    scenario = next(each for each in model.definitions if each.identity == name)
    for line in victory_lines(scenario):
        if (line.span.line, line.winner.text) == (result.line, result.winner):
            place = f"line {result.line} of {line.span.source.name}"
            common.say(f"Decided by {place}: {victory_line(model, scenario, line)}")
            for reason in reasons(model, scenario, line, known):
                common.say(printable(f"  {reason}"))


def _parsed(facts: tuple[str, ...]) -> dict[str, str]:
    given: dict[str, str] = {}
    for fact in facts:
        word, equals, value = (each.strip().lower() for each in fact.partition("="))
        if not equals:
            common.fail(f"`{fact}` is not a fact. Write it like crossed=3, with no spaces.", 2)
        if word in given:
            common.fail(f"{word} is given twice.", 2)
        given[word] = value
    return given


def _read(endings: Endings, typed: dict[str, str]) -> _Facts:
    given: _Facts = {}
    for word, text in typed.items():
        fact = endings.fact(word)
        given[word] = value = questions.value_of(text, fact.names)
        if isinstance(value, str) and value not in fact.names:
            raise FactError(f"{word} cannot be `{text}`: it is {fact.allowed}.")
    return given
