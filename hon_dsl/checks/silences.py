"""Comments that silence a warning: `# hon: silence CODE because REASON`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hon_dsl.diagnostics import Code, Diagnostic, Edit, Fix, Source, Span, guess
from hon_dsl.syntax import ast

NEEDLESS_SILENCE = Code(
    "needless-silence",
    "warning",
    "A `# hon: silence` comment is on a line that does not get that warning.",
    """
    The mistake has been mended, or the comment is on the wrong line. Left in place, it would hide
    the next mistake of that sort. A silence covers its own line or, when it stands alone, the next
    line that is not a comment.
    """,
    bad="""
    card "Flood"

    rule "Dry summer":
      setup:
        remove "Flood" from both decks  # hon: silence duplicate-entry because it is printed twice
    """,
    good="""
    card "Flood"

    rule "Dry summer":
      setup:
        # hon: silence duplicate-entry because it is printed twice
        remove "Flood", "Flood" from both decks
    """,
)

BAD_SILENCE = Code(
    "bad-silence",
    "warning",
    "A `# hon: silence` comment is miswritten, or names a code that cannot be silenced.",
    """
    Write `# hon: silence CODE because REASON`, with commas between several codes. The reason is
    for the next reader, who would otherwise mend the line. An error cannot be silenced, but for
    `victory-unproved`, and nor can a warning about a silence.
    """,
    bad="""
    card "Flood"

    rule "Dry summer":
      setup:
        remove "Flood" from both decks  # hon: silence syntax because I am in a hurry
    """,
    good="""
    card "Flood"

    rule "Dry summer":
      setup:
        remove "Flood" from both decks
    """,
)

_ADDRESSED = re.compile(r"#\s*hon\s*:", re.I)
_SILENCE = re.compile(r"\s*silence\s+([\w-]+(?:\s*,\s*[\w-]+)*)(?:\s+because\s(.*))?", re.I)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_FORM = "Write `# hon: silence CODE because REASON`."
_MOST_REPORTED = 100


class _Silence(NamedTuple):
    words: list[str]
    reason: str


def apply(
    files: Iterable[ast.File],
    found: Sequence[Diagnostic],
    known: Mapping[str, Code],
    *,
    all_checked: bool,
    in_archive: bool = False,
) -> list[Diagnostic]:
    """The diagnostics that are not silenced, and those about the silences."""
    raised = {(it.span.source, it.span.line, it.code) for it in found}
    silenced: set[tuple[Source, int, Code]] = set()
    complaints: list[Diagnostic] = []
    for file in files:
        for comment, line in _covered_lines(file):
            if len(complaints) >= _MOST_REPORTED:
                break
            named = _codes_of(comment, known)
            if isinstance(named, Diagnostic):
                complaints.append(named)
                continue
            is_idle = not any((file.span.source, line, code) in raised for code in named)
            is_idle &= not any(code.is_silenceable_error for code in named)
            fixes = (_removal(comment.span),) if is_idle else ()
            for code in named:
                silenced.add(place := (file.span.source, line, code))
                # A silence is not needless if an error may hide its warning, or if a slower
                # machine may fail to prove what this one did.
                if all_checked and place not in raised and not code.is_silenceable_error:
                    message = f"Line {line} has no `{code.word}` warning to silence."
                    advice = "Remove this comment, or move it to the line that is warned about."
                    complaints.append(
                        Diagnostic(NEEDLESS_SILENCE, comment.span, message, advice, fixes=fixes)
                    )
    kept = []
    for each in found:
        if (each.span.source, each.span.line, each.code) not in silenced:
            kept.append(each)
        elif in_archive and each.is_error:
            advice = f"{each.help} With `--each`, its silence does not count."
            kept.append(replace(each, help=advice))
    return kept + complaints


def has_silences(file: ast.File) -> bool:
    return any(_ADDRESSED.match(each.span.text) for each in file.comments)


def silenced_lines(file: ast.File, code: Code) -> set[int]:
    """The lines for which a comment silences that code, and gives a reason."""
    silences = ((line, _parse(comment)) for comment, line in _covered_lines(file))
    return {line for line, it in silences if it and code.word in it.words and it.reason.strip()}


def _parse(comment: ast.Comment) -> _Silence | None:
    found = _SILENCE.match(comment.span.text.partition(":")[2].translate(_DASHES))
    return _Silence(re.split(r"\s*,\s*", found[1].lower()), found[2] or "") if found else None


def _removal(comment: Span) -> Fix:
    before = comment.source.lines[comment.line - 1][: comment.column - 1]
    start = comment.start - len(before) + len(before.rstrip())
    end = comment.end if before.strip() else min(comment.end + 1, len(comment.source.text))
    edit = Edit(Span(comment.source, start, end), "")
    return Fix("Remove the needless silence", (edit,), certain=True)


def _covered_lines(file: ast.File) -> list[tuple[ast.Comment, int]]:
    lines, meant = file.span.source.lines, []
    following = 0
    for comment in file.comments:
        if _ADDRESSED.match(comment.span.text):
            following = max(following, comment.span.line)
            while following < len(lines) and lines[following - 1].lstrip()[:1] in ("", "#"):
                following += 1
            meant.append((comment, following))
    return meant


def _codes_of(comment: ast.Comment, known: Mapping[str, Code]) -> list[Code] | Diagnostic:
    def bad(message: str, advice: str = _FORM, fixes: tuple[Fix, ...] = ()) -> Diagnostic:
        return Diagnostic(BAD_SILENCE, comment.span, message, advice, fixes=fixes)

    if not (silence := _parse(comment)):
        return bad("This comment is addressed to hon, but is not a silence.")
    named = []
    for word in silence.words:
        code = known.get(word)
        if code is None:
            codes = comment.span._replace(end=comment.span.end - len(silence.reason))
            question, fixes = guess(codes, word, known)
            advice = question or "`hon explain` lists them."
            return bad(f"There is no warning called `{word[:40]}`.", advice, fixes)
        if code.severity == "error" and not code.is_silenceable_error:
            return bad(f"`{word}` is an error, so it cannot be silenced.", "Mend the line instead.")
        if code in (NEEDLESS_SILENCE, BAD_SILENCE):
            return bad("A warning about a silence cannot be silenced.", "Mend that one instead.")
        named.append(code)
    return named if silence.reason.strip() else bad("This silence gives no reason.")
