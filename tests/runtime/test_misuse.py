"""What an app gets for the slips that are easy to make."""

import copy

import pytest
from support import skirmish

from hon_dsl.runtime import FactError, InputError, RefusedError, Seeded


def test_a_copy_takes_the_actions_of_its_original_and_another_game_does_not(rules):
    game = skirmish.start(rules)
    action, ahead = game.actions()[0], copy.deepcopy(game)
    assert ahead.why(action).result
    ahead.apply(action)
    assert game.value("shots") == 0
    game.apply(action)
    assert ahead.record() == game.record()
    with pytest.raises(RefusedError, match="not an action of this game"):
        skirmish.start(rules).apply(action)


@pytest.mark.parametrize(
    "slip",
    [
        lambda rules, _: rules.start("Duel", None, skirmish.inputs()),
        lambda rules, _: rules.start("Duel", Seeded, skirmish.inputs()),
        lambda rules, _: rules.start(None, Seeded()),
        lambda rules, _: rules.judge(3),
        lambda rules, game: rules.replay(game.record(), None),
        lambda rules, game: rules.replay(game.record(), Seeded(), 3),
        lambda _, game: setattr(game, "table", 3),
        lambda _, game: game.apply("fire"),
        lambda _, game: game.actions(3),
        lambda _, game: game.view(1),
        lambda _, game: game.action(None),
        lambda _, game: game.happen(None),
        lambda _, game: game.value(None),
        lambda _, game: game.why(None),
    ],
)
def test_an_argument_of_the_wrong_type_is_a_type_error(rules, slip):
    with pytest.raises(TypeError, match=r"not (None|\d|<class)|takes an Action"):
        slip(rules, skirmish.start(rules))


def test_the_board_takes_a_position_as_a_view_gives_it(rules):
    board = skirmish.start(rules).board
    assert list(map(board.on_map, ([1, 1], (1.5, 1.5), [9, 1], None))) == [True, True, False, False]


def test_a_message_blames_what_is_wrong(rules):
    with pytest.raises(InputError, match=r'functions\["zz"\] is not an input'):
        rules.replay(skirmish.start(rules).record(), Seeded(), functions={"zz": len})
    with pytest.raises(FactError, match="fled cannot be the str 'yes'"):
        rules.judge("Duel", survivors=0, fled="yes", loot=0)
    with pytest.raises(InputError, match="must be a list, each the name of a known card"):
        rules.start("Duel", Seeded(), skirmish.inputs(decks={"us": 3}))
