"""`attack` and `attack_on` cover every way to attack in the bundled packs."""

import textwrap

import pytest
from support import rulebook
from support.on_core import SQUAD, failed_examples, inputs, to_activation

from hon_dsl.runtime import Seeded

ABILITIES = """
ability "Pacifist":
  forbid attack(self)
ability "Untouchable":
  forbid attack_on(self)
ability "Counted":
  state begun: number = 0
  state declared: number = 0
  state picked: number = 0
  before attack(self): add 1 to begun
  after attack(self): add 1 to declared
  after attack_on(self): add 1 to picked
"""
HEADER = f"""
pack "Own":
  requires "Core", "Gazette 2", "Civilians Under Fire", "Carentan", "Later Abilities"
{ABILITIES}
"""

# The attacker, what else it needs, the action, and whether the foe is picked as its target.
SQUAD_WITH = '"Test squad" at (3, 3), with '
WAYS = {
    "fire": ('"Test squad" at (3, 3)', "rolls 1", "us does fire(u, foe)", True),
    "fire at a stack": (
        '"Test squad" at (3, 3)',
        'crowd: "Test civilian" at (4, 3), side germany, printed_defence 9\ngiven rolls 1, 1',
        "us does fire(u, foe)",
        True,
    ),
    "fire at a structure": (
        SQUAD_WITH + '"Destruction"(1)',
        "rolls 1",
        "us does fire_at_structure(u, house, (3, 6))",
        False,
    ),
    "indirect fire": (
        SQUAD_WITH + '"Indirect Fire"(1, 9)',
        "rolls 1",
        "u does fire_indirectly((9.5, 1.5))",
        False,
    ),
    "assault": (SQUAD_WITH + '"Assault"', "rolls 1, 1, 1", "u does assault(foe, [(4, 2)])", True),
    "grenade": (SQUAD_WITH + '"Grenade"', "", "u does throw_grenade(u, (1.5, 1.5))", False),
    "rifle grenade": (
        SQUAD_WITH + '"Rifle Grenade"',
        "rolls 5",
        "u does fire_rifle_grenade(u, (1.5, 1.5))",
        False,
    ),
    "panzerfaust": (
        SQUAD_WITH + '"Panzerfaust"',
        "rolls 1\ngiven answers yes",
        "us does fire(u, foe)",
        True,
    ),
    "panzerfaust at a structure": (
        SQUAD_WITH + '"Panzerfaust"',
        "rolls 1, 1",
        "u does fire_panzerfaust(u, house, (3, 6))",
        False,
    ),
    "flame": (
        '"Test Crocodile" on [(3, 3), (2, 3)], with "Flamethrower"',
        "rolls 1",
        "u does spray_flame((3, 3), (6, 3))",
        False,
    ),
    "heroic charge": (
        '"Test squad" at (3, 3), printed_movement 1, with "Heroic Charge"',
        "rolls 1, 1",
        "u does heroic_charge()",
        None,
    ),
    "distracting fire": (
        SQUAD_WITH + '"Distracting Fire"(4)',
        "rolls 1",
        "u does distract(foe)",
        True,
    ),
    "double fire": (SQUAD_WITH + '"Double Fire"', "rolls 1", "u does fire_twice(foe)", True),
    "assault on the move": (
        SQUAD_WITH + '"Assault on the Move"(1)',
        "rolls 1, 6",
        "u does assault_on_the_move(foe, [])",
        True,
    ),
    "long distance assault": (
        SQUAD_WITH + '"Long Distance Assault"(2)',
        "rolls 1, 1",
        "u does assault_from_afar(foe, [(2, 3)])",
        True,
    ),
    "explosives": (
        SQUAD_WITH + '"Engineer", printed_defence 9',
        'charge: explosive_token at (3, 3)\ngiven rolls 1, 1\nuses rule "Explosives"',
        "u does work_device(charge)",
        False,
    ),
}


def failures_in(way, attacker_has, foe_has, outcome):
    attacker, more, action, _ = WAYS[way]
    lines = f"""\
given u: {attacker}, side us, order numbered, with "{attacker_has}"
given foe: "Test squad" at (4, 3), side germany, printed_defence 9, with "{foe_has}"
given house: "Test house" on [(3, 6)]
{more and f"given {more}"}
when {action}
then {outcome}"""
    return failed_examples(f'{HEADER}example "{way}":\n{textwrap.indent(lines, "  ")}\n')


@pytest.mark.parametrize("way", WAYS)
def test_each_raises_the_family_events_once(way):
    picked = int(WAYS[way][-1] is not False)
    once = 'u."Counted".begun == 1 and u."Counted".declared == 1'
    outcome = f'{once} and foe."Counted".picked == {picked} and foe."Counted".begun == 0'
    assert failures_in(way, "Counted", "Counted", outcome) == {}


