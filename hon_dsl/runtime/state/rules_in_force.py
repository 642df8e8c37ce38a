"""The copies of abilities, options, rules and cards that one game has."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ..budget import charge
from ..errors import RuleError
from ..memo import Memo, kept
from ..names import Name
from ..rules.definitions import RuleInstance, RuleRef
from ..rules.handlers import Clause, Hook
from ..rules.index import Index
from ..rules.pieces import Piece, a_kind, set_borne
from ..tracked import Tracked, TrackedMap


class RulesInForce(Tracked):
    last_id: int = 0

    def __init__(self, memo: Memo, rules: Index, packs: frozenset[str]) -> None:
        super().__init__(memo)
        self.memo = memo
        self.rules = rules
        self.packs = packs
        self.clauses = rules.clauses_in(packs)
        self.copies = TrackedMap[Name, tuple[RuleInstance, ...]](memo, ())
        self.arguments = TrackedMap[Name, tuple[Any, ...] | None](memo, None)
        """Those that each rule in force was given."""
        self.used = TrackedMap[Name, bool | None](memo, None)
        """For each whose `uses` have been followed, whether every side knows of it."""

    def hooks(self, keyword: str, key: str, arguments: tuple[Any, ...] = ()) -> Sequence[Hook]:
        """Without the copies that are about another piece, of which an army may have hundreds."""
        if (keyword, key) not in self.clauses:
            return ()
        found: list[Hook] = []
        clauses = self._hooks(keyword, key)
        charge(len(clauses))
        for clause, hooks in clauses:
            if clause.bearer_at is None:
                found += hooks
            elif isinstance(piece := arguments[clause.bearer_at], Piece) and piece.has(clause.of):
                charge(len(piece.rule_instances))
                copies = (it for it in piece.rule_instances if it.about.name == clause.of)
                found += (Hook(clause, each) for each in copies if each.is_in_force)
        return found

    @kept
    def _hooks(self, keyword: str, key: str) -> list[tuple[Clause, list[Hook]]]:
        """Each clause that is in force, with its copies unless they depend on the arguments."""
        found = []
        for clause in self.clauses[keyword, key]:
            charge(1 + len(copies := self.copies[clause.of]))
            if copies:
                shared = copies if clause.bearer_at is None else ()
                found.append((clause, [Hook(clause, each) for each in shared]))
        return found

    def holds(self, instance: RuleInstance) -> bool:
        """This is false of one that belongs to another game."""
        return instance._memo is self.memo and instance.is_in_force

    def grant(self, ref: RuleRef, bearer: Piece | None, *, lives: bool = True) -> RuleInstance:
        """A piece that has left the game can still be given an ability, which does not live."""
        instance = self._make(ref, bearer, lives=lives)
        self.follow_uses(ref.name, openly=True)
        return instance

    def _make(self, ref: RuleRef, bearer: Piece | None, *, lives: bool = True) -> RuleInstance:
        definition = self.rules.definition(ref.name)
        about = definition.about
        if bearer is not None and not isinstance(bearer, about.borne_by):
            raise RuleError(
                f'{bearer} cannot bear "{ref.name}", which is for {a_kind(about.borne_by)}.'
            )
        fields = self._parameters(ref)
        if ref.markers is not None and hasattr(definition, "markers"):
            fields["markers"] = ref.markers
        return self.add(ref.name, bearer, fields, lives=lives)

    def _parameters(self, ref: RuleRef) -> dict[str, Any]:
        about = self.rules.definition(ref.name).about
        fields = [field for field, _ in about.parameters]
        if not about.takes(len(ref.arguments)):
            raise RuleError(f'"{ref.name}" needs {len(fields)} values in parentheses.')
        return dict(zip_longest(fields, ref.arguments))

    def add(
        self, name: Name, bearer: Piece | None, fields: Mapping[str, Any], *, lives: bool = True
    ) -> RuleInstance:
        """One more copy, without the rules that it uses."""
        charge(20 + len(self.copies[name]) // 10)
        self.last_id += 1
        instance = self.rules.definition(name)(self.memo, {**fields, "id": self.last_id})
        instance.bearer = bearer
        if bearer is not None:
            set_borne(bearer, (*bearer.rule_instances, instance))
        if lives:
            instance.is_in_force = True
            self.copies[name] += (instance,)
        return instance

    def use(self, ref: RuleRef, *, openly: bool = True) -> None:
        """Puts a rule or card in force, once, along with all that it uses."""
        self._put_in_force(ref, openly=openly)
        self.follow_uses(ref.name, openly=openly)

    def _put_in_force(self, ref: RuleRef, *, openly: bool) -> None:
        name = ref.name
        if name.kind not in ("rule", "card"):
            return
        if not self.copies[name]:
            self.arguments[name] = ref.arguments
            self._make(ref, None)
        elif self.arguments[name] is None:
            # It comes from a saved game, and the `uses` line may have been corrected since.
            self.arguments[name] = ref.arguments
            for field, value in self._parameters(ref).items():
                setattr(self.copies[name][0], field, value)
        elif self.arguments[name] != ref.arguments:
            raise RuleError(f'"{name}" is used twice, with different values in parentheses.')
        elif openly and not self.is_public(name):
            # Or its place among the others would tell that it had been in force in secret.
            self.last_id += 1
            self.copies[name][0].id = self.last_id

    def follow_uses(self, name: Name, *, openly: bool) -> None:
        """Depth first, but without recursion, which a long chain would overflow."""

        def is_new(name: Name) -> bool:
            return not self.is_public(name) if openly else self.used[name] is None

        if not is_new(name):
            return
        self.used[name] = openly
        pending = [self.rules.uses(name, self.packs)]
        while pending:
            if (used := next(pending[-1], None)) is None:
                pending.pop()
                continue
            self._put_in_force(used, openly=openly)
            if is_new(used.name):
                self.used[used.name] = openly
                pending.append(self.rules.uses(used.name, self.packs))

    def is_public(self, name: Name) -> bool:
        """Whether every side knows it to be in force. A card in a deck or a hand is not so."""
        return bool(self.used[name])

    def hidden_behind(self, cards: Iterable[Name]) -> set[Name]:
        """The cards and all that they use, but for what is public."""
        pending = [each for each in cards if not self.is_public(each)]
        found = set(pending)
        for name in pending:
            for used in self.rules.uses(name, self.packs):
                if used.name not in found and not self.is_public(used.name):
                    found.add(used.name)
                    pending.append(used.name)
        charge(len(pending))
        return found

    @kept
    def may_be_hidden(self) -> set[Name]:
        """All that could be in force unknown to the sides, whether or not it is."""
        return self.hidden_behind(it for it in self.rules.cards if it.pack in self.packs)

    def revoke(self, instance: RuleInstance) -> None:
        borne = instance.bearer.rule_instances
        charge(len(borne))
        set_borne(instance.bearer, tuple(each for each in borne if each is not instance))
        self.lapse(instance)

    def lapse(self, instance: RuleInstance) -> None:
        name = instance.about.name
        charge(len(self.copies[name]))
        instance.is_in_force = False
        self.copies[name] = tuple(each for each in self.copies[name] if each is not instance)

    def revive(self, instance: RuleInstance) -> None:
        """It takes its old place among the copies, as it would in a game that is opened again."""
        name = instance.about.name
        charge(len(self.copies[name]))
        instance.is_in_force = True
        self.copies[name] = tuple(sorted({*self.copies[name], instance}, key=lambda it: it.id))

    def all_instances(self) -> list[RuleInstance]:
        charge(self.last_id)
        return sorted((it for _, copies in self.copies.items() for it in copies), key=self.place)

    def place(self, instance: RuleInstance) -> tuple[bool, int, str, Name]:
        """Oldest first. Hidden ones come last, in an order that does not tell their age."""
        about = instance.about
        is_hidden = not self.is_public(about.name)
        return is_hidden, 0 if is_hidden else instance.id, about.digest, about.name
