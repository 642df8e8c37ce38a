"""Changes a name that is printed on cardboard, and that nothing declares."""

from hon_dsl.editor.mentions import PrintedName, mention_at, mentions_in
from hon_dsl.syntax import ast

from . import lines
from .draft import Draft
from .spelling import string


def reprint(draft: Draft, name: ast.String, new: str) -> None:
    """The lines that refer to it follow, unless another tile or counter still has the old name."""
    root = draft.analysis.files[draft.place.path]
    spans = [name.span]
    mention = mention_at(root, name.span.start)
    if mention and isinstance(mention.thing, PrintedName):
        same = [each for each in mentions_in(root) if each.identity == mention.identity]
        uses = [it.span for it in same if isinstance(it.cursor.nodes[-2], ast.Zone | ast.Call)]
        spans += uses if len(same) == len(uses) + 1 else []
    draft.apply(edit for span in spans for edit in lines.replaced(span, string(new)))
