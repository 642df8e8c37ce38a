"""What a rule's page shows of its sentences and examples."""

import re

from support.pages import model_of

from hon_dsl.website.example_diagram import CELL, diagram_of
from hon_dsl.website.project import site_files

PACK = """pack "P"
state seen: list of unit = []
event step(u: unit, p: space)
ability "Rigged"(needed):
  text "Needs a roll of {needed} or more."
  after step(self):
    text "It gains Lucky <b>at once</b>."
    grant "Lucky" to self
  at end of turn:
    add self to seen
  at start of turn:
    bookkeeping
    set seen to []
  example "Two apart":
    given scout: unit at (1, 1), side us
    given foe: unit at (20, 2), side germany
    given mine: piece at (1.5, 1.5)
    when step(scout, (2, 1))
    then scout.on_board
  example "Alone":
    given scout: unit at (1, 1), side us
    then scout.on_board
  example "Only a test":
    bookkeeping
    then 1 == 1
ability "Lucky"
"""


def test_a_page_has_sentences_and_folds_but_no_bookkeeping():
    page = site_files(model_of(PACK))["docs/packs/p/abilities/rigged.md"].decode()
    shown = page.partition("For authors")[0]
    assert "Needs a roll of &#91;needed&#93; or more." in shown
    assert re.search(r'It gains <a href="lucky.html">Lucky</a> &#60;b&#62;at once', shown)
    assert re.findall(r'<details class="hon-steps"([^>]*)>', shown) == [
        ' data-search-exclude="true"'
    ]
    assert "start of" not in shown
    assert "Only a test" not in shown
    assert shown.count('class="hon-board"') == 1


def test_a_diagram_keeps_positions_and_closes_wide_gaps():
    model = model_of(PACK)
    apart, alone, _ = (diagram_of(model, each) for each in model.packs[0].examples)
    assert alone is None
    assert [each.number for each in apart.columns] == [1, 2, None, 20]
    left, top = apart.columns[0].start, apart.rows[0].start
    places = {it.names[0]: ((it.x - left) / CELL, (it.y - top) / CELL) for it in apart.markers}
    assert places == {"Scout": (0.5, 0.5), "Foe": (3.5, 1.5), "Mine": (1, 1)}
    assert apart.route == [(left + 1.5 * CELL, top + 0.5 * CELL)]


def test_a_large_piece_covers_its_spaces():
    model = model_of(
        'pack "P"\nexample "e":\n  given house: terrain at (5, 5), width 3, height 3\n  then yes'
    )
    diagram = diagram_of(model, model.packs[0].examples[0])
    assert [each.number for each in diagram.rows] == [4, 5, 6]
    assert diagram.markers[0].size == (3 * CELL, 3 * CELL)
