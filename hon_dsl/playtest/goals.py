"""What the player knows of a scenario before any game of it."""

from dataclasses import dataclass, field
from typing import Any

from hon_dsl.runtime import Position

Spaces = tuple[Position, ...]
Worth = dict[str, float]


@dataclass(frozen=True)
class Goal:
    """A side gains if one of these units gets to these spaces, and takes one of the actions."""

    side: str
    spaces: Spaces
    gain: float
    units: frozenset[str]
    """Their names. Any unit will do if there are none."""
    actions: tuple[str, ...] = ()
    first: Spaces = ()
    """Where the unit has to go beforehand, as to pick something up."""
    is_aimed: bool = False
    """Whether the action has to be done to the piece that is there."""


@dataclass
class Study:
    goals: list[Goal] = field(default_factory=list)
    losses: dict[tuple[str, str], Worth] = field(default_factory=dict)
    """What the loss of a unit is worth to each side, by the unit's side and name."""
    commands: dict[tuple[str, str], float] = field(default_factory=dict)
    """The share of its side's orders that a unit gives, likewise."""
    verdicts: dict[tuple[str, str], bool] = field(default_factory=dict)
    """Whether an action helps a side that takes it, by the side and the action."""
    calm_answers: dict[str, Any] = field(default_factory=dict)
    """What to say of each fact that only players know, for the game to go on."""
    unmoved: list[str] = field(default_factory=list)
    """The facts that decide a result, and that nothing which was tried has changed."""
    homes: dict[str, Spaces] = field(default_factory=dict)
    """Where a side deploys, if the scenario leaves that to the players."""
    landmarks: list[Spaces] = field(default_factory=list)
    """The places that the scenario marks, other than where the armies deploy."""
    objectives: dict[int, Spaces] = field(default_factory=dict)
    """Where a unit has to be for each objective or exit, by its place among the map's pieces."""
