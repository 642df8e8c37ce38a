"""Plays one game to its end, by asking each side's player for its next action."""

import random
from collections.abc import Iterator, Mapping
from typing import Protocol

from hon_dsl.runtime import Action, Game, HonError, Question, RefusedError, Seeded
from hon_dsl.runtime.phases import Phase
from hon_dsl.runtime.play.actions import END_PHASE
from hon_dsl.runtime.rules.encoding import encode

from . import core, faults
from .faults import Fault
from .log import GameLog, Observer
from .stakes import any_answer

MOST_TURNS = 200
_MOST_IN_A_PHASE = 300
"""Actions, besides a few for each piece."""
_INTERRUPTING = 0.15
"""How often a side is given the word when it is not the one to play."""
_ENDING_EARLY = 0.1
"""How often a fact that only players know is reported at random before the last turn."""


class Playing(Protocol):
    def wishes(self, *, is_to_play: bool) -> Iterator[Action | None]: ...

    def look_again(self) -> None: ...

    def answer(self, question: Question) -> object: ...


class Table:
    """Rolls the dice, and passes each other question to its side's player."""

    def __init__(self, seed: int, calm_answers: Mapping[str, object]) -> None:
        self.seed = seed
        self._calm_answers = calm_answers
        self.game: Game | None = None
        self.players: Mapping[str, Playing] = {}
        self.said: list[object] = []
        """The answers in the latest action."""
        self._dice = Seeded(seed)
        self._chance = random.Random(seed)

    def answer(self, question: Question) -> object:
        self.said.append(answer := self._answer(question))
        return answer

    def _answer(self, question: Question) -> object:
        if question.kind in ("agree", "choice") and (
            player := self.players.get(question.side or "")
        ):
            return player.answer(question)
        return self._report(question) if question.kind == "fact" else self._dice.answer(question)

    def _report(self, question: Question) -> object:
        """Most games are let run to their last turn, so that all of the scenario is seen."""
        clock = self.game.clock if self.game else None
        if clock and (clock.turn >= clock.last_turn or self._chance.random() < _ENDING_EARLY):
            return any_answer(question.options, self._chance)
        calm = self._calm_answers.get(question.about or "")
        return calm if calm is not None and calm in question.options else question.options[0]


class Referee:
    def __init__(
        self, game: Game, table: Table, players: Mapping[str, Playing], log: GameLog
    ) -> None:
        self._game = table.game = game
        self._engine = game._engine
        self._players = table.players = players
        self._log = log
        self._chance = random.Random(table.seed)
        self._is_on_core = core.is_on_core(self._engine)
        self._is_closing = False
        self._patience = _MOST_IN_A_PHASE + 4 * len(self._engine.roster.pieces)
        self._table = table
        self._doing = ""
        self._failed: dict[str, object] | None = None

    def play(self) -> Iterator[Game]:
        """It pauses after each action, and stops at the result or at a fault that ends the game."""
        game, clock, observer = self._game, self._engine.clock, Observer(self._game, self._log)
        moment, actions, turns = (clock.part, clock.turn, clock.phase), 0, 0
        try:
            while not game.result and (fault := self._step(actions, turns)) is None:
                observer.after_an_action()
                yield game
                actions += 1
                if game.result or moment != (clock.part, clock.turn, clock.phase):
                    if game.result or moment[-1] == Phase.SUPPLY:
                        turns += 1
                        observer.after_a_turn()
                        self._doing = f"As the score was worked out in the {game.clock}"
                        self._report(*faults.in_the_facts(game))
                    moment, actions = (clock.part, clock.turn, clock.phase), 0
            self._report(*[fault] if not game.result and fault else ())
        except HonError as error:
            self._report(faults.of_error(error, self._doing, self._failed))
        observer.at_the_end()

    def _report(self, *found: Fault) -> None:
        noted = self._log.faults
        for fault in found:
            place = (fault.kind, fault.where, fault.fact)
            same = [it for it in noted if (it[0].kind, it[0].where, it[0].fact) == place]
            if not same or fault.excess > same[0][0].excess:
                noted[:] = (*(it for it in noted if it not in same), (fault, self._game.record()))

    def _step(self, actions: int, turns: int) -> Fault | None:
        """Applies one action, or says why none can be."""
        game = self._game
        if turns >= MOST_TURNS:
            return Fault("cannot go on", f"The game had not ended after {MOST_TURNS} turns.")
        patience = self._patience
        if actions > 2 * patience:
            return faults.of_standstill(game, f"it was still going after {actions} actions")
        self._doing = f"As the actions were listed in the {game.clock}"
        for side, is_to_play in self._speakers(is_hurried=actions > patience):
            wishes = self._players[side].wishes(is_to_play=is_to_play)
            while True:
                with game._session.looking():
                    action = next((it for it in wishes if it), None)
                if action is None:
                    break
                if self._applied(action):
                    return None
        if self._applied(END_PHASE):
            return None
        # A rule may insist on something that no player has wished for.
        stage = game.choose()
        while stage.action is None and stage.options:
            stage = stage.pick(self._chance.choice(stage.options))
        if stage.action and self._applied(stage.action):
            return None
        return faults.of_standstill(game, "no side has a legal action")

    def _speakers(self, *, is_hurried: bool) -> Iterator[tuple[str, bool]]:
        """The sides to ask, each with whether it is the one to play."""
        sides = list(self._engine.sides)
        self._chance.shuffle(sides)
        if not self._is_on_core:
            yield from () if is_hurried else ((each, True) for each in sides)
            return
        with self._game._session.looking():
            playing = core.value(self._engine, "side_to_play")
        is_closing = playing not in sides
        if is_closing and not self._is_closing:
            for player in self._players.values():
                player.look_again()
        self._is_closing = is_closing
        may_interrupt = self._engine.clock.phase == Phase.ACTIVATION
        if not is_hurried and (
            is_closing or (may_interrupt and self._chance.random() < _INTERRUPTING)
        ):
            yield from ((each, False) for each in sides if each != playing)
        yield from [(playing, True)] * (not is_closing)

    def _applied(self, action: Action) -> bool:
        game = self._game
        self._table.said.clear()
        try:
            game.apply(action)
        except RefusedError:
            return False
        except HonError:
            self._doing = f"At `{action}` in the {game.clock}"
            if action is END_PHASE:
                self._doing = f"As play moved on from the {game.clock}"
            arguments, answers = encode(action.arguments), encode(tuple(self._table.said))
            by = action.bearer.id if action.bearer else action.side
            self._failed = {
                "action": action.name,
                "by": by,
                "arguments": arguments,
                "answers": answers,
            }
            raise
        self._log.actions[action.name] += 1
        return True
