"""Why something happened: which rules applied, which did not, and on which guard."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Step(NamedTuple):
    depth: int
    text: str
    rule: str = ""
    applied: bool | None = None
    """None when the step is an event, a value or an answer rather than a clause."""
    where: str = ""

    def __str__(self) -> str:
        verdict = {None: "", True: " applies", False: " does not apply"}[self.applied]
        said = ": ".join(filter(None, (self.rule + verdict, self.text)))
        return "  " * self.depth + said + (f"  [{self.where}]" if self.where else "")


@dataclass(frozen=True)
class Explanation:
    result: Any
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))
