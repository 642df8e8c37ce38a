"""A campaign's scenarios, and what it carries between them."""

from hon_dsl.diagnostics import codes
from hon_dsl.model.expressions import check, unchecked
from hon_dsl.model.names import Names
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Definition, Member, Side
from hon_dsl.model.types import SIDE
from hon_dsl.syntax import ast


def scenarios_of(names: Names, campaign: Definition) -> frozenset[Definition]:
    found = (names.model.meanings.get(line.scenario) for line in ast.only(ast.Play, campaign.body))
    return frozenset(filter(None, found))


def check_campaign(scope: Scope, campaign: Definition, lines: list[ast.Member]) -> None:
    plays = ast.only(ast.Play, lines)
    if not plays and not ast.only(ast.Broken, lines):
        message = "This campaign has no scenarios."
        scope.report(codes.MISSING, campaign.span, message, 'Add lines like `play "The Ford"`.')
    # A game's winner may be this too.
    campaign.sides["draw"] = Side("draw", type=SIDE)
    played: dict[Definition, ast.Play] = {}
    for line in plays:
        check_notes(scope, line.body, "game")
        scenario = scope.names.definition(scope.pack, line.scenario, "scenario")
        if scenario is None:
            continue
        scope.depend(scenario, "mentions", line)
        campaign.sides |= scenario.sides
        _check_inputs(scope.but(played=played, read_only_as="A campaign"), scenario, line)
        if played.setdefault(scenario, line) is not line:
            scope.names.report_duplicate(
                f"The {scenario}", line.scenario, played[scenario].scenario.span
            )
    for decider in ast.only(ast.DecidedBy, lines):
        scenario = scope.names.definition(scope.pack, decider.scenario, "scenario")
        if scenario and scenario not in played:
            message = f"This campaign does not play {scenario}."
            scope.report(codes.UNKNOWN_NAME, decider.scenario, message, "Add a `play` line for it.")


def _check_inputs(scope: Scope, scenario: Definition, line: ast.Play) -> None:
    members = scenario.members.items()
    inputs = {word: it for word, it in members if isinstance(it, Member) and it.role == "input"}
    given: dict[str, ast.Assignment] = {}
    for each in line.inputs or ():
        scope.check_plain(each.name)
        if (first := given.setdefault(each.name.text, each)) is not each:
            scope.names.report_duplicate(f"`{each.name.text}`", each.name, first.name.span)
        if each.name.text in inputs and not each.arguments:
            scope.model.meanings[each.name] = inputs[each.name.text]
            check(scope, each.value, inputs[each.name.text].type, f"`{each.name.text}`")
        else:
            advice = "Declare it there with `input`."
            scope.names.report_unknown(
                scope.pack, each.name, f"input of {scenario}", inputs, advice
            )
            unchecked(scope, [each.value])
