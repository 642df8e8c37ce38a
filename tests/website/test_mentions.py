import re

import pytest
from support.pages import Page, model_of

from hon_dsl.english import plain
from hon_dsl.model.symbols import notes
from hon_dsl.website.addresses import address, built
from hon_dsl.website.connections import all_connections
from hon_dsl.website.mentions import with_mentions
from hon_dsl.website.project import site_files

BASE = """\
pack "Base"
event rally
ability "Charge":
  text "A Charge is not a Heroic Charge, nor a Sortie."
ability "Heroic Charge"
ability "Order"
ability "Urban Combatant":
  alias "Street Fighter"
option "Charge!"
option "Rocket"
card "Rocket"
card "Fall Back"
card "Don't Stop!"
rule "Line of sight"
rule "Smoke markers"
option "Bugle":
  uses ability "Charge"
  after rally:
    text "It cancels Fall Back."
    tell "Forward"
option "Drum"
value instruments: list of option = ["Drum"]
option "Band":
  after rally:
    for each one in instruments:
      tell "Play"
scenario "Parade":
  sides us, germany
  turns 1
  army us:
    option "Band"
  victory:
    draw otherwise
"""
EXTRA = """\
pack "Extra":
  requires "Base"
rule "Sortie"
extend ability "Charge":
  text "It may follow a Sortie <b>."
"""


@pytest.fixture(scope="module")
def model():
    return model_of(BASE, EXTRA)


def named(model, name):
    return next(each for each in model.definitions if each.name == name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It has Charge.", ["ability Charge"]),
        ("It may charge, or fall back.", []),
        ("It has Heroic Charge, and Charge! too.", ["ability Heroic Charge", "option Charge!"]),
        ("It is Charged, or a Supercharge.", []),
        ("Two Street Fighters enter.", ["ability Urban Combatant"]),
        ("It needs a line of\nsight.", ["rule Line of sight"]),
        ("It gets a Smoke marker.", ["rule Smoke markers"]),
        ("Play Don’t Stop! now.", ["card Don't Stop!"]),
        ("Move. Charge the enemy.", []),
        ("It leads a Banzai Charge.", []),
        ("It shows CHARGE.", []),
        ("In the Order phase, use the Order ability.", ["ability Order"]),
        ("Fire a Rocket.", []),
        ("Play the Rocket card.", ["card Rocket"]),
        ("It makes a Sortie.", []),
        ("", []),
    ],
)
def test_what_a_text_names(model, text, expected):
    phrase = with_mentions(model, text, named(model, "Charge").pack)
    assert plain(phrase) == text
    targets = [each.target for each in phrase if not isinstance(each, str)]
    assert [f"{each.kind} {each.name}" for each in targets] == expected


def test_a_name_opens_a_sentence_if_the_code_bears_it_out(model):
    bugle = named(model, "Bugle")
    first, _ = with_mentions(model, "Charge comes with it.", bugle.pack, bugle)
    assert first.target is named(model, "Charge")


def test_an_opening_text_links_what_its_own_pack_sees_and_never_itself(model):
    page = site_files(model)[f"docs/{address(named(model, 'Charge'))}"].decode()
    own = '<p>A Charge is not a <a href="heroic-charge.html">Heroic Charge</a>, nor a Sortie.</p>'
    assert own in page
    assert 'follow a <a href="../../extra/rules/sortie.html">Sortie</a> &#60;b&#62;.' in page


def test_the_text_of_a_clause_relates_two_rules(model):
    connections = all_connections(model)
    bugle, card = named(model, "Bugle"), named(model, "Fall Back")
    assert connections[bugle].mentions == [card]
    assert connections[card].mentioned_by == [bugle]


def test_a_scenario_brings_a_rule_in_through_a_value(model):
    assert all_connections(model)[named(model, "Drum")].fielded_in == [named(model, "Parade")]


def test_two_bundled_rules_lead_on(bundled_site):
    directive = Page(bundled_site.file("option", "Double Time!")).links
    assert "directives.html" in directive
    assert "../../gazette-1/scenarios/juno-beach.html" in directive
    assert "../options/canticle.html" in Page(bundled_site.file("ability", "Chorale")).links


def test_a_book_counts_and_links_all_its_errata(bundled_site):
    for pack in bundled_site.model.packs:
        written = notes(tuple(it for file in pack.source.files for it in file.walk()), "erratum")
        page = (bundled_site.folder / built(address(pack))).read_text(encoding="utf-8")
        counted = re.findall(r'errata.html#in-[^"]*">(\d+) errat', page)
        linked = re.findall(r'errata.html#in-[^"]*">[^<]*<span class="hon-count">(\d+)', page)
        assert sum(map(int, counted)) == sum(map(int, linked)) == len(written)
