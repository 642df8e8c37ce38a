"""A saved game opens, whole, after its pack has been edited."""

import copy
import json
import random
from pathlib import Path

import pytest
from support.books.common import squad
from support.files import hon
from support.saved import play_out, rulebook

from hon_dsl.runtime import LATER, InputError, RecordError, RecordWarning, Scripted, Seeded

TEXT = Path(__file__).with_name("saved-game.hon").read_text(encoding="utf-8")
INPUTS = {
    "counters": {it: squad(["Order", 1]) for it in ("Fire Team", "Recon Team", "Fire Group")},
    "values": {
        **{"ground_for_infantry": "easy", "ground_for_vehicles": "easy", "wall_between": False},
        **{"ground_cover": 0, "obscurement": 0, "line_of_sight": "clear"},
    },
    "terrain": [],
    "decks": {it: ["Ram", "Courage", "Flooded Fields"] for it in ("us", "germany")},
}
UNITS = '      unit "Fire Team", with "Wader"\n', '      unit "Recon Team"\n'
LINES = "    us major if germans == 0 and lost == 0\n", "    us if germans == 0\n"
EDITS = {
    "add a tell": ('    tell "Good luck."\n', '    tell "Good luck."\n    tell us "Hurry."\n'),
    "drop a tell": ('    tell "Good luck."\n', ""),
    "mend a tile's name": ("Nite Patrol", "Night Patrol"),
    "mend a piece's name": ("The flagg", "The flag"),
    "mend a choice's name": ("Fogg", "Fog"),
    "swap two units": ("".join(UNITS), "".join(UNITS[::-1])),
    "swap two victory lines": ("".join(LINES), "".join(LINES[::-1])),
    "swap sides and turns": (
        "  sides us, germany\n  turns 3\n",
        "  turns 3\n  sides us, germany\n",
    ),
    "swap the sides": ("sides us, germany", "sides germany, us"),
    "correct a price": ("costs 30", "costs 35"),
    "rename a constant": ("bonus", "extra"),
    "add a scenario": (
        'card "Fl',
        'scenario "New":\n  sides a, b\n  turns 1\n  victory:\n    a otherwise\ncard "Fl',
    ),
    "add a card": ('card "Fl', 'card "Mud"\ncard "Fl'),
    "correct a rule": ("let bonus = 1", "let bonus = 2"),
    "correct a default": ("fog: yes/no = no", "fog: yes/no = yes"),
}
"""After these the view is the very same."""


@pytest.fixture(scope="module")
def record():
    def is_due(game):
        return (game.clock.turn, game.clock.phase) == (2, "activation")

    with rulebook(TEXT) as rules:
        game = rules.start("The Dual", Seeded(5), INPUTS)
        return play_out(game, random.Random(5), until=is_due).record()


def opened(record, *edits, text=TEXT, **options):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    before = copy.deepcopy(record)
    with rulebook(text) as rules:
        try:
            game = rules.replay(record, Seeded(), **options)
        finally:
            assert record == before
        assert rules.replay(game.record(), Seeded()).view() == game.view()
        assert play_out(copy.deepcopy(game), random.Random(1)).result
        return game


@pytest.mark.parametrize("edit", EDITS)
def test_it_opens_as_it_was(record, edit):
    game = opened(record, EDITS[edit])
    assert (game.view(), game.unrecovered) == (record["view"], ())
    assert game.record()["steps"] == record["steps"]


def test_it_opens_after_check_has_fixed_its_pack(tmp_path, record):
    sloppy = TEXT.replace("turns 3", "turns: 4").replace("lost == 0", "lost = 0")
    (tmp_path / "duel.hon").write_text(sloppy, encoding="utf-8")
    hon("check", "--fix", str(tmp_path / "duel.hon"))
    fixed = (tmp_path / "duel.hon").read_text(encoding="utf-8")
    assert fixed != sloppy
    assert opened(record, text=fixed).view() == record["view"]


@pytest.mark.parametrize(
    ("edits", "old", "new"),
    [
        ([('"The Dual":', '"The Duel":\n  alias "The Dual"')], "The Dual", "The Duel"),
        (
            [('"Wader"', '"Swimmer"'), ('"Swimmer":', '"Swimmer":\n  alias "Wader"')],
            "Wader",
            "Swimmer",
        ),
        ([("Wader", "WADER")], "Wader", "WADER"),
        ([("The Dual", "the dual")], "The Dual", "the dual"),
        ([("Flooded Fields", "Flooded fields")], "Flooded Fields", "Flooded fields"),
        ([('pack "Duel"', 'pack "DUEL"')], "", ""),
    ],
)
def test_it_follows_what_has_been_renamed(record, edits, old, new):
    expected = json.loads(json.dumps(record["view"]).replace(old, new))
    assert opened(record, *edits).view() == expected


