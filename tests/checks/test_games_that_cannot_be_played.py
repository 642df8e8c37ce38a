"""Each case marks the lines that get a code, and is then played to see that the code is true."""

import textwrap

import pytest
from support import project, report
from support.playable_packs import failure_in_play

from hon_dsl.checks.play import budget

WORDS = """pack "Words"
kind foot is unit
kind cart is unit
kind mark
kind flag is mark
kind staff is tile
state log: number = 0
rule "W":
  state n: number = 0
  value doubled: number = n * 2
rule "P"(n):
  at end of turn: add n to log
card "Blank":
  state n: number = 0
option "Kit":
  state markers: number = 1
"""
BARE = {"terrain": [], "decks": {"us": [], "them": []}}


def files_of(text):
    """`scenario:` opens a scenario with its required lines. `---` ends a pack that it needs."""
    *lower, top = textwrap.dedent(text).split("---\n")
    whole = 'scenario "S":\n  sides us, them\n  turns 2\n'
    whole += "" if "victory" in top else "  victory:\n    draw otherwise\n"
    return {
        "words.hon": WORDS,
        "lower.hon": 'pack "Lower":\n  requires "Words"\n' + "".join(lower),
        "top.hon": 'pack "Top":\n  requires "Lower"\n' + top.replace("scenario:\n", whole),
    }


def judged(text):
    files = files_of(text)
    expected = [
        (name, number, code)
        for name, each in files.items()
        for number, line in enumerate(each.splitlines(), 1)
        for code in line.partition("  # ")[2].split()
    ]
    checked = project(**files)
    found = [(it.span.source.name, it.span.line, it.code.word) for it in checked.diagnostics]
    assert sorted(found) == sorted(expected), report(checked)
    assert all(each.help for each in checked.diagnostics)
    return checked


def failure(checked, **inputs):
    with checked.rulebook() as rules:
        return str(failure_in_play(rules, BARE | inputs) or "")


