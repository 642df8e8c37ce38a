"""What expressions and values mean, by docs/language/."""

import operator
from math import prod

from ..tree import NUMBER, PIECE, Fact, Kind, ListOf, Score, Slot, fits
from . import board
from .ordering import Clause
from .world import OWN, FaultError, Piece, TooBigError, World

GUARDS = ("only if", "once")


def without(things, unwanted):
    left = list(things)
    for each in unwanted:
        if each in left:
            left.remove(each)
    return tuple(left)


def _within_limits(it):
    if (type(it) is tuple and len(it) > 1000) or (type(it) is int and abs(it) > 10**9):
        raise TooBigError
    return it


def _item(things, number):
    if not 1 <= number <= len(things):
        raise FaultError("past the end of a list")
    return things[number - 1]


def _divided(a, b):
    if b == 0:
        raise FaultError("division by zero")
    return a // b


_PLAIN = board.PLAIN | {
    "yes": lambda: True,
    "no": lambda: False,
    "none": lambda: None,
    "nobody": lambda: "nobody",
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "remainder": lambda a, b: a - b * _divided(a, b),
    "-x": operator.neg,
    "abs": abs,
    "==": operator.eq,
    "!=": operator.ne,
    "is just": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "in": lambda thing, things: thing in things,
    "not in": lambda thing, things: thing not in things,
    "is none": lambda it: it is None,
    "is not none": lambda it: it is not None,
    "is empty": operator.not_,
    "is not empty": bool,
    "..": lambda first, last: tuple(range(first, last + 1)),
    "list": tuple,
    "join": operator.add,
    "without": without,
    "distinct": lambda things: tuple(dict.fromkeys(things)),
    "first": lambda things: _item(things, 1),
    "last": lambda things: _item(things, len(things)),
    "item": _item,
    "count": len,
    "sum": sum,
    "min": min,
    "max": max,
    "min of": lambda things: min(things, default=0),
    "max of": lambda things: max(things, default=0),
    "in_class": lambda card, name: card.card_class == name,
    ".roller": lambda roll: roll.roller,
}

_ON_THE_BOARD = {".on_board", "distance", "around", "interspaces_around", "pieces_at", "zones_of"}


