"""Reads the values of a snapshot, as the types that the present rules give them."""

from types import NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from ..board import NOWHERE, Position
from ..names import Name
from ..rules.encoding import Decoder, MisfitError
from ..state.game_state import GameState
from .renaming import Texts, present_name


class UndeclaredError(Exception):
    """The rules no longer have that."""


class SavedValues(Decoder):
    def __init__(self, game: GameState, texts: Texts) -> None:
        super().__init__(game.rules, game.packs, game.sides)
        self._game = game
        self._texts = texts
        self.strange_texts: dict[str, None] = {}
        """Those that it has read, and that the rules no longer look for."""
        self._hints: dict[type, dict[str, Any]] = {}

    def type_of(self, holder: object, field: str) -> Any:
        sort = type(holder)
        if sort not in self._hints:
            kinds = {kind.__name__: kind for kind in self.rules.kinds}
            self._hints[sort] = get_type_hints(sort, kinds, include_extras=True)
        return self._hints[sort][field]

    def decode(self, given: Any, hint: Any) -> Any:
        self.pieces = self._game.roster.pieces
        if hint is int and isinstance(given, dict) and "number" in given:
            return int(given["number"])
        if hint is str and isinstance(given, str):
            if given in self._texts.gone:
                self.strange_texts[given] = None
            return self._texts.mended.get(given, given)
        if hint is Position or (get_origin(hint) is Annotated and get_args(hint)[0] is Position):
            return self._position(given)
        if hint in (None, NoneType) and given is None:
            return None
        return super().decode(given, hint)

    def _position(self, given: Any) -> Position:
        if given in ("nowhere", None):
            return NOWHERE
        if not isinstance(given, list) or len(given) != 2:
            raise MisfitError(given, "a column and a row")
        return Position(*(it if type(it) is float else self.decode(it, int) for it in given))

    def name(self, given: Any, kinds: tuple[str, ...]) -> Name:
        kind = next((it for it in kinds if isinstance(given, dict) and it in given), None)
        if kind is None:
            raise MisfitError(given, f"the name of a known {' or '.join(kinds)}")
        name, pack = given[kind], given["pack"]
        if found := present_name(self.rules, kind, name, pack or "", self.packs):
            return found
        if pack == "":
            return Name(kind, name, "")
        raise UndeclaredError(f'the {kind} "{name}"')
