import json
import logging
import os
import re
import shutil
import subprocess
import sys
import textwrap
from collections import Counter
from html import unescape

import pytest
from support import project
from support.pages import AWKWARD, Page, faulty_links, model_of, pack_saying

from hon_dsl import english
from hon_dsl.bundled import RULES
from hon_dsl.checks import all_codes
from hon_dsl.diagnostics.render import code_as_text
from hon_dsl.model.symbols import notes
from hon_dsl.website.addresses import address, built, place
from hon_dsl.website.building import html_files
from hon_dsl.website.errors import SiteError
from hon_dsl.website.markup import phrase
from hon_dsl.website.project import site_files

ORCHARD = '''\
pack "Orchard":
  version "2.1"
  source "Trees counted by the Pomology Club"
  text "Rules for apple trees."

kind picker is unit:
  text "One who picks."
  baskets: number = 2 "the baskets that it carries"

terms ripeness: green, ripe

value reach(p: picker): number = 1
  reads "the reach of {p}"
  erratum "Measured from the ground."

event shake(p: picker):
  reads "{p} shakes a tree"
  add 1 to p.baskets

formation "Family" costs 30:
  unit "Grandmother" x2 costs 5

card "Windfall":
  class "Weather"

ability "Climber":
  borne by picker
  source "Orchard, page 2"
  alias "Tree climber"
  let bonus = 2
  text "Climbs {bonus} trees, {not three}."
  erratum "Pear trees count."
  modify reach(self):
    add bonus
  example "climbs a tree":
    given ann: picker, with "Climber"
    then reach(ann) == 3

option "Ladder":
  costs 15
  uses ability "Climber"
  modify reach(p):
    add 1

rule "Fog":
  text """
    One
    ===

        two
    ```
    x
    ```
    - three
    - four
    """

scenario "Harvest":
  sides us, germany
  turns 6
  army us:
    tile "Pickers":
      option "Ladder"
  fact won: yes/no "The baskets are full"
  victory:
    us if won
    germany otherwise

scenario "Pruning":
  sides us, germany
  turns 2
  victory:
    draw otherwise

scenario "Frost":
  sides us, germany
  turns 2
  input well_fed: yes/no = no
  victory:
    draw otherwise

campaign "Autumn":
  play "Harvest"
  play "Pruning"
  play "Frost" with well_fed = "Harvest".winner == us
  decided by "Frost"
'''
CIDER = """\
pack "Cider":
  requires "Orchard"

extend kind picker:
  tipsy: yes/no = no "whether it has had some"

extend ability "Climber":
  erratum "Not after cider."
  forbid shake(self):
    only if self.tipsy
"""


@pytest.fixture(scope="module")
def site(build_site):
    return build_site(model_of(ORCHARD, CIDER))


@pytest.fixture(scope="module")
def read(site):
    return lambda name: Page(site.folder / f"{name}.html")


def test_a_rule_gives_its_text_then_the_exact_rule_then_the_rest(site, read):
    page = read("packs/orchard/abilities/climber")
    [climber] = [each for each in site.model.definitions if each.name == "Climber"]
    own, added = (english.exact_rule(site.model, part)[0].words for part in climber.parts)
    in_order = [
        "Climber Ability · Orchard",
        "Climbs 2 trees, {not three}.",
        "Source: Orchard, page 2",
        "Also printed as Tree climber",
        f"The exact rule {english.plain(own)}",
        f"Added by Cider {english.plain(added)}",
        "Errata 2 Pear trees count. Not after cider.",
        "Worked examples 1 climbs a tree",
        'ability "Climber": borne by picker',
        'extend ability "Climber":',
    ]
    assert re.search(".*".join(map(re.escape, in_order)), page.texts("article")[0])
    assert "../words/values.html#value-reach" in page.links


