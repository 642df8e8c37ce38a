"""A word in its author's own phrase. A label is only ever quoted, and a `reads` only filled in."""

from collections.abc import Mapping, Sequence

from hon_dsl.model.model import BLANK
from hon_dsl.model.symbols import Attribute, Definition, Event, Routine, Symbol, notes
from hon_dsl.syntax import ast

from . import built_in
from .context import Context, NotSimpleError
from .names import spaced
from .phrases import Mention, Phrase, listed, plain, say

_LONGEST_PHRASE = 1_000


def phrases_of(symbol: Symbol) -> Sequence[str]:
    """Its `reads` phrase, and then the denial if there is one."""
    if symbol.pack:
        return notes(symbol.body, "reads")
    if isinstance(symbol, Attribute):
        return built_in.ATTRIBUTES.get(symbol.word, ())
    return (built_in.EVENTS if isinstance(symbol, Event) else built_in.VALUES).get(symbol.word, ())


def filled(
    context: Context, template: str, given: Mapping[str, Phrase], symbol: Symbol | None = None
) -> Phrase:
    """The phrase with its blanks filled in. Its longest run of words links to the symbol."""
    pieces = BLANK.split(" ".join(template.split()))
    longest = max(pieces[::2], key=len)
    said: list[str | Mention | Phrase] = []
    for index, piece in enumerate(pieces):
        if index % 2:
            said.append(given.get(piece.lower()) or _home(context, symbol).text(f"{{{piece}}}"))
        else:
            is_linked = piece is longest and piece.strip()
            said.append(Mention(piece, symbol) if is_linked and symbol and symbol.pack else piece)
    # A phrase that repeats a blank would double at each level of a nested call.
    if len(plain(words := say(*said))) > _LONGEST_PHRASE:
        raise NotSimpleError
    return words


def _home(context: Context, symbol: Symbol | None) -> Context:
    """A word's own constants fill its blanks, wherever it is used."""
    owner = getattr(symbol, "owner", None)
    part = owner.parts[0] if isinstance(owner, Definition) else None
    if not (symbol and symbol.pack) or (context.part and context.part.definition is owner):
        return context
    return Context(context.model, symbol.pack, part)


def quoted(context: Context, symbol: Symbol) -> Phrase:
    """Its label in quotes, or its name if it has no label."""
    label = None if isinstance(symbol, Attribute) else getattr(symbol.node, "label", None)
    text = _home(context, symbol).text(label.text) if label else spaced(symbol.word)
    owner = getattr(symbol, "owner", None)
    is_campaign = context.part and context.part.definition.kind == "campaign"
    is_of_a_game = is_campaign and isinstance(owner, Definition) and owner.kind == "scenario"
    if owner and is_of_a_game and not isinstance(symbol.node, ast.Input):
        return say("“", text, "” in ", Mention(owner.name, owner))
    return say("“", text, "”")


def noun_phrase(context: Context, symbol: Symbol, given: Mapping[str, Phrase]) -> Phrase:
    if written := phrases_of(symbol):
        return filled(context, written[0], given, symbol)
    link = " of " if len(given) == 1 else " for "
    return say(quoted(context, symbol), say(link, listed(given.values())) if given else ())


def statement(
    context: Context, symbol: Symbol, given: Mapping[str, Phrase], *, holds: bool = True
) -> Phrase:
    """That a yes/no word is true, or that an event happens."""
    written = phrases_of(symbol)
    if written and (holds or written[1:]):
        return filled(context, written[not holds], given, symbol)
    if written:
        return say("it is not true that ", filled(context, written[0], given, symbol))
    name, denial = quoted(context, symbol), "" if holds else "not "
    if isinstance(symbol, Attribute):
        return say(given["it"], f" is {denial}", name)
    verb = ("happens" if holds else "does not happen") if isinstance(symbol, Event) else ""
    for_them = say(" for ", listed(given.values())) if given else ()
    return say(name, " ", verb or f"is {denial}true", for_them)


def is_spoken(routine: Routine, parameter: Symbol) -> bool:
    """Whether the routine's phrase has a place for that parameter."""
    written = phrases_of(routine)
    return not written or f"{{{parameter.word}}}" in written[0].lower()
