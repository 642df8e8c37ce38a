"""The process that builds the site. It reads pickled jobs, and answers each with a pickle."""

import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hon_dsl.build import Build
from hon_dsl.diagnostics.render import as_text
from hon_dsl.packs import internal_error, keep_parses
from hon_dsl.website.errors import SiteError
from hon_dsl.website.project import site_files
from hon_dsl.website.rebuilding import Rebuilder
from hon_dsl.website.settings import read_settings

Built = dict[str, bytes] | str | None
"""The site, or what went wrong. It is None if a later save has put a mistake in the rules."""

PARSES_KEPT = 1000


class Job(NamedTuple):
    given: list[Path]
    search: list[Path]
    settings: Path | None


def _built(rebuilder: Rebuilder, job: Job) -> Built:
    try:
        project = Build.of(*job.given, search=job.search)
        if project.has_errors or not project.file_count:
            return None
        settings = read_settings(job.settings) if job.settings else None
        return rebuilder.html_files(site_files(project.model, settings))
    except SiteError as error:
        return str(error)
    except Exception as error:
        return as_text(internal_error(job.given[0], error))


def main() -> None:
    # Leaving by an exception removes mkdocs' temporary folder.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    keep_parses(PARSES_KEPT)
    rebuilder, answers, sys.stdout = Rebuilder(), sys.stdout.buffer, sys.stderr
    with suppress(EOFError):
        while True:
            pickle.dump(_built(rebuilder, pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
