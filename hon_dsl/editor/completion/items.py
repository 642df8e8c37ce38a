"""What may be typed at the cursor."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from hon_dsl.diagnostics import Edit, Span
from hon_dsl.editor.buffers import Buffer, Buffers
from hon_dsl.editor.checking import Checker
from hon_dsl.editor.describing import heading
from hon_dsl.editor.mentions import Actions, Printed, fillers
from hon_dsl.model import Model, symbols
from hon_dsl.model.placement import may_start_line
from hon_dsl.model.types import Type
from hon_dsl.packs import UNNAMED
from hon_dsl.syntax import ast
from hon_dsl.syntax.building import quoted
from hon_dsl.syntax.recovery.sample_lines import SAMPLE_LINES

from .candidates import candidates, idle_keywords
from .cursor import Place, nodes_at
from .probe import PLACEHOLDER, Probe, probe

_ICONS: dict[type, Icon] = {
    symbols.Kind: Icon.Class,
    symbols.Terms: Icon.Enum,
    symbols.Term: Icon.EnumMember,
    symbols.Side: Icon.EnumMember,
    symbols.Event: Icon.Event,
    symbols.Routine: Icon.Function,
    symbols.Attribute: Icon.Field,
    symbols.Constant: Icon.Constant,
    symbols.Symbol: Icon.Variable,
    Actions: Icon.Method,
    Type: Icon.Class,
    str: Icon.Keyword,
}
_QUOTED = (symbols.Definition, symbols.Formation, symbols.MadeUp, Printed)
_STAGES = ("multiply", "divide", "at", "does not stack")
_IN_A_FORBID = ("only if", "let", "overrides", "text", "source", "erratum")


@dataclass(frozen=True)
class Offer:
    label: str
    detail: str = ""
    icon: Icon = Icon.Keyword
    thing: object = None
    model: Model | None = None


def offers(
    checker: Checker, buffers: Buffers, buffer: Buffer, offset: int
) -> tuple[Span, list[Offer]]:
    """What they replace, and the likeliest first."""
    source = buffer.source
    if blank := re.search(r"\{(\w*)$", source.text[max(0, offset - 200) : offset]):
        typed = Span(source, offset - len(blank[1]), offset)
        return typed, list(_between_braces(checker, buffers, buffer, typed.start - 1))
    found = probe(source, offset)
    if found is None:
        return Span(source, offset, offset), []
    names, idle = _tried(checker, buffers, buffer, found)
    keywords = [] if found.is_quoted else [it for it in _keywords(found) if it.label not in idle]
    ordered = [*names, *keywords] if found.line or "victory" in found.openers else keywords + names
    firsts: dict[str, Offer] = {}
    for each in ordered:
        firsts.setdefault(each.label, each)
    return found.typed, [it for it in firsts.values() if PLACEHOLDER not in it.label]


def as_item(buffers: Buffers, typed: Span, offer: Offer, rank: int) -> types.CompletionItem:
    # The editor filters by what has been typed, and that may open with a curly quote or none.
    opening = "" if re.match(r"\w|$", typed.text) else typed.text[0]
    return types.CompletionItem(
        offer.label,
        kind=buffers.capabilities.completion_kind(offer.icon),
        detail=offer.detail or None,
        sort_text=f"{rank:05}",
        filter_text=opening + offer.label.removeprefix('"'),
        text_edit=buffers.text_edit(Edit(typed, offer.label)),
    )


def _between_braces(checker: Checker, buffers: Buffers, buffer: Buffer, at: int) -> Iterator[Offer]:
    checked = checker.current(buffer.path, buffers.texts)
    if buffer.path in checked.files:
        pack, file = checked.files[buffer.path]
        place = Place(checked.model, pack, nodes_at(file, at))
        if isinstance(place.nodes[-1], ast.String):
            yield from _offered(place, fillers(place))


def _tried(
    checker: Checker, buffers: Buffers, buffer: Buffer, found: Probe
) -> tuple[list[Offer], tuple[str, ...]]:
    """The names that fit, and the keywords that do not."""
    if found.text is None:
        return [], ()
    checked = checker.trial(buffer.path, buffers.texts | {buffer.path: found.text})
    if buffer.path not in checked.files:
        return [], ()
    pack, file = checked.files[buffer.path]
    place = Place(checked.model, pack, nodes_at(file, found.typed.start))
    if place.inside(ast.Requires):
        others = (*checked.library.packs, *checked.library.spare)
        names = sorted({each.name for each in others} - {pack.name, UNNAMED})
        return [Offer(quoted(each), "pack", Icon.Module) for each in names], ()
    if len(place.nodes) < 3:
        return [], ()
    return list(_offered(place, candidates(place))), idle_keywords(place)


def _offered(place: Place, things: Iterable[object]) -> Iterator[Offer]:
    for thing in things:
        if isinstance(thing, str):
            yield Offer(thing)
            continue
        if isinstance(thing, _QUOTED):
            label = quoted(thing.name)
        else:
            label = thing.nodes[0].name.text if isinstance(thing, Actions) else str(thing)
        icon = next((it for sort, it in _ICONS.items() if isinstance(thing, sort)), Icon.Value)
        yield Offer(label, heading(thing), icon, thing, place.model)


def _keywords(found: Probe) -> Iterator[Offer]:
    for phrase in found.keywords():
        if found.line:
            yield Offer(phrase)
        elif _may_start_line(phrase, found.openers):
            yield Offer(phrase, SAMPLE_LINES.get(phrase.split()[0], ""))


def _may_start_line(phrase: str, openers: tuple[str, ...]) -> bool:
    """The grammar lets more stand in a block than the checker does."""
    block = openers[-1] if openers else ""
    if len(openers) == 1 and block in symbols.DEFINITION_KINDS:
        return may_start_line(phrase.split()[0], block)
    if block in ("forbid", "allow"):
        return phrase in _IN_A_FORBID
    if block == "modify":
        return phrase in (*_IN_A_FORBID, *_STAGES, "set", "add", "subtract")
    if phrase == "reads":
        return block in ("value", "event", "input", "kind", "terms", "action")
    return phrase not in (*_STAGES, "alias", "class")
