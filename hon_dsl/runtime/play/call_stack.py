"""What is under way: the chain of events and clauses, its budget, and the trace of it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from ..budget import SPEND
from ..errors import RuleError
from ..rules.handlers import NO_MATCH, Clause, Handler, Hook, Unmet
from ..showing import clipped, shown_call
from ..trace import Step
from .failures import Explained

T = TypeVar("T")

BUDGET = 1_000_000
DEEPEST = 40
"""Events inside events. Each may have a clause between it and the next."""


@dataclass(eq=False)
class Frame:
    what: Handler | Hook | str
    """An event, a clause, or a moment of the clock."""
    arguments: tuple[Any, ...]
    noted_at: int = 0
    ends_changes: bool = False
    """Whether something lasts until the end of it."""

    def __deepcopy__(self, copies: object) -> "Frame":
        return self

    def __str__(self) -> str:
        if isinstance(self.what, Hook):
            return f'"{self.what.clause.of}" ({self.what.clause.where})'
        if isinstance(self.what, str):
            return self.what
        return shown_call(self.what.word, self.arguments)


class AbandonedError(Exception):
    """Unwinds the action that a rule has abandoned. It never reaches an app."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self.frames = tuple(frames)
        """What was under way, from the outside in."""


class CallStack:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.is_acting = False
        """Whether an action is under way, or an event that an app has raised."""
        self.steps_left = BUDGET
        self.trace: list[Step] | None = None
        self.indent = 0
        self.happened: list[tuple[str, tuple[Any, ...]]] | None = None
        """Kept only for examples."""
        self.applied: set[Clause] | None = None
        """The clauses that have applied. Kept only for a playtest."""

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise RuleError(f"The rules took more than {BUDGET:,} steps.{self._describe_stack()}")

    def each(self, items: tuple[T, ...]) -> Iterable[T]:
        """Charges a loop to the step budget."""
        self.spend(len(items) + 1)
        return items

    def times(self, count: int) -> Iterable[int]:
        self.spend(max(count, 0) + 1)
        return range(count)

    def _describe_stack(self) -> str:
        links = [str(frame) for frame in self.frames]
        seen: dict[object, int] = {}
        for index, frame in enumerate(self.frames):
            mark = frame.what.clause if isinstance(frame.what, Hook) else frame.what
            seen[mark] = seen.get(mark, 0) + 1
            if seen[mark] > 2:
                links = [*links[:index], "and so on"]
                break
        return f" The chain is: {' -> '.join(links)}." if links else ""

    @contextmanager
    def inside(self, what: Handler | Hook | str, arguments: tuple[Any, ...]) -> Iterator[Frame]:
        frame = Frame(what, arguments)
        self.spend(1)
        if len(self.frames) > DEEPEST and not isinstance(what, Hook):
            depth = sum(isinstance(each.what, Handler) for each in self.frames)
            if depth >= DEEPEST:
                raise RuleError(
                    f"These rules set each other off without end.{self._describe_stack()}"
                )
        if self.applied is not None and isinstance(what, Hook):
            self.applied.add(what.clause)
        if self.trace is not None:
            frame.noted_at = len(self.trace)
            if isinstance(what, Hook):
                self.note_clause(what, None)
            else:
                self.note(str(frame))
        self.frames.append(frame)
        self.indent += 1
        try:
            yield frame
        finally:
            self.indent -= 1
            self.frames.pop()

    def end_of(self, event_key: str) -> Frame:
        """The innermost such event under way, as the end of a lifetime."""
        for frame in reversed(self.frames):
            if isinstance(frame.what, Handler) and frame.what.key == event_key:
                frame.ends_changes = True
                return frame
        word = event_key.rpartition(".")[2]
        raise RuleError(f"Nothing can last until the end of {word}, since no {word} is under way.")

    def running(self) -> "_Running":
        """A block with a fresh budget, and a `.hon` line for whatever goes wrong."""
        return _Running(self)

    @contextmanager
    def untraced(self) -> Iterator[None]:
        trace, self.trace = self.trace, None
        try:
            yield
        finally:
            self.trace = trace

    def note(self, text: str, where: str = "") -> None:
        if self.trace is not None:
            self.trace.append(Step(self.indent, clipped(text), where=where))

    def note_clause(self, hook: Hook, unmet: Unmet | None, text: str = "") -> None:
        if unmet is None and self.applied is not None:
            self.applied.add(hook.clause)
        if self.trace is not None and unmet is not NO_MATCH:
            self.trace.append(_clause_step(self.indent, hook, unmet, text))

    def take_back_note(self, hook: Hook, unmet: Unmet) -> None:
        """The running clause was noted as applying, but has stopped at a later guard."""
        if self.trace is not None:
            self.trace[self.frames[-1].noted_at] = _clause_step(self.indent - 1, hook, unmet, "")

    def note_happened(self, event: Handler, arguments: tuple[Any, ...]) -> None:
        if self.happened is not None:
            self.happened.append((event.key, arguments))


class _Running(Explained):
    def __init__(self, stack: CallStack) -> None:
        self._stack = stack

    def __enter__(self) -> None:
        self._stack.steps_left = BUDGET
        self._outer = SPEND.set(self._stack.spend)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        SPEND.reset(self._outer)
        if error:
            super().__exit__(kind, error, trace)


def _clause_step(depth: int, hook: Hook, unmet: Unmet | None, text: str) -> Step:
    clause = hook.clause
    if unmet is None:
        said = text or f"{clause.keyword} {clause.word}"
        return Step(depth, said, str(hook.instance), True, clause.where)
    where = f"{unmet.file or clause.file}:{unmet.line or clause.line}"
    return Step(depth, unmet.reason, str(hook.instance), False, where)
