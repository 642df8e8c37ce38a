import json
import logging
import os
import posixpath
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

from hon_dsl.bundled import RULES
from hon_dsl.model import analyse
from hon_dsl.packs import load, load_texts
from hon_dsl.website import SiteError, html_files, site_files
from hon_dsl.website.addresses import address, slug

ORCHARD = """\
pack "Orchard":
  version "2.1"
  text "Rules for apple trees."

card "Windfall":
  class "Weather"

ability "Climber":
  source "Orchard, page 2"
  alias "Tree climber"
  let reach = 2
  text "Climbs {reach} trees, {not three}."
  erratum "Pear trees count."
  example "climbs a tree":
    then reach == 2

option "Ladder":
  costs 15
  uses ability "Climber"

scenario "Harvest":
  sides us, germany
  turns 6
  initiative germany
  map:
    row "C1-B" turned 90, "C2-B"
  army us costs 200 incomplete:
    option "Pickers" costs 90:
      option "Ladder"
      unlisted "Other pickers"
  fact picked: 0..4 "Baskets filled"
  fact plenty: yes/no = (picked + 1) * 2 > 6 "Enough for cider"
  ends at once if picked == 4
  victory:
    us major if (plenty or picked == 2) and (turn < 6)
    germany otherwise

campaign "Autumn":
  play "Harvest"
  decided by "Harvest"
"""
CIDER = """\
pack "Cider":
  requires "Orchard"

extend ability "Climber":
  erratum "Not after cider."
"""
# Each would be markup in Markdown, HTML, YAML or a template.
AWKWARD = [
    "<script>alert(1)</script><img src=//example.com/x onerror=alert(1)>",
    "</code></pre></details></title><!-- &amp; &#60; &lt",
    "[x](javascript:alert(1)) ![y](//example.com/y) <https://example.com>",
    "*a* __b__ `c` ~~d~~ a|b \\ {: onclick=alert(1) } {{ 7 * 7 }} {% raw %} #",
    "\" onmouseover=\"alert(1)' x='",
    '!!python/object/apply:os.getcwd [] ": &a *a',
    "1. not a list",
    "- nor this",
    "---",
    "```",
    "[TOC]",
    "Pont-l'Abbé Мины 💣",
]


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.links, self.loads = [], [], []
        self._texts, self._open = {}, []
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        # Only the last page has no link to the next.
        if values.get("rel") != "next":
            self.tags.append((tag, *sorted(values)))
        targets = self.links if tag == "a" else self.loads
        targets += [values[name] for name in ("href", "src") if name in values]
        if tag not in ("meta", "link", "input", "br"):
            self._open.append((tag, []))

    def handle_endtag(self, tag):
        opened, pieces = self._open.pop()
        assert opened == tag
        self._texts.setdefault(tag, []).append("".join(pieces))

    def handle_data(self, data):
        for _, pieces in self._open:
            pieces.append(data)

    def texts(self, tag):
        return [" ".join(text.split()) for text in self._texts.get(tag, [])]


def checked(library):
    model = analyse(library)
    assert not model.has_errors, model.diagnostics
    return model


def model_of(*texts):
    return checked(load_texts({f"{index}.hon": text for index, text in enumerate(texts)}))


def html_of(item):
    return address(item).removesuffix(".md") + ".html"


@pytest.fixture(scope="module")
def orchard():
    html = html_files(site_files(model_of(ORCHARD, CIDER)))
    return lambda name: Page(html[f"packs/orchard/{name}.html"])


@pytest.fixture(scope="module")
def bundled():
    model = checked(load([RULES]))
    return model, html_files(site_files(model))


def test_the_page_of_an_ability(orchard):
    page = orchard("abilities/climber")
    assert page.texts("h1") == ["Climber"]
    assert {
        "Climbs 2 trees, {not three}.",
        "Source: Orchard, page 2",
        "Also printed as: Tree climber",
    } <= set(page.texts("p"))
    assert {"Pear trees count.", "Not after cider.", "climbs a tree"} <= set(page.texts("li"))
    own, added = page.texts("pre")
    assert own.startswith('ability "Climber":') and own.endswith("then reach == 2")
    assert added == 'extend ability "Climber": erratum "Not after cider."'


def test_uses_and_used_by(orchard):
    page = orchard("options/ladder")
    assert "Option in Orchard · 15 points" in page.texts("p")
    assert page.texts("article")[0].count("Uses Climber ability in Orchard Used by Harvest") == 1
    assert {"../abilities/climber.html", "../scenarios/harvest.html"} <= set(page.links)


def test_the_page_of_a_scenario(orchard):
    page = orchard("scenarios/harvest")
    assert {
        "US, Germany 6 Germany",
        "C1-Bturned 90° C2-B",
        "Pickers option 90",
        "Ladder option 15",
        "Other pickers not listed",
        "Total 105",
        "picked 0 to 4 Baskets filled the players",
        "plenty yes or no Enough for cider (picked + 1) * 2 > 6",
        "US major (plenty or picked == 2) and (turn < 6)",
        "Germany otherwise",
    } <= set(page.texts("tr"))
    assert "The stated total is 200 points." in page.texts("p")
    assert "at once, if picked == 4" in page.texts("li")


