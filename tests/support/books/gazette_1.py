"""Made-up inputs for Gazette 1."""

from .common import (
    ANTI_TANK,
    GUN,
    MORTAR,
    OFFICER,
    SHELL,
    TANK,
    area,
    car,
    drawn_house,
    house,
    inputs,
    line,
    squad,
    terrain,
)

COUNTERS = {
    **dict.fromkeys(["Lt. Parks", "Brigadier E.H. Goulburn"], OFFICER),
    "Minesweepers": squad(),
    "PIAT": ANTI_TANK,
    "Mortar": MORTAR,
    "75mm Pack Howitzer M8": GUN,
    "Sherman Firefly": TANK,
    "M5 Stuart": TANK | {"size": 4},
    "Greyhound": car("Assault", "Scout"),
    "Artillery support": SHELL,
    "Medium house": house(2, 3),
    "North bunker": terrain(2, 1, 4),
    "Centre bunker": terrain(1, 1, 4),
    "South bunker": terrain(1, 1, 4),
    "Small landing craft": terrain(1, 1, 0, for_vehicles="easy"),
    "Large landing craft": terrain(2, 1, 0, for_vehicles="easy"),
}

INPUTS = {
    "Watch Your Step!": inputs(
        "us",
        COUNTERS,
        values={
            "american_zone": area(range(6, 12), range(2, 6)),
            "german_zone": area(range(2, 9), range(10, 13)),
        },
        unlisted={
            ".30 Cal Squad units": [line(".30 Cal")],
            "Panzergrenadiere units": [line("Officer"), line("Squad", 2)],
            "Panzerschreck Group units": [line("Panzerschreck")],
        },
    )
    | {"terrain": [drawn_house("Farm", 8, 7)]},
    "Juno Beach": inputs(
        "commonwealth",
        COUNTERS,
        values={
            "zone_a": area(range(9, 12), range(5, 12)),
            "zone_b": area(range(14, 16), range(10, 14)),
            "zone_c": area(range(24, 27), range(8, 12)),
            "landing_area": area(range(8, 12), range(12, 15)),
            "landings_per_turn": 3,
            "second_bonus_position": [14.5, 5.5],
        },
        unlisted={
            "Yeomanry units": [line("Sherman M4")],
            "Suffolk Regiment units": [line("Officer"), line("Squad")],
            "Bren Platoon units": [line("Squad")],
            "Support units": [line("PIAT")],
            "Chaudière units": [line("Squad")],
            "Mortar Platoon units": [line("Mortar")],
            "Mechanized units": [line("Greyhound")],
            "The rest of the Commonwealth army": [],
            "German group A": [line("Officer"), line("Squad", 2)],
            "German group B": [line("Squad"), line("Panzer IV")],
            "German group C": [line("Officer"), line("Squad")],
        },
    ),
}
