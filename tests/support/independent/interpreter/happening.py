"""What steps, events, triggers and rolls mean, by docs/language/."""

from contextlib import contextmanager
from itertools import takewhile

from ..tree import BUILT_IN_EVENTS, CARD, DRAW_CARD, INTERSPACE, ROLLING, SIDE, SPACE, YES_NO, Kind
from . import board
from .changing import Changes
from .evaluating import without
from .hiding import Secrets, used_by
from .ordering import in_turn, is_of_one_moment
from .world import OWN, Piece, Roll, TooBigError


class Happenings(Changes):
    def __init__(self, scenario, supplies, luck):
        super().__init__(scenario, supplies, luck)
        self._replacing = []
        self.secrets = Secrets(self.pack)
        self._in_secret = []
        """For each thing under way, a test of whether it has to do with a secret."""

    @contextmanager
    def _secretly_if(self, test):
        self._in_secret.append(test)
        try:
            yield
        finally:
            self._in_secret.pop()

    def carry_out(self, steps, names):
        """The guards of an action or an event, then the rest. Says whether they held."""
        with self._secretly_if(lambda: self.secrets.are_touched_by(steps)):
            rest = self.after_guards(steps, names)
            if rest is not None:
                for once in (it for it in steps if it[0] == "once"):
                    self.world.cells[self.use_of(once, names)] = names[OWN]
                self.run(rest, names)
        return rest is not None

    def _run_trigger(self, hook, names):
        owner = names[OWN].definition
        with self._secretly_if(lambda: owner not in self.public() or self.secrets.guard(hook)):
            return self.carry_out(hook.steps, names)

    def public(self):
        """The declarations that every side knows to be in force."""
        return used_by(self.world.cells[None, "shown"])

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
                told = (side and of(side), text)
                world.messages += (told,)
            case ("place", piece, where):
                self.place(of(piece), self._positions(where, names))
            case ("create", slot, counter, kind, where, side, settings, bears):
                given = {".side": of(side)} | {slot: of(value) for slot, value in settings}
                names[slot] = self.create(counter, kind, given, self.worked_out(bears, names))
                self.place(names[slot], self._positions(where, names))
            case ("draw", number, side):
                number = of(number)
                # Unsaid: each side draws all its cards, in the order of `sides`.
                for each in [of(side)] if side else self.pack.sides:
                    for _ in range(number):
                        self.happen(DRAW_CARD, (each,))
            case ("remove cards", cards, side):
                self._take_out(cards, ["deck"], [of(side)] if side else self.pack.sides)
            case ("remove class", name, side):
                cards = [it for it in self.pack.definitions if it.card_class == name]
                self._take_out(cards, ["deck"], [of(side)] if side else self.pack.sides)
            case ("set aside", card):
                self._take_out([card], ["deck", "discards"], self.pack.sides)
                world.cells[None, "aside"] |= {card}
                self.put_in_force(card)
                world.cells[None, "shown"] |= {card}
                for each in self.pack.sides:
                    world.cells[each, "thought aside"] |= {card}
            case ("grant", borne, piece, until):
                copy = self.bring_in(*self.worked_out([borne], names)[0], of(piece))
                world.too_late += (copy,) * (copy not in self.in_force())
                self._lend(until, "grant", copy, None)
            case ("revoke", definition, piece):
                world.copies = without(world.copies, self.copies_of(definition, of(piece)))
            case ("reroll", roll):
                self._throw(of(roll))
            case (form, amount, ("of side", *_) as target, until):
                # Unsaid: for nobody the amount is not worked out, so its dice are not thrown.
                if cell := self.cell(target, names):
                    self._change(form, of(amount), cell, until)
            case (form, amount, target, until):
                self._change(form, of(amount), self.cell(target, names), until)
        return True

    def _positions(self, where, names):
        place = self.value_of(where, names)
        return place if where[0] == "list" else without([place], [board.NOWHERE])

    def _evaluate(self, expression, names):
        if expression[0] == "local" and ("memory", expression[1]) in names:
            return self.world.cells[self.cell(expression, names)]
        return super()._evaluate(expression, names)

    def cell(self, expression, names):
        if expression[0] == "local":
            return names["memory", expression[1]], expression[1]
        return super().cell(expression, names)

    def offered(self, slot, source, names):
        if source:
            return self.value_of(source, names)
        if isinstance(slot.type, Kind):
            return self.every(slot.type)
        known = {
            SIDE: self.pack.sides,
            YES_NO: (False, True),
            SPACE: board.SPACES,
            INTERSPACE: board.INTERSPACES,
        }
        return known.get(slot.type) or slot.type.words

    def _choose(self, names, how_many, each, chosen, source, chooser, test):
        options = self.offered(each, source, names)
        options = [it for it in options if not test or self.value_of(test, names | {each: it})]
        asked = ("choice", self.value_of(chooser, names)) if chooser else ("draw", None)
        if not (options or how_many):
            return False
        if how_many:
            most = max(0, min(self.value_of(how_many[1], names), len(options)))
            least = most if how_many[0] == "exactly" else 0
            is_forced = not most or least == len(options) == 1
            names[chosen] = tuple(
                options[:most] if is_forced else self.luck.pick(*asked, options, (least, most))
            )
        else:
            is_forced = len(set(options)) == 1
            names[chosen] = options[0] if is_forced else self.luck.pick(*asked, options)
        return True

    def ask(self, expression, names):
        if expression[0] == "agrees":
            return self.luck.pick("agree", self.value_of(expression[1], names), [False, True])
        _, dice, value, arguments = (*expression, None, ())[:4]
        arguments = [self.value_of(each, names) for each in arguments]
        pieces = [it for it in arguments if isinstance(it, Piece)]
        roller = next(iter(pieces), None) if value else OWN in names and names[OWN].bearer
        roll = Roll(value, roller or None)
        self.fill(roll, [], {".dice": self.value_of(dice, names), ".faces": (), ".bonus": 0})
        self.triggers("before", lambda it: it is ROLLING, [roll])
        if value:
            self.world.cells[roll, ".bonus"] += self.value(value, arguments)
        self._throw(roll)
        return roll

    def _throw(self, roll):
        dice = range(self.world.cells[roll, ".dice"])
        faces = tuple(self.luck.pick("die", None, range(1, 7)) for _ in dice)
        self.world.cells[roll, ".faces"] = faces
        self.triggers("after", lambda it: it is ROLLING, [roll])

    def happen(self, event, arguments):
        """Says whether it happened, or something in its place."""
        if not self.can(event, arguments):
            return False
        if len(self._under_way) > 8:
            raise TooBigError
        self._under_way.append(this_one := (event, object()))
        with self._secretly_if(lambda: self.secrets.surround(event)):
            if not (happened := self._is_replaced(event, arguments)):
                self.triggers("before", lambda it: it is event, arguments)
                if happened := self._default_effect(event, arguments):
                    self.triggers("after", lambda it: it is event, arguments)
        self._under_way.pop()
        self.end_of(this_one)
        return happened

    def _default_effect(self, event, arguments):
        if event in BUILT_IN_EVENTS:
            getattr(self, f"_{event.name}")(*arguments)
            return True
        return self.carry_out(event.steps, dict(zip(event.parameters, arguments, strict=True)))

    def _is_replaced(self, event, arguments):
        found = self.hooks("instead of", lambda it: it is event, arguments)
        for hook, names in self._in_turn(
            it for it in found if (it.hook, it.copy) not in self._replacing
        ):
            self._replacing.append((hook, names[OWN]))
            has_run = self._run_trigger(hook, names)
            self._replacing.pop()
            if has_run:
                return True
        return False

    def triggers(self, keyword, subject, arguments=()):
        for hook, names in self._in_turn(self.hooks(keyword, subject, arguments)):
            self._run_trigger(hook, names)

    def _in_turn(self, clauses):
        clauses = list(clauses)
        return in_turn(
            clauses,
            self._may_apply,
            lambda copy: copy in self.world.copies,
            lambda level, earlier: self._first_of(level, earlier, clauses[0].hook),
        )

    def _first_of(self, level, earlier, like):
        level = sorted(level, key=self.luck.fixed_order)
        if any(test() for test in self._in_secret):
            return level[0]
        hidden = set(used_by(self.pack.declared(CARD))) - set(self.public())
        veiled = {
            each
            for owner in (*self.pack.definitions, *self.pack.scenarios)
            for hook in owner.hooks
            if is_of_one_moment(hook, like) and (owner in hidden or self.secrets.guard(hook))
            for each in (owner, *owner.overrides, *hook.overrides)
        }
        offered = [it for it in level if it not in veiled]
        last = [it for it in earlier if it not in veiled][-1:]
        offered = [it for it in offered if it in last] or offered
        if len(offered) > 1:
            return self.luck.pick("order", self.world.cells[None, "initiative"], offered)
        return (offered or level)[0]

    def _may_apply(self, clause):
        """Unsaid: a guard that asks, and those after it, are read only when its turn comes."""
        hook, names = clause

        def only_looks(step):
            return step[0] in ("let", "once") or (step[0] == "only if" and step[1][0] != "agrees")

        steps = sorted(hook.steps, key=lambda it: it[0] != "once")
        return self.after_guards(list(takewhile(only_looks, steps)), dict(names)) is not None
