"""Each slip of a first-time author is one error, on its line, that names the cause."""

import pytest
from support import codes, project, report

SOUND = """\
pack "Ferry"
card "Fog"
scenario "The Ferry":
  text "Take it."
  sides us, germany
  turns 6
  map:
    row "A1", "A2"
    zone bank for us on "A1"
  army us:
    tile "Platoon" costs 100:
      unit "Squad" x2
  at end of turn 3:
    tell germany "Dusk."
  fact crossed: 0..4
  fact afloat: yes/no
  victory:
    us major if crossed >= 3 and afloat
    us minor if crossed >= 2
    germany otherwise
  example "a win":
    given crossed = 3, afloat = yes
    then us wins major
"""
LINES = SOUND.splitlines()


def the_error(text):
    checked = project(text)
    assert len(checked.diagnostics) == 1, report(checked)
    return checked.diagnostics[0].span.line, report(checked)


def test_the_file_is_sound_even_with_a_page_break():
    assert codes(SOUND) == codes(SOUND.replace("scenario", "\fscenario")) == []


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"Take it."', '"Take it.\nAnd, then,\n\n  hold it."', "not closed until a later line"),
        ('"Take it."', "“Take it.\n  Hold it.”", "not closed until a later line"),
        ('"Take it."', '"""\n    Take it.\n  ""', "never closed"),
        ('"Take it."', '"""\n    Take it.\n  erratum """\n    So, it is.\n  """', "never closed"),
        ('"Take it."', "Take it, it's ours.", 'Write "Take it, it\'s ours."'),
        ('"Dusk."', '"Say "halt" now."', "ends the text"),
        ("scenario", " scenario", "left margin"),
        ("scenario", "  scenario", "left margin"),
        ("turns 6", "turns 6;", "should not end in a semicolon"),
        ("turns 6", "turns 0", "a turn or more"),
        ("victory:", "victory;", "Write `:`"),
        ("turns 6", "turns 6\v  initiative us", "Shift+Enter"),
        ("turns 6", "turns 6\u2028  initiative us", "Shift+Enter"),
        *(("unit", f"{mark}unit", "bullet") for mark in ("- ", "* ", "• ", "\uf0b7\t", "o\t")),
        ("unit", "1. unit", "number of a list"),
        ('card "Fog"', "```hon", "marks code"),
        ("0..4", "-3 to -1", "`-3..-1`"),
        ("0..4", "-3-4", "`-3..4`"),
        ("turns 6", "turns 1,000,000", "`1000000`"),
        ("0..4", "text", "A fact cannot be text"),
        ("yes/no", "yes or no", "a range or `yes/no`"),
        ("fact afloat", "fact afloat still", "`afloat_still`"),
        (">= 2", "> = 2", "Write `>=`"),
        (">= 2", "at least 2", "Write `>=`"),
        (">= 2", "between 2 and 3", "`in 3..5`"),
        (">= 2", ">= 2 and <= 3", "whole test"),
        (">= 2", "in 2-3", "`2..3`"),
        (">= 2", "== 2..3", "`in 2..3`"),
        ("and afloat", "and no afloat", "`not afloat`"),
        ("us minor if crossed >= 2", "if crossed >= 2 then us", "A victory line looks like"),
    ],
)
def test_a_slip(right, wrong, said):
    line, shown = the_error(SOUND.replace(right, wrong, 1))
    assert said in shown
    assert line == SOUND.count("\n", 0, SOUND.index(right)) + 1


@pytest.mark.parametrize("indent", [4, 6])
def test_a_test_split_before_its_and(indent):
    line, shown = the_error(SOUND.replace(" and afloat", f"\n{' ' * indent}and afloat"))
    assert (line, "parentheses" in shown) == (19, True)


@pytest.mark.parametrize("number", range(4, len(LINES) + 1))
def test_one_line_at_the_wrong_indent_is_one_error(number):
    line = LINES[number - 1]
    own = len(line) - len(line.lstrip())
    for indent in {0, own - 2, own - 1, own + 1, own + 2} - {own}:
        moved = [*LINES[: number - 1], " " * indent + line.lstrip(), *LINES[number:]]
        checked = project("\n".join(moved))
        assert len(checked.diagnostics) <= 1, report(checked)
        assert all(abs(it.span.line - number) <= 2 for it in checked.diagnostics), report(checked)


def test_a_line_at_the_margin_is_told_where_it_belongs():
    line, shown = the_error(SOUND.replace("    germany otherwise", "germany otherwise"))
    assert (line, "Line it up with line 19." in shown) == (20, True)


def test_a_file_that_has_lost_all_its_indentation():
    line, shown = the_error("\n".join(each.lstrip() for each in LINES))
    assert (line, "No line of this file is indented" in shown) == (3, True)


@pytest.mark.parametrize(
    "line", ['made up "Squad": unit', "event sink()", "kind raft", "terms tide: low, high"]
)
@pytest.mark.parametrize("below", ["  turns 6", '    tell germany "Dusk."'])
def test_a_declaration_inside_a_block_is_told_where_to_go(line, below):
    indent = below.removesuffix(below.lstrip())
    at, said = the_error(SOUND.replace(below, f"{below}\n{indent}{line}"))
    assert at == LINES.index(below) + 2
    assert "start it at the left margin" in said
