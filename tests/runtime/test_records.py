import copy
import json

import pytest
from support import rulebook, skirmish
from support.saved import through_a_language_of_floats, through_javascript, through_php

from hon_dsl.runtime import Name, RecordError, Seeded
from hon_dsl.runtime.records.format import sealed


@pytest.fixture
def record(rules):
    game = skirmish.start(rules)
    game.apply(game.actions()[0])
    game.happen("hit", game.piece("Ranger"))
    game.report(fled=False)
    return json.loads(json.dumps(game.record()))


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_game_replays_to_the_same_state_with_no_inputs_but_the_record(rules, seed):
    game = skirmish.play_out(skirmish.start(rules, Seeded(seed)), seed)
    again = rules.replay(json.dumps(game.record()), Seeded(99))
    assert again.view() == game.view()
    assert again.record() == game.record()


def test_a_replayed_game_goes_on_as_the_first_would_have(rules):
    game = skirmish.start(rules, Seeded(3))
    game.apply(game.actions()[0])
    again = rules.replay(game.record(), Seeded(3), skirmish.inputs()["values"])
    assert skirmish.play_out(again, 1).record() == skirmish.play_out(game, 1).record()


def _set(path, value):
    def damage(record):
        *parents, last = path
        holder = record
        for key in parents:
            holder = holder[key]
        holder[last] = value
        return record

    return damage


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda record: json.dumps(record)[:-9], "not JSON"),
        (lambda record: [record], "not the record of a game"),
        (_set(["version"], 3), "format version 3"),
        (_set(["steps"], 3), '"steps" is missing'),
        (_set(["steps", 1], "x"), "step 2 is not a step"),
        (_set(["steps", 3, "answers"], [9]), "changed since it was saved"),
        (_set(["state", "clock", "turn"], 2), "changed since it was saved"),
        (_set(["view", "pieces", 0, "in_play"], 3), "changed since it was saved"),
        (_set(["scenario"], "Other"), "changed since it was saved"),
    ],
)
def test_a_damaged_record_gets_a_clear_error(rules, record, damage, complaint):
    assert rules.replay(record, Seeded()).record() == record
    with pytest.raises(RecordError, match=complaint):
        rules.replay(damage(record), Seeded())


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (_set(["steps", 3, "answers"], [9]), "at step 4.*9 is not from 1 to 6"),
        (_set(["steps", 3, "answers"], []), "at step 4.*no answer"),
        (_set(["steps", 3, "answers"], [1, 1]), "nothing asks for"),
        (_set(["steps", 3, "arguments"], [{"piece": 99}, None]), "at step 4"),
        (_set(["steps", 3, "action"], "dance"), "at step 4"),
        (_set(["steps", 3, "source"], {"bearer": [[]]}), "at step 4"),
        (_set(["steps", 3, "looked_up"], {}), "in_sight"),
        (_set(["steps", 4, "event"], "nothing"), "at step 5"),
        (lambda record: {**record, "steps": record["steps"][:3]}, "do not lead to the state"),
        (lambda record: {**record, "steps": record["steps"][1:]}, "starts once"),
        (_set(["inputs", "counters"], 3), "in its inputs"),
        (_set(["view", "pieces", 0, "in_play"], 3), r"saved \(pieces > .* > in_play\)"),
    ],
)
def test_verify_finds_a_forged_history(rules, record, damage, complaint):
    rules.verify(record)
    with pytest.raises(RecordError, match=complaint):
        rules.verify(sealed(damage(record)))


def _places(data, path=()):
    items = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, each in items:
        yield (*path, key)
        yield from _places(each, (*path, key))


@pytest.mark.filterwarnings("ignore::hon_dsl.runtime.RecordWarning")
@pytest.mark.parametrize("junk", [None, -7, "x", [[]], {"piece": 99}])
def test_a_forged_record_opens_or_is_refused_and_never_ends_in_a_traceback(rules, record, junk):
    refused = 0
    for path in _places(
        {it: record[it] for it in record if it not in ("view", "steps", "checksum")}
    ):
        try:
            game = rules.replay(sealed(_set(path, junk)(copy.deepcopy(record))), Seeded())
        except RecordError:
            refused += 1
        else:
            json.dumps([game.view(), game.view("us"), game.record(), str(game.clock)])
    assert refused > 50


def test_verify_says_where_a_corrected_rule_would_have_changed_the_game(record):
    with rulebook(skirmish.TEXT.replace("add 1 to shots", "add 2 to shots")) as corrected:
        assert corrected.replay(record, Seeded()).view() == record["view"]
        with pytest.raises(RecordError, match=r"\(state > Skirmish.shots\)"):
            corrected.verify(record)


@pytest.mark.parametrize("through", [through_javascript, through_a_language_of_floats, through_php])
def test_another_languages_json_does_no_damage(through):
    text = skirmish.TEXT + "event hoard:\n  set shots to 999999937 * 100000007\n"
    terrain = [{"kind": "terrain", "spaces": [[2.0, 2.0]]}]
    with rulebook(text) as rules:
        inputs = skirmish.inputs(terrain=terrain, unlisted={})
        game = rules.start("Duel", Seeded(), inputs)
        game.happen("hoard")
        again = rules.replay(through(game.record()), Seeded(), inputs["values"])
        assert again.view() == game.view()
        assert again.value("shots") == 999999937 * 100000007
        assert again.actions()


def test_inputs_given_as_the_games_own_values_replay(rules):
    inputs = skirmish.inputs()
    inputs["decks"] = {side: [Name("card", "Ace", "Skirmish")] * 9 for side in inputs["decks"]}
    game = rules.start(skirmish.start(rules).record()["scenario"], Seeded(), inputs)
    assert rules.replay(json.dumps(game.record()), Seeded()).view() == game.view()


def test_an_app_can_raise_the_built_in_events_and_they_replay(rules):
    game = skirmish.start(rules)
    game.happen("draw_card", "us")
    game.happen("discard_card", "us", "Ace")
    game.happen("take_card", "germany", "Ace")
    game.happen("copy_ability", "Calm", game.piece("Ranger"), game.piece("Jäger"))
    game.happen("discard", game.piece("Ranger"))
    view = rules.replay(game.record(), Seeded()).view()
    assert (view["cards"]["us"]["discards"], view["cards"]["germany"]["hand_size"]) == (["Ace"], 3)
    assert [each["name"] for each in view["pieces"][game.piece("Jäger").id - 1]["bears"]] == [
        "Calm"
    ]
    assert not game.piece("Ranger").in_play
