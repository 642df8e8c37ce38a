import copy
import json

import pytest
from support import MILL_ROAD, rulebook, skirmish

import hon_dsl
from hon_dsl.runtime import (
    FactError,
    HonError,
    InputError,
    RefusedError,
    RuleError,
    Scripted,
    Seeded,
    UnknownNameError,
)


def soldiers(game):
    return [piece for piece in game.pieces if piece.word == "soldier"]


def end_phases(game, count):
    for _ in range(count):
        game.apply(game.action("end_phase"))


def test_the_legal_actions_heed_guards_forbids_and_inputs(rules):
    game = skirmish.start(rules)
    shots = [[piece.id for piece in each.arguments] for each in game.actions("us")]
    assert shots == [[2, 4], [3, 4], []]
    assert {each.side for each in game.actions()} == {"us", "germany", None}


def test_the_table_supplies_every_die(rules):
    game = skirmish.start(rules)
    ranger, _, enemy, _ = soldiers(game)
    game.table = Scripted(dice=[2, 3])
    game.apply(game.action("fire", ranger, enemy))
    assert enemy.steps == 2
    game.apply(game.action("fire", ranger, enemy))
    assert (enemy.steps, game.value("shots"), game.value("survivors")) == (1, 2, 2)


def test_why_names_what_applied_what_did_not_and_the_guard(rules):
    game = skirmish.start(rules)
    why = game.why("aim", game.piece("ranger"))
    assert why.result == 1
    verdicts = {step.rule: (step.applied, step.text, step.where) for step in why.steps[1:]}
    line = skirmish.TEXT.splitlines().index("    only if turn > 1") + 1
    assert verdicts["Calm of Ranger #2"] == (False, "needs turn > 1", f"0.hon:{line}")
    assert verdicts["Marksman of Ranger #2"][:2] == (True, "add 1")


@pytest.mark.parametrize(
    ("shooter", "target", "reason"),
    [
        (0, 1, "that is a friend"),
        (1, 3, "it cannot see the target"),
        (0, 3, '"Skirmishing" forbids fire'),
    ],
)
def test_a_refused_action_gives_its_reason_and_changes_nothing(rules, shooter, target, reason):
    game = skirmish.start(rules)
    action = game.action("fire", soldiers(game)[shooter], soldiers(game)[target])
    before = game.view(), game.record()
    with pytest.raises(RefusedError, match=reason):
        game.apply(action)
    assert (game.view(), game.record()) == before
    assert game.why(action).result is False
    assert reason in str(game.why(action))


def test_an_action_that_fails_half_way_leaves_the_game_exactly_as_it_was(rules):
    game, twin = (skirmish.start(rules, phases=3) for _ in range(2))
    for each in (game, twin):
        each.happen("overheat")
    with pytest.raises(RuleError, match=r"0\.hon:\d+: This divides by zero") as failure:
        game.apply(game.action("jam", game.piece("Jäger")))
    line = int(failure.value.where.rpartition(":")[2])
    assert "1 / (shots - 100)" in skirmish.TEXT.splitlines()[line - 1]
    assert game.view() == twin.view()
    for each in (game, twin):
        while not each.result:
            each.apply(each.action("end_phase"))
    assert game.record() == twin.record()


def test_a_table_that_raises_also_leaves_the_game_as_it_was(rules):
    class Interrupted:
        def answer(self, _question):
            raise KeyboardInterrupt

    game = skirmish.start(rules)
    game.table, before = Interrupted(), game.view()
    with pytest.raises(KeyboardInterrupt):
        game.apply(game.actions()[0])
    assert game.view() == before


def test_a_table_may_look_at_the_game_but_not_act_in_it(rules):
    game = skirmish.start(rules)

    class Meddler:
        def answer(self, _question):
            assert game.value("shots") == 1
            game.apply(game.action("end_phase"))

    game.table = Meddler()
    with pytest.raises(HonError, match="under way"):
        game.apply(game.actions()[0])
    assert game.value("shots") == 0


def test_two_games_share_nothing(rules):
    one, other = skirmish.start(rules), skirmish.start(rules)
    untouched = other.view()
    borrowed = one.actions()[0]
    skirmish.play_out(one, 1)
    assert other.view() == untouched == skirmish.start(rules).view()
    with pytest.raises(RefusedError, match="not an action of this game"):
        other.apply(borrowed)
    with pytest.raises(RefusedError, match="of this game"):
        other.action("fire", *borrowed.arguments)


