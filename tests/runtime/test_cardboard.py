"""Counters, printed values and faces that a pack declares."""

import json
import random
from fractions import Fraction
from itertools import product

import pytest
from support import codes, project, report, rulebook
from support.on_core import FIELD, failed_examples

from hon_dsl import bundled
from hon_dsl.runtime import InputError, Position, Seeded
from hon_dsl.runtime.board import Board, MapTile
from hon_dsl.runtime.walls import Edge, Walls

SQUAD = (
    "infantry, steps 2, printed_movement 3, printed_defence 4, "
    "against_infantry 2, against_light_vehicles 1, against_heavy_vehicles none"
)
BOX = f"""pack "Box":
  requires "Core"

counter "Squad": {SQUAD}, with "Assault"
counter "Squad" for germany: "Squad", printed_movement 2
counter "Building": building, cover 2, ruined_cover 1, strength 3, for_infantry easy,
    for_vehicles impassable
counter "Thicket": thicket, cover 1, sight_across obscured, sight_penalty 1
deck "Small" for us, germany:
  card "Courage"
printed flak_scatter = 2

face "Farm":
  walled building "Barn" on (2, 2) to (4, 3)
  door south of (2, 3)
  window east of (4, 2)
  wall east of (3, 2) to (3, 3)
  thicket on (6, 5), (7, 5) to (7, 6), cover 3
  trench on (1, 7) to (2, 7), cover 1, for_vehicles easy, sight_across clear, sight_penalty 0,
      ladders [(1, 7)]

face "Meadow"
"""


def scenario(row='"Farm", "Meadow"', more="", requires='"Box"'):
    return f"""pack "Club":
  requires {requires}

scenario "Raid":
  sides us, germany
  turns 2
  map:
    row {row}
  army us:
    unit "Squad"
    unit "Squad", printed_defence 6
  army germany:
    unit "Squad"
  victory:
    draw otherwise
{more}"""


@pytest.fixture(scope="module")
def rules():
    with rulebook(BOX, scenario()) as built:
        yield built


def squads(game):
    return [each for each in game.pieces if each.name == "Squad"]


def bears(game, piece):
    shown = next(each for each in game.view()["pieces"] if each["id"] == piece.id)
    return json.dumps(shown["bears"])


def test_a_scenario_starts_with_no_inputs(rules):
    game = rules.start("Raid", Seeded(1))
    found = [(it.kind, it.printed_movement, it.printed_defence) for it in squads(game)]
    assert found == [("infantry", 3, 4), ("infantry", 3, 6), ("infantry", 2, 4)]
    assert all("Assault" in bears(game, each) for each in squads(game))
    assert (game.piece("Barn").strength, game.piece("Barn").width) == (3, 3)
    assert (game.piece("thicket").cover, game.piece("thicket").sight_penalty) == (3, 1)
    assert game.value("flak_scatter") == 2


def test_an_app_wins_field_by_field_and_an_army_line_over_both(rules):
    counters = {"Squad": {"printed_defence": 5}, "Thicket": {"sight_penalty": 2, "cover": 0}}
    values = {"flak_scatter": 4, "wall_between": False}
    game = rules.start("Raid", Seeded(1), {"counters": counters, "values": values})
    found = [(it.printed_movement, it.printed_defence) for it in squads(game)]
    assert found == [(3, 5), (3, 6), (2, 5)]
    assert "Assault" in bears(game, squads(game)[0])
    assert (game.piece("thicket").cover, game.piece("thicket").sight_penalty) == (3, 2)
    assert game.value("flak_scatter") == 4
    assert not game.value("wall_between", Position(2, 2), Position(2, 1))


def test_an_app_replaces_the_kind_the_abilities_and_the_terrain(rules):
    counters = {"Squad": {"kind": "light_vehicle", "size": 1, "abilities": []}}
    game = rules.start("Raid", Seeded(1), {"counters": counters, "terrain": []})
    assert {(it.kind, it.steps, bears(game, it)) for it in squads(game)} == {
        ("light_vehicle", 2, "[]")
    }
    assert "Barn" not in [each.name for each in game.pieces]


