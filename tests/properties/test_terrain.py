"""On random faces from another pack, turning the map changes nothing and sight is mutual."""

import random
from itertools import product

import pytest
from support import rulebook

from hon_dsl.runtime import Position, Seeded

BOX = """pack "Box":
  requires "Core"

counter "Squad": infantry, steps 2, printed_movement 3, printed_defence 4,
    against_infantry 2, against_light_vehicles 1, against_heavy_vehicles none
counter "Car": light_vehicle, size 1, steps 1, printed_movement 5, printed_defence 6,
    against_infantry 2, against_light_vehicles 2, against_heavy_vehicles 0
counter "Building": building, cover 2, ruined_cover 1, strength 3, for_infantry easy,
    for_vehicles impassable
counter "Hedgerow": hedgerow, cover 1, sight_across blocked, sight_penalty 0
counter "Thicket": thicket, cover 3, sight_across obscured, sight_penalty 1
counter "Tower": hill, effects [elevated]
"""
GROUND = {
    "walled building": (2, "easy", "impassable"),
    "hedgerow": (1, "difficult", "impassable"),
    "thicket": (3, "easy", "easy"),
    "mud": (0, "difficult", "impassable"),
    "hill": (0, "difficult", "difficult"),
    'hill "Tower"': (0, "difficult", "difficult"),
}
"""The cover, and the going for infantry and for vehicles."""
SPACES = list(product(range(1, 15), range(1, 8)))


def random_face(luck, name):
    """Its text, and the uppermost kind in each space."""
    lines, kinds = [f'face "{name}":'], {}
    for kind in luck.sample(list(GROUND), len(GROUND)):
        x, y, across, down = *luck.choices(range(1, 7), k=2), *luck.choices((0, 1), k=2)
        lines.append(f"{kind} on ({x}, {y}) to ({x + across}, {y + down})")
        kinds |= dict.fromkeys(product((x, x + across), (y, y + down)), kind)
        if "walled" in kind:
            lines += [f"door north of ({x}, {y})", f"window west of ({x}, {y})"]
    for side in ("north", "east", "south", "west"):
        lines.append(f"wall {side} of ({luck.randint(1, 7)}, {luck.randint(1, 7)})")
    return "\n  ".join(lines) + "\n", kinds


def scenario(quarters):
    """The whole map, turned clockwise."""
    tiles = [f'"{it}" turned {90 * quarters}' for it in ("AB" if quarters < 2 else "BA")]
    rows = ("\n    row " if quarters % 2 else ", ").join(tiles)
    return f"""scenario "Turned {quarters}":
  sides us, germany
  turns 1
  map:
    row {rows}
  army us:
    unit "Squad"
    unit "Car"
  victory:
    draw otherwise
"""


def turned(space, quarters):
    (x, y), width, height = space, 14, 7
    for _ in range(quarters):
        x, y, width, height = height + 1 - y, x, height, width
    return Position(x, y)


@pytest.mark.parametrize("seed", range(4))
def test_a_turned_map_plays_the_same(seed):
    luck = random.Random(seed)
    (left, kinds), (right, beyond) = random_face(luck, "A"), random_face(luck, "B")
    kinds |= {(x + 7, y): kind for (x, y), kind in beyond.items()}
    club = 'pack "Club":\n  requires "Box"\n' + "".join(map(scenario, range(4)))
    with rulebook(BOX + left + right, club) as rules:
        games = [rules.start(f"Turned {each}", Seeded(1)) for each in range(4)]

    for (quarters, game), space in product(enumerate(games), SPACES):
        there = turned(space, quarters)
        goings = (game.value("going", game.piece(each), there) for each in ("Squad", "Car"))
        expected = GROUND.get(kinds.get(space), (0, "easy", "easy"))
        assert (game.value("cover_at", there), *goings) == expected, (quarters, space)

    pairs = [((x, y), (x + i, y + j)) for x, y in SPACES for i, j in ((1, 0), (0, 1), (1, 1))]
    pairs = [each for each in pairs if each[1] in SPACES]
    pairs += (luck.sample(SPACES, 2) for _ in range(300))
    seen = set()
    for pair, word in product(pairs, ("line_of_sight", "obscurement", "walled", "has_window")):
        answers = {
            game.value(word, *(turned(each, quarters) for each in ends))
            for quarters, game in enumerate(games)
            for ends in (pair, pair[::-1])
        }
        assert len(answers) == 1, (word, pair, answers)
        seen |= {(word, *answers)}
    assert seen >= {("line_of_sight", it) for it in ("clear", "obscured", "blocked")}
    assert seen >= {("walled", True), ("has_window", True)}
