"""Made-up inputs for Gazette 2."""

from hon_dsl.runtime.board import Position

from .common import (
    ANTI_TANK,
    MACHINE_GUN,
    MORTAR,
    OFFICER,
    SHELL,
    SPAN,
    TANK,
    against,
    area,
    car,
    hero,
    inputs,
    line,
    squad,
    unit,
)

LEADERS = [
    "Percy Hobart",
    "Captain Colin Maud & Winnie",
    "Lt. Lawson",
    "Lt. Durois",
    "Oblt. Helfer",
]
TANKS = ["Sherman Crab", "Churchill", "Churchill Ark Mk I", "Churchill Crocodile", "Churchill AVRE"]

COUNTERS = {
    **dict.fromkeys(LEADERS, OFFICER),
    **dict.fromkeys(['Ernest "Smokey" Smith', "Walter Pipkin", "Sasha"], hero()),
    **dict.fromkeys(["Leader team", "Fire team", "Fire group", "Recon group"], squad()),
    **dict.fromkeys(["Bren", "Vickers", "MG 42"], MACHINE_GUN),
    **dict.fromkeys(["2 inch Mortar", "3 inch Mortar"], MORTAR),
    **dict.fromkeys(TANKS, TANK),
    **dict.fromkeys(["Staghound", "Puma", "Panzer II Luchs"], car()),
    **dict.fromkeys(["Ark bridge", "River bridge"], SPAN),
    "Universal Carrier": car("Transport"),
    "PIAT": ANTI_TANK,
    "88 mm Flak 18": SHELL,
    "Crew": squad("Tank Crew"),
    "Fitters": unit("infantry", 4, 5, "Mechanic"),
    "Crocodile trailer": car(printed_movement=0),
    "Crocodile flame": against(3, 2, 1),
}


def is_water(space: Position) -> bool:
    return space.y in (11, 12)


def ground(space: Position) -> str:
    return "impassable" if is_water(space) else "easy"


INPUTS = {
    "Cut Off the Bridges": inputs(
        "england",
        COUNTERS,
        values={
            "bridge_spaces": area(range(12, 13), range(11, 14)),
            "bridge_centre": [12, 12],
            "far_bank": area(range(1, 22), range(1, 11)),
            "water_space": is_water,
            "ground_for_infantry": ground,
            "ground_for_vehicles": ground,
            "flame_spread": [0, 0, 1],
            "flak_patterns": 1,
            "flak_scatter": 2,
        },
        unlisted={
            "Further Bren Platoon units": [line("Crew"), line("Fitters")],
            "Replacement for the 10.5 cm LeFH18": [],
        },
    ),
    "Red Death!": inputs(
        "england", COUNTERS, values={"arrow_spaces": [[1, 1], [11, 1], [4, 14]]}, unlisted={}
    ),
}
