"""What the edits to a pack's faces and counters share. Those stand outside any scenario."""

from pathlib import Path

from hon_dsl.syntax import ast

from . import lines
from .draft import Draft


def is_own(draft: Draft, node: ast.Node) -> bool:
    return Path(node.span.source.path) in draft.analysis.own


def declare(draft: Draft, sort: type[ast.Counter | ast.Face], text: str) -> None:
    """It goes after the pack's last of that sort, or else at the end of the scenario's file."""
    analysis = draft.analysis
    files = (analysis.files[path].file for path in sorted(analysis.own))
    alike = [each for file in files for each in ast.only(sort, file.declarations)]
    last = (alike or analysis.files[draft.place.path].file.declarations)[-1]
    draft.apply(lines.inserted_after(last, text, apart=sort is ast.Face or not alike))
