"""The things in a game that the rules do nothing with, and that players must apply by hand."""

from ..names import Name
from .game_state import GameState


def without_effect(game: GameState) -> list[Name]:
    borne = (it for piece in game.roster.pieces for it in piece.rule_instances)
    instances = (*borne, *game.in_force.all_instances())
    present = {each.about.name for each in instances} | game.cards.everywhere()
    tested = {name for pack in game.packs for name in game.rules.packs[pack].analysis.tested}
    acting = {each.of for clauses in game.in_force.clauses.values() for each in clauses}

    def has_effect(name: Name) -> bool:
        pending, seen = [name], {name}
        for each in pending:
            if each in tested or each in acting:
                return True
            used = {it.name for it in game.rules.uses(each, game.packs)} - seen
            pending += used
            seen |= used
        return False

    # A rule that is in every game needs no clause: it may describe what its pack's events do.
    present -= set(game.rules.always(game.packs))
    return sorted(it for it in present if it.kind != "scenario" and not has_effect(it))
