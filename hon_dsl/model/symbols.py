"""The things that names stand for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from hon_dsl.diagnostics import Span
from hon_dsl.packs import PackFiles
from hon_dsl.runtime.board import Position
from hon_dsl.runtime.names import Name, loosely
from hon_dsl.runtime.walls import Edge
from hon_dsl.syntax import ast

from .types import UNKNOWN, Type

if TYPE_CHECKING:
    from .catalogue.items import Item

DEFINITION_KINDS = ("ability", "option", "rule", "card", "scenario", "campaign")


@dataclass(eq=False, repr=False)
class Pack:
    source: PackFiles
    sees: list["Pack"] = field(default_factory=list)
    """Every pack that it requires, directly or not, in build order."""
    parts: list["Part"] = field(default_factory=list)
    """Its quoted declarations, and what it adds to those of other packs."""
    vocabulary: list["Symbol"] = field(default_factory=list)
    """Its top-level kinds, terms, values, events, inputs, states and constants."""
    attributes: list["Attribute"] = field(default_factory=list)
    formations: list["Formation"] = field(default_factory=list)
    decks: list["Deck"] = field(default_factory=list)
    counters: dict[str, list["Counter"]] = field(default_factory=dict)
    """By the loose spelling of their names."""
    printed: list[ast.Printed] = field(default_factory=list)
    faces: list["Face"] = field(default_factory=list)
    made_up_counters: list["MadeUp"] = field(default_factory=list)
    made_up_inputs: list[ast.MadeUpInput] = field(default_factory=list)
    examples: list["Example"] = field(default_factory=list)
    odds: list["Example"] = field(default_factory=list)

    def add_example(self, part: "Part | None", node: ast.Example) -> None:
        blocks = self.odds if isinstance(node, ast.Odds) else self.examples
        blocks.append(Example(self, part, node))

    @property
    def declared_counters(self) -> list["Counter"]:
        return [each for namesakes in self.counters.values() for each in namesakes]

    @property
    def has_cardboard(self) -> bool:
        return bool(self.counters or self.printed or self.faces)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def given(self) -> bool:
        return self.source.given

    @property
    def version(self) -> str:
        lines = ast.only(ast.Version, self.source.header.body) if self.source.header else []
        return lines[0].text.text if lines else ""

    def may_hide(self, name: str) -> bool:
        """Whether a line that did not parse, or a file that was not read, could hold a name."""
        return self.source.damaged or loosely(name) in self._unread

    @cached_property
    def _unread(self) -> frozenset[str]:
        return frozenset().union(*(file.unread for file in self.source.files))

    def __str__(self) -> str:
        return f'"{self.name}"'


def notes(body: ast.Lines, keyword: str) -> list[str]:
    """The texts of a block's notes with that keyword, except those placed at a moment."""
    lines = [it for it in ast.only(ast.Note, body) if it.keyword.text == keyword and not it.moment]
    return [each.text for line in lines for each in line.texts]


def is_bookkeeping(line: ast.Node) -> bool:
    return isinstance(line, ast.Note) and line.keyword.text == "bookkeeping"


@dataclass(eq=False, repr=False)
class Symbol:
    """Something named by a word. With no pack it is built in or local."""

    word: str
    pack: Pack | None = None
    node: ast.Node | None = None
    type: Type = UNKNOWN

    @property
    def key(self) -> str:
        return f"{self.pack.name}.{self.word}" if self.pack else self.word

    @property
    def span(self) -> Span | None:
        named: ast.Node | None = getattr(self.node, "name", None) or self.node
        return named.span if named else None

    @property
    def body(self) -> ast.Lines:
        return getattr(self.node, "body", ())

    def __str__(self) -> str:
        return self.word


@dataclass(eq=False, repr=False)
class Local(Symbol):
    """A parameter, a `let`, a loop's variable, or `self`."""

    changeable: bool = False


