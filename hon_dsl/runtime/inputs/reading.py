"""Reads an app's input data, and lists everything in it that is wrong or missing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ..errors import InputError, InputProblem, UnknownNameError
from ..names import Name, matching
from ..rules.cardboard import Element
from ..rules.definitions import Counter, Entry, Needs, RuleRef, Scenario, inputs_of
from ..rules.encoding import Card, Decoder, MisfitError, Space
from ..rules.handlers import Input
from ..rules.index import Index
from ..rules.pieces import Piece, Terrain, Tile, Unit, has_default
from . import wanted
from .army_lines import read_lines
from .counters import CounterReader, spelt
from .declared import Declared
from .problems import Problems
from .supplied import Inputs

_SECTIONS = ("counters", "values", "terrain", "open_tiles", "decks", "unlisted", "undeclared")


def read_inputs(
    rules: Index, scenario: type[Scenario], data: Any, *, is_new: bool = True
) -> Inputs:
    """The history of a saved game needs no functions, and keeps any input that had no effect."""
    reader = _Reader(rules, scenario, data, is_new=is_new)
    reader.read()
    if reader.problems:
        raise InputError(reader.problems)
    return reader.inputs


def read_to_go_on(rules: Index, scenario: type[Scenario], data: Any) -> tuple[Inputs, Problems]:
    """For a game that is under way, which reads a counter only when it makes a piece of it."""
    reader = _Reader(rules, scenario, data, is_new=False)
    reader.values()
    return reader.inputs, reader.problems


def _unit_names(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.keyword == "unit":
            yield entry.name
        if entry.keyword != "unlisted":
            yield from _unit_names(entry.holds)


class _Reader:
    def __init__(self, rules: Index, scenario: type[Scenario], data: Any, *, is_new: bool) -> None:
        self.rules = rules
        self.is_new = is_new
        self.scenario = scenario
        self.layout = scenario.layout
        self.inputs = inputs = Inputs(rules.seen_from(scenario.about.name.pack))
        self.problems = problems = Problems()
        self.data = problems.mapping(data, "the inputs", wanted.INPUTS)
        self.sections = {
            name: problems.mapping(self.data.get(name, {}), name, described)
            for name, described in wanted.SECTIONS.items()
        }
        self.decoder = decoder = Decoder(rules, inputs.packs, self.layout.sides)
        with problems.reading("undeclared", wanted.UNDECLARED):
            names = decoder.decode(self.data.get("undeclared", ()), tuple[str, ...])
            decoder.undeclared = inputs.undeclared = frozenset(names)
        self.counters = CounterReader(
            decoder, problems, self.sections["counters"], self.sections["unlisted"]
        )
        inputs.read_spare = self.counters.spare
        self.declared = inputs.declared = Declared(rules, inputs.packs)
        self.misfits: dict[str, InputProblem | None] = {}
        """Things of two kinds may share a name, so a counter is wrong only if it fits none."""
        self.seen_unlisted: set[tuple[str, str]] = set()
        self.pending: list[Name] = []
        """Declarations that the game may put in force, whose own needs are still to be seen."""
        self.kinds: set[type[Piece]] = set()
        """Those of the pieces that the game may have."""

    def read(self) -> None:
        for section in self.data:
            if section not in _SECTIONS:
                stray = f"{section!r} is not one of {', '.join(_SECTIONS)}"
                self.problems.wrong(stray, wanted.of_stray(section))
        self.pending += [self.scenario.about.name, *self.rules.always(self.inputs.packs)]
        for side, entries in self.layout.armies.items():
            self.army(entries, side)
        for placement in self.layout.placements:
            self.counter(placement.name, placement.counter)
        self.terrain()
        self.inputs.terrain_count = len(self.inputs.terrain)
        self.decks()
        self.values()
        self.follow_needs()
        self.problems += filter(None, self.misfits.values())

    def army(self, entries: Iterable[Entry], side: str) -> None:
        for entry in entries:
            if entry.keyword == "tile" and entry.name in _unit_names(entry.holds):
                # A hero's tile has the hero's name, and the data of that name is the hero's.
                self.kinds.add(entry.counter.kind or Tile)
                self.army(entry.holds, side)
                continue
            if entry.keyword in ("tile", "unit"):
                options = (RuleRef(each.option) for each in entry.holds if each.option)
                stated = replace(entry.counter, bears=(*entry.counter.bears, *options))
                self.counter(entry.name, stated, side)
            elif entry.keyword == "unlisted":
                self.unlisted(entry.name, entry.holds, side)
                continue
            elif entry.option:
                self.pending.append(entry.option)
            self.army(entry.holds, side)

    def unlisted(self, name: str, default: tuple[Entry, ...], side: str) -> None:
        if (name, side) in self.seen_unlisted:
            return
        self.seen_unlisted.add((name, side))
        if name in self.sections["unlisted"]:
            given = self.sections["unlisted"][name]
            self.inputs.unlisted[name] = read_lines(self.decoder, self.problems, name, given)
        elif default:
            self.inputs.unlisted[name] = default
        else:
            lines = wanted.of_unlisted(name)
            self.problems.missing(f"{spelt(lines.path)} is missing: {lines.purpose}", lines)
        self.army(self.inputs.unlisted.get(name, ()), side)

    def counter(self, name: str, stated: Counter, side: str = "") -> None:
        """Reads the printed values of a counter that the game needs."""
        assert stated.kind
        path, given = self.counters.given(name)
        if given:
            self.inputs.counters[name] = self.counters.printed(given, stated.kind, path)
        try:
            printed = self.inputs.counter(name, stated.kind, stated.fields.get("side") or side)
        except InputError as clash:
            self.problems += clash.problems
            return
        if given and self.inputs.given(name, stated.kind):
            self.misfits[name] = None
        elif given and self.is_new and issubclass(stated.kind, Unit):
            misfit = MisfitError(given.get("kind"), f"{stated.kind.word}, as the scenario says")
            kinds = wanted.of_kind(path, self.decoder.kinds(stated.kind))
            self.misfits.setdefault(
                name, InputProblem(f"the kind of {spelt(path)} {misfit}", kinds)
            )
        kind = (
            printed.kind if printed.kind and issubclass(printed.kind, stated.kind) else stated.kind
        )
        self.kinds.add(kind)
        bearers = [self.rules.definition(each.name).about.borne_by for each in stated.bears]
        self.counters.note_missing(kind, {*stated.fields, *printed.fields}, given, path, bearers)
        self.pending += (ref.name for ref in (*stated.bears, *printed.bears))

    def faces(self) -> bool:
        """Says whether every tile has a face. An app's `terrain` replaces theirs, but no walls."""
        open_tiles: tuple[str, ...] = ()
        with self.problems.reading("open_tiles", wanted.OPEN_TILES):
            open_tiles = self.decoder.decode(self.data.get("open_tiles", ()), tuple[str, ...])
        if not (faces := self.declared.faces(self.layout, open_tiles)):
            return False
        self.inputs.walls = faces.walls
        for element in () if "terrain" in self.data else faces.terrain():
            try:
                self.counter(self.inputs.counter_name(element), element.counter)
                self.inputs.terrain += (self.inputs.element(element),)
            except InputError as error:
                self.problems += error.problems
        return True

    def terrain(self) -> None:
        problems = self.problems
        if self.faces() and "terrain" not in self.data:
            return
        if self.layout.board.spaces and "terrain" not in self.data:
            missing = f"terrain is missing: {wanted.TERRAIN.purpose}, or [] for none"
            problems.missing(missing, wanted.TERRAIN)
        items = problems.listed(self.data.get("terrain", ()), "terrain", wanted.TERRAIN)
        for number, item in enumerate(items):
            path = ("terrain", number)
            given = dict(problems.mapping(item, spelt(path), wanted.of_counter(path)))
            with problems.reading(f"the spaces of {spelt(path)}", wanted.of_spaces(path)):
                spaces = self.decoder.decode(given.pop("spaces", None), tuple[Space, ...])
                if not all(map(self.layout.board.on_map, spaces)):
                    raise MisfitError(item["spaces"], "on the map")
                name = str(given.pop("name", ""))
                given.setdefault("width", len({space.x for space in spaces}))
                given.setdefault("height", len({space.y for space in spaces}))
                counter = self.counters.printed(given, self.rules.kind_for(Terrain), path)
                assert counter.kind
                self.kinds.add(counter.kind)
                self.counters.note_missing(counter.kind, (), given, path)
                self.inputs.terrain += (Element(name or counter.kind.word, counter, spaces),)
                self.pending += (ref.name for ref in counter.bears)

    def decks(self) -> None:
        for side, cards in self.sections["decks"].items():
            if side in self.layout.sides:
                with self.problems.reading(f'decks["{side}"]', wanted.of_deck(side)):
                    self.inputs.decks[side] = self.decoder.decode(cards, tuple[Card, ...])
                    self.pending += self.inputs.decks[side]
            elif self.is_new and (meant := matching(side, self.layout.sides, lambda it: (it,))):
                misspelt = f'decks["{side}"] has to be written decks["{meant[0]}"]'
                self.problems.wrong(misspelt, wanted.of_deck(meant[0]))

    def values(self) -> None:
        own = {each.word: each for each in inputs_of(self.scenario, self.inputs.packs)}
        given, sides = self.sections["values"], self.layout.sides
        self.inputs.values |= self.declared.values
        zones = {field for fields in self.layout.zones.values() for field in fields}
        for word, value in given.items():
            if not (attribute := own.get(word)):
                self.top_level_value(word, value)
                continue
            described = wanted.of_attribute(("values",), attribute, sides)
            with self.problems.reading(f'values["{word}"]', described):
                decoded = self.decoder.decode(value, attribute.input)
                is_zone = attribute.python_name in zones
                if is_zone and not all(map(self.layout.board.on_map, decoded)):
                    raise MisfitError(value, "on the map")
                self.inputs.scenario[attribute.python_name] = decoded
        for word, attribute in own.items():
            if word not in given and not has_default(self.scenario, attribute):
                missing = f'values["{word}"] is missing: {self.decoder.wanted(attribute.input)}'
                self.problems.missing(missing, wanted.of_attribute(("values",), attribute, sides))

    def top_level_value(self, word: str, value: Any) -> None:
        what, sides = f'values["{word}"]', self.layout.sides
        try:
            declared = self.rules.find_word(word, self.inputs.packs)
        except UnknownNameError as error:
            declared = None
            offered = (
                self.rules.vocabulary.get(f"{it}.{word}") for it in sorted(self.inputs.packs)
            )
            if self.is_new and (rivals := [each for each in offered if isinstance(each, Input)]):
                described = (wanted.of_input(each, sides, each.key) for each in rivals)
                self.problems.append(InputProblem(f"{what} is ambiguous: {error}", *described))
        if isinstance(declared, Input):
            # If it does not fit, it is neither missing nor left to its default.
            self.inputs.lacking |= {declared.key}
            with self.problems.reading(what, wanted.of_input(declared, sides, word)):
                hint = declared.function.__annotations__["return"]
                decoded = value if callable(value) else self.decoder.decode(value, hint)
                self.inputs.values[declared.key] = decoded
                self.inputs.lacking -= {declared.key}
        elif word not in self.rules.input_words:
            stray = wanted.of_stray("values", word)
            self.problems.wrong(f"{what} is not an input of these rules", stray)

    def need(self, declared: Input) -> None:
        is_given = declared.key in self.inputs.values or declared.key in self.inputs.lacking
        is_shown = declared.on_faces and self.inputs.walls
        if declared.required and self.is_new and not (is_given or is_shown):
            type_ = self.decoder.wanted(declared.function.__annotations__["return"])
            type_ += ", or a function that gives it" if declared.parameter_types else ""
            missing = f'values["{declared.word}"] is missing: {type_} ({declared.where})'
            self.problems.missing(missing, wanted.of_input(declared, self.layout.sides))

    def follow_needs(self) -> None:
        seen: set[Name] = set()
        all_needs: list[Needs] = []
        for name in self.pending:
            if name in seen:
                continue
            seen.add(name)
            for needs in self.rules.needs(name, self.inputs.packs):
                self.pending += needs.others
                for kind, counter, fields in needs.counters:
                    self.created(counter, kind, fields)
                for side in self.layout.sides if needs.decks else ():
                    self.need_deck(side)
                all_needs.append(needs)
        for needs in all_needs:
            unread = {key for key, kind in needs.only_with if not self.may_have(kind)}
            for key in (it for it in needs.inputs if it not in unread):
                declared = self.rules.vocabulary[key]
                assert isinstance(declared, Input)
                self.need(declared)

    def may_have(self, kind: type[Piece]) -> bool:
        """A unit whose kind is still missing could turn out to be of any."""
        is_open = issubclass(kind, Unit) and self.rules.kind_for(Unit) in self.kinds
        return is_open or any(issubclass(each, kind) for each in self.kinds)

    def created(self, name: str, kind: type[Piece], fields: tuple[str, ...]) -> None:
        """Only play shows which side gets it, so a counter for any one of them will do."""
        sides = self.layout.sides if "side" in fields else ()
        for side in [it for it in sides if self.declared.counters(name, kind, it)] or [""]:
            self.counter(name, Counter(kind, dict.fromkeys(fields)), side)

    def need_deck(self, side: str) -> None:
        """A game that draws no card gets no default deck, whose cards might need inputs."""
        if side in self.sections["decks"] or side in self.inputs.decks:
            return
        if deck := self.layout.decks.get(side):
            copies = self.rules.packs[deck.pack].decks[deck.name]
            self.inputs.decks[side] = tuple(it for it in copies for _ in range(copies[it]))
            self.pending += copies
        else:
            missing = f'decks["{side}"] is missing: the names of its cards'
            self.problems.missing(missing, wanted.of_deck(side))
