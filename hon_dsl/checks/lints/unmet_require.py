from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hon_dsl.checks.logic.arithmetic import EncodingError
from hon_dsl.checks.logic.guards import GuardEncoder
from hon_dsl.checks.logic.solver import UndecidedError, solver_for
from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.evaluator import TOP, Env, Evaluator, abstract
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import MAY_FAIL
from hon_dsl.checks.play.starting_pieces import Piece
from hon_dsl.checks.queries import references
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.diagnostics.wording import one_line
from hon_dsl.model import Model
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import Definition, Part
from hon_dsl.syntax import ast

CODE = Code(
    "unmet-require",
    "error",
    "A `require` fails in every game of a scenario.",
    """
    Each `require` is read once the armies are in play, before any `setup` has run, and a game that
    breaks one does not start. The check knows the armies and the map as they are written, each
    state's first value, and the values given to rules and options. Where the answer depends on an
    app's inputs, it says nothing.
    """,
    bad="""
    option "Smoke pots":
      state markers: number = 2
      require markers <= 3 "Smoke pots come with 3 markers at most."

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        option "Smoke pots" x4
      victory:
        draw otherwise
    """,
    good="""
    option "Smoke pots":
      state markers: number = 2
      require markers <= 3 "Smoke pots come with 3 markers at most."

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        option "Smoke pots" x3
      victory:
        draw otherwise
    """,
)

_LONGEST_QUOTE = 200

_Uses = dict[Definition, list[tuple[Part, ast.Reference]]]
"""Each declaration's `uses` lines that give values to a rule that has a `require`."""


class _Instance(NamedTuple):
    """Something that is in force as the game starts."""

    definition: Definition
    line: ast.Node | None
    """The line that puts it in force."""
    env: Env
    bearer: Piece | None = None
    is_certain: bool = True


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    model, pack = context.model, context.pack
    lines = ((part, it) for part in context.parts for it in ast.only(ast.Require, part.body))
    requires = onward_from((part.definition, (part, it)) for part, it in lines) if games else {}
    is_impossible = cache(lambda line: _is_impossible(model, line))
    uses = _uses(context, requires)
    for game in games.values() if requires else ():
        evaluator = Evaluator(game)
        for instance in _instances(game, requires, uses):
            for part, line in requires[instance.definition]:
                own = {model.meanings[part.node]: instance.bearer} if instance.bearer else {}
                holds = evaluator.evaluate(line.condition, instance.env | own)
                is_open = holds is TOP and part.pack is pack
                if holds is False or (is_open and is_impossible(line)):
                    yield _report(game, part, line, instance)


def _uses(context: PackContext, wanted: Collection[Definition]) -> _Uses:
    rules = {each for each in wanted if each.parameters and not each.bearer}
    return onward_from(
        (part.definition, (part, each))
        for part in (context.parts if rules else ())
        for each in references(part.body)
        if context.model.meanings[each.name] in rules
    )


def _instances(
    game: AbstractGame, wanted: Collection[Definition], uses: _Uses
) -> Iterator[_Instance]:
    context, model = game.context, game.context.model
    by_inputs = {**context.started_by_inputs, **context.uses_closure(game.printed)} if uses else {}
    users = {**by_inputs, **game.at_start}
    context.budget.spend(len(users) // 10)
    for user, line in users.items():
        is_certain = user in game.at_start
        if is_certain and user in wanted and not (user.bearer or user.parameters):
            yield _Instance(user, line, {})
        for part, use in uses.get(user, ()):
            rule = model.meanings[use.name]
            values = (abstract(model.constants[each]) for each in use.arguments)
            env: Env = dict(zip(rule.parameters, values, strict=True))
            yield _Instance(rule, use if part.pack is context.pack else line, env, None, is_certain)
    for piece in game.setup.pieces:
        for definition, line, arguments, markers in piece.bears:
            if definition in wanted:
                env = dict(zip(definition.parameters, map(abstract, arguments), strict=False))
                if markers is not None and "markers" in definition.members:
                    env[definition.members["markers"]] = markers
                yield _Instance(definition, line, env, piece)


def _is_impossible(model: Model, line: ast.Require) -> bool:
    solver = solver_for(model, line.span.source, "guards")
    with suppress(EncodingError, UndecidedError), solver.scope():
        return not solver.possible(GuardEncoder(model, solver).term(line.condition))
    return False


def _report(game: AbstractGame, part: Part, line: ast.Require, instance: _Instance) -> Diagnostic:
    text = game.context.model.filled_in(line.message.text, part.pack, part)
    said = one_line(text, _LONGEST_QUOTE)
    code, lead = CODE, f"No game of {game} can start"
    if not instance.is_certain:
        code, lead = MAY_FAIL, f"With some cards or counters, a game of {game} cannot start"
    if instance.line is None and part.pack is game.context.pack:
        message = f'{lead}, since this does not hold: "{said}"'
        advice = "Correct the test or the armies. A `require` is read before any `setup` has run."
        return Diagnostic(code, line.condition.span, message, advice)
    return Diagnostic(
        code,
        (instance.line or game.scenario.node.name).span.first_line,
        f'{lead}, since the {part.definition} refuses it: "{said}"',
        f"Make the scenario meet that, or leave the {part.definition.kind} out.",
        (Note(line.condition.span, "This does not hold."),),
    )
