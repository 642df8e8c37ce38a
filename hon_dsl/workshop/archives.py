"""`hon check --each` on dropped files, a pack at a time, so that the page can stop a slow one."""

from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

from hon_dsl.authoring.archive_check import Report, Score, pending_checks, summary
from hon_dsl.checks import all_codes
from hon_dsl.diagnostics import codes
from hon_dsl.diagnostics.render import as_text
from hon_dsl.editor.rename import RefusedError
from hon_dsl.packs import Archive
from hon_dsl.packs.problems import about_file
from hon_dsl.packs.reading import Contents, read

from .pack import Data
from .problems import problem_data
from .unpacking import lay_out


class _Row(TypedDict):
    path: str
    file_count: int
    codes: list[str]
    conditions: list[str]


class _Received:
    def __init__(self, dropped: list[tuple[str, bytes]]) -> None:
        self.folder = TemporaryDirectory()
        lay_out(dropped, Path(self.folder.name))
        with chdir(self.folder.name):
            self.archive = Archive([Path()])
        self.checks: list[tuple[Path, Callable[[], Report]]] = pending_checks(self.archive)


_last: list[_Received] = []


def receive(*contents: bytes, names: list[str]) -> list[str]:
    """Takes the files in place of any earlier ones, and returns the path of each pack."""
    _last[:] = [received := _Received(list(zip(names, contents, strict=True)))]
    if not received.checks:
        raise RefusedError("There are no .hon files in that.")
    return [path.as_posix() for path, _ in received.checks]


def report(number: int) -> Data:
    with chdir(_last[0].folder.name):
        return _report_data(_last[0].checks[number][1]())


def report_stopped(number: int) -> Data:
    """The report on a pack that the page had to stop, which must not pass."""
    path, _ = _last[0].checks[number]
    message = "Checking this was stopped, since it took too long or ran out of room."
    stopped = about_file(path, codes.LIMIT, message, "Split it, or use `hon check --each`.")
    return _report_data(Report(path, len(_last[0].archive.files.get(path, ())), [stopped]))


def _report_data(found: Report) -> Data:
    score = found.score()
    return {
        "row": {**score._asdict(), "codes": [each.word for each in score.codes]},
        "problems": [*map(problem_data, found.diagnostics)],
        "text": "".join(f"{as_text(each)}\n\n" for each in found.diagnostics),
    }


def summarise(rows: Sequence[_Row]) -> str:
    known = all_codes()
    scores = [
        Score(it["path"], it["file_count"], [known[each] for each in it["codes"]], it["conditions"])
        for it in rows
    ]
    return summary(scores, [each for score in scores for each in score.codes])


def texts_of(numbers: Sequence[int]) -> Data:
    """The files of some packs, to open together, and what the author should know about them."""
    received = _last[0]
    paths = [received.checks[each][0] for each in numbers]
    found = [each for path in paths for each in received.archive.files.get(path, ())]
    only = (found[0].folder or paths[0].parent) if found and not paths[1:] else Path()
    files, remarks = {}, []
    with chdir(received.folder.name):
        for each in found:
            contents = read(each)
            if not isinstance(contents, Contents):
                raise RefusedError(f"{each.path.as_posix()}: {contents.message} {contents.help}")
            files[each.path.relative_to(only).as_posix()] = contents.source.text
            remarks += [f"{each.name}: {contents.warning.message}"] if contents.warning else []
    return {"files": files, "remark": " ".join(remarks)}
