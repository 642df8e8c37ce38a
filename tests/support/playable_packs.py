"""Random packs whose declarations lean on each other, rightly or not, and a way to play them.

Only the public API is used, so this also runs on an earlier release.
"""

import random

from hon_dsl.runtime import HonError, Seeded

RULES = [f"R{n}" for n in range(5)]
ABILITIES, OPTIONS, CARDS = ["A0", "A1", "A2"], ["O0", "O1"], ["C0", "C1"]
EVENTS = ["e0", "e1", "e2"]
NAMES = ["Ann", "Bob", "Cid"]
HAZARDS = [
    "state",
    "values",
    "state",
    "require",
    "event",
    "name",
    "place",
    "option",
    "bearer",
    "attribute",
]
MOMENTS = [
    "setup",
    "setup",
    "at start of turn",
    "at end of order phase",
    "at end of turn 2",
    "at end of turn 3",
]


class RandomPack:
    """A base pack, and a pack with one scenario that extends it."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.hazard = HAZARDS[seed % len(HAZARDS)]
        """The one sort of slip in this pack, so that a true error does not hide a false one."""
        self.risk = chance.choice([0.05, 0.1, 0.25])
        self.fielded = None
        self.takes_value = {each for each in RULES[1:] if chance.random() < 0.5}
        self.written = set()
        base = ['pack "Base"', "kind foot is unit", "kind cart is unit", "kind mark"]
        base += ["kind scout is foot:", "  nerve: number", "state tally: number = 0"]
        for number, event in enumerate(EVENTS):
            base += self.block(f"event {event}", self.steps([], EVENTS[number + 1 :], event))
        for number, rule in enumerate(RULES):
            base += self.declaration("rule", rule, RULES[number + 1 :])
        for keyword, names in (("ability", ABILITIES), ("option", OPTIONS), ("card", CARDS)):
            base += (line for name in names for line in self.declaration(keyword, name, RULES))
        top = ['pack "Top":', '  requires "Base"', *self.scenario()]
        self.fielded = None
        if chance.random() < 0.4:
            number = chance.randrange(len(RULES))
            used = self.some(RULES[number + 1 :], 0.3)
            top += self.block(f'extend rule "{RULES[number]}"', self.uses(used) + self.clause(used))
        self.files = {"base.hon": "\n".join(base) + "\n", "top.hon": "\n".join(top) + "\n"}

    def __str__(self):
        return "\n".join(self.files.values())

    def some(self, things, share):
        return [each for each in things if self.chance.random() < share]

    def slips(self, hazard, times=1):
        return hazard == self.hazard and self.chance.random() < self.risk * times

    @staticmethod
    def block(head, lines):
        return [f"{head}:", *(f"  {each}" for each in lines)]

    def uses(self, rules):
        values = {it: f"({1 + self.slips('values')})" for it in rules if it in self.takes_value}
        return [f'uses rule "{each}"{values.get(each, "")}' for each in rules]

    def declaration(self, keyword, name, usable):
        chance, used = self.chance, self.some(usable, 0.25)
        lines = ["state n: number = 0", *self.uses(used)]
        has_value = name in self.takes_value or name == "A0"
        if keyword in ("rule", "card"):
            lines.append("value v: number = n + 1")
            used = [*used, name]
        if keyword == "rule" and not has_value and chance.random() < 0.2:
            lines.append("always")
        if keyword == "option":
            lines += ["state markers: number = 1", 'require markers < 3 "Too many."']
        if keyword == "ability" and name != "A0":
            lines.append(f"borne by {'foot' if name == 'A1' else 'cart'}")
        if has_value and self.slips("require", 2):
            # An app that gives an ability the wrong value is rightly refused.
            wanted = 1 if keyword == "ability" else 2
            lines.append(f'require p == {wanted} "Not that."')
        for _ in range(chance.randrange(3)):
            lines += self.clause(used)
        return self.block(f'{keyword} "{name}"{"(p)" * has_value}', lines)

    def clause(self, sure):
        chance = self.chance
        if chance.random() < 0.7:
            return self.block(chance.choice(MOMENTS), self.steps(sure, EVENTS))
        number = chance.randrange(len(EVENTS))
        head = f"{chance.choice(['before', 'after', 'instead of'])} {EVENTS[number]}"
        return self.block(head, self.steps(sure, EVENTS[number + 1 :], EVENTS[number]))

    def test(self, sure):
        tests = ["turn == 2", "turn < 2", "tally > 1", f"turn > 1 and {self.number(sure)} > 0"]
        return self.chance.choice(tests)

    def holder(self, sure):
        holders = RULES + CARDS if self.slips("state") else sure
        return self.chance.choice(holders) if holders else None

    def number(self, sure):
        holder = self.holder(sure)
        return f'"{holder}".{self.chance.choice("nv")}' if holder else "tally"

    def steps(self, sure, events, under_way=None):
        lines = [f"only if {self.test(sure)}"] if self.chance.random() < 0.2 else []
        for _ in range(self.chance.randint(1, 2)):
            step = [self.step(sure, events, under_way)]
            lines += (
                self.block(f"if {self.test(sure)}", step) if self.chance.random() < 0.2 else step
            )
        return lines

    def step(self, sure, events, under_way):
        chance, holder = self.chance, self.holder(sure)
        slips = {
            "event": f"add 1 to tally until end of {chance.choice(EVENTS)}",
            "name": f'set named("{chance.choice(self.fielded or [*NAMES, "Dot"])}").group to "G"',
            "place": f"create mark at ({chance.choice([3, 9])}, 2)",
            "option": f'add 1 to named("Ann")."{chance.choice(OPTIONS)}".n',
        }
        if self.hazard in slips and self.slips(self.hazard):
            return slips[self.hazard]
        steps = [f"set tally to {self.number(sure)}", 'tell "Go on."']
        steps += [f'add 1 to "{holder}".n'] * 2 if holder else []
        steps += [f"{chance.choice(events)}()"] * 2 if events else []
        steps += [f"add 1 to tally until end of {under_way}"] if under_way else []
        step = chance.choice(steps)
        if chance.random() < 0.12:
            card = chance.choice(CARDS)
            bringing = [f'set aside "{card}"', f'take_card(initiative, "{card}")']
            step = chance.choice([*bringing, 'create foot "Eve", with "A1"'])
            self.written |= {"A1"} if "A1" in step else set()
        return step

    def army(self):
        chance, lines = self.chance, []
        self.fielded = NAMES if chance.random() < 0.8 else NAMES[:1]
        for name in self.fielded:
            kind, borne = chance.choice([("foot", "A1"), ("cart", "A2"), ("scout", "A1")])
            bears = self.some(["A0", borne], 0.3)
            if self.slips("bearer"):
                kind, bears = "unit", ["A1", "A2"]
            self.written.update(bears)
            details = [f'with "{it}"{"(1)" * (it == "A0")}' for it in bears]
            details += ["nerve 2"] if kind == "scout" and not self.slips("attribute", 3) else []
            line = ", ".join([f'unit "{name}" is {kind}', *details])
            options = [
                f'option "{it}" x{2 + self.slips("require")}' for it in self.some(OPTIONS, 0.3)
            ]
            lines += self.block(line, options) if options else [line]
            if name == "Ann":
                self.ann = kind
        return self.block("army us", lines)

    def scenario(self):
        chance, used = self.chance, self.some(RULES, 0.4)
        cards = self.some(CARDS, 0.2)
        lines = ["sides us, them", f"turns {chance.randint(1, 3)}", *self.uses(used), *self.army()]
        lines += [f'uses card "{each}"' for each in cards]
        used += cards
        rows = (
            []
            if self.slips("place") or self.hazard == "name"
            else ['row "T1"' + ', "T2"' * chance.randrange(2)]
        )
        where = "nowhere" if self.hazard == "name" else f"({1 + 8 * self.slips('place')}, 1)"
        lines += self.block("map", [*rows, f"place mark at {where}"])
        for _ in range(chance.randint(1, 3)):
            lines += self.clause(used)
        if self.ann == "scout":
            lines += self.block("at end of turn", ['add named("Ann").nerve to tally'])
        lines.append(f"fact high: yes/no = {self.number(used)} > 2")
        lines += self.some(["ends at once if high", "ends early if high"], 0.15)
        lines += self.block("victory", ["us if high", "them otherwise"])
        return self.block('scenario "S"', lines)

    def inputs(self, *, generous=False):
        """Bare, then with full decks, then also with the abilities that are left to counters.

        A generous app goes on to give every ability, and to name terrain as the rules would like.
        """
        bare = {"terrain": [], "decks": {"us": [], "them": []}}
        bare["counters"] = {
            name: {"kind": "foot"} for name in NAMES if f'"{name}" is unit' in str(self)
        }
        yield bare
        yield (dealt := bare | {"decks": {"us": CARDS, "them": CARDS}})
        for allowed in [set(ABILITIES) - self.written] + [set(ABILITIES)] * generous:
            counters = dict(bare["counters"])
            for name in NAMES:
                kind = "cart" if f'"{name}" is cart' in str(self) else "foot"
                fitting = allowed & {"A0", "A2" if kind == "cart" else "A1"}
                abilities = [[it, 1] if it == "A0" else it for it in sorted(fitting)]
                counters[name] = counters.get(name, {}) | {"abilities": abilities}
            yield dealt | {"counters": counters}
        if generous and "row " in str(self):
            yield dealt | {"terrain": [{"name": it, "spaces": [[1, 1]]} for it in (*NAMES, "Dot")]}


def failure_in_play(rules, inputs, scenario="S"):
    """What stops a game in which the players only end each phase, or None if it gets a result."""
    try:
        game = rules.start(scenario, Seeded(1), inputs)
        while not game.result:
            game.apply(game.action("end_phase"))
    except HonError as error:
        return error
    return None
