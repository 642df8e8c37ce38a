import html
import re

from hon_dsl.bundled import GRAMMAR
from hon_dsl.website.highlighting import highlighted


def keywords_in(text):
    return re.findall('<span class="k">(.*?)</span>', highlighted(text))


def test_every_keyword_of_the_grammar_is_one():
    rules = re.sub("//.*", "", GRAMMAR.read_text(encoding="utf-8"))
    keywords = sorted(set(re.findall('"([a-z]+)"', rules)))
    assert len(keywords) > 100
    assert keywords_in(" ".join(keywords)) == keywords


def test_a_name_that_is_spelt_like_a_keyword_is_not():
    assert keywords_in('event play(it: card, u: piece): set u.part to "if" # add') == [
        *("event", "set", "to")
    ]


def test_it_changes_no_text():
    text = 'ability “A” × 2:\n\tonly if a ≥ 3 <b> & "unclosed ```\n  # ~~~\n"""'
    assert html.unescape(re.sub("</?span[^>]*>", "", highlighted(text))) == text