def test_the_pages_of_a_pack_a_card_and_a_campaign(orchard):
    assert "Pack · version 2.1 · required by Cider" in orchard("index").texts("p")
    assert "Card in Orchard · Weather" in orchard("cards/windfall").texts("p")
    assert "Harvest, which decides the campaign" in orchard("campaigns/autumn").texts("ol")


def test_every_declaration_has_a_page(bundled):
    model, html = bundled
    items = [*model.packs, *model.definitions]
    assert [Page(html[html_of(it)]).texts("h1") for it in items] == [[it.name] for it in items]
    assert "unofficial fan site" in Page(html["index.html"]).texts("article")[0]


def test_every_link_and_request_is_to_a_file_of_the_site(bundled):
    _, html = bundled
    reached = set()
    for name in (name for name in html if name.endswith(".html")):
        page = Page(html[name])
        for url in map(urlsplit, page.links + page.loads):
            assert not url.scheme and not url.netloc
            if url.path:
                reached.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), url.path)))
    assert reached <= html.keys()
    assert reached >= {name for name in html if name.endswith(".html")}


def pack_saying(texts):
    quoted = [json.dumps(text, ensure_ascii=False) for text in texts]
    lines = [f"pack {quoted[0]}:", f"  version {quoted[1]}"]
    for each in quoted:
        lines += [
            f"option {each}:",
            *(f"  {note} {each}" for note in ("text", "source", "erratum")),
            f"scenario {each}:",
            "  sides us, germany\n  turns 1",
            f"  map:\n    row {each}",
            f"  army us:\n    option {each}",
            f"  fact won: yes/no {each}",
            "  victory:\n    us if won\n    germany otherwise",
            f"  example {each}:\n    given won = yes\n    then us wins",
        ]
    # This puts the other pack's name in a heading, and so in the table of contents.
    other = f"pack {quoted[1]}:\n  requires {quoted[0]}\n"
    other += f"extend option {quoted[0]}:\n  erratum {quoted[0]}\n"
    return model_of("\n".join(lines) + "\n", other)


def test_a_packs_text_stays_text():
    awkward = pack_saying(AWKWARD)
    plain = pack_saying([f"Plain {index}" for index in range(len(AWKWARD))])
    html, plain_html = (html_files(site_files(model)) for model in (awkward, plain))
    for item, twin in zip(awkward.definitions, plain.definitions, strict=True):
        page = Page(html[html_of(item)])
        assert sorted(page.tags) == sorted(Page(plain_html[html_of(twin)]).tags)
        assert page.texts("h1") == [item.name]
        assert page.texts("title")[0].startswith(item.name)
        assert page.texts("pre") == [" ".join(it.node.span.text.split()) for it in item.parts]
        assert set(AWKWARD) <= set(page.texts("a"))
        assert item.name in page.texts("p" if item.kind == "option" else "td")
    for name, twin in [("index.html",) * 2, (html_of(awkward.packs[0]), html_of(plain.packs[0]))]:
        assert sorted(Page(html[name]).tags) == sorted(Page(plain_html[twin]).tags)
        assert set(AWKWARD) <= set(Page(html[name]).texts("a"))
    index = json.loads(html["search/search_index.json"])
    shown = "".join(entry["title"] + entry["text"] for entry in index["docs"])
    assert "&lt;script&gt;" in shown
    assert "<script" not in shown and "<img" not in shown


def test_text_of_several_lines():
    lines = ["One", "===", "", "    two", "```", "x", "```", '"""']
    text = 'rule "Fog":\n  text """\n' + "".join(f"    {line}\n" for line in lines)
    html = html_files(site_files(model_of(f'pack "Weather"\n{text}')))
    page = Page(html["packs/weather/rules/fog.html"])
    assert page.texts("p")[1:] == ["One ===", "two ``` x ```"]
    assert page.texts("pre") == [" ".join(text.split())]


def test_addresses_never_collide_or_vanish():
    names = ["10.5 cm", "105 cm", "10 5 Cm", "Мины", "Дым", "Index", "Con", "Ammo Belt"]
    names += ["Ammo belt", "Ammo-Belt", "Ammo  Belt", "..", "", "X" * 300, "X" * 301]
    slugs = [slug(name) for name in names]
    assert len({each.casefold() for each in slugs}) == len(names)
    assert not {"", "index", "con", ".."} & set(slugs)
    assert max(map(len, slugs)) < 50


def test_addresses_are_stable():
    assert slug("Juno Beach") == "juno-beach"
    assert slug("Watch Your Step!") == "watch-your-step_16b1d1a5"


def test_a_long_name_and_a_long_section():
    cards = [f'card "Card {index}"' for index in range(51)] + [f'card "Z{"💣" * 150}"']
    html = html_files(site_files(model_of("\n".join(['pack "Deck"', *cards]) + "\n")))
    links = Page(html["packs/deck/cards/card-0.html"]).links
    assert len({link for link in links if link.startswith("card-")}) == 51


def test_the_project_is_the_same_in_any_folder_and_process(tmp_path):
    script = """
import hashlib, pathlib, sys
from hon_dsl.model import analyse
from hon_dsl.packs import load
from hon_dsl.website import site_files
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
