"""A rules-as-data compiler for Heroes of Normandie.

Generated code imports `hon_dsl.runtime`, and so this file. The compiler is therefore loaded only
when one of these names is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import BuildError, Declaration, Diagnostic, Outcome, Project, check

__all__ = ["BuildError", "Declaration", "Diagnostic", "Outcome", "Project", "check"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".api", __name__), name)

    def __dir__() -> list[str]:
        return __all__
