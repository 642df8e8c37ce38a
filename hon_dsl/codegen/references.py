"""How one generated module refers to types, constants and the contents of other modules."""

from collections.abc import Iterable

from hon_dsl.model import builtins, types
from hon_dsl.model.symbols import Definition, Kind, Pack, Side, Symbol, Term, Terms
from hon_dsl.model.types import ListOf, Maybe, Type
from hon_dsl.runtime.board import NOWHERE, Position

from .escaping import naturally, string
from .naming import Naming, Unit

_ANNOTATIONS: dict[Type, str] = {
    types.NUMBER: "int",
    types.YES_NO: "bool",
    types.TEXT: "str",
    types.SIDE: "rt.Side",
    types.POSITION: "rt.Position",
    types.SPACE: "rt.Space",
    types.INTERSPACE: "rt.Interspace",
    types.CARD: "rt.Card",
    types.ABILITY: "rt.Ability",
    types.OPTION: "rt.Option",
    types.NONE: "None",
    builtins.PHASE: "rt.Phase",
}


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


def dict_of(items: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(f"{string(key)}: {value}" for key, value in items) + "}"


def call(function: str, *arguments: str, **keywords: str | None) -> str:
    """The source of a call. Keyword arguments that are empty are left out."""
    named = (f"{name}={it}" for name, it in keywords.items() if it not in (None, "", "()", "{}"))
    return f"{function}({', '.join([*arguments, *named])})"


class References:
    def __init__(self, naming: Naming, unit: Unit | None) -> None:
        self.naming = naming
        self.model = naming.model
        self.unit = unit
        self.kinds: set[str] = set()
        self.packs: set[Pack] = set()
        self.uses_names = False
        self.standard: set[str] = set()
        """The lines that import from the standard library."""

    def imports(self, up: str = "..") -> list[list[str]]:
        """The import lines, grouped and ordered as import sorters want them."""
        naming = self.naming
        modules = {"names": "names"} if self.uses_names else {}
        modules |= {naming.folders[pack]: naming.aliases[pack] for pack in self.packs}
        # An import sorter gives a renamed module a line of its own.
        plain = sorted((it for it in modules if modules[it] == it), key=naturally)
        own = [(up, ", ".join(plain))] if plain else []
        own += [(up, f"{it} as {modules[it]}") for it in modules if modules[it] != it]
        own.sort(key=lambda each: naturally(each[1]))
        if self.kinds:
            own.append((f"{up}kinds", ", ".join(sorted(self.kinds, key=_constants_first))))
        groups = [
            _merged(self.standard),
            ["from hon_dsl.runtime import support as rt"],
            [_import(module, names) for module, names in own],
        ]
        return [group for group in groups if group]

    def identifier(self, symbol: Symbol | Definition) -> str:
        """How this module names something at the top level of any module.

        It goes through the pack, so that no module imports another: Python recurses for each
        link in a chain of imports.
        """
        name, home = self.naming.identifiers[symbol], self.naming.homes[symbol]
        if home is self.unit:
            return name
        self.packs.add(home.pack)
        return f"{self.naming.aliases[home.pack]}.{home.name}.{name}"

    def field(self, symbol: Symbol) -> str:
        return self.naming.identifiers[symbol]

    def name(self, definition: Definition) -> str:
        self.uses_names = True
        return f"names.{self.naming.constants[definition]}"

    def annotation(self, type_: Type) -> str:
        if type_ in _ANNOTATIONS:
            return _ANNOTATIONS[type_]
        if isinstance(type_, Kind | Terms):
            self.kinds.add(self.naming.identifiers[type_])
            return self.naming.identifiers[type_]
        if isinstance(type_, ListOf):
            return f"tuple[{self.annotation(type_.element)}, ...]"
        if isinstance(type_, Maybe):
            return f"{self.annotation(type_.inner)} | None"
        if type_ is types.ROLL:
            return f"rt.Roll[{self.annotation(builtins.PIECE)}]"
        self.standard.add("from typing import Any")
        return "Any"

    def literal(self, value: object) -> str:
        match value:
            case str():
                return string(value)
            case Position():
                return (
                    "rt.NOWHERE" if value == NOWHERE else f"rt.Position({value.x!r}, {value.y!r})"
                )
            case tuple():
                return tuple_of(map(self.literal, value))
            case Definition():
                return self.name(value)
            case Side():
                return "rt.NOBODY" if value is builtins.NOBODY else string(value.word)
            case Term():
                return f"{self.annotation(value.type)}.{self.naming.identifiers[value]}"
        return repr(value)


def _constants_first(name: str) -> tuple[bool, list[str]]:
    """An import sorter takes a name in capitals for a constant."""
    return not (name.isupper() and len(name) > 1), naturally(name.lower())


def _import(module: str, names: str) -> str:
    line = f"from {module} import {names}"
    # As narrow as any sorter is likely to be set; a wider one leaves the broken form alone.
    if len(line) <= 88:
        return line
    return f"from {module} import (\n" + "".join(f"    {it},\n" for it in names.split(", ")) + ")"


def _merged(lines: set[str]) -> list[str]:
    names: dict[str, list[str]] = {}
    for line in sorted(lines):
        _, module, _, name = line.split()
        names.setdefault(module, []).append(name)
    return [_import(module, ", ".join(each)) for module, each in names.items()]
