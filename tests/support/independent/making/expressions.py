"""Random expressions of a given type."""

from ..tree import (
    ABILITY,
    BUILT_IN_EVENTS,
    CARD,
    CARD_CLASSES,
    NUMBER,
    PHASES,
    ROLL,
    SIDE,
    SIDE_OR_NOBODY,
    SPACE,
    YES_NO,
    Kind,
    ListOf,
    OrNone,
    fits,
)
from .parts import NUMBERS, Parts

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


class Expressions(Parts):
    def of(self, type_, scope, depth=2):
        if isinstance(type_, OrNone):
            return ("none",) if self.sometimes(0.3) else self.of(type_.item, scope, depth)
        if type_ == SIDE_OR_NOBODY:
            return self.any_side(scope)
        families = [it for it in scope.families if it.type == type_]
        if families and depth > 0 and self.sometimes(0.2):
            return self.of_a_side(self.one_of(*families), scope)
        if depth <= 0 or self.sometimes(0.15) or type_ in (CARD, ABILITY, ListOf(CARD)):
            return self._leaf(type_, scope)
        makers = [self._read, self._read, self._call, self._general, *self._special(type_) * 4]
        return self.one_of(*makers)(type_, scope, depth - 1) or self.of(type_, scope, depth)

    def any_side(self, scope):
        holders = [it for it, its in scope.readable if its == SIDE_OR_NOBODY]
        computed = self.of(SIDE, scope.looking, 1)
        maybe = ("if", self.of(YES_NO, scope.looking, 0), computed, ("nobody",))
        return self.one_of(("nobody",), self.literal(SIDE), computed, computed, maybe, *holders)

    def of_a_side(self, family, scope):
        if family.type == NUMBER and self.pack.teams and self.sometimes(0.2):
            return ("of side", family, ("word", *self.pack.teams))
        return ("of side", family, self.any_side(scope))

    def declared(self, type_, scope, depth=2):
        """Where the type is known already, a list may be written empty."""
        is_empty = isinstance(type_, ListOf) and self.sometimes(0.3)
        return ("list", []) if is_empty else self.of(type_, scope, depth)

    def _special(self, type_):
        if isinstance(type_, ListOf):
            return [self._list]
        known = {NUMBER: self._number, YES_NO: self._test, SIDE: self._side, SPACE: self._space}
        return [known[type_]] if type_ in known else []

    def _leaf(self, type_, scope):
        found = [it for it, its in scope.readable if fits(its, type_)]
        if found and (isinstance(type_, Kind) or self.sometimes(0.7)):
            return self.one_of(*found, *found[-2:])
        return self.literal(type_)

    def piece(self, scope, depth=0):
        near = [its for _, its in scope.readable if its in self.pack.kinds]
        kind = self.one_of(*(near or self.pack.kinds))
        return self.of(kind, scope, depth), kind

    def fields(self, scope, depth=0):
        """Attributes of pieces and states of rules, with their types."""
        piece, kind = self.piece(scope, depth)
        found = [(("attribute", piece, it), it.type) for it in kind.attributes]
        for each in self.pack.definitions:
            if each.always:
                found += [(("of rule", each, it), it.type) for it in each.states]
        return found

    def _read(self, type_, scope, depth):
        choices = [it for it, its in self.fields(scope, depth) if fits(its, type_)]
        for each in self.pack.definitions:
            for state in each.states if each.bearer else ():
                if state.type == type_ and self.sometimes(0.3):
                    piece, other = self._leaf(each.bearer, scope), self._leaf(type_, scope)
                    read = ("of bearer", piece, each, state)
                    choices.append(("if", ("has", piece, each), read, other))
            for value in (it for it in each.bearers_values if it.type == type_):
                piece, other = self._leaf(each.bearer, scope), self._leaf(type_, scope)
                choices.append(
                    ("if", ("has", piece, each), ("bearer's value", value, piece), other)
                )
        for maybe, its in self.optionals(scope):
            if fits(its.item, type_):
                choices.append(("if", ("is not none", maybe), maybe, self._leaf(type_, scope)))
                choices.append(("if", ("is none", maybe), self._leaf(type_, scope), maybe))
        return choices and self.one_of(*choices)

    def optionals(self, scope):
        """Those that a test makes known."""
        found = [(it, its) for it, its in scope.readable if it[0] == "own"]
        for piece, kind in scope.readable:
            if isinstance(kind, Kind) and piece[0] != "named":
                found += [(("attribute", piece, it), it.type) for it in kind.attributes]
        return [(it, its) for it, its in found if isinstance(its, OrNone)]

    def arguments(self, callee, scope, depth=1):
        return [self.declared(each.type, scope, depth) for each in callee.parameters]

    def _call(self, type_, scope, depth):
        if found := [it for it in (*scope.values, *self.pack.inputs) if fits(it.type, type_)]:
            callee = self.one_of(*found)
            form = "call" if callee in scope.values else "input"
            return (form, callee, self.arguments(callee, scope, depth))
        return None

    def _general(self, type_, scope, depth):
        def same():
            return self.of(type_, scope, depth)

        if self.sometimes(0.7) or isinstance(type_, ListOf):
            return ("if", self.of(YES_NO, scope, depth), same(), same())
        things = ("join", self.of(ListOf(type_), scope, depth), ("list", [same()]))
        if self.sometimes(0.3):
            return ("item", things, ("number", self.one_of(1, 1, 2)))
        return (self.one_of("first", "last"), things)

    def _number(self, _, scope, depth):
        def of(type_=NUMBER):
            return self.of(type_, scope, depth)

        piece = self.piece(scope)[0]
        rolls = [it for it, its in scope.readable if its == ROLL]
        if rolls and self.sometimes(0.4):
            roll = self.one_of(*rolls)
            return self.one_of(
                (self.one_of(".face", ".total", ".bonus", ".dice"), roll),
                ("sum", (".faces", roll)),
                ("+", ("as a number", roll), of()),
            )
        if scope.may_roll and self.sometimes(0.1):
            return (".total", self.roll(scope))
        return self.one_of(
            lambda: (self.one_of("+", "-"), of(), of()),
            lambda: (self.one_of("+", "-", "*"), of(), of()),
            lambda: (self.one_of("/", "/", "remainder"), of(), self.divisor(scope, depth)),
            lambda: (self.one_of("-x", "abs"), of()),
            lambda: (self.one_of("min", "max"), self.some(2, 3, of)),
            lambda: (self.one_of("sum", "min of", "max of"), of(NUMBERS)),
            lambda: ("count", of(ListOf(self.item_type()))),
            lambda: self.on_the_board(scope, depth),
            lambda: self.on_the_board(scope, depth),
            lambda: self.one_of(
                ("turn",), ("last_turn",), ("part",), ("count", ("deck", of(SIDE)))
            ),
            lambda: self.one_of((".price", piece), ("count", ("abilities_of", piece))),
        )()

    def on_the_board(self, scope, depth):
        def place():
            return self._place(scope, depth)

        position = self.one_of(self.of(SPACE, scope, depth), self.interspace())
        reach = ("number", self.one_of(0, 1, 2))
        return self.one_of(
            ("distance", place(), place()),
            ("distance", place(), place()),
            (self.one_of(".column", ".row"), position),
            ("count", ("pieces_at", position)),
            ("count", (self.one_of("around", "interspaces_around"), place(), reach)),
            (
                "count",
                self.one_of(("spaces",), ("interspaces",), (".spaces", self.piece(scope)[0])),
            ),
            ("count", ("zones_of", self.of(SIDE, scope, 0))),
            self._routes(scope),
            ("count", ("line", *self.some(2, 2, lambda: self.literal(SPACE)))),
        )

    def _routes(self, scope):
        """The manual does not say which of the shortest routes it gives, so only the ends count."""
        a = self.slot(scope, SPACE)
        b = self.slot(scope.naming(a), SPACE)
        route = self.slot(scope.naming(a, b), ListOf(SPACE))
        start, to = ("local", a), ("local", b)
        test = self.one_of(
            ("is empty", ("pieces_at", to)),
            (
                "or",
                ("==", (".row", start), (".row", to)),
                ("<", (".column", start), (".column", to)),
            ),
            ("not in", to, self.literal(ListOf(SPACE))),
        )
        reach = ("number", self.one_of(1, 2, 3))
        return ("sum of routes", route, a, b, test, self.literal(SPACE), reach)

    def divisor(self, scope, depth):
        if self.sometimes(0.3):
            # Now and then it is 0, which the checker cannot know.
            return ("+", ("turn",), self.of(NUMBER, scope, depth))
        return self.one_of(("number", 2), ("number", 3), ("-x", ("number", 2)))

    def roll(self, scope):
        dice = ("number", self.one_of(1, 1, 2, 3))
        if self.sometimes(0.15):
            dice = ("+", ("turn",), dice)
        values = [it for it in scope.values if it.type == NUMBER]
        if values and self.sometimes(0.6):
            value = self.one_of(*values)
            return ("roll as", dice, value, self.arguments(value, scope.looking, 0))
        return ("roll", dice)

    def item_type(self):
        return self.one_of(NUMBER, NUMBER, SIDE, SPACE, CARD, *self.pack.kinds)

    def _place(self, scope, depth):
        if self.sometimes(0.5):
            return self.piece(scope)[0]
        return self.one_of(
            self.interspace(), self.of(self.one_of(SPACE, ListOf(SPACE)), scope, depth)
        )

    def _test(self, _, scope, depth):
        def of(type_=YES_NO):
            return self.of(type_, scope, depth)

        item, same = self.item_type(), self.one_of(self.any_type(), self.plain_type())
        return self.one_of(
            lambda: (self.one_of(*COMPARISONS), of(NUMBER), of(NUMBER)),
            lambda: (self.one_of(*COMPARISONS), of(NUMBER), of(NUMBER)),
            lambda: (self.one_of("==", "!="), of(same), of(same)),
            lambda: (self.one_of("and", "or"), of(), of()),
            lambda: ("not", of()),
            lambda: (self.one_of("in", "not in"), of(item), of(ListOf(item))),
            lambda: (self.one_of("is empty", "is not empty"), of(ListOf(item))),
            lambda: (self.one_of("any", "all"), self._comprehension(YES_NO, scope, depth)),
            lambda: self._about_a_piece(scope, depth),
            lambda: self._about_the_game(scope, depth),
        )()

    def _about_a_piece(self, scope, depth):
        piece, kind = self.piece(scope)
        tests = [(self.one_of(".in_play", ".on_board"), piece)]
        tests += [("has", piece, it) for it in self.bearable(kind)[:2]]
        tests.append(("is none", (".tile", self.literal(kind))))
        if self.pack.counters:
            tests.append(("==", (".name", piece), ("text", self.one_of(*self.pack.counters).name)))
        for child in (it for it in self.pack.kinds if it.parent is kind):
            known = scope.reading(piece, child) if piece[0] in ("local", "self") else scope
            tests.append(("and", ("is", piece, child), self.of(YES_NO, known, depth)))
            tests.append(("or", ("is not", piece, child), self.of(YES_NO, known, depth)))
        return self.one_of(*tests)

    def bearable(self, kind):
        found = [it for it in self.pack.definitions if it.bearer in kind.lineage]
        return self.chance.sample(found, len(found))

    def _about_the_game(self, scope, depth):
        tests = [("phase is", self.one_of(*PHASES)), ("on_map", self.of(SPACE, scope, depth))]
        tests.append(("is just", self.of(self.pack.terms, scope, 0), self.literal(self.pack.terms)))
        card = self.of(CARD, scope)
        tests.append(("in", card, ("deck", self.of(SIDE, scope, 0))))
        tests.append(("in_class", card, ("text", self.one_of(*CARD_CLASSES))))
        tests.append(("allied", self.of(SIDE, scope, 0), self.any_side(scope)))
        # An example knows the sides, but not the teams.
        if scope.families:
            tests += [("in", self.of(SIDE, scope, 0), ("team", it)) for it in self.pack.teams]
        if scope.events:
            tests += 3 * [
                ("can", event := self.event(scope), self.arguments(event, scope.looking, 0))
            ]
        return self.one_of(*tests)

    def event(self, scope):
        """Mostly one of the pack's own."""
        weights = [
            {"discard": 0.5, "bring_back": 0.5, "draw_card": 2}.get(it.name, 1)
            if it in BUILT_IN_EVENTS
            else 6
            for it in scope.events
        ]
        return self.chance.choices(scope.events, weights)[0]

    def _side(self, _, scope, depth):
        piece, _ = self.piece(scope, depth)
        other = ("next_side", self.of(SIDE, scope, depth))
        return self.one_of((".side", piece), (".side", piece), ("initiative",), other)

    def _space(self, _, scope, depth):
        piece = self.piece(scope)[0]
        if self.sometimes(0.5):
            return ("if", (".on_board", piece), (".position", piece), self.literal(SPACE))
        shift = self.some(2, 2, lambda: ("max", [("number", 0), self.of(NUMBER, scope, 0)]))
        return ("offset", self.of(SPACE, scope, depth), shift[0], ("-x", shift[1]))

    def _list(self, type_, scope, depth):
        def of(wanted=type_):
            return self.of(wanted, scope, depth)

        makers = [
            lambda: ("list", self.some(1, 3, lambda: of(type_.item))),
            lambda: (self.one_of("join", "without"), of(), of()),
            lambda: ("distinct", of()),
            lambda: self._comprehension(type_.item, scope, depth),
            lambda: self._selection(type_.item, scope, depth),
        ]
        if type_.item == NUMBER:
            makers.append(lambda: ("..", self.literal(NUMBER), self.small(scope, depth)))
        elif type_.item == SIDE:
            makers.append(lambda: ("sides",))
        elif type_.item == SPACE:
            makers.append(lambda: ("around", self._place(scope, depth), ("number", 1)))
            makers.append(lambda: ("line", self.literal(SPACE), self.literal(SPACE)))
        return self.one_of(*makers)()

    def small(self, scope, depth=1):
        return ("min", [self.of(NUMBER, scope, depth), ("number", 3)])

    def _selection(self, item, scope, depth):
        each, scope = self.slot(scope, item), scope.looking
        source = self.of(ListOf(item), scope, depth)
        return ("selection", each, source, self.of(YES_NO, scope.naming(each), depth))

    def _comprehension(self, item, scope, depth):
        loops, scope = [], scope.looking
        for _ in range(self.one_of(1, 1, 2)):
            each = self.slot(scope, self.item_type())
            source = self.of(ListOf(each.type), scope, depth)
            scope = scope.naming(each)
            test = self.of(YES_NO, scope, depth) if self.sometimes(0.5) else None
            loops.append(("for if", each, source, test) if test else ("for", each, source))
        return ("comprehension", self.of(item, scope, depth), loops)
