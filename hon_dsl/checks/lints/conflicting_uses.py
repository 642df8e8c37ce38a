from collections.abc import Collection, Iterator
from typing import NamedTuple

from hon_dsl.checks.play.context import Origins, PackContext
from hon_dsl.checks.play.evaluator import abstract
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import MAY_FAIL
from hon_dsl.checks.queries import references
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import Blueprint, Definition, Example, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "conflicting-uses",
    "error",
    "Two `uses` lines in one game give the same rule different values.",
    """
    A rule is in force once, so all that use it in one game have to give it the same values: the
    scenario, the rules that it uses, the `always` rules, and the armies' options and abilities. For
    something that each piece has with a value of its own, write an ability.
    """,
    bad="""
    rule "Fog"(reach):
      forbid fire(shooter, target):
        only if distance(shooter, target) > reach

    rule "Dawn":
      uses rule "Fog"(6)

    scenario "The Ford":
      sides us, germany
      turns 4
      uses rule "Dawn", "Fog"(3)
      victory:
        draw otherwise
    """,
    good="""
    rule "Fog"(reach):
      forbid fire(shooter, target):
        only if distance(shooter, target) > reach

    rule "Dawn":
      uses rule "Fog"(6)

    scenario "The Ford":
      sides us, germany
      turns 4
      uses rule "Dawn"
      victory:
        draw otherwise
    """,
)


class _Use(NamedTuple):
    rule: Definition
    user: Definition | Example
    pack: Pack
    reference: ast.Reference
    values: tuple[object, ...]


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    pack = context.pack
    examples = [*pack.examples, *pack.odds]
    uses = _contested(context, examples)
    shared = [it for it in uses if isinstance(it, Definition) and it.kind != "scenario"]

    def may_conflict(*own: object) -> list[object]:
        """The users that a game may have, or none if they all agree, as they mostly do."""
        users = list(dict.fromkeys([*shared, *(each for each in own if each in uses)]))
        return users if any(_conflicts(context, uses, users)) else []

    doomed: set[object] = set()
    for game in games.values():
        users = may_conflict(game.scenario)
        certain = dict(_conflicts(context, uses, [it for it in users if it in game.after_setup]))
        doomed |= {(game.scenario, rule) for rule in certain}
        possible = dict(_conflicts(context, uses, list(filter(game.expects, users))))
        for rule, pair in (possible | certain).items():
            lines = (game.reachable.get(each.user) for each in pair)
            way_in = next(filter(None, lines), game.scenario.node.name)
            code, outcome = MAY_FAIL, f"a game of {game} that has both stops with an error"
            if rule in certain:
                code, outcome = CODE, f"no game of {game} can start"
            yield _report(pack, code, pair, way_in, outcome)
    for example in examples if uses else ():
        subject = example.part.definition if example.part else None
        if users := may_conflict(subject, example):
            in_force = _in_example(context, example, games.get(subject) if subject else None)
            users = [each for each in users if each is example or each in in_force]
        for rule, pair in _conflicts(context, uses, users):
            if (subject, rule) not in doomed:
                outcome = f'the example "{example.name}" cannot run'
                yield _report(pack, CODE, pair, example.node.name, outcome)


def _contested(context: PackContext, examples: list[Example]) -> dict[object, list[_Use]]:
    """The uses of each rule that is not given the same values everywhere, grouped by user."""
    model = context.model
    blocks: list[tuple[Definition | Example, Pack, ast.Lines]] = [
        *((part.definition, part.pack, part.body) for part in context.parts),
        *((each, each.pack, each.node.body) for each in examples),
    ]
    uses = [
        _Use(rule, user, pack, each, tuple(abstract(model.constants[it]) for it in each.arguments))
        for user, pack, body in blocks
        for each in references(body)
        if each.arguments and (rule := model.meanings[each.name]).kind == "rule"
    ]
    given = onward_from(dict.fromkeys((each.rule, each.values) for each in uses))
    return onward_from((each.user, each) for each in uses if given[each.rule][1:])


def _conflicts(
    context: PackContext, uses: dict[object, list[_Use]], users: Collection[object]
) -> Iterator[tuple[Definition, tuple[_Use, _Use]]]:
    found = [each for user in users for each in uses.get(user, ())]
    context.budget.spend(len(found) // 10)
    for rule, same in onward_from((each.rule, each) for each in found).items():
        first, *others = sorted(same, key=lambda it: _nearness(context.pack, it), reverse=True)
        if other := next((each for each in others if each.values != first.values), None):
            yield rule, (first, other)


def _nearness(pack: Pack, use: _Use) -> tuple[object, ...]:
    """Ranks a game's own lines above shared ones, since they are likelier to need changing."""
    rank = 2 if isinstance(use.user, Example) else use.user.kind == "scenario"
    return use.pack is pack, rank, str(use.values)


def _in_example(context: PackContext, example: Example, game: AbstractGame | None) -> Origins:
    model, body = context.model, example.node.body
    named: list[ast.Reference | ast.AbilityRef] = [*references(body)]
    steps = (line.step for line in ast.only(ast.GivenEffect, body))
    named += (step.ability for step in ast.only(ast.Grant, steps))
    for line in ast.only(ast.GivenPiece, body):
        blueprint: Blueprint | None = model.blueprints[line.piece]
        while blueprint:
            named += blueprint.bears
            blueprint = model.blueprints[blueprint.base.node.piece] if blueprint.base else None
    starts = [model.meanings[each.name] for each in named]
    subject = example.part.definition if example.part else None
    if subject and not (subject.kind == "rule" and subject.parameters):
        starts.append(subject)
    declared = dict.fromkeys(each for each in starts if isinstance(each, Definition))
    return context.uses_closure(declared, game.at_start if game else context.always)


def _report(
    pack: Pack, code: Code, pair: tuple[_Use, _Use], way_in: ast.Node, outcome: str
) -> Diagnostic:
    first, other = (each.reference.span for each in pair)
    notes = (Note(first, "One is here."), Note(other, "The other is here."))
    return Diagnostic(
        code,
        first if pair[0].pack is pack else way_in.span,
        f"The {pair[0].rule} is used twice with different values, so {outcome}.",
        "Give it the same values in both places, or take one of them out of this game.",
        notes[1:] if pair[0].pack is pack else notes,
    )
