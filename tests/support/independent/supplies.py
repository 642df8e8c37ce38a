"""What only the table knows, made up afresh for each game."""

import random

from .interpreter.board import INTERSPACES, SPACES
from .luck import plain
from .tree import CARD, INTERSPACE, NUMBER, SIDE, SPACE, YES_NO, ListOf, OrNone


def any_value(pack, type_, chance):
    match type_:
        case ListOf(item):
            return tuple(any_value(pack, item, chance) for _ in range(chance.randint(0, 3)))
        case OrNone(item):
            return any_value(pack, item, chance) if chance.random() < 0.6 else None
    known = {NUMBER: range(-3, 6), YES_NO: [False, True, True], SIDE: pack.sides, SPACE: SPACES}
    known[INTERSPACE] = INTERSPACES
    return chance.choice(pack.declared(CARD) if type_ == CARD else known.get(type_) or type_.words)


def _as_data(value):
    return [_as_data(it) for it in value] if isinstance(value, tuple) else plain(value)


def _army_lines(lines):
    for line in lines:
        yield line
        yield from _army_lines(line.lines)


class Supplies:
    def __init__(self, pack, seed):
        self.pack, self._seed = pack, seed

    def _chance(self, *about):
        return random.Random(f"{self._seed} {about}")

    def gives(self, input_):
        """One that has a default is sometimes left to it."""
        return not input_.initial or self._chance(input_.name).random() < 0.5

    def value(self, input_, *arguments):
        return any_value(self.pack, input_.type, self._chance(input_.name, plain(arguments)))

    def printed_on(self, counter):
        if counter.size:
            return dict(zip(counter.kind.own, counter.size, strict=True))
        place = self.pack.counters.index(counter)
        inputs = [it for it in counter.kind.attributes if it.is_input and self.gives(it)]
        return {it: self.value(it, place) for it in inputs}

    def deck(self, side):
        """The last card is in no deck."""
        chance = self._chance(side)
        return tuple(chance.choices(self.pack.declared(CARD)[:-1], k=chance.randint(1, 5)))

    def terrain(self):
        """The spaces of the one piece that the tiles' artwork shows."""
        return tuple(self._chance().sample(SPACES, 3))

    def as_inputs(self, scenario, fed=()):
        """As the Python API takes them."""
        pack = self.pack
        asked = [it for it in (*pack.inputs, *scenario.inputs, *scenario.zones) if it not in fed]
        lines = _army_lines(it for army in scenario.armies.values() for it in army)
        return {
            "counters": {it.name: self._counter(it) for it in pack.counters},
            "values": {
                it.name: self._input(it)
                for it in asked
                if self.gives(it) and not getattr(it, "areas", None)
            },
            "terrain": [
                {"kind": "terrain", "width": 1, "height": 1, "spaces": _as_data(self.terrain())}
            ],
            "decks": {side: _as_data(self.deck(side)) for side in pack.sides},
            "unlisted": {
                it.subject: list(map(_unlisted, it.lines))
                for it in lines
                if it.keyword == "unlisted"
            },
        }

    def _input(self, input_):
        if getattr(input_, "parameters", None):
            return lambda *arguments: _as_data(self.value(input_, *arguments))
        return _as_data(self.value(input_))

    def _counter(self, counter):
        data = {slot.name: _as_data(value) for slot, value in self.printed_on(counter).items()}
        abilities = [[it.name, *map(_literal, given)] for it, given, _ in counter.bears]
        return data | {"kind": counter.kind.name, "abilities": abilities}


def _literal(expression):
    match expression:
        case ("-x", number):
            return -_literal(number)
        case ("none",):
            return None
        case (_, value):
            return value
    return expression == ("yes",)


def _unlisted(line):
    data = {
        line.keyword: plain(line.subject),
        "copies": line.copies,
        "costs": line.costs,
        "holds": list(map(_unlisted, line.lines)) or None,
    }
    return {key: value for key, value in data.items() if value is not None}
