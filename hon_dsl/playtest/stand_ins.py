"""Invented inputs for what a scenario's packs do not declare, so that a game of it can start."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from hon_dsl.english import side_name
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Blueprint, Definition, Symbol
from hon_dsl.runtime import HonError, InputError, Position, Rulebook, WantedInput
from hon_dsl.runtime.board import TILE_SIZE
from hon_dsl.runtime.inputs.declared import Declared
from hon_dsl.runtime.inputs.reading import read_inputs
from hon_dsl.runtime.inputs.wanted import TERRAIN
from hon_dsl.runtime.rules.cardboard import Element
from hon_dsl.runtime.rules.definitions import Entry, Placement
from hon_dsl.runtime.rules.pieces import Piece, Unit
from hon_dsl.runtime.showing import spoken
from hon_dsl.runtime.tracked import ABSENT, default_of

Data = dict[str, Any]

_PREFIX = "Stand-in "
"""Core's made-up counters with such a name serve for any piece of their kind."""
_SOLDIERS, _COMMANDER = f"{_PREFIX}infantry", f"{_PREFIX}commander"
_INVENTED = "invented values"
_UNLISTED_UNITS = 2
_NUMBERS = (0, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100)
_ZONE_DEPTH = 2
_MOST_ROUNDS = 12
"""One input may call for others, as a heavy vehicle does for its side armour."""
_BLANKS: dict[str, object] = {"number": 1, "yes/no": False, "text": ""}


@dataclass(frozen=True)
class StandIn:
    kind: str
    """`counter`, `zone`, `terrain`, `army line`, `deck` or `value`."""
    name: str
    used: str
    """What took its place, in words."""


