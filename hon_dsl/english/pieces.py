"""Descriptions of pieces, and of the abilities and options that they have."""

from hon_dsl.model.symbols import Attribute
from hon_dsl.syntax import ast

from .context import Context
from .names import a_noun, indefinite, spaced
from .phrases import Phrase, joined, listed, say
from .things import fixed, thing


def ability(context: Context, written: ast.AbilityRef | ast.Reference) -> Phrase:
    arguments = listed(thing(context, each) for each in written.arguments)
    copies = getattr(written, "copies", None)
    words = say(thing(context, written.name), say(" (", arguments, ")") if arguments else ())
    return say(words, f" ×{copies.value}" if copies else "")


def piece(context: Context, written: ast.Piece) -> Phrase:
    """Words such as `a bunker at (3, 4) (side: Germany), with Fortified`."""
    blueprint = context.model.blueprints[written]
    words = say(indefinite(blueprint.name) if written.counter else a_noun(blueprint.kind))
    if blueprint.settings:
        settings = (_setting(context, *each) for each in blueprint.settings.items())
        words = say(words, " (", joined("; ", settings), ")")
    if written.where:
        words = say(words, " at ", thing(context, written.where))
    if blueprint.bears:
        words = say(words, ", with ", listed(ability(context, each) for each in blueprint.bears))
    return words


def setting(attribute: Attribute, value: object) -> Phrase:
    """An attribute with a constant value, such as `reduced` or `suppressed: 2`."""
    name = spaced(attribute.word)
    return say(name) if value is True else say(f"{name}: ", fixed(value))


def _setting(context: Context, attribute: Attribute, value: ast.Expr) -> Phrase:
    if isinstance(value, ast.Boolean):
        return setting(attribute, value.value)
    lead = "" if attribute.key == "side" else f"{spaced(attribute.word)}: "
    return say(lead, thing(context, value))
