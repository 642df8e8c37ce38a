from collections.abc import Container, Iterator
from dataclasses import dataclass

from hon_dsl.checks.play.context import PackContext
from hon_dsl.checks.play.flow import Procedure
from hon_dsl.checks.play.games import AbstractGame, Games, game_lint
from hon_dsl.checks.play.preconditions import MAY_FAIL, Precondition, Verdict, failures
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.expressions.references import has_to_be_given
from hon_dsl.model.symbols import Attribute, Blueprint, Kind
from hon_dsl.model.types import bare, comparable, fits
from hon_dsl.syntax import ast

CODE = Code(
    "missing-attribute",
    "error",
    "Every game reads an attribute that nobody has given to the piece.",
    """
    An attribute with no default has to be given by the line that brings the piece, or by a `set`
    step. That includes one that a later pack adds with `extend kind`. If it is printed on the
    counter, declare it as an `input`, and an app will supply it.
    """,
    bad="""
    kind officer is infantry:
      nerve: number

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Clint" is officer
      setup:
        subtract 1 from named("Clint").nerve
      victory:
        draw otherwise
    """,
    good="""
    kind officer is infantry:
      nerve: number

    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        unit "Clint" is officer, nerve 3
      setup:
        subtract 1 from named("Clint").nerve
      victory:
        draw otherwise
    """,
)


@dataclass(frozen=True)
class _Given(Precondition):
    attribute: Attribute
    owner: ast.Expr

    def verdict(self, game: AbstractGame, _root: Procedure | None) -> Verdict:
        if not self.lacking(game) or game.context.assigned(self.attribute, game.scenario):
            return Verdict.MET
        piece = game.resolve_piece(self.owner)
        # An app's counter may be of a narrower kind that has a default.
        is_certain = piece and not any(comparable(it, piece.kind) for it in self._defaulted(game))
        return Verdict.UNMET if is_certain else Verdict.DOUBTFUL

    def lacking(self, game: AbstractGame) -> tuple[str, ast.Node | None] | None:
        """The name of a piece that may be the owner and is not given it, with its line."""
        context = game.context
        meant = game.resolve_piece(self.owner)
        pieces = [meant] if meant else game.setup.pieces
        created: list[Blueprint] = [] if meant else game.created
        context.budget.spend(len(pieces) + len(created))
        for piece in pieces:
            if self.attribute not in piece.attributes and self._is_wanted(game, piece.kind):
                return piece.name, piece.line
        for each in created:
            is_lacking = self.attribute not in each.settings and self._is_wanted(game, each.kind)
            if is_lacking and each in game.reachable:
                return each.name, None
        return None

    def _is_wanted(self, game: AbstractGame, kind: Kind) -> bool:
        could_be_owner = fits(kind, bare(game.context.model.types[self.owner]))
        return could_be_owner and not any(fits(kind, each) for each in self._defaulted(game))

    def _defaulted(self, game: AbstractGame) -> list[Kind]:
        refinements = game.context.refinements.get(self.attribute, [])
        game.context.budget.spend(len(refinements))
        return [it.owner for it in refinements if isinstance(it.owner, Kind)]


@game_lint
def check(context: PackContext, games: Games) -> Iterator[Diagnostic]:
    def attribute_of(expr: ast.Node) -> Attribute | None:
        found = context.model.meanings[expr.name] if isinstance(expr, ast.Field) else None
        return found if isinstance(found, Attribute) and found in open_attributes else None

    open_attributes = _left_out(context, games)
    reported: dict[object, Diagnostic] = {}
    for site, attribute in context.demands(attribute_of) if open_attributes else ():
        assert isinstance(site.node, ast.Field)
        need = _Given(attribute, site.node.owner)
        for failure in failures(context, games, site, need):
            lacking = failure.game and need.lacking(failure.game)
            assert failure.game and lacking
            name, line = lacking
            key = (failure.game, attribute, line or name)
            if failure.is_certain or key not in reported:
                outcome = "every game" if failure.is_certain else "a game"
                outcome += f" of {failure.game} {'stops' if failure.is_certain else 'can stop'}"
                advice = f"Add `, {attribute} …` to this line, or give" if line else "Give"
                reported[key] = Diagnostic(
                    CODE if failure.is_certain else MAY_FAIL,
                    (line or failure.game.scenario.node.name).span.first_line,
                    f'Nothing gives "{name}" its `{attribute}`, so {outcome} with an error.',
                    f"{advice} the attribute a default.",
                    (Note(site.node.span, "It is read here."),),
                )
    yield from reported.values()


def _left_out(context: PackContext, games: Games) -> set[Attribute]:
    """The attributes that some piece of their kind is made without, which is rare."""
    wanted = onward_from(
        (it.owner, it) for pack in context.packs for it in pack.attributes if has_to_be_given(it)
    )
    made: list[tuple[Kind, Container[Attribute]]] = [
        (it.kind, it.settings) for home in (None, *games) for it in context.created(home)
    ]
    made += ((it.kind, it.attributes) for game in games.values() for it in game.setup.pieces)
    found: set[Attribute] = set()
    for kind, given in made if games and wanted else ():
        needed = [each for owner in kind.ancestry for each in wanted.get(owner, ())]
        context.budget.spend(len(needed))
        found.update(each for each in needed if each not in given)
    return found
