"""Decks of cards, and which of them each side of a scenario has."""

from hon_dsl.diagnostics import Note, codes, listing
from hon_dsl.model.namespace import nearest
from hon_dsl.model.placement import check_notes
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Deck, Definition
from hon_dsl.model.words import side_called
from hon_dsl.syntax import ast

_LARGEST_DECK = 1_000


def check_decks(scope: Scope) -> None:
    firsts: dict[str, ast.Word] = {}
    for deck in scope.pack.decks:
        check_notes(scope, deck.node.body, "deck")
        for side in deck.node.sides or ():
            scope.check_plain(side)
            _check_is_first(scope, side, firsts)
        _read_cards(scope, deck)


def _check_is_first(scope: Scope, side: ast.Word, firsts: dict[str, ast.Word]) -> None:
    if (first := firsts.setdefault(side.text, side)) is not side:
        message, advice = f"`{side.text}` has a deck already.", "Give a side one deck."
        note = Note(first.span, "The first is here.")
        scope.report(codes.DUPLICATE_NAME, side, message, advice, note)


def _read_cards(scope: Scope, deck: Deck) -> None:
    lines = ast.only(ast.DeckCard, deck.node.body)
    firsts: dict[Definition, ast.DeckCard] = {}
    for line in lines:
        if line.copies and line.copies.value < 1:
            message = "There must be one or more of it."
            scope.report(codes.OUT_OF_RANGE, line.copies, message, "Remove the line.")
        if not (card := scope.names.definition(scope.pack, line.name, "card")):
            continue
        if (first := firsts.setdefault(card, line)) is not line:
            scope.names.report_duplicate(f"The {card}", line, first.span)
        deck.cards[card] = line.copies.value if line.copies else 1
    if sum(deck.cards.values()) > _LARGEST_DECK:
        message = f"A deck has {_LARGEST_DECK:,} cards at most."
        scope.report(codes.LIMIT, deck.span, message, "Check its `x` counts.")
    elif not lines and not ast.only(ast.Broken, deck.node.body):
        advice = 'List them below it, like `card "Fog" x2`.'
        scope.report(codes.MISSING, deck.span, "This deck has no cards.", advice)


def deal_decks(scope: Scope, scenario: Definition, lines: list[ast.SideDeck]) -> None:
    chosen: dict[str, Deck | None] = {}
    firsts: dict[str, ast.Word] = {}
    for line in lines:
        check_notes(scope, line.body, "deck")
        deck = scope.names.resolve(scope.pack, line.name, scope.names.decks)
        for word in line.sides:
            side_called(scope, word)
            _check_is_first(scope, word, firsts)
            chosen[word.text] = deck
    for side in scenario.sides:
        if deck := chosen[side] if side in chosen else _usual_deck(scope, scenario, side):
            scenario.decks[side] = deck


def _usual_deck(scope: Scope, scenario: Definition, side: str) -> Deck | None:
    packs = (scope.pack, *scope.pack.sees)
    offered = {pack: it for pack in packs for it in pack.decks if side in it.sides}
    found = nearest([*offered.items()], scope.pack)
    if len(found) > 1:
        choices = listing((f"the {deck} of {pack}" for pack, deck in found), "or")
        pack, deck = found[0]
        scope.report(
            codes.AMBIGUOUS_NAME,
            scenario.sides[side].span or scenario.span,
            f"`{side}` could have {choices}.",
            f"Say which, on a line like `deck {pack}.{deck.span.text} for {side}`.",
        )
    return found[0][1] if found else None
