"""What the warning says, and how it crosses packs. lints/secrets.hon has the lines that get it."""

import textwrap
from typing import get_args

import pytest
from support import codes, project, report

from hon_dsl.checks.leaks import summaries
from hon_dsl.checks.leaks.clauses import AskingStep
from hon_dsl.syntax import ast

KIND = "kind chest:\n  gold: number = 0, secret\n"
LIBRARY = f'pack "Library"\n{KIND}{{}}value richest: number = max(c.gold for c in every chest)\n'
BIDDING = """
pack "Bidding":
  requires "Library"
rule "Bids":
  action bid(s: side):
    only if richest > 3
"""


def test_it_names_the_secret_and_shows_where_that_is_read():
    [warning] = project(LIBRARY.format(""), BIDDING).diagnostics
    assert "`gold`" in warning.message and "`bid`" in warning.message
    assert [each.span.text for each in (warning, *warning.notes)] == ["richest", "c.gold", "bid"]


def test_a_silence_in_a_required_pack_makes_the_read_public_only_with_a_reason():
    silence = "# hon: silence secret-given-away"
    assert codes(LIBRARY.format(f"{silence} because it is announced\n"), BIDDING) == []
    found = codes(LIBRARY.format(f"{silence}\n"), BIDDING)
    assert sorted(found) == ["bad-silence", "secret-given-away"]


def test_a_silence_where_no_secret_is_read_is_needless():
    text = "# hon: silence secret-given-away because it is announced\nvalue n: number = 1\n"
    assert codes(text) == ["needless-silence"]


def test_a_forbid_is_blamed_for_what_it_does_to_an_action_of_a_required_pack():
    text = """
pack "Decoys":
  requires "Core"
rule "Decoys":
  forbid fire(_, target):
    only if target.order == bluff
"""
    [warning] = project(text).diagnostics
    assert warning.span.text == "target.order" and "`fire`" in warning.message


def test_a_secret_is_followed_through_a_chain_too_long_for_recursion():
    links = "".join(f"value v{n + 1}(c: chest): number = v{n}(c) + v{n}(c)\n" for n in range(2000))
    action = 'rule "R":\n  action a(s: side, c: chest):\n    only if v2000(c) > 0\n'
    assert codes(f"{KIND}value v0(c: chest): number = c.gold\n{links}{action}") == [
        "secret-given-away"
    ]


@pytest.mark.parametrize(
    ("assumption", "is_flagged"), [("lost <= planned", True), ("planned <= 3 or turn > 1", False)]
)
def test_an_assumption_that_narrows_a_question_by_a_secret(assumption, is_flagged):
    text = f"""
        scenario "S":
          sides us, germany
          turns 2
          state plan: number = 0, secret
          setup: set plan to roll d6
          fact planned: 0..6 = plan
          fact lost: 0..6
          assume {assumption}
          victory:
            us if lost < planned
            germany otherwise
        """
    assert codes(text) == ["secret-given-away"] * is_flagged


def test_a_pack_that_is_too_large_to_follow_is_not_passed_in_silence(monkeypatch):
    text = (
        f'{KIND}rule "R":\n  action open(s: side, c: chest):\n    only if c.gold > 0\n    tell "x"'
    )
    assert codes(text) == ["secret-given-away"]
    monkeypatch.setattr(summaries, "_BUDGET", 1)
    assert codes(text) == ["check-incomplete"]


def scenario(lines="", name="S"):
    body = textwrap.indent(textwrap.dedent(lines).strip("\n"), "  ")
    ending = "" if "victory:" in lines else "  victory:\n    draw otherwise\n"
    return f'scenario "{name}":\n  sides us, germany\n  turns 3\n{body}\n{ending}'


def warnings(*texts):
    checked = project(*texts)
    assert not checked.has_errors, report(checked)
    return [each for each in checked.diagnostics if each.code.word == "secret-given-away"]


def blamed(*texts):
    return [each.span.text for each in warnings(*texts)]


PLAN = """
state plan: number = 0, secret
setup: set plan to roll d6
fact bridge: yes/no "The bridge is down"
fact church: yes/no "The church is held"
"""
DONE = "fact done: yes/no = "


