import pytest
from markdown_it import MarkdownIt
from support.editor import SAMPLE, pack

from hon_dsl.editor import manual
from hon_dsl.model import builtins

PLACES = [
    'with "W‸ader"',
    "modify m‸ovement",
    "m‸odify movement",
    "h‸it(other",
    "one.s‸teps",
    "is s‸oldier, with",
    "add b‸onus",
    "{f‸ar}",
    "does s‸plash",
    "w‸hen one",
    "if c‸rossed",
    "us m‸ajor",
    "a‸rmy us",
    'unit "S‸couts"',
    "t‸urns 4",
    "z‸one bank",
    "m‸ap:",
    "s‸ides us",
]


async def test_what_it_says(edit, snapshot):
    file = edit(SAMPLE)
    assert await file.problems() == []
    said = [f"=== {each}\n{await file.at(each).hover()}" for each in PLACES]
    assert "\n".join(said) == snapshot


async def test_a_broken_line_hides_only_itself(edit):
    file = edit(SAMPLE.replace("hit(other, bonus)", "hit(other,, \n    explode(other)"))
    said = await file.at('with "W‸ader"').hover()
    assert "Moves 1 further" in said
    assert "movement" in said
    assert "splash" not in said.lower()


@pytest.mark.parametrize(
    "text",
    [
        "[x](command:workbench.action.quit) ![y](file:///y.png) <img src=x> &lt; `a` *b* _c_ ~~d~~",
        "# heading",
        "1. item",
        "- item",
        "> quote",
        "``` fence",
        "===",
    ],
)
async def test_a_packs_text_stays_text(edit, text):
    file = edit(pack(f'ability "‸``` {text}":\n  text "{text}"\n'))
    fence, opening, inline, _ = MarkdownIt().enable("strikethrough").parse(await file.hover())
    assert fence.content == f'ability "``` {text}"\n'
    assert opening.type == "paragraph_open"
    assert [(each.type, each.content) for each in inline.children] == [("text", text)]


def test_the_manual_explains_every_built_in_word():
    words = {*builtins.VALUES, *builtins.EVENTS} - set(builtins.PHASES)
    assert [each for each in words if not manual.on_built_in(each, "value")] == []
    assert "zones" in manual.on_built_in("spaces", "value")
    assert "covers" in manual.on_built_in("spaces", "attribute")


async def test_the_longest_expression_allowed_has_a_hover(edit):
    file = edit(f'pack "P"\nvalue one: number = 1\nvalue total: number = 7{" + one" * 430}\n')
    assert await file.problems() == []
    assert (await file.at("value t‸otal").hover()).count(" + one") == 430
