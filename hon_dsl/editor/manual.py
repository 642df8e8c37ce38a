"""What the tables of the manual say of keywords and built-in words, so that it is said once."""

import re
from functools import cache
from typing import NamedTuple

from hon_dsl import bundled

_ROW = re.compile(r"^\| (`.*?) \|(.*)\|$", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
_SEE = re.compile(r"[.:]? ?\b[Ss]ee \[[^\]]*\]\([^)]*\)")
_MOST_ROWS = 3


class _Row(NamedTuple):
    forms: list[str]
    meaning: str

    def __str__(self) -> str:
        return f"{', '.join(f'`{each}`' for each in self.forms)}: {self.meaning}"


@cache
def _rows() -> dict[str, list[_Row]]:
    """The rows of the manual's tables, by the heading that they stand under."""
    rows: dict[str, list[_Row]] = {}
    for page in sorted((bundled.DOCS / "language").glob("*.md")):
        for section in re.split(r"(?m)^#+ ", page.read_text(encoding="utf-8")):
            for forms, cells in _ROW.findall(section):
                meaning = _LINK.sub(r"\1", _SEE.sub("", cells.split(" |")[0])).strip()
                row = _Row(re.findall("`([^`]+)`", forms), meaning)
                rows.setdefault(section.partition("\n")[0], []).extend([row] if meaning else [])
    return rows


def on_built_in(word: str, sort: str) -> str:
    """The manual's row for a built-in word, whose `sort` is `value`, `attribute` or `event`."""
    named = re.compile(rf"(\w\.)?{re.escape(word)}(\(|$)")
    rows = (row for heading in ("Built-in words", "Rolls") for row in _rows().get(heading, ()))
    found = [str(row) for row in rows if any(map(named.match, row.forms))]
    # A word such as `spaces` is both, and the table of attributes is the later one.
    return found[-1 if sort == "attribute" else 0] if found else ""


def on_line(start: str) -> str:
    """The manual's rows for the lines that start with these keywords."""
    opening = re.compile(rf"{re.escape(start)}\b(?!\()")
    tables = (rows for heading, rows in _rows().items() if heading != "Built-in words")
    found = [str(row) for rows in tables for row in rows if opening.match(row.forms[0])]
    return "\n\n".join(found[:_MOST_ROWS])
