"""Diagnostics about a whole file or folder."""

from pathlib import Path

from hon_dsl.diagnostics import Code, Diagnostic, Source, Span, codes


def about_file(path: Path, code: Code, message: str, advice: str = "") -> Diagnostic:
    return Diagnostic(code, Span(Source(str(path), path.name, ""), 0, 0), message, advice)


def unreadable(path: Path, complaint: str, advice: str = "") -> Diagnostic:
    return about_file(path, codes.UNREADABLE, f"This {complaint}.", advice)


def internal_error(path: Path, error: Exception) -> Diagnostic:
    """Reports a failure of hon's own, which must neither pass a pack nor end the run."""
    if isinstance(error, MemoryError | RecursionError):
        return about_file(path, codes.LIMIT, "This is too large or too deep to check.", "Split it.")
    cause = f"{type(error).__name__}: {str(error)[:200]}"
    advice = "That is a fault in hon. Please report it, with this file."
    return unreadable(path, f"could not be checked ({cause})", advice)
