"""The bundled boxes and decks, and the games that recruit from them."""

from collections import Counter

import pytest
from support import codes, project, report, rulebook, sound
from support.on_core import FIELD, SQUAD

from hon_dsl import packs
from hon_dsl.model.catalogue import items
from hon_dsl.model.catalogue.finding import Place, line_for
from hon_dsl.model.catalogue.items import catalogue_of
from hon_dsl.model.symbols import every_line
from hon_dsl.runtime import InputError, Seeded
from hon_dsl.website.boxes import boxes_needed


def fan_pack(army, more="", sides="us, germany", requires='"Catalogue"'):
    lines = "".join(f"    {each}\n" for each in army.splitlines())
    return (
        f'pack "Fan":\n  requires {requires}\n'
        f'scenario "S":\n  sides {sides}\n  turns 2\n  army {sides.partition(",")[0]}:\n{lines}'
        f"  victory:\n    draw otherwise\n{more}"
    )


def scenario_of(checked):
    assert not checked.model.has_errors, report(checked)
    return next(each for each in checked.model.definitions if each.name == "S")


def lines_of(army, **how):
    [lines] = scenario_of(project(fan_pack(army, **how))).armies.values()
    return [(it.keyword, it.name, it.copies, it.price) for it in every_line(lines)]


@pytest.fixture(scope="module")
def everything():
    """A headerless pack, which sees every bundled one."""
    model = project(**{"a.hon": 'card "Mine alone"'}).model
    [pack] = (each for each in model.packs if each.given)
    return pack, catalogue_of(next(it for it in pack.sees if it.name == "Catalogue")).items


def test_it_has_every_tile_and_option(everything):
    _, found = everything
    assert Counter(each.keyword for each in found) == {"tile": 99, "option": 307}
    assert len({each.box.name for each in found}) == 32
    assert sum(each.price is None for each in found if each.box.name == "Core box") == 16


def test_every_item_can_be_recruited_by_the_line_that_is_offered_for_it(everything):
    pack, found = everything
    lines = (line_for(each, Place(pack, "red", is_under_a_piece=True)) for each in found)
    text = fan_pack('tile "Holder":\n  ' + "\n  ".join(lines), sides="red, blue")
    [[holder]] = scenario_of(project(**{"a.hon": text.split("\n", 2)[2]})).armies.values()
    assert [str(each.item.span) for each in holder.holds] == [str(each.span) for each in found]


def test_a_line_gets_its_units_price_and_markers():
    army = 'recruit "weapon platoon":\n  recruit "Bazooka Squad"\n  recruit "Grenade"'
    assert lines_of(army) == [
        ("tile", "Weapon Platoon", None, 55),
        *(("unit", it, None, 0) for it in ("Lt. Jones", "60mm Mortar", "Bazooka", ".30 Cal")),
        ("option", "Bazooka Squad", None, 30),
        ("unit", "Bazooka", 2, 0),
        ("option", "Grenade", 3, 5),
    ]


@pytest.mark.parametrize(
    ("army", "expected"),
    [
        (
            'recruit "Kowalski" costs 1',
            [("tile", "Kowalski", None, 1), ("unit", "Kowalski", None, 0)],
        ),
        (
            'recruit "Kowalski":\n  unit "K"',
            [("tile", "Kowalski", None, 15), ("unit", "K", None, 0)],
        ),
        (
            'recruit "Kowalski":\n  group "A":\n    unit "K"',
            [("tile", "Kowalski", None, 15), ("group", "A", None, 0), ("unit", "K", None, 0)],
        ),
        (
            'recruit "Kowalski":\n  unit "Jeep" costs 9',
            [
                ("tile", "Kowalski", None, 15),
                ("unit", "Kowalski", None, 0),
                ("unit", "Jeep", None, 9),
            ],
        ),
        ('recruit "Sherman M4" x2', [("unit", "Sherman M4", 2, 120)]),
        (
            'recruit "Mortar Squad" x2',
            [("option", "Mortar Squad", 2, 60), ("unit", "60mm Mortar", 4, 0)],
        ),
        ('recruit "Tricky" x1', [("option", "Tricky", 1, 5)]),
    ],
)
def test_what_the_author_writes_wins(army, expected):
    assert lines_of(army) == expected


