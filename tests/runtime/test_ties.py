"""Nobody is asked to order rules whose order cannot matter."""

import itertools
import os
import random
import textwrap

import pytest
from support.saved import rulebook

from hon_dsl.runtime.table import Omniscient

TEXT = """
kind soldier is unit:
  pace: number = 0
  wounds: number = 0, at least 0
state a: number = 1
state b: number = 1
state log: list of number = []
value level: number = a
event ring
event knock:
  add 1 to b
event bang:
  only if a == 1
ability "Keen":
  modify level:
    add 5
rule "Echo":
  after knock:
    set a to 7
ability "One":
  borne by soldier
  after ring:
{one}
ability "Two":
  borne by soldier
  after ring:
{two}
{more}
scenario "Yard":
  sides us, germany
  turns 1
  {uses}
  map:
    row "A"
    place x: soldier "X" at (1, 1), side us, with "One"
    place y: soldier "Y" at (3, 3), side us, with "Two"
  victory:
    draw otherwise
"""


class Noting:
    def __init__(self, picks=()):
        self.picks, self.orders = iter(picks), []

    def answer(self, question):
        if question.kind != "order":
            return question.options[0]
        self.orders.append(sorted(each.name for each in question.options))
        return question.options[next(self.picks, 0) % len(question.options)]


class Forcing(Noting, Omniscient):
    pass


def ring(one, two, uses="", more="", has_three=False):
    """The questions that a player gets, and whether every order would have led to one game."""
    steps = {name: textwrap.indent(it, "    ") for name, it in (("one", one), ("two", two))}
    text = TEXT.format(**steps, uses=uses and f"uses rule {uses}", more=more)
    with rulebook(
        text.replace('with "One"', 'with "One", with "Three"') if has_three else text
    ) as rules:
        views = []
        for table in (asked := Noting(), *map(Forcing, itertools.product(range(3), repeat=2))):
            game = rules.start("Yard", table, {"terrain": []})
            game.happen("ring")
            rules.verify(game.record())
            views.append(game.view() | {"messages": sorted(game.messages)})
            for piece in views[-1]["pieces"]:
                piece["bears"].sort(key=lambda it: it["name"])
            game.apply(game.action("end_phase"))
            views[-1]["later"] = game.view()["state"]
        return asked.orders, all(each == views[0] for each in views)


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("set a to 2", "set b to 3"),
        ("add 2 to a", "subtract b from a"),
        ("set a to 2", "set a to 2"),
        ("set self.pace to 1", "set self.pace to 2"),
        ("add 1 to self.wounds", "for each u in every soldier:\n  add 2 to u.wounds"),
        ('tell "One."', 'tell "Two."'),
        ("set a to roll d6", "set b to roll d6"),
        ("knock()", "add 1 to a"),
        ("discard(self)", "discard(self)"),
        ('grant "Keen" to self', "set b to a"),
        ("if self.side agrees:\n  set a to 2", "set b to 3"),
    ],
)
def test_nobody_is_asked(one, two):
    assert ring(one, two) == ([], True)


@pytest.mark.parametrize(
    ("one", "two", "uses"),
    [
        ("set a to 2", "set a to 3", ""),
        ("set a to 2", "set b to a", ""),
        ("add 1 to a", "set b to level", ""),
        ("add 1 to log", "add 2 to log", ""),
        ("set a to 2", "only if a == 1\nset b to 5", ""),
        ("set a to 2", "if can bang():\n  set b to 5", ""),
        ("set a to 2 until end of turn", "set a to 3", ""),
        ("add 1 to self.wounds", "for each u in every soldier:\n  subtract 1 from u.wounds", ""),
        ("knock()", "add 1 to a", '"Echo"'),
        ("discard(self)", "set a to count(every soldier)", ""),
        ("place self at (7, 7)", "set a to max(distance(self, u) for u in every soldier)", ""),
        ('grant "Keen" to self', "set b to level", ""),
        ('for each u in every soldier:\n  revoke "Two" from u', "set b to 5", ""),
        ('create soldier "Z"', "set a to count(every soldier)", ""),
    ],
)
def test_the_side_with_the_initiative_is_asked_where_it_matters(one, two, uses):
    assert ring(one, two, uses) == ([["One", "Two"]], False)


def test_a_player_may_want_to_see_a_die_first():
    assert ring("if self.side agrees:\n  set a to 2", "set b to roll d6")[0] == [["One", "Two"]]


THIRD = 'rule "{name}":\n  always\n  after ring:\n    {steps}\n'


def test_one_that_is_apart_from_the_rest_is_left_out_of_the_question():
    steps = {"P": "set a to 2", "Q": "add 1 to log", "R": "set a to 3"}
    more = "".join(THIRD.format(name=name, steps=it) for name, it in steps.items())
    assert ring("add 1 to b", "add 1 to b", more=more) == ([["P", "R"]], False)


def test_the_order_matters_if_one_lets_a_third_go_before_the_other():
    steps = {"P": "set a to 2", "Q": "set b to 3", "R": "only if a == 2\n    set b to 4"}
    more = "".join(THIRD.format(name=name, steps=it) for name, it in steps.items())
    orders, is_the_same = ring('tell "One."', 'tell "Two."', more=more)
    assert (orders[0], is_the_same) == (["P", "Q"], False)


GUARDS = ["", "", "", "only if a == 1", "only if b > 1", "only if level > 4", "only if can bang()"]
STEPS = [
    *("set a to 2", "set a to b", "add 1 to a", "add 2 to b", "subtract 1 from b", "add a to log"),
    *("set a to 2 until end of setup phase", "add 3 to b until end of setup phase", "knock()"),
    *("set b to level", "bang()", "set self.pace to a", "add self.pace to b", "discard(self)"),
    *("add 1 to self.wounds", "subtract 1 from self.wounds", "place self at (5, 5)"),
    *('grant "Keen" to self', 'revoke "Keen" from self', 'tell "Now."', "set b to roll d6"),
    'for each u in every soldier where u has "Keen":\n  add 1 to u.wounds',
    "for each u in every soldier:\n  subtract 1 from u.wounds",
    "for each u in every soldier:\n  set u.pace to distance(u, self)",
    "set self.pace to count(pieces_at((5, 5)))",
    "if self.on_board:\n  add 1 to self.pace",
]


@pytest.mark.parametrize("batch", range(int(os.environ.get("HON_TIES", "3"))))
def test_whenever_nobody_is_asked_every_order_gives_the_same_game(batch):
    chance, spared = random.Random(batch), 0

    def clause():
        return "\n".join(
            [chance.choice(GUARDS), *chance.sample(STEPS, chance.randint(1, 2))]
        ).strip()

    for _ in range(30):
        third = textwrap.indent(clause(), "    ")
        more = f'ability "Three":\n  borne by soldier\n  after ring:\n{third}\n'
        pack = clause(), clause(), chance.choice(["", '"Echo"']), more, chance.random() < 0.5
        orders, is_the_same = ring(*pack)
        assert orders or is_the_same, pack
        spared += not orders
    assert spared >= 5
