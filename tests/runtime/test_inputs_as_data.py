"""What a referee app needs to ask for missing inputs, and to play with things that no pack has."""

import copy

import pytest
from support import rulebook, skirmish
from support.books import INPUTS
from support.books.common import squad

from hon_dsl.runtime import InputError, Name, RefusedError, Seeded, WantedInput
from hon_rules import RULES

STAND_INS = {
    **{"number": 1, "yes/no": False, "text": "x", "space": [1, 1], "position": [1, 1]},
    **{"list of space": [[1, 1]], "interspace": [1.5, 1.5]},
}


def stand_in(wanted):
    if wanted.type.endswith("or none"):
        return None
    if wanted.type.startswith("list of"):
        return STAND_INS.get(wanted.type, [])
    return wanted.options[0] if wanted.options else STAND_INS[wanted.type]


@pytest.mark.parametrize("scenario", INPUTS)
def test_an_app_can_fill_in_every_input_from_the_data_alone(scenario):
    inputs = {}
    for _ in range(5):
        try:
            RULES.start(scenario, Seeded(), inputs)
        except InputError as error:
            problems = error.problems
        except RefusedError:
            return  # An army of stand-ins may break the scenario's `require`.
        else:
            return
        for problem in problems:
            assert problem.is_missing and problem.inputs and isinstance(problem, str), problem
            for wanted in problem.inputs:
                assert wanted.purpose, wanted
                *keys, last = wanted.path
                holder = inputs
                for key in keys:
                    holder = holder.setdefault(key, {})
                holder[last] = stand_in(wanted)
    pytest.fail(f"Still wanted: {problems}")


def test_a_problem_says_which_input_what_type_and_what_for():
    with pytest.raises(InputError) as error:
        RULES.start("Juno Beach", Seeded(), {"values": {"ground_for_infantry": "muddy"}})
    [wrong] = [each for each in error.value.problems if not each.is_missing]
    assert wrong.startswith('values["ground_for_infantry"] must be one of easy')
    purpose = "What the tile's artwork makes of a space for infantry"
    options, parameters = ("easy", "difficult", "impassable"), (("p", "space"),)
    assert wrong.inputs == (
        WantedInput(("values", "ground_for_infantry"), "term", purpose, options, parameters),
    )
    assert copy.deepcopy(wrong).inputs == wrong.inputs


def with_strangers(rules, ability="Heroic Charge", card="Smoke Screen", **more):
    inputs = skirmish.inputs(decks={"us": [card] * 3, "germany": ["Ace"] * 3}, **more)
    inputs["counters"]["Jäger"]["abilities"] = [[ability, 2]]
    return rules.start("Duel", Seeded(1), inputs)


def test_a_card_or_an_ability_that_no_pack_declares_is_there_and_does_nothing(rules):
    game = with_strangers(rules)
    assert game.without_effect == [
        Name("ability", "Heroic Charge", ""),
        Name("card", "Ace", "Skirmish"),
        Name("card", "Smoke Screen", ""),
    ]
    game.happen("discard_card", "us", "Smoke Screen")
    game = rules.replay(game.record(), Seeded(), skirmish.inputs()["values"])
    assert game.view("germany")["cards"]["us"]["discards"] == ["Smoke Screen"]
    assert game.view()["pieces"][-1]["bears"] == [{"name": "Heroic Charge", "state": {}}]
    rules.verify(skirmish.play_out(game, 1).record())


def test_it_takes_effect_in_a_saved_game_once_a_pack_declares_it(rules):
    written = 'ability "Heroic Charge"(n):\n  borne by soldier\n  modify aim(self):\n    add n\n'
    with rulebook(skirmish.TEXT + written) as later:
        game = later.replay(with_strangers(rules).record(), Seeded())
        assert game.value("aim", game.piece("Jäger")) == 2


@pytest.mark.parametrize("slip", [{"ability": "Marksmen"}, {"card": "Deuces"}, {"card": "Calm"}])
def test_a_likely_slip_is_refused_unless_the_app_says_that_it_is_none(rules, slip):
    with pytest.raises(InputError, match='or be listed under "undeclared"'):
        with_strangers(rules, **slip)
    [(kind, name)] = slip.items()
    assert Name(kind, name, "") in with_strangers(rules, **slip, undeclared=[name]).without_effect


def test_an_ability_that_only_another_rule_looks_for_has_an_effect():
    text = skirmish.TEXT + 'ability "Heroic Charge"(n)\n'
    looked_for = (
        'rule "R":\n  always\n  modify aim(u):\n    only if u has "Heroic Charge"\n    add 1\n'
    )
    for more, is_idle in (("", True), (looked_for, False)):
        with rulebook(text + more) as rules:
            names = [each.name for each in with_strangers(rules).without_effect]
            assert ("Heroic Charge" in names) is is_idle


def test_a_kind_that_cannot_bear_what_the_army_gives_it_is_a_wrong_input():
    inputs = INPUTS["Cut Off the Bridges"]
    counters = inputs["counters"] | {"Sherman Crab": squad()}
    with pytest.raises(InputError, match="to bear what the scenario gives it") as error:
        RULES.start("Cut Off the Bridges", Seeded(), inputs | {"counters": counters})
    assert "infantry" not in error.value.problems[0].inputs[0].options
