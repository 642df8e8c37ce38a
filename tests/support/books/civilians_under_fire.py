"""Made-up inputs for Civilians Under Fire."""

from typing import Any

from .common import (
    ANTI_TANK,
    GRENADE,
    OFFICER,
    Data,
    against,
    area,
    car,
    hero,
    house,
    inputs,
    line,
    squad,
    unit,
)


def villager(*abilities: Any) -> Data:
    return unit("infantry", 3, 4, *abilities, civilian=True)


COUNTERS = {
    **dict.fromkeys(["Sandy", "Ilda"], OFFICER),
    **dict.fromkeys(["FFI", "FFI Support", "Recon Group"], squad("Ambush")),
    **dict.fromkeys(["MG42", "FFI MG42"], squad("Tripod", "Suppression (5+)")),
    **dict.fromkeys(["CIVILIANS", "Hostage", "Toto", "Papy", "Baker", "Postman"], villager()),
    **dict.fromkeys(["Zündapp", "Ilda's car", "FFI Citroen T23"], car()),
    "Bernard Ferrand": hero("Faith", "Inspiration"),
    "Alexandre Renaud": unit("character", 4, 5),
    "Sister": villager("Charm"),
    "Altar Boys": villager("Chorale"),
    "COLLABO": unit("infantry", 3, 3, "Snitch"),
    "Ilda's bodyguard": squad("Bodyguard"),
    "Handler": squad("Dog trainer"),
    "Dog": squad("Canine unit"),
    "FFI Panzerschreck": ANTI_TANK,
    "Tractor": car(["Driver", 1]),
    "MP40": against(3, 1, None) | {"lends": ["Assault"], "abilities": [["Limited Range", 4]]},
    "Rifle": against(3, 1, None),
    "Explosive": GRENADE,
    "Kommandantur": house(3, 3),
}

SQUADS = ["Rifle Platoon", "Bazooka Squad", ".30 Cal Squad", "Untersuchung"]
UNLISTED = {
    **{f"{name} units": [line("Squad")] for name in SQUADS},
    "Hundestaffel units": [line("Handler"), line("Dog")],
}

VALUES = {
    "Radio Londres": {
        "german_zone": area(range(6, 11), range(6, 11)),
        "french_arrows": [[7, 1], [1, 7], [14, 7], [7, 14]],
    },
    "We Must Save Private Alexandre!": {
        "french_arrows": [[6, 1], [16, 1], [11, 14]],
        "road_ends": [[14, 1], [21, 4], [12, 14]],
        "kommandantur_entrance": [[12, 4]],
    },
    "Hostages": {
        "allied_zone": area(range(8, 18), range(8, 11)),
        "house_a": area(range(13, 16), range(5, 8)),
        "panzer_arrow": [[21, 4]],
        "hostage_units": 6,
    },
}

# No printed army takes these, and Chorale does nothing without a Canticle.
EXTRA_OPTIONS = {
    "Radio Londres": ["Bicycle", "Tactical map", "Explosives", "Detonator"],
    "We Must Save Private Alexandre!": ["Canticle"],
    "Hostages": ["Canticle", "Champagne"],
}

INPUTS = {
    name: inputs(
        "ffi",
        COUNTERS,
        values,
        UNLISTED
        | {"FFI Squad units": [line("FFI"), *({"option": it} for it in EXTRA_OPTIONS[name])]},
    )
    for name, values in VALUES.items()
}
