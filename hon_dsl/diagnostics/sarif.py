"""Diagnostics as a SARIF 2.1.0 log."""

import os
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from .escaping import printable
from .record import Code, Diagnostic
from .render import code_as_markdown, code_as_text, from_here
from .source import Source, Span

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"

_Object = dict[str, object]


def as_sarif(diagnostics: Iterable[Diagnostic], codes: Sequence[Code], version: str) -> _Object:
    run = {
        "tool": {"driver": {"name": "hon", "version": version, "rules": list(map(_rule, codes))}},
        "columnKind": "utf16CodeUnits",
        "results": [_result(each, codes.index(each.code)) for each in diagnostics],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: Code) -> _Object:
    return {
        "id": code.word,
        "shortDescription": {"text": code.summary},
        "fullDescription": {"text": code.summary},
        "help": {"text": code_as_text(code), "markdown": code_as_markdown(code)},
        "defaultConfiguration": {"level": code.severity},
    }


def _result(diagnostic: Diagnostic, rule_index: int) -> _Object:
    result: _Object = {
        "ruleId": diagnostic.code.word,
        "ruleIndex": rule_index,
        "level": diagnostic.code.severity,
        "message": _message(f"{diagnostic.message} {diagnostic.help}".strip()),
        "locations": [_location(diagnostic.span)],
    }
    if diagnostic.notes:
        result["relatedLocations"] = [
            {"id": number, **_location(note.span), "message": _message(note.message)}
            for number, note in enumerate(diagnostic.notes, 1)
        ]
    if diagnostic.witness:
        result["properties"] = {"witness": dict(diagnostic.witness)}
    return result


def _message(text: str) -> _Object:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    return {"text": printable(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")}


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
