"""The same dice and answers for the interpreter and for the generated code."""

import random

from hon_dsl import runtime

from .world import NOWHERE, Piece


def plain(thing):
    """A value of either player, in a form that can be compared."""
    if isinstance(thing, Piece):
        return f"#{thing.number}"
    if isinstance(thing, runtime.Piece):
        return f"#{thing.id}"
    if isinstance(thing, runtime.Position):
        return NOWHERE if str(thing) == "nowhere" else (thing.column, thing.row)
    if isinstance(thing, tuple | list):
        return tuple(map(plain, thing))
    return str(thing) if isinstance(thing, str) else thing


class Luck:
    """Notes each question, so that the two can be held to asking the same ones."""

    def __init__(self, pack, seed):
        self._liking = random.Random(seed).sample(pack.definitions, len(pack.definitions))
        self.begin(seed)

    def begin(self, seed):
        self._seed, self._chance, self.asked = seed, random.Random(seed), []

    def pick(self, kind, side, options, several=None):
        options = sorted(options, key=lambda it: repr(plain(it)))
        self.asked.append((kind, plain(side), plain(options), several))
        if several:
            return self._chance.sample(options, self._chance.randint(*several))
        return self._chance.choice(options)

    def favourite(self, definitions):
        return min(definitions, key=lambda it: (*self._liking, it).index(it))

    def report(self, word, options):
        return random.Random(f"{self._seed} {word}").choice(list(options))

    def answer(self, question):
        if question.kind == "order":
            level = [it.name for it in question.options]
            return next(it.name for it in self._liking if it.name in level)
        if question.kind == "fact":
            return self.report(question.about, sorted(question.options))
        side = None if question.kind in ("die", "draw") else question.side
        return self.pick(question.kind, side, question.options, question.several)
