"""Makes the edit that a form asks for, unless that would put a mistake in the pack."""

from collections import Counter
from collections.abc import Callable, Mapping

from hon_dsl.diagnostics import Diagnostic
from hon_dsl.diagnostics.wording import one_line
from hon_dsl.editor.rename import RefusedError
from hon_dsl.syntax import ast

from . import armies, counters, endings, faces, lines, maps, story
from .draft import Draft
from .patterns import use_pattern
from .recruiting import recruit

_LONGEST_QUOTE = 80


def remove(draft: Draft, line: ast.Node) -> None:
    """Removes a line, or one thing from a list within a line."""
    parent = draft.parent(line)
    match parent:
        case ast.Row(tiles=items) | ast.Sides(names=items) | ast.Uses(references=items):
            if items[1:]:
                draft.apply(lines.removed_item(parent, items, line))
            else:
                draft.remove(parent)
        case ast.Zone(areas=(_, _, *_) as areas):
            draft.apply(lines.removed_item(parent, areas, line))
        case ast.Victory(body=(_,)):
            raise RefusedError("A scenario needs at least one victory line.")
        case _ if isinstance(line, ast.AbilityRef):
            armies.remove_ability(draft, line)
        case _:
            draft.remove(line)


_ALL: tuple[Callable[..., None], ...] = (
    *story.EDITS, *maps.EDITS, *armies.EDITS, *endings.EDITS, use_pattern, recruit, remove,
    *faces.EDITS, *counters.EDITS,
)  # fmt: skip
EDITS = {each.__name__: each for each in _ALL}
"""Each takes the draft, the node that it is about, and the form's values by name."""


def edit(draft: Draft, name: str, address: str, values: Mapping[str, object]) -> None:
    """Raises `RefusedError` if the edit cannot be made. The draft is then of no further use."""
    before = draft.errors()
    with armies.totals_kept_right(draft):
        EDITS[name](draft, draft.find(address), **values)
    after = draft.errors()
    if len(after) > len(before):
        new = Counter(it.message for it in after) - Counter(it.message for it in before)
        mistake = next(each for each in after if each.message in new)
        raise RefusedError(_needed_by(mistake) if name == "remove" else mistake.message)


def _needed_by(mistake: Diagnostic) -> str:
    line = one_line(mistake.span.source.lines[mistake.span.line - 1], _LONGEST_QUOTE)
    return f"Another line still needs that, so change this one first: `{line}`"
