"""Warnings about packs that compile but are probably not what their author meant."""

from collections.abc import Iterator

from hon_dsl.diagnostics import Diagnostic
from hon_dsl.model import Model

from . import duplicate_entry, event_after_end, idle_pattern, points_mismatch, wrong_bearer

_LINTS = (duplicate_entry, event_after_end, idle_pattern, points_mismatch, wrong_bearer)


def lint(model: Model) -> Iterator[Diagnostic]:
    """Of the given packs only: their author cannot mend those that they require."""
    for part in (each for pack in model.packs if pack.given for each in pack.parts):
        for module in _LINTS:
            yield from module.check(model, part)