def test_a_link_keeps_the_spaces_around_its_words(site):
    target = site.model.packs[0]
    words = ("one", english.Mention(" of ", target), "<two>", " ", english.Mention("3", target))
    link = '<a href="packs/orchard/index.html">'
    assert phrase("index.md", words) == f"one {link}of</a> &#60;two&#62; {link}3</a>"


def test_a_rule_leads_to_those_around_it(read):
    climber, ladder = read("packs/orchard/abilities/climber"), read("packs/orchard/options/ladder")
    assert climber.texts("dl") == [
        "Used by Ladder Fielded in Harvest Other rules that affect “reach” Ladder"
    ]
    assert ladder.texts("dl") == [
        "Works with Climber Fielded in Harvest Other rules that affect “reach” Climber"
    ]
    assert ladder.texts("text") == [
        *("uses", "Climber", "reach", "Climber", "fielded in", "Harvest", "Ladder")
    ]
    assert "Option · Orchard 15 points" in ladder.texts("p")


def test_the_pages_of_a_pack_and_a_card(read):
    assert "Book · version 2.1" in read("packs/orchard/index").texts("p")
    assert "Family 35 points Grandmother ×2, 5 points" in read("packs/orchard/index").texts(
        "details"
    )
    assert read("packs/cider/index").texts("dl") == ["Adds to Climber"]
    assert "Card · Orchard · Weather" in read("packs/orchard/cards/windfall").texts("p")


def test_a_campaign_is_a_flow_chart(site, read):
    assert read("packs/orchard/campaigns/autumn").texts("text") == [
        *("1", "Harvest", "2", "Pruning"),
        *("3", "Frost", "Well fed if US won battle 1", "Decides the campaign"),
    ]
    assert site.file("campaign", "Autumn").read_text(encoding="utf-8").count('class="leap"') == 1


def test_a_word_has_its_signature_and_what_changes_it(read):
    assert {
        "value reach(p: picker): number",
        "Erratum: Measured from the ground.",
        "Changed by Climber, Ladder",
    } <= set(read("packs/orchard/words/values").texts("p"))
    assert "event shake(p: picker)" in read("packs/orchard/words/events").texts("p")
    pieces = read("packs/orchard/words/pieces")
    assert {"kind picker is unit", "terms ripeness: green, ripe"} <= set(pieces.texts("p"))
    assert pieces.texts("dl") == ["baskets: number = 2 the baskets that it carries"]
    assert read("packs/cider/words/pieces").texts("dt") == ["tipsy: yes/no = no"]


def test_an_action_has_its_signature_its_phases_and_its_rule():
    model = project("""
        pack "Own"
        event wave(u: unit):
          reads "{u} waves <b>"
          text "Everyone sees it."
        rule "Parade":
          action march(u: unit, n: number in 1..3) in order or activation or supply phase:
            reads "march {u}"
            text "A unit may march."
            wave(u)
        ability "Drummer":
          action march:
            wave(self)
        """).model
    files = site_files(model)

    def said(page):
        markup = files[f"docs/packs/own/words/{page}.md"].decode()
        return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())

    assert "action march In any phase. From the ability Drummer." in said("actions")
    assert (
        "action march(u: unit, n: number) In the Order, Activation or Supply phase. "
        "From the rule Parade. March u. A unit may march."
    ) in said("actions")
    assert b'id="action-march-2"' in files["docs/packs/own/words/actions.md"]
    assert b"words/actions.html" in files["docs/packs/own/index.md"]
    assert "event wave(u: unit) u waves <b>. Everyone sees it." in said("events")


def test_the_indexes(read):
    assert "Tree climber, see Climber ability · Orchard" in read("a-to-z").texts("li")
    assert "Picker unit · Orchard" in read("a-to-z").texts("li")
    assert "Ladder 15 points Orchard" in read("options/index").texts("li")
    assert "Harvest US v Germany · 6 turns · Orchard" in read("scenarios/index").texts("li")
    assert read("errata").texts("dl") == [
        "Climber ability Pear trees count. reach word Measured from the ground.",
        "Climber ability Not after cider.",
    ]
    assert "Source: Trees counted by the Pomology Club" in read("credits").texts("p")


