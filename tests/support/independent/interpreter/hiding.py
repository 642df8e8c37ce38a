"""What could have to do with a secret, by the section "Secrets" of docs/language/behaviour.md."""

from functools import cache

from ..tree import BUILT_IN_EVENTS, CARD, ROLLING, SIDE, TAKE_CARD, Borne, Fact, Kind, Slot
from .evaluating import GUARDS

_COMPUTED = ("call", "roll as", "can", "own value", "bearer's value")
_CHANGES = ("set", "add", "subtract", "append", "extend", "remove", "remove all")


def _forms(it):
    """Every expression and step within something, but for the hands that are only measured."""
    if isinstance(it, tuple) and it and isinstance(it[0], str):
        yield it
        if it[0] in ("count", "is empty", "is not empty") and it[1][0] == "hand":
            it = it[1]
    if isinstance(it, tuple | list):
        for part in it.arguments if isinstance(it, Borne) else it:
            yield from _forms(part)


def _is_secret(form):
    return form[0] in ("attribute", "state", "own", "of rule", "of bearer") and form[-1].is_secret


def _guards(steps):
    return steps[: max((n + 1 for n, it in enumerate(steps) if it[0] in GUARDS), default=0)]


def used_by(definitions):
    """These, and all that they use."""
    found = list(definitions)
    for each in found:
        found += [it.definition for it in each.uses if it.definition not in found]
    return found


class Secrets:
    def __init__(self, pack):
        self._everyone = (*pack.definitions, *pack.scenarios)
        self._of_cards = []
        for each in (pending := pack.declared(CARD)):
            self._of_cards.append(each)
            pending += [it.definition for it in each.uses if not it.definition.always]
        self._depends = cache(self._depends)

    def are_read_by(self, something):
        for form in _forms(something):
            if form[0] in ("hand", "deck") or _is_secret(form):
                return True
            subject = form[2] if form[0] == "roll as" else form[1] if form[1:] else None
            is_computed = form[0] in _COMPUTED or isinstance(subject, Fact)
            if is_computed and self._depends(subject):
                return True
        return False

    def _depends(self, subject):
        """Of a value, a fact, or whether an event can happen."""
        if isinstance(subject, Slot):
            return self.are_read_by(subject.initial)
        return self.are_read_by(getattr(subject, "base", None) or _guards(subject.steps)) or any(
            owner in self._of_cards or self.are_read_by([hook.patterns, hook.steps])
            for owner in self._everyone
            for hook in owner.hooks
            if hook.subject is subject and hook.keyword in ("modify", "forbid", "allow")
        )

    def surround(self, event):
        """Whether one could stop the event, or be made of what it is given."""
        if event in (*BUILT_IN_EVENTS, ROLLING):
            return event is TAKE_CARD
        return self._depends(event) or self.are_changed_by(event.steps)

    def guard(self, hook):
        return self.are_read_by([hook.patterns, _guards(hook.steps)])

    def are_touched_by(self, steps):
        steps = [it for it in steps if it[0] != "only if"]
        return self.are_read_by(steps) or self.are_changed_by(steps)

    def are_changed_by(self, steps, seen=()):
        for form in _forms(steps):
            if form[0] in _CHANGES and len(form) == 4 and _is_secret(form[2]):
                return True
            if form[0] == "create" and any(getattr(it, "is_secret", False) for it, _ in form[6]):
                return True
            if form[0] == "raise" and form[1] not in seen and self._keeps(form[1], seen):
                return True
        return False

    def _keeps(self, event, seen):
        takes_more = any(
            it.type != SIDE and not isinstance(it.type, Kind) for it in event.parameters
        )
        return event is TAKE_CARD or (
            takes_more and self.are_changed_by(event.steps, (*seen, event))
        )
