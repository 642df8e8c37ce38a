"""A pack as data. An expression or a step is a tuple whose first item names its form.

Whatever a tuple refers to is in it as an object, so nothing here has to look up a name.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

NUMBER, YES_NO, SIDE, SPACE, ROLL = "number", "yes/no", "side", "space", "roll"
CARD, ABILITY, INTERSPACE = "card", "ability", "interspace"
SIDE_OR_NOBODY = "side or nobody"
"""It is written `side`. Keeping it apart keeps `nobody` out of `hand` and `next_side`."""
PHASES = ("order", "activation", "supply")
CARD_CLASSES = ("Red", "Blue")
TILES, TILE_SIZE = ("West", "East"), 7
COLUMNS, ROWS = len(TILES) * TILE_SIZE, TILE_SIZE


class ListOf(NamedTuple):
    item: object


@dataclass(frozen=True)
class OrNone:
    item: object


@dataclass(eq=False)
class Slot:
    """A constant, an attribute, a state, a parameter or a name in a clause."""

    name: str
    type: object
    initial: tuple | None = None
    is_input: bool = False
    is_secret: bool = False
    revealed_by: "Slot | None" = None
    least: int | None = None
    parameter: "Slot | None" = None
    """The side that it takes, if it takes one."""
    members: dict | None = None
    """If it takes a side, the slot of each side."""
    family: "Slot | None" = None
    whose: str | None = None

    def for_each(self, sides, parameter):
        """Makes it take a side. Gives each side's own, named as an app spells it."""
        self.parameter = parameter
        self.members = {
            it: replace(self, name=f"{self.name}.{it}", family=self, whose=it) for it in sides
        }
        return list(self.members.values())

    @property
    def each(self):
        return list(self.members.values()) if self.members else [self]


@dataclass(eq=False)
class Terms:
    name: str
    words: list


@dataclass(eq=False)
class Kind:
    name: str
    parent: "Kind | None" = None
    own: list = field(default_factory=list)

    @property
    def lineage(self):
        return [self, *(self.parent.lineage if self.parent else [])]

    @property
    def attributes(self):
        return [each for kind in self.lineage for each in kind.own]


@dataclass(eq=False)
class Value:
    name: str
    parameters: list
    type: object
    base: tuple | None = None
    owner: "Definition | None" = None


@dataclass(eq=False)
class Input:
    name: str
    parameters: list
    type: object
    initial: tuple | None = None


@dataclass(eq=False)
class Event:
    name: str
    parameters: list
    steps: list = field(default_factory=list)


def _built_in(name, *types):
    return Event(name, [Slot("it", each) for each in types])


PIECE = Kind("piece")
UNIT, TILE = Kind("unit", PIECE), Kind("tile", PIECE)
TERRAIN = Kind("terrain", PIECE, [Slot(it, NUMBER, is_input=True) for it in ("width", "height")])
ROLLING, END_PHASE = _built_in("roll", ROLL), _built_in("end_phase")
BUILT_IN_EVENTS = (
    _built_in("discard", PIECE),
    _built_in("bring_back", PIECE),
    _built_in("draw_card", SIDE),
    _built_in("take_card", SIDE, CARD),
    _built_in("discard_card", SIDE, CARD),
    _built_in("copy_ability", ABILITY, PIECE, PIECE),
    _built_in("shuffle_in", SIDE, CARD),
)
DISCARD, BRING_BACK, DRAW_CARD, TAKE_CARD, DISCARD_CARD, COPY_ABILITY, SHUFFLE_IN = BUILT_IN_EVENTS


@dataclass(eq=False)
class Hook:
    keyword: str
    subject: object
    """A value or an event; for `at`, a `Moment`."""
    patterns: list
    steps: list
    overrides: list = field(default_factory=list)
    despite: list = field(default_factory=list)
    stacks: bool = True


class Moment(NamedTuple):
    edge: str
    period: str
    """A phase, `turn` or `action`."""
    turns: tuple = ()
    part: int | None = None


@dataclass(eq=False)
class Action:
    name: str
    parameters: list
    """The `initial` of each is the list that it is taken from, if it has one."""
    phases: list
    by: tuple | None
    steps: list
    only_suggests: bool = False
    """Its lists follow `such as`."""


@dataclass(eq=False)
class Definition:
    keyword: str
    name: str
    bearer: Kind | None = None
    parameters: list = field(default_factory=list)
    constants: list = field(default_factory=list)
    states: list = field(default_factory=list)
    overrides: list = field(default_factory=list)
    always: bool = False
    costs: int | None = None
    card_class: str | None = None
    uses: list = field(default_factory=list)
    requires: list = field(default_factory=list)
    hooks: list = field(default_factory=list)
    actions: list = field(default_factory=list)
    lasts: str | None = None
    bearers_values: list = field(default_factory=list)
    """Those that read `self`."""

    @property
    def slots(self):
        """What each copy holds."""
        return self.parameters + self.states


