from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hon_dsl.checks.logic.arithmetic import UnsoundError
from hon_dsl.checks.logic.guards import Guards
from hon_dsl.checks.logic.solver import UndecidedError, solver_for
from hon_dsl.checks.play.games import Game, on_games
from hon_dsl.checks.play.in_force import Forces
from hon_dsl.checks.play.needs import MAY_FAIL
from hon_dsl.checks.play.opening import UNSURE, Names, Opening, plain
from hon_dsl.checks.play.setup import Piece
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.symbols import Definition, Part
from hon_dsl.syntax import ast

CODE = Code(
    "unmet-require",
    "error",
    "A `require` fails in every game of a scenario.",
    """
    Each `require` is read once the armies are mustered, before any `setup` has run, and a game that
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
"""By user, the `uses` lines that give values to a rule that has a `require`."""


class _Copy(NamedTuple):
    """Something that is in force as the game starts."""

    definition: Definition
    line: ast.Node | None
    """What brings it."""
    names: Names
    bearer: Piece | None = None
    is_certain: bool = True


@on_games
def check(forces: Forces, games: dict[Definition, Game]) -> Iterator[Diagnostic]:
    model, pack = forces.model, forces.pack
    lines = ((part, it) for part in forces.parts for it in ast.only(ast.Require, part.body))
    requires = onward_from((part.definition, (part, it)) for part, it in lines) if games else {}
    is_impossible = cache(lambda line: _is_impossible(model, line))
    uses = _uses(forces, requires)
    for game in games.values() if requires else ():
        opening = Opening(game)
        for copy in _copies(game, requires, uses):
            for part, line in requires[copy.definition]:
                own = {model.meanings[part.node]: copy.bearer} if copy.bearer else {}
                holds = opening.of(line.condition, copy.names | own)
                if holds is False or (
                    holds is UNSURE and part.pack is pack and is_impossible(line)
                ):
                    yield _report(game, part, line, copy)


def _uses(forces: Forces, wanted: Collection[Definition]) -> _Uses:
    rules = {each for each in wanted if each.parameters and not each.bearer}
    return onward_from(
        (part.definition, (part, each))
        for part in (forces.parts if rules else ())
        for line in ast.only(ast.Uses, part.body)
        for each in line.references
        if forces.model.meanings[each.name] in rules
    )


def _copies(game: Game, wanted: Collection[Definition], uses: _Uses) -> Iterator[_Copy]:
    forces, model = game.forces, game.forces.model
    users = {**(forces.dealt if uses else {}), **game.at_start}
    forces.budget.spend(len(users) // 10)
    for user, line in users.items():
        is_certain = user in game.at_start
        if is_certain and user in wanted and not (user.bearer or user.parameters):
            yield _Copy(user, line, {})
        for part, use in uses.get(user, ()):
            rule = model.meanings[use.name]
            values = (plain(model.constants[each]) for each in use.arguments)
            names: Names = dict(zip(rule.parameters, values, strict=True))
            yield _Copy(rule, use if part.pack is forces.pack else line, names, None, is_certain)
    for piece in game.setup.pieces:
        for definition, line, arguments, markers in piece.bears:
            if definition in wanted:
                names = dict(zip(definition.parameters, map(plain, arguments), strict=True))
                if markers is not None and "markers" in definition.members:
                    names[definition.members["markers"]] = markers
                yield _Copy(definition, line, names, piece)


def _is_impossible(model: Model, line: ast.Require) -> bool:
    solver = solver_for(model, line.span.source, "guards")
    with suppress(UnsoundError, UndecidedError), solver.topic():
        return not solver.possible(Guards(model, solver).term(line.condition))
    return False


def _report(game: Game, part: Part, line: ast.Require, copy: _Copy) -> Diagnostic:
    said = " ".join(game.forces.model.filled_in(line.message.text, part.pack, part).split())
    said = said[:_LONGEST_QUOTE] + "…" * (len(said) > _LONGEST_QUOTE)
    code, lead = CODE, f"No game of {game} can start"
    if not copy.is_certain:
        code, lead = MAY_FAIL, f"With some cards or counters, a game of {game} cannot start"
    if copy.line is None and part.pack is game.forces.pack:
        message = f'{lead}, since this does not hold: "{said}"'
        advice = "Correct the test or the armies. A `require` is read before any `setup` has run."
        return Diagnostic(code, line.condition.span, message, advice)
    return Diagnostic(
        code,
        (copy.line or game.scenario.node.name).span.first_line,
        f'{lead}, since the {part.definition} refuses it: "{said}"',
        f"Make the scenario meet that, or leave the {part.definition.kind} out.",
        (Note(line.condition.span, "This does not hold."),),
    )
