"""One run of one example: the game that it sets up, and the checks on it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from hon_dsl.model.symbols import Example
from hon_dsl.runtime import FactError, Name, Piece, RefusedError, Result
from hon_dsl.runtime.board import Board, MapTile
from hon_dsl.runtime.budget import charge, charge_slow
from hon_dsl.runtime.endings.fact_sheet import FactSheet
from hon_dsl.runtime.endings.facts import Fact
from hon_dsl.runtime.endings.judging import check, judge
from hon_dsl.runtime.inputs.declared import Declared
from hon_dsl.runtime.inputs.supplied import Inputs
from hon_dsl.runtime.lists import LARGEST
from hon_dsl.runtime.phases import Phase
from hon_dsl.runtime.play import actions, setup, turns
from hon_dsl.runtime.play.call_stack import BUDGET
from hon_dsl.runtime.play.deciding import fact_sheet
from hon_dsl.runtime.play.dialogue import Dialogue
from hon_dsl.runtime.play.engine import Engine
from hon_dsl.runtime.rules.definitions import Counter, Layout, RuleRef
from hon_dsl.runtime.rules.handlers import KEEP, Handler
from hon_dsl.runtime.rules.index import Index
from hon_dsl.runtime.showing import shown
from hon_dsl.runtime.trace import Step

from .budget import Budget, MeteredEngine
from .campaign_history import ExampleHistory
from .scripted_table import ExampleError, ScriptedTable

_OPEN_BOARD = Board(((MapTile(""),) * 3,) * 3)
_TURNS = 8
_TRIGGERS = ("before", "after", "instead of", "at")
_SPARE_SIDES = ("blue", "red")
_LONGEST_WAIT = 400
"""The most phases that `play reaches` goes through before it gives up."""


class Run:
    script = ScriptedTable

    def __init__(
        self,
        rules: Index,
        example: Example,
        counters: Mapping[str, Counter],
        values: Mapping[str, Any],
        *,
        reverse: bool,
        traced: bool,
        budget: Budget,
    ) -> None:
        self.rules = rules
        self.table = self.script(reverse=reverse)
        self.subject = example.part.definition.identity if example.part else None
        kind = self.subject.kind if self.subject else ""
        self.scenario = (
            rules.scenario(self.subject) if self.subject and kind == "scenario" else None
        )
        self.history: ExampleHistory | None = None
        sides = tuple(dict.fromkeys([*example.sides, *_SPARE_SIDES]))[: max(len(example.sides), 2)]
        layout = (
            self.scenario.layout
            if self.scenario
            else Layout(sides, (_TURNS,), sides[0], _OPEN_BOARD)
        )
        if self.subject and kind == "campaign":
            self.history = ExampleHistory(rules, self.subject, is_stepped=bool(example.node.plays))
            layout = rules.scenario(self.subject).layout
        packs = rules.seen_from(example.pack.name)
        cards = tuple(sorted((it for it in rules.cards if it.pack in packs), key=self._triggers))
        declared, decks = Declared(rules, packs), dict.fromkeys(layout.sides, cards)
        faces = declared.faces(layout)
        # On declared faces the rules work these out, so there is no need to make them up.
        shown_by_faces = rules.given_by_faces if faces else ()
        values = {key: it for key, it in values.items() if key not in shown_by_faces}
        inputs = Inputs(packs, dict(counters), declared.values | values, decks=decks)
        inputs.declared = declared
        if faces:
            inputs.walls, inputs.terrain = faces.walls, tuple(map(inputs.element, faces.terrain()))
        self.game = MeteredEngine(rules, layout, inputs, self.table)
        self.game.budget = budget
        self.only_judges = not example.node.plays
        self.clock_given: dict[str, int] = {}
        self.place: int | None = None
        self.refusal: RefusedError | None = None
        self.unexpected_at: int | None = None
        """The place of a `when` that was refused, until a `then refused` accepts that."""
        self.is_traced = traced
        self.trace: list[Step] = []

    def _triggers(self, card: Name) -> bool:
        """Such a card is drawn last, so that a refilled hand asks the example no questions."""
        return any(it.keyword in _TRIGGERS for it in self.rules.clauses_of.get(card, ()))

    def begin(self, uses: tuple[RuleRef, ...]) -> Engine:
        game = self.game
        game.clock.phase = Phase.ACTIVATION
        for each in uses:
            game.in_force.use(each)
        setup.bring_into_force(game)
        if self.scenario:
            setup.set_up_scenario(game, self.scenario)
            if self.only_judges:
                game.clock.part = len(game.clock.turns)
                game.clock.turn = game.clock.last_turn
        elif self.subject and not (
            self.subject.kind == "rule" and self.rules.definitions[self.subject].about.parameters
        ):
            game.in_force.use(RuleRef(self.subject))
        return game

    def at(self, place: int) -> None:
        self.place = place
        self.game.steps_left = BUDGET
        self.game.budget.check()

    # given

    def piece(
        self, word: str, kind: type[Piece], name: str, base: Counter | None = None, **details: Any
    ) -> Piece:
        self._go_on()
        if base is None:
            piece = self.game.create(kind, name, **details)
        else:
            stated = Counter(kind, details.get("fields", {}), details.get("bears", ()))
            piece = self.game.add_piece(kind, name, (base, stated))
            self.game.place(piece, details.get("at", ()))
        # A trace that says `squad` is easier to follow than one that says `Test squad #1`.
        vars(piece)["_label"] = word
        return piece

    def give_fact(self, word: str, value: object) -> None:
        self.table.facts[word] = value
        self.game.progress.reported = {**self.game.progress.reported, word: value}

    def give_input(self, key: str, arguments: tuple[object, ...], value: object) -> None:
        values = self.game.inputs.values
        otherwise = values.get(key, KEEP)

        def look_up(*asked: object) -> object:
            if asked == arguments:
                return value
            return otherwise(*asked) if callable(otherwise) else otherwise

        values[key] = look_up if arguments else value
        self.game.memo.forget()
        self.game.converse(Dialogue(self.table))

    def set_clock(self, counter: str, value: Any) -> None:
        now = self.game.clock
        if counter != "phase":
            last = len(now.turns) if counter == "part" else max(now.turns)
            if counter == "turn" and self.game.endings.is_open_ended:
                last = LARGEST
            Fact(counter, (1, last)).check(value)
            self.clock_given[counter] = value
        setattr(now, counter, value)
        if self.only_judges and "turn" not in self.clock_given and self.scenario:
            now.turn = now.last_turn

    # when

    @contextmanager
    def _when(self) -> Iterator[None]:
        self._go_on()
        game, supplies = self.game, (self.table.dice, self.table.answers)
        before = [each.items.copy() for each in supplies]
        self.refusal, self.trace = None, []
        game.happened, game.dialogue.answers = [], []
        try:
            with (
                game.tracing(self.trace if self.is_traced else None),
                game.memo.transaction(),
                game.running(),
            ):
                yield
        except RefusedError as refusal:
            self.refusal, self.unexpected_at = refusal, self.place
            game.happened = []
            for supply, items in zip(supplies, before, strict=True):
                supply.items, supply.excused = items, True

    def start_game(self) -> None:
        with self._when():
            turns.open_game(self.game)

    def act(self, actor: str | Piece, name: str, *arguments: object) -> None:
        with self._when():
            actions.perform(self.game, actions.find(self.game, name, arguments, actor))

    def raise_event(self, event: Handler, *arguments: object) -> None:
        with self._when():
            actions.drive(self.game, event, arguments)

    def reach(self, moment: str, numbers: tuple[int, ...], part: int | None) -> None:
        game, now = self.game, self.game.clock
        ends = moment.startswith("end")
        phase = {"end of turn": "supply", "start of turn": "order"}.get(moment) or moment.split()[2]

        def is_there() -> bool:
            return (
                now.phase == phase
                and now.turn in (numbers or [now.turn])
                and part in (None, now.part)
            )

        with self._when():
            for _ in range(_LONGEST_WAIT):
                if game.progress.result:
                    return
                arrived = ends and is_there()
                game.steps_left = BUDGET
                turns.advance(game)
                if arrived or (not ends and is_there()):
                    return
            raise ExampleError(f"to reach the {moment}", f"the clock went on to the {now.now()}")

    # then

    def _go_on(self) -> None:
        if self.unexpected_at is not None:
            self.place = self.unexpected_at
            raise ExampleError("this to be legal", f"it is refused: {self.refusal}")

    def _rolls(self) -> list[Any]:
        charge(len(self.game.happened or ()))
        return [arguments[0] for key, arguments in self.game.happened or () if key == "roll"]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(roll.total for roll in self._rolls())

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(roll.face for roll in self._rolls())

    def happened(self, key: str, *wanted: object) -> bool:
        charge_slow(len(self.game.happened or ()))
        return any(
            key == raised
            and all(it is ... or it == got for it, got in zip(wanted, arguments, strict=True))
            for raised, arguments in self.game.happened or ()
        )

    def expect(self, holds: bool, look: Callable[[], dict[str, object]]) -> None:
        self._go_on()
        if not holds:
            with self.game.tracing(self.trace):
                seen = ", and ".join(f"{text} is {shown(value)}" for text, value in look().items())
            raise ExampleError("", seen or "it does not hold")

    def expect_refusal(self, rule: str) -> None:
        self.unexpected_at = None
        if self.only_judges:
            try:
                check(self.game.endings, self.game.clock.turns, fact_sheet(self.game).known)
            except FactError:
                return
        if self.refusal is None:
            raise ExampleError("a refusal", "it was allowed")
        if rule and rule not in self.refusal.rules:
            raise ExampleError(f'a refusal by "{rule}"', f"it is refused otherwise: {self.refusal}")

    def expect_result(self, wanted: Result | None) -> None:
        self._go_on()
        found = self._result()
        if wanted and found and wanted.winner in found.team:
            wanted = wanted._replace(winner=found.winner)
        if (found and found[:2]) != (wanted and wanted[:2]):
            decided = f", by line {found.line}" if found and found.line else ""
            now = self.game.clock
            if self.only_judges and now.turns[1:] and "part" not in self.clock_given:
                decided += f", judged in part {now.part} since no `part` is given"
            raise ExampleError(str(wanted or "play goes on"), f"{found or 'play goes on'}{decided}")

    def _result(self) -> Result | None:
        game = self.game
        if self.history:
            return None if self.history.goes_on else self.history.verdict()
        if not self.only_judges:
            return game.progress.result
        sheet = fact_sheet(game)
        opened = partial(FactSheet, game.endings, query=sheet.query, ask=sheet.ask)
        return judge(game.endings, game.clock.turns, sheet.known, opened, knows_length=True)

    def finish(self) -> None:
        self._go_on()
        self.place = None
        for what, supply in (("dice", self.table.dice), ("answers", self.table.answers)):
            if supply.items and not supply.excused:
                raise ExampleError(
                    f"all the given {what} to be used", f"{shown(tuple(supply.items))} is left over"
                )
