"""Changes what one side cannot know of a game, and nothing else."""

import copy
import random

from hon_dsl.runtime import Game

ON_A_TOKEN = ("order", "order_number")


def as_it_might_be(game: Game, side: str, chance: random.Random) -> Game:
    """A copy with the hidden faces shuffled among the enemy's pieces, and other cards dealt.

    Each side still has the same order tokens, since their numbers are called aloud.
    """
    twin = copy.deepcopy(game)
    for owner in (*(each for each in game.sides if each != side), "nobody"):
        pieces = [each for each in twin.pieces if each.side == owner]
        face_down = [each for each in pieces if not getattr(each, "revealed", True)]
        _shuffle([each for each in pieces if each.shows_token], ON_A_TOKEN, chance)
        _shuffle([each for each in face_down if each.kind == "mine"], ["face"], chance)
        for borne in (it for each in pieces for it in each.rule_instances if hasattr(it, "stock")):
            borne.stock = tuple(chance.sample(twin.value("directive_markers"), len(borne.stock)))
        _deal_again(twin, owner, chance)
    _hide_the_collaborator_again(twin, chance)
    return twin


def _hide_the_collaborator_again(game, chance):
    crowds = [it for it in game.pieces if it.word == "face_down_civilians" and not it.revealed]
    for rule in game._engine.in_force.all_instances():
        if getattr(rule, "hiding_place", None) in crowds:
            rule.hiding_place = chance.choice(crowds)


def _shuffle(pieces, fields, chance):
    faces = [{field: getattr(each, field) for field in fields} for each in pieces]
    chance.shuffle(faces)
    for piece, face in zip(pieces, faces, strict=True):
        for field, value in face.items():
            setattr(piece, field, value)


def _deal_again(game, owner, chance):
    cards = game._engine.cards
    held, unseen = len(cards.hand(owner)), [*cards.hand(owner), *cards.deck(owner)]
    chance.shuffle(unseen)
    cards.hands = {**cards.hands, owner: tuple(unseen[:held])}
    cards.decks = {**cards.decks, owner: tuple(unseen[held:])}
