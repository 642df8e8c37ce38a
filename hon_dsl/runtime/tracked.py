"""Objects and maps whose contents are in cells, so that the memo sees each reading and change."""

import copy
from collections.abc import Iterator, Mapping
from enum import Enum
from inspect import get_annotations
from typing import Any, ClassVar, Generic, Self, TypeVar, get_origin

from .memo import Cell, Memo

K = TypeVar("K")
V = TypeVar("V")


class _Absent(Enum):
    ABSENT = "absent"


ABSENT: Any = _Absent.ABSENT
"""What a field holds if it has no default, and has not been set."""


class Tracked:
    """Each annotated field of a subclass has a cell, and holds an immutable value.

    The names here start with an underscore, since a pack may call its attributes anything else.
    """

    _defaults: ClassVar[dict[str, Any]] = {}
    _fixed: ClassVar[tuple[str, ...]] = ()
    """The fields that never change once the object has been made, and so need no cell."""

    def __init__(self, memo: Memo, fields: Mapping[str, Any] | None = None) -> None:
        self._memo = memo
        self._cells = {name: Cell(memo, value) for name, value in (fields or {}).items()}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        defaults: dict[str, Any] = {}
        for base in reversed(cls.__bases__):
            defaults |= getattr(base, "_defaults", {})
        for name, hint in get_annotations(cls).items():
            origin: object = get_origin(hint)
            if name not in cls._fixed and origin is not ClassVar:
                defaults[name] = vars(cls).get(name, defaults.get(name, ABSENT))
                setattr(cls, name, _field(name))
        cls._defaults = defaults

    def __deepcopy__(self, copies: dict[int, Any]) -> Self:
        twin = copies[id(self)] = object.__new__(type(self))
        memo = copies.get(id(self._memo), self._memo)
        fields = {name: _copied(value, copies) for name, value in changed_fields(self).items()}
        Tracked.__init__(twin, memo, fields)
        fixed = (each for each in vars(self).items() if each[0] not in vars(twin))
        vars(twin).update({name: _copied(value, copies) for name, value in fixed})
        return twin


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    """Most values are plain, and `deepcopy` takes long to find that out."""
    if isinstance(value, int | str | None):
        return value
    return copy.deepcopy(value, copies)


def _field(name: str) -> property:
    def opened(holder: Tracked) -> Cell:
        cell = holder._cells[name] = Cell(holder._memo, holder._defaults[name])
        return cell

    def read(holder: Tracked) -> Any:
        try:
            cell = holder._cells[name]
        except KeyError:
            cell = opened(holder)
        value = cell.memo.readings[cell] = cell.value
        if value is ABSENT:
            raise AttributeError(f"{holder} has no {name}", name=name, obj=holder)
        return value

    def write(holder: Tracked, value: Any) -> None:
        (holder._cells.get(name) or opened(holder)).set(value)

    return property(read, write)


def default_of(holder: type[Tracked], name: str) -> Any:
    return holder._defaults.get(name, ABSENT)


def changed_fields(holder: Tracked) -> dict[str, Any]:
    """The fields that may differ from their defaults."""
    defaults, cells = holder._defaults, holder._cells.items()
    return {name: cell.value for name, cell in cells if cell.value is not defaults[name]}


def fields_of(holder: Tracked) -> dict[str, Any]:
    """Every field that has a value. This counts as no reading."""
    fields = holder._defaults | changed_fields(holder)
    return {name: value for name, value in fields.items() if value is not ABSENT}


class TrackedMap(Generic[K, V]):
    """Has the default under every key that has not been set."""

    def __init__(self, memo: Memo, default: V) -> None:
        self._memo = memo
        self._default = default
        self._cells: dict[K, Cell] = {}

    def _opened(self, key: K) -> Cell:
        cell = self._cells[key] = Cell(self._memo, self._default)
        return cell

    def __getitem__(self, key: K) -> V:
        cell = self._cells.get(key) or self._opened(key)
        value: V = cell.value
        cell.memo.readings[cell] = value
        return value

    def __setitem__(self, key: K, value: V) -> None:
        (self._cells.get(key) or self._opened(key)).set(value)

    def items(self) -> Iterator[tuple[K, V]]:
        """What is not the default, in no fixed order. This counts as no reading."""
        found = list(self._cells.items())
        return ((key, cell.value) for key, cell in found if cell.value != self._default)

    def __deepcopy__(self, copies: dict[int, Any]) -> "TrackedMap[K, V]":
        twin = TrackedMap[K, V](copies.get(id(self._memo), self._memo), self._default)
        for key, value in self.items():
            twin._opened(_copied(key, copies)).value = _copied(value, copies)
        return twin
