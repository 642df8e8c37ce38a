"""What is wrong with packs beyond failing to compile: lints, and the victory prover."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache
from types import ModuleType

from hon_dsl.diagnostics import Code, Diagnostic, codes, in_order
from hon_dsl.model import Model
from hon_dsl.model.cycles import onward_from
from hon_dsl.syntax.depth import stack_room

from . import lints, silences, solver_failures

_MOST_ALIKE = 1_000


@cache
def _modules() -> list[ModuleType]:
    names = sorted(each.name for each in pkgutil.iter_modules(lints.__path__))
    return [importlib.import_module(f"{lints.__name__}.{name}") for name in names]


@cache
def all_codes() -> dict[str, Code]:
    """Every diagnostic code by its word, with the errors before the warnings."""
    modules = (codes, silences, solver_failures, *_modules())
    declared = (it for module in modules for it in vars(module).values())
    found = (each for each in declared if isinstance(each, Code))
    return {it.word: it for it in sorted(found, key=lambda it: (it.severity, it.word))}


@stack_room()
def lint(model: Model, *, in_archive: bool = False) -> list[Diagnostic]:
    """Runs every lint on the given packs, and not on those that they only require."""
    packs = [pack for pack in model.packs if pack.given]
    found = [it for pack in packs for module in _modules() for it in module.check(model, pack)]
    found += (each for pack in packs for each in pack.source.warnings)
    failures = list(solver_failures.check(model))
    found += failures
    files = [file for pack in packs for file in pack.source.files]
    all_checked = not (model.has_errors or failures)
    kept = silences.apply(files, found, all_codes(), all_checked=all_checked, in_archive=in_archive)
    return _abridged(kept)


def _abridged(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Cuts short the warnings of which one file has a great many."""
    alike = onward_from(((each.span.source, each.code), each) for each in diagnostics)
    kept: list[Diagnostic] = []
    for found in alike.values():
        if len(found) > _MOST_ALIKE and not found[0].is_error:
            *first, last = in_order(found)[:_MOST_ALIKE]
            more = f"This file has {len(found) - _MOST_ALIKE:,} more like this."
            found = [*first, replace(last, help=f"{last.help} {more}")]
        kept += found
    return kept
