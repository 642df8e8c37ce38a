"""Random victory tables that speak of every side at once, each with its meaning as a function."""

import itertools
import random
from dataclasses import dataclass, field

from .tables import TIERS

MOODS = ("calm", "wary", "angry")
TURNS = 2


@dataclass
class SideTable:
    sides: tuple
    team: tuple
    is_a_campaign: bool
    is_open_ended: bool
    lines: list = field(default_factory=list)
    """The text of each, and a function from the facts to the results that it gives."""
    otherwise: bool = False

    @property
    def text(self):
        out = ['pack "Table"', f"terms mood: {', '.join(MOODS)}"]
        if self.is_a_campaign:
            out += ['scenario "One":', f"  sides {', '.join(self.sides)}", "  turns 1"]
            out += ["  victory:", "    draw otherwise", 'campaign "S":', '  play "One"']
            out += ["  state lost(s: side): number = 0, at least 0", "  state locals: mood = calm"]
            out += ["  assume all(lost(s) <= 1 for s in sides)"]
        else:
            out += ['scenario "S":', f"  turns {TURNS}", "  fact lost(s: side): 0..1"]
            out += ["  fact locals: mood"]
        out += [f"  sides {', '.join(self.sides)}"]
        out += [f"  team pact: {', '.join(self.team)}"] * bool(self.team)
        out += ["  at end of turn 1:", "    add 1 to last_turn"] * self.is_open_ended
        # The score has no upper end, so an assumption keeps the endings few enough to try.
        out += ["  state vp(s: side): number = 0, at least 0"]
        out += ["  assume max(vp(s) for s in sides) <= 2 and locals in [calm, wary, angry]"]
        out += ["  assume turn <= 4"] * self.is_open_ended
        out += ["  victory:", *(f"    {text}" for text, _ in self.lines)]
        return "\n".join(out + ["    draw otherwise"] * self.otherwise)

    @property
    def contenders(self):
        alone = {side: (side,) for side in self.sides if side not in self.team}
        return alone | ({"pact": self.team} if self.team else {})

    def endings(self):
        turns = [None] if self.is_a_campaign else range(1, 5) if self.is_open_ended else [TURNS]
        ranges = {f"vp.{side}": range(3) for side in self.sides}
        ranges |= {f"lost.{side}": range(2) for side in self.sides} | {"locals": MOODS}
        for turn, *values in itertools.product(turns, *ranges.values()):
            yield dict(zip(ranges, values, strict=True)) | ({"turn": turn} if turn else {})

    def result(self, facts):
        """The winner and the tier, or the code of the fault."""
        held = [each for _, results in self.lines for each in results(facts)]
        if len({winner for winner, _ in held}) > 1:
            return "victory-conflict"
        if not held:
            return ("draw", None) if self.otherwise else "victory-gap"
        winner, tier = max(held, key=lambda each: TIERS.index(each[1]))
        return winner, tier or None


def side_table(seed):
    chance = random.Random(seed)
    sides, is_a_campaign = ("a", "b", "c")[: chance.randint(2, 3)], chance.random() < 0.2
    team = ("a", "c") if len(sides) == 3 and not is_a_campaign and chance.random() < 0.4 else ()
    table = SideTable(sides, team, is_a_campaign, not is_a_campaign and chance.random() < 0.25)
    for _ in range(chance.randint(1, 2)):
        make = _ranking if chance.random() < 0.7 else _for_each
        table.lines.append(make(chance, table))
    table.otherwise = chance.random() < 0.7
    return table


def _condition(chance, table):
    mood, sides = chance.choice(MOODS), table.sides
    conditions = [
        (f"locals is {mood}", lambda it: it["locals"] == mood),
        (f"locals not in [{mood}, calm]", lambda it: it["locals"] not in (mood, "calm")),
        ("any(lost(s) == 0 for s in sides)", lambda it: any(not it[f"lost.{s}"] for s in sides)),
        (
            "count(s in sides where vp(s) > 0) == 1",
            lambda it: sum(it[f"vp.{s}"] > 0 for s in sides) == 1,
        ),
        (
            "remainder(sum(vp(s) for s in sides), 2) == 0",
            lambda it: sum(it[f"vp.{s}"] for s in sides) % 2 == 0,
        ),
    ]
    if table.is_open_ended:
        conditions += [("turn > 2", lambda it: it["turn"] > 2)] * 3
    return chance.choice(conditions)


def _ranking(chance, table):
    words = chance.sample(["vp", "lost"], chance.randint(1, 2))
    measures = [(chance.choice(["most", "fewest"]), word) for word in words]
    margin = chance.choice([None, 1, 2]) if len(measures) == 1 else None
    tier = chance.choice(TIERS)
    condition, holds = _condition(chance, table) if chance.random() < 0.4 else ("", lambda _: True)
    first, *ties = (" ".join(each) for each in measures)
    text = f"{first}{f' by {margin}' if margin else ''} wins {tier}"
    text += "".join(f", then {each}" for each in ties) + f" if {condition}" * bool(condition)

    def results(facts):
        scores = {
            name: [
                sum(facts[f"{word}.{side}"] for side in sides) * (1 if extreme == "most" else -1)
                for extreme, word in measures
            ]
            for name, sides in table.contenders.items()
        }
        best, second, *_ = sorted(scores, key=scores.get, reverse=True)
        lead = scores[best][0] - scores[second][0]
        leads = lead >= margin if margin else scores[best] > scores[second]
        return [(best, tier)] if leads and holds(facts) else []

    return text, results


def _for_each(chance, table):
    tier, least, alone = chance.choice(TIERS), chance.randint(1, 2), chance.random() < 0.7
    text = f"for each s in sides:\n      s {tier} if vp(s) >= {least}"
    text += f" and all(vp(t) < {least} for t in sides if t != s)" * alone

    def results(facts):
        enough = [side for side in table.sides if facts[f"vp.{side}"] >= least]
        winners = enough if len(enough) == 1 or not alone else []
        return [("pact" if side in table.team else side, tier) for side in winners]

    return text, results
