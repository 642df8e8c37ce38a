"""Steps as text."""

from ..tree import PHASES
from .expressions import Expressions, quoted

_CHANGES = {"append": "add", "extend": "add", "remove all": "remove"}


def block(head, lines):
    return [f"{head}:", *(f"  {line}" for line in lines)] if lines else [head]


def spaced(*parts):
    return " ".join(str(it) for it in parts if it)


class Steps(Expressions):
    def steps(self, steps):
        return [line for step in steps for line in self._step(step)]

    def _step(self, step):
        _ = self._
        match step:
            case ("branch", test, then, otherwise):
                lines = block(f"if {_(test, 1)}", self.steps(then))
                rest = self.steps(otherwise)
                if len(otherwise) == 1 and otherwise[0][0] == "branch":
                    return [*lines, f"else {rest[0]}", *rest[1:]]
                return lines + (block("else", rest) if rest else [])
            case ("for each", each, source, test, body):
                where = f" where {_(test)}" if test else ""
                return block(f"for each {_(each)} in {_(source)}{where}", self.steps(body))
            case ("repeat", times, body):
                return block(f"repeat {_(times)} times", self.steps(body))
        return [self.line(step)]

    def line(self, step):
        _ = self._
        match step:
            case ("only if", test):
                return spaced("only if", _(test), test[0] == "not" and 'else "It is {so}."')
            case ("once", period, int()):
                return f"once per {period}"
            case ("let", slot, value):
                return f"let {_(slot)} = {_(value)}"
            case ("remember", slot, value):
                return f"state {self.typed(slot)} = {_(value)}"
            case ("stage", word, amount):
                return f"{word} {_(amount)}"
            case ("raise", event, arguments):
                return f"{_(event)}({_(arguments)})"
            case ("tell", side, text):
                return spaced("tell", side and _(side, 9), quoted(text))
            case ("place", piece, position):
                return f"place {_(piece)} {self._place(position)}"
            case ("draw", number, side):
                return spaced("draw", _(number), "cards", side and f"for {_(side)}")
            case ("remove cards", cards, side):
                return f"remove {_(cards)} {self._decks(side)}"
            case ("remove class", name, side):
                return f"remove all {quoted(name)} cards {self._decks(side)}"
            case ("set aside", card):
                return f"set aside {_(card)}"
            case ("grant", borne, piece, until):
                return f"grant {_(borne)} to {_(piece)}{self._until(until)}"
            case ("revoke", definition, piece):
                return f"revoke {_(definition)} from {_(piece)}"
            case ("reroll", roll):
                return f"reroll {_(roll)}"
            case ("create", *piece):
                return f"create {self.piece(*piece)}"
            case ("choose", how_many, each, chosen, source, chooser, test):
                parts = [
                    how_many and f"{how_many[0]} {_(how_many[1])}",
                    self.typed(each),
                    how_many and f"as {_(chosen)}",
                    source and f"in {_(source)}",
                    f"by {_(chooser)}" if chooser else "at random",
                    test and f"where {_(test)}",
                ]
                return spaced("choose", *parts)
            case ("set", value, target, until):
                return f"set {_(target)} to {_(value)}{self._until(until)}"
        form, amount, target, until = step
        word = _CHANGES.get(form, form)
        return spaced(word, _(amount), "to" if word == "add" else "from", _(target)) + self._until(
            until
        )

    def _until(self, period):
        return f" until end of {self._(period)}{' phase' * (period in PHASES)}" if period else ""

    def _decks(self, side):
        return f"from {self._(side, 9)} deck" if side else "from both decks"

    def _place(self, where):
        return f"{'on' if where[0] == 'list' else 'at'} {self._(where)}"

    def piece(self, slot, counter, kind, where, side, settings, bears):
        head = spaced(
            slot and f"{slot.name}:", self._(kind), counter and self._(counter), self._place(where)
        )
        details = [f"{slot.name} {self._(value)}" for slot, value in settings]
        return ", ".join([head, f"side {self._(side)}", *details]) + self.bearing(bears)

    def bearing(self, bears):
        """Some share one `with`, by the luck of their length."""
        if bears and len(bears[0].definition.name) % 3:
            return f", with {self._(bears)}"
        return "".join(f", with {self._(each)}" for each in bears)
