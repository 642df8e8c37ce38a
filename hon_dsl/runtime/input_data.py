"""Reads an app's input data, and lists everything in it that is wrong or missing."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .counter_names import counter_names
from .definitions import Counter, Entry, RuleRef, Scenario, inputs_of
from .encoding import Card, Decoder, MisfitError, Space
from .errors import InputError, UnknownNameError
from .handlers import Input
from .inputs import Inputs
from .names import Name, loosely, matching
from .pieces import Piece, Terrain, Tile, Unit, a_kind

if TYPE_CHECKING:
    from .index import Index

_SECTIONS = ("counters", "values", "terrain", "decks", "unlisted")
_ENTRY_KEYWORDS = ("tile", "unit", "option")
_MOST_COPIES = 1_000
_HIGHEST_PRICE = 10**9


def read_inputs(
    rules: "Index", scenario: type[Scenario], data: Any, *, is_new: bool = True
) -> Inputs:
    """A saved game needs no functions, and keeps any input that had no effect on it."""
    reader = _Reader(rules, scenario, data, is_new=is_new)
    reader.read()
    if reader.problems:
        raise InputError(reader.problems)
    reader.inputs.read_spare = reader.spare_counter
    return reader.inputs


def _unit_names(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.keyword == "unit":
            yield entry.name
        yield from _unit_names(entry.holds)


class _Reader:
    def __init__(
        self, rules: "Index", scenario: type[Scenario], data: Any, *, is_new: bool
    ) -> None:
        self.rules = rules
        self.is_new = is_new
        self.scenario = scenario
        self.layout = scenario.layout
        self.inputs = Inputs(rules.seen_from(scenario.about.name.pack))
        self.decoder = Decoder(rules, self.inputs.packs, self.layout.sides)
        self.problems: list[str] = []
        self.data = self.mapping(data, "the inputs")
        self.sections = {
            name: self.mapping(self.data.get(name, {}), name)
            for name in _SECTIONS
            if name != "terrain"
        }
        self.misfits: dict[str, str] = {}
        """Things of two kinds may share a name, so a counter is wrong only if it fits none."""
        self.pending: list[Name] = []
        """Declarations that the game may put in force, whose own needs are still to be seen."""

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """The names of the given counters, but for those that are exactly another counter's."""
        exact = counter_names(self.rules, self.sections["unlisted"])
        found: dict[str, list[str]] = {}
        for key in sorted(self.sections["counters"].keys() - exact):
            found.setdefault(loosely(key), []).append(key)
        return found

    @contextmanager
    def reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except MisfitError as misfit:
            self.problems.append(f"{what} {misfit}")

    def mapping(self, given: Any, what: str) -> Mapping[str, Any]:
        if isinstance(given, Mapping) and all(isinstance(key, str) for key in given):
            return given
        self.problems.append(f"{what} {MisfitError(given, 'a mapping with text keys')}")
        return {}

    def listed(self, given: Any, what: str) -> Iterable[Any]:
        if isinstance(given, list | tuple):
            return given
        self.problems.append(f"{what} {MisfitError(given, 'a list')}")
        return ()

    def read(self) -> None:
        for section in self.data:
            if section not in _SECTIONS:
                self.problems.append(f"{section!r} is not one of {', '.join(_SECTIONS)}")
        self.pending += [self.scenario.about.name, *self.rules.always(self.inputs.packs)]
        for entries in self.layout.armies.values():
            self.army(entries)
        for placement in self.layout.placements:
            self.counter(placement.name, placement.counter)
        self.terrain()
        self.decks()
        self.values()
        self.follow_needs()
        self.problems += filter(None, self.misfits.values())

    def army(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.keyword == "tile" and entry.name in _unit_names(entry.holds):
                # A hero's tile has the hero's name, and the data of that name is the hero's.
                self.army(entry.holds)
                continue
            if entry.keyword in ("tile", "unit"):
                self.counter(entry.name, entry.counter)
            elif entry.keyword == "unlisted":
                self.unlisted(entry.name)
            elif entry.option:
                self.pending.append(entry.option)
            self.army(entry.holds)

    def unlisted(self, name: str) -> None:
        what = f'unlisted["{name}"]'
        if name not in self.sections["unlisted"]:
            self.problems.append(f"{what} is missing: army lines that the book does not print")
        elif name not in self.inputs.unlisted:
            self.inputs.unlisted[name] = self.entries(self.sections["unlisted"][name], what, 0)
            self.army(self.inputs.unlisted[name])

    def entries(self, given: Any, what: str, depth: int) -> tuple[Entry, ...]:
        found = []
        for line in self.listed(given, what):
            with self.reading(f"a line of {what}"):
                found.append(self.entry(line, what, depth))
        return tuple(found)

    def entry(self, line: Any, what: str, depth: int) -> Entry:
        keys = set(line) - {"copies", "costs", "holds"} if isinstance(line, Mapping) else set()
        keyword = keys.pop() if len(keys) == 1 else None
        if keyword not in _ENTRY_KEYWORDS or not isinstance(line[keyword], str) or depth > 12:
            raise MisfitError(line, 'like {"unit": "Fire Team", "copies": 2}')
        copies = self.decoder.decode(line.get("copies"), int | None)
        if copies is not None and not 1 <= copies <= _MOST_COPIES:
            raise MisfitError(line, f"for 1 to {_MOST_COPIES} copies")
        price = self.decoder.decode(line.get("costs"), int | None)
        if price is not None and abs(price) > _HIGHEST_PRICE:
            raise MisfitError(line, f"for {_HIGHEST_PRICE} points at most")
        holds = self.entries(line.get("holds", ()), what, depth + 1)
        if keyword == "option":
            option = None if holds else self.decoder.name(line[keyword], ("option",))
            if option and price is None:
                price = self.rules.definitions[option].about.price
            return Entry(
                keyword, line[keyword], copies, option=option, holds=holds, price=price or 0
            )
        kind = self.rules.kind_for(Unit if keyword == "unit" else Tile)
        return Entry(keyword, line[keyword], copies, Counter(kind), holds=holds, price=price or 0)

    def given_counter(self, name: str) -> tuple[str, Mapping[str, Any]]:
        """What to call it in a message, and its data."""
        counters = self.sections["counters"]
        keys = [name] if name in counters else self.spellings.get(loosely(name), [name])
        what = f'counters["{keys[0]}"]'
        if keys[1:]:
            self.problems.append(f'{what} and counters["{keys[1]}"] could both be "{name}"')
        return what, self.mapping(counters.get(keys[0], {}), what)

    def spare_counter(self, name: str, kind: type[Piece]) -> Counter | None:
        """One that no rule was seen to need, since only an app raises the event that creates it."""
        self.problems = []
        what, given = self.given_counter(name)
        counter = self.printed(given, kind, what) if given else None
        if self.problems:
            raise InputError(self.problems)
        return counter

    def counter(self, name: str, stated: Counter) -> None:
        """Reads the printed values of a counter that the game needs."""
        assert stated.kind
        what, given = self.given_counter(name)
        if given:
            self.inputs.counters[name] = self.printed(given, stated.kind, what)
        printed = self.inputs.counter(name, stated.kind)
        if given and printed is self.inputs.counters[name]:
            self.misfits[name] = ""
        elif given and self.is_new and issubclass(stated.kind, Unit):
            wanted = MisfitError(given.get("kind"), f"{stated.kind.word}, as the scenario says")
            self.misfits.setdefault(name, f"the kind of {what} {wanted}")
        kind = (
            printed.kind if printed.kind and issubclass(printed.kind, stated.kind) else stated.kind
        )
        missing = self.missing(kind, {*stated.fields, *printed.fields}, given)
        if kind is self.rules.kind_for(Unit) and kind.__subclasses__() and "kind" not in given:
            missing.insert(0, "kind")
        if missing:
            self.problems.append(f"{what} is missing {', '.join(missing)}")
        self.pending += (ref.name for ref in (*stated.bears, *printed.bears))

    def missing(self, kind: type[Piece], fields: set[str], given: Mapping[str, Any]) -> list[str]:
        return [
            each.word
            for each in inputs_of(kind, self.inputs.packs)
            if each.python_name not in fields and each.word not in given
            if not hasattr(kind, each.python_name)
        ]

    def printed(self, given: Mapping[str, Any], kind: type[Piece], what: str) -> Counter:
        if "kind" in given:
            with self.reading(f"the kind of {what}"):
                base = next(each for each in (Unit, Tile, Terrain, Piece) if issubclass(kind, each))
                kind = self.decoder.kind(given["kind"], base)
        attributes = {each.word: each for each in inputs_of(kind, self.inputs.packs)}
        fields = {}
        for word, value in given.items():
            if attribute := attributes.get(word):
                with self.reading(f"{word} of {what}"):
                    fields[attribute.python_name] = self.decoder.decode(value, attribute.input)
            elif word not in ("kind", "abilities") and word not in self.rules.printed_words:
                self.problems.append(f"{what} has {word!r}, which is no input of {a_kind(kind)}")
        bears = []
        for ability in self.listed(given.get("abilities", ()), f"the abilities of {what}"):
            with self.reading(f"an ability of {what}"):
                bears.append(self.ref(ability, kind))
        return Counter(kind, fields, tuple(bears))

    def ref(self, given: Any, bearer: type[Piece]) -> RuleRef:
        written, *arguments = given if isinstance(given, list | tuple) and given else [given]
        about = self.rules.definitions[self.decoder.name(written, ("ability",))].about
        if len(arguments) != len(about.parameters):
            fields = (field for field, _ in about.parameters)
            raise MisfitError(given, f"[{', '.join([repr(about.name.name), *fields])}]")
        if not issubclass(bearer, about.borne_by):
            raise MisfitError(given, f"one that {a_kind(bearer)} can bear")
        hints = (hint for _, hint in about.parameters)
        return RuleRef(about.name, tuple(map(self.decoder.decode, arguments, hints)))

    def terrain(self) -> None:
        if self.layout.board.spaces and "terrain" not in self.data:
            self.problems.append("terrain is missing: what the map's artwork shows, or [] for none")
        for number, item in enumerate(self.listed(self.data.get("terrain", ()), "terrain")):
            what = f"terrain[{number}]"
            given = dict(self.mapping(item, what))
            with self.reading(f"the spaces of {what}"):
                spaces = self.decoder.decode(given.pop("spaces", None), tuple[Space, ...])
                if not all(map(self.layout.board.on_map, spaces)):
                    raise MisfitError(item["spaces"], "on the map")
                name = str(given.pop("name", ""))
                given.setdefault("width", len({space.x for space in spaces}))
                given.setdefault("height", len({space.y for space in spaces}))
                counter = self.printed(given, self.rules.kind_for(Terrain), what)
                assert counter.kind
                if missing := self.missing(counter.kind, set(), given):
                    self.problems.append(f"{what} is missing {', '.join(missing)}")
                self.inputs.terrain += ((name or counter.kind.word, counter, spaces),)
                self.pending += (ref.name for ref in counter.bears)

    def decks(self) -> None:
        for side, cards in self.sections["decks"].items():
            if side in self.layout.sides:
                with self.reading(f'decks["{side}"]'):
                    self.inputs.decks[side] = self.decoder.decode(cards, tuple[Card, ...])
                    self.pending += self.inputs.decks[side]
            elif self.is_new and (meant := matching(side, self.layout.sides, lambda it: (it,))):
                self.problems.append(f'decks["{side}"] has to be written decks["{meant[0]}"]')

    def values(self) -> None:
        own = {each.word: each for each in inputs_of(self.scenario, self.inputs.packs)}
        given = self.sections["values"]
        zones = {field for fields in self.layout.zones.values() for field in fields}
        for word, value in given.items():
            with self.reading(f'values["{word}"]'):
                if word in own:
                    decoded = self.decoder.decode(value, own[word].input)
                    if own[word].python_name in zones and not all(
                        map(self.layout.board.on_map, decoded)
                    ):
                        raise MisfitError(value, "on the map")
                    self.inputs.scenario[own[word].python_name] = decoded
                else:
                    self.top_level_value(word, value)
        for word, attribute in own.items():
            if word not in given and not hasattr(self.scenario, attribute.python_name):
                self.problems.append(
                    f'values["{word}"] is missing: {self.decoder.wanted(attribute.input)}'
                )

    def top_level_value(self, word: str, value: Any) -> None:
        try:
            declared = self.rules.find_word(word, self.inputs.packs)
        except UnknownNameError as error:
            declared = None
            offered = (self.rules.vocabulary.get(f"{pack}.{word}") for pack in self.inputs.packs)
            if self.is_new and any(isinstance(each, Input) for each in offered):
                self.problems.append(f'values["{word}"] is ambiguous: {error}')
        if isinstance(declared, Input):
            self.inputs.values[declared.key] = None
            hint = declared.function.__annotations__["return"]
            decoded = value if callable(value) else self.decoder.decode(value, hint)
            self.inputs.values[declared.key] = decoded
        elif word not in self.rules.input_words:
            self.problems.append(f'values["{word}"] is not an input of these rules')

    def report_missing(self, declared: Input) -> None:
        wanted = self.decoder.wanted(declared.function.__annotations__["return"])
        wanted += ", or a function that gives it" if declared.parameter_types else ""
        self.problems.append(f'values["{declared.word}"] is missing: {wanted} ({declared.where})')

    def follow_needs(self) -> None:
        seen: set[Name] = set()
        for name in self.pending:
            if name in seen:
                continue
            seen.add(name)
            for needs in self.rules.needs(name, self.inputs.packs):
                self.pending += needs.others
                for kind, counter, fields in needs.counters:
                    self.counter(counter, Counter(kind, dict.fromkeys(fields)))
                for key in needs.inputs:
                    declared = self.rules.vocabulary[key]
                    assert isinstance(declared, Input)
                    if declared.required and self.is_new and key not in self.inputs.values:
                        self.report_missing(declared)
                for side in self.layout.sides if needs.decks else ():
                    if side not in self.sections["decks"]:
                        self.problems.append(f'decks["{side}"] is missing: the names of its cards')
