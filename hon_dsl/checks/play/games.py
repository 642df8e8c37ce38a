"""One scenario's game, as far as the text shows it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps

from hon_dsl.checks.memo import memoized
from hon_dsl.checks.queries import name_looked_up, scenarios
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.model import Model, builtins
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Blueprint, Definition, Pack
from hon_dsl.model.types import fits
from hon_dsl.runtime.board import Board
from hon_dsl.runtime.handlers import CLASS_ORDER
from hon_dsl.syntax import ast

from .budget import CHECK_INCOMPLETE, OverBudgetError
from .context import Origins, PackContext
from .flow import Procedure
from .starting_pieces import Piece, StartingPieces

_TAKE_CARD = builtins.EVENTS["take_card"]


class AbstractGame:
    def __init__(self, context: PackContext, scenario: Definition) -> None:
        self.context = context
        self.scenario = scenario
        self._without: dict[Definition, Origins] = {}

    def __str__(self) -> str:
        return f'"{self.scenario.name}"'

    @cached_property
    def setup(self) -> StartingPieces:
        return StartingPieces(self.context.model, self.scenario)

    @cached_property
    def created(self) -> list[Blueprint]:
        return self.context.created(None) + self.context.created(self.scenario)

    @cached_property
    def board(self) -> Board:
        return board_of(self.scenario)

    @cached_property
    def on_pieces(self) -> Origins:
        copies = [each for piece in self.setup.pieces for each in piece.bears]
        return {each.definition: each.line for each in reversed(copies)}

    @cached_property
    def at_start(self) -> Origins:
        """All whose `uses` lines count once the armies are mustered, whatever the inputs."""
        context = self.context
        used = context.used_directly(self.scenario)
        return context.uses_closure({**self.on_pieces, **used, self.scenario: None}, context.always)

    def starts_with(self, definition: Definition) -> bool:
        """`uses ability` brings what the ability uses, but gives it no bearer."""
        return definition in (self.on_pieces if definition.bearer else self.at_start)

    @cached_property
    def _setup_stages(self) -> list[Origins]:
        """For each class, what is sure to be in force when the set-ups of that class begin."""
        context, stages = self.context, [self.at_start]
        context.budget.spend(len(self.at_start))
        for kind in CLASS_ORDER:
            sure = (it for it in self.at_start if it.kind == kind and self.lasts(it, setup=True))
            brought = {it: None for each in sure for it in self._brought_by_setup(each)}
            stages.append(context.uses_closure(brought, stages[-1]) if brought else stages[-1])
        return stages

    def _brought_by_setup(self, definition: Definition) -> Iterator[Definition]:
        context = self.context
        for part in filter(context.sees, definition.parts):
            for setup in ast.only(ast.Setup, part.body):
                points = context.flow(part).points
                for step in setup.body:
                    if step in points and points[step].is_unconditional:
                        yield from self._brought_by(step)

    def _brought_by(self, step: ast.Node) -> Iterator[Definition]:
        model = self.context.model
        names: Iterable[ast.Node] = ()
        if isinstance(step, ast.Grant | ast.Create):
            names = (each.name for each in ast.only(ast.AbilityRef, step.walk()))
        elif isinstance(step, ast.SetAside):
            names = step.cards
        elif isinstance(step, ast.Raise) and model.meanings[step.event.name] is _TAKE_CARD:
            names = () if _TAKE_CARD in self.context.hooks else step.event.arguments
        yield from (it for it in map(model.meanings.get, names) if isinstance(it, Definition))

    @property
    def after_setup(self) -> Origins:
        return self._setup_stages[-1]

    def certain_before(self, root: Procedure) -> Origins:
        if isinstance(root.node, ast.Require):
            return self.at_start
        if root.definition and _is_setup(root.node):
            return self._setup_stages[CLASS_ORDER.index(root.definition.kind)]
        return self.after_setup

    def lasts(self, definition: Definition, *, setup: bool) -> bool:
        """Whether it is sure to be in force for all of the set-up, or else of the game."""
        if not self.starts_with(definition):
            return False
        if not definition.bearer:
            return True
        discard = builtins.EVENTS["discard"]
        sources = (
            self.reachable,
            self.context.reachable_from_any("ability"),
            self.context.in_decks,
        )
        if not setup and any(discard in each for each in sources):
            return False
        return not self.context.revoked & {definition, None}

    @cached_property
    def reachable(self) -> Origins:
        """All that the scenario's text can lead to."""
        context = self.context
        own = self.at_start.maps[0]  # type: ignore[attr-defined]
        return context.call_closure(own, context.always_reachable)

    def expects(self, item: object) -> bool:
        return item in self.reachable or item in self.context.expected

    def expected_without(self, missing: Definition) -> Origins:
        """What can be in force while that is not."""
        if missing not in self._without:
            context = self.context
            starts = dict.fromkeys((*self.at_start, *context.left_to_inputs))
            self._without[missing] = context.call_closure(starts, but_not=context.users_of(missing))
        return self._without[missing]

    def allows(self, definition: Definition | Blueprint) -> bool:
        """Whether any inputs, and anything that an app does, can bring it into the game."""
        context, setup = self.context, self.setup
        has_counters = setup.pieces or setup.has_board or setup.has_unlisted or self.created
        call_paths = {
            "event": True,
            "ability": has_counters,
            "option": setup.has_unlisted,
            "card": context.takes_cards,
        }
        return (
            definition in self.reachable
            or definition in context.in_decks
            or any(
                is_open and definition in context.reachable_from_any(it)
                for it, is_open in call_paths.items()
            )
        )

    def resolve_piece(self, expr: ast.Expr) -> Piece | None:
        """The starting piece that a placed piece's word, or `named`, stands for."""
        model = self.context.model
        if piece := self.setup.placed.get(model.meanings.get(expr)):  # type: ignore[arg-type]
            return piece
        for piece in self.setup.named.get(name_looked_up(model, expr) or "", ()):
            if fits(piece.kind, model.types[expr]):
                return piece
        return None

    def may_reach(self, root: ast.Node) -> bool:
        moment = root.moment if isinstance(root, ast.Timed) else None
        if not isinstance(moment, ast.Moment):
            return True
        lengths = self.scenario.turns
        lengths = lengths[moment.part.value - 1 : moment.part.value] if moment.part else lengths
        return _first_turn(moment) <= max(lengths, default=0)

    def must_reach(self, root: ast.Node) -> bool:
        """Whether every game that ends gets to a clause of the clock, or to a line on facts."""
        turns, endings = self.scenario.turns, ast.only(ast.Ends, self.scenario.body)
        if isinstance(root, ast.Ends):
            is_read = root.keyword.text == "at once" or (turns[0] > 1 and len(turns) == 1)
            return is_read and len(endings) == 1
        if not isinstance(root, ast.Timed):
            return not isinstance(root, ast.Action | ast.Assume | ast.Part)
        moment = root.moment
        if not isinstance(moment, ast.Moment) or (moment.part and moment.part.value > 1):
            return False
        phase, turn = moment.phase and moment.phase.text, _first_turn(moment)
        if turn > 1:
            return phase != "setup" and turn <= turns[0] and len(turns) == 1 and not endings
        is_opening = phase == "setup" or (not phase and moment.edge.text == "start of")
        return is_opening or all(each.keyword.text == "early" for each in endings)