class Evaluator:
    """`names` maps the slots of a clause to what they hold, and `OWN` to the copy that it is of."""

    def __init__(self, scenario, supplies):
        self.pack, self.scenario, self.supplies = supplies.pack, scenario, supplies
        self.world = World()
        self.effort = 0

    def value_of(self, expression, names):
        self.effort += 1
        if self.effort > 12_000:
            raise TooBigError
        return _within_limits(self._evaluate(expression, names))

    def _evaluate(self, expression, names):
        def of(it, names=names):
            return tuple(map(of, it)) if isinstance(it, list) else self.value_of(it, names)

        cells, sides = self.world.cells, self.pack.sides
        if expression[0] == "count" and expression[1][0] == "comprehension":
            # Unsaid: what is only counted is not worked out, so it cannot fail.
            return sum(1 for _ in self._rounds(expression[1][2], names))
        if expression[0] in _PLAIN:
            return _PLAIN[expression[0]](*map(of, expression[1:]))
        match expression:
            case ("number" | "word" | "text" | "title", it):
                return it
            case ("local" | "fact", slot):
                return names[slot] if slot in names else self.fact(slot, names)
            case ("of side", family, side):
                return self._of_side(family, of(side), names)
            case ("team", name):
                return self.pack.teams[name]
            case ("allied", a, b):
                return self.pack.team_of(of(a)) == self.pack.team_of(of(b))
            case ("own value", value, _):
                # Unsaid: a clause that has revoked its own ability can still read that one's value.
                copies = self.copies_of(value.owner, names[OWN].bearer)
                return of(value.base, {OWN: _item([*copies, names[OWN]], 1)})
            case ("bearer's value", value, piece):
                return of(value.base, {OWN: _item(self.copies_of(value.owner, of(piece)), 1)})
            case ("constant", slot):
                return of(slot.initial)
            case ("self",):
                return names[OWN].bearer
            case ("if", test, then, otherwise):
                return of(then if of(test) else otherwise)
            case ("and", a, b):
                return of(a) and of(b)
            case ("or", a, b):
                return of(a) or of(b)
            case ("any" | "all" as word, (_, item, loops)):
                tests = (self.value_of(item, it) for it in self._rounds(loops, names))
                return any(tests) if word == "any" else all(tests)
            case ("comprehension", item, loops):
                return tuple(self.value_of(item, it) for it in self._rounds(loops, names))
            case ("selection", each, source, test):
                return tuple(it for it in of(source) if self.value_of(test, names | {each: it}))
            case ("call", value, arguments):
                return self.value(value, of(arguments))
            case ("input", input_, arguments):
                return self.input(input_, *of(arguments))
            case ("can", event, arguments):
                return self.can(event, of(arguments))
            case ("every", kind):
                return self.every(kind)
            case ("is" | "is not" as word, piece, kind):
                return fits(of(piece).kind, kind) == (word == "is")
            case ("has", piece, definition):
                return bool(self.copies_of(definition, of(piece)))
            case ("is for", roll, value):
                return of(roll).made_for is value
            case ("phase is", phase):
                return self.world.phase == phase
            case ("turn" | "part" as word,):
                return names.get(word, getattr(self.world, word))
            case ("earlier", _, what):
                return names["winner"] if what == ("winner",) else of(what)
            case ("last_turn",) if not self.scenario.moves_last_turn:
                return self.scenario.turns[of(("part",)) - 1]
            case ("abilities_of", piece):
                piece = of(piece)
                borne = (it.definition for it in self.world.copies if it.bearer == piece)
                return tuple(dict.fromkeys(it for it in borne if it.keyword == "ability"))
            case ("named", counter):
                return _item(
                    [it for it in self.world.pieces if cells[it, ".name"] == of(counter)], 1
                )
            case ("sides",):
                return tuple(sides)
            case ("next_side", side):
                return sides[(sides.index(of(side)) + 1) % len(sides)]
            case (".face", roll):
                return max(cells[of(roll), ".faces"], default=0)
            case (".total" | "as a number", roll):
                roll = of(roll)
                return max(cells[roll, ".faces"], default=0) + cells[roll, ".bonus"]
            case (form, *parts) if form in _ON_THE_BOARD:
                return self._on_the_board(form, *map(of, parts))
            case ("sum of routes", _, a, b, test, start, reach):
                steps = board.steps_to_each(
                    of(start),
                    of(reach),
                    lambda *ends: of(test, names | dict(zip((a, b), ends, strict=True))),
                )
                return sum(n * (column + 20 * row) for (column, row), n in steps.items())
            case ("roll" | "roll as" | "agrees", *_):
                return self.ask(expression, names)
        return cells[self.cell(expression, names)]

    def _of_side(self, family, side, names):
        if side in self.pack.teams:
            return sum(self._of_side(family, it, names) for it in self.pack.teams[side])
        if side != "nobody":
            form = "fact" if isinstance(family, Fact) else "own"
            return self.value_of((form, family.members[side]), names)
        # Unsaid: an input's default does not count as what a side starts with.
        if isinstance(family, Score):
            return self.value_of(family.initial, {})
        return 0 if family.type == NUMBER else False

    def cell(self, expression, names):
        """It is `None` for what belongs to nobody."""
        match expression:
            case ("of side", family, side):
                member = family.members.get(self.value_of(side, names))
                return member and (names[OWN], member)
            case ("state", slot):
                return None, slot
            case ("initiative" | "last_turn" as word,):
                return None, word
            case ("own", slot):
                return names[OWN], slot
            case ("attribute", piece, slot):
                return self.value_of(piece, names), slot
            case ("of rule", rule, slot):
                return self.copies_of(rule, None)[0], slot
            case ("of bearer", piece, definition, slot):
                return _item(self.copies_of(definition, self.value_of(piece, names)), 1), slot
        word, holder = expression
        return self.value_of(holder, names), word

    def _rounds(self, loops, names):
        if not loops:
            yield names
            return
        _, each, source, *tests = loops[0]
        for it in self.value_of(source, names):
            inner = names | {each: it}
            if all(self.value_of(test, inner) for test in tests):
                yield from self._rounds(loops[1:], inner)

    def _on_the_board(self, form, first, second=None):
        def place(it):
            if isinstance(it, Piece):
                return self.world.cells[it, ".spaces"]
            return it if not it or isinstance(it[0], tuple) else (it,)

        match form:
            case ".on_board":
                # Unsaid: a discarded piece is not on board, even while it has a position.
                return bool(place(first)) and self.world.cells[first, ".in_play"]
            case "distance":
                return board.distance(place(first), place(second))
            case "around":
                return board.around(place(first), second)
            case "interspaces_around":
                return board.around(place(first), second, in_between=True)
            case "pieces_at":
                return tuple(it for it in self.every(PIECE) if first in place(it))
        own = self.world.copies[0]
        zones = (self.world.cells[own, it] for it in self.scenario.zones if it.side == first)
        return tuple(dict.fromkeys(space for each in zones for space in each))

    def input(self, input_, *arguments):
        if self.supplies.gives(input_):
            return self.supplies.value(input_, *arguments)
        return self.value_of(input_.initial, {})

    def every(self, kind):
        cells = self.world.cells
        return tuple(
            it for it in self.world.pieces if fits(it.kind, kind) and cells[it, ".in_play"]
        )

    def copies_of(self, definition, bearer):
        return [
            it for it in self.world.copies if (it.definition, it.bearer) == (definition, bearer)
        ]

    def in_force(self):
        cells, leaving = self.world.cells, self.world.leaving
        return [
            it
            for it in self.world.copies
            if not it.bearer or cells[it.bearer, ".in_play"] or it.bearer in leaving
        ]

    def lasting(self):
        fallen = self.world.fallen
        copies = (it for it in self.world.copies if it not in self.world.too_late)
        return [it for it in copies if (it.bearer, it.definition.lasts) in fallen]

    def hooks(self, keyword, subject, arguments=()):
        """Those whose patterns match, each with its names."""
        in_force = self.in_force()
        for copy in in_force + [it for it in self.lasting() if it not in in_force]:
            for hook in copy.definition.hooks:
                if hook.keyword == keyword and subject(hook.subject):
                    names = {OWN: copy}
                    pairs = zip(hook.patterns, arguments, strict=False)
                    if all(self._matches(pattern, it, names) for pattern, it in pairs):
                        yield Clause(hook, names)

    def _matches(self, pattern, argument, names):
        match pattern:
            case ("just", expression):
                return self.value_of(expression, names) == argument
            case (_, Slot() as slot):
                names[slot] = argument
                return not isinstance(slot.type, Kind) or fits(argument.kind, slot.type)
        return True

    def after_guards(self, steps, names):
        """The steps that follow the guards, or `None` if a guard fails."""
        end = max((n + 1 for n, step in enumerate(steps) if step[0] in GUARDS), default=0)
        # Unsaid: a `once` is tested before the other guards, wherever it stands.
        for step in sorted(steps[:end], key=lambda it: it[0] != "once"):
            if step[0] == "let":
                names[step[1]] = self.value_of(step[2], names)
            elif step[0] == "once":
                if self.world.cells.get(self.use_of(step, names)):
                    return None
            elif not self.value_of(step[1], names):
                return None
        return steps[end:]

    def use_of(self, once, names):
        """The cell that says whether this copy has used up a `once`."""
        world, copy = self.world, names[OWN]
        clock = (world.part, world.turn, world.phase)
        return copy, once, clock[: {"game": 0, "turn": 2, "phase": 3}[once[1]]]

    def _applying(self, keyword, subject, arguments):
        for clause in self.hooks(keyword, lambda it: it is subject, arguments):
            if (rest := self.after_guards(clause.hook.steps, clause.names)) is not None:
                yield clause, rest

    def can(self, event, arguments):
        names = dict(zip(event.parameters, arguments, strict=True))
        if self.after_guards(event.steps, names) is None:
            return False
        forbidders = {it.owner for it, _ in self._applying("forbid", event, arguments)}
        if not forbidders:
            return True
        allows = self._applying("allow", event, arguments)
        return forbidders <= {rule for it, _ in allows for rule in it.hook.despite}

    def value(self, value, arguments):
        stages, unstacked = {}, {}
        applying = self._applying("modify", value, arguments)
        for clause, rest in sorted(applying, key=lambda it: it[0].as_written):
            hook, names = clause
            for _, word, expression in rest:
                amount = self.value_of(expression, names)
                if isinstance(value.type, ListOf) and not isinstance(amount, tuple):
                    amount = (amount,)
                if word == "set to":
                    amount = (clause, amount)
                if hook.stacks:
                    stages.setdefault(word, []).append(amount)
                else:
                    unstacked.setdefault(hook, []).append(amount if word == "add" else -amount)
        for amounts in unstacked.values():
            stages.setdefault("add", []).append(max(amounts, key=lambda it: (abs(it), it)))
        if "set to" in stages:
            result = _settled(stages["set to"])
        else:
            result = self.value_of(value.base, dict(zip(value.parameters, arguments, strict=True)))
        for word in stages.keys() & {"multiply by", "divide by"}:
            stages[word] = [_within_limits(prod(stages[word]))]
        take_away = without if isinstance(value.type, ListOf) else operator.sub
        for word, change in [
            ("add", operator.add),
            ("subtract", take_away),
            ("multiply by", operator.mul),
            ("divide by", _divided),
            ("at least", max),
            ("at most", min),
        ]:
            for amount in stages.get(word, ()):
                result = _within_limits(change(result, amount))
        return result


def _settled(sets):
    standing = [(it, amount) for it, amount in sets if not any(by.overrides(it) for by, _ in sets)]
    latest = max(it.rank for it, _ in standing)
    results = {amount for it, amount in standing if it.rank == latest}
    if len(results) > 1:
        raise FaultError("two rules set different results")
    return results.pop()