@pytest.mark.parametrize(
    ("leaking", "twin"),
    [
        (
            f"{DONE}plan == 2 and bridge\nends early if done",
            f"{DONE}bridge and plan == 2\nends early if done",
        ),
        (
            f"{DONE}plan == 2 and bridge\nends at once if done",
            f"fact two: yes/no = plan == 2\n{DONE}two and bridge\nends at once if done",
        ),
        (
            f"{DONE}plan == 2 and bridge\npart 2 lasts 1 turns once done",
            f"{DONE}plan == 2 or bridge\npart 2 lasts 1 turns once done",
        ),
        (
            f"{DONE}plan == 2 or bridge\nends early if done and turn > 1",
            f"{DONE}plan == 2 or bridge\nends early if done or turn > 1",
        ),
        (
            f"{DONE}plan == 2 or bridge\nends early if not done",
            f"{DONE}plan == 2 and bridge\nends early if not done",
        ),
        (
            f"{DONE}(plan == 2 or bridge) and church\nends early if done",
            f"{DONE}church and (plan == 2 or bridge)\nends early if done",
        ),
        (
            f"{DONE}plan == 2 and bridge\nfact over: yes/no = done or church\nends early if over",
            f"{DONE}plan == 2 and bridge\nfact over: yes/no = bridge and done\nends early if over",
        ),
        (
            f"{DONE}if plan == 2 then bridge else church\nends early if done",
            f"{DONE}if plan == 2 then bridge else church\nvictory:\n  us if done\n  draw otherwise",
        ),
        (
            f"{DONE}any(bridge for n in 1..plan)\nends early if done",
            f"{DONE}any(bridge for n in 1..turn)\nends early if done",
        ),
        (
            "at end of turn:\n  only if plan == 2\n  if bridge:\n    set plan to 1",
            "at end of turn:\n  only if bridge\n  if plan == 2 and bridge:\n    set plan to 1",
        ),
        (
            'at end of turn:\n  if plan == 2:\n    tell us "Now."\n    let down = bridge',
            'at end of turn:\n  if plan == 2:\n    tell "Now."\n    let down = bridge',
        ),
        (
            f"{DONE}plan == 2 or bridge\naction look by us:\n  if done:\n    set plan to 1",
            f"{DONE}bridge or plan == 2\naction look by us:\n  if done:\n    set plan to 1",
        ),
    ],
)
def test_whether_the_players_are_asked_for_a_fact(leaking, twin):
    assert (blamed(scenario(PLAN + leaking)), blamed(scenario(PLAN + twin))) == (["plan"], [])


def test_a_fact_that_peeks_may_be_silenced():
    peek = f"# hon: silence secret-given-away because it is read out\n{DONE}plan == 2 and bridge"
    assert codes(scenario(f"{PLAN}{peek}\nends early if done or church")) == []


def test_a_question_is_followed_through_a_long_chain_of_facts():
    links = "".join(f"fact f{n + 1}: yes/no = f{n} and f{n}\n" for n in range(1500))
    lines = f"{PLAN}fact f0: yes/no = plan == 2 and bridge\n{links}ends early if f1500"
    assert blamed(scenario(lines)) == ["plan"]


def test_a_secret_is_followed_round_a_loop_for_more_rounds_than_are_read():
    states = "".join(f"  state n{n}: number = 1\n" for n in range(300))
    shifts = "".join(f"    set n{n} to n{n + 1}\n" for n in range(299))
    loop = f"  repeat 400 times:\n    choose k: number in 0..n0 by us\n{shifts}    set n299 to plan"
    assert blamed(scenario(f"{PLAN}at end of turn:\n{states}{loop}")) == ["plan"]


AMBUSH = 'card "Ambush":\n  action spring(s: side):\n    tell "Sprung."\n'
SHELVING = 'setup:\n  set aside "Ambush"'


@pytest.mark.parametrize(
    ("other", "is_flagged"),
    [
        ("", True),
        (SHELVING, False),
        ('at start of turn 2:\n  set aside "Ambush"', True),
        ('setup:\n  if roll d6 > 3:\n    set aside "Ambush"', True),
        ('setup:\n  choose u: unit by us\n  set aside "Ambush"', True),
        ("setup:\n  shelve()", False),
        ('uses rule "Shelving"', False),
        ('uses card "Ambush"', False),
        ('army us:\n  tile "HQ":\n    option "Reserve"', False),
    ],
)
def test_a_card_is_no_secret_only_if_every_scenario_shows_it_from_the_start(other, is_flagged):
    shelving = textwrap.indent(SHELVING, "  ")
    ways = f'event shelve:\n  set aside "Ambush"\nrule "Shelving":\n{shelving}\n'
    ways += f'option "Reserve":\n{shelving}\n'
    text = AMBUSH + ways + scenario(SHELVING) + scenario(other, "Other")
    assert blamed(text) == ["spring"] * is_flagged