def test_what_is_new_starts_at_its_default_and_is_in_force(record):
    news = 'state mud: number = 2\nrule "Rain":\n  always\n  at end of turn:\n    add 1 to mud\n'
    game = opened(
        record,
        ('card "Fl', f'{news}card "Fl'),
        ("  state fog", "  state hail: yes/no = yes\n  state fog"),
        ("    place flag", '    place well: objective "Well" at (1.5, 1.5)\n    place flag'),
    )
    assert (game.value("mud"), game.value("well").position) == (2, (1.5, 1.5))
    assert game.view()["pieces"][:-1] == record["view"]["pieces"]
    assert play_out(game, random.Random(1), until=lambda it: it.clock.turn == 3).value("mud") == 3


@pytest.mark.parametrize("pack", ["Gazette 1", "Gazette 2", "Carentan", "Civilians Under Fire"])
def test_it_opens_with_another_pack_required(record, pack):
    game = opened(record, ('requires "Core"', f'requires "Core", "{pack}"'))
    for then, now in zip(record["view"]["pieces"], game.view()["pieces"], strict=True):
        assert then["attributes"].items() <= now["attributes"].items()
        assert then | {"attributes": {}} == now | {"attributes": {}}


@pytest.mark.parametrize(
    ("edits", "missing"),
    [
        ([("Wader", "Swimmer")], 'the ability "Wader"'),
        ([('card "Flooded Fields"', "")], 'the card "Flooded Fields"'),
        ([("Weather", "Climate")], 'the rule "Weather"'),
        ([("germany", "axis")], "the side germany"),
        ([("The Dual", "The Showdown")], 'the scenario "The Dual" of the pack "Duel"'),
        ([("place flag", "place banner")], "flag of The Dual"),
        (
            [('"Wader":', '"Wader"(depth):'), ('with "Wader"', 'with "Wader"(2)')],
            "a value for depth of Wader of Fire Team #3",
        ),
    ],
)
def test_the_error_names_what_the_rules_lack(record, edits, missing):
    with pytest.raises(RecordError, match=missing) as refusal:
        opened(record, *edits)
    assert missing in refusal.value.missing


@pytest.mark.filterwarnings("ignore::hon_dsl.runtime.RecordWarning")
def test_it_can_be_opened_without_what_is_missing(record):
    with pytest.warns(RecordWarning, match="Wader"):
        game = opened(record, ("Wader", "Swimmer"), other_rules=True)
    assert game.unrecovered == ('the ability "Wader"',)
    assert "Wader" not in str(game.view())


SMALL = """
terms mood: calm, angry
kind soldier is unit:
  pace: number = 3, at least 0
  spot: space or none = none
  temper: mood = calm
  friend: soldier or none = none
ability "Winded"
state sky: text = "Clear"
state unused: number = 4
rule "Bonus"(size):
  modify reach:
    add size
value reach: number = 1
value foggy: yes/no = sky == "Fogg"
scenario "Drill":
  sides us, germany
  turns 4
  uses rule "Bonus"(2)
  map:
    row "A"
    place one: soldier "Ranger" at (1, 1), side us
  action drill(s: side):
    add 2 to one.pace until end of turn
    subtract 9 from one.pace until end of next turn
    add 1 to one.pace
    grant "Winded" to one until end of next turn
    set initiative to germany until end of turn
    set one.temper to angry until end of supply phase
    set one.spot to nowhere
    set one.friend to one
    set sky to "Fogg"
  victory:
    draw otherwise
"""


@pytest.fixture(scope="module")
def drilled():
    with rulebook(SMALL) as rules:
        game = rules.start("Drill", Scripted(), {"terrain": []})
        game.apply(game.action("end_phase"))
        game.apply(game.action("drill", "us"))
        return game


def test_timed_changes_end_as_they_would_have(drilled):
    game, again = copy.deepcopy(drilled), opened(drilled.record(), text=SMALL)
    assert again.value("one").spot == game.value("one").spot is not None
    paces = []
    while not game.result:
        assert again.view() == game.view()
        paces.append(again.value("one").pace)
        for each in (game, again):
            each.apply(each.action("end_phase"))
    assert paces[::3] == [1, 1, 4, 4]


def test_a_stored_text_follows_the_typo_that_its_rules_have_mended(drilled):
    game = opened(drilled.record(), ("Fogg", "Fog"), text=SMALL)
    assert (game.value("sky"), game.value("foggy")) == ("Fog", True)


def test_a_corrected_uses_line_counts(drilled):
    assert opened(drilled.record(), ('"Bonus"(2)', '"Bonus"(5)'), text=SMALL).value("reach") == 6


def test_a_state_that_play_never_changed_may_go(drilled):
    assert opened(drilled.record(), ("state unused: number = 4", ""), text=SMALL).unrecovered == ()


def test_a_value_that_no_longer_fits_is_named(drilled):
    with pytest.raises(
        RecordError, match="temper of Ranger #1, which now must be one of calm, cross"
    ):
        opened(drilled.record(), ("angry", "cross"), text=SMALL)


