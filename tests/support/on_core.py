"""A few lines of rules on top of the bundled packs, and a small game to play them in."""

from . import failures, sound

SQUAD = {
    "kind": "infantry",
    "steps": 2,
    "printed_movement": 3,
    "printed_defence": 4,
    "against_infantry": 2,
    "against_light_vehicles": 1,
    "against_heavy_vehicles": None,
}
FIELD = {
    "ground_cover": 0,
    "ground_for_infantry": "easy",
    "ground_for_vehicles": "easy",
    "line_of_sight": "clear",
    "obscurement": 0,
    "wall_between": False,
}


def failed_examples(text):
    """What each example that fails expected, and what happened."""
    return {name: (it.expected, it.happened) for name, it in failures(sound(text)).items()}


def inputs(counters, **values):
    decks = {"us": ["Courage"], "germany": ["Courage"]}
    return {"counters": counters, "values": FIELD | values, "terrain": [], "decks": decks}


def to_activation(game, *ordered):
    """Plays on from the set-up, and gives each of those pieces the first order."""
    while game.clock.phase.value != "activation":
        if game.clock.phase.value == "order":
            for piece in (each for each in ordered if not each.shows_token):
                game.happen("give_order", piece, "numbered", 1)
        game.apply((game.actions(name="finish") or game.actions(name="end_phase"))[0])
