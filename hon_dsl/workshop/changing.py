"""Changes to the text. Each answers with all the files, and with any remark for the author."""

from collections.abc import Mapping

from hon_dsl.diagnostics import Source
from hon_dsl.diagnostics.fixes import edited
from hon_dsl.editor.forms import editing
from hon_dsl.editor.quick_fixes import fixes_for
from hon_dsl.editor.rename import RefusedError
from hon_dsl.syntax.depth import stack_room
from hon_dsl.syntax.formatting import formatted

from .pack import Data, Files, Place, analysis_of, draft_of, file_name, files_of


@stack_room()
def edit(files: Files, place: Place, name: str, address: str, values: Mapping[str, object]) -> Data:
    if not (draft := draft_of(files, place)):
        raise RefusedError("There is no scenario to change.")
    editing.edit(draft, name, address, values)
    return {"files": files_of(draft.texts), "remark": " ".join(draft.remarks)}


def fix(files: Files, problem: int, number: int) -> Data:
    """Applies one of the fixes that `prove` has listed for these files."""
    analysis = analysis_of(files)
    edits = fixes_for(analysis, analysis.diagnostics[problem])[number].edits
    changed = {
        file_name(source): edited(source.text, (it for it in edits if it.span.source is source))
        for source in {each.span.source for each in edits}
    }
    return {"files": {**files, **changed}, "remark": ""}


@stack_room()
def tidy(files: Files, file: str) -> Data:
    text = formatted(Source(file, file, files[file]))
    if not isinstance(text, str):
        raise RefusedError(f"Mend line {text[0].span.line} first. {text[0].message}")
    return {"files": {**files, file: text}, "remark": "It is tidy already." * (text == files[file])}