def test_a_rule_is_no_less_hidden_behind_a_card_because_another_scenario_uses_it():
    text = AMBUSH.replace("card", "rule") + 'card "Trap":\n  uses rule "Ambush"\n'
    text += scenario('uses rule "Ambush"')
    assert (blamed(text), blamed(text + scenario(name="Other"))) == ([], ["spring"])


def test_a_scenario_is_blamed_for_hiding_a_card_that_a_required_pack_shows():
    library = f'pack "Library"\n{AMBUSH}{scenario(SHELVING)}'
    header = 'pack "Sequel":\n  requires "Library"\n'
    [warning] = warnings(library, header + scenario(name="Sequel"))
    assert warning.span.text == '"Sequel"' and 'Add `set aside "Ambush"`' in warning.help
    assert blamed(library, header + scenario(SHELVING, "Sequel")) == []


def test_a_card_is_no_secret_from_the_actions_of_a_scenario_that_shows_it():
    card = 'value sight: number = 5\ncard "Ambush":\n  modify sight:\n    add 1\n'
    look = "action look by us:\n  only if sight > 5\n"
    assert blamed(card + scenario(look + SHELVING) + scenario(name="Other")) == []
    assert blamed(card + scenario(SHELVING) + scenario(look, "Other")) == ["sight"]


PURGE = 'remove "Ram" from both decks'
CARDS = f'card "Ram":\n  class "Armour"\nevent purge:\n  {PURGE}\n'
COUNTING = "action go(s: side):\n  only if count(deck(next_side(s))) > 0\n"


@pytest.mark.parametrize(
    ("lines", "is_flagged"),
    [
        ("setup:\n  purge()\n  draw 1 card", False),
        ("setup:\n  draw 1 card\n  purge()", True),
        (f"setup:\n  purge()\n  draw 1 card\nsetup:\n  {PURGE}", True),
        (f"setup:\n  purge()\nat start of turn:\n  {PURGE}", True),
        ('setup:\n  purge()\n  draw 1 card\n  remove all "Armour" cards from us deck', True),
        ('setup:\n  purge()\n  draw 1 card\n  set aside "Ram"', True),
    ],
)
def test_the_size_of_an_enemy_deck_after_cards_are_taken_out_of_it(lines, is_flagged):
    assert blamed(CARDS + scenario(COUNTING + lines)) == ["deck(next_side(s))"] * is_flagged
    assert blamed(CARDS + scenario(COUNTING.replace("next_side(s)", "s") + lines)) == []


def test_the_size_of_a_deck_is_no_secret_because_of_another_scenario():
    text = scenario(f"at end of turn: {PURGE}") + scenario(COUNTING, "T")
    assert blamed('card "Ram"\n' + text) == []


def test_a_removal_is_blamed_for_what_it_does_to_an_action_of_a_required_pack():
    library = 'pack "Library"\ncard "Ram"\nrule "R":\n  always\n' + textwrap.indent(COUNTING, "  ")
    sequel = 'pack "Sequel":\n  requires "Library"\n' + scenario(f"at end of turn: {PURGE}")
    assert blamed(library, sequel) == [PURGE]


CACHES = """
kind cache:
  real: yes/no = no, secret unless revealed
  revealed: yes/no = no
state found: number = 0
event dig(c: cache):
  only if c.real
  add 1 to found
event burn(c: cache):
  add 1 to found
"""
SEARCH = "action search(u: unit, c: cache):\n  "
GUARDED = f"{SEARCH}only if u.on_board and c.real\n  add 1 to found"


