"""The last parse of each file, so that one which has not changed is not parsed again."""

from functools import lru_cache

from hon_dsl import bundled
from hon_dsl.diagnostics import Diagnostic, Source
from hon_dsl.syntax import ast, parse
from hon_dsl.syntax.expansion import expanded

_Parse = tuple[ast.File, list[Diagnostic]]


def _new_slot(_path: str, _name: str) -> list[_Parse]:
    return []


# There are two caches, so that an archive neither fills the memory nor evicts the bundled packs.
_bundled_slot = lru_cache(maxsize=None)(_new_slot)
_recent_slot = lru_cache(maxsize=4)(_new_slot)


def keep_parses(count: int) -> None:
    """Keeps the parses of that many files, for a program that checks them again and again."""
    global _recent_slot
    _recent_slot = lru_cache(maxsize=count)(_new_slot)


def parsed(source: Source) -> _Parse:
    is_bundled = source.path.startswith(str(bundled.RULES))
    slot = (_bundled_slot if is_bundled else _recent_slot)(source.path, source.name)
    for last in slot:
        if last[0].span.source.text == source.text:
            return last
    written, mistakes = parse(source)
    file, more = expanded(written)
    slot[:] = [new := (file, mistakes + more)]
    return new