def test_text_of_several_lines(read):
    page = read("packs/orchard/rules/fog")
    assert page.texts("p")[1:3] == ["One ===", "two ``` x ```- three- four"]
    assert page.tags.count(("br",)) == 2
    assert page.texts("pre") == ['rule "Fog": text """ One === two ``` x ``` - three - four """']


def test_the_diagnostics_say_what_hon_explain_says(read):
    def words(text):
        return " ".join(re.findall(r"\w+", text))

    shown = words(read("diagnostics").texts("article")[0])
    for code in all_codes().values():
        assert words(code_as_text(code).partition(": ")[2]) in shown


def test_no_link_is_dead(site, bundled_site, awkward_site):
    for each in (site, bundled_site, awkward_site):
        assert faulty_links(each.folder) == []


def test_every_declaration_and_word_has_its_place(bundled_site):
    model, folder = bundled_site
    for item in [*model.packs, *model.definitions]:
        page = (folder / built(address(item))).read_text(encoding="utf-8")
        assert unescape(re.search("<h1[^>]*>(.*)</h1>", page)[1]) == item.name
    places = [place(it) for pack in model.packs for it in (*pack.vocabulary, *pack.attributes)]
    texts = {it: unescape((folder / built(it)).read_text(encoding="utf-8")) for it in dict(places)}
    assert [anchor for page, anchor in places if f' id="{anchor}"' not in texts[page]] == []


def test_every_bundled_erratum_is_on_the_errata_page(bundled_site):
    files = (file for pack in bundled_site.model.packs for file in pack.source.files)
    written = notes(tuple(node for file in files for node in file.walk()), "erratum")
    assert len(Page(bundled_site.folder / "errata.html").texts("dd")) == len(written)


def test_the_sources_are_credited(bundled_site):
    page = Page(bundled_site.folder / "credits.html")
    assert "HSTS" in page.texts("article")[0]
    assert "Heroes-System-Scripted" in page.texts("article")[0]
    assert "unofficial fan site" in page.texts("footer")[0]


def test_a_fan_pack_has_pages_for_the_bundled_rules_that_it_uses():
    fan = 'pack "Fan":\n  requires "Core"\noption "Satchel":\n  uses option "Grenade"\n'
    files = site_files(model_of(fan))
    assert b'href="../../core/options/grenade.html"' in files["docs/packs/fan/options/satchel.md"]
    assert b'href="../../fan/options/satchel.html"' in files["docs/packs/core/options/grenade.md"]
    assert not [name for name in files if "carentan" in name]


def test_a_packs_text_stays_text(awkward_site, build_site):
    plain = build_site(pack_saying([f"Plain {index}" for index in range(len(AWKWARD))]))

    def elements(page):
        # These depend on a page's place in the alphabet, and on how long its labels are.
        return Counter(each for each in page.tags if each[0] not in ("link", "text", "tspan"))

    for item, twin in zip(awkward_site.model.definitions, plain.model.definitions, strict=True):
        page = Page(awkward_site.file(item.kind, item.name))
        extra = elements(page) - elements(Page(plain.file(twin.kind, twin.name)))
        assert extra == {}
        assert page.texts("h1") == [item.name]
        assert page.texts("title")[0].startswith(item.name)
        assert page.texts("pre") == [" ".join(it.node.span.text.split()) for it in item.parts]
        assert set(AWKWARD) <= set(page.texts("a"))
        if item.kind == "option":
            assert item.name in page.texts("p")
            assert f"Also printed as Also {item.name}" in page.texts("h2")
    ours, theirs = (
        place(it.model.packs[0])[0].removesuffix("index.md") for it in (awkward_site, plain)
    )
    shared = ["index", "errata", "credits", "options/index", "cards/index", "packs/index"]
    own = ["index", "words/events", "words/pieces"]
    for name, twin in [*((it, it) for it in shared), *((ours + it, theirs + it) for it in own)]:
        page = Page(awkward_site.folder / f"{name}.html")
        assert elements(page) <= elements(Page(plain.folder / f"{twin}.html")), name
        if name != "packs/index":
            assert [text for text in AWKWARD if text not in page.texts("article")[0]] == []
    assert set(AWKWARD) <= set(Page(awkward_site.folder / "a-to-z.html").texts("a"))
    index = json.loads((awkward_site.folder / "search/search_index.json").read_bytes())
    shown = "".join(entry["title"] + entry["text"] for entry in index["docs"])
    assert "&lt;script&gt;" in shown
    assert "<script" not in shown and "<img" not in shown


