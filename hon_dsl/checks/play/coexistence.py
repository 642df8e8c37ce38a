"""Which declarations can be in force in one game."""

from collections.abc import Iterable, Sequence
from functools import cache

from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack, Part
from hon_dsl.syntax import ast

from .budget import Budget
from .games import AbstractGame


class Coexistence:
    def __init__(self, model: Model, budget: Budget) -> None:
        self._model = model
        self._budget = budget
        self._bringers = cache(self._all_that_bring)

    def can_coexist(
        self, definitions: Sequence[Definition], pack: Pack, games: Sequence[AbstractGame] = ()
    ) -> bool:
        """Whether one game can have them all. Any game can have any ability, option or card."""
        rare = {each for each in definitions if each.kind in ("rule", "scenario")}
        found = [it for each in rare if (it := self._bringers(each, pack)) is not None]
        if len(found) < 2:
            return True
        self._budget.spend(min(map(len, found)))
        if set.intersection(*found):
            return True
        # A rule may also come with a card or a counter, into a scenario that uses the others.
        self._budget.spend(len(games))
        return any(all(map(game.expects, rare)) for game in games)

    def is_inherited(
        self, definitions: Sequence[Definition], homes: Iterable[Pack], pack: Pack
    ) -> bool:
        """Whether they coexist in a pack that this one requires, whose own check reports them."""
        wanted = set(homes)
        self._budget.spend(sum(len(each.sees) for each in pack.sees))
        knowing = (each for each in pack.sees if wanted <= {each, *each.sees})
        return any(self.can_coexist(definitions, each) for each in knowing)

    def _all_that_bring(self, definition: Definition, pack: Pack) -> set[Definition] | None:
        """A declaration and the visible ones that put it in force, or None if every game has it."""
        visible, pending, found = {pack, *pack.sees}, [definition], {definition}
        for each in pending:
            self._budget.spend(1 + len(callers := self._model.graph.callers.get(each, ())))
            users = {it.definition for it in callers if isinstance(it, Part) and it.pack in visible}
            pending += users - found
            found |= users
        return None if any(ast.only(ast.Always, each.body) for each in found) else found
