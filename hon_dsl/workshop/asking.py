"""Hovers, completion, and what a diagnostic's code means."""

from pathlib import Path

from markdown_it import MarkdownIt

from hon_dsl.checks import all_codes
from hon_dsl.diagnostics.render import code_as_markdown
from hon_dsl.editor import hover as hovering
from hon_dsl.editor.completion.items import Suggestion, filter_text, suggestions
from hon_dsl.syntax.depth import stack_room

from .pack import Data, Files, analysis_of, checker, offset_in, range_of, texts_of

# A pack's text is escaped already. Leaving these out is a second guard.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "maxNesting": 200}).disable(
    ["link", "image", "autolink", "reference"]
)

_offered: list[Suggestion] = []


@stack_room()
def hover(files: Files, file: str, at: int) -> Data | None:
    root = analysis_of(files).files.get(Path(file))
    found = root and hovering.hover(root, offset_in(files[file], at))
    return {**range_of(found[0]), "html": _MARKDOWN.render(found[1])} if found else None


@stack_room()
def complete(files: Files, file: str, at: int) -> Data:
    typed, _offered[:] = suggestions(
        checker, texts_of(files), Path(file), offset_in(files[file], at)
    )
    options = [
        {"label": it.label, "detail": it.detail, "sort": it.sort, "filter": filter_text(typed, it)}
        for it in _offered
    ]
    return {**range_of(typed), "options": options}


@stack_room()
def document(label: str) -> str:
    """HTML about one of the last suggestions."""
    found = (each.documentation() for each in _offered if each.label == label)
    return str(_MARKDOWN.render(next(found, "")))


def explain(code: str) -> str:
    return str(_MARKDOWN.render(code_as_markdown(all_codes()[code])))
