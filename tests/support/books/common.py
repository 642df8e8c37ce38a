"""Made-up counters and values that several books share, and shorthand for making more."""

from typing import Any

Data = dict[str, Any]


def against(infantry: int, light: int, heavy: int | None) -> Data:
    return {
        "against_infantry": infantry,
        "against_light_vehicles": light,
        "against_heavy_vehicles": heavy,
    }


def unit(kind: str, movement: int, defence: int, *abilities: Any, **printed: Any) -> Data:
    basics = {"kind": kind, "steps": 1, "printed_movement": movement, "printed_defence": defence}
    return {**basics, **against(2, 1, None), "abilities": list(abilities), **printed}


def squad(*abilities: Any) -> Data:
    reduced_side = {"movement_lost": 1, "defence_lost": 1, "combat_lost": 1}
    return unit("infantry", 3, 5, "Assault", *abilities, steps=2, **reduced_side)


def hero(*abilities: Any) -> Data:
    return unit("character", 4, 6, "Assault", *abilities)


def car(*abilities: Any, **printed: Any) -> Data:
    return unit("light_vehicle", 5, 7, *abilities, size=1, **printed)


def terrain(width: int, height: int, cover: int, **printed: Any) -> Data:
    going = {"for_infantry": "easy", "for_vehicles": "impassable"}
    return {"width": width, "height": height, "cover": cover, **going, **printed}


def house(width: int, height: int) -> Data:
    return terrain(width, height, 2, strength=3, ruined_cover=1)


def area(columns: range, rows: range) -> list[list[int]]:
    return [[column, row] for row in rows for column in columns]


def drawn_house(name: str, column: int, row: int) -> Data:
    """One in a tile's artwork, from that corner."""
    spaces = area(range(column, column + 3), range(row, row + 3))
    return house(3, 3) | {"kind": "building", "name": name, "spaces": spaces}


def line(name: str, copies: int = 1) -> Data:
    return {"unit": name, "copies": copies}


OFFICER = unit("character", 4, 6, ["Order", 2])
TRIPOD = {"movement_lost_on_tripod": 2, "combat_gained_on_tripod": 1}
MACHINE_GUN = unit("infantry", 2, 5, "Tripod", "Machine Gunner", **against(3, 2, None), **TRIPOD)
ANTI_TANK = unit("infantry", 3, 5, ["Destruction", 3], ["Limited Range", 5], **against(1, 4, 5))
MORTAR = unit("infantry", 2, 4, ["Indirect Fire", 1, 2], ["Destruction", 2])
GUN = MORTAR | {"printed_movement": 0}
TANK = unit("heavy_vehicle", 4, 9, ["Destruction", 3], size=2, side_armour=7, **against(2, 4, 5))
GRENADE = {"radius": 1, **against(3, 2, None)}
SHELL = {"radius": 1, **against(3, 3, 2), "abilities": [["Destruction", 3]]}
SPAN = terrain(1, 1, 0, for_vehicles="easy", strength=2, ruined_cover=0)

COUNTERS = {
    **dict.fromkeys(["Squad", "Fire Team", "Support Team", "Fire Group"], squad()),
    **dict.fromkeys(["Officer", "CDT John Marvin", "Major Hans Gruber", "Ob Hauser"], OFFICER),
    **dict.fromkeys([".30 Cal", "MG42"], MACHINE_GUN),
    **dict.fromkeys(["Bazooka", "Panzerschreck", "PaK 40"], ANTI_TANK),
    **dict.fromkeys(["Sherman M4", "Panzer IV"], TANK),
    **dict.fromkeys(["Grenade", "Rifle Grenade"], GRENADE),
    "10.5 cm LeFH18": GUN,
    "The Rock": hero(),
    "Panzerfaust": against(1, 5, 6),
    "Smoke": {"radius": 1},
    "Thicket": terrain(1, 1, 1, for_infantry="difficult"),
    "Pond": terrain(1, 2, 0, for_infantry="impassable"),
    "Wide pond": terrain(2, 1, 0, for_infantry="impassable"),
    "Defensive position": terrain(1, 1, 2),
    "Long defensive position": terrain(1, 2, 2),
    "Wide defensive position": terrain(2, 1, 2),
    "Small house": house(2, 2),
    "Medium house": house(3, 2),
    "Large house": house(3, 3),
}

VALUES = {
    "ground_for_infantry": "easy",
    "ground_for_vehicles": "easy",
    "ground_cover": 0,
    "obscurement": 1,
    "rifle_grenade_scatter": 1,
    "anti_personnel_against_infantry": 2,
    "anti_personnel_against_vehicles": 0,
    "anti_tank_against_vehicles": 3,
}

DECK = ["Courage", "Confusion", "Burst into Action", "Ram", "Surprise", "Nebelwerfer"] * 3


def inputs(allies: str, counters: Data, values: Data, unlisted: Data) -> Data:
    return {
        "counters": COUNTERS | counters,
        "values": VALUES | values,
        "unlisted": unlisted,
        "terrain": [],
        "decks": {allies: DECK, "germany": DECK},
    }
