from support.browser import save

from hon_dsl import bundled
from hon_dsl.website.manual import manual

DOCS = {
    "architecture.md": b"# Architecture\n",
    "new.md": b"# A `new` page\n[inside](architecture.md#parts), [up](../README.md), "
    b"`[a](b.md) \\|`, "
    b'[on](guide/z.md#top) ![map](images/map.png)\n\n```hon\nrule "[R](r.md)"\n```\n',
    "guide/index.md": b"# Guide\n[z](z.md), then [a](a.md)\n",
    "guide/a.md": b"# A\n",
    "guide/z.md": b"# Z\n",
    "images/map.png": b"map",
    "images/unused.png": b"unused",
}


def test_every_page_is_published_but_those_for_developers(tmp_path):
    published = manual(save(DOCS, tmp_path))
    assert [each.title for each in published] == ["Guide", "Z", "A", "A new page"]
    assert published.pictures == {"manual/images/map.png": b"map"}


def test_a_link_to_what_is_not_published_becomes_text(tmp_path):
    markdown = manual(save(DOCS, tmp_path)).chapters[-1].markdown
    assert "inside, up, `[a](b.md) |`, [on](guide/z.md#top) ![map](images/map.png)" in markdown
    assert '<span class="k">rule</span> <span class="s">&quot;[R](r.md)&quot;</span>' in markdown


def test_a_fragment_keeps_its_indent(tmp_path):
    [page] = manual(save({"a.md": b"```hon edit\n  x\n```\n"}, tmp_path))
    assert "<code>  x</code>" in page.markdown


def test_the_real_manual_starts_with_the_tutorial_and_leaves_the_vocabulary_to_the_site():
    pages = {each.page.removeprefix("manual/"): each.markdown for each in manual(bundled.DOCS)}
    assert list(pages)[:3] == ["tutorial.md", "workshop.md", "cookbook/scenarios.md"]
    assert "vocabulary.md" not in pages
    assert "[vocabulary](../../packs/index.md)" in pages["cookbook/abilities.md"]