@pytest.mark.parametrize("way", WAYS)
def test_one_clause_forbids_each(way):
    # Only a guard that is a bare `can` passes a refusal on, and most devices are no weapons.
    rule = 'rule "Explosives"' if way == "explosives" else '"Pacifist"'
    assert failures_in(way, "Pacifist", "Counted", f"refused by {rule}") == {}


@pytest.mark.parametrize("way", [name for name, (*_, is_aimed) in WAYS.items() if is_aimed])
def test_one_clause_shields_a_target_from_each_that_is_aimed(way):
    assert failures_in(way, "Counted", "Untouchable", 'refused by "Untouchable"') == {}


@pytest.mark.parametrize("action", ["us does fire(u, foe)", "u does assault(foe, [])"])
@pytest.mark.parametrize("victim", ["self", "attacker"])
def test_an_attack_ends_if_a_trigger_eliminates_either_unit(action, victim):
    assert not failed_examples(f"""{HEADER}
ability "Trap":
  after attack_on(self, attacker): eliminate({victim})
example "no die is rolled":
  given u: "Test squad" at (3, 3), side us, order numbered, with "Assault"
  given foe: "Test squad" at (4, 3), side germany, with "Trap"
  when {action}
  then totals is empty and count(eliminated_units) == 1
""")


# These attacks follow from another action, which goes ahead when the attack is forbidden.
FOLLOWING = {
    "brutal assault": (
        '"Test jeep" at (3, 3), order numbered, with "Brutal Assault"(1)',
        "us does move(u, [(4, 3)])",
        ("given rolls 1, 1\ngiven answers (5, 3)", "given answers (5, 3)"),
    ),
    "barrage": (
        '"Test squad" at (3, 3), is_heavy_weapon yes',
        'leader does order_barrage("Test squad")',
        ("given rolls 1\ngiven answers [u, spare], [foe], []", "given answers []"),
    ),
    "tank barrage": (
        '"Test tank" on [(3, 3), (2, 3)]',
        "leader does order_tank_barrage()",
        ("given rolls 1\ngiven answers [u, tank], [foe], []", "given answers []"),
    ),
}


@pytest.mark.parametrize("way", FOLLOWING)
@pytest.mark.parametrize("is_forbidden", [False, True])
def test_an_attack_that_follows_another_action_is_raised_once_unless_forbidden(way, is_forbidden):
    attacker, action, to_come = FOLLOWING[way]
    times = int(not is_forbidden)
    lines = f"""\
given turn 2, activation phase
given u: {attacker}, side us, with "Counted"{', "Pacifist"' * is_forbidden}
given leader: "Test officer" at (1, 1), side us, order numbered,
    with "Barrage Order", "Tank Barrage Order"
given spare: "Test squad" at (2, 1), side us, is_heavy_weapon yes
given tank: "Test tank" on [(1, 2), (2, 2)], side us
given foe: "Test squad" at (4, 3), side germany, printed_defence 9, with "Counted"
{to_come[is_forbidden]}
when {action}
then u."Counted".declared == {times} and foe."Counted".picked == {times}"""
    assert failed_examples(f'{HEADER}example "{way}":\n{textwrap.indent(lines, "  ")}\n') == {}


def test_no_forbidden_attack_is_listed():
    arms = '"Assault"', '"Destruction"(1)', '"Indirect Fire"(1, 2)', '"Grenade"'
    arms += '"Rifle Grenade"', '"Panzerfaust"'
    text = f"""
pack "Own":
  requires "Core"
{ABILITIES}
event swear_off(u: unit):
  grant "Pacifist" to u
scenario "Range":
  sides us, germany
  turns 1
  map:
    row "C1-A"
    place infantry "Squad" at (3, 3), side us, with {", with ".join(arms)}
    place infantry "Foe" at (4, 3), side germany
    place bunker "Pillbox" at (3, 5)
  victory:
    draw otherwise
"""
    weapon = {word: value for word, value in SQUAD.items() if word.startswith("against")}
    pillbox = {"width": 1, "height": 1, "cover": 1, "for_infantry": "easy", "for_vehicles": "easy"}
    counters = {"Squad": SQUAD, "Foe": SQUAD, "Pillbox": pillbox, "Panzerfaust": weapon}
    counters |= dict.fromkeys(["Grenade", "Rifle Grenade"], weapon | {"radius": 1})
    with rulebook(text) as rules:
        game = rules.start("Range", Seeded(1), inputs(counters, rifle_grenade_scatter=1))
        to_activation(game, game.piece("Squad"))
        armed = {each.name for each in game.actions("us")}
        game.happen("swear_off", game.piece("Squad"))
        assert {each.name for each in game.actions("us")} == {"move", "hold"}
    assert armed - {"move", "hold"} == {
        *("fire", "fire_at_structure", "fire_indirectly", "assault"),
        *("throw_grenade", "fire_rifle_grenade", "fire_panzerfaust"),
    }
