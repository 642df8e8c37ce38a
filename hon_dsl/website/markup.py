"""Links and English as HTML, which can stand in Markdown and inside other HTML alike."""

from collections import Counter
from collections.abc import Sequence

from hon_dsl.english import Phrase, Sentence
from hon_dsl.model.catalogue.items import Item, WholeBox
from hon_dsl.model.model import BLANK
from hon_dsl.model.symbols import Deck, Definition, Pack, Symbol

from .addresses import Target, path_to, place
from .escaping import Markdown, inline
from .highlighting import code_block


def name_of(item: Pack | Definition | Symbol | WholeBox | Item | Deck) -> str:
    if isinstance(item, Symbol):
        return item.word.replace("_", " ").strip() or item.word
    return item.name


def reading(written: str) -> Markdown:
    """A `reads` phrase as a sentence, with its parameters in italics."""
    text = written[:1].upper() + written[1:] + "."
    # Escaping a part strips its spaces, and the odd parts are the names in braces.
    parts = (
        f"<em>{inline(each)}</em>" if number % 2 else " ".join(map(inline, each.split(" ")))
        for number, each in enumerate(BLANK.split(text))
    )
    return Markdown("".join(parts))


def link(page: str, target: Target, text: str | None = None) -> Markdown:
    if text is None:
        text = target if isinstance(target, str) else name_of(target)
    if (found := place(target)) in (("", ""), (page, "")):
        return inline(text)
    # Vocabulary is in every sentence, so its links are styled more quietly.
    style = ' class="word"' if isinstance(target, Symbol) else ""
    return Markdown(f'<a{style} href="{path_to(found, page)}">{inline(text)}</a>')


def links(page: str, items: Sequence[Pack | Definition | Symbol]) -> Markdown:
    """Links, joined by commas. A link gives its kind too where the name alone is ambiguous."""
    names = Counter(map(name_of, items))

    def told_apart(item: Pack | Definition | Symbol) -> str:
        if isinstance(item, Definition) and names[item.name] > 1:
            return f"{link(page, item)} ({item.kind}, {inline(item.pack.name)})"
        return link(page, item)

    return Markdown(", ".join(map(told_apart, items)))


def phrase(page: str, words: Phrase) -> Markdown:
    pieces = []
    for each in words:
        text = each if isinstance(each, str) else each.text
        shown = inline(text) if isinstance(each, str) else link(page, each.target, text)
        # Escaping trims a text, and a link should not begin or end with a space.
        before, after = " " * text[:1].isspace(), " " * text[-1:].isspace()
        pieces.append(before + shown + after if text.strip() else before)
    return Markdown("".join(pieces).strip())


def sentences(page: str, some: Sequence[Sentence], in_order: bool = False) -> Markdown:
    """Sentences as a nested HTML list."""
    if not some:
        return Markdown()
    tag = "ol" if in_order else "ul"
    items = "".join(f"<li>{sentence(page, each)}</li>\n" for each in some)
    return Markdown(f"<{tag}>\n{items}</{tag}>")


def sentence(page: str, one: Sentence) -> Markdown:
    """A sentence and the list of its parts, for use inside a block of HTML."""
    words = phrase(page, one.words)
    if not one.code:
        return Markdown(words + sentences(page, one.parts, one.in_order))
    if not words:
        return Markdown(f"<code>{inline(one.code)}</code>")
    opening = '<details class="hon-steps" data-search-exclude="true">'
    return Markdown(f"{opening}<summary>{words}</summary>{code_block(one.code)}</details>")
