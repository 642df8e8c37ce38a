"""Army lines to pieces, by docs/language/scenarios.md."""

from dataclasses import replace

from ..tree import Borne, Definition


def muster(game, lines, given, bearer=None, is_paid=True):
    """Gives the pieces that the lines bring. `given` is what the lines above say of each."""
    return [piece for line in lines for piece in _line(game, line, given, bearer, is_paid)]


def _line(game, line, given, bearer, is_paid):
    subject, costs = line.subject, line.costs
    match line.keyword:
        case "formation":
            costs = subject.costs if costs is None else costs
            whole = replace(subject, costs=costs, lines=subject.lines + line.lines)
            return _line(game, whole, given, bearer, is_paid)
        case "group":
            brought = muster(game, line.lines, given | {".group": subject}, bearer, is_paid)
        case "unlisted":
            brought = muster(game, line.lines, given, bearer, is_paid)
        case "option" if isinstance(subject, Definition):
            costs = subject.costs if costs is None else costs
            game.bring_in(*game.worked_out([Borne(subject, [], line.copies)], {})[0], bearer)
            brought = []
        case "option":
            brought = muster(game, line.lines, given | {".bought_as": subject}, bearer, is_paid)
        case _:
            brought = []
            for number in range(line.copies or 1):
                piece = game.create(subject, subject.kind, given, game.worked_out(line.bears, {}))
                below = given | {".tile": piece} if line.keyword == "tile" else given
                # Unsaid: each copy has the lines under it.
                brought += [piece, *muster(game, line.lines, below, piece, is_paid and not number)]
    if is_paid and costs:
        game.world.cells[(*brought, bearer)[0], ".price"] += costs
    return brought
