"""Keeps a pack's text, and the names of its files, from acting on a terminal or a CI log."""

import json
import re
import unicodedata

# Format characters include those that turn text round, and others that cannot be seen.
_ACTIVE = ("Cc", "Cf", "Cs", "Zl", "Zp")
# CI runners obey a line that starts with `::`, and `##[` or `##vso[` anywhere in one. They may
# compare by locale, which passes over some characters that are not ASCII.
_COMMAND = re.compile(r"(?<=#)([^\0-\x7f]*)#(?=[^\0-@\[-`{-\x7f]*\[)|^([^!-~]*:[^\0-\x7f]*):")


def printable(text: str) -> str:
    """One line of the same length, with nothing in it that a terminal or a runner acts on."""
    text = text.replace("\t", " ")
    if not text.isprintable():
        text = "".join("\ufffd" if unicodedata.category(it) in _ACTIVE else it for it in text)
    return _COMMAND.sub(lambda match: f"{match[0][:-1]}?", text)


def json_text(value: object, indent: int | None = 2) -> str:
    """JSON with nothing in it that a runner acts on. Its escapes lose none of the text."""
    return json.dumps(value, indent=indent).replace("##", r"#\u0023")
