"""The steps after which the size of a deck tells what is in a hand.

They take every copy of a card out of the deck, so it shrinks less for each one that is held.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from hon_dsl.model import Model, builtins, secrets
from hon_dsl.model.cycles import onward_from, reachable
from hon_dsl.model.symbols import Definition, Event, Pack
from hon_dsl.syntax import ast

from .blocks import Block, blocks_of

_DRAW_CARD = builtins.EVENTS["draw_card"]


def is_removal(step: ast.Node) -> bool:
    return isinstance(step, ast.Remove | ast.RemoveClasses) and step.deck is not None


def _is_a_scenario(owner: Definition | Event) -> bool:
    return isinstance(owner, Definition) and owner.kind == "scenario"


class Decks:
    def __init__(self, model: Model, pack: Pack) -> None:
        self._model = model
        self._pack = pack
        self._packs = [*pack.sees, pack]

    def removal(self, scenario: Definition | None = None) -> ast.Node | None:
        """One that may come while a hand is held, in that scenario or else in any."""
        found = self._removals
        if scenario:
            return found.get(scenario) or found.get(None)
        return next(iter(found.values()), None)

    @cached_property
    def _removals(self) -> dict[Definition | Event | None, ast.Node]:
        """One for each scenario that has its own, and one for all. This pack's come first."""
        blocks = self._blocks_in_play
        late = [(block, step) for block in blocks for step in self._after_a_deal(block)]
        raised = {it for _, step in late for it in self._raised([step])}
        raised |= reachable(self._raises, raised)
        # An event that no step raises is for an app to raise, at any time.
        called = {it for block in blocks for it in self._raised(block.node.body)}
        for_an_app = {it.owner for it in blocks if isinstance(it.owner, Event)} - called
        raised |= for_an_app | reachable(self._raises, for_an_app)
        late += ((it, it.node) for it in blocks if it.owner in raised)
        found: dict[Definition | Event | None, ast.Node] = {}
        for block, step in sorted(late, key=lambda each: each[0].pack is not self._pack):
            for each in step.walk():
                if is_removal(each) or isinstance(each, ast.SetAside):
                    found.setdefault(block.owner if _is_a_scenario(block.owner) else None, each)
        return found

    @cached_property
    def _blocks(self) -> list[Block]:
        return list(blocks_of(self._packs))

    @cached_property
    def _blocks_in_play(self) -> list[Block]:
        """But for the rules, scenarios and events of other packs that nothing here calls on."""
        parts = [part for pack in self._packs for part in pack.parts]
        starts = {it.owner for it in self._blocks if it.pack is self._pack} | {
            part.definition
            for part in parts
            if part.pack is self._pack
            or part.definition.kind not in ("rule", "scenario")
            or ast.only(ast.Always, part.body)
        }
        uses = (
            (part.definition, self._model.meanings[each.name])
            for part in parts
            for line in ast.only(ast.Uses, part.body)
            for each in line.references
        )
        raises = ((it.owner, event) for it in self._blocks for event in self._raised(it.node.body))
        in_play = starts | reachable(onward_from((*uses, *raises)), starts)
        return [each for each in self._blocks if each.owner in in_play]

    def _after_a_deal(self, block: Block) -> Iterator[ast.Node]:
        """Of an event, only the steps that follow a deal of its own."""
        has_dealt = not isinstance(block.node, ast.Setup | ast.Event)
        if isinstance(block.node, ast.Setup):
            has_dealt = block.node in self._late_setups
        for step in block.node.body:
            if has_dealt := has_dealt or self._deals(step):
                yield step

    @cached_property
    def _late_setups(self) -> set[ast.Node]:
        """Those that may follow one that deals. Those of rules come before a scenario's."""
        setups = [each for each in self._blocks_in_play if isinstance(each.node, ast.Setup)]
        dealers = {
            it.owner for it in setups if not _is_a_scenario(it.owner) and self._deals(it.node)
        }
        late: set[ast.Node] = set()
        have_dealt = set()
        for owner, _, node in setups:
            if owner in have_dealt or any(each is not owner for each in dealers):
                late.add(node)
            if self._deals(node):
                have_dealt.add(owner)
        return late

    def _raised(self, steps: Iterable[ast.Node]) -> Iterator[Event]:
        for node in (each for step in steps for each in step.walk()):
            if isinstance(node, ast.Raise):
                yield self._model.meanings[node.event.name]
            elif isinstance(node, ast.Draw):
                yield _DRAW_CARD

    @cached_property
    def _raises(self) -> dict[Definition | Event, list[Event]]:
        events = (each for each in self._blocks if isinstance(each.owner, Event))
        return {each.owner: list(self._raised(each.node.body)) for each in events}

    def _deals(self, step: ast.Node) -> bool:
        return not self._dealing.isdisjoint(self._raised([step]))

    @cached_property
    def _dealing(self) -> set[Event]:
        raisers = onward_from((it, by) for by, raised in self._raises.items() for it in raised)
        deals = {_DRAW_CARD, secrets.TAKE_CARD}
        return deals | reachable(raisers, deals)
