"""Games that release 0.1 saved: every scenario and phase, with cards and timed changes."""

import copy
import json
import lzma
import random
from pathlib import Path

import pytest
from support import ROOT, rulebook
from support.artwork import OPEN_GROUND
from support.books import INPUTS
from support.saved import play_out, through_javascript

import hon_dsl
from hon_dsl.runtime import RecordError, RecordWarning, Seeded
from hon_dsl.runtime.records import history
from hon_dsl.runtime.records.views import way_to_difference
from hon_rules import RULES

GAMES = json.loads(lzma.decompress(Path(__file__).with_name("games-of-0.1.json.xz").read_bytes()))
AUTHORS = json.loads(Path(__file__).with_name("an-authors-game-0.1.json").read_bytes())
MOMENTS = [*(f"end of {it} phase" for it in ("order", "activation", "supply")), "end of turn"]


@pytest.fixture(params=["as the rules are", "once no history replays"])
def either_way(request, monkeypatch):
    if request.param == "once no history replays":

        def refuse(*_):
            raise RecordError("A rule has been corrected.")

        monkeypatch.setattr(history, "replayed", refuse)


def games_of(scenario):
    return [each for each in GAMES if each["record"]["scenario"] == scenario]


@pytest.mark.parametrize("scenario", INPUTS)
def test_every_phase_was_recorded_and_cards_were_played(scenario):
    views = [each["record"]["view"] for each in games_of(scenario)]
    assert {each["phase"] for each in views} == {"setup", "order", "activation", "supply"}
    assert any(each["result"] for each in views)
    assert any(cards["discards"] for each in views for cards in each["cards"].values())


@pytest.mark.parametrize("scenario", INPUTS)
def test_each_opens_as_it_was_saved_and_its_timed_changes_end_on_time(scenario, either_way):
    for saved in games_of(scenario):
        game = RULES.replay(saved["record"], Seeded())
        expected = saved["record"]["view"]
        assert game.unrecovered == ()
        assert game.view()["messages"] == expected["messages"]
        assert way_to_difference(expected, game.view()) is None
        game = RULES.replay(game.record(), Seeded())
        for moment in MOMENTS:
            game._engine.expire(moment)
            expected = saved["as_changes_end"].get(moment, expected)
            assert way_to_difference(expected, game.view()) is None, moment
            for then, now in zip(expected["pieces"], game.view()["pieces"], strict=False):
                lapsed = {
                    it["name"] for it in saved["record"]["view"]["pieces"][then["id"] - 1]["bears"]
                }
                lapsed -= {it["name"] for it in then["bears"]}
                assert lapsed.isdisjoint(it["name"] for it in now["bears"]), moment


@pytest.mark.parametrize("scenario", INPUTS)
def test_each_can_be_played_to_a_result(scenario, either_way):
    for number, saved in enumerate(games_of(scenario)):
        game = RULES.replay(
            saved["record"], Seeded(number), INPUTS[scenario]["values"] | OPEN_GROUND
        )
        assert play_out(game, random.Random(number), brisk=True).result


def authors_game(text=AUTHORS["text"], record=AUTHORS["record"], **options):
    with rulebook(text) as rules:
        return rules.replay(copy.deepcopy(record), Seeded(), **options)


def ends_the_turn(game):
    while game.clock.turn == 1:
        game.apply(game.action("end_phase"))
    return game.value("alarm"), game.piece("Scout").pace, game.view()["pieces"][0]["bears"]


def test_an_authors_timed_changes_are_recovered_from_the_history():
    game = authors_game()
    assert (game.value("alarm"), game.piece("Scout").pace, game.unrecovered) == (True, 5, ())
    assert ends_the_turn(game) == (False, 3, [])


def test_they_are_also_recovered_where_a_correction_has_changed_the_history():
    with pytest.warns(RecordWarning, match='any timed change of "Patrol"'):
        game = authors_game(AUTHORS["text"].replace("add 1 to rushes", "add 7 to rushes"))
    assert game.view() == AUTHORS["record"]["view"]
    assert ends_the_turn(game) == (False, 3, [])


def test_what_cannot_be_recovered_is_said_and_the_view_opens():
    text = AUTHORS["text"].replace("action rush", "action dash").replace("rushes", "dashes")
    with pytest.warns(RecordWarning):
        game = authors_game(text)
    assert game.unrecovered == (
        'any timed change of "Patrol" that was still to end: it may now last for good',
        "the state Patrol.rushes",
    )
    assert game.view()["pieces"] == AUTHORS["record"]["view"]["pieces"]


def test_floats_that_another_language_has_dropped_are_no_damage(either_way, recwarn):
    assert "2.0" in json.dumps(AUTHORS["record"])
    assert authors_game(record=through_javascript(AUTHORS["record"])).value("alarm")


def test_a_view_that_has_been_tampered_with_is_damage(either_way):
    record = copy.deepcopy(AUTHORS["record"])
    record["view"]["pieces"][0]["attributes"]["pace"] = 9
    with pytest.raises(RecordError, match="changed since it was saved"):
        authors_game(record=record)


def test_the_history_of_a_pack_that_is_as_it_was_can_be_verified():
    folder = ROOT / "tests" / "compatibility" / "0.1"
    with hon_dsl.check(folder / "packs" / "ferry").rulebook() as rules:
        record = json.loads((folder / "records" / "ferry" / "the-crossing.json").read_bytes())
        rules.verify(record)
        assert record["rules"]["Ferry"] == rules.replay(record, Seeded()).record()["rules"]["Ferry"]