def test_a_side_sees_neither_secrets_nor_hands_nor_messages_of_the_other(rules):
    game = skirmish.start(rules)
    mine = {side: game.view(side)["pieces"][0]["attributes"] for side in game.sides}
    assert mine["germany"]["power"] == 3
    assert "power" not in mine["us"]
    seen = game.view("us")
    assert set(seen["cards"]["germany"]) == {"hand_size", "deck_size", "discards"}
    assert len(seen["cards"]["us"]["hand"]) == 2
    assert "deck" not in seen["cards"]["us"]
    assert "Moos" not in json.dumps(seen)
    assert "Moos" in json.dumps(game.view("germany"))


class Reporter:
    def __init__(self, **facts):
        self.facts, self.asked = facts, []

    def answer(self, question):
        if question.kind != "fact":
            return question.options[-1]
        self.asked.append((question.about, question.prompt, list(question.options)))
        return self.facts[question.about]


def test_a_reported_fact_is_asked_for_only_when_an_ending_needs_it(rules):
    table = Reporter(fled=False, loot=0)
    game = skirmish.start(rules, table, phases=3)
    assert table.asked == []
    end_phases(game, 1)
    assert table.asked == [("fled", "The Americans have fled", [False, True])]
    table.facts["fled"] = True
    end_phases(game, 3)
    assert table.asked[-1] == ("loot", "Crates taken", [0])
    assert (game.result.winner, game.clock.turn, game.actions()) == ("germany", 2, [])


def test_the_game_ends_the_moment_that_an_ends_at_once_holds(rules):
    game = skirmish.start(rules, Reporter(loot=3))
    _, ranger, near, far = soldiers(game)
    for target in (near, near, far, far):
        assert game.result is None
        game.happen("hit", target)
    assert game.result[:2] == ("us", "major")
    with pytest.raises(RefusedError, match="over"):
        game.happen("hit", ranger)


def test_volunteered_facts_are_checked_and_then_not_asked_for(rules):
    table = Reporter()
    game = skirmish.start(rules, table)
    for wrong in (
        {"loot": 9},
        {"fled": True, "loot": 1},
        {"survivors": 0},
        {"looot": 1},
        {"fled": 1},
    ):
        with pytest.raises(FactError):
            game.report(**wrong)
    game.report(fled=True, loot=0)
    end_phases(game, 2)
    assert (game.result.winner, table.asked) == ("germany", [])


def test_all_missing_inputs_are_listed_at_once(rules):
    with pytest.raises(InputError) as failure:
        rules.start("Duel", Seeded(), {"counters": {"Ranger": {"kind": "soldier"}}})
    assert [problem.partition(" is missing")[0] for problem in failure.value.problems] == [
        'counters["Ranger"]',
        'counters["Jäger"]',
        "terrain",
        'decks["us"]',
        'decks["germany"]',
        'values["in_sight"]',
    ]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"counters": {"Ranger": {"kind": "soldier", "steps": "2"}}}, "must be a whole number"),
        ({"counters": {"Ranger": {"kind": "mine"}}}, "must be one of unit, soldier, vehicle"),
        ({"counters": {"Ranger": {"kind": "soldier", "stepz": 2}}}, "no input of a soldier"),
        ({"counters": {"Ranger": {"kind": "soldier", "abilities": ["Marksman"]}}}, "bonus"),
        ({"counters": {"Ranger": {"kind": "vehicle", "abilities": ["Calm"]}}}, "can bear"),
        ({"counters": []}, "must be a mapping"),
        ({"decks": {"us": ["Acee"]}}, 'Did you mean "Ace"'),
        ({"terrain": [{"spaces": [[9, 9]]}]}, "on the map"),
        ({"terrain": [7]}, "must be a mapping"),
        ({"values": {"in_site": True}}, "not an input"),
        ({"counter": {}}, "not one of"),
    ],
)
def test_wrong_inputs_are_named(rules, changes, complaint):
    with pytest.raises(InputError, match=complaint):
        rules.start("Duel", Seeded(), skirmish.inputs(**changes))


def test_unknown_names_get_a_guess(rules):
    game = skirmish.start(rules)
    for attempt, guess in [
        (lambda: rules.start("Dual", Seeded()), "Duel"),
        (lambda: game.value("shot"), "shots"),
        (lambda: game.action("fier"), "fire"),
        (lambda: game.piece("Rangers"), "Ranger"),
    ]:
        with pytest.raises(UnknownNameError, match=f'Did you mean "{guess}"'):
            attempt()


