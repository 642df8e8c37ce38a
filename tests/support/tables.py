"""Random victory tables, and what trying every ending says of them, with no help from hon."""

import itertools
import random
from dataclasses import dataclass, field

TIERS = ["minor", "", "major", "total"]


@dataclass
class Table:
    """Each expression is a pair: as the language writes it, and as Python does."""

    turns: list
    opens: tuple | None = None
    ranges: dict = field(default_factory=dict)
    formulas: dict = field(default_factory=dict)
    assumptions: list = field(default_factory=list)
    early: list = field(default_factory=list)
    at_once: list = field(default_factory=list)
    lines: list = field(default_factory=list)
    otherwise: str = ""

    @property
    def text(self):
        """The victory lines come first, so that the first is on line 4."""
        out = ['pack "Table"', 'scenario "S":', "  victory:"]
        out += [f"    {side} {tier} if {test[0]}" for side, tier, test in self.lines]
        out += [f"    {self.otherwise} otherwise"] if self.otherwise else []
        out += ["  sides a, b", f"  turns {self.turns[0]}"]
        out += [f"  part 2 lasts {self.turns[1]} turns once {self.opens[0]}"] if self.opens else []
        for word, values in self.ranges.items():
            written = "yes/no" if values[0] is False else f"{values[0]}..{values[-1]}"
            formula = f" = {self.formulas[word][0]}" if word in self.formulas else ""
            out.append(f"  fact {word}: {written}{formula}")
        for keywords, tests in (
            ("assume", self.assumptions),
            ("ends early if", self.early),
            ("ends at once if", self.at_once),
        ):
            out += [f"  {keywords} {test[0]}" for test in tests]
        return "\n".join(out)


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers, self.tests = ["turn"], []

    def number(self, depth):
        pick = self.random.random()
        if depth == 0 or pick < 0.35:
            word = (
                self.random.choice(self.numbers) if pick < 0.3 or self.random.random() < 0.6 else ""
            )
            return (word or str(self.random.randint(-3, 4)),) * 2
        one, other = self.number(depth - 1), self.number(depth - 1)
        if pick < 0.62:
            return self.joined(one, self.random.choice("+-*"), other)
        if pick < 0.66:
            divisor = (str(self.random.choice([-3, 2, 3])),) * 2 if pick < 0.655 else other
            return f"remainder({one[0]}, {divisor[0]})", f"({one[1]} % {divisor[1]})"
        if pick < 0.78:
            return self.joined(one, "/", (str(self.random.choice([-3, -2, 2, 3])),) * 2)
        if pick < 0.8:
            return self.joined(one, "/", other)
        if pick < 0.86:
            quotient = self.joined(one, "/", other)
            return (
                f"(if {other[0]} == 0 then 0 else {quotient[0]})",
                f"(0 if {other[1]} == 0 else {quotient[1]})",
            )
        function = self.random.choice(["min", "max", "abs"])
        return tuple(
            f"abs({a})" if function == "abs" else f"{function}({a}, {b})"
            for a, b in zip(one, other, strict=True)
        )

    def test(self, depth):
        pick = self.random.random()
        if pick < 0.15 and self.tests:
            return (self.random.choice(self.tests),) * 2
        if depth == 0 or pick < 0.6:
            sign = self.random.choice(["<", "<=", "==", "!=", ">=", ">"])
            return self.joined(self.number(2), sign, self.number(1))
        if pick < 0.65:
            item, low = self.number(1), self.random.randint(-2, 2)
            if low % 2:
                return f"({item[0]} in [{low}, {low + 2}])", f"({item[1]} in ({low}, {low + 2}))"
            return f"({item[0]} in {low}..{low + 2})", f"({low} <= {item[1]} <= {low + 2})"
        if pick < 0.72:
            return self.opposite(self.test(depth - 1))
        return self.joined(
            self.test(depth - 1), self.random.choice(["and", "or"]), self.test(depth - 1)
        )

    @staticmethod
    def joined(one, sign, other):
        return f"({one[0]} {sign} {other[0]})", f"({one[1]} {sign.replace('/', '//')} {other[1]})"

    @staticmethod
    def opposite(test):
        return tuple(f"(not {each})" for each in test)

    def some(self, chance):
        return [self.test(1) for _ in range(2) if self.random.random() < chance]

    def table(self):
        chance = self.random
        table = Table([chance.randint(1, 3)])
        for word in ("p", "q", "r")[: chance.randint(1, 3)]:
            low = chance.randint(-4, 1)
            table.ranges[word] = range(low, low + chance.randint(1, 6))
            self.numbers.append(word)
        if chance.random() < 0.5:
            table.ranges["held"] = (False, True)
            self.tests.append("held")
        if chance.random() < 0.4:
            table.formulas["net"] = self.number(2)
            table.ranges["net"] = range(-(reach := chance.choice([3, 50, 50])), reach)
            self.numbers.append("net")
        if chance.random() < 0.15:
            self.numbers.append("part")
            table.turns.append(chance.randint(1, 3))
            table.opens = self.test(1)
        table.assumptions, table.early, table.at_once = (
            self.some(0.2),
            self.some(0.25),
            self.some(0.15),
        )
        for _ in range(chance.randint(1, 4)):
            test = self.test(2)
            # Random lines nearly always clash, so many are made to keep clear of those above.
            for _, _, earlier in table.lines if chance.random() < 0.6 else ():
                test = self.joined(test, "and", self.opposite(earlier))
            side = chance.choice(["a", "a", "a", "b", "draw", "nobody"])
            table.lines.append((side, chance.choice(TIERS), test))
        table.otherwise = chance.choice(["", "b"])
        return table


@dataclass
class Verdict:
    is_unsafe: bool = False
    has_a_turn_with_no_facts: bool = False
    endings: list = field(default_factory=list)
    """The facts of each, and the indexes of the lines that hold."""


def try_every_ending(table):
    verdict = Verdict()
    free = {word: values for word, values in table.ranges.items() if word not in table.formulas}
    clock = [
        (part, turn) for part, last in enumerate(table.turns, 1) for turn in range(1, last + 1)
    ]
    fitting = set()
    for (part, turn), *values in itertools.product(clock, *free.values()):
        facts = {
            "turn": turn,
            **({"part": part} if table.opens else {}),
            **dict(zip(free, values, strict=True)),
        }
        try:
            if _try_one(table, facts, verdict):
                fitting.add((part, turn))
        except ZeroDivisionError:
            verdict.is_unsafe = True
    verdict.has_a_turn_with_no_facts = len(fitting) < len(clock)
    return verdict


def _try_one(table, facts, verdict):
    """Returns whether the facts satisfy the assumptions."""

    def value(pair):
        return eval(pair[1], {}, facts)

    def all_values(pairs):
        return [value(each) for each in pairs]

    for word, formula in table.formulas.items():
        facts[word] = value(formula)
    if not all(all_values(table.assumptions)):
        return False
    if any(facts[word] not in table.ranges[word] for word in table.formulas):
        verdict.is_unsafe = True
        return True
    part = facts.get("part", 1)
    goes_on = table.opens and value(table.opens) and part == 1
    early, at_once = any(all_values(table.early)), any(all_values(table.at_once))
    if at_once or (not goes_on and (early or facts["turn"] == table.turns[part - 1])):
        held = [index for index, line in enumerate(table.lines) if value(line[2])]
        verdict.endings.append((facts, held))
    return True
