"""Where each thing lives in the generated package, and what it is called there."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from hon_dsl.diagnostics import Source
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import (
    Constant,
    Definition,
    Event,
    Fact,
    GameState,
    Kind,
    Member,
    Pack,
    Part,
    Symbol,
    Terms,
)

from .escaping import Namer, camel, snake

_EVERYWHERE = (
    "abs all any bearer bool dict game held history int isinstance kinds l len list max min "
    "module names object range refusal rt run str sum this tuple I O Any ClassVar Iterator StrEnum"
)
_ON_PIECES = (
    "all_attributes attributes rule_instances has id kind word mro bool int str tuple rt names"
)
_ON_INSTANCES = (
    "about all_attributes attributes bearer id is_in_force layout mro bool int str tuple rt names"
)
# Windows has no files of these names, whatever the ending.
_DEVICES = ["con", "prn", "aux", "nul", *(f"{it}{n}" for it in ("com", "lpt") for n in range(10))]


@dataclass(eq=False)
class Unit:
    """One generated module: a quoted declaration, or the vocabulary of one file."""

    pack: Pack
    name: str
    file: str
    identifiers: Namer
    source: Source | None = None
    part: Part | None = None
    vocabulary: list[Symbol] = field(default_factory=list)


class Naming:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.everywhere = Namer(_EVERYWHERE.split())
        self.folders: dict[Pack, str] = {}
        self.aliases: dict[Pack, str] = {}
        """The name under which modules import each pack's folder."""
        self.units: dict[Pack, list[Unit]] = {}
        self.homes: dict[Symbol | Definition | Part, Unit] = {}
        self.identifiers: dict[Symbol | Definition, str] = {}
        """The name of each symbol's class, function, constant or field."""
        self.constants: dict[Definition, str] = {}
        """The constant that stands for each definition in `names.py`."""
        self._name_types()
        self._name_attributes()
        folders = Namer([*_DEVICES, "kinds", "names", "rt", "examples"])
        for pack in model.packs:
            self.folders[pack] = folder = folders.take(snake(pack.name), f"{snake(pack.name)}_pack")
            self.aliases[pack] = self.everywhere.take(folder, f"{folder}_pack")
            self._lay_out(pack)
        constants = Namer()
        for definition in model.definitions:
            wish = snake(f"{definition.kind} {definition.name}").upper()
            self.constants[definition] = constants.take(
                wish, f"{wish}_{self.folders[definition.pack].upper()}"
            )
        for unit in (each for units in self.units.values() for each in units):
            self._name_contents(unit)

    def _name_types(self) -> None:
        declared = (each for pack in self.model.packs for each in pack.vocabulary)
        self.types = [*builtins.KINDS, *(it for it in declared if isinstance(it, Kind | Terms))]
        for symbol in self.types:
            self.identifiers[symbol] = self.everywhere.take(
                camel(symbol.word), camel(f"{symbol} kind")
            )
        for terms in (builtins.PHASE, *(each for each in self.types if isinstance(each, Terms))):
            members = Namer(["I", "O"])
            self.identifiers |= {it: members.take(snake(it.word).upper()) for it in terms.members}

    def _name_attributes(self) -> None:
        self.identifiers |= {each: each.word for each in builtins.ATTRIBUTES}
        own: dict[Kind, set[str]] = {}
        below: dict[Kind, set[str]] = {}
        reserved = Namer([*_ON_PIECES.split(), "l"])
        for attribute in (
            *builtins.ATTRIBUTES,
            *(a for p in self.model.packs for a in p.attributes),
        ):
            if not isinstance(owner := attribute.owner, Kind):
                continue
            name = self.identifiers.get(attribute.refines or attribute, "")
            if not name:
                name, tries = snake(attribute.word), 0
                while (
                    name in reserved
                    or name in below.get(owner, ())
                    or any(name in own.get(each, ()) for each in owner.ancestry)
                ):
                    tries += 1
                    name = snake(attribute.word) + ("_" * tries if tries < 3 else f"_{tries}")
            self.identifiers[attribute] = name
            own.setdefault(owner, set()).add(name)
            for ancestor in owner.ancestry:
                below.setdefault(ancestor, set()).add(name)

    def _lay_out(self, pack: Pack) -> None:
        modules = Namer([*_DEVICES, "rt"])
        units = self.units[pack] = []

        def add(wish: str, symbol: Symbol | Part) -> Unit:
            assert symbol.node
            name = modules.take(snake(wish), f"{snake(wish)}_words")
            units.append(
                Unit(pack, name, self.file_of(pack, symbol), Namer(parent=self.everywhere))
            )
            units[-1].source = symbol.node.span.source
            return units[-1]

        for part in sorted(pack.parts, key=lambda each: each.definition.identity):
            self.homes[part] = unit = add(f"{part.definition.kind} {part.definition.name}", part)
            unit.part = part
        by_file: dict[str, Unit] = {}
        for symbol in pack.vocabulary:
            if not isinstance(symbol, Kind | Terms):
                file = self.file_of(pack, symbol)
                if file not in by_file:
                    by_file[file] = add(PurePosixPath(file).name.partition(".")[0], symbol)
                by_file[file].vocabulary.append(symbol)

    def file_of(self, pack: Pack, symbol: Symbol | Part) -> str:
        """The file's name as messages and traces show it, which is the same on every machine."""
        assert symbol.node
        name = symbol.node.span.source.name
        is_folder = len(pack.source.files) > 1 and pack.source.header
        return f"{self.folders[pack].replace('_', '-')}/{name}" if is_folder else name

    def _name_contents(self, unit: Unit) -> None:
        symbols = list(unit.vocabulary)
        if part := unit.part:
            symbols += part.constants.values()
            if not part.is_extension:
                definition = part.definition
                wish = camel(definition.name)
                self.identifiers[definition] = unit.identifiers.take(
                    wish, wish + camel(definition.kind)
                )
                self.homes[definition] = unit
                symbols += (
                    it for it in definition.members.values() if not isinstance(it, Constant)
                )
                symbols += (it for it in definition.facts.values() if it.state)
        fields = Namer([*_ON_INSTANCES.split(), "l"])
        for symbol in symbols:
            self.homes[symbol] = unit
            self.identifiers[symbol] = _identifier(
                symbol, fields if isinstance(symbol, Member) else unit.identifiers
            )


def _identifier(symbol: Symbol, namer: Namer) -> str:
    wish = snake(symbol.word)
    if isinstance(symbol, Constant | GameState | Fact):
        wish = wish.upper()
    return namer.take(wish, f"{wish}_event" if isinstance(symbol, Event) else f"{wish}_")