def test_a_long_name_and_a_long_section(build_site):
    cards = [f'card "Card {index:02}"' for index in range(61)] + [f'card "Z{"💣" * 150}"']
    site = build_site(model_of("\n".join(['pack "Deck"', *cards]) + "\n"))
    links = Page(site.file("card", "Card 00")).links
    assert len({link for link in links if link.startswith("card-")}) == 61


def test_a_rule_lists_only_some_of_a_crowd_and_the_word_lists_them_all():
    rules = [f'rule "Rule {number}":\n  modify pace: add 1' for number in range(30)]
    files = site_files(model_of("\n".join(['pack "Crowd"', "value pace: number = 1", *rules, ""])))
    page = files["docs/packs/crowd/rules/rule-0.md"].decode()
    assert '#value-pace">13 more</a>' in page and ">and 27 more</text>" in page
    assert files["docs/packs/crowd/words/values.md"].count(b"../rules/rule-") == 30


def test_a_book_lists_its_scenarios_in_the_order_of_play(read):
    assert "Harvest Pruning Frost" in read("packs/orchard/index").texts("ul")


def test_the_project_is_the_same_in_any_folder_and_process(tmp_path):
    script = """
import hashlib, pathlib, sys
from hon_dsl.model import analyse
from hon_dsl.packs import load
from hon_dsl.website.project import site_files
files = site_files(analyse(load([pathlib.Path(sys.argv[1])])))
print(hashlib.sha256(repr(files).encode()).hexdigest(), "mkdocs" in sys.modules)
"""
    shutil.copytree(RULES, tmp_path / "elsewhere")
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, folder], env=os.environ | {"PYTHONHASHSEED": seed}
        ).split()
        for folder, seed in ((RULES, "1"), (tmp_path / "elsewhere", "2"))
    )
    assert first == second
    assert first[1] == b"False"


def test_a_failed_build_is_quiet_and_says_why(capfd):
    files = site_files(model_of('pack "Empty"\n'))
    files["docs/index.md"] += b"\n[gone](gone.md)\n"
    handlers = list(logging.getLogger("mkdocs").handlers)
    with pytest.raises(SiteError, match=r"gone\.md"):
        html_files(files)
    assert capfd.readouterr() == ("", "")
    assert logging.getLogger("mkdocs").handlers == handlers


def test_a_rule_shows_its_own_events_and_its_odds():
    text = """
        state apples: number = 0 "The apples picked"
        event pick:
          reads "an apple is picked"
          add roll d6 to apples
        event rest
        rule "Picking":
          after rest: pick()
          odds "A <b>basket</b>":
            when pick()
            chance "Full" if apples > 4
        rule "Idling"
        """
    files = site_files(model_of('pack "Trees"\n' + textwrap.dedent(text)))
    picking, idling = (
        unescape(files[f"docs/packs/trees/rules/{it}.md"].decode()) for it in ("picking", "idling")
    )
    in_order = "A <b>basket</b>.*Full.*33.3% <small>1/3.*How it is worked out.*an apple is picked"
    assert re.search(in_order, picking, re.S)
    assert b"<b>basket" not in files["docs/packs/trees/rules/picking.md"]
    assert "worked out" not in idling
