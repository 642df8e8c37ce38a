"""What the prover found about one scenario."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast

Witness = dict[str, int | bool | str]
"""A value for every fact, `turn` among them in a scenario. A term or a side is its word."""


class Gap(NamedTuple):
    witness: Witness
    failing: list[ast.Expr]
    """For each line, the first part of its condition that does not hold."""


class Conflict(NamedTuple):
    witness: Witness
    first: ast.VictoryLine
    second: ast.VictoryLine


class Unreachable(NamedTuple):
    line: ast.VictoryLine
    outranked_by: list[ast.VictoryLine]
    """This is empty if the line holds at no ending at all."""


class Unsafe(NamedTuple):
    witness: Witness
    formula: ast.Expr
    fact: ast.Fact | None
    """The fact that leaves its range. With none, `formula` is a divisor that can be zero."""


@dataclass
class Proof:
    scenario: Definition
    table: ast.Victory
    impossible: list[ast.Assume] = field(default_factory=list)
    """Assumptions that no ending satisfies together."""
    impossible_at: Witness = field(default_factory=dict)
    """The turn and the part, if the assumptions fail only there and the game can end there."""
    every_turn_fits: bool = False
    """Whether on each turn some facts satisfy the assumptions."""
    unsafe: list[Unsafe] = field(default_factory=list)
    gap: Gap | None = None
    conflicts: list[Conflict] = field(default_factory=list)
    unreachable: list[Unreachable] = field(default_factory=list)
    every_line_decides: bool = False
    idle_endings: list[ast.Ends | ast.Part] = field(default_factory=list)
    """The `ends` and `part` lines whose condition never holds."""
    unproved: str = ""
    """What was still to be shown when the prover stopped."""
    solver_failed: bool = False

    @property
    def is_refuted(self) -> bool:
        return bool(self.impossible or self.unsafe or self.gap or self.conflicts)

    @property
    def gives_one_result(self) -> bool:
        return not (self.is_refuted or self.unproved)
