"""Reads what an app says is printed on a piece."""

import copy
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..names import loosely
from ..rules.definitions import Counter, RuleRef, inputs_of
from ..rules.encoding import Decoder, MisfitError
from ..rules.pieces import Piece, Terrain, Tile, Unit, a_kind, has_default
from . import wanted
from .counter_names import counter_names
from .problems import Problems
from .wanted import Path


def spelt(path: Path) -> str:
    """As Python would index the inputs."""
    keys = (f"[{key}]" if isinstance(key, int) else f'["{key}"]' for key in path[1:])
    return f"{path[0]}{''.join(keys)}"


class CounterReader:
    def __init__(
        self, decoder: Decoder, problems: Problems, counters: Mapping[str, Any], unlisted: object
    ) -> None:
        self._decoder = decoder
        self._rules = decoder.rules
        self._problems = problems
        self._counters = counters
        self._unlisted = unlisted

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """The names of the given counters, but for those that are exactly another counter's."""
        exact = counter_names(self._rules, self._unlisted)
        found: dict[str, list[str]] = {}
        for key in sorted(self._counters.keys() - exact):
            found.setdefault(loosely(key), []).append(key)
        return found

    def given(self, name: str) -> tuple[Path, Mapping[str, Any]]:
        """Where the counter of that name is in the inputs, and its data."""
        keys = [name] if name in self._counters else self._spellings.get(loosely(name), [name])
        path = ("counters", keys[0])
        if keys[1:]:
            clash = f'{spelt(path)} and counters["{keys[1]}"] could both be "{name}"'
            self._problems.wrong(clash, wanted.of_counter(path))
        data = self._counters.get(keys[0], {})
        return path, self._problems.mapping(data, spelt(path), wanted.of_counter(path))

    def spare(self, name: str, kind: type[Piece]) -> Counter | None:
        """One that was not read as the game began, since nothing was seen to need it."""
        if name not in self._counters and loosely(name) not in self._spellings:
            return None
        reader = copy.copy(self)
        reader._problems = Problems()
        path, given = reader.given(name)
        counter = reader.printed(given, kind, path) if given else None
        if reader._problems:
            raise InputError(reader._problems)
        return counter

    def printed(self, given: Mapping[str, Any], kind: type[Piece], path: Path) -> Counter:
        problems, decoder, what = self._problems, self._decoder, spelt(path)
        if "kind" in given:
            base = next(each for each in (Unit, Tile, Terrain, Piece) if issubclass(kind, each))
            with problems.reading(f"the kind of {what}", wanted.of_kind(path, decoder.kinds(base))):
                kind = decoder.kind(given["kind"], base)
        attributes = {each.word: each for each in inputs_of(kind, decoder.packs)}
        fields = {}
        for word, value in given.items():
            if attribute := attributes.get(word):
                described = wanted.of_attribute(path, attribute, decoder.sides)
                with problems.reading(f"{word} of {what}", described):
                    fields[attribute.python_name] = decoder.decode(value, attribute.input)
            elif word not in ("kind", "abilities") and word not in self._rules.printed_words:
                stray = f"{what} has {word!r}, which is no input of {a_kind(kind)}"
                problems.wrong(stray, wanted.of_stray(*path, word))
        bears, abilities = [], wanted.of_abilities(path)
        for each in problems.listed(
            given.get("abilities", ()), f"the abilities of {what}", abilities
        ):
            with problems.reading(f"an ability of {what}", abilities):
                bears.append(self._ability(each, kind))
        return Counter(kind, fields, tuple(bears), lists_abilities="abilities" in given)

    def _ability(self, given: Any, bearer: type[Piece]) -> RuleRef:
        written, *arguments = given if isinstance(given, list | tuple) and given else [given]
        name = self._decoder.name(written, ("ability",))
        if not name.pack:
            return RuleRef(name)
        about = self._rules.definitions[name].about
        if not about.takes(len(arguments)):
            fields = (field for field, _ in about.parameters)
            raise MisfitError(given, f"[{', '.join([repr(name.name), *fields])}]")
        if not issubclass(bearer, about.borne_by):
            raise MisfitError(given, f"one that {a_kind(bearer)} can bear")
        hints = (hint for _, hint in about.parameters)
        return RuleRef(name, tuple(map(self._decoder.decode, arguments, hints)))

    def note_missing(
        self,
        kind: type[Piece],
        stated: Collection[str],
        given: Mapping[str, Any],
        path: Path,
        bearers: Collection[type[Piece]] = (),
    ) -> None:
        """The rules give the piece the `stated` fields, and abilities for those kinds of bearer."""
        decoder, unit = self._decoder, self._rules.kind_for(Unit)
        missing = [
            wanted.of_attribute(path, each, decoder.sides)
            for each in inputs_of(kind, decoder.packs)
            if each.python_name not in stated and each.word not in given
            if not has_default(kind, each)
        ]
        fitting = [
            it for it in decoder.kinds(unit) if all(issubclass(it, each) for each in bearers)
        ]
        if kind is unit and "kind" not in given and set(decoder.kinds(unit)) - {unit}:
            missing.insert(0, wanted.of_kind(path, [it for it in fitting if it is not unit]))
        elif "kind" in given and fitting and issubclass(kind, unit) and kind not in fitting:
            words = " or ".join(each.word for each in fitting)
            misfit = MisfitError(given["kind"], f"{words}, to bear what the scenario gives it")
            self._problems.wrong(
                f"the kind of {spelt(path)} {misfit}", wanted.of_kind(path, fitting)
            )
        if missing:
            words = ", ".join(str(each.path[-1]) for each in missing)
            self._problems.missing(f"{spelt(path)} is missing {words}", *missing)
