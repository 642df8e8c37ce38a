"""Whether the order of tied triggers could matter.

It goes by what they could do with the rules that may be in force, and never by what they would do
now. A question that came only when the order did matter would tell of secrets.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..budget import charge_slow
from ..memo import kept
from ..names import Name
from ..rules.footprints import Footprint, bearing
from ..rules.handlers import Clause, Handler, Hook
from . import secrecy
from .context import Context

_OPAQUE = Footprint(is_opaque=True)
_BUILT_IN = {
    "discard": Footprint(writes=(("in_play", "discard"), ("spaces", "discard"))),
    "draw_card": Footprint(writes=(("the cards", ""),), reveals=True),
    "discard_card": Footprint(writes=(("the cards", ""),), reveals=True),
    "roll": Footprint(reveals=True),
    "take_card": _OPAQUE,
    "shuffle_in": _OPAQUE,
    "bring_back": _OPAQUE,
    "copy_ability": _OPAQUE,
    "abandon_action": _OPAQUE,
}
_CLAUSES_OF = {
    "value": ("modify",),
    "test": ("forbid", "allow"),
    "raise": ("forbid", "allow", "instead of", "before", "after"),
}
_ENTRIES = {"value": "value", "test": "guards of", "raise": "event"}
_OWN = "self."

_Uses = dict[str, set[tuple[object, str | None]]]
"""For each place: the piece that has it, or None for any, and a write's manner, or None."""


@dataclass
class _Reach:
    """All that some clauses could do, through every value and event that they lead to."""

    uses: _Uses = field(default_factory=dict)
    asks: bool = False
    reveals: bool = False
    is_opaque: bool = False

    def add(self, footprint: Footprint, bearer: object) -> None:
        for place, manner in (*((it, None) for it in footprint.reads), *footprint.writes):
            holder = bearer if place.startswith(_OWN) else None
            self.uses.setdefault(place.removeprefix(_OWN), set()).add((holder, manner))
        self.asks |= footprint.asks
        self.reveals |= footprint.reveals
        self.is_opaque |= footprint.is_opaque

    def clashes_with(self, other: "_Reach") -> bool:
        if self.is_opaque or other.is_opaque:
            return True
        # A player may answer differently after seeing a die, or the other's answer.
        if (self.asks and (other.asks or other.reveals)) or (other.asks and self.reveals):
            return True
        return any(
            (holder is other_holder or None in (holder, other_holder))
            and (manner != other_manner or manner == "")
            for place in self.uses.keys() & other.uses.keys()
            for holder, manner in self.uses[place]
            for other_holder, other_manner in other.uses[place]
        )


def independent(
    game: Context, offered: list[Hook], ready: list[Hook], waiting: list[Hook]
) -> Hook | None:
    """One whose declaration could run before or after any of the others, to the same end."""
    like = offered[0].clause
    if like.keyword == "instead of":
        return None
    unseen = secrecy.veiled(game, like)
    overridden = {name for each in waiting for name in each.clause.overrides}
    rivals = [
        each
        for each in waiting
        if each.clause.of not in unseen
        if each.clause.class_rank <= like.class_rank
        or each.clause.overrides
        or each.clause.of in overridden
    ]
    live = _with_those_enabled(game, [each for each in rivals if each in ready], rivals)
    for hook in offered:
        own = [each for each in live if each.group == hook.group]
        others = [each for each in live if each.group != hook.group]
        charge_slow(len(own) * len(others))
        if not any(_interfere(game, one, other, len(offered)) for one in own for other in others):
            return hook
    return None


def _with_those_enabled(game: Context, ready: list[Hook], rivals: list[Hook]) -> list[Hook]:
    """One clause may make the guards of another hold."""
    live, idle = list(ready), [each for each in rivals if each not in ready]
    for hook in live:
        charge_slow(len(idle))
        enabled = [
            it for it in idle if _reach(game, hook, "clause").clashes_with(_guards(game, it))
        ]
        live += enabled
        idle = [each for each in idle if each not in enabled]
    return live


def _interfere(game: Context, one: Hook, other: Hook, tied: int) -> bool:
    if one.clause.of in other.clause.overrides or other.clause.of in one.clause.overrides:
        return True
    reach = _reach(game, one, "clause")
    # It is the side with the initiative that orders the rest.
    if tied > 2 and any(manner is not None for _, manner in reach.uses.get("initiative", ())):
        return True
    return reach.clashes_with(_reach(game, other, "clause"))


def _guards(game: Context, hook: Hook) -> _Reach:
    return _reach(game, hook, "guards of")


@kept
def _reach(game: Context, hook: Hook, part: str) -> _Reach:
    granted: set[Name] = set()
    while True:
        walk = _Walk(game, granted)
        walk.clause(hook.clause, part, hook.instance.bearer)
        walk.finish()
        if walk.granted <= granted:
            return walk.reach
        granted |= walk.granted


class _Walk:
    def __init__(self, game: Context, assumed: set[Name]) -> None:
        self.reach = _Reach()
        self.granted: set[Name] = set()
        self._game = game
        self._assumed = assumed | game.in_force.may_be_hidden()
        self._pending: list[tuple[str, str]] = []
        self._seen: set[tuple[str, str]] = set()

    def clause(self, clause: Clause, part: str = "clause", bearer: object = None) -> None:
        self.reach.add(Footprint(reads=(bearing(clause.of),)), None)
        self._handler(clause, f"{part} {clause.where}", bearer)

    def finish(self) -> None:
        game = self._game
        while self._pending:
            use, key = call = self._pending.pop()
            if call in self._seen:
                continue
            self._seen.add(call)
            game.spend(1)
            self._routine(use, key)
            for keyword in _CLAUSES_OF[use]:
                self._clauses(game.in_force.clauses.get((keyword, key), ()))

    def _routine(self, use: str, key: str) -> None:
        rules = self._game.rules
        if key in _BUILT_IN:
            self._add(_BUILT_IN[key] if use == "raise" else Footprint(), None)
        elif isinstance(
            it := (rules.vocabulary if use == "value" else rules.events).get(key), Handler
        ):
            self._handler(it, f"{_ENTRIES[use]} {key}", None)
        if use == "raise":
            # The side with the initiative may have ties to settle in there.
            self.reach.add(Footprint(reads=("initiative",)), None)

    def _clauses(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            if clause.of in self._assumed or self._game.in_force.copies[clause.of]:
                self.clause(clause)
            else:
                self.reach.add(Footprint(reads=(bearing(clause.of),)), None)

    def _handler(self, handler: Handler, entry: str, bearer: object) -> None:
        footprints = self._game.rules.packs[handler.pack].analysis.footprints
        self._add(footprints.get(entry, Footprint()), bearer)
        self.reach.reveals |= secrecy.involves_a_secret(self._game, handler)

    def _add(self, footprint: Footprint, bearer: object) -> None:
        self.reach.add(footprint, bearer)
        self._pending += (("value", key) for key in footprint.values)
        self._pending += (("test", key) for key in footprint.tests)
        self._pending += (("raise", key) for key in footprint.raises)
        brought = [name for name in footprint.grants if name not in self.granted]
        for name in brought:
            self.granted.add(name)
            self.reach.add(Footprint(writes=((bearing(name), ""),)), None)
            used = (it.name for it in self._game.rules.uses(name, self._game.packs))
            brought += (it for it in used if it not in self.granted and not self._is_public(it))

    def _is_public(self, name: Name) -> bool:
        return self._game.in_force.is_public(name)
