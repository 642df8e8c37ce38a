"""What a victory table means, by docs/language/scores.md."""

from ..tree import Fact, ForEachSide, Ranking

_TIERS = ["minor", None, "major", "total"]


def facts_in(it):
    """Those that an expression or a victory line names, for every side that it might mean."""
    if isinstance(it, Fact):
        return it.each
    return [fact for part in it for fact in facts_in(part)] if isinstance(it, tuple | list) else []


def facts_behind(it):
    """The same, and those from which they are derived."""
    found = facts_in(it)
    for fact in found:
        found += [] if fact.looks_at_the_game else facts_in(fact.initial)
    return list(dict.fromkeys(found))


def result_of(table, pack, read):
    """`read` works out an expression, given the names that the table itself has bound."""
    *lines, otherwise = table
    holding = [it for line in lines for it in _results(line, pack, read, {})] or [otherwise[:2]]
    assert len({pack.team_of(winner) for winner, _ in holding}) == 1, "The table has a conflict."
    winner, tier = max(holding, key=lambda it: _TIERS.index(it[1]))
    return pack.team_of(winner), tier


def _results(line, pack, read, names):
    if isinstance(line, ForEachSide):
        for side in pack.sides:
            for each in line.lines:
                yield from _results(each, pack, read, {line.each: side})
    elif not line.condition or read(line.condition, names):
        if isinstance(line, Ranking):
            yield from ((it, line.tier) for it in _leaders(line, pack, read))
        else:
            yield names.get(line.winner, line.winner), line.tier


def _leaders(line, pack, read):
    def standing(side):
        return [
            read(("of side", it, ("word", side)), {}) * (1 if word == "most" else -1)
            for word, it in line.keys
        ]

    def leads(ours, theirs):
        return ours[0] - theirs[0] >= line.margin if line.margin else ours > theirs

    standings = {it: standing(it) for it in pack.contenders}
    return [
        side
        for side, ours in standings.items()
        if all(leads(ours, theirs) for other, theirs in standings.items() if other != side)
    ]