NOT_IN_FORCE = "is not in force"
TWICE = "is used twice"
ERRORS = {
    "a state in the set-up": (
        NOT_IN_FORCE,
        """
        scenario:
          setup:
            add 1 to "W".n  # not-in-force
        """,
    ),
    "a fact's formula": (
        NOT_IN_FORCE,
        """
        scenario:
          fact high: yes/no = "W".n > 1  # not-in-force
          victory:
            us if turn == 2 and high
            them otherwise
        """,
    ),
    "a rule's value": (
        NOT_IN_FORCE,
        """
        scenario:
          at end of turn 2:
            set log to "W".doubled  # not-in-force
        """,
    ),
    "an event, a trigger and a modifier": (
        NOT_IN_FORCE,
        """
        value size: number = 1
        event ring
        rule "Bell":
          always
          after ring: set log to size
          modify size: add "W".n  # not-in-force
        scenario:
          setup: ring()
        """,
    ),
    "a required pack's rule": (
        NOT_IN_FORCE,
        """
        rule "Leaning":
          setup: add 1 to "W".n
        ---
        scenario:
          uses rule "Leaning"  # not-in-force
        """,
    ),
    "an army's ability, extended": (
        NOT_IN_FORCE,
        """
        ability "Keen"
        ---
        extend ability "Keen":
          setup: add 1 to "W".n  # not-in-force
        scenario:
          army us:
            unit "Ann" is foot, with "Keen"
        """,
    ),
    "a card with no clauses": (
        NOT_IN_FORCE,
        """
        scenario:
          setup: add 1 to "Blank".n  # not-in-force
        """,
    ),
    "an option on the wrong piece": (
        "does not bear",
        """
        scenario:
          army us:
            unit "Ann" is foot
            unit "Bob" is foot:
              option "Kit"
          setup:
            add 1 to named("Bob")."Kit".markers
            add 1 to named("Ann")."Kit".markers  # not-in-force
        """,
    ),
    "two lines": (
        TWICE,
        """
        scenario:
          uses rule "P"(1)
          uses rule "P"(2)  # conflicting-uses
        """,
    ),
    "an always rule and an extension": (
        TWICE,
        """
        rule "Law":
          always
          uses rule "P"(1)
        ---
        extend rule "W":
          uses rule "P"(2)  # conflicting-uses
        scenario:
          uses rule "W"
        """,
    ),
    "a formation's option and a placed piece's ability": (
        TWICE,
        """
        option "Radio":
          uses rule "P"(1)
        ability "Keen":
          uses rule "P"(2)
        formation "Staff":
          option "Radio"
        ---
        scenario:
          map:
            place foot "Ann", with "Keen"  # conflicting-uses
          army us:
            formation "Staff"
        """,
    ),
    "a card that the set-up puts aside": (
        TWICE,
        """
        card "Storm":
          uses rule "P"(1)
        scenario:
          uses rule "P"(2)  # conflicting-uses
          setup: set aside "Storm"
        """,
    ),
    "an option under no tile": (
        "cannot bear",
        """
        option "Maps":
          borne by staff
        scenario:
          army us:
            option "Maps"  # cannot-bear
        """,
    ),
    "one counter of two kinds": (
        "to bear what",
        """
        option "Boots":
          borne by foot
        option "Wheels":
          borne by cart
        scenario:
          army us:
            unit "Ann":
              option "Boots"
            unit "Ann":
              option "Wheels"  # cannot-bear
        """,
    ),
    "a piece off the map": (
        "off the map",
        """
        scenario:
          map:
            row "Field"
            place mark at (8, 1)  # off-board cannot-place
        """,
    ),
    "a map with no rows": (
        "off the map",
        """
        scenario:
          map:
            place mark at (1, 1)  # cannot-place
        """,
    ),
    "a rule that is for a larger map": (
        "off the map",
        """
        rule "Far":
          setup: create mark on [(1, 1), (1, 12)]  # cannot-place
        scenario:
          uses rule "Far"
          map:
            row "Field"
        """,
    ),
    "a name in other letters": (
        "has no piece called",
        """
        rule "Hero":
          setup: discard(named("ann"))  # no-such-piece
        scenario:
          uses rule "Hero"
          army us:
            unit "Ann" is foot
        """,
    ),
    "an attribute that a later pack adds": (
        "was not given",
        """
        formation "Patrol":
          unit "Ann" is foot
        ---
        extend kind foot:
          nerve: number
        scenario:
          army us:
            formation "Patrol"  # missing-attribute
          setup: set log to named("Ann").nerve
        """,
    ),
    "an event raised from outside another": (
        "is under way",
        """
        event outer:
          inner()
        event inner:
          add 1 to log until end of outer  # not-under-way
        scenario:
          setup:
            outer()
            inner()
        """,
    ),
    "a require of a parameter": (
        "Too few",
        """
        rule "Crowd"(n):
          require n > 2 "Too few."
        scenario:
          uses rule "Crowd"(2)  # unmet-require
        """,
    ),
    "a require of what the set-up does": (
        "Not yet",
        """
        scenario:
          setup: set log to 1
          require log == 1 "Not yet."  # unmet-require
        """,
    ),
    "a require of the armies": (
        "A tile each",
        """
        value has_tile(s: side): yes/no = any(t.side == s for t in every tile)
        rule "Tiles":
          require all(has_tile(s) for s in sides) "A tile each."
        scenario:
          uses rule "Tiles"  # unmet-require
          army us:
            tile "Patrol" costs 5
        """,
    ),
    "a require of a count": (
        "Four",
        """
        scenario:
          army us:
            tile "Patrol" x3:
              unit "Ann" is foot
          require count(every foot) >= 4 "Four."  # unmet-require
        """,
    ),
    "a require that contradicts itself": (
        "Never",
        """
        scenario:
          input wind: number = 1
          require wind > 3 and wind < 2 "Never."  # unmet-require never-holds
        """,
    ),
}


@pytest.mark.parametrize("name", ERRORS)
def test_an_error_stops_every_game(name):
    reason, text = ERRORS[name]
    checked = judged(text)
    assert checked.has_errors
    assert reason in failure(checked, counters={"Ann": {"kind": "foot"}})


