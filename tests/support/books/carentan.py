"""Made-up inputs for Carentan, in the order of the campaign."""

from .common import (
    ANTI_TANK,
    GRENADE,
    MACHINE_GUN,
    MORTAR,
    OFFICER,
    SHELL,
    SPAN,
    TANK,
    Data,
    area,
    car,
    drawn_house,
    hero,
    inputs,
    line,
    squad,
)

OFFICERS = [
    "1st Lt. Fred O. Brennan",
    "1st Lt. Norman McVicar",
    '1st Lt. John J. "Red Dog" Dolan',
    "Lt. R. Winters",
    "Oberleutnant Hans Bickel",
    "Hauptmann N. Thebes",
    "Hauptmann Rolf Mager",
    "Major Friedrich August Freiherr von der Heydte",
]
HEROES = [
    "Clint",
    'Arthur "Dutch" Schultz',
    'William "Wild Bill" Guarnere',
    "Ludwig",
    "Helmut",
    "Emil Preischkat",
]

COUNTERS = {
    **dict.fromkeys(OFFICERS, OFFICER),
    **dict.fromkeys(HEROES, hero()),
    **dict.fromkeys(["Püppchen", "10.5 cm Leichtgeschütz 42"], ANTI_TANK),
    **dict.fromkeys(["MG42 HMG", "Flak 38 Quad"], MACHINE_GUN),
    **dict.fromkeys(["Recon Team", "Recon Group"], squad("Urban Combatant", "Scout")),
    **dict.fromkeys(["Assault Group", "Sturmfeuer"], squad("Charge")),
    **dict.fromkeys(["Willys .50 Cal", "SdKfz 10/5"], car()),
    **dict.fromkeys(["Oddball", "StuG IV", "StuG H 42 G"], TANK),
    **dict.fromkeys(["88 mm Flak 18", "M101 Howitzer", "Nebelwerfer"], SHELL),
    "BAR Team": squad("Fire on the Move"),
    "Scharfschützen": squad("Sniper", "Ambush"),
    "Lt. Col. Robert G. Cole": hero("Heroic Charge", ["Order", 1]),
    "Sappers": squad(["Destruction", 6]),
    "Osttruppen": squad("Fragile"),
    "8cm Granatwerfer": MORTAR,
    # So that a blast pattern can hole a wall in the scenarios that have no artillery.
    "Grenade": GRENADE | {"abilities": [["Destruction", 1]]},
    "Belgian Gate": SPAN,
}

SQUADS = [
    "Paratroopers",
    "Pathfinders Squad (60)",
    "Pathfinders Squad (80)",
    "Heroic Platoon",
    "2nd Platoon",
    "3rd Platoon",
]
UNLISTED = {
    **{f"{name} units": [line("Squad")] for name in SQUADS},
    "Engineers Squad units": [line("Sappers", 2)],
    "Bazooka Squad units": [line("Bazooka")],
    "Willys .50 Cal units": [line("Willys .50 Cal")],
    "Replacement for the 506th, if any": [],
}

VALUES = {
    "Belgian Gate": {"red_triangles": area(range(10, 13), range(6, 7))},
    "Purple Heart Lane": {
        "zone_a": area(range(9, 14), range(13, 15)),
        "zone_b": area(range(16, 20), range(9, 11)),
        "flak_patterns": 1,
        "flak_scatter": 2,
    },
    "Cole's Charge": {"nebelwerfer_scatter": 2},
    "Truce": {
        "zone_a": area(range(8, 16), range(11, 15)),
        "zone_b": area(range(1, 3), range(8, 12)),
        "howitzer_scatter": 2,
    },
    "Canal de Vire-et-Taute": {},
    "Final Assault": {},
}

# Corners of houses in the tiles' artwork, for the maps that place few or none.
HOUSES = {
    "Belgian Gate": (4, 7),
    "Purple Heart Lane": (12, 8),
    "Canal de Vire-et-Taute": (9, 10),
    "Final Assault": (10, 13),
}


def artwork(scenario: str) -> list[Data]:
    return [drawn_house(f"House of {scenario}", *HOUSES[scenario])] if scenario in HOUSES else []


INPUTS = {
    name: inputs("us", COUNTERS, values, UNLISTED) | {"terrain": artwork(name)}
    for name, values in VALUES.items()
}
