"""Links and English as HTML, which can stand in Markdown and inside other HTML alike."""

from collections.abc import Iterable, Sequence
from typing import Any

from hon_dsl.model.symbols import Definition, Pack, Symbol

from .addresses import href
from .escaping import Markdown, inline


def link(page: str, target: Pack | Definition | Symbol, text: str | None = None) -> Markdown:
    if text is None:
        text = target.word if isinstance(target, Symbol) else target.name
    url = href(target, page)
    if not url:
        return inline(text)
    # Vocabulary is in every sentence, so its links are styled more quietly.
    style = ' class="word"' if isinstance(target, Symbol) else ""
    return Markdown(f'<a{style} href="{url}">{inline(text)}</a>')


def phrase(page: str, words: Iterable[Any]) -> Markdown:
    pieces = []
    for each in words:
        if isinstance(each, str):
            before, after = " " * each[:1].isspace(), " " * each[-1:].isspace()
            pieces.append(before + inline(each) + after if each.strip() else before)
        else:
            pieces.append(link(page, each.target, each.text))
    return Markdown("".join(pieces).strip())


def sentences(page: str, some: Sequence[Any], in_order: bool = False) -> Markdown:
    """A nested list."""
    if not some:
        return Markdown()
    tag = "ol" if in_order else "ul"
    items = "".join(f"<li>{sentence(page, each)}</li>\n" for each in some)
    return Markdown(f"<{tag}>\n{items}</{tag}>")


def sentence(page: str, one: Any) -> Markdown:
    """Its words, then the list of its parts. It belongs inside a block of HTML."""
    return Markdown(phrase(page, one.words) + sentences(page, one.parts, one.in_order))
