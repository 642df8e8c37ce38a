"""One scenario's game, as far as the text shows it."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, wraps
from typing import Any, assert_never

from hon_dsl.checks.memo import memoized
from hon_dsl.checks.queries import find_all, name_looked_up, scenarios, setup_steps
from hon_dsl.diagnostics import Diagnostic
from hon_dsl.model import Model, builtins
from hon_dsl.model.cardboard.fielded import on_counters
from hon_dsl.model.scenarios.maps import board_of
from hon_dsl.model.symbols import Blueprint, Definition, Pack
from hon_dsl.model.types import fits
from hon_dsl.runtime.board import Board
from hon_dsl.runtime.names import CLASS_ORDER
from hon_dsl.syntax import ast

from .budget import CHECK_INCOMPLETE, OverBudgetError
from .context import Origins, PackContext
from .flow import Entry, Procedure
from .starting_pieces import Piece, StartingPieces


class AbstractGame:
    def __init__(self, context: PackContext, scenario: Definition) -> None:
        self.context = context
        self.scenario = scenario
        self.expected_without = cache(self._expected_without)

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
        """The abilities and options that the starting pieces bear."""
        instances = [each for piece in self.setup.pieces for each in piece.bears]
        return {each.definition: each.line for each in reversed(instances)}

    @cached_property
    def at_start(self) -> ChainMap[Any, Any]:
        """The declarations whose `uses` lines count before any set-up runs, whatever the inputs."""
        context = self.context
        used = context.used_directly(self.scenario)
        return context.uses_closure({**self.on_pieces, **used, self.scenario: None}, context.always)

    def starts_with(self, definition: Definition) -> bool:
        """Whether it is in force from the start. `uses ability` gives an ability no bearer."""
        return definition in (self.on_pieces if definition.bearer else self.at_start)

    @cached_property
    def _setup_stages(self) -> list[Origins]:
        """What is sure to be in force as the set-ups of each class begin, and after the last."""
        context = self.context
        stages: list[Origins] = [self.at_start]
        context.budget.spend(len(self.at_start))
        for kind in CLASS_ORDER:
            sure = (it for it in self.at_start if it.kind == kind and self.lasts(it, setup=True))
            brought = {it: None for each in sure for it in self._brought_by_setup(each)}
            stages.append(context.uses_closure(brought, stages[-1]) if brought else stages[-1])
        return stages

    def _brought_by_setup(self, definition: Definition) -> Iterator[Definition]:
        for part in filter(self.context.sees, definition.parts):
            for step in setup_steps(part.node):
                point = self.context.flow(part).points.get(step)
                if point and point.is_unconditional:
                    meanings = map(self.context.model.meanings.get, self._names_brought(step))
                    yield from (each for each in meanings if isinstance(each, Definition))

    def _names_brought(self, step: ast.Step) -> Iterable[ast.Node]:
        if isinstance(step, ast.Raise):
            event = self.context.model.meanings[step.event.name]
            is_brought = event in builtins.BRING_A_CARD and event not in self.context.hooks
            return step.event.arguments if is_brought else ()
        if isinstance(step, ast.Grant | ast.Create):
            return (each.name for each in find_all(step, ast.AbilityRef))
        return step.cards if isinstance(step, ast.SetAside) else ()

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
        """Whether a declaration is sure to stay in force through the set-up, or the whole game."""
        if not self.starts_with(definition):
            return False
        if not definition.bearer:
            return True
        context = self.context
        sources = (self.reachable, context.reachable_from_any("ability"), context.in_decks)
        if not setup and any(builtins.EVENTS["discard"] in each for each in sources):
            return False
        return not context.revoked & {definition, None}

    @cached_property
    def reachable(self) -> Origins:
        """All that the scenario's text can lead to."""
        return self.context.call_closure(self.at_start.maps[0], self.context.always_reachable)

    @cached_property
    def printed(self) -> Origins:
        """The abilities on its declared counters. None is certain, since an app's counter wins."""
        created = self.context.created(self.scenario)
        return dict.fromkeys(on_counters(self.context.model, self.scenario, created))

    @cached_property
    def _reachable_from_counters(self) -> Origins:
        return self.context.call_closure(self.printed)

    def expects(self, item: object) -> bool:
        return (
            item in self.reachable
            or item in self.context.expected
            or item in self._reachable_from_counters
        )

    def _expected_without(self, missing: Definition) -> Origins:
        """All that can be in force while `missing` is not."""
        starts = dict.fromkeys((*self.at_start, *self.printed, *self.context.left_to_inputs))
        return self.context.call_closure(starts, but_not=self.context.users_of(missing))

    def allows(self, definition: Definition | Blueprint) -> bool:
        """Whether any inputs, or anything that an app does, can bring something into the game."""
        context, setup = self.context, self.setup
        has_counters = setup.pieces or setup.has_board or setup.has_unlisted or self.created
        is_open = {
            "event": True,
            "ability": has_counters,
            "option": setup.has_unlisted,
            "card": context.takes_cards,
        }
        if definition in self.reachable or definition in context.in_decks:
            return True
        return any(definition in context.reachable_from_any(it) for it in is_open if is_open[it])

    def resolve_piece(self, expr: ast.Expr) -> Piece | None:
        """The starting piece that a placed piece's word, or `named`, stands for."""
        model = self.context.model
        if piece := self.setup.placed.get(model.meanings.get(expr)):
            return piece
        for piece in self.setup.named.get(name_looked_up(model, expr) or "", ()):
            if fits(piece.kind, model.types[expr]):
                return piece
        return None

    def may_reach(self, root: ast.Node) -> bool:
        moment = root.moment if isinstance(root, ast.Timed) else None
        if not isinstance(moment, ast.Moment) or self.scenario.is_open_ended:
            return True
        lengths = self.scenario.turns
        lengths = lengths[moment.part.value - 1 : moment.part.value] if moment.part else lengths
        return _first_turn(moment) <= max(lengths, default=0)

    def must_reach(self, root: ast.Node) -> bool:
        """Whether every game that ends gets to a line that no value or event sets off."""
        assert isinstance(root, Entry)
        turns, endings = self.scenario.turns, ast.only(ast.Ends, self.scenario.body)
        if self.scenario.is_open_ended:
            # Its steps may cut the game short.
            turns = [1] * len(turns)
        match root:
            case ast.Timed():
                return _must_come(root.moment, turns, endings)
            case ast.Ends():
                is_read = root.keyword.text == "at once" or (turns[0] > 1 and len(turns) == 1)
                return is_read and len(endings) == 1
            case ast.Hook() | ast.Setup() | ast.Require() | ast.Fact() | ast.Victory():
                return True
            case ast.Action() | ast.Assume() | ast.Part():
                return False
            case _:
                assert_never(root)


