"""Where each page is. An address depends on kind and names alone, so no other page can move it."""

import hashlib
import posixpath
import re
import unicodedata

from hon_dsl.model.symbols import Definition, Pack, Symbol

HOME = "index.md"

KINDS = {
    "scenario": "scenarios",
    "campaign": "campaigns",
    "ability": "abilities",
    "option": "options",
    "rule": "rules",
    "card": "cards",
}
"""The plural of each kind, in the order that the site lists them."""

_LONGEST = 40
# MkDocs and Windows give these names a meaning.
_RESERVED = re.compile(r"index|readme|con|prn|aux|nul|(com|lpt)\d")


def slug(name: str) -> str:
    """Plain words in title case, as `ammo-belt`. Any other spelling adds a digest of itself."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST].strip("-")
    if words and words.replace("-", " ").title() == name and not _RESERVED.fullmatch(words):
        return words
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]
    return f"{words or 'page'}_{digest}"


def address(item: Pack | Definition) -> str:
    if isinstance(item, Pack):
        return f"packs/{slug(item.name)}/index.md"
    return f"packs/{slug(item.pack.name)}/{KINDS[item.kind]}/{slug(item.name)}.md"


def relative(target: str, page: str) -> str:
    return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(page)}")


def href(target: Pack | Definition | Symbol, page: str) -> str:
    """The built page's address as seen from another page, or nothing if it has none."""
    if isinstance(target, Symbol):
        return ""
    return relative(address(target), page).removesuffix(".md") + ".html"
