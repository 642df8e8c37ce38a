"""Plays a playtest one game to a request, so that the page can show it grow and can stop it."""

from contextlib import ExitStack

from hon_dsl.diagnostics import in_order
from hon_dsl.editor.checking import Analysis
from hon_dsl.editor.rename import RefusedError
from hon_dsl.model.symbols import Definition
from hon_dsl.playtest.games import Round
from hon_dsl.playtest.page import Pages
from hon_dsl.playtest.playtest import prepared
from hon_dsl.website.addresses import slug

from .pack import Data, Files, Playable, analysis_of, file_name, playable_in


class Run:
    def __init__(self, files: Files, wanted: Playable | None, games: int, seed: int) -> None:
        analysis = analysis_of(files)
        subject = _subject(analysis, wanted)
        self.test = _kept_open.enter_context(prepared(analysis.model, subject, seed))
        self.coming = self.test.rounds(games)
        self.played: list[Round] = []
        self.pages = Pages(analysis.model)
        self.files = list(files)


_runs: list[Run] = []
"""The one that was last started."""
_kept_open = ExitStack()


def start_playtest(files: Files, subject: Playable | None, games: int, seed: int) -> None:
    _runs.clear()
    _kept_open.close()
    _runs.append(Run(files, subject, games, seed))


def play_on() -> None:
    [run] = _runs
    run.played.append(next(run.coming))


def playtest_report() -> Data:
    """It comes with the whole page, so that saving needs no Python once that has been stopped."""
    [run] = _runs
    report = run.test.report(run.played)
    return {
        "games": report.games,
        "faults": len(report.findings),
        "html": run.pages.body(report, run.files),
        "page": run.pages.whole(report),
        "name": f"{slug(report.subject.name)}-playtest.html",
    }


def _subject(analysis: Analysis, wanted: Playable | None) -> Definition:
    if not analysis.compiles:
        first = next(each for each in in_order(analysis.model.diagnostics) if each.is_error)
        raise RefusedError(
            "Nothing can be played until the mistakes are mended. The first is in "
            f"{file_name(first.span.source)}, line {first.span.line}: {first.message}"
        )
    found = [it for listed, it in playable_in(analysis) if wanted in (listed, None)]
    if not found:
        raise RefusedError(
            f"This pack no longer has the {wanted['kind']} “{wanted['name']}”."
            if wanted
            else "This pack has no scenario to play. Press New to start one."
        )
    return found[0]
