"""The theme's search box, in a browser."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.pages import model_of

VILLAGES = """\
pack "Villages"
value cover(u: unit): number = 1
  text "What a hedge is worth."
rule "Sainte-Mère-Église":
  text "The steeple blocks sight."
rule "Pont-l'Abbé":
  text "A ford (Merderet) lies west, near mill/weir."
rule "Armour":
  text "A grey tank's defence is organised round its centre."
rule "Hedge":
  text "Infantry that is hidden behind it rolls two dice."
rule "Hedge cutter":
  text "A tank drives through a hedge, and the hedge is gone."
rule "Flamethrower":
  text "It burns a bunker."
rule "Field of fire":
  text "A gun covers what is ahead."
rule "Мины 地雷":
  text "They lie in wait."
ability "Wader":
  alias "Duck", "Amphibian"
  let paddle_bonus = 2
  text "It crosses a stream <b>slowly</b> & safely."
  modify cover(u): add paddle_bonus
"""
AS_TYPED = {
    "eglise": "Sainte-Mère-Église",
    "ÉGLISE": "Sainte-Mère-Église",
    "sainte mere": "Sainte-Mère-Église",
    "abbé": "Pont-l'Abbé",
    "pont l’abbe": "Pont-l'Abbé",
    "Merderet": "Pont-l'Abbé",
    "weir": "Pont-l'Abbé",
    "armor": "Armour",
    "gray": "Armour",
    "defense": "Armour",
    "organizing": "Armour",
    "center": "Armour",
    "hedges": "Hedge",
    "hiding": "Hedge",
    "hedgecutter": "Hedge cutter",
    "How do I drive through a hedge?": "Hedge cutter",
    "flame throwers": "Flamethrower",
    "flamethorwer": "Flamethrower",
    "flamet": "Flamethrower",
    "burning bunkers": "Flamethrower",
    "FOF": "Field of fire",
    "мины": "Мины 地雷",
    "地雷": "Мины 地雷",
    "amphibians": "Wader",
    "wader: -stream +(": "Wader",
    "constructor wader": "Wader",
}
IN_THE_BUNDLED_RULES = {
    "snipers": "Sniper",
    "grenades": "Grenade",
    "minefield": "Mines",
    "suppressing a bunker": "Demolition",
    "sweep a mine": "Engineer",
    "errata": "Errata",
    "Gazette 1": "Gazette 1",
    "scenarios": "Scenarios",
    "how does ambush work?": "Ambush",
    "howitser": "Howitzer",
    "ZOC": "Zone of control",
    "88mm": "88 mm Flak 18",
    "fire at will": "Fire at Will!",
}


@pytest.fixture(scope="module")
def villages(build_site):
    return build_site(model_of(VILLAGES))


def found(page, words):
    """The titles of the pages that were found, best first."""
    box = page.get_by_role("textbox", name="Search")
    for text, state in [("", "Type to start"), (words, "matching")]:
        box.fill(text)
        box.press("End")
        page.locator(".md-search-result__meta", has_text=state).wait_for(state="attached")
    return page.locator(".md-search-result__item > a h1").all_text_contents()


def test_words_are_taken_as_players_type_them(villages, visit):
    page = visit(villages.folder / "index.html")
    assert {words: "".join(found(page, words)[:1]) for words in AS_TYPED} == AS_TYPED


def test_a_bundled_page_is_among_the_first_three(bundled_site, visit):
    page = visit(bundled_site.folder / "index.html")
    firsts = {words: found(page, words)[:3] for words in IN_THE_BUNDLED_RULES}
    assert {it: got for it, got in firsts.items() if IN_THE_BUNDLED_RULES[it] not in got} == {}


def test_source_code_is_never_a_result(bundled_site, visit):
    page = visit(bundled_site.folder / "index.html")
    for words in ("only if self", "given sides us, germany", "value movement(u: unit): number"):
        assert found(page, words)
        assert page.locator(".md-search-result :is(pre, code)").count() == 0
        shown = page.locator(".md-search-result").text_content()
        assert "(u: unit)" not in shown and "given sides us" not in shown


def test_a_result_marks_the_words_and_keeps_text_as_text(villages, visit):
    page = visit(villages.folder / "index.html")
    assert found(page, "streams")[0] == "Wader"
    first = page.locator(".md-search-result__item").first
    assert "It crosses a stream <b>slowly</b> & safely." in first.inner_text()
    assert first.locator("mark").all_inner_texts() == ["stream"]
    assert found(page, "?!") == found(page, "zzzqqq") == []


def test_search_works_from_a_server_and_from_a_link(villages, chromium):
    handler = partial(SimpleHTTPRequestHandler, directory=villages.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/index.html?q=eglise")
            page.locator(".md-search-result__item > a").first.click()
            page.wait_for_url("**/sainte-mere-eglise*")
            assert found(page, "armor")[0] == "Armour"
        finally:
            server.shutdown()