def test_a_map_with_an_undeclared_face_is_never_guessed():
    with rulebook(BOX, scenario('"Farm", "C1-A"')) as rules:
        with pytest.raises(InputError) as raised:
            rules.start("Raid", Seeded(1))
        missing = {each.path[-1] for problem in raised.value.problems for each in problem.inputs}
        assert missing == {"terrain", *FIELD}
        game = rules.start("Raid", Seeded(1), {"open_tiles": ["c1-a", "Elsewhere"]})
        assert game.value("wall_between", Position(2, 2), Position(2, 1))
        game = rules.start("Raid", Seeded(1), {"open_tiles": ["C1-A", "Farm"]})
        assert not game.value("wall_between", Position(2, 2), Position(2, 1))
        with pytest.raises(InputError, match="open_tiles"):
            rules.start("Raid", Seeded(1), {"open_tiles": "C1-A"})


@pytest.mark.parametrize("turned", [90, 180, 270])
def test_a_face_turns_with_its_tile(turned):
    """A grid of the unturned spaces is turned as a sheet of paper is."""
    grid = [[Position(x, y) for x in range(1, 8)] for y in range(1, 8)]
    for _ in range(turned // 90):
        grid = [list(row) for row in zip(*grid[::-1], strict=True)]
    moved = {it: Position(x + 8, y + 1) for y, row in enumerate(grid) for x, it in enumerate(row)}
    with rulebook(BOX, scenario(f'"Farm", "Farm" turned {turned}')) as rules:
        game = rules.start("Raid", Seeded(1))
    for name in ("Barn", "thicket", "trench"):
        plain, other = (each for each in game.pieces if each.name == name)
        assert set(other.spaces) == {moved[each] for each in plain.spaces}
        size = (plain.width, plain.height)
        assert (other.width, other.height) == (size if turned == 180 else size[::-1])
    assert other.ladders == (moved[Position(1, 7)],)
    words = ("wall_between", "window_between", "line_of_sight", "obscurement")
    for (a, b), word in product(product(moved, moved), words):
        assert game.value(word, a, b) == game.value(word, moved[a], moved[b]), (word, a, b)


def test_walls_doors_and_windows(rules):
    game = rules.start("Raid", Seeded(1))

    def value(word, *spaces):
        return game.value(word, *(Position(*each) for each in spaces))

    assert value("wall_between", (3, 4), (3, 3))
    assert not value("wall_between", (2, 4), (2, 3))
    assert value("wall_between", (3, 4), (2, 3)), "no step goes through a door diagonally"
    assert value("wall_between", (1, 1), (2, 2))
    assert not value("wall_between", (1, 2), (2, 1)), "a step may pass the corner outside"
    assert value("wall_between", (4, 2), (5, 2))
    assert value("has_window", (5, 2), (4, 2))
    assert value("line_of_sight", (4, 2), (9, 2)) == "clear"
    assert value("line_of_sight", (4, 3), (9, 3)) == "blocked"
    assert value("line_of_sight", (3, 2), (9, 2)) == "blocked"
    assert value("line_of_sight", (2, 2), (2, 6)) == "clear"
    assert value("obscurement", (5, 5), (9, 5)) == 2
    game.happen("collapse", game.piece("Barn"))
    assert value("line_of_sight", (1, 3), (9, 3)) == "clear"


def test_rooms_are_what_walls_enclose():
    more = '  uses rule "3 Rooms, Kitchen, Bath..."\n'
    with rulebook(BOX, scenario(more=more, requires='"Box", "Carentan"')) as rules:
        game = rules.start("Raid", Seeded(1))
    rooms = [game.value("room_number", Position(*it)) for it in ((2, 2), (3, 3), (4, 2), (9, 1))]
    assert rooms[0] == rooms[1]
    assert len(set(rooms)) == 3


def test_a_line_meets_the_walls_that_geometry_says():
    board, luck = Board(((MapTile(""),),)), random.Random(1)
    pairs = [(a, b) for a, b in product(board.spaces, repeat=2) if (b.x - a.x, b.y - a.y) == (1, 0)]
    chosen = luck.sample(pairs, 12)
    walls = Walls(board, (Edge("wall", a, b) for a, b in chosen))
    for start, end in product(board.spaces, repeat=2):
        met, is_at_a_corner = set(), False
        for a, b in chosen:
            if min(start.x, end.x) <= a.x < max(start.x, end.x):
                along = Fraction(2 * (a.x - start.x) + 1, 2 * (end.x - start.x))
                off = abs(start.y + along * (end.y - start.y) - a.y)
                is_at_a_corner |= off == Fraction(1, 2)
                met |= {frozenset((a, b))} if off < Fraction(1, 2) else set()
        found = set(map(frozenset, walls.across(start, end)))
        assert found >= met if is_at_a_corner else found == met


def test_a_saved_game_keeps_its_cardboard_when_that_is_corrected(rules):
    game = rules.start("Raid", Seeded(1))
    record = json.dumps(game.record())
    rules.verify(record)
    corrected = BOX.replace("printed_movement 3", "printed_movement 5")
    for box in (corrected.replace("door south", "door west"), corrected.split("face")[0]):
        with rulebook(box, scenario()) as later:
            opened = later.replay(record, Seeded(1))
            assert opened.view() == game.view()
            assert not opened.value("wall_between", Position(2, 4), Position(2, 3))
            assert opened.value("wall_between", Position(1, 3), Position(2, 3))
            assert opened.record()["map"] == game.record()["map"]
            assert opened.actions()


def test_a_saved_game_asks_again_for_a_function_that_a_printed_value_gave_way_to(rules):
    record = rules.start("Raid", Seeded(1), {"values": {"flak_scatter": lambda: 7}}).record()
    assert rules.replay(record, Seeded(1), {"flak_scatter": lambda: 7}).value("flak_scatter") == 7
    with pytest.raises(InputError, match="functions"):
        rules.replay(record, Seeded(1)).value("flak_scatter")


def test_the_nearest_pack_wins_and_serves_created_and_placed_pieces():
    more = f"""  setup:
    create unit "Squad" at (7, 1), side germany
counter "Squad": {SQUAD.replace("steps 2", "steps 1")}
counter "Crate": objective
printed flak_scatter = 3
face "Farm"
"""
    text = scenario(more=more).replace("  army us", '    place piece "Crate" at (1, 1)\n  army us')
    with rulebook(BOX, text) as rules:
        game = rules.start("Raid", Seeded(1))
    assert [(it.kind, it.steps) for it in squads(game)] == [("infantry", 1)] * 4
    assert game.piece("Crate").kind == "objective"
    assert game.value("flak_scatter") == 3
    assert "Barn" not in [each.name for each in game.pieces]


def test_unrelated_packs_clash_only_where_a_scenario_uses_the_name():
    other = f'pack "Other":\n  requires "Core"\ncounter "NAME": {SQUAD}\nface "FACE"\n'
    both = scenario(requires='"Box", "Other"')
    assert codes(BOX, other, both) == []
    assert codes(BOX, other.replace("FACE", "Farm"), both) == ["ambiguous-name"]
    clashing = other.replace("NAME", "Squad")
    assert '`counter "Squad": "Box"."Squad"`' in report(project(BOX, clashing, both))
    assert codes(BOX, clashing, both + 'counter "Squad": "Box"."Squad"\n') == []


def test_examples_use_counters_and_faces():
    body = BOX.split("\n", 2)[2]
    examples = """  example "On its faces":
    given gi: "Squad" at (1, 1), side us
    given foe: "Squad" at (1, 2), side germany
    then movement(gi) == 3 and movement(foe) == 2 and gi has "Assault"
    then walled((2, 1), (2, 2)) and cover_at((2, 2)) == 2 and flak_scatter == 2
"""
    assert failed_examples(scenario(more=examples + body, requires='"Core"')) == {}


@pytest.mark.parametrize("header", ["", 'pack "Sample":\n  requires "Core"\n'])
def test_the_sample_plays_to_its_end_with_no_inputs(header):
    text = (bundled.SAMPLES / "training-ground.hon").read_text(encoding="utf-8")
    with rulebook(**{"sample.hon": header + text}) as rules:
        game, player = rules.start("Training Ground", Seeded(1)), random.Random(1)
        assert not [each for each in game.without_effect if each.kind == "rule"]
        while game.result is None:
            game.apply(player.choice(game.actions()))
        rules.verify(game.record())
