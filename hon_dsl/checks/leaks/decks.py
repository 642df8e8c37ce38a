"""The steps after which the size of a deck tells what is in a hand.

They take every copy of a card out of the deck, so it shrinks less for each one that is held.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import dropwhile
from typing import assert_never

from hon_dsl.checks.queries import is_scenario
from hon_dsl.model import builtins, secrets
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.node_queries import steps_in
from hon_dsl.model.symbols import Definition, Event
from hon_dsl.syntax import ast

from .program import Block, Program

_DRAW_CARD = builtins.EVENTS["draw_card"]


def removes_cards(step: ast.Step) -> bool:
    """Whether it takes every copy of some cards out of a deck."""
    if not isinstance(step, ast.Effect):
        return False
    match step:
        case ast.RemoveClasses() | ast.SetAside():
            return True
        case ast.Remove():
            return step.deck is not None
        case ast.Draw() | ast.Raise():
            # These may put cards into a hand, which `_raised` follows.
            return False
        case ast.Assign() | ast.Increase() | ast.Decrease() | ast.Tell():
            return False
        case ast.Place() | ast.Create() | ast.Grant() | ast.Revoke() | ast.Reroll():
            return False
        case _:
            assert_never(step)


class Decks:
    def __init__(self, program: Program) -> None:
        self._program = program

    def removal(self, scenario: Definition | None = None) -> ast.Node | None:
        """A removal that may run while a hand is held, in that scenario or else in any.

        One in the pack being checked is preferred, since it can be blamed.
        """
        found = self._removals
        if scenario:
            return found.get(scenario) or found.get(None)
        return next(iter(found.values()), None)

    @cached_property
    def _removals(self) -> dict[Definition | Event | None, ast.Step]:
        """A removal for each scenario that has one, and under None one for all scenarios."""
        blocks = self._blocks_in_play
        late = [(block, step) for block in blocks for step in self._after_a_deal(block)]
        # An event that no step raises is for an app to raise, at any time.
        called = {it for block in blocks for it in self._raised(block.node.body)}
        raised = {it.owner for it in blocks if isinstance(it.owner, Event)} - called
        raised.update(self._raised(step for _, step in late))
        raised |= reachable(onward_from(self._raises), raised)
        late += ((it, step) for it in blocks if it.owner in raised for step in it.node.body)
        found: dict[Definition | Event | None, ast.Step] = {}
        for block, step in sorted(late, key=lambda each: each[0].pack is not self._program.pack):
            for each in filter(removes_cards, steps_in([step])):
                found.setdefault(block.owner if is_scenario(block.owner) else None, each)
        return found

    @cached_property
    def _blocks_in_play(self) -> list[Block]:
        """This leaves out the rules, scenarios and events of other packs that nothing calls on."""
        program = self._program
        roots = {it.owner for it in program.blocks if it.pack is program.pack} | {
            part.definition
            for part in program.parts
            if part.pack is program.pack
            or part.definition.kind not in ("rule", "scenario")
            or ast.only(ast.Always, part.body)
        }
        uses = ((user, each) for user, used in program.uses.items() for each in used)
        in_play = roots | reachable(onward_from((*uses, *self._raises)), roots)
        return [each for each in program.blocks if each.owner in in_play]

    def _after_a_deal(self, block: Block) -> Iterable[ast.Step]:
        """The steps that may run while a hand is held. An event counts only its own deals."""
        if isinstance(block.node, ast.Setup | ast.Event) and block.node not in self._late_setups:
            return dropwhile(lambda step: not self._deals([step]), block.node.body)
        return block.node.body

    @cached_property
    def _late_setups(self) -> set[ast.Node]:
        """The setups that may follow one that deals. Those of rules run before a scenario's."""
        setups = [each for each in self._blocks_in_play if isinstance(each.node, ast.Setup)]
        dealers = {
            it.owner for it in setups if not is_scenario(it.owner) and self._deals(it.node.body)
        }
        late: set[ast.Node] = set()
        have_dealt = set()
        for owner, _, node in setups:
            if owner in have_dealt or any(each is not owner for each in dealers):
                late.add(node)
            if self._deals(node.body):
                have_dealt.add(owner)
        return late

    def _raised(self, steps: Iterable[ast.Step]) -> Iterator[Event]:
        for step in steps_in(steps):
            if isinstance(step, ast.Raise):
                yield self._program.model.meanings[step.event.name]
            elif isinstance(step, ast.Draw):
                yield _DRAW_CARD

    @cached_property
    def _raises(self) -> list[tuple[Definition | Event, Event]]:
        blocks = self._program.blocks
        return [(it.owner, event) for it in blocks for event in self._raised(it.node.body)]

    def _deals(self, steps: Iterable[ast.Step]) -> bool:
        return not self._dealing.isdisjoint(self._raised(steps))

    @cached_property
    def _dealing(self) -> set[Event]:
        raisers = onward_from((event, by) for by, event in self._raises)
        deals = {_DRAW_CARD, secrets.TAKE_CARD}
        return deals | reachable(raisers, deals)
