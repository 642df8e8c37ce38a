"""Painting a face and filling in a counter."""

import random

import pytest
from support import rulebook
from support.browser import serious_findings
from support.workshop import HEADER, Refusal, ask, fragment

from hon_dsl import bundled
from hon_dsl.runtime import Seeded

PLACE = {"file": "a.hon", "number": 0}
RAID = """\
scenario "Raid":
  sides us, germany
  turns 2
  map:
    row "Farm" turned 90, "Wood"
  army us:
    unit "Squad"
  victory:
    draw otherwise
"""


def edited(text, edit, /, **values):
    found = ask(
        "edit", files=HEADER | {"a.hon": text}, place=PLACE, name=edit, address="", values=values
    )
    return found if isinstance(found, Refusal) else found["files"]["a.hon"]


def cardboard(text):
    return ask("read", files=HEADER | {"a.hon": text}, place=PLACE)["view"]["cardboard"]


def paint(text, kind, one, other=None, *, walled=False):
    corners = [one, other or one]
    return edited(text, "paint", tile="Farm", corners=corners, kind=kind, walled=walled)


def edge(text, sort, direction, at):
    return edited(text, "set_edge", tile="Farm", at=at, direction=direction, sort=sort)


def test_a_house_and_a_hedge_are_written_as_a_person_would_write_them():
    text = paint(RAID, "building", (2, 2), (3, 3), walled=True)
    text = edge(edge(text, "door", "south", (2, 3)), "window", "east", (3, 2))
    text = paint(paint(text, "hedgerow", (1, 6), (3, 6)), "hedgerow", (4, 6), (4, 7))
    text = edge(edge(text, "wall", "west", (6, 1)), "door", "west", (6, 2))
    assert text.removeprefix(RAID).splitlines() == [
        "",
        'face "Farm":',
        "  walled building on (2, 2) to (3, 3)",
        "  door south of (2, 3)",
        "  window east of (3, 2)",
        "  hedgerow on (1, 6) to (4, 6), (4, 7)",
        "  wall west of (6, 1) to (6, 2)",
        "  door west of (6, 2)",
    ]
    assert "goes round its building" in edge(text, None, "north", (2, 2))
    assert "1 to 7" in paint(text, "mud", (8, 1))
    assert "south" not in paint(text, None, (2, 3))
    assert edited(text, "remove_face", tile="Farm") == RAID
    assert edited(RAID, "add_face", tile="Wood") == RAID + '\nface "Wood"\n'


def test_painting_keeps_the_rest_of_a_line():
    face = '\nface "Farm":\n  thicket "Copse" on (1, 1) to (3, 1), cover 2, (5, 5)  # by the lane\n'
    assert paint(RAID + face, None, (2, 1)).endswith(
        '  thicket "Copse" on (1, 1), (3, 1), (5, 5), cover 2  # by the lane\n'
    )


def test_a_face_shows_what_was_painted_last():
    luck, text, painted = random.Random(3), RAID, {}
    for _ in range(40):
        (left, right), (top, bottom) = (sorted(luck.choices(range(1, 8), k=2)) for _ in "xy")
        kind = luck.choice(["mud", "building", None])
        text = paint(text, kind, (left, top), (right, bottom), walled=kind == "building")
        painted |= {(x, y): kind for x in range(left, right + 1) for y in range(top, bottom + 1)}
        text = edge(text, "door", luck.choice(["north", "east"]), (left, top))
        shown = [
            (tuple(space), each["kind"])
            for each in cardboard(text)["faces"][0]["elements"]
            for space in each["spaces"]
        ]
        assert sorted(shown) == sorted(each for each in painted.items() if each[1])


def test_a_counter_is_filled_in_from_the_inputs_of_its_kind():
    squad = {"name": "Squad", "side": None}
    assert [(it["name"], it["printed"]) for it in cardboard(RAID)["counters"]] == [("Squad", None)]
    text = edited(RAID, "add_counter", **squad, kind="unit")
    text = edited(text, "set_counter_kind", **squad, kind="light_vehicle")
    text = edited(text, "add_counter_ability", **squad, ability="Order", figures="2")
    text = edited(text, "add_counter_ability", **squad, ability="Assault", figures="")
    for field in cardboard(text)["counters"][0]["printed"]["fields"]:
        value = "none" if field["may_be_none"] else "+1"
        if not field["otherwise"]:
            text = edited(text, "set_counter_value", **squad, word=field["word"], text=value)
    assert ask("prove", files=HEADER | {"a.hon": text})["problems"] == []
    assert max(map(len, text.splitlines())) <= 120
    assert ask("tidy", files=HEADER | {"a.hon": text}, file="a.hon")["files"]["a.hon"] == text
    assert isinstance(edited(text, "set_counter_value", **squad, word="steps", text="x"), Refusal)
    text = edited(text, "set_counter_kind", **squad, kind="infantry")
    assert "size" not in text
    assert edited(text, "remove_counter", **squad) == RAID


