"""Random victory tables, with no gap or conflict."""

from functools import reduce

from ..tree import NUMBER, SIDE, SIDE_OR_NOBODY, ForEachSide, Ranking, Slot, VictoryLine
from .scores import Scores

_TIERS = (None, "total", "major", "minor")


def _all_of(*tests):
    tests = [it for it in tests if it]
    return reduce(lambda a, b: ("and", a, b), tests) if tests else None


class Victories(Scores):
    def victory(self, facts, any_test, any_gate):
        """Each sort of line holds only where the sorts before it cannot."""
        families = list(dict.fromkeys(it.family for it in facts if it.family and it.type == NUMBER))
        holders = [it for it in facts if it.type == SIDE_OR_NOBODY]
        sorts = [
            lambda gate: self.rankings(families, gate),
            lambda gate: self._for_each_side(families, holders, gate),
            lambda gate: self._plain_lines(any_test, gate),
        ]
        *gated, last = self.chance.sample(sorts, self.one_of(1, 2, 2, 3))
        lines, others = [], []
        for sort in gated:
            test = any_gate()
            lines += sort(_all_of(*others, test))
            others.append(("not", test))
        lines += last(_all_of(*others))
        self.chance.shuffle(lines)
        winner = self._winner()
        return [*lines, VictoryLine(winner, self._tier(winner), None)]

    def rankings(self, families, gate):
        """They agree on the leader, since all begin with the same comparison."""
        first, *rest = (
            (self.one_of("most", "fewest"), it)
            for it in self.chance.sample(families, len(families))
        )
        lines = [
            Ranking([first], self.one_of(1, 2, 3), self.one_of(*_TIERS), gate),
            Ranking([first, *rest[: self.one_of(0, 1, 2, 2)]], None, self.one_of(*_TIERS), gate),
        ]
        return self.one_of(lines, lines, lines[:1], lines[1:])

    def _for_each_side(self, families, holders, gate):
        each, other, family = Slot(self.word(), SIDE), Slot(self.word(), SIDE), families[0]
        bar = ("number", self.one_of(0, 1, 2))

        def passes(slot, bar=bar):
            return (">", ("of side", family, ("local", slot)), bar)

        passing = (
            "comprehension",
            ("local", other),
            [("for if", other, ("sides",), passes(other))],
        )
        alone = ("and", passes(each), ("==", ("count", passing), ("number", 1)))
        only = self.one_of(alone, *(("is just", ("fact", it), ("local", each)) for it in holders))
        tests = [_all_of(gate, only), _all_of(gate, only, passes(each, ("number", 2)))]
        lines = [VictoryLine(each, self.one_of(*_TIERS), it) for it in tests[: self.one_of(1, 2)]]
        return [ForEachSide(each, lines)]

    def _plain_lines(self, any_test, gate):
        """Lines for one result may overlap, but each leaves out those for other results."""
        lines, tests, team_of = [], [], self.pack.team_of
        for _ in range(self.chance.randint(1, 3)):
            winner, test = self._winner(), any_test()
            rivals = [("not", it) for other, it in tests if team_of(other) != team_of(winner)]
            tests.append((winner, test))
            lines.append(VictoryLine(winner, self._tier(winner), _all_of(gate, test, *rivals)))
        return lines

    def _winner(self):
        return self.one_of(*self.pack.sides, *self.pack.contenders, "draw", "nobody")

    def _tier(self, winner):
        return None if winner in ("draw", "nobody") else self.one_of(*_TIERS)
