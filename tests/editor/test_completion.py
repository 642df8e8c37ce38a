import pytest
from support.editor import SAMPLE, pack

IN_A_TRIGGER = 'ability "New":\n  borne by soldier\n  after hit(victim):\n    '
IN_A_SCENARIO = SAMPLE + "  "
IN_AN_ARMY = SAMPLE + '  army germany:\n    tile "T":\n      '
IN_AN_EXAMPLE = SAMPLE + '  example "e":\n    given a: soldier, side us\n    '
KINDS = ["soldier", "cart", "piece", "unit", "tile", "terrain"]


def step(line):
    return f"{SAMPLE}{IN_A_TRIGGER}{line}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (IN_A_SCENARIO + 'uses ability "‸"', ['"Wader"']),
        (IN_A_SCENARIO + 'uses card "Fl‸', ['"Flood"']),
        (IN_A_SCENARIO + "initiative ‸", ["us", "germany"]),
        (IN_A_SCENARIO + "ends ‸", ["at once if", "early if"]),
        (IN_A_SCENARIO + "ends early if ‸", ["crossed", "turn", "far", "if", "no", "not", "yes"]),
        (
            IN_A_SCENARIO + "at end of ‸",
            ["setup", "order", "activation", "supply", "action", "turn"],
        ),
        (IN_A_SCENARIO + "modify ‸", ["movement"]),
        (IN_A_SCENARIO + "  ‸", ["us", "germany", "draw", "nobody", "fewest", "for each", "most"]),
        (IN_A_SCENARIO + 'setup:\n    remove "‸', ['"Flood"']),
        (IN_A_SCENARIO + 'setup:\n    remove all "‸"', ['"Weather"']),
        (IN_A_SCENARIO + 'setup:\n    place named("‸")', ['"Patrol"', '"Scouts"']),
        (IN_A_SCENARIO + "fact ‸", []),
        (IN_A_SCENARIO + "turns 4‸", []),
        (IN_A_SCENARIO + "# uses ‸", []),
        (IN_A_SCENARIO + 'text "Two ‸"', []),
        (IN_AN_ARMY + "option ‸", ['"Rope"']),
        (IN_AN_ARMY + 'unit "U" is ‸', ["soldier", "unit"]),
        (IN_AN_ARMY + 'unit "U",\n          with ability "‸"', ['"Wader"']),
        (IN_AN_EXAMPLE + "when a does ‸", ["splash", "end_phase"]),
        (SAMPLE.replace('on "C1-B"', 'on "‸"'), ['"C1-B"']),
        (SAMPLE.replace("{bonus}", "{‸}"), ["bonus", "far"]),
        (SAMPLE.replace("{force}", "{f‸"), ["force", "target"]),
        (step('only if self."Wader".‸'), ["bonus", "wet"]),
        (step("only if every ‸"), KINDS),
        (step("only if [self] is ‸"), ["empty", "not"]),
        (step("only if self.position.‸"), ["column", "row"]),
        (SAMPLE + 'ability "New":\n  after hit(‸', ["self", "target"]),
    ],
    ids=lambda it: it.partition("‸")[0][-25:] if isinstance(it, str) else "",
)
async def test_all_that_is_offered(edit, text, expected):
    assert await edit(text).completions() == expected


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        (SAMPLE + "‸", "scenario, made up", "fact"),
        (IN_A_SCENARIO + "‸", "fact, army, instead of, odds", "costs, borne by, class, play"),
        (SAMPLE + 'option "New":\n  ‸', "costs, borne by, modify", "fact, victory, always"),
        (step("‸"), "only if, for each, hit, discard", "else, multiply, movement, roll"),
        (step("if yes:\n      hit(self, 1)\n    ‸"), "else", "victim"),
        (
            step("let a = 1\n    hit(‸\n    let b = 2"),
            "a, victim, self, movement",
            "b, crossed, us",
        ),
        (step("if yes:\n      let a = 1\n    else:\n      hit(self, ‸)"), "far", "a"),
        (step("only if victim.‸"), "steps, side", "movement, width"),
        (step("only if any(u.‸ for u in every soldier)"), "steps", "far"),
        (step("for each p in every cart:\n      only if p.‸"), "side", "steps"),
        (step("choose p: piece by self.side where p is soldier and p.‸"), "steps", "width"),
        (step("only if = =\n    only if self.‸"), "steps", "far"),
        (IN_AN_ARMY + 'unit "U" is soldier, ‸', "steps, with", "position"),
        (IN_AN_EXAMPLE + "given ‸", "crossed, rolls, supply phase", "movement"),
        (IN_AN_EXAMPLE + "then ‸", "a, crossed, us, refused", "one"),
        (pack("").replace('"\n', '":\n  requires "‸"'), '"Core"', '"Test"'),
    ],
    ids=lambda it: it.partition("‸")[0][-25:] if "‸" in it else "",
)
async def test_some_that_are_offered(edit, text, offered, withheld):
    labels = set(await edit(text).completions())
    assert set(offered.split(", ")) <= labels
    assert not set(withheld.split(", ")) & labels


async def test_what_has_the_right_type_comes_first(edit):
    assert (await edit(step("let n = 1\n    hit(‸")).completions())[:2] == ["victim", "self"]


@pytest.mark.parametrize("typed", ["‸", "W‸", '"W‸', '"W‸"', '"‸Wdr"', "“W‸”"])
async def test_a_name_gets_one_pair_of_quotes(edit, typed):
    file = edit(pack(f'ability "Wader \\"🪖\\""\nrule "R":\n  uses ability {typed}\n'))
    [item] = await file.ask("completion")
    assert file.edited([item.text_edit]).endswith('  uses ability "Wader \\"🪖\\""\n')
    assert item.filter_text.startswith(typed.partition("‸")[0])


async def test_an_item_explains_itself(client, edit):
    [item] = await edit(IN_A_SCENARIO + 'uses ability "‸"').ask("completion")
    item = await client.completion_item_resolve_async(item)
    assert item.detail == 'ability "Wader"'
    assert item.documentation.value.startswith("Moves 1 further, up to 7.")


@pytest.mark.parametrize(
    ("line", "label", "active"),
    [
        ("hit(‸", "hit(target: soldier, force: number)", 0),
        ("hit(self, movement(self) + ‸)", "hit(target: soldier, force: number)", 1),
        ("only if distance((1, 2), (3, ‸", "distance(one: place, other: place)", 1),
    ],
)
async def test_signature_help(edit, line, label, active):
    found = await edit(step(line)).ask("signatureHelp")
    assert (found.signatures[0].label, found.active_parameter) == (label, active)
