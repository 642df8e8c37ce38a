"""Diagnostics as a SARIF 2.1.0 log."""

import os
import zlib
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from .escaping import json_text, printable
from .record import Code, Diagnostic
from .render import code_as_markdown, code_as_text, from_here
from .source import Source, Span

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# GitHub refuses a log with more results, or one of over 10 MB when it is compressed. Its action
# adds a fingerprint to each result, and then encodes the upload.
_MOST_RESULTS = 25_000
_MOST_BYTES = 7_000_000
_MOST_RELATED = 100
"""GitHub keeps no more locations of one result."""

# Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link.
_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]", "\\": r"\\"})

_Object = dict[str, object]


class Log(NamedTuple):
    text: str
    omission: str
    """Says what was left out, if anything was."""


def as_sarif(diagnostics: Sequence[Diagnostic], codes: Sequence[Code], version: str) -> Log:
    """A log with as many of the diagnostics as GitHub takes."""
    count = min(len(diagnostics), _MOST_RESULTS)
    while True:
        log = _log(diagnostics, count, codes, version)
        size = len(zlib.compress(log.text.encode()))
        if size <= _MOST_BYTES or not count:
            return log
        count = count * _MOST_BYTES // size * 9 // 10


def _log(diagnostics: Sequence[Diagnostic], count: int, codes: Sequence[Code], version: str) -> Log:
    run: _Object = {
        "tool": {"driver": {"name": "hon", "version": version, "rules": list(map(_rule, codes))}},
        "columnKind": "utf16CodeUnits",
    }
    omission = ""
    if count < len(diagnostics):
        omission = (
            f"The SARIF log has only {count:,} of the {len(diagnostics):,} findings, errors first, "
            "since GitHub refuses a larger one. `--format json` gives them all."
        )
        notice = {"level": "warning", "message": {"text": omission}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
        diagnostics = sorted(diagnostics, key=lambda each: not each.is_error)[:count]
    run["results"] = [_result(each, codes.index(each.code)) for each in diagnostics]
    return Log(json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}), omission)


def _rule(code: Code) -> _Object:
    return {
        "id": code.word,
        "shortDescription": {"text": code.summary},
        "fullDescription": {"text": code.summary},
        "help": {"text": code_as_text(code), "markdown": code_as_markdown(code)},
        "defaultConfiguration": {"level": code.severity},
    }


def _result(diagnostic: Diagnostic, rule_index: int) -> _Object:
    notes = dict(enumerate(diagnostic.notes[:_MOST_RELATED], 1))
    # GitHub shows a related location only where the message links to it.
    links = [f"{_escaped(it.message)} [Line {it.span.line}]({id_})." for id_, it in notes.items()]
    parts = [_escaped(diagnostic.message), *links, _escaped(diagnostic.help)]
    result: _Object = {
        "ruleId": diagnostic.code.word,
        "ruleIndex": rule_index,
        "level": diagnostic.code.severity,
        "message": {"text": " ".join(filter(None, parts))},
        "locations": [_location(diagnostic.span)],
    }
    if notes:
        result["relatedLocations"] = [
            {"id": number, **_location(note.span), "message": {"text": _escaped(note.message)}}
            for number, note in notes.items()
        ]
    if diagnostic.witness:
        result["properties"] = {"witness": dict(diagnostic.witness)}
    return result


def _escaped(text: str) -> str:
    """Keeps text from being read as a link, even by a viewer that ignores the backslash."""
    return printable(text).replace("](", "] (").translate(_ESCAPES)


def _location(span: Span) -> _Object:
    path = from_here(span)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    (line, column), (last, end) = (_place(span.source, it) for it in (span.start, span.end))
    region = {"startLine": line, "startColumn": column, "endLine": last, "endColumn": end}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _place(source: Source, offset: int) -> tuple[int, int]:
    line, column = source.place(min(offset, len(source.text)))
    before = source.lines[line - 1][: column - 1]
    return line, len(before.encode("utf-16-le", "surrogatepass")) // 2 + 1
