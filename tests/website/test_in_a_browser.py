from support import sound


def test_a_page_opens_from_a_file(build_site, visit):
    site = build_site(sound('rule "Fog":\n  text "Nobody sees far."\n')._model)
    assert visit(site.file("rule", "Fog")).locator("h1").inner_text() == "Fog"
