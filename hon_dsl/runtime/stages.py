"""Choosing an action as a person does: one thing after another, with no dead end."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal

from .errors import RefusedError
from .names import Name
from .play import listing
from .play.actions import END_PHASE, Action, bound, clause_of
from .play.dialogue import accepted
from .play.session import Session
from .rules.handlers import Hook
from .table import Question

Asks = Literal["action", "bearer", "rule", "argument"]


def _rule(hook: Hook) -> Name:
    return hook.clause.of._replace(pack=hook.clause.pack)


_PICKED: dict[Asks, Callable[[Hook], Any]] = {
    "action": lambda hook: hook.clause.key,
    "bearer": lambda hook: hook.instance.bearer,
    "rule": _rule,
}


class Stage:
    """Made by `Game.choose`, and by `pick`."""

    def __init__(
        self,
        session: Session,
        side: str | None,
        asks: Asks | None,
        hooks: list[Hook],
        arguments: tuple[Any, ...] = (),
        action: Action | None = None,
    ) -> None:
        self.asks = asks
        """None once there is an `action`."""
        self.action = action
        self._session = session
        self._moment = session.moment
        self._side = side
        self._hooks = hooks
        """Those that fit what has been picked."""
        self._arguments = arguments

    @property
    def parameter(self) -> str | None:
        """The word for the argument that is asked for."""
        if self.asks != "argument":
            return None
        return list(clause_of(self._hooks[0]).offers)[len(self._arguments)]

    @cached_property
    def options(self) -> tuple[Any, ...]:
        if self.asks is None or self._session.pending:
            return ()
        self._check_moment()
        with self._session.looking():
            return tuple(self._options(self.asks))

    def _options(self, asks: Asks) -> Iterable[Any]:
        game, side = self._session.engine, self._side
        found: dict[Any, None] = {}
        for hook in self._hooks:
            if asks == "argument":
                found |= dict.fromkeys(listing.options(game, hook, side, self._arguments))
            elif (option := _PICKED[asks](hook)) not in found and listing.can_finish(
                game, hook, side
            ):
                found[option] = None
        if asks == "action" and listing.can_end_phase(game):
            found[END_PHASE.name] = None
        return found

    def pick(self, option: object) -> "Stage":
        """The next stage. This one stays as it is, so that a player can go back."""
        if self.asks is None:
            raise RefusedError(f"Nothing is left to pick for {self.action}")
        self._check_moment()
        prompt = f"Pick the {self.parameter or self.asks}."
        picked = accepted(Question("choice", self._side, prompt, self.options), option)
        if self.asks == "action" and picked == END_PHASE.name:
            return Stage(self._session, self._side, None, [], action=END_PHASE)
        game, side, arguments, hooks = (
            self._session.engine,
            self._side,
            self._arguments,
            self._hooks,
        )
        with self._session.looking():
            if self.asks == "argument":
                if hooks[1:]:
                    hooks = [
                        it for it in hooks if picked in listing.options(game, it, side, arguments)
                    ]
                return self._for_arguments(hooks, (*arguments, picked))
            hooks = [each for each in hooks if _PICKED[self.asks](each) == picked]
            if self.asks == "action" and any(each.instance.bearer for each in hooks):
                return Stage(self._session, self._side, "bearer", hooks)
            if hooks[1:]:
                hooks = [each for each in hooks if listing.can_finish(game, each, side)]
            if self.asks != "rule" and len(set(map(_rule, hooks))) > 1:
                return Stage(self._session, self._side, "rule", hooks)
            return self._for_arguments(hooks, ())

    def _for_arguments(self, hooks: list[Hook], arguments: tuple[Any, ...]) -> "Stage":
        if len(arguments) < len(clause_of(hooks[0]).offers):
            return Stage(self._session, self._side, "argument", hooks, arguments)
        action = bound(self._session.engine, hooks[0], arguments)
        return Stage(self._session, self._side, None, hooks, arguments, action)

    def _check_moment(self) -> None:
        if self._moment != self._session.moment:
            raise RefusedError("The game has moved on since this stage. Choose again")