@dataclass
class StandIns:
    """The inputs of one scenario."""

    model: Model
    rules: Rulebook
    scenario: Definition
    inputs: Data = field(default_factory=dict)
    listed: dict[tuple[str, str], StandIn] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._class = self.rules._index.scenario(self.scenario.identity)
        self._layout = self._class.layout
        packs = (*self.scenario.pack.sees, self.scenario.pack)
        self._made_up = {
            each.name: self.model.blueprints[each.node.piece]
            for pack in packs
            for each in pack.made_up_counters
        }
        self._values = {
            line.name.text: _as_data(self.model.constants[line.value])
            for pack in packs
            for line in pack.made_up_inputs
        }
        index = self.rules._index
        self._declared = Declared(index, index.seen_from(self.scenario.pack.name))
        self._kinds = dict(self._stated_kinds())

    def fill(self) -> None:
        """Raises `InputError` if an input is wrong, which no stand-in can mend."""
        for _ in range(_MOST_ROUNDS):
            try:
                read_inputs(self.rules._index, self._class, self.inputs)
            except InputError as error:
                missing = [it for each in error.problems if each.is_missing for it in each.inputs]
                if not missing:
                    raise
                # Once every tile has a face, Core works out walls, going and sight by itself.
                for each in [TERRAIN] if TERRAIN in missing else missing:
                    self.supply(each)
            else:
                return

    def suit_the_requirements(self, start: Callable[[], object]) -> None:
        """Changes one stand-in at a time, for as long as that gets past another `require`."""
        met: set[str | None] = set()
        while (failure := _failure(start)) is not None:
            met.add(failure)
            for kind, holder, name, other in list(self._alternatives()):
                former, holder[name] = holder[name], other
                if _failure(start) not in met:
                    self._note(kind, name, _shown(other))
                    break
                holder[name] = former
            else:
                return

    def _alternatives(self) -> Iterator[tuple[str, Data, str, object]]:
        lines, values = self.inputs.get("unlisted", {}), self.inputs.get("values", {})
        yield from (("army line", lines, name, []) for name in lines)
        yield from (
            ("value", values, it, not value) for it, value in values.items() if type(value) is bool
        )
        numbers = [word for word, value in values.items() if type(value) is int]
        yield from (("value", values, word, it) for it in _NUMBERS for word in numbers)

    def supply(self, wanted: WantedInput) -> None:
        match wanted.path:
            case ("counters", str(name), str(word)):
                self._counter(name, word, wanted)
            case ("values", str(word)):
                self._value(word, wanted)
            case ("terrain",):
                self.inputs["open_tiles"] = list(self._layout.faceless_tiles)
                for name in self._layout.faceless_tiles:
                    self._note("terrain", name, "open ground")
            case ("unlisted", str(name)):
                lines = [{"unit": _SOLDIERS, "copies": _UNLISTED_UNITS}]
                self.inputs.setdefault("unlisted", {})[name] = lines
                self._note("army line", name, f"{_UNLISTED_UNITS} infantry units")
            case ("decks", str(side)):
                self._deck(side)

    def give_orders_to(self, side: str) -> bool:
        """Makes a commander of one of its stand-ins, if it has any."""
        counters = self.inputs.get("counters", {})
        names = [it.name for it in _units(self._layout.armies.get(side, ()))]
        invented = [it for it in (*names, _SOLDIERS) if "abilities" in counters.get(it, ())]
        if not (invented and _COMMANDER in self._made_up):
            return False
        name = min(invented, key=lambda it: names.count(it) or len(names))
        abilities = self._abilities(self._chain(self._made_up[_COMMANDER]))
        counter = counters[name]
        counter["abilities"] = list({it[0]: it for it in counter["abilities"] + abilities}.values())
        self._note("counter", name, f"{_INVENTED}, and the order stars of its army")
        return True

    def _note(self, kind: str, name: str, used: str) -> None:
        self.listed[kind, name] = StandIn(kind, name, used)

    # Counters

    def _stated_kinds(self) -> Iterator[tuple[str, type[Piece]]]:
        index = self.rules._index
        for module in (it for modules in index.modules_of.values() for it in modules):
            yield from ((name, kind) for kind, name, _ in module.needs.counters)
        layout = self._layout
        faces = (index.packs[it.pack].cardboard.faces[it.name] for it in layout.faces.values())
        elements = [it for face in faces for it in face.terrain]
        yield from ((kind.word, kind) for it in elements if (kind := it.counter.kind))
        lines = [it for army in layout.armies.values() for it in _units(army)]
        stated: list[Element | Placement | Entry] = [*elements, *layout.placements, *lines]
        for each in stated:
            if each.counter.kind:
                yield each.name, each.counter.kind

    def _counter(self, name: str, word: str, wanted: WantedInput) -> None:
        stated = self._kinds.get(name, Unit)
        lineage = [vars(it)["word"] for it in stated.__mro__ if "word" in vars(it)]
        counters = self.inputs.setdefault("counters", {})
        is_declared = any(self._declared.counters(name, stated, it) for it in self._layout.sides)
        if name not in counters:
            counters[name] = {} if is_declared else self._whole_counter(name, lineage, wanted)
            used = "invented where the pack leaves a value out" if is_declared else _INVENTED
            self._note("counter", name, used)
        if word not in counters[name]:
            known = (self._printed(self._chain(it)) for it in self._stand_ins())
            counters[name][word] = next((it[word] for it in known if word in it), self._any(wanted))

    def _whole_counter(self, name: str, lineage: list[str], wanted: WantedInput) -> Data:
        kinds = wanted.options if wanted.type == "kind" else ()
        own = [self._made_up[name]] if name in self._made_up else []
        fitting = (
            *(it for it in own if lineage[0] in _lineage(it) or it.kind.word in lineage),
            *(it for word in lineage for it in self._stand_ins() if word in _lineage(it)),
        )
        found = next((it for it in fitting if not kinds or it.kind.word in kinds), None)
        if found is None or (found not in own and lineage[0] == builtins.PIECE.word):
            return {"abilities": []}
        chain = self._chain(found)
        narrows = lineage[0] in _lineage(found)[1:]
        kind = {"kind": found.kind.word} if narrows else {}
        return kind | self._printed(chain) | {"abilities": self._abilities(chain)}

    def _stand_ins(self) -> list[Blueprint]:
        return [it for name, it in self._made_up.items() if name.startswith(_PREFIX)]

    def _chain(self, blueprint: Blueprint) -> list[Blueprint]:
        """The counters that it is based on, and then itself."""
        chain = [blueprint]
        while base := chain[0].base:
            chain.insert(0, self.model.blueprints[base.node.piece])
        return chain

    def _printed(self, chain: list[Blueprint]) -> Data:
        return {
            attribute.word: _as_data(self.model.constants[value])
            for each in chain
            for attribute, value in each.settings.items()
            if attribute.is_input
        }

    def _abilities(self, chain: list[Blueprint]) -> list[list[object]]:
        model = self.model
        refs = {model.meaning(it.name, Definition): it for each in chain for it in each.bears}
        return [
            [_as_data(borne), *(_as_data(model.constants[it]) for it in ref.arguments)]
            for borne, ref in refs.items()
            if borne.kind == "ability"
        ]

    # Values, zones and decks

    def _value(self, word: str, wanted: WantedInput) -> None:
        values = self.inputs.setdefault("values", {})
        if wanted.type == "list of space":
            values[word] = self._zone(word)
        else:
            values[word] = self._values[word] if word in self._values else self._any(wanted)
            self._note("value", word, _shown(values[word]))

    def _any(self, wanted: WantedInput) -> object:
        if wanted.type.endswith("or none"):
            return None
        if wanted.type.startswith("list of"):
            return []
        if wanted.type in ("space", "position", "interspace"):
            board = self._layout.board
            among = board.interspaces if wanted.type == "interspace" else board.spaces
            return list(min(among, key=self._from_the_middle, default=Position(1, 1)))
        return wanted.options[0] if wanted.options else _BLANKS.get(wanted.type)

    def _from_the_middle(self, space: Position) -> float:
        last = self._layout.board.spaces[-1]
        return abs(2 * space.x - last.x - 1) + abs(2 * space.y - last.y - 1)

    def _zone(self, word: str) -> list[list[float]]:
        """A side's zone lies along the edge that is furthest from the others."""
        layout, spaces = self._layout, self._layout.board.spaces
        fields = {it.word: it.python_name for it in self._class.all_attributes()}
        owner = next((side for side, own in layout.zones.items() if fields.get(word) in own), None)
        if owner is None or not spaces:
            self._note("zone", word, "the spaces in the middle of the map")
            return [list(it) for it in sorted(spaces, key=self._from_the_middle)[: TILE_SIZE - 3]]
        return [list(each) for each in self._strip(word, self._zones_of_others(owner, fields))]

    def home_of(self, side: str, others: Sequence[Position]) -> tuple[Position, ...]:
        """For a side that the map gives no zone, so that the players would agree on one."""
        return tuple(self._strip(f"where {side_name(side)} deploys", others))

    def _strip(self, name: str, others: Sequence[tuple[float, float]]) -> list[Position]:
        spaces = self._layout.board.spaces
        right, bottom = max(it.x for it in spaces), spaces[-1].y
        edges = {
            "west": [it for it in spaces if it.x <= _ZONE_DEPTH],
            "east": [it for it in spaces if it.x > right - _ZONE_DEPTH],
            "north": [it for it in spaces if it.y <= _ZONE_DEPTH],
            "south": [it for it in spaces if it.y > bottom - _ZONE_DEPTH],
        }

        def clearance(edge: str) -> float:
            gaps = (max(abs(a.x - x), abs(a.y - y)) for a in edges[edge] for x, y in others)
            return min(gaps, default=0)

        edge = max(edges, key=clearance)
        self._note("zone", name, f"a strip along the {edge} edge")
        return edges[edge]

    def _zones_of_others(self, owner: str, fields: dict[str, str]) -> list[tuple[float, float]]:
        theirs = {it for side, own in self._layout.zones.items() if side != owner for it in own}
        found: list[tuple[float, float]] = []
        for word, name in fields.items():
            if name in theirs:
                drawn = default_of(self._class, name)
                found += self.inputs["values"].get(word) or (() if drawn is ABSENT else drawn)
        return found

    def _deck(self, side: str) -> None:
        index = self.rules._index
        borrowed = next(iter(self._layout.decks.values()), None)
        copies = index.packs[borrowed.pack].decks[borrowed.name] if borrowed else {}
        cards = [card for card, count in copies.items() for _ in range(count)]
        self.inputs.setdefault("decks", {})[side] = [f"{it.pack}.{it.name}" for it in cards]
        self._note("deck", side, f"a copy of the {borrowed.name}" if borrowed else "no cards")


def _failure(start: Callable[[], object]) -> str | None:
    try:
        start()
    except HonError as error:
        return str(getattr(error, "where", ""))
    return None


def _shown(value: object) -> str:
    return "nothing" if value == [] else spoken(value)


def _lineage(blueprint: Blueprint) -> list[str]:
    return [each.word for each in blueprint.kind.ancestry]


def _units(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield from [entry] * (entry.copies or 1) if entry.keyword == "unit" else ()
        yield from _units(entry.holds)


def _as_data(constant: object) -> Any:
    match constant:
        case Definition():
            return f"{constant.pack.name}.{constant.name}"
        case Symbol():
            return constant.word
        case tuple():
            return list(map(_as_data, constant))
    return constant
