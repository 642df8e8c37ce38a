"""How much checking one file may ask for."""

from collections import Counter

from hon_dsl.diagnostics import Diagnostic, Source, Span, codes

MOST_ERRORS = 1_000
MOST_THINGS = 1_000_000


class ExcessError(Exception):
    """A file is over its budget, and has to be left out of the analysis."""

    def __init__(self, span: Span, message: str, advice: str) -> None:
        self.diagnostic = Diagnostic(codes.LIMIT, span, message, advice)


class Budget:
    def __init__(self) -> None:
        self._errors: Counter[Source] = Counter()
        self._things: Counter[Source] = Counter()

    def count_error(self, span: Span) -> None:
        self._errors[span.source] += 1
        if self._errors[span.source] > MOST_ERRORS:
            message = f"This file has more than {MOST_ERRORS:,} errors, so the rest are not listed."
            raise ExcessError(span, message, "Mend those above first.")

    def count_things(self, span: Span, count: int) -> None:
        """Charges for a few characters that expand to many things, as `1..999` does."""
        self._things[span.source] += count
        if self._things[span.source] > MOST_THINGS:
            message = (
                "The constant lists, maps, zones and formations in this file come to more than "
                f"{MOST_THINGS:,} things."
            )
            raise ExcessError(span, message, "Split it.")
