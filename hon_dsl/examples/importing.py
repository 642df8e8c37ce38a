"""Imports generated source from memory. On disk, a quick rewrite would load stale bytecode."""

import importlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from itertools import count
from types import CodeType, ModuleType

_serial_numbers = count(1)


class _Files(MetaPathFinder, InspectLoader):
    def __init__(self, package: str, files: Mapping[str, str]) -> None:
        self.sources = {}
        for path, source in files.items():
            name = f"{package}/{path}".removesuffix(".py").removesuffix("/__init__")
            self.sources[name.replace("/", ".")] = path, source

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in self.sources:
            return None
        return ModuleSpec(fullname, self, is_package=self.is_package(fullname))

    def is_package(self, fullname: str) -> bool:
        return self.sources[fullname][0].rpartition("/")[2] == "__init__.py"

    def get_source(self, fullname: str) -> str:
        return self.sources[fullname][1]

    def get_code(self, fullname: str) -> CodeType:
        return _compiled(*self.sources[fullname])


@lru_cache(maxsize=2048)
def _compiled(path: str, source: str) -> CodeType:
    # Tracebacks cache source by file name, so the name must change with the source.
    return InspectLoader.source_to_code(source, f"in memory {hash(source):x}/{path}")


@contextmanager
def imported(files: Mapping[str, str]) -> Iterator[ModuleType]:
    """The package of these files, under a name of its own until the block ends."""
    package = f"_hon_in_memory_{next(_serial_numbers)}"
    finder = _Files(package, files)
    # A block that is still open at exit ends after Python has emptied `sys`.
    finders, modules = sys.meta_path, sys.modules
    finders.insert(0, finder)
    try:
        yield importlib.import_module(package)
    finally:
        finders.remove(finder)
        for name in finder.sources:
            modules.pop(name, None)
