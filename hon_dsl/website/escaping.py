"""A pack's text, made safe for each place in which it can stand."""

import html
import json
import re

# Python-Markdown marks its own placeholders with control characters.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# All ASCII punctuation but `%'(),-./:;?`, which only a list or a ruler can start with.
_MARKUP = re.compile(r'[!"#$&*+<=>@\[\\\]^_`{|}~]|^[-:]|(?<=\d)[.)](?= |$)')
_SPACES = re.compile(r"[ \t\r\n]+")
# A YAML key holds 1,024 characters, and an entity takes up to ten.
_LONGEST_TITLE = 100


class Markdown(str):
    """Ready for a page. Templates escape every other value."""


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def _one_line(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _SPACES.sub(" ", text).strip())


def inline(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    return Markdown(_MARKUP.sub(_entity, _one_line(str(value))))


def paragraphs(text: str) -> Markdown:
    return Markdown("\n\n".join(inline(each) for each in re.split(r"\n\s*\n", text.strip())))


def code(text: object) -> Markdown:
    return Markdown(f"<code>{inline(text)}</code>")


def code_block(text: str) -> Markdown:
    # Fences are looked for before HTML is, even inside `<pre>`.
    escaped = re.sub("[`~]", _entity, html.escape(_UNPRINTABLE.sub("\ufffd", text), quote=False))
    return Markdown(f"<pre><code>{escaped}</code></pre>")


def yaml_title(text: str) -> Markdown:
    """A YAML string that holds HTML, since the theme prints titles as they are."""
    title = _one_line(text) or "\ufffd"
    if len(title) > _LONGEST_TITLE:
        title = f"{title[: _LONGEST_TITLE - 1]}…"
    escaped = html.escape(title).encode("ascii", "xmlcharrefreplace").decode()
    return Markdown(json.dumps(escaped))
