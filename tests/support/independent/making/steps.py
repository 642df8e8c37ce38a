"""Random steps."""

from dataclasses import replace
from itertools import count

from ..tree import (
    BRING_BACK,
    CARD,
    DISCARD,
    DISCARD_CARD,
    DRAW_CARD,
    INTERSPACE,
    NUMBER,
    PHASES,
    ROLL,
    SIDE,
    SPACE,
    YES_NO,
    Borne,
    Kind,
    ListOf,
    OrNone,
)
from .expressions import Expressions
from .parts import NUMBERS


class Steps(Expressions):
    def __init__(self, chance, pack):
        super().__init__(chance, pack)
        self._marks = count(100)

    def guards(self, scope, most=2):
        """Also gives the scope after them."""
        found = []
        for _ in range(self.one_of(0, *range(most + 1))):
            if self.sometimes(0.2):
                step, scope = self._let(scope.looking, 0)
                found.append(step)
            test = self.of(YES_NO, scope.looking)
            # Guards that mostly hold let more of the pack run.
            if self.sometimes(0.7):
                test = ("or", test, self.of(YES_NO, scope.looking, 1))
            found.append(("only if", test))
        return found, scope

    def with_once(self, guards, owner):
        """The number tells one `once` from another."""
        if owner in self.pack.in_base or not self.sometimes(0.25):
            return guards
        once = ("once", self.one_of("turn", "phase", "game"), next(self._marks))
        place = self.chance.randint(0, len(guards))
        return [*guards[:place], once, *guards[place:]]

    def block(self, scope, depth=2):
        found = [self.mark()] if self.sometimes(0.5) else []
        for _ in range(self.chance.randint(1, 3)):
            if self.sometimes(0.25):
                maker = self.one_of(self._let, self._let, self._state, self._choose, self._create)
                step, scope = maker(scope, depth)
                found.append(step)
            found.append(self._step(scope, depth))
        return found

    def mark(self):
        return ("append", ("number", next(self._marks)), ("state", self.pack.log), None)

    def _step(self, scope, depth):
        makers = [self._change] * 4 + [self._raise, self._raise, self._on_a_piece, self._note]
        makers += [self.with_cards] if DRAW_CARD in scope.events else []
        makers += [self._branch, self._branch, self._loop] if depth else []
        return self.one_of(*makers)(scope, depth - 1) or self._step(scope, depth)

    def _let(self, scope, _):
        if scope.may_roll and self.sometimes(0.4):
            slot, value = self.slot(scope, ROLL), self.roll(scope)
        else:
            slot = self.slot(scope, self.any_type())
            value = self.of(slot.type, scope)
        return ("let", slot, value), scope.naming(slot)

    def _state(self, scope, _):
        slot = self.slot(scope, self.plain_type())
        return ("remember", slot, self.declared(slot.type, scope, 1)), scope.changing(
            slot, form="local"
        )

    def _choose(self, scope, _):
        if self.sometimes(0.05):
            each = self.slot(scope, INTERSPACE)
            test = ("==", ("distance", ("local", each), self.literal(SPACE)), ("number", 1))
            return ("choose", None, each, each, None, None, test), scope.naming(each)
        each, pure = self.slot(scope, self.one_of(self.item_type(), self.pack.terms)), scope.looking
        is_listed = each.type in (NUMBER, CARD) or self.sometimes(0.5)
        source = self.of(ListOf(each.type), pure, 1) if is_listed else None
        chooser = self.of(SIDE, pure, 1) if self.sometimes(0.8) else None
        test = self.of(YES_NO, pure.naming(each), 1) if self.sometimes(0.4) else None
        how_many, chosen = None, each
        if self.sometimes(0.35):
            number = self.one_of(("turn",), *(("number", it) for it in (1, 2, 3)))
            how_many = (self.one_of("up to", "exactly"), number)
            chosen = self.slot(scope.naming(each), ListOf(each.type))
        return ("choose", how_many, each, chosen, source, chooser, test), scope.naming(chosen)

    def _note(self, scope, _):
        if self.sometimes(0.15):
            side = self.one_of(None, self.of(SIDE, scope, 1))
            return ("tell", side, f"Message {next(self._marks)}")
        return ("append", self.of(NUMBER, scope), ("state", self.pack.log), None)

    def _lifetime(self, scope):
        periods = [self.one_of(*PHASES), "turn", "next turn", "action", scope.under_way or "turn"]
        periods.append("phase")
        return self.one_of(*periods) if self.sometimes(0.3) else None

    def _change(self, scope, _):
        targets = [*scope.changeable, *scope.changeable[-2:], *self.fields(scope.looking)]
        targets = [it for it in targets if not it[0][-1].is_input]
        target, type_ = self.one_of(*targets, (("initiative",), SIDE))
        families = [it for it in scope.families if not it.is_input]
        if families and self.sometimes(0.3):
            family = self.one_of(*families)
            target, type_ = ("of side", family, self.any_side(scope)), family.type
        return self.change_of(target, type_, scope)

    def change_of(self, target, type_, scope):
        until = None if target[0] == "local" else self._lifetime(scope)
        if type_ == NUMBER and self.sometimes(0.6):
            return (self.one_of("add", "subtract"), self.of(NUMBER, scope), target, until)
        if isinstance(type_, ListOf) and self.sometimes(0.7):
            one, several = self.of(type_.item, scope, 1), self.of(type_, scope, 1)
            return self.one_of(
                ("append", one, target, until),
                ("extend", several, target, until),
                ("remove", one, target, None),
                ("remove all", several, target, None),
            )
        return ("set", self.declared(type_, scope), target, until)

    def _raise(self, scope, _):
        event = scope.events and self.event(scope)
        if not event:
            return None
        arguments = self.arguments(event, scope.looking)
        if event is DISCARD_CARD:
            test = ("in", arguments[1], ("hand", arguments[0]))
            return ("branch", test, [("raise", event, arguments)], [])
        if event is BRING_BACK and self.sometimes(0.7):
            # Few pieces that an expression can name are out of play.
            slot = self.slot(scope, self.pack.kinds[0])
            gone = [("local", slot)]
            steps = [("raise", DISCARD, gone), self.mark(), ("raise", event, gone)]
            return ("for each", slot, ("list", [self.literal(slot.type)]), None, steps)
        return ("raise", event, arguments)

    def with_cards(self, scope, _=None):
        side = self.one_of(None, self.of(SIDE, scope.looking, 0))
        cards = self.chance.sample(self.pack.declared(CARD), self.one_of(1, 1, 2))
        return self.one_of(
            *[("draw", self.one_of(("number", 1), ("number", 2), ("turn",)), side)] * 5,
            ("remove cards", cards, side),
            (
                "remove class",
                self.one_of(*filter(None, (it.card_class for it in self.pack.definitions))),
                side,
            ),
            ("set aside", cards[0]),
        )

    def borne(self, definition, argument):
        has_markers = any(each.name == "markers" for each in definition.states)
        markers = self.chance.randint(1, 4) if has_markers and self.sometimes(0.5) else None
        wanted = definition.parameters
        if wanted and isinstance(wanted[-1].type, OrNone) and self.sometimes(0.5):
            wanted = wanted[:-1]
        return Borne(definition, [argument(it.type) for it in wanted], markers)

    def create(self, kind, of, slot=None):
        counter = self.one_of(*(it for it in self.pack.counters if it.kind is kind))
        if self.sometimes(0.5) and not any(it.is_input for it in kind.attributes):
            counter = None
        own = [it for it in kind.attributes if not it.is_input and self.sometimes(0.3)]
        settings = [(it, of(it.type)) for it in own]
        bears = [self.borne(it, of) for it in self.bearable(kind)[: self.one_of(0, 1, 2, 3)]]
        return ("create", slot, counter, kind, self._where(), of(SIDE), settings, bears)

    def _create(self, scope, _):
        slot = self.slot(scope, self.one_of(*self.pack.kinds))
        step = self.create(slot.type, lambda it: self.declared(it, scope.looking, 1), slot)
        return step, scope.naming(slot)

    def _where(self):
        spaces = ("list", list(dict.fromkeys(self.some(2, 3, lambda: self.literal(SPACE)))))
        return self.one_of(*[self.literal(SPACE)] * 4, self.interspace(), spaces)

    def _on_a_piece(self, scope, _):
        def of(type_):
            return self.declared(type_, scope.looking, 1)

        piece, kind = self.piece(scope.looking)
        steps = [("place", piece, self._where() if self.sometimes(0.8) else ("nowhere",))]
        for each in self.bearable(kind)[:1]:
            borne = self.borne(each, of)
            steps += [("grant", borne, piece, self._lifetime(scope)), ("revoke", each, piece)]
        return self.one_of(*steps)

    def _branch(self, scope, depth):
        test = self.of(YES_NO, scope)
        optionals = self.optionals(scope)
        if optionals and self.sometimes(0.2):
            maybe, type_ = self.one_of(*optionals)
            slot = self.slot(scope, type_.item)
            # After the mark, which changes something, it may be tested again.
            body = [("let", slot, maybe), self.mark(), *self.block(scope.naming(slot), depth)]
            return ("branch", ("is not none", maybe), body, [])
        if scope.may_roll and self.sometimes(0.15):
            test = ("agrees", self.of(SIDE, scope.looking, 1))
        otherwise = self.one_of(
            list, lambda: self.block(scope, depth), lambda: [self._branch(scope, 0)]
        )
        return ("branch", test, self.block(scope, depth), otherwise())

    def _loop(self, scope, depth):
        if self.sometimes(0.3):
            return ("repeat", self.small(scope), self.block(scope, depth))
        each = self.slot(scope, self.item_type())
        source, inner = self.of(ListOf(each.type), scope, 1), scope.naming(each)
        test = self.of(YES_NO, inner.looking, 1) if self.sometimes(0.4) else None
        return ("for each", each, source, test, self.block(inner, depth))

    def stages(self, type_, scope, *, may_extend):
        def stage():
            if type_ == NUMBER:
                word = self.one_of(
                    *["set to", "add", "add", "subtract", "multiply by", "divide by"],
                    *["at least", "at most"],
                )
                amount = self.divisor(scope, 0) if word == "divide by" else self.of(NUMBER, scope)
                return ("stage", word, amount)
            if type_ == NUMBERS and self.sometimes(0.6):
                amount = self.of(self.one_of(NUMBER, NUMBERS), scope, 1)
                return (
                    "stage",
                    self.one_of("add", "subtract") if may_extend else "subtract",
                    amount,
                )
            return ("stage", "set to", self.declared(type_, scope, 1))

        if type_ == NUMBER and self.sometimes(0.15):
            return [("stage", it, self.literal(NUMBER)) for it in ("at most", "at least")]
        return list({each[1]: each for each in self.some(1, 2, stage)}.values())

    def patterns(self, subject, scope, owner):
        """Also gives the scope in which their names are known."""
        found, bearer = [], owner.bearer
        for each in subject.parameters[: self.one_of(0, 1, 9, 9, 9, 9)]:
            slot = self.slot(scope, each.type)
            options = [("any",), ("bind", slot), ("bind", slot), ("bind", slot)]
            if isinstance(each.type, Kind):
                children = [it for it in self.pack.kinds if each.type in it.lineage[1:]]
                options += [("bind kind", replace(slot, type=it)) for it in children]
                is_free = bearer and ("just", ("self",)) not in found
                if is_free and (bearer in each.type.lineage or each.type in bearer.lineage):
                    options += [("just", ("self",))] * 2
            elif each.type == NUMBER:
                options.append(("just", ("number", self.one_of(0, 1, 2))))
            elif each.type in (self.pack.terms, CARD) or (each.type == SIDE and self.scenario):
                options.append(("just", self.literal(each.type)))
            given = [it for it in owner.parameters if it.type == each.type]
            options += [("just", ("own", it)) for it in given]
            found.append(self.one_of(*options))
            if found[-1][0].startswith("bind"):
                scope = scope.naming(found[-1][1])
        return found, scope
