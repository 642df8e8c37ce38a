"""Gathers what is wrong with an app's input data, so that one error can list it all."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..errors import InputProblem, WantedInput
from ..rules.encoding import MisfitError


class Problems(list[InputProblem]):
    def wrong(self, text: str, wanted: WantedInput) -> None:
        self.append(InputProblem(text, wanted))

    def missing(self, text: str, *wanted: WantedInput) -> None:
        self.append(InputProblem(text, *wanted, is_missing=True))

    @contextmanager
    def reading(self, what: str, wanted: WantedInput) -> Iterator[None]:
        try:
            yield
        except MisfitError as misfit:
            self.wrong(f"{what} {misfit}", wanted)

    def mapping(self, given: Any, what: str, wanted: WantedInput) -> Mapping[str, Any]:
        if isinstance(given, Mapping) and all(isinstance(key, str) for key in given):
            return given
        self.wrong(f"{what} {MisfitError(given, 'a mapping with text keys')}", wanted)
        return {}

    def listed(self, given: Any, what: str, wanted: WantedInput) -> Iterable[Any]:
        if isinstance(given, list | tuple):
            return given
        self.wrong(f"{what} {MisfitError(given, 'a list')}", wanted)
        return ()