@pytest.mark.parametrize(
    ("tile", "option", "price"),
    [
        ('"Rifle Platoon" from "8th"', '"Bazooka Squad"', 55),
        ('"US Paratroopers" from "502nd"', '"Bazooka Squad"', 65),
        ('"Weapon Platoon"', '"Bazooka Squad"', 30),
        ('"US Rangers"', '"Support Squad"', 60),
        ('"Divisionsstab"', '"Battle Plan"', 30),
        ('"High Command"', '"Battle Plan"', 25),
        ('"High Command"', '"Directive" x1', 15),
        ('"Panzergrenadiere" from "Core box", "902"', '"Assault Group"', 55),
        ('"Kowalski"', '"Grenade"', 5),
    ],
)
def test_the_tile_above_tells_equal_names_apart(tile, option, price):
    found = lines_of(f"recruit {tile}:\n  recruit {option}", requires='"Catalogue", "US Army Box"')
    assert [each[3] for each in found if each[0] == "option"] == [price]


def test_what_is_recruited_under_two_tiles_is_paid_for_twice():
    army = 'recruit "Weapon Platoon" x2:\n  recruit "Bazooka Squad"\n  recruit "Grenade" costs 7'
    assert [each[3] for each in lines_of(army) if each[3]] == [110, 60, 7]


def test_an_unknown_price_hides_only_a_total_that_is_too_high():
    text = fan_pack('recruit "Rifle Platoon" from "8th":\n  recruit "Grenade"')
    assert codes(text.replace("army us:", "army us costs 75:")) == []
    assert codes(text.replace("army us:", "army us costs 65:")) == ["points-mismatch"]


def test_a_missing_pack_is_named():
    for army, requires, pack in (
        ('recruit "Weapon Platoon"', '"Core"', "Catalogue"),
        ('recruit "Smoke"', '"Catalogue"', "US Army Box"),
    ):
        [mistake] = project(fan_pack(army, requires=requires)).diagnostics
        assert f'Add `requires "{pack}"`' in mistake.help


def test_other_lines_never_look_in_a_box():
    assert lines_of('tile "Weapon Platoon"') == [("tile", "Weapon Platoon", None, 0)]
    assert codes(fan_pack('option "Tricky"')) == ["unknown-name"]


def test_a_check_that_recruits_nothing_reads_no_box(monkeypatch):
    text = fan_pack('tile "Own" costs 5').split("\n", 2)[2]
    sound(**{"a.hon": text})
    monkeypatch.setattr(items, "Catalogue", None)
    monkeypatch.setattr(packs.loading, "bundled_boxes", None)
    checked = sound(**{"a.hon": text})
    assert not any(pack.source.boxes for pack in checked.model.packs)


def test_the_boxes_needed_are_those_declared_and_those_recruited_from():
    army = 'recruit "Weapon Platoon"\nrecruit "US Combat Engineers"\nrecruit "The Rock"'
    text = fan_pack(army).replace(
        "  turns", '  box "River Set", "D-Day pack (or proxies)"\n  turns'
    )
    expected = ["River Set", "D-Day pack (or proxies)", "US Army Box", "Core box"]
    assert boxes_needed(scenario_of(project(text))) == expected


def started(rules, **more):
    names = ("Lt. Jones", "60mm Mortar", "Bazooka", ".30 Cal", "Other")
    counters = dict.fromkeys(names, SQUAD) | more.pop("counters", {})
    return rules.start("S", Seeded(1), {"counters": counters, "values": FIELD, **more})


