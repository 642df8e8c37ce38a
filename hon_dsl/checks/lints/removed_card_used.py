from collections.abc import Iterator

from hon_dsl.checks.queries import nonempty_parts, setup_steps
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack, Part, notes
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

CODE = Code(
    "removed-card-used",
    "warning",
    "A card is set aside after it has been removed from every deck.",
    """
    Players follow the set-up from top to bottom, so by then the card is back in the box, alone or
    with its whole class. Set it aside first. Removing a card and later handing it out with
    `take_card` is fine.
    """,
    bad="""
    card "Barrage":
      class "Artillery"

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        remove all "Artillery" cards from both decks
        set aside "Barrage"
      victory:
        draw otherwise
    """,
    good="""
    card "Barrage":
      class "Artillery"

    scenario "The Ford":
      sides us, germany
      turns 4
      setup:
        set aside "Barrage"
        remove all "Artillery" cards from both decks
      victory:
        draw otherwise
    """,
)

_MOST_SIDES = 10

_Removals = dict[Definition | str, dict[str, ast.Node]]
"""The step that takes each card, or class of cards, from the deck of each side or of `both`."""


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    classes: dict[Definition, list[str]] = {}
    for part in nonempty_parts(pack):
        removals: _Removals = {}
        for step in setup_steps(part.node):
            _record(model, step, removals)
            for name in step.cards if isinstance(step, ast.SetAside) and removals else ():
                if not isinstance(card := model.meanings.get(name), Definition):
                    continue
                if card not in classes:
                    classes[card] = [loosely(each) for each in notes(card.body, "class")[:10]]
                if removal := _from_every_deck(part, [card, *classes[card]], removals):
                    yield Diagnostic(
                        CODE,
                        name.span,
                        f"The {card} is set aside, but no deck holds it by now.",
                        "Move this line above the one that removes it.",
                        (Note(removal.span, "It is removed here."),),
                    )


def _record(model: Model, step: ast.Node, removals: _Removals) -> None:
    if not isinstance(step, ast.Remove | ast.RemoveClasses) or not step.deck:
        return
    removed = (
        [loosely(each.text) for each in step.classes]
        if isinstance(step, ast.RemoveClasses)
        else [it for each in step.items if isinstance(it := model.meanings.get(each), Definition)]
    )
    for each in removed if isinstance(step.source, ast.Word) else ():
        removals.setdefault(each, {}).setdefault(step.source.span.text.lower(), step)


def _from_every_deck(
    part: Part, keys: list[Definition | str], removals: _Removals
) -> ast.Node | None:
    def removal(side: str) -> ast.Node | None:
        return next(filter(None, (removals.get(key, {}).get(side) for key in keys)), None)

    sides = part.definition.sides
    if 0 < len(sides) <= _MOST_SIDES and all(map(removal, sides)):
        return removal(next(iter(sides)))
    return removal("both")