class Borne(NamedTuple):
    definition: Definition
    arguments: list
    markers: int | None = None


@dataclass(eq=False)
class Counter:
    """A name that is printed on cardboard."""

    name: str
    kind: Kind
    bears: list = field(default_factory=list)
    size: tuple = ()
    """Of terrain."""


@dataclass(eq=False)
class ArmyLine:
    keyword: str
    subject: object
    """A counter, a declared option, the line that a formation stands for, or just a name."""
    copies: int | None = None
    costs: int | None = None
    bears: list = field(default_factory=list)
    lines: list = field(default_factory=list)


@dataclass(eq=False)
class Zone(Slot):
    side: str | None = None
    areas: list = field(default_factory=list)
    """Names of tiles, and pairs of corners."""


@dataclass(eq=False)
class Fact(Slot):
    """Its `initial` is its formula, if it has one."""

    options: tuple = (False, True)
    looks_at_the_game: bool = False


@dataclass(eq=False)
class Score(Fact):
    """A state that endings may read. Its `initial` is what it starts with."""

    looks_at_the_game: bool = True


class VictoryLine(NamedTuple):
    winner: "str | Slot"
    tier: str | None
    condition: tuple | None


class Ranking(NamedTuple):
    keys: list
    """Pairs of `most` or `fewest` and what is compared. All but the first break ties."""
    margin: int | None
    tier: str | None
    condition: tuple | None


class ForEachSide(NamedTuple):
    each: Slot
    lines: list


@dataclass(eq=False)
class Scenario(Definition):
    turns: list = field(default_factory=list)
    """Of each part."""
    part_2_once: tuple | None = None
    initiative: str | None = None
    inputs: list = field(default_factory=list)
    zones: list = field(default_factory=list)
    placed: list = field(default_factory=list)
    """Slots, each with a `create` step for its `initial`."""
    armies: dict = field(default_factory=dict)
    setup: list = field(default_factory=list)
    facts: list = field(default_factory=list)
    assumptions: list = field(default_factory=list)
    ends_early: tuple | None = None
    ends_at_once: tuple | None = None
    victory: list = field(default_factory=list)
    reports: list = field(default_factory=list)
    moves_last_turn: bool = False

    @property
    def slots(self):
        return self.states + self.inputs + self.zones + self.placed


@dataclass(eq=False)
class Campaign:
    name: str
    feeds: dict
    """For inputs of the second scenario, expressions about the first."""
    decider: Scenario | None
    repeats: int = 1
    """How often the first scenario is played."""
    points: Score | None = None
    after_first: list = field(default_factory=list)
    after_each: list = field(default_factory=list)
    victory: list = field(default_factory=list)


@dataclass(eq=False)
class Pack:
    """Three packs: a base, the main one, and a stranger that no scenario sees."""

    names: list
    sides: list
    terms: Terms
    log: Slot
    """A state that steps add numbers to, which shows the order in which they ran."""
    teams: dict = field(default_factory=dict)
    """The sides of each, in every scenario."""
    kinds: list = field(default_factory=list)
    constants: list = field(default_factory=list)
    states: list = field(default_factory=list)
    inputs: list = field(default_factory=list)
    values: list = field(default_factory=list)
    events: list = field(default_factory=list)
    definitions: list = field(default_factory=list)
    counters: list = field(default_factory=list)
    formations: list = field(default_factory=list)
    scenarios: list = field(default_factory=list)
    campaign: Campaign | None = None
    examples: list = field(default_factory=list)
    made_up: dict = field(default_factory=dict)
    """For the examples, a value of each input."""
    titles: set = field(default_factory=set)
    """Every quoted name."""
    in_base: set = field(default_factory=set)
    strays: dict = field(default_factory=dict)
    """The stranger's clauses, by the declaration that they are in or that they extend."""

    def declared(self, keyword):
        return [it for it in self.definitions if it.keyword == keyword]

    def team_of(self, side):
        """A side that is in no team stands for itself."""
        return next((team for team, sides in self.teams.items() if side in sides), side)

    @property
    def contenders(self):
        return list(dict.fromkeys(map(self.team_of, self.sides)))


def fits(type_, wanted):
    if isinstance(type_, Kind):
        return wanted in type_.lineage
    return type_ == wanted