@dataclass(eq=False, repr=False)
class Kind(Symbol, Type):
    parent: "Kind | None" = None
    damaged: bool = False
    """Whether its parent is unknown, in which case some of its attributes may be too."""

    @property
    def ancestry(self) -> list["Kind"]:
        """This kind, then its parent, and so on up to `piece`."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line


@dataclass(eq=False, repr=False)
class Attribute(Symbol):
    owner: Type = UNKNOWN
    is_input: bool = False
    changeable: bool = True
    refines: "Attribute | None" = None
    """The inherited attribute to which it gives another default."""


@dataclass(eq=False, repr=False)
class Terms(Symbol, Type):
    members: list["Term"] = field(default_factory=list)


class Term(Symbol):
    pass


class Side(Symbol):
    pass


@dataclass(eq=False, repr=False)
class Routine(Symbol):
    parameters: list[Local] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Value(Routine):
    owner: "Definition | None" = None
    """The quoted declaration that it stands in, if any."""

    @property
    def key(self) -> str:
        owner = f"{self.owner.kind} {self.owner.name}." if self.owner else ""
        return f"{self.pack.name}.{owner}{self.word}" if self.pack else self.word


class Input(Routine):
    pass


class Event(Routine):
    @property
    def body(self) -> ast.Block:
        return self.node.body if isinstance(self.node, ast.Event) else ()


class BuiltIn(Routine):
    pass


class GameState(Symbol):
    """A top-level `state`."""


@dataclass(eq=False, repr=False)
class Constant(Symbol):
    part: "Part | None" = None
    value: object = None
    progress: Literal["waiting", "started", "done"] = "waiting"


@dataclass(eq=False, repr=False, kw_only=True)
class Member(Symbol):
    """A field that each instance of a definition has."""

    owner: "Definition"
    role: Literal["state", "parameter", "input", "zone", "piece"]


def floor_of(symbol: Symbol) -> int | None:
    """The least that an attribute or a state can be. There are never fewer than no markers."""
    declared = symbol.refines or symbol if isinstance(symbol, Attribute) else symbol
    if floor := getattr(declared.node, "floor", None):
        return int(floor.least.value)
    is_borne_state = isinstance(symbol, Member) and symbol.owner.bearer and symbol.role == "state"
    return 0 if is_borne_state and symbol.word == "markers" else None


@dataclass(eq=False, repr=False, kw_only=True)
class Fact(Symbol):
    owner: "Definition"
    bounds: tuple[int, int] | None = None
    """An end that is open is at `LARGEST`, or at its opposite."""
    names: tuple[str, ...] = ()
    """What it can be, if it is a term or a side."""
    state: Member | None = None
    """The state that it is, to the steps."""
    is_query: bool = False
    """Whether it is computed from the game, and not just from other facts."""
    asks: bool = False
    """Whether the players report it, or it is computed from a fact that they report."""


@dataclass(eq=False, repr=False)
class Definition:
    """An ability, option, rule, card, scenario or campaign."""

    pack: Pack
    node: ast.Definition
    parts: list["Part"] = field(default_factory=list)
    """The definition's own block, followed by the `extend` blocks of other packs."""
    members: dict[str, Symbol] = field(default_factory=dict)
    parameters: list[Member] = field(default_factory=list)
    bearer: Kind | None = None
    sides: dict[str, Side] = field(default_factory=dict)
    teams: dict[str, tuple[str, ...]] = field(default_factory=dict)
    facts: dict[str, Fact] = field(default_factory=dict)
    """Those among the members, and those that are states."""
    pieces: dict[str, Kind] = field(default_factory=dict)
    """A scenario's tiles, units and placed pieces, by quoted name."""
    armies: dict[ast.Army, tuple["ArmyLine", ...]] = field(default_factory=dict)
    decks: dict[str, "Deck"] = field(default_factory=dict)
    """The deck that each side of a scenario has, unless an app gives another."""
    faces: dict[str, "Face"] = field(default_factory=dict)
    """The face of each of a scenario's map tiles that has one, by the tile's name."""

    @cached_property
    def kind(self) -> str:
        return self.node.keyword.text

    @property
    def name(self) -> str:
        return self.node.name.text

    @property
    def identity(self) -> Name:
        return Name(self.kind, self.name, self.pack.name)

    @property
    def span(self) -> Span:
        return self.node.name.span

    @property
    def body(self) -> tuple[ast.Member, ...]:
        return self.node.body

    @cached_property
    def price(self) -> int | None:
        return next((line.price.value for line in ast.only(ast.Costs, self.body)), None)

    @cached_property
    def turns(self) -> list[int]:
        """The length of each part of a scenario. A campaign's table is read once, as if in one."""
        if self.kind == "campaign":
            return [1] if ast.only(ast.Victory, self.body) else []
        parts = sorted(ast.only(ast.Part, self.body), key=lambda part: part.number.value)
        first = [line.count.value for line in ast.only(ast.Turns, self.body)][:1]
        return first and first + [part.turns.value for part in parts]

    @cached_property
    def is_open_ended(self) -> bool:
        """Whether its steps move the last turn, so that `turns` is only the starting length."""
        if self.kind != "scenario" or "last_turn" in self.members:
            return False
        steps = (it for line in self.body if isinstance(line, ast.Clause) for it in line.walk())
        targets = (each.target for each in steps if isinstance(each, ast.Change))
        return any(isinstance(it, ast.Word) and it.text == "last_turn" for it in targets)

    @property
    def contenders(self) -> list[str]:
        """Those that can win: each team, and each side that is in none."""
        teams = {side: team for team, sides in self.teams.items() for side in sides}
        listed = (it.text for line in ast.only(ast.Sides, self.body) for it in line.names)
        return list(
            dict.fromkeys(teams.get(it, it) for it in [*listed] or self.sides if it != "draw")
        )

    def __str__(self) -> str:
        return f'{self.kind} "{self.name}"'


