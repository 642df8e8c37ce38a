"""An app that uses what is new in the public API. It runs in the folder of this file."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import hon_dsl
from hon_dsl.runtime import (
    LATER,
    Game,
    InputError,
    InputProblem,
    Question,
    RecordWarning,
    Rulebook,
    Scripted,
    Seeded,
    Stage,
    UnansweredError,
    WantedInput,
)

PACKS = Path(__file__).with_name("packs")


def played(game: Game) -> Game:
    while game.result is None:
        game.apply(game.action("end_phase"))
    return game


def games_to_keep() -> Iterator[tuple[str, Game]]:
    """Each with its pack."""
    with hon_dsl.check(PACKS / "toll.hon").rulebook() as rules:
        campaign = rules.campaign("To Market")
        inputs = {"terrain": [], "values": {"road": [[1, 1]]}}
        for answers in ([False] * 3, [2]):
            game = played(campaign.start_next(Scripted(answers=answers), inputs))
            campaign.finish(game)
            yield "toll.hon", game
    with hon_dsl.check(PACKS / "cardboard.hon").rulebook() as rules:
        yield "cardboard.hon", rules.start("The Yard", Seeded(1))


class Away:
    def answer(self, _question: Question) -> object:
        return LATER


def wanted(rules: Rulebook) -> list[WantedInput]:
    problems: tuple[InputProblem, ...] = ()
    try:
        rules.campaign("To Market").start_next(Away())
    except InputError as error:
        problems = error.problems
    return [each for problem in problems if problem.is_missing for each in problem.inputs]


def referee(rules: Rulebook) -> None:
    """It never blocks, and keeps nothing between two clicks but the campaign's record."""
    [terrain] = wanted(rules)
    assert (terrain.path, terrain.type) == (("terrain",), "list of counter") and terrain.purpose
    inputs = {"terrain": [], "decks": {"us": ["Smoke Screen"]}, "undeclared": []}
    campaign = rules.campaign("To Market")
    game = campaign.start_next(Away(), inputs)
    assert "Smoke Screen" in [each.name for each in game.without_effect]
    has_hesitated = False
    while not game.result:
        if not game.pending:
            stage: Stage = game.choose()
            assert stage.asks == "action" and "end_phase" in stage.options
            action = stage.pick("end_phase").action
            assert action
            game.apply(action)
        elif has_hesitated:
            game.answer(game.pending.options[0])
        else:
            game.take_back()
            has_hesitated = True
        campaign = rules.resume(campaign.record(), Away(), counters={})
        assert campaign.game and not campaign.game.unrecovered
        game = campaign.game
    rules.verify(game.record())
    campaign.finish(game)
    try:
        campaign.start_next(Away(), inputs)
    except UnansweredError as error:
        campaign.answer(error.question.options[-1])
    assert not campaign.game and campaign.start_next(Away(), inputs)


def week(rules: Rulebook) -> None:
    campaign = rules.campaign("The Week")
    while campaign.next_scenario:
        game = campaign.start_next(Scripted(), {"terrain": []})
        game.report(**{"lost.us": 0, "lost.germany": 1})
        campaign.finish(played(game))
    assert campaign.states == {
        "points.us": 5,
        "points.germany": 0,
        "losses.us": 0,
        "losses.germany": 2,
    }
    assert campaign.result and campaign.result.sides == ("us",)
    assert campaign.result.scores == (("total", 5),)


def yard(rules: Rulebook) -> None:
    def movements(game: Game) -> list[int]:
        return [each.printed_movement for each in game.pieces if each.name == "Pickets"]

    game = rules.start("The Yard", Seeded(1))
    assert movements(game) == [3, 2] and game.piece("Barn").strength == 3
    inputs = {"counters": {"Pickets": {"printed_movement": 5}}, "open_tiles": ["Yard"]}
    game = rules.start("The Yard", Seeded(1), inputs)
    assert movements(game) == [5, 5] and "Barn" not in [each.name for each in game.pieces]


def main() -> None:
    warnings.simplefilter("error", RecordWarning)
    with hon_dsl.check(PACKS / "toll.hon").rulebook() as rules:
        referee(rules)
    with hon_dsl.check(PACKS / "week.hon").rulebook() as rules:
        week(rules)
    with hon_dsl.check(PACKS / "cardboard.hon").rulebook() as rules:
        yard(rules)
    bridge, market, _ = (game for _, game in games_to_keep())
    assert (bridge.value("road"), bridge.value("taken")) == (((1, 1),), 12)
    assert [each.price for each in bridge.pieces] == [46, 0, -1, 0]
    assert market.result and market.result.winner == "us"


if __name__ == "__main__":
    main()
