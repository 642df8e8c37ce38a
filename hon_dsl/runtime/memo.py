"""Keeps what has been worked out until something that it read has changed.

All of a game's state is in cells. An entry is a result, with each cell or entry that it read and
what that said. A change only marks the entries that depend on it as stale. A stale entry is worked
out again when it is next wanted, and only if one of its readings now differs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

T = TypeVar("T")
A = ParamSpec("A")

MOST_ENTRIES = 200_000
"""With more than this the memo starts afresh. An entry takes about 700 bytes."""

Journal = dict["Cell", Any]
"""What each changed cell held before."""


class Node:
    """Most nodes have one reader, and a set for each would double the collector's work."""

    __slots__ = ("is_stale", "other_readers", "reader", "value")
    value: Any
    is_stale: bool
    reader: "Entry | None"
    other_readers: "set[Entry] | None"


class Cell(Node):
    __slots__ = ("memo",)

    def __init__(self, memo: "Memo", value: Any = None) -> None:
        self.memo = memo
        self.value = value
        self.is_stale = False
        self.reader = self.other_readers = None

    def get(self) -> Any:
        value = self.memo.readings[self] = self.value
        return value

    def set(self, value: Any) -> None:
        if value is not self.value:
            memo = self.memo
            if memo.journals:
                memo.journals[-1].setdefault(self, self.value)
            self.swap(value)
            memo.revision.swap(memo.revision.value + 1)

    def swap(self, value: Any) -> None:
        """Changes something that is no part of the state, and so is never rolled back."""
        self.value = value
        pending: list[Node] = [self]
        for node in pending:
            if first := node.reader:
                for reader in (first, *(node.other_readers or ())):
                    if not reader.is_stale:
                        reader.is_stale = True
                        pending.append(reader)
                node.reader = node.other_readers = None


class Entry(Node):
    __slots__ = ("arguments", "owner", "readings", "work")

    def __init__(self, work: Callable[..., Any], owner: object, arguments: tuple[Any, ...]) -> None:
        self.work = work
        self.owner = owner
        self.arguments = arguments
        self.is_stale = True
        self.reader = self.other_readers = None
        self.readings: dict[Node, Any] | None = None
        """None until it has been worked out, and again if that fails."""


class Memo:
    keeps = True
    """If not, a result lasts only until the outermost reading or look is over."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self.entries: defaultdict[object, dict[tuple[Any, ...], Entry]] = defaultdict(dict)
        self.readings: dict[Node, Any] = {}
        """Those of the entry that is being worked out."""
        self.journals: list[Journal] = []
        self.revision = Cell(self, 0)
        """Moves with every change to the state, for what cannot say which parts it read."""
        self._spend = spend
        self._outermost = self.readings
        self._size = 0

    def recall(self, work: Callable[..., Any], owner: object, arguments: tuple[Any, ...]) -> Any:
        """The result of work that has no fresh entry."""
        entries = self.entries[work]
        if (entry := entries.get(arguments)) is None:
            entry = entries[arguments] = Entry(work, owner, arguments)
            self._size += 1
        try:
            self._refresh(entry)
        finally:
            if self.readings is self._outermost:
                self._tidy()
        value = self.readings[entry] = entry.value
        return value

    def _refresh(self, entry: Entry) -> None:
        readings = entry.readings
        if readings is None or not self._still_hold(readings):
            outer, entry.readings = self.readings, None
            self.readings = readings = {}
            try:
                entry.value = entry.work(entry.owner, *entry.arguments)
            finally:
                self.readings = outer
            entry.readings = readings
        is_stale = False
        for node in readings:
            if node.reader is None:
                node.reader = entry
            elif node.other_readers:
                node.other_readers.add(entry)
            elif node.reader is not entry:
                node.other_readers = {entry}
            # Asking for a fact changes the game, and so may spoil an earlier reading.
            if node.is_stale:
                is_stale = True
        entry.is_stale = is_stale

    def _still_hold(self, readings: dict[Node, Any]) -> bool:
        """Goes in the order of the reading, since an earlier one may guard a later one."""
        self._spend(1 + len(readings) // 20)
        for node, seen in readings.items():
            if node.is_stale:
                self._refresh(node)  # type: ignore[arg-type]
            if node.value is not seen and node.value != seen:
                return False
        return True

    def look(self, work: Callable[..., T], *arguments: Any) -> T:
        """Runs something whose result is not kept, and whose readings count for no entry."""
        outer, self.readings = self.readings, {}
        try:
            return work(*arguments)
        finally:
            self.readings = outer
            if outer is self._outermost:
                self._tidy()

    def _tidy(self) -> None:
        if self._size > (MOST_ENTRIES if self.keeps else 0):
            self.forget()

    def forget(self) -> None:
        for entries in self.entries.values():
            for entry in entries.values():
                for node in entry.readings or ():
                    node.reader = node.other_readers = None
        self.entries.clear()
        self._outermost.clear()
        self._size = 0

    @contextmanager
    def transaction(self) -> Iterator[Journal]:
        """Puts every cell back if the block fails, for whatever reason."""
        journal: Journal = {}
        self.journals.append(journal)
        try:
            yield journal
        except BaseException:
            self.journals.pop()
            self.undo(journal)
            raise
        self.journals.pop()
        for cell, value in journal.items() if self.journals else ():
            self.journals[-1].setdefault(cell, value)

    def undo(self, journal: Journal) -> Journal:
        """Gives the journal that would undo this in turn."""
        later = {cell: cell.value for cell in journal}
        for cell, value in journal.items():
            cell.swap(value)
        if journal:
            self.revision.swap(self.revision.value + 1)
        return later


class Owner(Protocol):
    @property
    def memo(self) -> Memo: ...


W = TypeVar("W", bound=Owner)


def kept(work: Callable[Concatenate[W, A], T]) -> Callable[Concatenate[W, A], T]:
    """Keeps the results of a function that changes nothing, in its first argument's memo."""

    def recall(owner: W, /, *arguments: Any) -> T:
        memo = owner.memo
        entry = memo.entries[work].get(arguments)
        if entry is None or entry.is_stale:
            value: T = memo.recall(work, owner, arguments)
        else:
            value = memo.readings[entry] = entry.value
        return value

    return recall  # type: ignore[return-value]
