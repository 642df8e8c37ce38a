"""What expressions are made of: random names, types and literals, and what is in scope."""

from dataclasses import dataclass, replace

from ..tree import (
    COLUMNS,
    NUMBER,
    ROWS,
    SIDE,
    SPACE,
    YES_NO,
    Kind,
    ListOf,
    OrNone,
    Slot,
)
from . import names

NUMBERS = ListOf(NUMBER)


@dataclass(frozen=True)
class Scope:
    """What may be used at one place. Values and events are ranked, so that no ring forms."""

    readable: tuple = ()
    """Pairs of an expression and its type."""
    changeable: tuple = ()
    families: tuple = ()
    """The states and inputs that take a side."""
    values: tuple = ()
    events: tuple = ()
    may_roll: bool = False
    under_way: object = None

    def reading(self, expression, type_):
        return replace(self, readable=(*self.readable, (expression, type_)))

    def naming(self, *slots, form="local"):
        return replace(self, readable=(*self.readable, *(((form, it), it.type) for it in slots)))

    def changing(self, *slots, form):
        added = (((form, it), it.type) for it in slots)
        return replace(self.naming(*slots, form=form), changeable=(*self.changeable, *added))

    @property
    def looking(self):
        return replace(self, may_roll=False)


class Parts:
    def __init__(self, chance, pack):
        self.chance, self.pack = chance, pack
        self.taken = set()
        """The words that the whole pack sees."""
        self.local_names = set()
        self.titles = set()
        self.scenario = None
        """The one that is being written. Nothing else knows what the sides are called."""

    def one_of(self, *options):
        return self.chance.choice(options)

    def sometimes(self, odds):
        return self.chance.random() < odds

    def some(self, least, most, make):
        return [make() for _ in range(self.chance.randint(least, most))]

    def word(self):
        self.taken.add(word := names.unused(self.chance, names.WORDS, self.taken))
        return word

    def title(self):
        self.titles.add(title := names.unused(self.chance, names.TITLES, self.titles))
        return title

    def counter_title(self):
        """Never the word of a kind: a piece with no name is taken for the counter of that word."""
        title = self.title()
        is_a_kind = any(it.name == title.lower() for it in self.pack.kinds)
        return f"{title} counter" if is_a_kind else title

    def slot(self, scope, type_):
        seen = {it[1].name for it, _ in scope.readable if isinstance(it[-1], Slot) and len(it) == 2}
        self.local_names.add(name := names.unused(self.chance, names.WORDS, self.taken | seen))
        return Slot(name, type_)

    def plain_type(self):
        return self.one_of(NUMBER, NUMBER, NUMBER, YES_NO, SIDE, SPACE, self.pack.terms, NUMBERS)

    def sideless_type(self):
        """A default is a constant, and only a scenario can name a side."""
        type_ = self.plain_type()
        return self.sideless_type() if type_ == SIDE else type_

    def stored(self):
        kind = self.one_of(*self.pack.kinds)
        if self.sometimes(0.1):
            return Slot(self.word(), ListOf(kind), ("list", []))
        type_ = OrNone(self.one_of(NUMBER, kind)) if self.sometimes(0.2) else self.sideless_type()
        return Slot(self.word(), type_, self.literal(type_))

    def any_type(self):
        kind = self.one_of(*self.pack.kinds)
        return self.one_of(self.plain_type(), self.plain_type(), kind, kind, ListOf(kind))

    def literal(self, type_):
        match type_:
            case "number":
                number = self.one_of(0, 1, 1, 2, 2, 3, 4, 5, 7, 12)
                return ("-x", ("number", number)) if self.sometimes(0.2) else ("number", number)
            case "yes/no":
                return (self.one_of("yes", "no"),)
            case "side" if self.scenario:
                return ("word", self.one_of(*self.pack.sides))
            case "side":
                return (self.one_of("first", "last"), ("sides",))
            case "space":
                return ("space", *(("number", it) for it in self.corner()))
            case "card" | "ability":
                return ("title", self.one_of(*self.pack.declared(type_)))
            case ListOf("card"):
                return (self.one_of("hand", "hand", "discards"), self.literal(SIDE))
            case ListOf(Kind() as kind):
                return ("every", kind)
            case ListOf(item):
                return ("list", self.some(1, 3, lambda: self.literal(item)))
            case OrNone(item):
                is_none = isinstance(item, Kind) or self.sometimes(0.5)
                return ("none",) if is_none else self.literal(item)
            case Kind():
                return (self.one_of("first", "last"), ("every", type_))
        return ("word", self.one_of(*type_.words))

    def corner(self):
        """Most are close together, so that pieces meet."""
        if self.sometimes(0.6):
            return self.chance.randint(6, 8), self.chance.randint(1, 2)
        return self.chance.randint(1, COLUMNS), self.chance.randint(1, ROWS)

    def interspace(self):
        column, row = self.corner()
        return (
            "space",
            ("number", min(column + 0.5, COLUMNS - 0.5)),
            ("number", min(row + 0.5, ROWS - 0.5)),
        )
