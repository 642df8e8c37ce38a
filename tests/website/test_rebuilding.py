import json

from mkdocs.structure.pages import Page
from support import sound

from hon_dsl.website.building import html_files
from hon_dsl.website.project import site_files
from hon_dsl.website.rebuilding import Rebuilder


def project_of(name, text):
    files = site_files(sound(f'card "Fog"\nability "{name}":\n  text "{text}"').model)
    # The manual is most of a small site.
    return {it: b"# Manual" if it.startswith("docs/manual/") else files[it] for it in files}


def with_search_sorted(html):
    index = html["search/search_index.json"]
    assert html["search/search_index.js"] == b"var __index = " + index
    entries = sorted(json.loads(index)["docs"], key=lambda it: it["location"])
    return html | {"search/search_index.json": entries, "search/search_index.js": None}


def test_it_gives_what_a_whole_build_does_and_renders_only_what_changed(monkeypatch):
    rendered, render = [], Page.render

    def counted(page, *rest):
        rendered.append(page.file.src_uri)
        render(page, *rest)

    monkeypatch.setattr(Page, "render", counted)
    rebuilder, edited = Rebuilder(), project_of("Wader", "Swims.")
    rebuilder.html_files(project_of("Wader", "Wades."))
    rendered.clear()
    again = rebuilder.html_files(edited)
    assert sorted(rendered) == ["abilities/index.md", "packs/test/abilities/wader.md"]
    assert with_search_sorted(again) == with_search_sorted(html_files(edited))

    renamed = project_of("Swimmer", "Swims.")
    assert rebuilder.html_files(renamed) == html_files(renamed)
