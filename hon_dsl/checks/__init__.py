"""What is wrong with packs beyond failing to compile: lints, and the victory prover."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType

from hon_dsl.diagnostics import Code, Diagnostic, codes
from hon_dsl.model import Model

from . import lints, silences


@cache
def _modules() -> list[ModuleType]:
    names = sorted(each.name for each in pkgutil.iter_modules(lints.__path__))
    return [importlib.import_module(f"{lints.__name__}.{name}") for name in names]


@cache
def all_codes() -> dict[str, Code]:
    """By word: the errors, then the warnings."""
    declared = (it for module in (codes, silences, *_modules()) for it in vars(module).values())
    found = (each for each in declared if isinstance(each, Code))
    return {it.word: it for it in sorted(found, key=lambda it: (it.severity, it.word))}


def lint(model: Model) -> list[Diagnostic]:
    """Of the given packs only: their author cannot mend those that they require."""
    packs = [pack for pack in model.packs if pack.given]
    found = [it for pack in packs for module in _modules() for it in module.check(model, pack)]
    files = [file for pack in packs for file in pack.source.files]
    return silences.heed(files, found, all_codes(), all_checked=not model.has_errors)