def _must_come(moment: ast.Moment | ast.ActionEnd, turns: list[int], ends: list[ast.Ends]) -> bool:
    if not isinstance(moment, ast.Moment) or (moment.part and moment.part.value > 1):
        return False
    phase, turn = moment.phase and moment.phase.text, _first_turn(moment)
    if turn > 1:
        return phase != "setup" and turn <= turns[0] and len(turns) == 1 and not ends
    is_first = phase == "setup" or (not phase and moment.edge.text == "start of")
    return is_first or all(each.keyword.text == "early" for each in ends)


def _first_turn(moment: ast.Moment) -> int:
    return min((each.value for each in moment.turns or ()), default=1)


def _is_setup(procedure: ast.Node) -> bool:
    moment = procedure.moment if isinstance(procedure, ast.Timed) else None
    if isinstance(moment, ast.Moment) and moment.phase:
        return (moment.edge.text, moment.phase.text) == ("start of", "setup")
    return isinstance(procedure, ast.Setup)


Games = dict[Definition, AbstractGame]


@memoized
def _cache(_model: Model) -> dict[Pack, tuple[PackContext, Games] | None]:
    return {}


def games_of(model: Model, pack: Pack) -> tuple[PackContext, Games] | None:
    """The games of a pack, or None if an error in it or in a pack that it sees may hide things."""
    known = _cache(model)
    if pack not in known:
        packs = (*pack.sees, pack)
        sources = {file.span.source for each in packs for file in each.source.files}
        is_faulty = any(each.source.damaged for each in packs) or any(
            each.is_error and each.span.source in sources for each in model.diagnostics
        )
        context = PackContext(model, pack)
        games = {each: AbstractGame(context, each) for each in sorted(scenarios(pack), key=str)}
        known[pack] = None if is_faulty else (context, games)
    return known[pack]


def game_lint(
    check: Callable[[PackContext, Games], Iterator[Diagnostic]],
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
