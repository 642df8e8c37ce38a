"""A tree as `.hon` text, with no more parentheses than it needs."""

import re

from .tree import PHASES, PIECE, Borne, Definition, Event, ListOf, OrNone, Scenario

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
    "is for": (4, "@5 is @9"),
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
    "call": (9, "@9(@0)"),
    "space": (9, "(@0, @0)"),
    "list": (9, "[@0]"),
    "selection": (9, "[@9 in @5 where @1]"),
    "for": (9, "for @9 in @1"),
    "for if": (9, "for @9 in @1 if @1"),
    **dict.fromkeys(("attribute", "of rule"), (9, "@9.@9")),
    "of bearer": (9, "@9.@9.@9"),
    **dict.fromkeys(("number", "word", "local", "own", "state", "constant", "fact"), (9, "@9")),
    "min of": (9, "min(@0)"),
    "max of": (9, "max(@0)"),
}
_CHANGES = {"append": "add", "extend": "add", "remove all": "remove"}


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _type(type_):
    match type_:
        case ListOf(item):
            return f"list of {_type(item)}"
        case OrNone(item):
            return f"{_type(item)} or none"
    return getattr(type_, "name", type_)


def _block(head, lines):
    return [f"{head}:", *(f"  {line}" for line in lines)] if lines else [head]


def _until(period):
    if period is None:
        return ""
    name = period.name if isinstance(period, Event) else period
    return f" until end of {name}{' phase' * (period in PHASES)}"


