"""Where an expression or a step stands: what it can name, and what it may do."""

from collections import ChainMap
from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hon_dsl.diagnostics import Code, Note, Span, codes
from hon_dsl.syntax import ast

from .graph import Item, Owner, Permission, Why
from .model import Model
from .names import Names
from .symbols import Definition, Event, Example, Local, Pack, Part, Side, Symbol
from .types import UNKNOWN, Type

Path = tuple[Symbol, ...]
"""A name, and the attributes that follow it."""

K = TypeVar("K")
V = TypeVar("V")

_NOTHING_KNOWN: Mapping[Path, Type] = {}
_MOST_COPIED = 256


def is_lasting(path: Path) -> bool:
    """Whether the path stands for something that no step can change."""
    root = path[0]
    is_fixed = (
        not root.changeable if isinstance(root, Local) else getattr(root, "role", "") == "parameter"
    )
    return len(path) == 1 and is_fixed


def _extended(known: Mapping[K, V], more: Mapping[K, V]) -> Mapping[K, V]:
    """Shares most of a large table, since copying it for each `let` would be quadratic."""
    recent, *older = known.maps if isinstance(known, ChainMap) else [known]
    added = {**recent, **more}
    if len(added) > _MOST_COPIED:
        return ChainMap({}, {**older[0], **added} if older else added)
    return ChainMap(added, *older) if older else added


@dataclass(frozen=True)
class Scope:
    names: Names
    pack: Pack
    part: Part | None = None
    example: Example | None = None
    owner: Owner | None = None
    """The declaration that depends on whatever is named here."""
    computes: Hashable | None = None
    """The value or permission that is being worked out here."""
    read_only_as: str = ""
    """If this code may not roll or ask, what a message calls it, such as `A value`."""
    played: Container[Definition] | None = None
    """In a campaign, the scenarios whose results are known."""
    on_facts: bool = False
    """Whether this is an ending or a formula, to which a state is a fact."""
    locals: Mapping[str, Local] = field(default_factory=dict)
    narrowed: Mapping[Path, Type] = field(default_factory=lambda: _NOTHING_KNOWN)
    lasting: Mapping[Path, Type] = field(default_factory=lambda: _NOTHING_KNOWN)
    """The part of `narrowed` that no step can undo. It is the same object if that is all of it."""

    @property
    def model(self) -> Model:
        return self.names.model

    @property
    def definition(self) -> Definition | None:
        return self.part.definition if self.part else None

    @property
    def scenario(self) -> Definition | None:
        part = self.part
        return part.definition if part and part.definition.kind == "scenario" else None

    @property
    def sides(self) -> dict[str, Side]:
        if self.part and self.part.definition.kind in ("scenario", "campaign"):
            return self.part.definition.sides
        return self.example.sides if self.example else {}

    def but(self, **changes: Any) -> "Scope":
        # `dataclasses.replace` takes ten times as long.
        changed = object.__new__(Scope)
        vars(changed).update(vars(self), **changes)
        return changed

    def with_narrowed(self, found: Mapping[Path, Type]) -> "Scope":
        if not found:
            return self
        kept = {path: it for path, it in found.items() if is_lasting(path)}
        lasting = _extended(self.lasting, kept)
        all_last = self.narrowed is self.lasting and len(kept) == len(found)
        return self.but(
            narrowed=lasting if all_last else _extended(self.narrowed, found), lasting=lasting
        )

    def with_locals(self, *new: Local) -> "Scope":
        return self.but(locals=_extended(self.locals, {each.word: each for each in new}))

    def binding(self, name: ast.Word, type_: Type, *, changeable: bool = False) -> "Scope":
        return self.with_locals(self.local(name, type_, changeable=changeable))

    def local(self, name: ast.Word, type_: Type, *, changeable: bool = False) -> Local:
        self.check_plain(name)
        self.model.meanings[name] = local = Local(name.text, None, name, type_, changeable)
        return local

    def check_plain(self, name: ast.Word | ast.String) -> None:
        if name.qualifier is not None:
            self.report(
                codes.SYNTAX, name, "This name cannot start with a pack's.", "Remove the pack."
            )

    def member(self, word: str) -> Symbol | None:
        """A constant, state, parameter, fact, zone or piece of the enclosing declaration."""
        if self.part is None:
            return None
        if self.on_facts and word in self.part.definition.facts:
            return self.part.definition.facts[word]
        return self.part.constants.get(word) or self.part.definition.members.get(word)

    def report(
        self, code: Code, at: ast.Node | Span, message: str, advice: str = "", *notes: Note
    ) -> Type:
        """Reports a mistake, and returns UNKNOWN as the type of the code that has it."""
        self.names.report(code, at, message, advice, *notes)
        return UNKNOWN

    def depend(self, target: Item, why: Why, at: ast.Node) -> None:
        if self.owner and (getattr(target, "pack", None) or isinstance(target, Event)):
            self.model.graph.add(self.owner, target, why, at.span)

    def compute_from(self, source: Symbol | Permission, at: ast.Node) -> None:
        if self.computes is not None:
            self.model.graph.add_computation(self.computes, source, at.span)

    def ask(self, node: ast.Expr, doing: str) -> None:
        self.model.asking.add(node)
        if self.read_only_as:
            self.report(
                codes.MISPLACED,
                node,
                f"{self.read_only_as} only looks at the game, so it cannot {doing}.",
                "Do that in a trigger or an action, and keep the answer in a `state`.",
            )
