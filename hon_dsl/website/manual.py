"""hon's own manual and diagnostics. Their Markdown is ours, so it goes to mkdocs as Markdown."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hon_dsl.diagnostics import Code
from hon_dsl.diagnostics.render import code_as_markdown

from . import addresses
from .escaping import Markdown
from .highlighting import code_block

_FOR_DEVELOPERS = {"architecture.md"}
# The site has fuller pages of its own for these, and a link goes there.
_REPLACED = {"vocabulary.md": addresses.BOOKS}
# From what an author needs first to what only a programmer does. Any other page comes last.
_ORDER = (
    "tutorial.md",
    "workshop.md",
    "cookbook/scenarios.md",
    "cookbook/abilities.md",
    "playtest.md",
    "language/index.md",
    "commands.md",
    "editors.md",
    "site.md",
    "lints.md",
    "archives.md",
    "limits.md",
    "speed.md",
    "testing.md",
    "python-api.md",
    "export.md",
)
_FENCE = re.compile(r"^( *)(`{3,})(\w*)[^\n]*\n(.*?)^\1\2 *$", re.M | re.S)
_CODE_OR_LINK = re.compile(r"`[^`]*`|!?\[(?P<text>(?:`[^`]*`|[^\[\]`])*)\]\((?P<url>[^)\s]+)\)")


@dataclass
class Chapter:
    page: str
    title: str
    markdown: Markdown
    chapters: list["Chapter"] = field(default_factory=list)
    """The other pages of the folder, if this is its index."""


@dataclass
class Manual:
    chapters: list[Chapter]
    pictures: dict[str, bytes]

    def __iter__(self) -> Iterator[Chapter]:
        for chapter in self.chapters:
            yield from (chapter, *chapter.chapters)


def manual(folder: Path) -> Manual:
    paths = (each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file())
    # The site has its own index of the manual.
    names = {it for it in paths if not re.search(r"(^|/)\.|^(index|README)\.md$", it)}
    # A pack's next check would take a sample in its site for one of its own files.
    names -= {*_FOR_DEVELOPERS, *_REPLACED, *(each for each in names if each.endswith(".hon"))}
    pages, links = {}, {}
    for name in sorted(each for each in names if each.endswith(".md")):
        text = (folder / name).read_text(encoding="utf-8")
        heading = re.search("^# (.+)", text, re.M)
        markdown, links[name] = _adapted(text, name, names)
        title = heading[1].replace("`", "") if heading else name
        pages[name] = Chapter(f"manual/{name}", title, markdown)
    top: list[Chapter] = []
    for name in sorted(pages, key=lambda it: (*_ORDER, it).index(it)):
        index = f"{name.partition('/')[0]}/index.md"
        (pages[index].chapters if index in pages and index != name else top).append(pages[name])
    for name, chapter in pages.items():
        order = [f"manual/{each}" for each in links[name]]
        chapter.chapters.sort(key=lambda it: [*order, it.page].index(it.page))
    pictures = {each for some in links.values() for each in some} - pages.keys()
    return Manual(top, {f"manual/{it}": (folder / it).read_bytes() for it in sorted(pictures)})


def explanation(code: Code) -> Markdown:
    return _adapted(code_as_markdown(code), "", set())[0]


def _adapted(text: str, name: str, published: set[str]) -> tuple[Markdown, list[str]]:
    """A page with highlighted code and no dead links, and the files that it links to."""
    linked = []

    def kept(match: re.Match[str]) -> str:
        if not match["url"]:
            # GitHub wants a bar escaped in a table's code, and mkdocs would show the backslash.
            return match[0].replace("\\|", "|")
        if re.match("#|https?://|mailto:", match["url"]):
            return match[0]
        path = posixpath.join(posixpath.dirname(name), match["url"].partition("#")[0])
        if (path := posixpath.normpath(path)) in _REPLACED:
            return f"[{match['text']}]({addresses.relative(_REPLACED[path], f'manual/{name}')})"
        if path not in published:
            return match["text"]
        linked.append(path)
        return match[0]

    pieces, done = [], 0
    for fence in _FENCE.finditer(text):
        pieces.append(_CODE_OR_LINK.sub(kept, text[done : fence.start()]))
        # Only the fence's own indent goes: a reader pastes the rest into a file.
        code = re.sub(f"^{fence[1]}", "", fence[4], flags=re.M).rstrip()
        pieces.append(f"\n{code_block(code, fence[3] or 'hon')}\n")
        done = fence.end()
    pieces.append(_CODE_OR_LINK.sub(kept, text[done:]))
    return Markdown("".join(pieces)), linked
