"""Puts a scenario on the table: its rules, terrain, placed pieces and armies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ..names import Name
from ..rules.definitions import Counter, Entry, Placement, RuleRef, Scenario
from ..rules.pieces import Piece, Tile, disguise_of
from .engine import Engine


def bring_into_force(game: Engine) -> None:
    for name in game.rules.always(game.packs):
        game.in_force.use(RuleRef(name))
    for side in game.sides:
        for card in game.cards.deck(side):
            if _is_more_than_a_name(game, card):
                game.in_force.use(RuleRef(card), openly=False)


def _is_more_than_a_name(game: Engine, card: Name) -> bool:
    """Many cards are not, and would only lengthen each view and record."""
    rules = game.rules
    has_state = bool(rules.definition(card).all_attributes())
    return has_state or card in rules.clauses_of or any(rules.uses(card, game.packs))


def set_up_scenario(game: Engine, scenario: type[Scenario]) -> None:
    game.progress.scenario = instance = game.in_force.grant(RuleRef(scenario.about.name), None)
    for field, value in game.inputs.scenario.items():
        setattr(instance, field, value)
    for name, counter, spaces in game.inputs.terrain:
        assert counter.kind
        game.place(game.add_piece(counter.kind, name, [counter]), spaces)
    for placement in scenario.layout.placements:
        place(game, placement)
    for side in game.sides:
        _Army(game, side).enlist(scenario.layout.armies.get(side, ()), _Slot())


def mix_unnamed(game: Engine, side: str) -> None:
    """The enemy can read the army list, so the owner says which number each unnamed piece has."""
    army = [each for each in game.roster.pieces if each.side == side and not each.on_board]
    for disguise in filter(None, dict.fromkeys(map(disguise_of, army))):
        left = [each for each in army if disguise_of(each) == disguise]
        numbered = {}
        for number in [each.id for each in left]:
            names = tuple(dict.fromkeys(each.name for each in left))
            name = game.choose(side, f"Which of your pieces is {disguise} #{number}?", names)
            numbered[number] = next(each for each in left if each.name == name)
            left.remove(numbered[number])
        game.roster.renumber(numbered)


def place(game: Engine, placement: Placement) -> None:
    piece = _create(game, placement.name, placement.counter, {})
    game.place(piece, placement.at)
    if placement.field:
        setattr(game.progress.scenario, placement.field, piece)


def _create(game: Engine, name: str, counter: Counter, fields: dict[str, Any]) -> Piece:
    assert counter.kind
    side = counter.fields.get("side", fields.get("side", ""))
    stated = counter.fields_over(game.inputs.counter(name, counter.kind, side))
    return game.create(counter.kind, name, (), {**fields, **stated}, counter.bears)


@dataclass(frozen=True)
class _Slot:
    """What an army line stands under."""

    tile: Piece | None = None
    bearer: Piece | None = None
    group: str = ""
    bought_as: str = ""
    is_paid_for: bool = False
    """Under a second copy of a line, whose prices went to the first."""


class _Army:
    def __init__(self, game: Engine, side: str) -> None:
        self.game = game
        self.side = side
        self.headquarters: dict[str, Piece] = {}

    def enlist(self, entries: Iterable[Entry], slot: _Slot) -> None:
        for entry in entries:
            earlier = len(self.game.roster.pieces)
            self.bring(entry, slot)
            if entry.price and not slot.is_paid_for:
                new = self.game.roster.pieces[earlier:]
                brought = [each for each in new if each not in self.headquarters.values()]
                charged = brought[0] if brought else self.bearer(slot)
                charged.price += entry.price

    def bring(self, entry: Entry, slot: _Slot) -> None:
        match entry.keyword:
            case "unlisted":
                self.enlist(self.game.inputs.unlisted.get(entry.name, ()), slot)
            case "group":
                self.enlist(entry.holds, replace(slot, group=entry.name))
            case "option":
                if entry.option:
                    self.game.grant(RuleRef(entry.option, (), entry.copies), self.bearer(slot))
                self.enlist(entry.holds, replace(slot, bought_as=entry.name))
            case _:
                for number in range(entry.copies or 1):
                    self.add_piece(entry, replace(slot, is_paid_for=True) if number else slot)

    def bearer(self, slot: _Slot) -> Piece:
        return slot.bearer or self.army_tile(slot.group)

    def add_piece(self, entry: Entry, slot: _Slot) -> None:
        fields = {
            "side": self.side,
            "tile": slot.tile,
            "group": slot.group,
            "bought_as": slot.bought_as,
        }
        piece = _create(self.game, entry.name, entry.counter, fields)
        tile = piece if entry.keyword == "tile" else slot.tile
        self.enlist(entry.holds, replace(slot, tile=tile, bearer=piece))

    def army_tile(self, group: str) -> Piece:
        """Bears the options that stand under no tile. A group has its own, so its prices add up."""
        if group not in self.headquarters:
            kind, fields = self.game.rules.kind_for(Tile), {"side": self.side, "group": group}
            self.headquarters[group] = self.game.create(kind, f"{self.side} army", (), fields)
        return self.headquarters[group]
