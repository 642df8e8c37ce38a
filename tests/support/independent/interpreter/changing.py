"""What changes a game: pieces, grants, lifetimes and the built-in events."""

from itertools import count, product, zip_longest
from typing import NamedTuple

from ..tree import TERRAIN
from . import board
from .evaluating import Evaluator, without
from .world import Copy, FaultError, Piece, TooBigError

_NEW_PIECE = {
    ".position": board.NOWHERE,
    ".spaces": (),
    ".in_play": True,
    ".tile": None,
    ".price": 0,
    ".group": "",
    ".bought_as": "",
}


class Loan(NamedTuple):
    """A change. All are kept, so that a cell can be worked out again without those that end."""

    until: object
    form: str
    cell: object
    amount: object


def _changed(form, old, amount):
    match form:
        case "set":
            return amount
        case "add" | "extend":
            return old + amount
        case "subtract":
            return old - amount
    return without(old, amount)


class Changes(Evaluator):
    def __init__(self, scenario, supplies, luck):
        super().__init__(scenario, supplies)
        self.luck = luck
        self._ages = count()
        self._under_way = []

    def _change(self, form, amount, cell, until):
        if cell[1] == ".face":
            cell, amount = (cell[0], ".faces"), (amount,)
        if form in ("append", "remove"):
            form, amount = ("extend" if form == "append" else "remove all"), (amount,)
        if not any(it.cell == cell for it in self.world.loans):
            self.world.loans += (Loan(None, "set", cell, self.world.cells[cell]),)
        self._lend(until, form, cell, amount)
        self._apply(form, cell, amount)

    def _apply(self, form, cell, amount):
        holder, slot = cell
        value = _changed(form, self.world.cells[cell], amount)
        counts_markers = getattr(slot, "name", "") == "markers" and getattr(holder, "bearer", None)
        least = 0 if counts_markers else getattr(slot, "least", None)
        if slot == "last_turn":
            # Unsaid: it never reads as less than the turn that is being played.
            least = self.world.turn
        self.world.cells[cell] = value if least is None else max(value, least)

    def _lend(self, until, *change):
        happening = [it for it in self._under_way if it[0] is until]
        self.world.loans += (Loan(happening[-1] if happening else until, *change),)

    def end_of(self, period):
        world = self.world
        ended = [it for it in world.loans if it.until == period]
        left = [it for it in world.loans if it.until != period]
        world.copies = without(world.copies, [it.cell for it in ended if it.form == "grant"])
        cells = {it.cell for it in ended}
        for _, form, cell, amount in (it for it in left if it.cell in cells):
            self._apply(form, cell, amount)
        world.fallen = tuple(it for it in world.fallen if it[1] != period)
        renewed = {"next turn": "turn"} if period == "turn" else {}
        world.loans = tuple(it._replace(until=renewed.get(it.until, it.until)) for it in left)

    def worked_out(self, bears, names):
        found = []
        for definition, arguments, markers in bears:
            values = (self.value_of(each, names) for each in arguments)
            given = dict(zip_longest(definition.parameters, values))
            given |= {it: markers for it in definition.states if it.name == "markers" and markers}
            found.append((definition, given))
        return found

    def bring_in(self, definition, given, bearer=None):
        # A piece that copies its own ability doubles the copies each time.
        if len(self.world.copies) > 300:
            raise TooBigError
        copy = Copy(definition, next(self._ages), bearer)
        self.world.copies += (copy,)
        if definition.keyword not in ("rule", "card") or definition.always:
            self.world.cells[None, "shown"] |= {definition}
        self.fill(copy, definition.states, given)
        for each in self.worked_out(definition.uses, {}):
            self.put_in_force(*each)
        return copy

    def put_in_force(self, definition, given=None):
        """A rule or a card is in force once."""
        if not self.copies_of(definition, None):
            self.bring_in(definition, given or {})

    def fill(self, holder, slots, given):
        cells = {it: self.value_of(it.initial, {}) for it in slots if it not in given} | given
        self.world.cells |= {(holder, slot): value for slot, value in cells.items()}

    def create(self, counter, kind, given, bears):
        piece = Piece(len(self.world.pieces) + 1, kind)
        if piece.number > 60:
            raise TooBigError
        self.world.pieces += (piece,)
        if counter:
            given = self.supplies.printed_on(counter) | given
            # Unsaid: `with` replaces the counter's own ability of that name.
            printed = [it for it in counter.bears if it.definition not in dict(bears)]
            bears = bears + self.worked_out(printed, {})
        # Unsaid: a piece with no name has that of its kind.
        self.fill(piece, kind.attributes, _NEW_PIECE | {".name": (counter or kind).name} | given)
        for each in bears:
            self.bring_in(*each, piece)
        return piece

    def place(self, piece, positions):
        cells, covered = self.world.cells, positions
        if piece.kind is TERRAIN and len(positions) == 1:
            covered = board.footprint(*positions, *(cells[piece, it] for it in TERRAIN.own))
        cells[piece, ".position"], cells[piece, ".spaces"] = (*positions, board.NOWHERE)[0], covered

    def _take_out(self, cards, piles, sides):
        """Unsaid: every copy goes."""
        cells = self.world.cells
        for pile in product(sides, piles):
            side, name = pile
            if name == "deck" and cells[side, "hand"]:
                cells[side, "gone unseen"] += sum(it in cards for it in cells[pile])
            cells[pile] = tuple(it for it in cells[pile] if it not in cards)

    def _discard(self, piece):
        if self.world.cells[piece, ".in_play"]:
            self.world.fallen += ((piece, "phase"), (piece, "turn"))
        self.world.leaving += (piece,) * self.world.cells[piece, ".in_play"]
        self.world.cells[piece, ".in_play"] = False

    def _bring_back(self, piece):
        """Unsaid: what it was granted while it was away now applies too."""
        world = self.world
        if not world.cells[piece, ".in_play"]:
            world.cells[piece, ".in_play"] = True
            self.place(piece, ())
            world.leaving, world.held = without(world.leaving, [piece]), world.held - {piece}
            world.fallen = tuple(it for it in world.fallen if it[0] != piece)
            world.too_late = tuple(it for it in world.too_late if it.bearer != piece)

    def _copy_ability(self, ability, giver, taker):
        """Unsaid: it copies each copy that the giver has."""
        for original in self.copies_of(ability, giver):
            if ability.bearer in taker.kind.lineage:
                given = {it: self.world.cells[original, it] for it in ability.parameters}
                self.bring_in(ability, given, taker)

    def _draw_card(self, side):
        cells = self.world.cells
        if not cells[side, "deck"]:
            cells[side, "deck"], cells[side, "discards"] = cells[side, "discards"], ()
            cells[side, "gone unseen"] = 0
        if deck := cells[side, "deck"]:
            self._move_card(side, self.luck.pick("draw", None, deck), "deck", "hand")

    def _take_card(self, side, card):
        cells = self.world.cells
        cells[None, "aside"] -= {card}
        cells[side, "thought aside"] -= {card}
        cells[side, "hand"] += (card,)
        self.put_in_force(card)

    def _discard_card(self, side, card):
        if card not in self.world.cells[side, "hand"]:
            # Unsaid: that this is an error.
            raise FaultError("not in the hand")
        self._move_card(side, card, "hand", "discards")
        self.world.cells[None, "shown"] |= {card}
        for each in self.pack.sides:
            self.world.cells[each, "thought aside"] -= {card}

    def _shuffle_in(self, side, card):
        cells = self.world.cells
        if card not in cells[side, "discards"]:
            cells[None, "aside"] -= {card}
            for each in self.pack.sides:
                cells[each, "thought aside"] -= {card}
        self._move_card(side, card, "discards", "deck")
        self.put_in_force(card)
        cells[None, "shown"] |= {card}

    def _move_card(self, side, card, source, target):
        self.world.cells[side, source] = without(self.world.cells[side, source], [card])
        self.world.cells[side, target] += (card,)
