"""Puts a snapshot into a new game, under rules that may have changed since it was taken."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, repeat
from typing import Any

from ..board import Position
from ..endings.facts import Result
from ..errors import FactError, UnknownNameError
from ..names import CLASS_ORDER, Name
from ..phases import Phase
from ..play.engine import Engine
from ..rules.definitions import RuleInstance
from ..rules.encoding import Card, MisfitError, Side
from ..rules.handlers import State
from ..rules.pieces import Piece, Stateful, a_kind
from ..state.lifetimes import Change, Log
from ..state.progress import Message
from ..state.view import attributes_in
from .catching_up import catch_up
from .renaming import Texts
from .snapshot import PILES, Json, parameter_words
from .values import SavedValues, UndeclaredError


def _with_parameters_renamed(holder: Stateful, saved: Json) -> Json:
    """Values are given to parameters by place, so a new word in an old place is the same one."""
    then = saved.get("parameters", ())
    now = parameter_words(holder) if isinstance(holder, RuleInstance) else []
    pairs = zip(then, now, strict=True) if len(then) == len(now) else ()
    renamed = {old: new for old, new in pairs if old not in now and new not in then}
    return {renamed.get(word, word): value for word, value in dict(saved["values"]).items()}


class Restorer:
    """It goes on past whatever the rules lack, so that one error can name all of it."""

    def __init__(self, game: Engine, scenario: Name, texts: Texts) -> None:
        self.missing: dict[str, None] = {}
        """The declarations, kinds, sides and spaces."""
        self.dropped: dict[str, None] = {}
        """The attributes and states that had left their defaults."""
        self._game = game
        self._scenario = scenario
        self._values = SavedValues(game, texts)
        self._packs: Mapping[Any, dict[str, str]] = {}
        self._instances: dict[int, RuleInstance] = {}

    def restore(self, state: Json) -> None:
        pieces = [(self._piece(each), each) for each in state["pieces"]]
        by_sort = {
            sort: {word: pack for pack, words in dict(packs).items() for word in words}
            for sort, packs in dict(state.get("packs_of_words", ())).items()
        }
        self._packs = {piece: by_sort.get(saved["sort"], {}) for piece, saved in pieces}
        for number, saved in enumerate(state["rules"]):
            with self._noting("a rule"):
                self._instances[number] = self._instance(saved)
        instances = [(it, state["rules"][number]) for number, it in self._instances.items()]
        for holder, saved in (*pieces, *instances):
            values = _with_parameters_renamed(holder, saved)
            self._fill(holder, values, dict(state["defaults"]).get(saved["sort"], ()))
        self._clock(state["clock"], state.get("turns_added", ()))
        self._states(dict(state["states"]), dict(state["initial_states"]))
        self._cards(state["cards"])
        for each in state["timed"]:
            self._timed(each)
        self._progress(state)
        self._catch_up(state["public"])

    @property
    def strange_texts(self) -> list[str]:
        return [
            f'what the stored text "{each}" means, since the rules no longer look for it'
            for each in self._values.strange_texts
        ]

    @contextmanager
    def _noting(self, what: str) -> Iterator[None]:
        try:
            yield
        except UndeclaredError as undeclared:
            self.missing[str(undeclared)] = None
        except MisfitError as misfit:
            self.dropped[f"{what}, which now {misfit}"] = None

    def _side(self, side: str) -> str:
        if side not in self._game.sides:
            raise UndeclaredError(f"the side {side}")
        return side

    def _piece(self, saved: Json) -> Piece:
        game, decode = self._game, self._values.decode
        try:
            kind = self._values.kind(saved["sort"], Piece)
        except MisfitError:
            self.missing[f"the kind {saved['sort']}"] = None
            kind = game.rules.kind_for(Piece)
        piece = game.roster.add(kind, decode(saved["name"], str), {"in_play": saved["in_play"]})
        spaces = decode(saved["spaces"], tuple[Position, ...])
        if outside := [each for each in spaces if not game.board.on_map(each)]:
            self.missing[f"the space {outside[0]}, where {piece} stands"] = None
        else:
            game.roster.put(piece, decode(saved["position"], Position), spaces)
        return piece

    def _instance(self, saved: Json) -> RuleInstance:
        game = self._game
        is_the_scenario = "scenario" in saved["name"]
        name = self._scenario if is_the_scenario else self._values.name(saved["name"], CLASS_ORDER)
        bearer = game.roster.pieces[saved["bearer"] - 1] if "bearer" in saved else None
        if bearer and not isinstance(bearer, game.rules.definition(name).about.borne_by):
            raise UndeclaredError(f'a "{name}" that {a_kind(type(bearer))} can bear')
        if not bearer and game.in_force.copies[name]:
            # Two rules have become one, with the name of the other as an alias.
            return game.in_force.copies[name][0]
        until = saved.get("lingers_until")
        lives = not bearer or bearer.in_play or bool(until)
        instance = game.in_force.add(name, bearer, {}, lives=lives)
        if until:
            game.lifetimes.lingering += ((until, instance),)
        if is_the_scenario:
            game.progress.scenario = instance
        return instance

    def _field(self, holder: Stateful, word: str) -> str | None:
        """Of several with that word, the one of the same pack, or else that of the latest."""
        pack = self._packs.get(holder, {}).get(word)
        attributes = attributes_in(self._game, type(holder))
        bare = word.rpartition(".")[2] if isinstance(holder, Piece) else word
        alike = [each for each in attributes if each.word == bare]
        found = [each for each in alike if each.pack == pack] or alike
        return found[-1].python_name if found else None

    def _fill(self, holder: Stateful, values: Json, defaults: Json) -> None:
        """What was still at its default says nothing of the game, so the rules may have lost it."""
        for word, value in (dict(defaults) | values).items():
            what, field = f"{word} of {holder}", self._field(holder, word)
            with self._noting(what) if word in values else suppress(UndeclaredError, MisfitError):
                if field:
                    hint = Side if field == "side" and isinstance(holder, Piece) else None
                    decoded = self._values.decode(
                        value, hint or self._values.type_of(holder, field)
                    )
                    setattr(holder, field, decoded)
                elif word in values:
                    self.dropped[what] = None

    def _clock(self, saved: Json, turns_added: list[int]) -> None:
        clock = self._game.clock
        added = chain(self._values.decode(turns_added, tuple[int, ...]), repeat(0))
        clock.turns = tuple(max(1, each + next(added)) for each in clock.turns)
        clock.turn, clock.phase = int(saved["turn"]), Phase(saved["phase"])
        clock.part = min(saved["part"], len(clock.turns))
        if clock.part != saved["part"]:
            self.missing[f"part {saved['part']} of the scenario"] = None
        with self._noting("the initiative"):
            clock.initiative = self._side(saved["initiative"])

    def _state(self, key: str) -> State[Any] | None:
        """It may have moved to another pack."""
        game = self._game
        for written in (key, key.rpartition(".")[2]):
            with suppress(UnknownNameError):
                if (found := game.rules.find_word(written, game.packs)) in game.states:
                    assert isinstance(found, State)
                    return found
        return None

    def _states(self, saved: Json, initial: Json) -> None:
        for key, value in saved.items():
            what, state = f"the state {key}", self._state(key)
            has_changed = key not in initial or value != initial[key]
            with self._noting(what) if has_changed else suppress(UndeclaredError, MisfitError):
                if state:
                    self._game.variable(state).value = self._values.decode(value, state.type)
                elif has_changed:
                    self.dropped[what] = None

    def _pile(self, saved: list[Json]) -> tuple[Name, ...]:
        pile = []
        for each in saved:
            with self._noting("a card"):
                pile.append(self._values.decode(each, Card))
        return tuple(pile)

    def _cards(self, saved: Json) -> None:
        cards = self._game.cards
        for field in PILES:
            for side, pile in dict(saved[field]).items():
                with self._noting("a pile of cards"):
                    setattr(
                        cards, field, {**getattr(cards, field), self._side(side): self._pile(pile)}
                    )
        cards.aside = self._pile(saved["aside"])
        cards.last_seen_aside = self._pile(saved["last_seen_aside"])
        cards.gone_unseen = dict(saved["gone_unseen"])

    def _timed(self, saved: Json) -> None:
        """What it changed has been reported already, if the rules have lost that."""
        lifetimes = self._game.lifetimes
        if "revoked_at" in saved:
            if instance := self._instances.get(saved["of"]["rule"]):
                lifetimes.revoke(saved["revoked_at"], instance)
        elif place := self._place(saved["of"], saved["word"]):
            holder, field, hint = place
            with self._noting(f"a timed change to {saved['of'].get('state', saved['word'])}"):
                changes = (
                    Change(**{**each, "amount": self._values.decode(each["amount"], hint)})
                    for each in saved["changes"]
                )
                log = Log(self._values.decode(saved["base"], hint), tuple(changes))
                lifetimes.logs = {**lifetimes.logs, (holder, field): log}

    def _place(self, of: Json, word: str) -> tuple[object, str, Any] | None:
        """The holder, its field and the type of that."""
        game = self._game
        if "clock" in of:
            return game.clock, word, self._values.type_of(game.clock, word)
        if "state" in of:
            state = self._state(of["state"])
            return (game.variable(state), "value", state.type) if state else None
        holder = (
            self._instances.get(of["rule"]) if "rule" in of else game.roster.pieces[of["piece"] - 1]
        )
        field = holder and self._field(holder, word)
        return (holder, field, self._values.type_of(holder, field)) if field else None

    def _progress(self, state: Json) -> None:
        game, progress = self._game, self._game.progress
        progress.questions = int(state["questions"])
        progress.messages = tuple(Message(**each) for each in state["messages"])
        if result := state["result"]:
            team, scores = tuple(result.get("sides", ())), dict(result.get("scores", ())).items()
            progress.result = Result(
                result["winner"], result["tier"], result["line"], team, (*scores,)
            )
        for word, saved in dict(state["reported"]).items():
            # A fact that no longer fits is asked for again.
            with suppress(KeyError, FactError, MisfitError):
                fact = game.endings.facts[word]
                answer = self._values.decode(saved, int) if fact.bounds else saved
                fact.check(answer)
                if fact.is_reported:
                    progress.reported = {**progress.reported, word: answer}

    def _catch_up(self, public: list[Json]) -> None:
        reasons = [self._scenario, *(it.about.name for it in self._instances.values() if it.bearer)]
        for each in (it for it in public if "scenario" not in it and "rule" not in it):
            with suppress(UndeclaredError):
                reasons.append(self._values.name(each, CLASS_ORDER))
        self.missing |= dict.fromkeys(catch_up(self._game, reasons))
