"""What a campaign carries into each game, and the steps that follow it."""

from hon_dsl.diagnostics import Span
from hon_dsl.model.symbols import Definition, Member, Part
from hon_dsl.syntax import ast

from .clauses import GAME
from .escaping import snake
from .function import Function
from .references import References, call, dict_of
from .steps import Steps


def campaign(refs: References, part: Part) -> tuple[list[Function], list[str]]:
    """A campaign's functions, and the statements that follow them in its module."""
    functions: list[Function] = []
    plays: dict[Span, str] = {}
    lines = ast.only(ast.Play, part.body)
    # The games of a line with an `x` count are alike, and share their functions.
    for line in (each for each in lines if each.span not in plays):
        scenario = refs.model.meaning(line.scenario, Definition)
        named: dict[str, str] = {}
        if line.inputs:
            steps = _start(refs, part, line, f"carry into {scenario.name}", "dict[str, object]")
            given = (
                (refs.model.meaning(it.name, Member).word, steps.of(it.value)) for it in line.inputs
            )
            steps.out.emit(f"return {dict_of(given)}", line)
            functions.append(steps.out)
            named["carry_over"] = steps.out.name
        if any(not isinstance(each, ast.Note) for each in line.body):
            steps = _start(refs, part, line, f"after {scenario.name}", "None")
            steps.block(line.body, "return")
            functions.append(steps.out)
            named["afterwards"] = steps.out.name
        plays[line.span] = call("rt.Play", refs.name(scenario), **named)
    deciders = (
        refs.model.meaning(it.scenario, Definition) for it in ast.only(ast.DecidedBy, part.body)
    )
    return functions, [
        f"module.plays = [{', '.join(plays[each.span] for each in lines)}]",
        *(f"module.decided_by = {refs.name(each)}" for each in deciders),
    ]


def _start(refs: References, part: Part, line: ast.Play, name: str, returns: str) -> Steps:
    assert refs.unit
    steps = Steps(refs, line, part, has_this=True)
    steps.in_campaign = True
    parameters = [GAME, f"this: {refs.identifier(part.definition)}", "history: rt.History"]
    steps.out = Function(refs.unit.identifiers.take(snake(name)), parameters, returns)
    return steps
