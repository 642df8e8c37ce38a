"""Tries each mutant against the examples that reach the code that it changes."""

import gc
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import FrameType
from typing import Literal

from hon_dsl.codegen.package import python_files
from hon_dsl.model import Model, analyse
from hon_dsl.model.symbols import Example
from hon_dsl.packs import Library
from hon_dsl.syntax import ast
from hon_dsl.syntax.depth import stack_room

from .mutants import Mutant, mutants_of, without_examples
from .suite import Suite

Verdict = Literal["caught", "missed", "rejected"]
Function = tuple[str, str]
"""A generated file, and a function in it or "" for its top level."""

_FUNCTION = re.compile(r"^def (\w+)\(", re.M)
_DIGEST = re.compile(r'digest="\w+"')


class Mutations:
    def __init__(self, library: Library, model: Model, examples: Sequence[Example]) -> None:
        self.library = library
        self.suite = Suite(model, examples)
        # The examples are compiled once, so a mutant needs only its rules checked.
        self.rules = {file: without_examples(file) for pack in library.packs for file in pack.files}
        self.reached: dict[Example, set[Function]] = {}
        self.catches = dict.fromkeys(examples, 0)

    @stack_room()
    def mutants(self, files: Sequence[ast.File]) -> list[Mutant]:
        return [each for file in files for each in mutants_of(self.rules[file])]

    def try_all(self, mutants: Sequence[Mutant]) -> Iterator[tuple[Mutant, Verdict]]:
        self._measure()
        # Each mutant makes much garbage, and the collector would go through all the rest for it.
        gc.freeze()
        try:
            for mutant in mutants:
                yield mutant, self._verdict(mutant)
        finally:
            gc.unfreeze()

    def _measure(self) -> None:
        called: set[tuple[str, str]] = set()

        def note(frame: FrameType, _event: str, _argument: object) -> None:
            called.add((frame.f_code.co_filename, frame.f_code.co_qualname))

        with self.suite.loaded(traced=False) as run:
            for example in self.suite.examples:
                called.clear()
                outer = sys.gettrace()
                sys.settrace(note)
                try:
                    failure = run(example).failure
                finally:
                    sys.settrace(outer)
                if failure:
                    # A failing example would seem to catch every mutant.
                    continue
                self.reached[example] = {
                    (file.partition("/")[2], name.partition(".")[0]) for file, name in called
                }

    def _verdict(self, mutant: Mutant) -> Verdict:
        model = analyse(self._library_with(mutant))
        if model.has_errors:
            return "rejected"
        source = mutant.span.source
        # Only a constant's value finds its way into the code of other files.
        is_shared = isinstance(mutant.path[1], ast.Let)
        files = python_files(model, only=None if is_shared else source)
        changed = {
            it for path in files for it in _changed(path, self.suite.files[path], files[path])
        }
        paths = {path for path, _ in changed}
        at_top = any(not function for _, function in changed)

        def promise(example: Example) -> tuple[bool, bool, int]:
            is_near = any(path in paths for path, _ in self.reached[example])
            return example.node.span.source is not source, not is_near, -self.catches[example]

        reaching = [it for it, reached in self.reached.items() if at_top or reached & changed]
        if not reaching:
            return "missed"
        with self.suite.loaded(files, traced=False) as run:
            for example in sorted(reaching, key=promise):
                if run(example).failure:
                    self.catches[example] += 1
                    return "caught"
        return "missed"

    def _library_with(self, mutant: Mutant) -> Library:
        def rules(file: ast.File) -> ast.File:
            return mutant.file() if self.rules[file] is mutant.path[0] else self.rules[file]

        copies = {it: replace(it, files=list(map(rules, it.files))) for it in self.library.packs}
        for copy in copies.values():
            copy.requires = {copies[pack]: name for pack, name in copy.requires.items()}
        return Library(list(copies.values()), [], [])


def _changed(path: str, old: str, new: str) -> Iterator[Function]:
    before, after = _functions(old), _functions(new)
    return ((path, name) for name in {*before, *after} if before.get(name) != after.get(name))


def _functions(source: str) -> Mapping[str, str]:
    found: dict[str, str] = {}
    for block in _DIGEST.sub("", source).split("\n\n\n")[1:]:
        name = match[1] if (match := _FUNCTION.search(block)) else ""
        found[name] = found.get(name, "") + block.strip()
    # Constants and states are at the top. What else is there follows from the functions.
    top = source.partition("\n\n\n")[0]
    found[""] = found.get("", "") + "".join(
        re.findall(r"^[A-Z]\w*[: ].*?(?=^\S|\Z)", top, re.M | re.S)
    )
    return found
