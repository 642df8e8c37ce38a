"""Where a unit would like to be: at what its special actions need, an objective or an enemy."""

from typing import Any

from hon_dsl.runtime import Game
from hon_dsl.runtime.board import Position, distance, offset

Spaces = list[Position]

OBJECTIVES = ("objective", "secondary_objective", "bonus_tactic")


def goals(game: Game, unit: Any, temper: int) -> Spaces:
    """The temper is fixed for a game, so that a unit keeps to one purpose."""
    inclination = (unit.id + temper) % 4
    return (
        _own_errand(game, unit)
        or (inclination > 0 and _shared_errand(game, unit))
        or (inclination > 1 and _objectives(game, unit))
        or enemies(game, unit.side)
    )


def enemies(game: Game, side: str | None) -> Spaces:
    return [each.position for each in game.value("units") if each.side not in (side, "nobody")]


def house_centres(game: Game) -> Spaces:
    return [each.spaces[len(each.spaces) // 2] for each in game.pieces if each.word == "building"]


def _objectives(game: Game, unit: Any) -> Spaces:
    return _where(
        p for p in game.pieces if p.word in OBJECTIVES and p.side in (unit.side, "nobody")
    )


def _own_errand(game: Game, unit: Any) -> Spaces:
    own = bears(unit)
    friends = [each for each in game.value("units") if each.side == unit.side and each != unit]
    held = {each.name for each in game.pieces if getattr(each, "held_by", None) == unit}
    if own & {"Engineer", "Flail"}:
        return _where(each for each in game.pieces if each.word == "mine")
    if own & {"Mechanic", "Tank Crew"}:
        tanks = [each for each in friends if each.word == "heavy_vehicle"]
        return _where(each for each in tanks if each.damage) or _where(tanks)
    if "Urban Combatant" in own and unit.id % 2:
        return house_centres(game)
    if "Chorale" in own:
        return _where(each for each in friends if each.name == "Sandy")
    if "Bodyguard" in own:
        return _where(each for each in friends if each.word == "character")
    if "KEYS" in held and unit.side == "ffi":
        return list(game.piece("Cell door").spaces[1:])
    if "Radio" in held or unit.word == "jailed_mayor":
        return list(game.value("getaway_spaces", unit))
    return []


def _shared_errand(game: Game, unit: Any) -> Spaces:
    if unit.side == "germany":
        return []
    found: Spaces = []
    for each in game.pieces:
        if each.name == "River bridge" and not each.ruined and unit.position.y > 10:
            bearers = (*game.value("carriers"), game.value("detonator_holder"))
            centre = game.value("bridge_centre")
            found.append(centre if unit in bearers else offset(centre, 0, -2))
        elif each.name in ("Radio", "KEYS"):
            found += (each.held_by or each).spaces
        elif (each.word == "face_down_civilians" and not each.revealed) or (
            each.word == "hostage" and not each.freed
        ):
            found += each.spaces
        elif each.word == "belgian_gate" and not (each.displaced or each.ruined):
            found += [offset(each.position, columns, 1) for columns in (-1, 0, 1)]
        elif each.name == "Tractor" and each.side == "nobody" and distance(unit, each) <= 4:
            found += each.spaces
    return found


def bears(piece: Any) -> set[str]:
    return {each.about.name.name for each in piece.rule_instances}


def _where(pieces: Any) -> Spaces:
    return [each.position for each in pieces if each.on_board]
