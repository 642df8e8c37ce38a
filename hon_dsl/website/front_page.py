"""The site owner's text for the home page: Markdown, with no HTML and no dead link."""

import posixpath
import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt

from hon_dsl.diagnostics import Source, Span

from .addresses import built
from .errors import mistake
from .escaping import Markdown, unfenced


class FrontPage(NamedTuple):
    html: Markdown
    has_title: bool


def front_page(source: Source, files: Collection[str]) -> FrontPage:
    """`files` are the paths in the built site, to which it may link."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(re.sub("[\x02\x03]", "\ufffd", source.text))
    for token in tokens:
        for child in token.children or ():
            line = token.map[0] if token.map else 0
            if child.type == "image":
                span = _place(source, line, "![")
                raise mistake(span, "The front page cannot hold pictures.", "Link to it instead.")
            url = str(child.attrGet("href") or "")
            if child.type == "link_open" and not re.match("(?i)https?://|mailto:", url):
                path, mark, anchor = url.partition("#")
                if posixpath.normpath(built(unquote(path))) not in files:
                    advice = "Give a page's path, such as a-to-z.html, or begin with https://."
                    message = f"The site has no page `{unquote(url)}`."
                    raise mistake(_place(source, line, unquote(url)), message, advice)
                child.attrSet("href", built(path) + mark + anchor)
    html = parser.renderer.render(tokens, parser.options, {})
    return FrontPage(unfenced(html), any(each.tag == "h1" for each in tokens))


def _place(source: Source, line: int, text: str) -> Span:
    start = sum(len(each) + 1 for each in source.lines[:line])
    found = source.text.find(text, start)
    return Span(source, start, start) if found < 0 else Span(source, found, found + len(text))