@dataclass(eq=False, repr=False)
class Part:
    """The block of a quoted declaration, or of an `extend` of it."""

    definition: Definition
    pack: Pack
    node: ast.Definition | ast.Extension
    constants: dict[str, Constant] = field(default_factory=dict)

    @property
    def body(self) -> tuple[ast.Member, ...]:
        return self.node.body

    @property
    def is_extension(self) -> bool:
        return isinstance(self.node, ast.Extension)


@dataclass(eq=False, repr=False)
class MadeUp:
    name: str
    pack: Pack
    node: ast.MadeUpCounter | ast.Counter
    span: Span

    def __str__(self) -> str:
        return f'counter "{self.name}"'


@dataclass(eq=False, repr=False)
class Counter(MadeUp):
    """A `counter`, which serves examples as a made-up one does, and games too."""

    node: ast.Counter
    side: str = ""

    def __str__(self) -> str:
        return f'counter "{self.name}"' + f" for {self.side}" * bool(self.side)


@dataclass(frozen=True, eq=False, repr=False)
class Element:
    """A terrain element on a face."""

    node: ast.Element
    blueprint: "Blueprint"
    spaces: tuple[Position, ...]


@dataclass(eq=False, repr=False)
class Face:
    pack: Pack
    node: ast.Face
    elements: list[Element] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.node.name.text

    @property
    def span(self) -> Span:
        return self.node.name.span

    def __str__(self) -> str:
        return f'face "{self.name}"'


@dataclass(eq=False, repr=False)
class Example:
    pack: Pack
    part: Part | None
    node: ast.Example
    sides: dict[str, Side] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.node.name.text


@dataclass(eq=False, repr=False)
class Blueprint:
    """A checked description of a piece."""

    kind: Kind
    name: str
    base: MadeUp | None = None
    settings: dict[Attribute, ast.Expr] = field(default_factory=dict)
    bears: list[ast.AbilityRef] = field(default_factory=list)
    defaults: frozenset[Attribute] = frozenset()
    """The settings that are only a box's word for what is printed, and that an app may correct."""


@dataclass(frozen=True, eq=False, repr=False)
class ArmyLine:
    """A checked line of an army.

    A formation has become its tile, and a `recruit` line its tile, option or unit.
    """

    node: ast.Entry | ast.Unlisted
    keyword: str
    """`tile`, `unit`, `option`, `group` or `unlisted`."""
    name: str
    copies: int | None = None
    price: int = 0
    """The price of this line, without the lines that it holds."""
    blueprint: Blueprint | None = None
    option: Definition | None = None
    holds: tuple["ArmyLine", ...] = ()
    is_understood: bool = True
    """False if a reported mistake may hide some of this line's points."""
    item: "Item | None" = None
    """What a `recruit` line takes from a box."""
    is_priced: bool = True
    """False if neither the line nor its box gives the price."""
    has_unknown_effect: bool = False
    """Whether it is a recruited option that brings no unit, and that no pack gives an effect."""
    default: tuple["ArmyLine", ...] = ()
    """The units of an `unlisted` line, unless an app gives others."""

    @cached_property
    def size(self) -> int:
        copies = self.copies if self.blueprint and self.copies else 1
        return copies * (1 + sum(each.size for each in (*self.holds, *self.default)))


def every_line(lines: Iterable[ArmyLine]) -> Iterator[ArmyLine]:
    for line in lines:
        yield line
        yield from every_line(line.holds)


def ungrouped(lines: Iterable[ArmyLine]) -> Iterator[ArmyLine]:
    """These lines, with each group replaced by the lines that it holds."""
    for line in lines:
        yield from ungrouped(line.holds) if line.keyword == "group" else [line]


def total_price(lines: Iterable[ArmyLine]) -> int:
    return sum(line.price for line in every_line(lines))


@dataclass(eq=False, repr=False)
class Formation:
    pack: Pack
    node: ast.Formation
    tile: ArmyLine | None = None

    @property
    def name(self) -> str:
        return self.node.name.text

    @property
    def span(self) -> Span:
        return self.node.name.span

    def __str__(self) -> str:
        return f'formation "{self.name}"'


@dataclass(eq=False, repr=False)
class Deck:
    pack: Pack
    node: ast.Deck
    cards: dict[Definition, int] = field(default_factory=dict)
    """The number of copies of each card."""

    @property
    def name(self) -> str:
        return self.node.name.text

    @property
    def span(self) -> Span:
        return self.node.name.span

    @property
    def sides(self) -> list[str]:
        """The sides that have it, in a scenario that gives them no other."""
        return [each.text for each in self.node.sides or ()]

    def __str__(self) -> str:
        return f'deck "{self.name}"'
