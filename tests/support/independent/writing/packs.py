"""A tree as `.hon` files."""

from ..tree import (
    NUMBER,
    PHASES,
    PIECE,
    TILES,
    Counter,
    Definition,
    ForEachSide,
    Ranking,
    Scenario,
    Score,
)
from .expressions import quoted
from .steps import Steps, block, spaced


def _declared(slots):
    """The slots of all the sides are declared in one line."""
    return list(dict.fromkeys(it.family or it for it in slots))


class Printer(Steps):
    """With a `Random`, it shuffles what may be shuffled, and deals it out to several files."""

    def __init__(self, pack, chance=None, *, inside_too=False):
        super().__init__(pack)
        self.chance = chance
        self._lines = self._shuffled if inside_too else list

    def files(self):
        base, main, stranger = (f"pack {quoted(it)}" for it in self.pack.names)
        requires = [f"requires {quoted(self.pack.names[0])}"]
        self.is_in_base = True
        files = self._files("base", [base], self._declarations())
        self.is_in_base, self.is_in_main = False, True
        files |= self._files("main", block(main, ['version "1"', *requires]), self._main())
        self.is_in_main = False
        files |= self._files("stranger", block(stranger, requires), self._stranger())
        return dict(self._shuffled(files.items()))

    def _files(self, path, header, declarations):
        header, *texts = ("\n".join(it) + "\n" for it in [header, *self._shuffled(declarations)])
        if not self.chance:
            return {f"{path}.hon": "\n".join([header, *texts])}
        files = {"pack": header}
        for text in texts:
            name = self.chance.choice(["pack", "a", "names", "kinds", "class", "z"])
            files[name] = f"{files.get(name, '')}\n{text}"
        return {f"{path}/{name}.hon": text for name, text in files.items()}

    def _shuffled(self, things):
        things = list(things)
        return self.chance.sample(things, len(things)) if self.chance else things

    def _here(self, things):
        """Those that belong in the pack that is being written."""
        return [it for it in things if (it in self.pack.in_base) == self.is_in_base]

    def _declarations(self):
        pack = self.pack
        for it in self._here([pack.terms]):
            yield [f"terms {it.name}: {self._(it.words)}"]
        for kind in pack.kinds:
            parent = "" if kind.parent is PIECE else f" is {kind.parent.name}"
            head = f"kind {kind.name}{parent}" if self.is_in_base else f"extend kind {kind.name}"
            if own := self._here(kind.own):
                yield block(head, self._lines(map(self._stored, own)))
        yield from self._memory(self._here(pack.constants), self._here([pack.log, *pack.states]))
        for it in self._here(pack.inputs):
            yield [f"input {self._signature(it, it.initial)}"]
        yield from self._values(None)
        yield from map(self._event, self._here(pack.events))
        yield from map(self._definition, self._here(pack.definitions))

    def _main(self):
        pack = self.pack
        yield from self._declarations()
        for it in pack.definitions:
            hooks, actions = self._here(it.hooks), self._here(it.actions)
            if it in pack.in_base and hooks + actions:
                yield self._clauses(
                    f"extend {it.keyword} {self._(it)}", hooks, list(map(self._action, actions))
                )
        for it in pack.formations:
            head, *lines = self._army_line(it)
            yield [head.replace("tile", "formation", 1), *lines]
        yield from map(self._definition, pack.scenarios)
        if pack.campaign:
            yield self._campaign(pack.campaign)
        yield from self._examples()

    def _stranger(self):
        for it, hooks in self.pack.strays.items():
            head = f"{'extend ' * (it in self.pack.in_base)}{it.keyword} {quoted(it.name)}"
            yield self._clauses(head, hooks, [["always"]] * it.always)

    def _event(self, it):
        phrase = spaced("it befalls", *(f"{{{each.name}}}" for each in it.parameters))
        # Some do without, by the luck of their length.
        reads = [f"reads {quoted(phrase)}"] * (len(it.name) % 2)
        return block(
            f"event {it.name}{self._parameters(it.parameters)}", reads + self.steps(it.steps)
        )

    def _stored(self, slot):
        text = spaced(
            slot.is_input and "input",
            self.typed(slot),
            slot.initial and f"= {self._(slot.initial)}",
        )
        return spaced(
            text
            + f", at least {slot.least}" * (slot.least is not None)
            + ", secret" * slot.is_secret,
            slot.revealed_by and f"unless {slot.revealed_by.name}",
        )

    def _parameters(self, slots, source="in"):
        each = (
            spaced(self.typed(it), it.initial and f"{source} {self._(it.initial)}") for it in slots
        )
        return f"({', '.join(each)})" if slots else ""

    def _signature(self, it, body):
        head = f"{it.name}{self._parameters(it.parameters)}: {self.type(it.type)}"
        return spaced(head, body and f"= {self._(body)}")

    def _values(self, owner):
        own = [it for it in self._here(self.pack.values) if it.owner is owner]
        own += owner.bearers_values if owner else []
        return [[f"value {self._signature(it, it.base)}"] for it in own]

    def _memory(self, constants, states):
        lines = [f"let {it.name} = {self._(it.initial)}" for it in constants]
        return [
            [each] for each in lines + [f"state {self._stored(it)}" for it in _declared(states)]
        ]

    def _definition(self, it):
        self.inside = it
        shown = (f"{{{each.name}}}" for each in it.constants)
        lines = [
            f"text {quoted(spaced('About', it.name, *shown))}",
            it.bearer and it.bearer is not PIECE and f"borne by {it.bearer.name}",
            it.always and "always",
            it.lasts and f"lasts until end of {it.lasts}",
            it.costs and f"costs {it.costs}",
            it.card_class and f"class {quoted(it.card_class)}",
            it.overrides and f"overrides {self._(it.overrides)}",
            *(f"uses {each.definition.keyword} {self._(each)}" for each in it.uses),
            *(f'require {self._(each)}, "Not so."' for each in it.requires),
        ]
        members = [[each] for each in lines if each] + self._memory(it.constants, it.states)
        members += [*self._values(it), *map(self._action, self._here(it.actions))]
        members += self._scenario(it) if isinstance(it, Scenario) else []
        head = f"{it.keyword} {quoted(it.name)}{self._parameters(it.parameters)}"
        lines = self._clauses(head, self._here(it.hooks), members)
        self.inside = None
        return lines

    def _clauses(self, head, hooks, members):
        # The clauses of one declaration run as written, so they keep their order.
        gaps, hooks = [None] * len(hooks), map(self._hook, hooks)
        members = [each or next(hooks) for each in self._lines(members + gaps)]
        return block(head, [line for each in members for line in each])

    def _hook(self, hook):
        if hook.keyword == "at":
            edge, period, turns, part = hook.subject
            head = f"at {edge} of {period}{' phase' * (period in PHASES)}"
            if turns:
                head += f"{', turn' * (period in PHASES)} {' or '.join(map(str, turns))}"
            head += f", part {part}" if part else ""
        else:
            patterns = ", ".join(map(self._pattern, hook.patterns))
            head = f"{hook.keyword} {self._(hook.subject)}" + (f"({patterns})" if patterns else "")
            head += f" despite {self._(hook.despite)}" if hook.despite else ""
        lines = [f"overrides {self._(hook.overrides)}"] if hook.overrides else []
        lines += self.steps(hook.steps) + ["does not stack"] * (not hook.stacks)
        if len(lines) == 1 and hook.keyword == "modify":
            return [f"{head}: {lines[0]}"]
        return block(head, lines)

    def _pattern(self, pattern):
        if pattern[0] == "bind kind":
            return self.typed(pattern[1])
        return "_" if pattern[0] == "any" else self._(pattern[1])

    def _action(self, it):
        source = "such as" if it.only_suggests else "in"
        head = f"action {it.name}{self._parameters(it.parameters, source)}"
        head += f" in {' or '.join(it.phases)} phase" if it.phases else ""
        return block(head + (f" by {self._(it.by)}" if it.by else ""), self.steps(it.steps))

    def _scenario(self, it):
        _ = self._
        lines = [
            f"sides {_(self.pack.sides)}",
            *(f"team {name}: {_(list(sides))}" for name, sides in self.pack.teams.items()),
            it.reports and f"report {_(it.reports)}",
            f"turns {it.turns[0]}",
            it.part_2_once and f"part 2 lasts {it.turns[1]} turns once {_(it.part_2_once)}",
            it.initiative and f"initiative {it.initiative}",
            it.ends_early and f"ends early if {_(it.ends_early)}",
            it.ends_at_once and f"ends at once if {_(it.ends_at_once)}",
            *(f"assume {_(each)}" for each in it.assumptions),
            *map(self._stored, _declared(it.inputs)),
        ]
        lines += [self._fact(each) for each in _declared(it.facts) if not isinstance(each, Score)]
        yield from ([each] for each in lines if each)
        placed = (f"place {self.piece(each, *each.initial[2:])}" for each in it.placed)
        yield block(
            "map", ['row "{}" turned 90, "{}"'.format(*TILES), *map(self._zone, it.zones), *placed]
        )
        for side, army in it.armies.items():
            yield block(f"army {side}", self._army_lines(army))
        yield block("setup", self.steps(it.setup))
        yield self._victory(it.victory)

    def _fact(self, it):
        span = f"{it.options[0]}..{it.options[-1]}" if it.type == NUMBER else self.type(it.type)
        return spaced(f"fact {self.declared(it)}: {span}", it.initial and f"= {self._(it.initial)}")

    def _victory(self, table):
        *lines, otherwise = map(self._victory_line, table)
        return block("victory", [text for it in self._lines(lines) for text in it] + otherwise)

    def _victory_line(self, it):
        if isinstance(it, ForEachSide):
            lines = [text for each in it.lines for text in self._victory_line(each)]
            return block(f"for each {it.each.name} in sides", lines)
        test = it.condition and f"if {self._(it.condition)}"
        if isinstance(it, Ranking):
            first, *rest = (f"{word} {each.name}" for word, each in it.keys)
            head = spaced(first, it.margin and f"by {it.margin}", "wins", it.tier)
            return [spaced(", then ".join([head, *rest]), test)]
        return [spaced(self._(it.winner), it.tier, test or "otherwise")]

    def _zone(self, it):
        areas = ", ".join(
            quoted(area) if area in TILES else " to ".join(map(str, dict.fromkeys(area)))
            for area in it.areas
        )
        return spaced("zone", it.name, it.side and f"for {it.side}", areas and f"on {areas}")

    def _army_lines(self, lines):
        return [text for line in lines for text in self._army_line(line)]

    def _army_line(self, line):
        subject = line.subject.subject if line.keyword == "formation" else line.subject
        head = spaced(
            line.keyword,
            self._(subject) if isinstance(subject, Counter | Definition) else quoted(subject),
            line.copies and f"x{line.copies}",
            line.costs is not None and f"costs {line.costs}",
            line.keyword == "unit" and f"is {subject.kind.name}",
        )
        head += self.bearing(line.bears)
        return [head] if line.keyword == "unlisted" else block(head, self._army_lines(line.lines))

    def _campaign(self, it):
        first, second = map(self._, self.pack.scenarios)
        feeds = ", ".join(f"{self._(slot)} = {self._(value)}" for slot, value in it.feeds.items())
        play = spaced("play", first, it.repeats > 1 and f"x{it.repeats}")
        lines = [*block(play, self.steps(it.after_first)), f"play {second} with {feeds}"]
        if it.decider:
            lines.append(f"decided by {self._(it.decider)}")
        else:
            lines = [f"sides {self._(self.pack.contenders)}", *lines]
            lines.append(f"state {self._stored(it.points)}")
            lines += block("at end of game", self.steps(it.after_each)) + self._victory(it.victory)
        return block(f"campaign {quoted(it.name)}", lines)

    def _examples(self):
        made_up = self.pack.made_up
        for it in self.pack.inputs:
            yield [f"made up {it.name} = {self._(made_up[it])}"]
        for it in self.pack.counters:
            inputs = [
                f"{each.name} {self._(made_up[each])}"
                for each in it.kind.attributes
                if each.is_input
            ]
            yield [", ".join([f"made up {self._(it)}: {it.kind.name}", *inputs])]
        for name, pieces, when, then in self.pack.examples:
            lines = [f"given sides {self._(self.pack.sides)}"]
            lines += [f"given {self.piece(*it[1:])}" for it in pieces]
            lines += [f"when {self.line(when)}", f"then {self._(then)}"]
            yield block(f"example {quoted(name)}", lines)
