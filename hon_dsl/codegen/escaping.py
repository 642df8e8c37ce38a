"""The only ways in which a pack's text gets into Python source."""

import keyword
import re
import textwrap
import unicodedata
from collections.abc import Iterable

# A fixed set, so that the output does not depend on a Python's Unicode tables.
_SHOWN_AS_IS = re.compile("[ -~À-ÖØ-öø-ÿ]")
_LONGEST_IDENTIFIER = 60


def _escaped(char: str) -> str:
    if char == "\\":
        return "\\\\"
    return char if _SHOWN_AS_IS.match(char) else ascii(char)[1:-1]


def _all_escaped(text: str) -> str:
    is_plain = text.isascii() and text.isprintable() and "\\" not in text
    return text if is_plain else "".join(map(_escaped, text))


def string(text: str) -> str:
    body = _all_escaped(text)
    if '"' in text and "'" not in text:
        return f"'{body}'"
    return '"' + body.replace('"', '\\"') + '"'


def docstring(*paragraphs: str, indent: int = 0, keep_lines: bool = False) -> str:
    """A docstring whose lines after the first are indented."""
    lines: list[str] = []
    for paragraph in filter(str.strip, paragraphs):
        for line in paragraph.split("\n") if keep_lines else [paragraph]:
            text = re.sub(r'"(?=""|$)', r'\\"', _all_escaped(" ".join(line.split())))
            lines += textwrap.wrap(
                text, 94 - indent, break_long_words=False, break_on_hyphens=False
            )
        lines.append("")
    if len(lines) <= 2:
        return '"""' + "".join(lines) + '"""'
    first, *rest = lines[:-1]
    return "\n".join([f'"""{first}', *(line and " " * indent + line for line in (*rest, '"""'))])


def snake(text: str) -> str:
    """An ASCII identifier that resembles the text."""
    plain = unicodedata.normalize("NFKD", text.replace("'", "")).encode("ascii", "ignore").decode()
    name = re.sub("[^a-z0-9]+", "_", plain.lower())[:_LONGEST_IDENTIFIER].strip("_")
    return name if name[:1].isalpha() else f"n_{name}".rstrip("_")


def camel(text: str) -> str:
    return snake(text).title().replace("_", "")


class Namer:
    """Hands out identifiers that differ from each other and from the reserved ones."""

    def __init__(self, reserved: Iterable[str] = (), parent: "Namer | None" = None) -> None:
        self.taken = set(reserved)
        self.parent = parent
        self._next_number: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.taken or keyword.iskeyword(name) or (name in (self.parent or ()))

    def free(self, *wishes: str) -> str:
        name = next((wish for wish in wishes if wish not in self), "")
        while not name or name in self:
            number = self._next_number[wishes[0]] = self._next_number.get(wishes[0], 1) + 1
            name = f"{wishes[0]}_{number}"
        return name

    def take(self, *wishes: str) -> str:
        self.taken.add(name := self.free(*wishes))
        return name


def naturally(name: str) -> list[str]:
    """A sort key that puts `x9` before `x10`, as import sorters do."""
    parts = re.findall(r"[0-9]+|.", name)
    return [part.zfill(20) if part.isdigit() and part[0] != "0" else part for part in parts]
