"""What steps, events, triggers, rolls and lifetimes mean, by docs/language/."""

from itertools import takewhile
from typing import NamedTuple

from .evaluating import OWN, Evaluator, overrides, rank, without
from .tree import DISCARD, ROLLING, SIDE, YES_NO, Kind
from .world import Copy, Piece, Roll, TooBigError


class Loan(NamedTuple):
    """A change with a lifetime."""

    until: object
    form: str
    cell: object
    amount: object
    """For a `set`, the value that comes back."""


def _changed(form, old, amount):
    match form:
        case "set":
            return amount
        case "add" | "extend":
            return old + amount
        case "subtract":
            return old - amount
    return without(old, amount)


def _owner(clause):
    return clause[1][OWN].definition


class Happenings(Evaluator):
    def __init__(self, pack, world, luck):
        super().__init__(pack, world)
        self.luck = luck
        self._replacing = []
        self._under_way = []

    def run(self, steps, names):
        names = dict(names)
        for step in steps:
            if self._step(step, names) is False:
                return

    def _step(self, step, names):
        def of(expression, names=names):
            return self.value_of(expression, names)

        world = self.world
        match step:
            case ("let", slot, value):
                names[slot] = of(value)
            case ("remember", slot, value):
                self.world.cells[(memory := object()), slot] = of(value)
                names["memory", slot] = memory
            case ("branch", test, then, otherwise):
                self.run(then if of(test) else otherwise, names)
            case ("repeat", times, body):
                for _ in range(of(times)):
                    self.run(body, names)
            case ("for each", each, source, test, body):
                for it in of(source):
                    if not test or of(test, names | {each: it}):
                        self.run(body, names | {each: it})
            case ("raise", event, arguments):
                self.happen(event, tuple(map(of, arguments)))
            case ("choose", *parts):
                return self._choose(names, *parts)
            case ("tell", side, text):
                told = (of(side), text)
                world.messages += (told,)
            case ("place", piece, position):
                world.cells[of(piece), ".position"] = of(position)
            case ("create", kind, position, side, settings, bears):
                given = {slot: of(value) for slot, value in settings}
                self.create(kind, of(position), of(side), given, self.worked_out(bears, names))
            case ("grant", borne, piece, until):
                copy = self.bring_in(*self.worked_out([borne], names)[0], of(piece))
                self._lend(until, "grant", copy, None)
            case ("revoke", definition, piece):
                world.copies = without(world.copies, self.copies_of(definition, of(piece)))
            case ("reroll", roll):
                self._throw(of(roll))
            case (form, amount, target, until):
                self._change(form, of(amount), self.cell(target, names), until)
        return True

    def _evaluate(self, expression, names):
        if expression[0] == "local" and ("memory", expression[1]) in names:
            return self.world.cells[self.cell(expression, names)]
        return super()._evaluate(expression, names)

    def cell(self, expression, names):
        if expression[0] == "local":
            return names["memory", expression[1]], expression[1]
        return super().cell(expression, names)

    def _change(self, form, amount, cell, until):
        if form in ("append", "remove"):
            form, amount = ("extend" if form == "append" else "remove all"), (amount,)
        old = self.world.cells[cell]
        self.world.cells[cell] = _changed(form, old, amount)
        self._lend(until, form, cell, old if form == "set" else amount)

    def _lend(self, until, *change):
        if until:
            happening = [it for it in self._under_way if it[0] is until]
            self.world.loans += (Loan(happening[-1] if happening else until, *change),)

    def end_of(self, period):
        world = self.world
        loans = list(world.loans)
        for index in reversed(range(len(loans))):
            if loans[index].until != period:
                continue
            _, form, cell, amount = loans.pop(index)
            later = [n for n in range(index, len(loans)) if loans[n][1:3] == ("set", cell)]
            if form == "grant":
                world.copies = without(world.copies, [cell])
            elif form == "set" and later:
                loans[later[0]] = loans[later[0]]._replace(amount=amount)
            else:
                undo = {"add": "subtract", "subtract": "add", "extend": "remove all"}.get(
                    form, form
                )
                world.cells[cell] = _changed(undo, world.cells[cell], amount)
        world.loans = tuple(loans)

    def worked_out(self, bears, names):
        found = []
        for definition, arguments, markers in bears:
            values = (self.value_of(each, names) for each in arguments)
            given = dict(zip(definition.parameters, values, strict=True))
            given |= {it: markers for it in definition.states if it.name == "markers" and markers}
            found.append((definition, given))
        return found

    def bring_in(self, definition, given, bearer=None):
        copy = Copy(definition, bearer)
        self.world.copies += (copy,)
        self.fill(copy, definition.states, given)
        return copy

    def fill(self, holder, slots, given):
        cells = {it: self.value_of(it.initial, {}) for it in slots} | given
        self.world.cells |= {(holder, slot): value for slot, value in cells.items()}

    def create(self, kind, position, side, given, bears):
        piece = Piece(len(self.world.pieces) + 1, kind)
        if piece.number > 40:
            raise TooBigError
        self.world.pieces += (piece,)
        built_in = {".position": position, ".side": side, ".in_play": True}
        self.fill(piece, kind.attributes, given | built_in)
        for each in bears:
            self.bring_in(*each, piece)

    def offered(self, slot, source, names):
        if source:
            return self.value_of(source, names)
        if isinstance(slot.type, Kind):
            return self.every(slot.type)
        return {SIDE: self.pack.sides, YES_NO: (False, True)}.get(slot.type) or slot.type.words

    def _choose(self, names, how_many, each, chosen, source, chooser, test):
        options = self.offered(each, source, names)
        options = [it for it in options if not test or self.value_of(test, names | {each: it})]
        asked = ("choice", self.value_of(chooser, names)) if chooser else ("draw", None)
        if not (options or how_many):
            return False
        if how_many:
            most = min(how_many[1], len(options))
            least = most if how_many[0] == "exactly" else 0
            is_forced = least == len(options) <= 1
            names[chosen] = tuple(
                options if is_forced else self.luck.pick(*asked, options, (least, most))
            )
        else:
            names[chosen] = (
                options[0] if len(set(options)) == 1 else self.luck.pick(*asked, options)
            )
        return True

    def ask(self, expression, names):
        if expression[0] == "agrees":
            return self.luck.pick("agree", self.value_of(expression[1], names), [False, True])
        _, dice, value, arguments = (*expression, None, ())[:4]
        arguments = [self.value_of(each, names) for each in arguments]
        pieces = [it for it in arguments if isinstance(it, Piece)]
        roller = next(iter(pieces), None) if value else OWN in names and names[OWN].bearer
        roll = Roll(dice, value, roller or None)
        self.fill(roll, [], {"faces": (), ".bonus": 0})
        self.triggers("before", lambda it: it is ROLLING, [roll])
        if value:
            self.world.cells[roll, ".bonus"] += self.value(value, arguments)
        self._throw(roll)
        return roll

    def _throw(self, roll):
        faces = tuple(self.luck.pick("die", None, range(1, 7)) for _ in range(roll.dice))
        self.world.cells[roll, "faces"] = faces
        self.triggers("after", lambda it: it is ROLLING, [roll])

    def happen(self, event, arguments):
        """Says whether it happened, or something in its place."""
        if not self.can(event, arguments):
            return False
        if len(self._under_way) > 8:
            raise TooBigError
        self._under_way.append(this_one := (event, object()))
        if not (happened := self._is_replaced(event, arguments)):
            self.triggers("before", lambda it: it is event, arguments)
            if happened := self._default_effect(event, arguments):
                self.triggers("after", lambda it: it is event, arguments)
        self._under_way.pop()
        self.end_of(this_one)
        return happened

    def _default_effect(self, event, arguments):
        if event is DISCARD:
            self.world.leaving += arguments * self.world.cells[arguments[0], ".in_play"]
            self.world.cells[arguments[0], ".in_play"] = False
            return True
        names = dict(zip(event.parameters, arguments, strict=True))
        rest = self.after_guards(event.steps, names)
        self.run(rest or [], names)
        return rest is not None

    def _is_replaced(self, event, arguments):
        def who(names):
            return names[OWN].definition, names[OWN].bearer

        found = self.hooks("instead of", lambda it: it is event, arguments)
        for hook, names in self._in_order(
            [it for it in found if who(it[1]) not in self._replacing]
        ):
            self._replacing.append(who(names))
            if (rest := self.after_guards(hook.steps, names)) is not None:
                self.run(rest, names)
            self._replacing.pop()
            if rest is not None:
                return True
        return False

    def triggers(self, keyword, subject, arguments=()):
        for hook, names in self._in_order(list(self.hooks(keyword, subject, arguments))):
            if (rest := self.after_guards(hook.steps, names)) is not None:
                self.run(rest, names)

    def _in_order(self, waiting):
        """Gives each when its turn comes."""
        started = None
        while waiting := [it for it in waiting if it[1][OWN] in self.world.copies]:
            ready = [it for it in waiting if self._may_apply(*it)]
            if not ready:
                return
            turn = self._first_of(ready, started)
            started = _owner(turn)
            missed = [it for it in waiting if it not in ready and self._is_before(it, turn)]
            waiting = [it for it in waiting if it is not turn and it not in missed]
            yield turn

    def _first_of(self, ready, started):
        owners = {_owner(it) for it in ready}
        free = {it for it in owners if not any(overrides(by[0], _owner(by), it) for by in ready)}
        level = {it for it in free if rank(it) == min(map(rank, free))}
        owner = started if started in level else self.luck.favourite(level)
        return min((it for it in ready if _owner(it) is owner), key=self._as_written)

    def _as_written(self, clause):
        return _owner(clause).hooks.index(clause[0]), self.world.copies.index(clause[1][OWN])

    def _is_before(self, one, other):
        if _owner(one) is _owner(other):
            return self._as_written(one) < self._as_written(other)
        if overrides(other[0], _owner(other), _owner(one)):
            return False
        is_earlier = rank(_owner(one)) < rank(_owner(other))
        return is_earlier or overrides(one[0], _owner(one), _owner(other))

    def _may_apply(self, hook, names):
        def only_looks(step):
            return step[0] == "let" or (step[0] == "only if" and step[1][0] != "agrees")

        return self.after_guards(list(takewhile(only_looks, hook.steps)), dict(names)) is not None
