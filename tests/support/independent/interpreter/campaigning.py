"""A campaign's own score, by the section "Campaigns" of docs/language/scenarios.md."""

from .winning import result_of


class Ledger:
    def __init__(self, pack):
        self._pack, self._campaign = pack, pack.campaign
        points = pack.campaign.points
        self._points = dict.fromkeys(pack.contenders, points.initial[1]) if points else {}
        self._results, self._games = {}, {}

    @property
    def states(self):
        members = self._points and self._campaign.points.members
        return {members[side].name: it for side, it in self._points.items()}

    def finish(self, game):
        self._games[game.scenario], self._results[game.scenario] = game, game.world.result
        own = self._campaign.after_first if game.scenario is self._pack.scenarios[0] else []
        winner, tier = game.world.result
        self._run(own + self._campaign.after_each, {"winner": winner, "tier": tier or "plain"})

    def result(self):
        if self._campaign.decider:
            return self._results[self._campaign.decider]
        return result_of(self._campaign.victory, self._pack, self._read)

    def _run(self, steps, names):
        for step in steps:
            match step:
                case ("for each", each, _, _, body):
                    for side in self._pack.contenders:
                        self._run(body, names | {each: side})
                case ("branch", test, then, otherwise):
                    self._run(then if self._read(test, names) else otherwise, names)
                case (form, amount, ("of side", _, whose), _):
                    amount, side = self._read(amount, names), self._read(whose, names)
                    if side in self._points:
                        old = self._points[side]
                        changed = {"set": amount, "add": old + amount, "subtract": old - amount}
                        self._points[side] = changed[form]

    def _read(self, expression, names):
        match expression:
            case ("number" | "word", it):
                return it
            case ("local", slot):
                return names[slot]
            case ("==", a, b):
                return self._read(a, names) == self._read(b, names)
            case ("of side", _, side):
                return self._points[self._read(side, names)]
            case ("earlier", scenario, what):
                return self._games[scenario].value_of(what, names)
        return names[expression[0]]