def test_the_sample_is_judged_as_its_table_says():
    def by_hand(crossed, lost, down):
        if crossed >= 2:
            return "us", "major" if crossed >= 3 and down else "minor"
        if crossed == 1 and down:
            return "draw", None
        return "germany", "major" if lost == 4 else None

    endings = [(c, n, down) for c in range(5) for n in range(5 - c) for down in (False, True)]
    with hon_dsl.check(MILL_ROAD).rulebook() as rules:
        for crossed, lost, down in endings:
            facts = {"crossed": crossed, "lost": lost, "bridge_down": down}
            assert rules.judge("The Old Mill", **facts)[:2] == by_hand(crossed, lost, down)
            assert (rules.judge("The Old Mill", turn=5, **facts) is None) == (lost < 4)


def test_the_actions_of_one_name_are_those_of_the_whole_list(rules):
    game = skirmish.start(rules)
    assert game.action_names == ["fire", "end_phase"]
    assert [it for name in game.action_names for it in game.actions(name=name)] == game.actions()
    with pytest.raises(UnknownNameError):
        game.actions("uk")


def test_why_gives_the_result_of_a_fact_or_a_state(rules):
    game = skirmish.start(rules)
    assert [str(game.why(each)) for each in ("survivors", "shots")] == [
        "survivors is 2",
        "shots is 0",
    ]


def test_an_apps_own_exception_is_not_blamed_on_a_rule(rules):
    game = rules.start("Duel", Seeded(), skirmish.inputs(values={"in_sight": lambda a, b: 1 / 0}))
    with pytest.raises(ZeroDivisionError):
        game.value("in_sight", (1, 1), (2, 2))


def test_a_scenarios_own_inputs_are_checked_and_can_be_read():
    text = """
        kind hero is unit:
          input steps: number
        scenario "S":
          sides us, germany
          turns 1
          map:
            row "A"
            zone lane for us
          army us:
            tile "Clint":
              unit "Clint"
          victory:
            us otherwise
    """
    inputs = {"terrain": [], "counters": {"Clint": {"kind": "hero", "steps": 1}}}
    with rulebook(text) as rules:
        game = rules.start("S", Seeded(), {**inputs, "values": {"lane": [[7, 7]]}})
        assert (game.value("lane"), [each.word for each in game.pieces]) == (
            ((7, 7),),
            ["tile", "hero"],
        )
        with pytest.raises(InputError, match="on the map"):
            rules.start("S", Seeded(), {**inputs, "values": {"lane": [[8, 7]]}})


def test_a_deep_copy_goes_its_own_way(rules):
    game = skirmish.start(rules)
    game.apply(game.actions()[0])
    before, twin = game.record(), copy.deepcopy(game)
    twin.apply(twin.actions()[0])
    assert (twin.value("shots"), game.record()) == (2, before)
    game.apply(game.actions()[0])
    assert skirmish.play_out(twin, 1).record() == skirmish.play_out(game, 1).record()


def test_an_action_that_two_rules_offer_has_to_be_told_apart():
    rule = 'rule "{}":\n  always\n  action go(s: side): set n to {}\n'
    scenario = 'scenario "S":\n  sides us, uk\n  turns 1\n  victory:\n    us otherwise\n'
    with rulebook(
        "state n: number = 0\n" + rule.format("A", 1) + rule.format("B", 2) + scenario
    ) as rules:
        game = rules.start("S", Seeded())
        with pytest.raises(UnknownNameError, match='both "A" and "B"'):
            game.action("go", "us")
        game.apply(game.action("go", "us", by="B"))
        assert game.value("n") == 2


def test_a_missing_input_says_what_it_must_be(rules):
    with pytest.raises(InputError) as failure:
        rules.start("Duel", Seeded())
    assert (
        "is missing: true or false, or a function that gives it ("
        in failure.value.problems[-1].lower()
    )


def test_a_piece_by_its_id(rules):
    game = skirmish.start(rules)
    assert [game.piece(each["id"]) for each in game.view()["pieces"]] == list(game.pieces)
    for wrong in (0, 99, True, None):
        with pytest.raises(UnknownNameError, match="no piece with the id"):
            game.piece(wrong)


def test_a_player_is_shown_the_die_before_redoing_it():
    class Table(Scripted):
        def answer(self, question):
            prompts.append(question.prompt)
            return super().answer(question)

    prompts = []
    text = """
        scenario "S":
          sides us, germany
          turns 1
          state score: number = 0
          setup: set score to roll d6
          after roll(r):
            only if us agrees
            reroll r
          victory:
            draw otherwise
        """
    with rulebook(text) as own:
        own.start("S", Table(dice=[2], answers=[False]))
    assert prompts[-1] == "Use S on the roll of d6, which shows 2?"
