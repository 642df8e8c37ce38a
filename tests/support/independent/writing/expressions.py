"""Expressions as text, with no more parentheses than they need."""

import re

from ..tree import SIDE, SIDE_OR_NOBODY, Borne, Counter, Definition, ListOf, OrNone

# How tightly each form binds, and its text. A digit is how tightly that part has to bind.
_FORMS = {
    "if": (0, "if @1 then @0 else @0"),
    "or": (1, "@1 or @2"),
    "and": (2, "@2 and @3"),
    "not": (3, "not @3"),
    **{it: (4, f"@5 {it} @5") for it in ("==", "!=", "<", "<=", ">", ">=", "in", "not in")},
    **{it: (4, f"@5 {it} @9") for it in ("is", "is not", "has")},
    **{it: (4, f"@5 {it}") for it in ("is none", "is not none", "is empty", "is not empty")},
    "agrees": (4, "@5 agrees"),
    **dict.fromkeys(("is for", "is just"), (4, "@5 is @9")),
    "as a number": (9, "@9"),
    "phase is": (4, "phase is @9"),
    "..": (5, "@6..@6"),
    **dict.fromkeys(("+", "join"), (6, "@6 + @7")),
    **dict.fromkeys(("-", "without"), (6, "@6 - @7")),
    **{it: (7, f"@7 {it} @8") for it in ("*", "/")},
    "-x": (8, "-@8"),
    "every": (8, "every @9"),
    "can": (8, "can @9(@0)"),
    "roll": (8, "roll @9 d6"),
    "roll as": (8, "roll @9 d6 as @9(@0)"),
    **dict.fromkeys(("call", "input", "of side"), (9, "@9(@0)")),
    "space": (9, "(@0, @0)"),
    "list": (9, "[@0]"),
    "selection": (9, "[@9 in @5 where @1]"),
    "for": (9, "for @9 in @1"),
    "for if": (9, "for @9 in @1 if @1"),
    "attribute": (9, "@9.@9"),
    **dict.fromkeys(
        ("number", "word", "local", "own", "state", "constant", "fact", "title", "team"), (9, "@9")
    ),
    "min of": (9, "min(@0)"),
    "max of": (9, "max(@0)"),
}


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Expressions:
    def __init__(self, pack):
        self.pack = pack
        self.is_in_base, self.is_in_main = True, False
        self.inside = None
        """The quoted declaration that is being written."""
        vocabulary = (*pack.constants, *pack.values, *pack.events)
        self._shadowing = {it.name for it in vocabulary if it not in pack.in_base}
        self._qualifiable = pack.in_base & {*vocabulary, *pack.states, *pack.definitions}

    def _(self, it, tightness=0):
        match it:
            case list():
                return ", ".join(self._(each) for each in it)
            case Borne(definition, arguments, markers):
                given = f"({self._(arguments)})" if arguments else ""
                return self._(definition) + given + (f" x{markers}" if markers else "")
            case tuple():
                binds, text = self._expression(*it)
                return text if binds >= tightness else f"({text})"
            case Definition() | Counter():
                return self._qualifier(it) + quoted(it.name)
        if getattr(it, "family", None):
            return f"{it.family.name}({it.whose})"
        return self._qualifier(it) + it.name if hasattr(it, "name") else str(it)

    def _qualifier(self, it):
        if owner := getattr(it, "owner", None):
            return "" if owner is self.inside else f"{self._(owner)}."
        # Besides those that need it, some get it by the luck of their length.
        is_wanted = it.name in self._shadowing or len(it.name) % 4 == 0
        if is_wanted and it in self._qualifiable and not self.is_in_base:
            # The main pack's name also reaches what only the base pack declares.
            is_through_main = it.name not in self._shadowing and len(it.name) % 8 == 0
            return f"{quoted(self.pack.names[is_through_main and self.is_in_main])}."
        return ""

    def _expression(self, form, *parts):
        match form, parts:
            case "comprehension", (item, loops):
                return 9, f"[{self._(item)} {' '.join(map(self._, loops))}]"
            case "any" | "all" | "sum", [("comprehension", *_) as inner]:
                return 9, f"{form}({self._(inner)[1:-1]})"
            case "call" | "input", (callee, []):
                return 9, self._(callee)
            case "own value", (value, whose):
                return 9, value.name + f"({self._(whose)})" * bool(whose)
            case "bearer's value", (value, piece):
                return 9, f"{self._(piece, 9)}.{self._(value.owner)}.{value.name}"
            case "roll", [("number", 1)]:
                return 8, "roll d6"
            case "text", [text]:
                return 9, quoted(text)
            case "sum of routes", (route, a, b, test, start, reach):
                r, walk = (
                    route.name,
                    f"{a.name}, {b.name} from {self._(start)} within {self._(reach)}",
                )
                score = f"count({r}) * (last({r}).column + 20 * last({r}).row)"
                return 9, f"sum({score} for {r} in routes({self._(test)} for {walk}))"
            case "of bearer", (piece, owner, state):
                return 9, f"{self._(piece, 9)}.{self._(owner)}.{state.name}"
            case ("of rule" | "earlier", (owner, what)):
                return 9, f"{self._(owner)}.{self._(what)}"
        if form in _FORMS:
            (binds, text), rest = _FORMS[form], iter(parts)
            return binds, re.sub(r"@(\d)", lambda it: self._(next(rest), int(it[1])), text)
        if form.startswith("."):
            return 9, self._(parts[0], 9) + form
        return 9, f"{form}({self._(list(parts))})" if parts else form

    def typed(self, slot):
        return f"{self.declared(slot)}: {self.type(slot.type)}"

    def declared(self, slot):
        return f"{slot.name}({self.typed(slot.parameter)})" if slot.members else slot.name

    def type(self, type_):
        match type_:
            case ListOf(item):
                return f"list of {self.type(item)}"
            case OrNone(item):
                return f"{self.type(item)} or none"
        return SIDE if type_ == SIDE_OR_NOBODY else self._(type_)
