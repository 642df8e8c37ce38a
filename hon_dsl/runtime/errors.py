"""Everything that a game raises."""

from collections.abc import Iterable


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


class InputError(HonError):
    """Inputs are missing or wrong. `problems` lists all of them."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        lines = "".join(f"\n  - {problem}" for problem in self.problems)
        super().__init__(f"The game needs these inputs put right:{lines}")


class FactError(HonError):
    """A fact is missing, unknown or impossible."""


class UnknownNameError(HonError):
    """No scenario, value, action or piece has that name, or several do."""


class RecordError(HonError):
    """A recorded game is damaged, or was played with other rules."""


class VersionError(HonError, ImportError):
    """The generated package was built for another version of the runtime."""
