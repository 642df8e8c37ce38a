"""A pack's text, made safe for each place in which it can stand."""

import html
import json
import re
from functools import lru_cache

# Python-Markdown marks its own placeholders with control characters.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# All ASCII punctuation but `%'(),-./:;?`, which only a list or a ruler can start with.
_MARKUP = re.compile(r'[!"#$&*+<=>@\[\\\]^_`{|}~]|^[-:]|(?<=\d)[.)](?= |$)')
_SPACES = re.compile(r"[ \t\r\n]+")
_ITEM = re.compile(r"\n(?=[ \t]*(?:[-*•]|\d{1,2}[.)]) )")
# These are markup in HTML, a link to Zensical's link check, or a line break in YAML.
_NOT_IN_A_TITLE = re.compile(r'[&<>"\[\]\u2028\u2029\ufeff]')
# A YAML key holds 1,024 characters, and an entity takes up to ten.
_LONGEST_TITLE = 100


class Markdown(str):
    """Text that is safe to put on a page. Templates escape every other value."""


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def _one_line(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _SPACES.sub(" ", text).strip())


def inline(value: object) -> Markdown:
    return value if isinstance(value, Markdown) else _escaped(str(value))


@lru_cache(maxsize=16384)
def _escaped(text: str) -> Markdown:
    return Markdown(_MARKUP.sub(_entity, _one_line(text)))


def unwrapped(text: str) -> list[list[str]]:
    """Each paragraph's lines, joined except where their author began one like an item of a list."""
    blocks = re.split(r"\n\s*\n", text.strip())
    return [[_SPACES.sub(" ", it).strip() for it in _ITEM.split(block)] for block in blocks]


def paragraphs(text: str) -> Markdown:
    blocks = ("<br>".join(map(inline, lines)) for lines in unwrapped(text))
    return Markdown("\n".join(f"<p>{each}</p>" for each in blocks))


@lru_cache(maxsize=4096)
def preformatted(text: str) -> str:
    return unfenced(html.escape(_UNPRINTABLE.sub("\ufffd", text)))


def unfenced(markup: str) -> Markdown:
    """Hides code fences, which Markdown would find even inside `<pre>`."""
    return Markdown(re.sub("[`~]", _entity, markup))


def yaml_title(text: str) -> Markdown:
    """A YAML string that holds HTML, since the theme prints titles as they are."""
    title = _one_line(text) or "\ufffd"
    if len(title) > _LONGEST_TITLE:
        title = f"{title[: _LONGEST_TITLE - 1]}…"
    return yaml_string(_NOT_IN_A_TITLE.sub(_entity, title))


def yaml_string(text: str) -> Markdown:
    return Markdown(json.dumps(text, ensure_ascii=False))