def test_a_game_has_the_pieces_and_lists_gear_with_no_known_effect():
    army = 'recruit "Weapon Platoon":\n  recruit "Trigger Happy"\n  recruit "Veteran"'
    with rulebook(fan_pack(army)) as rules:
        game = started(rules)
        for each in (game, rules.replay(game.record(), Seeded(1))):
            tile = each.piece("Weapon Platoon")
            assert (tile.price, tile.breaking_point) == (80, 3)
            idle = {it.name for it in each.without_effect if it.kind == "option"}
            assert idle == {"Trigger Happy"}
        corrected = started(rules, counters={"Weapon Platoon": {"breaking_point": 5}})
        assert corrected.piece("Weapon Platoon").breaking_point == 5


def test_an_option_of_the_same_name_in_ones_own_pack_gives_the_effect():
    def option_of(name, more=""):
        [[line]] = scenario_of(
            project(fan_pack(f"recruit {name}", more, "uk, germany"))
        ).armies.values()
        return line.option and line.option.pack.name

    assert option_of('"Concealed"') is None
    assert option_of('"Concealed" from "Core box"') == "Core"
    assert option_of('"Woodsmen"', 'option "Woodsmen"') == "Fan"


def test_an_unlisted_line_has_the_rest_of_the_boxs_units_unless_an_app_gives_others():
    army = 'recruit "Weapon Platoon":\n  unit "Lt. Jones"\n  unlisted "Men"'
    with rulebook(fan_pack(army)) as rules:
        usual, given = started(rules), started(rules, unlisted={"Men": [{"unit": "Other"}]})
        assert [it.name for it in usual.pieces[1:]] == [
            "Lt. Jones",
            "60mm Mortar",
            "Bazooka",
            ".30 Cal",
        ]
        assert [it.name for it in given.pieces[1:]] == ["Lt. Jones", "Other"]
    with (
        rulebook(fan_pack(army.replace("Lt. Jones", "Other"))) as rules,
        pytest.raises(InputError, match="Men"),
    ):
        started(rules)


def deck_sizes(game):
    return {
        side: each["deck_size"] + each["hand_size"] for side, each in game.view()["cards"].items()
    }


DRAWING = "  setup: draw 1 card\n"


def test_the_core_decks_are_the_default_and_an_apps_win():
    with rulebook(fan_pack('recruit "Weapon Platoon"', DRAWING)) as rules:
        assert deck_sizes(started(rules)) == {"us": 74, "germany": 74}
        assert deck_sizes(started(rules, decks={"us": ["Courage"]})) == {"us": 1, "germany": 74}


def test_a_side_with_no_deck_needs_one_from_the_app_or_the_scenario():
    text = fan_pack('unit "Other"', DRAWING, "commonwealth, germany")
    with rulebook(text) as rules, pytest.raises(InputError, match=r'decks\["commonwealth"\]'):
        started(rules)
    own = '  deck "US deck" for commonwealth\ndeck "Few" for germany:\n  card "Courage" x2\n'
    with rulebook(text + own) as rules:
        assert deck_sizes(started(rules)) == {"commonwealth": 74, "germany": 2}


def test_two_unrelated_packs_with_a_deck_for_one_side_are_ambiguous():
    rivals = [f'pack "{it}"\ncard "C"\ndeck "D" for us:\n  card "C"\n' for it in "AB"]
    text = fan_pack('unit "U"', requires='"A", "B"')
    assert codes(*rivals, text) == ["ambiguous-name"]
    assert codes(*rivals, text + '  deck "A"."D" for us\n') == []


@pytest.mark.parametrize(
    "text",
    [
        'box "B" for us:\n' + "".join(f'  tile "T{it}"\n' for it in range(501)),
        "".join(f'box "B{it}" for us:\n  tile "T"\n' for it in range(31)),
        'box "B" for us:\n  tile "T":\n' + '    slot wide "red"\n' * 51,
        'card "C"\ndeck "D":\n  card "C" x1001\n',
    ],
    ids=["items", "namesakes", "slots", "cards"],
)
def test_what_is_too_large_is_refused(text):
    assert codes(text) == ["limit"]
