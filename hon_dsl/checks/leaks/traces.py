"""The states, abilities and events that only the open play of a card can bring about.

A clause that waits for one of those does not tell that its card is in the game: the play has.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, assert_never

from hon_dsl.model import builtins, secrets
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.node_queries import (
    symbol_at,
    target_of,
)
from hon_dsl.model.symbols import Definition, Event, Member
from hon_dsl.syntax import ast

from .blocks import Program
from .cards import Cards
from .flows import SOME_CARD, Group
from .starts import Start, constant, first_value, starts_of

_MOST_CARDS = 8
_MOST_SIGNS = 16


class _Cause(NamedTuple):
    """What has to have happened for a step to run."""

    cards: Group = frozenset()
    """These have been played."""
    signs: tuple[object, ...] = ()
    """These are no longer as they started."""


def _with_cards(found: Group, cards: Sequence[object]) -> Group:
    terms = [(it,) for it in cards if isinstance(it, Definition) and it.kind == "card"]
    return found.union(terms[:_MOST_CARDS], [SOME_CARD] if terms else [])


class Traces:
    def __init__(self, program: Program, cards: Cards) -> None:
        self._program = program
        self._model = program.model
        self._cards = cards

    def cards_behind(self, sign: object) -> Group:
        """Those that must have been played, if it has changed, is borne or has happened."""
        if not self._cards.hidden:
            return frozenset()
        if sign in self._behind or not isinstance(sign, Member):
            return self._behind.get(sign, frozenset())
        # Nothing ever changes it.
        return _with_cards(frozenset(), [self._cards.hidden.get(sign.owner)])

    def sign_of(self, start: Start) -> object:
        symbol = symbol_at(self._model, start.subject)
        return None if start.is_a_list and first_value(self._model, symbol) != () else symbol

    @cached_property
    def _behind(self) -> dict[object, Group]:
        """Each sign starts with every card, and keeps those that all of its changes need.

        A sign that is left out has no change that can ever run.
        """
        changes = [*self._changes(), *((sign, _Cause()) for sign in self._given_at_the_start())]
        changed = {sign for sign, _ in changes}
        waiting = onward_from((it, change) for change in changes for it in change[1].signs)
        behind: dict[object, Group] = {}
        for sign, cause in changes:
            if any(it in changed and it not in behind for it in cause.signs):
                continue
            cards = cause.cards.union(*(behind.get(it, ()) for it in cause.signs))
            cards = cards if len(cards) <= 2 * _MOST_CARDS else cause.cards
            cards &= behind.get(sign, cards)
            if behind.get(sign) != cards:
                behind[sign] = cards
                changes += waiting.get(sign, ())
        return behind

    def _given_at_the_start(self) -> Iterator[object]:
        for pack in self._program.packs:
            yield from (each.refines for each in pack.attributes if each.refines)
            lines = [
                it for part in pack.parts for it in part.body if not isinstance(it, ast.Clause)
            ]
            for line in (*lines, *(each.node for each in pack.formations)):
                if not isinstance(line, ast.Example):
                    yield from self._given_in(line)

    def _given_in(self, node: ast.Node) -> Iterator[object]:
        given = (
            it for it in node.walk() if isinstance(it, ast.Setting | ast.AbilityRef | ast.Entry)
        )
        return filter(None, (self._model.meanings.get(each.name) for each in given))

    def _changes(self) -> Iterator[tuple[object, _Cause]]:
        for owner, _, node in self._program.blocks:
            occasion = self._model.meanings[node.subject] if isinstance(node, ast.Hook) else owner
            signs = (occasion,) if isinstance(occasion, Event) and occasion.pack else ()
            cause = _Cause(self._played.get(node, frozenset()), signs)
            card = self._cards.hidden.get(owner) if isinstance(owner, Definition) else None
            for sign, way in self._changes_in(node.body, cause):
                # A public change by a card's own clause shows the card, on purpose.
                is_unseen = isinstance(sign, Event) or (
                    isinstance(sign, Member) and sign.owner in self._cards.hidden
                )
                shown = way.cards if is_unseen else _with_cards(way.cards, [card])
                yield sign, way._replace(cards=shown)

    def _changes_in(self, steps: ast.Block, cause: _Cause) -> Iterator[tuple[object, _Cause]]:
        for step in steps:
            match step:
                case ast.Guard():
                    cause = self._past(cause, step.condition, True)
                case ast.Conditional():
                    for branch, outcome in ((step.then, True), (step.otherwise, False)):
                        inner = self._past(cause, step.condition, outcome)
                        yield from self._changes_in(branch, inner)
                case ast.ForEach():
                    inner = self._after(cause, Start(step.source, False, is_a_list=True))
                    if step.condition:
                        inner = self._past(inner, step.condition, True)
                    yield from self._changes_in(step.body, inner)
                case ast.Repeat():
                    yield from self._changes_in(step.body, cause)
                case ast.Raise():
                    yield self._model.meanings[step.event.name], cause
                case ast.Create() | ast.Grant():
                    yield from ((sign, cause) for sign in self._given_in(step))
                case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Remove():
                    sign = symbol_at(self._model, target_of(step))
                    if sign and not self._is_undoing(step, first_value(self._model, sign)):
                        yield sign, cause
                case ast.RemoveClasses() | ast.SetAside() | ast.Draw() | ast.Tell() | ast.Choose():
                    pass
                case ast.Place() | ast.Revoke() | ast.Reroll() | ast.Let() | ast.State():
                    pass
                case ast.Note() | ast.Overrides() | ast.Broken() | ast.Stage() | ast.NoStacking():
                    pass
                case _:
                    assert_never(step)

    def _is_undoing(self, step: ast.Node, first: object) -> bool:
        if isinstance(step, ast.Assign):
            return constant(self._model, step.value) == first
        return isinstance(step, ast.Remove | ast.Decrease) and first in (0, ())

    def _past(self, cause: _Cause, condition: ast.Expr, wanted: bool) -> _Cause:
        pending = [(condition, wanted)]
        for test, outcome in pending:
            if isinstance(test, ast.Not):
                pending.append((test.operand, not outcome))
            elif isinstance(test, ast.Binary) and test.operator.text == ("or", "and")[outcome]:
                pending += ((test.left, outcome), (test.right, outcome))
            for start in starts_of(self._model, test):
                if start.outcome != outcome:
                    cause = self._after(cause, start)
                    if isinstance(test, ast.Membership) and self._is_discards(start.subject):
                        card = self._model.meanings.get(test.item)
                        cause = cause._replace(cards=_with_cards(cause.cards, [card]))
        return cause

    def _is_discards(self, expr: ast.Expr) -> bool:
        return isinstance(expr, ast.Call) and self._model.meanings[expr.name] is secrets.DISCARDS

    def _after(self, cause: _Cause, start: Start) -> _Cause:
        sign = self.sign_of(start)
        return cause._replace(signs=(*cause.signs, sign)[:_MOST_SIGNS]) if sign else cause

    @cached_property
    def _played(self) -> dict[object, Group]:
        """By its node, the cards that a clause or an event discards, sets aside or answers."""
        meanings = self._model.meanings
        played: dict[object, Group] = {}
        calls: list[tuple[object, tuple[ast.Node, Group]]] = []
        for _, _, node in self._program.blocks:
            nodes = list(node.walk())
            tests = (it for it in ast.only(ast.Binary, nodes) if it.operator.text == "==")
            tested = self._named([it for test in tests for it in (test.left, test.right)])
            if aside := [card for it in ast.only(ast.SetAside, nodes) for card in it.cards]:
                played[node] = self._named(aside)
            uses = [(it.event.name, it.event.arguments) for it in ast.only(ast.Raise, nodes)]
            if isinstance(node, ast.Hook):
                uses.append((node.subject, tuple(each.value for each in node.patterns)))
            for word, arguments in uses:
                event = meanings[word]
                calls.append((event.node or event, (node, self._named(arguments) or tested)))
        played[builtins.EVENTS["discard_card"]] = frozenset([SOME_CARD])
        callers, pending = onward_from(calls), list(played)
        for event in pending:
            for caller, named in callers.get(event, ()):
                known = played.get(caller, frozenset())
                if len(known) <= _MOST_CARDS and (more := known | played[event] | named) != known:
                    played[caller] = more
                    pending.append(caller)
        return played

    def _named(self, nodes: Sequence[ast.Node]) -> Group:
        return _with_cards(frozenset(), [self._model.meanings.get(each) for each in nodes])
