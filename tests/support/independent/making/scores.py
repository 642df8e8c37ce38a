"""Random running scores, and the clauses that move them and the last turn."""

from dataclasses import replace

from ..tree import NUMBER, PHASES, SIDE, SIDE_OR_NOBODY, YES_NO, Hook, Moment, Score, Slot
from .clauses import Clauses


class Scores(Clauses):
    def for_each_side(self, family, side=None):
        while family.name in self.local_names:
            family.name = self.word()
        return family.for_each(self.pack.sides, side or Slot(self.word(), SIDE))

    def options_of(self, type_):
        if type_ == SIDE_OR_NOBODY:
            return (*self.pack.sides, "nobody")
        return (False, True) if type_ == YES_NO else tuple(type_.words)

    def scores(self):
        """The first is a number for each side."""
        types = (NUMBER, YES_NO, SIDE_OR_NOBODY, self.pack.terms)
        found = [self._score(NUMBER), *self.some(0, 2, lambda: self._score(self.one_of(*types)))]
        for it in found:
            if it is found[0] or (it.type in (NUMBER, YES_NO) and self.sometimes(0.5)):
                self.for_each_side(it)
        return found

    def _score(self, type_):
        if type_ == NUMBER:
            least, start = self.one_of(None, 0), ("number", self.one_of(0, 0, 2))
            options = tuple(range(-1 if least is None else 0, 4))
            return Score(self.word(), NUMBER, start, least=least, options=options)
        start = ("nobody",) if type_ == SIDE_OR_NOBODY else self.literal(type_)
        return Score(self.word(), type_, start, options=self.options_of(type_))

    def _often(self, steps):
        return Hook("at", Moment(self.one_of("start", "end"), self.one_of(*PHASES)), [], steps)

    def scoring(self, scores, scope):
        """Other clauses change scores too seldom to decide many games."""
        scope = replace(scope, values=(), events=())
        targets = [
            (("of side", it, self.any_side(scope)) if it.members else ("own", it), it.type)
            for it in (scores[0], *scores)
        ]
        return self._often([self.change_of(*it, scope) for it in targets])

    def showing(self, facts, scope):
        """Puts a computed fact of some side into the log."""
        read = self.of_a_side(self.one_of(*facts), replace(scope, values=(), events=()))
        return self._often([("append", read, ("state", self.pack.log), None)])

    def moving_the_last_turn(self):
        form = self.one_of("add", "subtract", "set")
        amount = self.one_of(("number", 1), ("number", 2), ("turn",))
        note = ("append", ("last_turn",), ("state", self.pack.log), None)
        hook = self._often([(form, amount, ("last_turn",), None), note])
        hook.subject = hook.subject._replace(turns=self.one_of((1,), (2,), (1, 2)))
        return hook
