"""Where each page is. An address depends on kind and names alone, so no other page can move it."""

import hashlib
import posixpath
import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote

from hon_dsl.model import symbols
from hon_dsl.model.catalogue.items import Item, WholeBox
from hon_dsl.model.symbols import Deck, Definition, Pack, Symbol

Target = Pack | Definition | Symbol | WholeBox | Item | Deck | str
"""A string is the address of a page."""

HOME = "index.md"
BOOKS = "packs/index.md"
BOXES = "boxes/index.md"
A_TO_Z = "a-to-z.md"
ERRATA = "errata.md"
CREDITS = "credits.md"
MANUAL = "manual/index.md"
DIAGNOSTICS = "diagnostics.md"
_BUILT_IN_WORDS = ("manual/language/expressions.md", "built-in-words")

KINDS = {
    "scenario": "scenarios",
    "campaign": "campaigns",
    "ability": "abilities",
    "option": "options",
    "rule": "rules",
    "card": "cards",
}
"""The plural of each kind, in the order that the site lists them."""

_WORD_PAGES: dict[type[Symbol], tuple[str, str]] = {
    symbols.Kind: ("pieces", "kind"),
    symbols.Terms: ("pieces", "terms"),
    symbols.Value: ("values", "value"),
    symbols.Input: ("values", "input"),
    symbols.GameState: ("values", "state"),
    symbols.Constant: ("values", "constant"),
    symbols.Event: ("events", "event"),
}

# Published links depend on all that follows, down to these two lists.
_IN_LOWER_CASE = {"a", "an", "and", "at", "by", "for", "in", "into", "of", "on", "or", "the", "to"}
_IN_CAPITALS = {"ap", "apc", "he", "hq", "mg", "uk", "us"}
_LONGEST = 40
# MkDocs and Windows give these names a meaning.
_RESERVED = re.compile(r"index|readme|con|prn|aux|nul|(com|lpt)\d")


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A file name for a name. No two names share one, even where file names ignore case."""
    if (plain := _spelt_out(name)) and len(plain) <= _LONGEST and not _RESERVED.fullmatch(plain):
        return plain
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", letters.replace("'", "")))[:_LONGEST].strip("-")
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
    # Names in another script have few letters left, and so only their digests to tell them apart.
    return f"{words or 'page'}--{digest[: 6 if name.isascii() else 12]}"


def _spelt_out(name: str) -> str | None:
    """A slug from which the name could be read back, if it has one.

    A word follows `-` if it has the case that a title gives it, and `_` if it has the other. A
    final `_` is an exclamation mark.
    """
    if not re.fullmatch("[A-Za-z0-9]+( [A-Za-z0-9]+)*!?", name):
        return None
    first, *rest = name.removesuffix("!").split()
    spelt = first.lower()
    if first != _capitalised(spelt):
        return None
    for word in rest:
        lower = word.lower()
        cases = [_capitalised(lower), lower]
        if lower in _IN_LOWER_CASE:
            cases.reverse()
        if word not in cases:
            return None
        spelt += "-_"[cases.index(word)] + lower
    return spelt + "_" * name.endswith("!")


def _capitalised(word: str) -> str:
    is_initials = word in _IN_CAPITALS or re.fullmatch(r"[a-z]+\d+", word)
    return word.upper() if is_initials else word.capitalize()


def address(item: Pack | Definition | WholeBox | Deck) -> str:
    if isinstance(item, WholeBox):
        return _box_page(item.pack.name, item.name)
    if isinstance(item, Deck):
        return f"packs/{slug(item.pack.name)}/decks/{slug(item.name)}.md"
    if isinstance(item, Pack):
        return f"packs/{slug(item.name)}/index.md"
    return f"packs/{slug(item.pack.name)}/{KINDS[item.kind]}/{slug(item.name)}.md"


def _box_page(pack: str, name: str) -> str:
    return f"packs/{slug(pack)}/boxes/{slug(name)}.md"


def item_anchor(item: Item) -> str:
    words = (item.name, item.subtitle, f"X{item.markers}" if item.markers else "")
    return f"{item.keyword}-{item.box.nation}-{slug(' '.join(filter(None, words)))}"


def kind_index(kind: str) -> str:
    return f"{KINDS[kind]}/index.md"


def words_page(pack: Pack, sort: str) -> str:
    return f"packs/{slug(pack.name)}/words/{sort}.md"


def place(target: Target) -> tuple[str, str]:
    """The page and the anchor that explain a target. A local name has neither."""
    if isinstance(target, str):
        return target, ""
    if isinstance(target, Item):
        return _box_page(target.box.pack, target.box.name), item_anchor(target)
    if not isinstance(target, Symbol):
        return address(target), ""
    if isinstance(target, symbols.Local | symbols.Side):
        return "", ""
    if isinstance(owner := getattr(target, "owner", None), Definition):
        return address(owner), ""
    if isinstance(target, symbols.Constant) and target.part:
        return address(target.part.definition), ""
    if isinstance(target, symbols.Term) and isinstance(target.type, symbols.Terms):
        return place(target.type)
    if target.pack is None:
        return ("", "") if target.node else _BUILT_IN_WORDS
    # With a prefix, no word can take the id of one of the theme's elements.
    if isinstance(target, symbols.Attribute):
        return words_page(target.pack, "pieces"), f"attribute-{target.owner}-{target.word}"
    if type(target) not in _WORD_PAGES:
        return "", ""
    sort, prefix = _WORD_PAGES[type(target)]
    return words_page(target.pack, sort), f"{prefix}-{target.word}"


@lru_cache(maxsize=4096)
def relative(target: str, page: str) -> str:
    return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(page)}")


def built(page: str) -> str:
    return f"{page.removesuffix('.md')}.html" if page.endswith(".md") else page


def href(target: Target, page: str) -> str:
    """A link from a page of the built site to a target, or "" if the target has no page."""
    return path_to(place(target), page)


def path_to(found: tuple[str, str], page: str) -> str:
    return _path(*found, page[: page.rfind("/") + 1])


@lru_cache(maxsize=16384)
def _path(target: str, anchor: str, folder: str) -> str:
    return target and built(relative(target, folder)) + (anchor and f"#{quote(anchor)}")
