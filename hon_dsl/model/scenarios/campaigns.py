"""A campaign's scenarios, what it carries between them, and how it is decided."""

from hon_dsl.diagnostics import codes, listing
from hon_dsl.model.expressions import check, unchecked
from hon_dsl.model.names import Names
from hon_dsl.model.namespace import Namespace
from hon_dsl.model.node_queries import steps_in
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.steps import check_step
from hon_dsl.model.symbols import Definition, Member, Side
from hon_dsl.model.types import SIDE
from hon_dsl.syntax import ast

from .endings import check_endings, declare_fact
from .lines import declare_sides

_OnStates = (
    ast.Change | ast.Remove | ast.Let | ast.State | ast.Conditional | ast.ForEach | ast.Repeat
    | ast.Note | ast.Broken
)  # fmt: skip


def scenarios_of(names: Names, campaign: Definition) -> frozenset[Definition]:
    found = (names.model.meanings.get(line.scenario) for line in ast.only(ast.Play, campaign.body))
    return frozenset(filter(None, found))


def declare_campaign(scope: Scope, campaign: Definition, lines: list[ast.Member]) -> None:
    for sides in ast.only(ast.Sides, lines):
        declare_sides(scope, campaign, sides)
    for fact in ast.only(ast.Fact, lines):
        declare_fact(scope, campaign, fact)
    plays = ast.only(ast.Play, lines)
    found = (scope.names.peek(scope.pack, it.scenario, _scenarios(scope)) for it in plays)
    for scenario in filter(None, found):
        words = (it for line in ast.only(ast.Sides, scenario.body) for it in line.names)
        teams = (line.name for line in ast.only(ast.Team, scenario.body))
        for name in (*words, *teams):
            campaign.sides.setdefault(name.text, Side(name.text, None, name, SIDE))
    # A game's winner may be this too.
    campaign.sides["draw"] = Side("draw", type=SIDE)


def _scenarios(scope: Scope) -> Namespace[Definition]:
    return scope.names.definitions["scenario"]


def check_campaign(scope: Scope, campaign: Definition, lines: list[ast.Member]) -> None:
    plays = ast.only(ast.Play, lines)
    if not plays and not ast.only(ast.Broken, lines):
        message = "This campaign has no scenarios."
        scope.report(codes.MISSING, campaign.span, message, 'Add lines like `play "The Ford"`.')
    played: set[Definition] = set()
    scope = scope.but(played=played, read_only_as="A campaign")
    for line in plays:
        check_notes(scope, line.body, "game")
        scenario = scope.names.definition(scope.pack, line.scenario, "scenario")
        if scenario is None:
            continue
        scope.depend(scenario, "mentions", line)
        # A side that the campaign only borrows is the scenario's own, to whatever renames it.
        own = (it.text for each in ast.only(ast.Sides, lines) for it in each.names)
        campaign.sides |= {it: scenario.sides[it] for it in sorted(scenario.sides.keys() - own)}
        _check_inputs(scope, scenario, line)
        played.add(scenario)
        _check_steps(scope, line)
        _check_winners(scope, campaign, scenario, line)
    _check_verdict(scope, campaign, lines)


def _check_steps(scope: Scope, line: ast.Play) -> None:
    for step in (each for each in line.body if not isinstance(each, ast.Note)):
        if stray := next(filter(_needs_a_game, steps_in([step])), None):
            message = "Between its games, a campaign can only change its own states."
            advice = "Use `set`, `add`, `subtract`, `let`, `if` and `for each`, with no `until`."
            scope.report(codes.MISPLACED, stray.span.first_line, message, advice)
            return
        scope = check_step(scope, step)


def _needs_a_game(step: ast.Step) -> bool:
    return not isinstance(step, _OnStates) or any(
        getattr(step, it, None) for it in ("lifetime", "deck")
    )


def _check_winners(
    scope: Scope, campaign: Definition, scenario: Definition, line: ast.Play
) -> None:
    """A win for someone who is not one of the campaign's sides would silently count for nothing."""
    strangers = [each for each in scenario.contenders if each not in campaign.contenders]
    choices = (it for it in line.walk() if isinstance(it, ast.AnySides | ast.ChangeOfAnySides))
    words = (it for each in choices for it in ast.only(ast.Word, each.condition.walk()))
    if (read := next((it for it in words if it.text == "winner"), None)) is None:
        return
    for team, sides in scenario.teams.items():
        if not set(sides).isdisjoint(campaign.contenders):
            message = f"`{team}` can win {scenario} as a team, and so is one side of this campaign."
            advice = (
                f"In its `sides`, write `{team}` in place of {listing(f'`{it}`' for it in sides)}."
            )
            scope.report(codes.MISPLACED, read, message, advice)
            return
    if strangers:
        message = f"`{strangers[0]}` can win {scenario}, but is not a side of this campaign."
        scope.report(codes.UNKNOWN_NAME, read, message, f"Add `{strangers[0]}` to its `sides`.")


def _check_verdict(scope: Scope, campaign: Definition, lines: list[ast.Member]) -> None:
    tables = ast.only(ast.Victory, lines)
    for decider in ast.only(ast.DecidedBy, lines):
        scenario = scope.names.definition(scope.pack, decider.scenario, "scenario")
        if tables:
            message = "This campaign has a `victory` table, so one game cannot decide it too."
            scope.report(codes.MISPLACED, decider, message, "Remove this line, or the table.")
        elif scenario and scenario not in (scope.played or ()):
            message = f"This campaign does not play {scenario}."
            scope.report(codes.UNKNOWN_NAME, decider.scenario, message, "Add a `play` line for it.")
    endings = [each for each in lines if isinstance(each, ast.EndingLine)]
    check_endings(scope, campaign, endings)
    for line in (each for each in endings if not isinstance(each, ast.Mirror)):
        fact = scope.model.meanings.get(line.name) if isinstance(line, ast.Fact) else None
        if not tables and not ast.only(ast.Broken, lines):
            message = "This line goes with a `victory` table, and the campaign has none."
            scope.report(codes.MISPLACED, line.span.first_line, message, "Add one, or remove this.")
        elif fact and (fact.is_query or not fact.node.formula):
            message = "A campaign's fact is worked out from its states, and from nothing else."
            advice = "Make it a `state`, and change it under a `play` line."
            scope.report(codes.MISPLACED, line.span.first_line, message, advice)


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
            word, _, team = each.name.text.partition(".")
            if team in scenario.teams and f"{word}.{scenario.teams[team][0]}" in inputs:
                message = f"Each side of `{team}` has its own `{word}` in {scenario}."
                advice = (
                    f"Give them one by one, as in `with {word}({scenario.teams[team][0]}) = …`."
                )
                scope.report(codes.TYPE_MISMATCH, each.name, message, advice)
                continue
            scope.names.report_unknown(
                scope.pack, each.name, f"input of {scenario}", inputs, advice
            )
            unchecked(scope, [each.value])
