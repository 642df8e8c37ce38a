"""Markdown in which a pack's text stays text."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from hon_dsl.english import Sentence, plain

# The last three are what a list and a bare address start with.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_CODE = 400
# Each list within a list is two levels, and the parser drops whatever is deeper than its limit.
_AS_TEXT = {"html": False, "maxNesting": 200}


def text(words: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", _UNPRINTABLE.sub("\ufffd", " ".join(words.split())))
    return _NUMBERED.sub(r"\1\\\2", escaped)


def paragraphs(words: str) -> str:
    return "\n\n".join(map(text, re.split(r"\n\s*\n", words.strip())))


def code(line: str) -> str:
    line = " ".join(line.split())
    return "\n".join(_fenced([line[:_LONGEST_CODE] + "…" * (len(line) > _LONGEST_CODE)]))


def _fenced(lines: list[str]) -> list[str]:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", " ".join(lines)))])
    return [f"{fence}hon", *(_UNPRINTABLE.sub("\ufffd", each) for each in lines), fence]


def sentences(said: Iterable[Sentence]) -> str:
    return "\n\n".join("\n".join(_lines(each, "", "")) for each in said)


def _lines(said: Sentence, margin: str, marker: str) -> Iterator[str]:
    yield margin + marker + text(plain(said.words))
    margin += " " * len(marker)
    yield from (margin + each for each in _fenced(said.code.split("\n")) if said.code)
    for number, each in enumerate(said.parts, 1):
        yield from _lines(each, margin, f"{number}. " if said.in_order else "- ")


def joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def as_plain_text(markdown: str) -> str:
    """Removes the markup, for an editor that cannot show Markdown."""
    return _plain(SyntaxTreeNode(MarkdownIt("commonmark", _AS_TEXT).parse(markdown)))


def _plain(node: SyntaxTreeNode) -> str:
    parts = map(_plain, node.children)
    match node.type:
        case "root":
            return joined(*parts)
        case "bullet_list" | "ordered_list":
            return "\n".join(parts)
        case "list_item":
            marker = f"{node.info}{node.markup} "
            return marker + textwrap.indent("\n".join(parts), " " * len(marker)).lstrip()
        case "softbreak" | "hardbreak":
            return "\n"
    return "".join(parts) if node.children else node.content.rstrip("\n")