def test_inputs_that_the_rules_have_gained_can_be_given(drilled):
    edits = (
        ("  temper:", "  input morale: number\n  temper:"),
        ("= 1\n", "= one_more + max(u.morale for u in every soldier)\ninput one_more: number\n"),
    )
    with pytest.raises(InputError, match="one_more is needed"):
        opened(drilled.record(), *edits, text=SMALL).value("reach")
    given = {"functions": {"one_more": 1}, "counters": {"Ranger": {"morale": 7}}}
    assert opened(drilled.record(), *edits, text=SMALL, **given).value("reach") == 10


DOORS = """
kind flag is piece:
  worth: number = 1
state door: text = "none"
state run: number = 1
value passable: yes/no = door != "locked"
ability "Dash"(far):
  action dash:
    choose way: text in ["Nrth", "South"] by self.side
    set door to way
    if way == "Nrth":
      add far to run
rule "Night":
  modify sight:
    subtract 2
value sight: number = 5
scenario "Doors":
  sides us, germany
  turns 2
  uses rule "Night"
  map:
    row "A"
    place north: flag at (1, 1)
    place flag at (2, 2)
    place scout: unit "Scout" at (3, 3), side us, with "Dash"(4)
  setup:
    set door to "locked"
  victory:
    draw otherwise
"""


@pytest.fixture(scope="module")
def at_the_door():
    with rulebook(DOORS) as rules:
        game = rules.start("Doors", Seeded(), {"terrain": []})
        return game.record()


@pytest.mark.filterwarnings("ignore::hon_dsl.runtime.RecordWarning")
def test_a_stored_text_is_not_taken_for_one_that_only_looks_like_it(at_the_door):
    edits = ('!= "locked"', '== "unlocked"'), ('to "locked"', 'to "unlocked"')
    game = opened(at_the_door, *edits, text=DOORS)
    assert (game.value("door"), game.value("passable")) == ("locked", False)
    assert 'the stored text "locked"' in game.unrecovered[0]


def test_a_stored_text_follows_a_new_word_in_the_same_places(at_the_door):
    game = opened(at_the_door, ("locked", "barred"), text=DOORS)
    assert (game.value("door"), game.value("passable"), game.unrecovered) == ("barred", False, ())


def test_a_placed_piece_that_gains_a_word_is_not_placed_again(at_the_door):
    game = opened(at_the_door, ("place flag", "place south: flag"), text=DOORS)
    assert (game.value("south").id, game.view()["pieces"]) == (2, at_the_door["view"]["pieces"])


def test_a_new_line_before_one_like_it_places_a_new_piece(at_the_door):
    edit = "place flag", "place west: flag at (1, 5)\n    place flag"
    assert opened(at_the_door, edit, text=DOORS).value("west").id == 4


def test_a_rule_that_is_no_longer_used_is_not_in_force(at_the_door):
    assert opened(at_the_door, ('  uses rule "Night"\n', ""), text=DOORS).value("sight") == 5


def test_a_new_attribute_comes_from_the_line_that_placed_the_piece(at_the_door):
    edits = [("  worth:", "  size: number\n  worth:")]
    edits += [(f"({n}, {n})", f"({n}, {n}), size {n + 6}") for n in (1, 2)]
    pieces = opened(at_the_door, *edits, text=DOORS).view()["pieces"]
    assert [each["attributes"]["size"] for each in pieces[:2]] == [7, 8]


def test_a_waiting_action_follows_what_has_been_renamed():
    with rulebook(DOORS) as rules:
        game = rules.start("Doors", Scripted(answers=[LATER]), {"terrain": []})
        game.apply(game.action("end_phase"))
        game.apply(game.action("dash"))
    text = DOORS.replace('"Dash"', '"Sprint"').replace("far", "reach").replace("Nrth", "North")
    with rulebook(text.replace("(reach):", '(reach):\n  alias "Dash"')) as rules:
        again = rules.replay(game.record(), Seeded())
        again.answer("North")
        assert again.value("run") == 5


def test_two_packs_attributes_of_one_word_keep_their_own_values():
    base = 'pack "Base":\n  version "1"\nkind flag is piece:\n  height_of: number = 1\n'
    own = """
pack "Own":
  version "1"
  requires "Base"
extend kind flag:
  height_of: number = 2
scenario "Flags":
  sides us, germany
  turns 1
  map:
    row "A"
    place one: flag at (1, 1)
  value heights: list of number = [one."Base".height_of, one."Own".height_of]
  setup:
    set one."Base".height_of to 5
    set one."Own".height_of to 7 until end of turn
  victory:
    draw otherwise
"""
    with rulebook(base, own) as rules:
        record = rules.start("Flags", Seeded(), {"terrain": []}).record()
        game = rules.replay(record, Seeded())
        assert game.value("heights") == (5, 7)
        assert play_out(game, random.Random(1)).value("heights") == (5, 2)
