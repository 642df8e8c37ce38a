"""Everything that a game raises."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


class HonError(Exception):
    """The base of every error of hon. A game is as it was before the call."""


class RefusedError(HonError):
    """An action, an answer or a line-up that the rules do not permit."""

    def __init__(self, reason: str, rules: Iterable[str] = (), where: str = "") -> None:
        super().__init__(f"{reason} ({where})" if where else reason)
        self.reason = reason
        self.rules = tuple(rules)
        """The names of the rules that stand in the way."""
        self.where = where


class RuleError(HonError):
    """A rule could not be carried out: it loops, clashes with another, or divides by zero."""

    where = ""
    """The `.hon` file and line."""

    def __str__(self) -> str:
        return f"{self.where}: {self.args[0]}" if self.where else str(self.args[0])


class VictoryError(RuleError):
    """At this ending the victory table gives no result, or two."""

    def __init__(self, code: str, message: str, where: str) -> None:
        super().__init__(message)
        self.code = code
        """`victory-gap` or `victory-conflict`."""
        self.where = where


@dataclass(frozen=True)
class WantedInput:
    """One input that is missing or wrong."""

    path: tuple[str | int, ...]
    """The keys that lead to it in the inputs."""
    type: str
    """As the language writes it, such as `list of space`."""
    purpose: str = ""
    options: tuple[str, ...] = ()
    """What it, or each item of it, may be. This is empty unless there are only a few."""
    parameters: tuple[tuple[str, str], ...] = ()
    """The word and the type of each, if the input may be a function."""


class InputProblem(str):
    """A sentence for a person, with the inputs that it is about."""

    inputs: tuple[WantedInput, ...]
    is_missing: bool
    """Otherwise something was given, and is wrong."""

    def __new__(cls, text: str, *inputs: WantedInput, is_missing: bool = False) -> Self:
        problem = super().__new__(cls, text)
        problem.inputs, problem.is_missing = inputs, is_missing
        return problem


class InputError(HonError):
    """Inputs are missing or wrong. `problems` lists all of them."""

    def __init__(self, problems: Iterable[InputProblem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        lines = "".join(f"\n  - {problem}" for problem in self.problems)
        super().__init__(f"The game needs these inputs put right:{lines}")


class FactError(HonError):
    """A fact is missing, unknown or impossible."""


class UnknownNameError(HonError):
    """No scenario, value, action or piece has that name, or several do."""


class RecordError(HonError):
    """A record is damaged, or names something that these rules lack."""

    def __init__(self, message: str, missing: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.missing = tuple(missing)


class RecordWarning(UserWarning):
    """A saved game has opened, but not all of it. Its `unrecovered` says what is left out."""


class VersionError(HonError, ImportError):
    """The generated package was built for another version of the runtime."""
