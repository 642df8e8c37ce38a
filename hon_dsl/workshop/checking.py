"""What follows each change, in three steps, so that a newer change can cut the rest short."""

from hon_dsl.checks.prover.summary import may_claim_proofs, summary_of
from hon_dsl.diagnostics.render import tally
from hon_dsl.editor.checking import Analysis
from hon_dsl.editor.forms.draft import scenarios_of

from .pack import Data, Files, Place, analysis_of, draft_of, place_data, playable_in
from .problems import problem_data


def read(files: Files, place: Place | None) -> Data:
    """The scenarios, and the forms of one of them. It asks nothing of the prover."""
    from hon_dsl.editor.forms.view import view

    draft, found = draft_of(files, place), scenarios_of(analysis_of(files))
    return {
        "scenarios": [{**place_data(at), "name": it.name.text} for at, it in found.items()],
        "playable": [listed for listed, _ in playable_in(analysis_of(files))],
        "place": place_data(draft.place) if draft else None,
        "view": view(draft) if draft else None,
    }


def prove(files: Files) -> Data:
    analysis = analysis_of(files)
    return {
        "problems": [problem_data(each, analysis) for each in analysis.diagnostics],
        "tally": tally(each.code for each in analysis.diagnostics),
        **_verdict(analysis),
    }


def _verdict(analysis: Analysis) -> Data:
    """What `hon check` would claim, and no more."""
    if not may_claim_proofs(analysis.diagnostics):
        return {"verdict": "errors" if analysis.has_errors else "warnings", "conditions": []}
    summary = summary_of(analysis.model)
    if summary.unproved:
        return {"verdict": "unproved", "conditions": summary.unproved}
    return {
        "verdict": "proved" if summary.proved or summary.campaigns else "clean",
        "conditions": summary.conditions,
    }


def sheet(files: Files, place: Place | None) -> Data | None:
    """This is None if there is no scenario, or if a mistake stops the pack from compiling."""
    from hon_dsl.website.sheets import sheet_page_body

    draft = draft_of(files, place)
    if not (draft and draft.analysis.compiles and (part := draft.cursor.part)):
        return None
    return {"html": sheet_page_body(draft.analysis.model, part.definition)}
