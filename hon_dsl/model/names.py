"""Which declaration a name means, seen from a pack."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar

from hon_dsl.diagnostics import Code, Diagnostic, Fix, Note, Span, codes, guess, listing
from hon_dsl.packs import Library
from hon_dsl.runtime.names import loosely, with_article
from hon_dsl.syntax import ast

from . import builtins
from .budget import Budget
from .model import Model
from .namespace import Namespace, nearest
from .symbols import (
    DEFINITION_KINDS,
    Attribute,
    Constant,
    Deck,
    Definition,
    Event,
    Face,
    Formation,
    MadeUp,
    Pack,
    Symbol,
)
from .types import WRITTEN, Type, as_kind, lineage

T = TypeVar("T")

# Looking for a close spelling is the slow part of a report.
_MOST_GUESSES = 100


class Names:
    def __init__(self, model: Model, library: Library) -> None:
        self.model = model
        self.library = library
        self.definitions: dict[str, Namespace[Definition]] = {
            it: Namespace(it) for it in DEFINITION_KINDS
        }
        self.classes: Namespace[str] = Namespace("class of cards")
        self.formations: Namespace[Formation] = Namespace("formation")
        self.decks: Namespace[Deck] = Namespace("deck")
        self.faces: Namespace[Face] = Namespace("face")
        self.made_up: Namespace[MadeUp] = Namespace("made-up counter")
        own_types = {each.word: each for each in (*builtins.KINDS, builtins.PHASE)}
        self.types: Namespace[Type] = Namespace("kind", {**WRITTEN, **own_types})
        self.values: Namespace[Symbol] = Namespace("value", builtins.VALUES)
        self.events: Namespace[Event] = Namespace("event", builtins.EVENTS)
        self.attributes: dict[Type, dict[str, list[Attribute]]] = {}
        self.actions: dict[str, list[tuple[Pack, ast.Action]]] = {}
        self.failures = 0
        """How often a name has failed to resolve, whether or not that was worth a report."""
        self.open_constants: list[Constant] = []
        """The constants that are being evaluated, outermost first."""
        self.budget = Budget()
        self.attribute_owners: dict[str, list[Type]] = {}
        self.rolling: dict[ast.Node, bool] = {}
        self.implications: dict[tuple[ast.Expr, bool], dict[tuple[Symbol, ...], Type]] = {}
        self._remembered: dict[Hashable, Any] = {}
        self._found: dict[object, list[tuple[Pack | None, Any]]] = {}
        self._excused: set[tuple[Pack, str]] = set()
        for attribute in builtins.ATTRIBUTES:
            self.add_attribute(attribute)

    def start_from(self, other: "Names") -> None:
        """Copies in all that the other's packs declare, so that adding more leaves it unchanged."""
        for own, theirs in zip(self._namespaces(), other._namespaces(), strict=True):
            own.start_from(theirs)
        self.attributes = {owner: _copied(it) for owner, it in other.attributes.items()}
        self.attribute_owners = _copied(other.attribute_owners)
        self.actions = _copied(other.actions)

    def _namespaces(self) -> list[Namespace[Any]]:
        words: list[Namespace[Any]] = [self.types, self.values, self.events]
        quoted: list[Namespace[Any]] = [self.classes, self.formations, self.decks, self.made_up]
        return [*self.definitions.values(), *quoted, self.faces, *words]

    def memoized(self, work_out: Callable[..., T], *arguments: Hashable) -> T:
        """Calls the function once for these arguments, and remembers its result."""
        if (key := (work_out, arguments)) not in self._remembered:
            self._remembered[key] = work_out(self, *arguments)
        found: T = self._remembered[key]
        return found

    def report(
        self,
        code: Code,
        at: ast.Node | Span,
        message: str,
        advice: str = "",
        *notes: Note,
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        span = at.span if isinstance(at, ast.Node) else at
        self.failures += 1
        self.budget.count_error(span)
        self.model.diagnostics.append(Diagnostic(code, span, message, advice, notes, fixes=fixes))

    def report_duplicate(self, what: str, at: ast.Node | Span, first: Span | None) -> None:
        notes = [Note(first, "The first is here.")] if first else []
        message = f"{what} is there twice." if first else f"{what} is built in."
        is_name = isinstance(at, ast.Word | ast.String) and not what.startswith("The army")
        advice = "Rename or remove this one." if is_name else "Merge the two, or remove this one."
        self.report(codes.DUPLICATE_NAME, at, message, advice, *notes)

    def excuse(self, pack: Pack, line: ast.Node) -> None:
        """Keeps the uses of a misplaced line's name from being reported as unknown too."""
        if isinstance(name := getattr(line, "name", None), ast.Word):
            self._excused.add((pack, name.text))

    def may_be_unread(self, pack: Pack, text: str) -> bool:
        """Whether a mistake that is already reported could be why this name is unknown."""
        if (pack, text) in self._excused:
            return True
        return any(each.may_hide(text) for each in (pack, *pack.sees))

    def report_unknown(
        self,
        pack: Pack,
        name: ast.Word | ast.String,
        noun: str,
        known: Iterable[str],
        advice: str = "",
    ) -> None:
        if self.may_be_unread(pack, name.text):
            self.failures += 1
            return
        quote = '"' if isinstance(name, ast.String) else "`"
        fixes: tuple[Fix, ...] = ()
        if len(self.model.diagnostics) < _MOST_GUESSES:
            holder = self.library.pack_that_declares(name.text)
            if (
                holder
                and pack.source.header is None
                and holder not in (it.name for it in pack.sees)
            ):
                advice = (
                    f'The pack "{holder}" has that name. To make this file part of that pack, '
                    "put both in one folder, with the header in pack.hon."
                )
            elif holder and holder not in (each.name for each in (pack, *pack.sees)):
                advice = (
                    f'The pack "{holder}" has that name. Add `requires "{holder}"` to the header.'
                )
            else:
                question, fixes = guess(name.span, name.text, known, quote)
                advice = question or advice
        message = f"There is no {noun} called {quote}{name.text[:200]}{quote}."
        advice = advice or "Check its spelling, or declare it."
        self.report(codes.UNKNOWN_NAME, name, message, advice, fixes=fixes)

    def report_misspelt(
        self, name: ast.Word, message: str, known: Iterable[str], advice: str
    ) -> None:
        """Reports an unknown word that no unreadable line could have declared."""
        is_worth_it = len(self.model.diagnostics) < _MOST_GUESSES
        question, fixes = guess(name.span, name.text, known if is_worth_it else ())
        self.report(codes.UNKNOWN_NAME, name, message, question or advice, fixes=fixes)

    def pack_called(self, pack: Pack, name: str) -> Pack | None:
        visible = (pack, *pack.sees)
        found = [it for it in visible if it.name == name]
        found = found or [it for it in visible if loosely(it.name) == loosely(name)]
        return found[0] if len(found) == 1 else None

    def search(
        self, pack: Pack, name: ast.Word | ast.String, spaces: Sequence[Namespace[T]]
    ) -> list[tuple[Pack | None, T]]:
        """The best matches for a name. There is one, unless it is unknown or ambiguous."""
        if isinstance(name, ast.Word) and name.pack is not None:
            return []
        # All names are declared before any is looked up, so an answer stays true.
        key = (pack, name.text, name.qualifier, type(name), *spaces)
        if (found := self._found.get(key)) is None:
            found = self._found[key] = self._search(pack, name, spaces)
        return found

    def _search(
        self, pack: Pack, name: ast.Word | ast.String, spaces: Sequence[Namespace[T]]
    ) -> list[tuple[Pack | None, T]]:
        packs = [pack, *pack.sees]
        if name.qualifier is not None:
            packs = list(filter(None, [self.pack_called(pack, name.qualifier)]))
        # A word is already in lower case, and has no looser spelling.
        for exactly in (True, False) if isinstance(name, ast.String) else (True,):
            found = [it for each in spaces for it in each.find(name.text, packs, exactly=exactly)]
            if found:
                return [*nearest(list(dict.fromkeys(found)), pack)]
        if name.qualifier is not None:
            # What a pack once declared may have moved to one that it requires.
            seen = [each for home in packs for each in home.sees]
            found = [it for each in spaces for it in each.find(name.text, seen, exactly=True)]
            return [*nearest(found, pack)] if found else []
        return [(None, each.built_in[name.text]) for each in spaces if name.text in each.built_in]

    def peek(self, pack: Pack, name: ast.Word | ast.String, *spaces: Namespace[T]) -> T | None:
        found = self.search(pack, name, spaces)
        return found[0][1] if found else None

    def resolve(
        self,
        pack: Pack,
        name: ast.Word | ast.String,
        *spaces: Namespace[T],
        advice: str = "",
        also: Iterable[str] = (),
    ) -> T | None:
        """Looks a name up, or reports it. `also` lists more words to suggest for a misspelling."""
        found = self.search(pack, name, spaces)
        if not found and name.qualifier is not None and not self.pack_called(pack, name.qualifier):
            wanted = ast.String(name.span, name.qualifier)
            known = (each.name for each in pack.sees)
            self.report_unknown(pack, wanted, "required pack", known, "Add it to `requires`.")
        elif not found:
            declared = (it for each in spaces for it in each.spellings([pack, *pack.sees]))
            noun = listing((each.noun for each in spaces), "or")
            advice = self._other_sort(pack, name) or advice
            self.report_unknown(pack, name, noun, chain(also, declared), advice)
        return self.the_one(name, found)

    def _other_sort(self, pack: Pack, name: ast.Word | ast.String) -> str:
        spaces: list[Namespace[Any]] = [self.values, self.events, self.types]
        if isinstance(name, ast.String):
            spaces = [*self.definitions.values(), self.classes, self.formations, self.decks]
        nouns = [each.noun for each in spaces if self.peek(pack, name, each)]
        return f"That is {with_article(nouns[0])}, which does not fit here." if nouns else ""

    def the_one(
        self, name: ast.Word | ast.String, found: Sequence[tuple[Pack | None, T]]
    ) -> T | None:
        if len(found) > 1:
            self._report_ambiguous(name, found)
        elif found:
            self.model.meanings[name] = found[0][1]
            return found[0][1]
        return None

    def _report_ambiguous(
        self, name: ast.Word | ast.String, found: Sequence[tuple[Pack | None, Any]]
    ) -> None:
        choices = [f"{item} of {pack}" for pack, item in found]
        (pack, one), (other_pack, other) = found[:2]
        if pack is not other_pack:
            advice = f"Say which: `{pack}.{name.span.text}`."
        elif getattr(one, "kind", "") != getattr(other, "kind", ""):
            advice = f"Say which: `{one.kind} {name.span.text}`."
        else:
            advice = "Spell it exactly as it is declared."
        notes = [Note(it.span, f"{it} is here.") for _, it in found if getattr(it, "span", None)]
        message = f"{name.span.text} could be {listing(choices, 'or')}."
        self.report(codes.AMBIGUOUS_NAME, name, message, advice, *notes)

    def definition(self, pack: Pack, name: ast.String, *kinds: str) -> Definition | None:
        return self.resolve(pack, name, *(self.definitions[kind] for kind in kinds))

    def add_attribute(self, attribute: Attribute) -> None:
        owned = self.attributes.setdefault(attribute.owner, {})
        owned.setdefault(attribute.word, []).append(attribute)
        self.attribute_owners.setdefault(attribute.word, []).append(attribute.owner)

    def attributes_of(self, pack: Pack, owner: Type, word: str | None = None) -> list[Attribute]:
        """The attributes of a type that the pack can see, with inherited ones last."""
        owners = lineage(owner)
        tables = [self.attributes[each] for each in owners if each in self.attributes]
        if word is not None:
            tables = [{word: table[word]} for table in tables if word in table]
        return [
            attribute
            for table in tables
            for same in table.values()
            for attribute in same
            if attribute.pack in (None, pack, *pack.sees)
        ]

    def attribute(self, pack: Pack, owner: Type, name: ast.Word) -> Attribute | None:
        found = [each for each in self.attributes_of(pack, owner, name.text) if not each.refines]
        if name.qualifier is not None:
            home = self.pack_called(pack, name.qualifier) if name.pack is None else None
            found = [each for each in found if home and each.pack is home]
        if found:
            declared = [(each.pack, each) for each in found if each.pack]
            return self.the_one(name, nearest(declared, pack) or [(None, found[0])])
        kind = as_kind(owner)
        if kind and any(each.damaged for each in kind.ancestry):
            self.failures += 1
            return None
        holders = self.memoized(_narrower_owners, name.text).get(owner)
        if holders:
            self.report(
                codes.TYPE_MISMATCH,
                name,
                f"Not every {owner} has `{name.text}`: it belongs to the kind {holders[0]}.",
                f"Test for that first, with `… is {holders[0]}`.",
            )
        else:
            known = sorted({each.word for each in self.attributes_of(pack, owner)})
            advice = (
                f"It has {listing(known[:40])}."
                if known
                else "Only pieces, rolls and positions have any."
            )
            # A word that ends just one longer name is a surer guess than a near spelling.
            longer = [each for each in known if each.endswith(f"_{name.text}")]
            if len(longer) == 1:
                known, advice = [], f"Did you mean `{longer[0]}`?"
            self.report_unknown(pack, name, f"attribute of {owner.described}", known, advice)
        return None


def _copied(table: dict[str, list[T]]) -> dict[str, list[T]]:
    return {word: items.copy() for word, items in table.items()}


def _narrower_owners(names: Names, word: str) -> dict[Type, list[Type]]:
    """Maps each kind to the kinds below it that have this attribute."""
    found: dict[Type, list[Type]] = {}
    for kind in filter(None, map(as_kind, names.attribute_owners.get(word, ()))):
        for ancestor in kind.ancestry[1:]:
            found.setdefault(ancestor, []).append(kind)
    return found
