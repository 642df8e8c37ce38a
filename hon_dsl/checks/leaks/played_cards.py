"""The states, abilities and events that only the open play of a card can bring about.

Each is evidence of that play, so a clause that waits for one does not give its card away.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, assert_never

from hon_dsl.model import builtins, secrets
from hon_dsl.model.cycles import onward_from
from hon_dsl.model.node_queries import symbol_at, target_of
from hon_dsl.model.symbols import Definition, Event, Member, every_line
from hon_dsl.syntax import ast

from .hidden_cards import HiddenCards
from .initial_state import InitialTest, constant, initial_tests, initial_value
from .program import Program
from .terms import SOME_CARD, Group

_Giving = ast.Setting | ast.AbilityRef | ast.Entry

_MOST_CARDS = 8
_MOST_EVIDENCE = 16


class _Precondition(NamedTuple):
    """What has to have happened for a step to run."""

    cards: Group = frozenset()
    """These cards have been played."""
    evidence: tuple[object, ...] = ()
    """These states have changed, abilities been given, and events happened."""


_Change = tuple[object, _Precondition]


def _with_cards(found: Group, cards: Sequence[object]) -> Group:
    terms = [(it,) for it in cards if isinstance(it, Definition) and it.kind == "card"]
    return found.union(terms[:_MOST_CARDS], [SOME_CARD] if terms else [])


class PlayedCards:
    def __init__(self, program: Program, cards: HiddenCards) -> None:
        self._program = program
        self._model = program.model
        self._cards = cards

    def implied_by(self, evidence: object) -> Group:
        """The cards that must have been played, if it has changed, been given or happened."""
        if not self._cards.hidden:
            return frozenset()
        if evidence in self._implied or not isinstance(evidence, Member):
            return self._implied.get(evidence, frozenset())
        # Nothing ever changes it.
        return _with_cards(frozenset(), [self._cards.hidden.get(evidence.owner)])

    def is_awaited(self, card: Definition, hook: ast.Hook) -> bool:
        """Whether the hook's guards cannot hold before that card has been played."""
        needs = _Precondition()
        for guard in ast.only(ast.Guard, hook.body):
            needs = self._assuming(needs, guard.condition, True)
        return (card,) in needs.cards.union(*map(self.implied_by, needs.evidence))

    def evidence_of(self, initial: InitialTest) -> object:
        symbol = symbol_at(self._model, initial.subject)
        return None if initial.is_a_list and initial_value(self._model, symbol) != () else symbol

    @cached_property
    def _implied(self) -> dict[object, Group]:
        """The greatest fixed point: evidence implies the cards that all of its changes need.

        Evidence that is left out has no change that can ever run.
        """
        changes = [*self._changes(), *((it, _Precondition()) for it in self._given_initially())]
        changed = {evidence for evidence, _ in changes}
        waiting = onward_from((it, change) for change in changes for it in change[1].evidence)
        implied: dict[object, Group] = {}
        for evidence, needs in changes:
            if any(it in changed and it not in implied for it in needs.evidence):
                continue
            cards = needs.cards.union(*(implied.get(it, ()) for it in needs.evidence))
            cards = cards if len(cards) <= 2 * _MOST_CARDS else needs.cards
            cards &= implied.get(evidence, cards)
            if implied.get(evidence) != cards:
                implied[evidence] = cards
                changes += waiting.get(evidence, ())
        return implied

    def _given_initially(self) -> Iterator[object]:
        for pack in self._program.packs:
            yield from (each.refines for each in pack.attributes if each.refines)
            lines = (line for part in pack.parts for line in part.body)
            for line in (*lines, *(each.node for each in pack.formations)):
                if not isinstance(line, ast.Clause | ast.Example):
                    yield from self._given_in(line)
            armies = (army for part in pack.parts for army in part.definition.armies.values())
            for recruited in (it for army in armies for it in every_line(army)):
                if recruited.item:
                    yield from (recruited.option, *self._given_in(recruited.item.node))

    def _given_in(self, node: ast.Node) -> Iterator[object]:
        given = (each for each in node.walk() if isinstance(each, _Giving))
        return filter(None, (self._model.meanings.get(each.name) for each in given))

    def _changes(self) -> Iterator[_Change]:
        for owner, _, node in self._program.blocks:
            occasion = self._model.meanings[node.subject] if isinstance(node, ast.Hook) else owner
            hooked = (occasion,) if isinstance(occasion, Event) and occasion.pack else ()
            needs = _Precondition(self._played.get(node, frozenset()), hooked)
            card = self._cards.hidden.get(owner) if isinstance(owner, Definition) else None
            for evidence, inner in self._changes_in(node.body, needs):
                # A public change by a card's own clause shows the card, on purpose.
                is_hidden = isinstance(evidence, Member) and evidence.owner in self._cards.hidden
                is_unseen = is_hidden or isinstance(evidence, Event)
                shown = inner.cards if is_unseen else _with_cards(inner.cards, [card])
                yield evidence, inner._replace(cards=shown)

    def _changes_in(self, steps: ast.Block, needs: _Precondition) -> Iterator[_Change]:
        for step in steps:
            match step:
                case ast.Guard():
                    needs = self._assuming(needs, step.condition, True)
                case ast.Conditional():
                    for branch, outcome in ((step.then, True), (step.otherwise, False)):
                        inner = self._assuming(needs, step.condition, outcome)
                        yield from self._changes_in(branch, inner)
                case ast.ForEach():
                    inner = self._after(needs, InitialTest(step.source, False, is_a_list=True))
                    if step.condition:
                        inner = self._assuming(inner, step.condition, True)
                    yield from self._changes_in(step.body, inner)
                case ast.Repeat():
                    yield from self._changes_in(step.body, needs)
                case ast.Raise():
                    yield self._model.meanings[step.event.name], needs
                case ast.Create() | ast.Grant():
                    yield from ((evidence, needs) for evidence in self._given_in(step))
                case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Remove():
                    evidence = symbol_at(self._model, target_of(step))
                    if evidence and not self._is_undoing(step, evidence):
                        yield evidence, needs
                case ast.RemoveClasses() | ast.SetAside() | ast.Draw() | ast.Tell() | ast.Choose():
                    pass
                case ast.Place() | ast.Revoke() | ast.Reroll() | ast.Let() | ast.State():
                    pass
                case ast.Note() | ast.Overrides() | ast.Broken() | ast.Stage() | ast.NoStacking():
                    pass
                case _:
                    assert_never(step)

    def _is_undoing(self, step: ast.Node, changed: object) -> bool:
        first = initial_value(self._model, changed)
        if isinstance(step, ast.Assign):
            return constant(self._model, step.value) == first
        return isinstance(step, ast.Remove | ast.Decrease) and first in (0, ())

    def _assuming(self, needs: _Precondition, condition: ast.Expr, wanted: bool) -> _Precondition:
        pending = [(condition, wanted)]
        for test, outcome in pending:
            if isinstance(test, ast.Not):
                pending.append((test.operand, not outcome))
            elif isinstance(test, ast.Binary) and test.operator.text == ("or", "and")[outcome]:
                pending += ((test.left, outcome), (test.right, outcome))
            for initial in initial_tests(self._model, test):
                if initial.outcome != outcome:
                    needs = self._after(needs, initial)
                    if isinstance(test, ast.Membership) and self._is_discards(initial.subject):
                        card = self._model.meanings.get(test.item)
                        needs = needs._replace(cards=_with_cards(needs.cards, [card]))
        return needs

    def _is_discards(self, expr: ast.Expr) -> bool:
        return isinstance(expr, ast.Call) and self._model.meanings[expr.name] is secrets.DISCARDS

    def _after(self, needs: _Precondition, initial: InitialTest) -> _Precondition:
        if evidence := self.evidence_of(initial):
            return needs._replace(evidence=(*needs.evidence, evidence)[:_MOST_EVIDENCE])
        return needs

    @cached_property
    def _played(self) -> dict[object, Group]:
        """For the node of a clause or an event, the cards that it discards, sets aside or hooks."""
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