class Printer:
    """With a `Random`, it shuffles what may be shuffled, and deals it out to several files."""

    def __init__(self, pack, chance=None, *, inside_too=False):
        self.pack, self.chance = pack, chance
        self._lines = self._shuffled if inside_too else list

    def files(self):
        header = f"pack {quoted(self.pack.name)}\n"
        texts = ["\n".join(each) + "\n" for each in self._shuffled(self._declarations())]
        if not self.chance:
            return {"random.hon": "\n".join([header, *texts])}
        files = {"pack": header}
        for text in texts:
            name = self.chance.choice(["pack", "a", "names", "kinds", "class", "z"])
            files[name] = f"{files.get(name, '')}\n{text}"
        return {f"random/{name}.hon": text for name, text in self._shuffled(files.items())}

    def _shuffled(self, things):
        things = list(things)
        return self.chance.sample(things, len(things)) if self.chance else things

    def _(self, it, tightness=0):
        match it:
            case list():
                return ", ".join(self._(each) for each in it)
            case Definition():
                return quoted(it.name)
            case Borne(definition, arguments, markers):
                given = f"({self._(arguments)})" if arguments else ""
                return self._(definition) + given + (f" x{markers}" if markers else "")
            case tuple():
                binds, text = self._expression(*it)
                return text if binds >= tightness else f"({text})"
        return str(getattr(it, "name", it))

    def _expression(self, form, *parts):
        if form == "comprehension":
            return 9, f"[{self._(parts[0])} {' '.join(map(self._, parts[1]))}]"
        if form == "call" and not parts[1]:
            return 9, parts[0].name
        if form in _FORMS:
            (binds, text), rest = _FORMS[form], iter(parts)
            return binds, re.sub(r"@(\d)", lambda it: self._(next(rest), int(it[1])), text)
        if form.startswith("."):
            return 9, self._(parts[0], 9) + form
        return 9, f"{form}({self._(list(parts))})" if parts else form

    def _steps(self, steps):
        return [line for step in steps for line in self._step(step)]

    def _step(self, step):
        _ = self._
        match step:
            case ("branch", test, then, otherwise):
                lines = _block(f"if {_(test, 1)}", self._steps(then))
                rest = self._steps(otherwise)
                if len(otherwise) == 1 and otherwise[0][0] == "branch":
                    return [*lines, f"else {rest[0]}", *rest[1:]]
                return lines + (_block("else", rest) if rest else [])
            case ("for each", each, source, test, body):
                where = f" where {_(test)}" if test else ""
                return _block(f"for each {_(each)} in {_(source)}{where}", self._steps(body))
            case ("repeat", times, body):
                return _block(f"repeat {_(times)} times", self._steps(body))
        return [self._line(step)]

    def _line(self, step):
        _ = self._
        match step:
            case ("only if", test):
                return f"only if {_(test)}"
            case ("let", slot, value):
                return f"let {_(slot)} = {_(value)}"
            case ("remember", slot, value):
                return f"state {self._typed(slot)} = {_(value)}"
            case ("stage", word, amount):
                return f"{word} {_(amount)}"
            case ("raise", event, arguments):
                return f"{event.name}({_(arguments)})"
            case ("tell", side, text):
                return f"tell {_(side, 9)} {quoted(text)}"
            case ("place", piece, position):
                return f"place {_(piece)} at {_(position)}"
            case ("grant", borne, piece, until):
                return f"grant {_(borne)} to {_(piece)}{_until(until)}"
            case ("revoke", definition, piece):
                return f"revoke {_(definition)} from {_(piece)}"
            case ("reroll", roll):
                return f"reroll {_(roll)}"
            case ("create", *piece):
                return f"create {self._piece(*piece)}"
            case ("choose", how_many, each, chosen, source, chooser, test):
                parts = [
                    how_many and "{} {}".format(*how_many),
                    self._typed(each),
                    how_many and f"as {_(chosen)}",
                    source and f"in {_(source)}",
                    f"by {_(chooser)}" if chooser else "at random",
                    test and f"where {_(test)}",
                ]
                return " ".join(["choose", *filter(None, parts)])
            case ("set", value, target, until):
                return f"set {_(target)} to {_(value)}{_until(until)}"
        form, amount, target, until = step
        word = _CHANGES.get(form, form)
        return f"{word} {_(amount)} {'to' if word == 'add' else 'from'} {_(target)}{_until(until)}"

    def _piece(self, kind, position, side, settings, bears):
        details = [f"{slot.name} {self._(value)}" for slot, value in settings]
        details += [f"with {self._(each)}" for each in bears]
        return ", ".join([f"{kind.name} at {self._(position)}", f"side {self._(side)}", *details])

    def _typed(self, slot):
        return f"{slot.name}: {_type(slot.type)}"

    def _stored(self, slot):
        return f"{self._typed(slot)} = {self._(slot.initial)}"

    def _parameters(self, slots):
        def one(it):
            return self._typed(it) + (f" in {self._(it.initial)}" if it.initial else "")

        return f"({', '.join(map(one, slots))})" if slots else ""

    def _memory(self, holder):
        lines = [f"let {it.name} = {self._(it.initial)}" for it in holder.constants]
        return [[each] for each in lines + [f"state {self._stored(it)}" for it in holder.states]]

    def _declarations(self):
        pack = self.pack
        yield [f"terms {pack.terms.name}: {self._(pack.terms.words)}"]
        for kind in pack.kinds:
            parent = "" if kind.parent is PIECE else f" is {kind.parent.name}"
            yield _block(f"kind {kind.name}{parent}", self._lines(map(self._stored, kind.own)))
        yield [f"state {self._stored(pack.log)}"]
        yield from self._memory(pack)
        for it in pack.values:
            head = f"value {it.name}{self._parameters(it.parameters)}: {_type(it.type)}"
            yield [f"{head} = {self._(it.base)}"]
        for it in pack.events:
            yield _block(f"event {it.name}{self._parameters(it.parameters)}", self._steps(it.steps))
        yield from map(self._definition, (*pack.definitions, pack.scenario))
        for name, pieces, when, then in pack.examples:
            lines = [f"given sides {self._(pack.sides)}"]
            lines += [f"given {slot.name}: {self._piece(*it[1:])}" for slot, it in pieces]
            lines += [f"when {self._line(when)}", f"then {self._(then)}"]
            yield _block(f"example {quoted(name)}", lines)

    def _definition(self, it):
        lines = [
            it.bearer and f"borne by {it.bearer.name}",
            it.always and "always",
            it.overrides and f"overrides {self._(it.overrides)}",
            *(f"uses rule {self._(each)}" for each in it.uses),
        ]
        members = [[each] for each in lines if each] + self._memory(it)
        members += map(self._action, it.actions)
        members += self._scenario(it) if isinstance(it, Scenario) else []
        # The clauses of one declaration run as written, so they keep their order.
        hooks = map(self._hook, it.hooks)
        members = [each or next(hooks) for each in self._lines(members + [None] * len(it.hooks))]
        head = f"{it.keyword} {self._(it)}{self._parameters(it.parameters)}"
        return _block(head, [line for each in members for line in each])

    def _hook(self, hook):
        if hook.keyword == "at":
            edge, period, turns = hook.subject
            head = f"at {edge} of {period}{' phase' * (period in PHASES)}"
            if turns:
                head += f"{', turn' * (period in PHASES)} {' or '.join(map(str, turns))}"
        else:
            patterns = ", ".join(map(self._pattern, hook.patterns))
            head = f"{hook.keyword} {hook.subject.name}" + (f"({patterns})" if patterns else "")
            head += f" despite {self._(hook.despite)}" if hook.despite else ""
        lines = [f"overrides {self._(hook.overrides)}"] if hook.overrides else []
        return _block(
            head, lines + self._steps(hook.steps) + ["does not stack"] * (not hook.stacks)
        )

    def _pattern(self, pattern):
        if pattern[0] == "bind kind":
            return self._typed(pattern[1])
        return "_" if pattern[0] == "any" else self._(pattern[1])

    def _action(self, it):
        head = f"action {it.name}{self._parameters(it.parameters)}"
        head += f" in {' or '.join(it.phases)} phase" if it.phases else ""
        return _block(head + (f" by {self._(it.by)}" if it.by else ""), self._steps(it.steps))

    def _scenario(self, it):
        _ = self._
        lines = [
            f"sides {_(self.pack.sides)}",
            f"turns {it.turns}",
            it.initiative and f"initiative {it.initiative}",
            it.ends_early and f"ends early if {_(it.ends_early)}",
            it.ends_at_once and f"ends at once if {_(it.ends_at_once)}",
        ]
        for fact in it.facts:
            span = "yes/no" if fact.type == "yes/no" else f"{fact.options[0]}..{fact.options[-1]}"
            lines.append(
                f"fact {fact.name}: {span}" + (f" = {_(fact.initial)}" if fact.initial else "")
            )
        yield from ([each] for each in lines if each)
        yield _block("map", ['row "A"'])
        for side in dict.fromkeys(each.side for each in it.armies):
            units = [
                f"unit {quoted(each.name)} x{each.copies} is {each.kind.name}"
                + "".join(f", with {_(borne)}" for borne in each.bears)
                for each in it.armies
                if each.side == side
            ]
            yield _block(f"army {side}", units)
        yield _block("setup", self._steps(it.setup))
        table = [
            " ".join(filter(None, [winner, tier, f"if {_(test)}" if test else "otherwise"]))
            for winner, tier, test in it.victory
        ]
        yield _block("victory", self._lines(table[:-1]) + table[-1:])