@pytest.mark.parametrize(
    ("leaking", "advised", "mended"),
    [
        (GUARDED, "if c.real:", f"{SEARCH}only if u.on_board\n  if c.real:\n    add 1 to found"),
        (GUARDED, "c.revealed", GUARDED.replace("c.real", "c.real and c.revealed")),
        (GUARDED, "c.side == u.side", GUARDED.replace("c.real", "c.real and c.side == u.side")),
        (f"{SEARCH}dig(c)", "if can dig(c):", f"{SEARCH}if can dig(c):\n    dig(c)"),
        (
            f"{SEARCH}only if u.on_board\n  choose d: cache by u.side where d.real",
            "d.side == u.side",
            f"{SEARCH}choose d: cache by u.side where d.real and d.side == u.side",
        ),
        (
            f'{SEARCH}only if "Ram" in hand(c.side)',
            "hand(u.side)",
            f'{SEARCH}only if "Ram" in hand(u.side)',
        ),
        (
            f"{SEARCH}burn(c)\nforbid burn(c):\n  only if c.real",
            "if can burn(c):",
            f"{SEARCH}if can burn(c):\n    burn(c)\nforbid burn(c):\n  only if c.real",
        ),
        (
            "forbid end_phase:\n  only if any(c.real for c in every cache)",
            "at end of",
            "at end of turn:\n  only if any(c.real for c in every cache)\n  add 1 to found",
        ),
    ],
)
def test_the_help_names_a_mend_that_works(leaking, advised, mended):
    [warning] = warnings(f'{CACHES}card "Ram"\n{scenario(leaking)}')
    assert f"`{advised}`" in warning.help and advised in mended
    assert warnings(f'{CACHES}card "Ram"\n{scenario(mended)}') == []


MOODS = """
terms mood: calm, angry
state plan: mood = calm, secret
state shown: mood = calm
value planned: mood = plan
value copied: mood = shown
"""


@pytest.mark.parametrize("verb", ["is", "is not", "=="])
@pytest.mark.parametrize(
    ("word", "is_flagged"), [("plan", True), ("planned", True), ("copied", False), ("calm", False)]
)
def test_the_word_after_is_is_read_like_any_other(verb, word, is_flagged):
    text = f'{MOODS}rule "R":\n  action act(s: side):\n    only if shown {verb} {word}\n'
    assert blamed(text) == [word] * is_flagged


PATTERNS = """
pack "Library"
state plan: number = 0, secret
value hidden(extra: number): number = plan + extra
value known(extra: number): number = extra
value cost(n: number): number = 0
event go(n: number)
rule "Going":
  action act(s: side):
    only if cost(1) == 0
    go(1)
"""


@pytest.mark.parametrize(
    ("hook", "use"), [("forbid go({})", "go(1)"), ("modify cost({}):\n    add 1", "cost(1)")]
)
@pytest.mark.parametrize(("call", "is_flagged"), [("hidden(1)", True), ("known(1)", False)])
def test_a_value_in_the_pattern_of_a_forbid_or_a_modify_is_followed(hook, use, call, is_flagged):
    rule = f'rule "R":\n  {hook.format(call)}\n'
    assert blamed(PATTERNS + rule) == [use] * is_flagged
    assert blamed(PATTERNS, f'pack "Other":\n  requires "Library"\n{rule}') == [call] * is_flagged


def test_each_step_is_known_to_ask_or_not():
    """A trigger with no asking step is never analysed, so a new step has to be sorted here."""
    silent = (
        "Note Overrides Broken Guard Let State Conditional ForEach Repeat Assign Increase Decrease "
        "Remove RemoveClasses SetAside Draw Place Create Grant Revoke Reroll Tell Stage NoStacking"
    )
    others = set(get_args(ast.Step)) - set(get_args(AskingStep))
    assert {each.__name__ for each in others} == set(silent.split())


LASTING = """
pack "Lasting":
  requires "Core"
value rivals(a: side, b: side): yes/no = a != nobody and a != b
card "Dig In":
  state on: yes/no = no
  state rounds: number = 0
  state player: side = nobody
  state chosen: list of unit = []
  after play_card(s, "Dig In"):
    set on to yes
    add 1 to rounds
    set player to s
    set chosen to units
  modify movement(u):
    {}
"""


@pytest.mark.parametrize(
    ("line", "is_flagged"),
    [
        ("add rounds", False),
        ("subtract 2 * rounds", False),
        ("add count(chosen)", False),
        ("add (if on then 1 else 0)", False),
        ("add (if not on then 0 else 1)", False),
        ("only if rivals(player, u.side)\n    add 1", False),
        ("only if opposed(u.side, player)\n    add 1", False),
        ("add rounds + 1", True),
        ("set rounds", True),
        ("add (if on then 0 else 1)", True),
        ("add (if on then 2 else 1)", True),
        ("only if rivals(u.side, player)\n    add 1", True),
        ("only if not rivals(player, u.side)\n    add 1", True),
        (
            'only if rivals(player, u.side)\n    add 1\nrule "R":\n  modify rivals:\n    set yes',
            True,
        ),
    ],
)
def test_a_card_is_not_given_away_by_a_change_that_is_nil_until_it_is_played(line, is_flagged):
    assert codes(LASTING.format(line)) == ["secret-given-away"] * is_flagged