KEEN = {"counters": {"Ann": {"abilities": ["Keen"]}}}
DEALT = {"decks": {"us": ["Storm"], "them": []}}
DOUBTS = {
    "a rule that only a counter brings": (
        {},
        KEEN,
        """
        ability "Keen":
          uses rule "W"
        scenario:
          army us:
            unit "Ann" is foot
          setup: add 1 to "W".n  # may-fail
        """,
    ),
    "an ability that a counter may print": (
        KEEN,
        {},
        """
        ability "Keen":
          setup: add 1 to "W".n  # may-fail
        scenario:
          army us:
            unit "Ann" is foot
        """,
    ),
    "a card that a deck may lack": (
        {},
        DEALT,
        """
        card "Storm":
          state n: number = 0
          at end of turn: add 1 to n
        scenario:
          setup: add 1 to "Storm".n  # may-fail
        """,
    ),
    "a card with other values": (
        DEALT,
        {},
        """
        card "Storm":
          uses rule "P"(1)
          at end of turn: tell "Rain."
        scenario:
          uses rule "P"(2)  # may-fail
        """,
    ),
    "a card whose values are refused": (
        DEALT,
        {},
        """
        rule "Crowd"(n):
          require n > 2 "Too few."
        card "Storm":
          uses rule "Crowd"(1)  # may-fail
          at end of turn: tell "Rain."
        scenario:
        """,
    ),
    "a branch": (
        {"values": {"wet": True}},
        {},
        """
        scenario:
          input wet: yes/no = no
          setup:
            if wet: add 1 to "W".n  # may-fail
        """,
    ),
    "a turn that the game may not reach": (
        {},
        {"values": {"wet": True}},
        """
        scenario:
          input wet: yes/no = no
          fact rained_off: yes/no = wet
          ends early if rained_off
          at end of turn 2: add 1 to "W".n  # may-fail
        """,
    ),
    "a base that a set may hide": (
        {},
        DEALT,
        """
        value size: number = "W".n  # may-fail
        card "Storm":
          modify size: set to 1
        scenario:
          setup: set log to size
        """,
    ),
    "terrain that an app may name": (
        {},
        {"terrain": [{"name": "Barn", "spaces": [[1, 1]]}]},
        """
        rule "Fire":
          setup: discard(named("Barn"))  # may-fail
        scenario:
          uses rule "Fire"
          map:
            row "Field"
        """,
    ),
    "a kind that an app may narrow": (
        {},
        {"counters": {"Pole": {"kind": "flag"}}},
        """
        ability "Flying":
          borne by flag
        scenario:
          map:
            place mark "Pole" at nowhere, with "Flying"  # may-fail
        """,
    ),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_a_warning_stops_some_games_and_not_others(name):
    failing, working, text = DOUBTS[name]
    checked = judged(text)
    assert not checked.has_errors
    assert failure(checked, **failing)
    assert not failure(checked, **working)


SOUND = {
    "used through others": """
        rule "Middle":
          uses rule "W", "P"(2)
        option "Radio":
          uses rule "Middle"
        scenario:
          let twice = 1 + 1
          uses rule "P"(twice)
          army us:
            option "Radio"
          setup: add 1 to "W".n
        """,
    "an event that only its own rule raises": """
        event tick:
          add 1 to "Clock".n
        rule "Clock":
          state n: number = 0
          at end of turn: tick()
        rule "Listener":
          always
          after tick: set log to "Clock".n
        scenario:
        """,
    "two rules that only come together": """
        rule "Leaning":
          setup: add 1 to "W".n
        ability "Keen":
          uses rule "Leaning", "W"
        scenario:
        """,
    "asked about first": """
        ability "Keen":
          uses rule "W"
        value is_keen(u: unit): yes/no = u has "Keen"
        scenario:
          army us:
            unit "Ann" is foot
          at end of turn:
            for each u in every unit where is_keen(u): add 1 to "W".n
            if named("Ann") has "Kit": add 1 to named("Ann")."Kit".markers
        """,
    "brought by the set-up": """
        ability "Keen":
          uses rule "W"
        scenario:
          army us:
            unit "Ann" is foot
          setup:
            grant "Keen" to named("Ann")
            add 1 to "W".n
            set aside "Blank"
          at end of turn: add "W".n to "Blank".n
        """,
    "switched off, or after the last turn": """
        let optional = no
        rule "Extra":
          always
          setup:
            if optional: add 1 to "W".n
          at end of turn 5: add 1 to "W".n
        scenario:
        """,
    "other values in another scenario": """
        ability "Keen":
          uses rule "P"(1)
        scenario "T":
          sides us, them
          turns 1
          army us:
            unit "Ann" is foot, with "Keen"
          victory:
            draw otherwise
        scenario:
          uses rule "P"(2)
          victory:
            draw otherwise
        """,
    "an event that is under way further out": """
        state inside: yes/no = no
        event outer:
          set inside to yes until end of outer
          inner()
        event inner:
          if inside: add 1 to log until end of outer
        scenario:
          setup:
            outer()
            inner()
        """,
    "an attribute that is set, or never read": """
        kind scout is foot:
          nerve: number
          luck: number
        scenario:
          army us:
            unit "Ann" is scout
          setup: set named("Ann").nerve to 2
          at end of turn: set log to named("Ann").nerve
        """,
    "a piece that is created": """
        rule "Smoke":
          setup: create mark "Cloud"
          at end of turn: discard(named("Cloud"))
        scenario:
          uses rule "Smoke"
        """,
    "requires that hold": """
        option "Pots":
          state markers: number = 9
          require markers < 4 and self.side == initiative "Too many."
        scenario:
          army us:
            option "Pots" x3
            tile "Patrol" x2:
              unit "Ann" is foot
          require all(u.tile is not none and u.tile has "Pots" for u in every tile) == no "None."
          require count(every tile) == 3 and turn == 1 and phase == setup "Counted."
          require any(a.tile != b.tile for a in every foot for b in every foot) "Two tiles."
        """,
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_pack_is_left_alone(name):
    assert not failure(judged(SOUND[name]))


def test_a_require_that_the_inputs_can_meet_is_left_alone():
    checked = judged("""
        scenario:
          army us:
            unit "Ann"
            unlisted "Rest"
          require named("Ann") is foot and count(every unit) == 2 "Two."
        """)
    counters = {"Ann": {"kind": "foot"}, "Bob": {"kind": "cart"}}
    assert not failure(checked, counters=counters, unlisted={"Rest": [{"unit": "Bob"}]})


def test_another_scenarios_words_and_pieces_are_unknown():
    judged("""
        scenario "T":
          sides us, them
          turns 1
          state n: number = 0
          value v: number = n
          army us:
            unit "Ann"
          victory:
            draw otherwise
        scenario:
          setup:
            set log to "T".n  # unknown-name
            set log to "T".v  # unknown-name
            discard(named("Ann"))  # unknown-name
          victory:
            draw otherwise
        """)


def test_an_event_that_is_never_under_way_needs_no_scenario():
    judged("""
        event ring
        rule "Bell":
          at end of turn: add 1 to log until end of ring  # may-fail
        """)


EXAMPLES = """
    ability "Keen":
      uses rule "P"(1)
    made up "Scout": foot, with "Keen"
    example "a counter":
      uses rule "P"(2)  # conflicting-uses
      given ann: "Scout"
      then yes
    example "alone":
      uses rule "P"(2)
      then yes
    """


def test_an_example_is_a_game_too():
    assert "cannot run" in report(judged(EXAMPLES))


def test_running_out_of_budget_is_reported(monkeypatch):
    monkeypatch.setattr(budget, "_STEPS_A_PACK", 3)
    found = project(**files_of(ERRORS["a rule's value"][1])).diagnostics
    assert "check-incomplete" in [each.code.word for each in found]


def test_no_bundled_rule_needs_another_that_it_does_not_use():
    definitions = project(**{"empty.hon": ""}).model.definitions
    rules = [it for it in definitions if it.kind == "rule" and not it.parameters]
    text = "".join(
        f'scenario "{n}":\n  sides a, b\n  turns 8\n  uses rule "{it.pack.name}"."{it.name}"\n'
        '  map:\n    row "Field"\n  victory:\n    draw otherwise\n'
        for n, it in enumerate(rules)
    )
    checked = project(**{"each.hon": text})
    assert len(rules) > 20
    # An army is all that these scenarios lack.
    assert {it.code.word for it in checked.diagnostics} <= {"unmet-require"}, report(checked)
