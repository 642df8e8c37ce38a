"""What must hold of any file at all."""

import json
from functools import cache

from hon_dsl.checks import all_codes
from hon_dsl.compilation import Compilation
from hon_dsl.diagnostics.github import as_annotation
from hon_dsl.diagnostics.render import as_json, as_text
from hon_dsl.diagnostics.sarif import as_sarif
from hon_dsl.packs.decoding import NotTextError, decode
from hon_dsl.packs.documents import document_kind
from hon_dsl.packs.grouping import group_texts
from hon_dsl.packs.loading import link
from hon_dsl.packs.search_path import SearchPath

NEEDS_CORE = 'requires "Core"'


@cache
def _search_path(with_core):
    """A file that loses its header would otherwise take in every bundled pack, which is slow."""
    search_path = SearchPath([])
    search_path.bundled = {"Core": search_path.bundled["Core"]} if with_core else {}
    return search_path


def keep_promises(data):
    """Takes the bytes as far as they can go, and says how far that was."""
    if document_kind(data):
        return "not text"
    try:
        text = decode(data).text
    except NotTextError:
        return "not text"
    assert "\r" not in text and "\0" not in text
    project = Compilation(
        link(group_texts({"made-up.hon": text}), _search_path(NEEDS_CORE in text), [])
    )
    _are_sane(project.diagnostics)
    if not project.compiles:
        unparsed = any(each.code.word == "syntax" for each in project.diagnostics)
        return "syntax errors" if unparsed else "other errors"
    if project.has_errors:
        with project.rulebook():
            return "compiled"
    # This imports the rules, even if they have no example.
    for outcome in project.test():
        if outcome.failure:
            _is_in_its_file(outcome.failure.span)
            "".join(map(str, outcome.failure.trace)).encode()
    return "compiled"


def _are_sane(diagnostics):
    for each in diagnostics:
        assert each.message
        for span in (each.span, *(note.span for note in each.notes)):
            _is_in_its_file(span)
        for shown in (as_text(each), as_annotation(each), json.dumps(as_json(each))):
            assert "\x1b" not in shown
            shown.encode()
    used = {each.code for each in diagnostics}
    json.dumps(as_sarif(diagnostics, [it for it in all_codes().values() if it in used], "0"))


def _is_in_its_file(span):
    assert 0 <= span.start <= span.end <= len(span.source.text)
    assert 1 <= span.column <= len(span.source.lines[span.line - 1]) + 1
