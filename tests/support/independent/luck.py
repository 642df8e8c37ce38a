"""The same dice and answers for the interpreter and for the generated code."""

import random

from hon_dsl import runtime

from .interpreter.board import NOWHERE
from .interpreter.world import Piece


def plain(thing):
    """A value of either player, in a form that can be compared."""
    if isinstance(thing, Piece):
        return f"#{thing.number}"
    if isinstance(thing, runtime.Piece):
        return f"#{thing.id}"
    if isinstance(thing, runtime.Position):
        return NOWHERE if str(thing) == "nowhere" else (thing.x, thing.y)
    if isinstance(thing, str):
        return str(thing)
    if hasattr(thing, "name"):
        return thing.name
    return tuple(map(plain, thing)) if isinstance(thing, tuple | list) else thing


class Luck:
    """Notes each question, so that the two can be held to asking the same ones."""

    def __init__(self, rules=None):
        self._rules = rules

    def fixed_order(self, definition):
        """The manual promises only that there is one, so this is the order of the code."""
        return [it.name for it in self._rules._index.clauses_of].index(definition.name)

    def begin(self, seed, facts):
        self._chance, self.facts, self.asked = random.Random(seed), facts, []
        self.facts_asked = set()

    def pick(self, kind, side, options, several=None):
        options = sorted(options, key=lambda it: repr(plain(it)))
        self.asked.append((kind, plain(side), plain(options), several))
        if several:
            return self._chance.sample(options, self._chance.randint(*several))
        return self._chance.choice(options)

    def answer(self, question):
        if question.kind == "fact":
            self.facts_asked.add(question.about)
            return self.facts[question.about]
        side = None if question.kind in ("die", "draw") else question.side
        return self.pick(question.kind, side, question.options, question.several)