def _first_turn(moment: ast.Moment) -> int:
    return min((each.value for each in moment.turns or ()), default=1)


def _is_setup(procedure: ast.Node) -> bool:
    moment = procedure.moment if isinstance(procedure, ast.Timed) else None
    if isinstance(moment, ast.Moment) and moment.phase:
        return (moment.edge.text, moment.phase.text) == ("start of", "setup")
    return isinstance(procedure, ast.Setup)


_Games = tuple[PackContext, dict[Definition, AbstractGame]]


@memoized
def _cache(_model: Model) -> dict[Pack, _Games | None]:
    return {}


def games_of(model: Model, pack: Pack) -> _Games | None:
    """None if the pack, or one that it sees, has an error, which may hide what a game has."""
    kept = _cache(model)
    if pack not in kept:
        packs = (*pack.sees, pack)
        sources = {file.span.source for each in packs for file in each.source.files}
        is_faulty = any(each.source.damaged for each in packs) or any(
            each.is_error and each.span.source in sources for each in model.diagnostics
        )
        context = PackContext(model, pack)
        games = {each: AbstractGame(context, each) for each in sorted(scenarios(pack), key=str)}
        kept[pack] = None if is_faulty else (context, games)
    return kept[pack]


def game_lint(
    check: Callable[[PackContext, dict[Definition, AbstractGame]], Iterator[Diagnostic]],
) -> Callable[[Model, Pack], list[Diagnostic]]:
    """Makes a lint's `check`. A line that several games share is reported once, at its worst."""

    @wraps(check)
    def lint(model: Model, pack: Pack) -> list[Diagnostic]:
        games, found = games_of(model, pack), []
        try:
            for each in check(*games) if games else ():
                found.append(each)
        except OverBudgetError:
            found.append(_incomplete(pack))
        worst: dict[object, Diagnostic] = {}
        for each in sorted(found, key=lambda it: not it.is_error):
            worst.setdefault((each.span, frozenset(it.span for it in each.notes)), each)
        return list(worst.values())

    return lint


def _incomplete(pack: Pack) -> Diagnostic:
    first = next(line for file in pack.source.files for line in file.declarations)
    return Diagnostic(
        CHECK_INCOMPLETE,
        first.span.first_line,
        "This pack has so many rules and scenarios that not all of its games were checked.",
        "Split it into smaller packs.",
    )
