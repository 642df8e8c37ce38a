"""The checked packs: their syntax trees, with tables of what each node means."""

import re
from collections import ChainMap
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hon_dsl.diagnostics import Diagnostic
from hon_dsl.runtime.board import Position
from hon_dsl.syntax import ast

from .constants import spoken
from .graph import Dependencies
from .symbols import Blueprint, Constant, Definition, Pack, Part
from .types import Type

T = TypeVar("T")

BLANK = re.compile(r"\{(\w+)\}")
_LONGEST_FILLING = 300


@dataclass(eq=False)
class Model:
    """If there are no errors, every node has an entry in each table that applies to it."""

    packs: list[Pack] = field(default_factory=list)
    """The packs in build order: each comes after those that it requires."""
    graph: Dependencies = field(default_factory=Dependencies)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    meanings: dict[ast.Node, Any] = field(default_factory=dict)
    """The symbol or definition that a word or quoted name stands for, or that it declares.

    A quoted name with no entry is plain text. A pattern that names its argument has a `Local`.
    """
    types: dict[ast.Expr, Type] = field(default_factory=dict)
    pattern_types: dict[ast.Pattern, Type] = field(default_factory=dict)
    totalled: set[ast.Expr] = field(default_factory=set)
    """The expressions that are rolls, but are used as numbers."""
    constants: dict[ast.Expr, object] = field(default_factory=dict)
    """The values of expressions that have to be constant."""
    blueprints: dict[ast.Piece, Blueprint] = field(default_factory=dict)
    zones: dict[ast.Zone, tuple[Position, ...]] = field(default_factory=dict)
    asking: set[ast.Node] = field(default_factory=set)
    """The expressions that roll a die or ask the players."""
    _asks: dict[ast.Node, bool] = field(default_factory=dict)
    _constants_seen: dict[Pack, dict[str, Constant]] = field(default_factory=dict)
    _spoken: dict[Constant, str] = field(default_factory=dict)

    def copy(self) -> "Model":
        """A copy to which more packs can be added. The nodes and symbols are shared."""
        return Model(**{name: copy(table) for name, table in vars(self).items()})

    @property
    def has_errors(self) -> bool:
        return any(each.is_error for each in self.diagnostics)

    @property
    def definitions(self) -> list[Definition]:
        parts = (part for pack in self.packs for part in pack.parts)
        return [part.definition for part in parts if not part.is_extension]

    def meaning(self, node: ast.Node, sort: type[T]) -> T:
        found = self.meanings[node]
        assert isinstance(found, sort)
        return found

    def asks(self, node: ast.Node) -> bool:
        if node not in self._asks:
            self._asks[node] = node in self.asking or any(map(self.asks, node.children()))
        return self._asks[node]

    def head(self, block: ast.Block) -> int:
        """How many of a clause's first steps are guards and names that only look at the game."""
        for index, step in enumerate(block):
            if not isinstance(step, ast.ReadOnly) or self.asks(step):
                return index
        return len(block)

    def opening_events(self, block: ast.Block) -> list[ast.Raise]:
        """The events that an action opens with, which have to be possible for it to be legal."""
        opening = []
        for step in block[self.head(block) :]:
            if isinstance(step, ast.Note):
                continue
            if not isinstance(step, ast.Raise) or self.asks(step):
                break
            opening.append(step)
        return opening

    def filled_in(
        self, text: str, pack: Pack, part: Part | None = None, given: Mapping[str, str] = {}
    ) -> str:
        """A text with each `{constant}` and `{parameter}` filled in.

        `given` has words for parameters. One of the definition's that it lacks shows as `[name]`.
        """
        if "{" not in text:
            return text
        if pack not in self._constants_seen:
            shared = (it for each in (*pack.sees, pack) for it in each.vocabulary)
            self._constants_seen[pack] = {it.word: it for it in shared if isinstance(it, Constant)}
        own = [part.constants, part.definition.parts[0].constants] if part else []
        known = ChainMap(*own, self._constants_seen[pack])
        parameters = [each.word for each in part.definition.parameters] if part else []

        def value(match: re.Match[str]) -> str:
            if (word := match[1].lower()) in given:
                return given[word]
            if word in parameters:
                return f"[{word.replace('_', ' ')}]"
            if (constant := known.get(word)) is None:
                return match[0]
            if constant not in self._spoken:
                said = spoken(constant.value)
                ellipsis = "…" * (len(said) > _LONGEST_FILLING)
                self._spoken[constant] = said[:_LONGEST_FILLING] + ellipsis
            return self._spoken[constant]

        return BLANK.sub(value, text)
