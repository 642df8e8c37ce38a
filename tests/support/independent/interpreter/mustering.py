"""Army lines to pieces, by docs/language/scenarios.md."""

from dataclasses import replace

from ..tree import Borne, Definition


def muster(game, lines, given, bearers=()):
    """Gives the pieces that the lines bring. `given` is what the lines above say of each."""
    return [piece for line in lines for piece in _line(game, line, given, bearers)]


def _line(game, line, given, bearers):
    subject, costs = line.subject, line.costs
    match line.keyword:
        case "formation":
            costs = subject.costs if costs is None else costs
            whole = replace(subject, costs=costs, lines=subject.lines + line.lines)
            return _line(game, whole, given, bearers)
        case "group":
            brought = muster(game, line.lines, given | {".group": subject}, bearers)
        case "unlisted":
            brought = muster(game, line.lines, given, bearers)
        case "option" if isinstance(subject, Definition):
            costs = subject.costs if costs is None else costs
            for each in bearers:
                game.bring_in(*game.worked_out([Borne(subject, [], line.copies)], {})[0], each)
            brought = []
        case "option":
            brought = muster(game, line.lines, given | {".bought_as": subject}, bearers)
        case _:
            bears = game.worked_out(line.bears, {})
            own = [
                game.create(subject, subject.kind, given, bears) for _ in range(line.copies or 1)
            ]
            below = given | {".tile": own[0]} if line.keyword == "tile" else given
            brought = own + muster(game, line.lines, below, own)
    for payer in (*brought, *bearers)[:1]:
        game.world.cells[payer, ".price"] += costs or 0
    return brought