def test_an_ability_is_removed_however_it_was_listed():
    start = RAID + 'counter "Squad": infantry'
    for written, number, left in [
        (', with "Assault", "Scout"', 0, ', with "Scout"'),
        (', with "Assault", "Scout"', 1, ', with "Assault"'),
        (', with "Assault", with "Scout"', 0, ', with "Scout"'),
        (', with "Assault", steps 1', 0, ", steps 1"),
    ]:
        values = {"name": "Squad", "side": None, "number": number}
        assert (
            edited(f"{start}{written}\n", "remove_counter_ability", **values) == f"{start}{left}\n"
        )


def test_the_forms_show_the_sample():
    shown = cardboard((bundled.SAMPLES / "training-ground.hon").read_text(encoding="utf-8"))
    assert [each["is_declared"] for each in shown["faces"]] == [True] * 3
    assert "Hedgerow" in [each["name"] for each in shown["counters"] if each["printed"]]


def test_an_author_paints_a_face_and_fills_in_a_counter(visit):
    tab = visit(fragment(HEADER | {"a.hon": RAID})).loaded()
    tab.press("Cardboard")
    tab.field("What to paint").select_option(label="Building")
    tab.drag((2, 2), (3, 3))
    tab.has_in_text("walled building on (2, 2) to (3, 3)")
    tab.press("Door")
    tab.page.mouse.click(**tab.on_the_board(2, 3.4))
    tab.has_in_text("door south of (2, 3)")
    tab.expect(tab.sheet.locator(".hon-legend")).to_contain_text("Door")
    tab.press("Erase")
    tab.page.mouse.click(**tab.on_the_board(2, 3.4))
    tab.has_in_text("door south", is_there=False)
    tab.add("Add terrain", kind="Hedgerow", column=5, row=1, last_row=4)
    tab.has_in_text("hedgerow on (5, 1) to (5, 4)")
    tab.press("Squad not yet said")
    tab.field("Kind").select_option(label="Infantry unit")
    tab.has_in_text('counter "Squad": infantry')
    tab.fill("Printed movement", 3)
    tab.has_in_text('counter "Squad": infantry, printed_movement 3')


def test_a_box_is_typed_in_by_keyboard_alone(visit):
    tab = visit(fragment(HEADER | {"a.hon": RAID})).loaded()
    keys = tab.page.keyboard

    def press(name):
        tab.reach(tab.button(name))
        keys.press("Enter")

    def answer(*fields):
        """Typing picks from a menu, and Enter in the last field sends the form."""
        for number, each in enumerate(fields):
            if number:
                keys.press("Tab")
            keys.type(each)
        keys.press("Enter")

    press("Cardboard")
    press("Add terrain")
    answer("Patch of m", "2", "3", "4")
    tab.has_in_text("mud on (2, 3) to (4, 3)")
    tab.expect(tab.button("Add terrain")).to_be_focused()
    press("Add a wall, a door or a window")
    answer("Door", "East", "5", "6")
    tab.has_in_text("door east of (5, 6)")
    press("Squad not yet said")
    tab.reach(tab.field("Kind"))
    keys.type("I")
    tab.has_in_text('counter "Squad": infantry')
    tab.expect(tab.field("Against infantry")).to_be_visible()
    for each in ("2", "3", "4", "+2", "1", "none"):
        keys.press("Tab")
        keys.type(each)
    keys.press("Tab")
    tab.expect(tab.button("Squad complete")).to_be_visible()
    tab.says("Proved")
    with rulebook(HEADER["pack.hon"] + tab.text() + 'face "Wood"\n') as rules:
        game = rules.start("Raid", Seeded(1))
    assert (game.piece("Squad").printed_defence, game.piece("Squad").against_infantry) == (4, 2)
    assert game.piece("mud").spaces == ((5, 2), (5, 3), (5, 4))
    press("Forget this counter")
    tab.expect(tab.button("Squad not yet said")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_sample_is_offered_and_axe_finds_nothing_serious(visit, scheme):
    tab = visit(color_scheme=scheme).loaded()
    tab.start_from("Training Ground")
    tab.expect(tab.sheet.locator(".hon-battlefield .hon-way")).to_have_count(2)
    tab.press("Cardboard")
    tab.press("Invented Squad complete")
    tab.expect(tab.field("Printed movement")).to_have_value("3")
    assert serious_findings(tab.page) == []
    assert tab.helper.locator(".tabs").evaluate("it => it.scrollWidth <= it.clientWidth")
