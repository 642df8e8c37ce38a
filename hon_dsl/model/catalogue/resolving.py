"""Finds the item of a `recruit` line and the option that it plays as, or says what to write."""

from collections.abc import Iterable

from hon_dsl.diagnostics import Code, Edit, Fix, Note, codes, guess, listing
from hon_dsl.model.scope import Scope
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.runtime.names import matching
from hon_dsl.syntax import ast

from .finding import Place, items_called, line_for, narrowed
from .items import Item, items_seen_from

_MOST_SHOWN = 8
_MOST_GUESSES = 100


def item_for(scope: Scope, entry: ast.Entry, place: Place) -> Item | None:
    name, packs = entry.name, [scope.pack, *scope.pack.sees]
    if name.qualifier is not None:
        packs = list(filter(None, [scope.names.pack_called(scope.pack, name.qualifier)]))
    if not (items := items_called(name.text, packs)):
        _report_unknown(scope, entry, place)
        return None
    markers = entry.copies.value if entry.copies else None
    found = narrowed(items, place, markers, [each.text for each in entry.qualifiers])
    if len(found) == 1:
        scope.model.meanings[name] = found[0]
        return found[0]
    if found:
        message = f"{len(found)} tiles or options could be {name.span.text}."
        if len(sorts := {each.keyword for each in found}) == 1:
            message = f"{len(found)} {sorts.pop()}s could be {name.span.text}."
        _offer(scope, entry, place, found, codes.AMBIGUOUS_NAME, message)
    else:
        wanted = listing(each.span.text for each in entry.qualifiers)
        message = f"No {name.span.text} is from {wanted}."
        _offer(scope, entry, place, items, codes.UNKNOWN_NAME, message)
    return None


def spelling_of(item: Item, written: str) -> str:
    """The name or alias that was written, as the box spells it."""
    return matching(written, item.spellings, lambda it: (it,))[0]


def _offer(
    scope: Scope, entry: ast.Entry, place: Place, items: list[Item], code: Code, message: str
) -> None:
    shown = items[: _MOST_SHOWN if len(scope.model.diagnostics) < _MOST_GUESSES else 1]
    lines = [line_for(each, place, spelling_of(each, entry.name.text)) for each in shown]
    more = [f"one of {len(items) - len(shown)} more"] * (len(items) > len(shown))
    choices = [f"`{line}` ({_summary(it, place)})" for line, it in zip(lines, shown, strict=True)]
    last = (entry.qualifiers or (entry.copies or entry.name,))[-1]
    span = entry.span._replace(end=last.span.end)
    scope.names.report(
        code,
        span._replace(start=entry.name.span.start),
        message,
        f"Write {listing([*choices, *more], 'or')}.",
        fixes=tuple(Fix(f"Write `{line}`", (Edit(span, line),)) for line in lines),
    )


def _summary(item: Item, place: Place) -> str:
    price = "price unknown" if item.price is None else f"{item.price} points"
    nation = f", for `{item.box.nation}`" * (place.nation not in (None, item.box.nation))
    return f"{item.box.name}{nation}, {price}"


def _report_unknown(scope: Scope, entry: ast.Entry, place: Place) -> None:
    names, name = scope.names, entry.name
    if names.may_be_unread(scope.pack, name.text):
        names.failures += 1
        return
    advice = "Check its spelling, or write it out on a `tile`, `option` or `unit` line."
    fixes: tuple[Fix, ...] = ()
    if len(scope.model.diagnostics) < _MOST_GUESSES:
        if holder := names.library.pack_with_item(name.text, _names(scope.pack)):
            advice = f'The pack "{holder}" has that name. Add `requires "{holder}"` to the header.'
        else:
            nation, seen = place.nation, items_seen_from(scope.pack)
            own = [each.name for each in seen if each.box.nation == nation]
            question, fixes = guess(name.span, name.text, own, '"')
            if not question:
                question, fixes = guess(name.span, name.text, [it.name for it in seen], '"')
            advice = question or advice
    message = f'No box has a tile or option called "{name.text[:200]}".'
    names.report(codes.UNKNOWN_NAME, name, message, advice, fixes=fixes)


def _names(pack: Pack) -> Iterable[str]:
    return [each.name for each in (pack, *pack.sees)]


def option_for(scope: Scope, entry: ast.Entry, item: Item) -> Definition | None:
    """The option that has the item's effect, seen from the pack that recruits it."""
    names = scope.names
    options = names.definitions["option"]
    if item.plays_as is None:
        # An option of the same name in any other pack may be another thing altogether.
        homes = [it for it in (scope.pack, *scope.pack.sees) if it.name == item.box.pack]
        own = options.find(item.name, [scope.pack, *homes], exactly=True)
        return own[0][1] if own else None
    wanted = ast.String(entry.name.span, item.plays_as)
    if found := names.search(scope.pack, wanted, [options]):
        return names.the_one(wanted, found)
    holder = names.library.pack_that_declares(item.plays_as)
    message = f'The {item} plays as "{item.plays_as}", and this pack sees no such option.'
    advice = "Declare that option, or correct the `plays as` line."
    notes = [Note(item.span, f"The {item} is here.")]
    if holder and holder not in _names(scope.pack):
        message = (
            f'The rule for the {item} is in the pack "{holder}", which yours does not require.'
        )
        advice, notes = f'Add `requires "{holder}"` to the header.', []
    if not names.may_be_unread(scope.pack, item.plays_as):
        scope.report(codes.UNKNOWN_NAME, entry.name, message, advice, *notes)
    return None
