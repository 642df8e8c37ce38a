"""Clauses as the paragraphs of a rulebook."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Event, Local, Routine, notes
from hon_dsl.model.types import SIDE, YES_NO, ListOf, as_kind, bare
from hon_dsl.syntax import ast

from . import inflection
from .claims import Claim, Statement, about, joined, parts_of
from .inflection import phase_name
from .phrases import Phrase, Sentence, heading, listed, plain, replaced, say, sentence, without
from .speaker import linked_noun, mention, noun, one_of_a
from .steps import Steps, continued
from .wording import as_a_number, filled, readings, statement

_LONGEST_INLINE = 130
_LONGEST_BEFORE_IT = 30
_STAGES = {
    "add": "goes up by",
    "subtract": "goes down by",
    "multiply": "is multiplied by",
    "divide": "is divided, rounding down, by",
    "at least": "is never less than",
    "at most": "is never more than",
    "set": "is",
}
_STAGE_ORDER = ("set", "add", "subtract", "multiply", "divide", "at least", "at most")

Proviso = Statement | Sentence
"""A condition, or the meaning of a name that later conditions use."""


class Topic(NamedTuple):
    """What a condition may call `it`, as long as it names the others that `it` could mean."""

    name: Phrase
    rivals: list[Phrase]


def moment(when: ast.Moment | ast.ActionEnd) -> Phrase:
    if isinstance(when, ast.ActionEnd):
        return say("at the end of each action")
    turns = listed((say(str(each.value)) for each in when.turns or ()), "and")
    which = say(f"turn{'s' * (len(when.turns) > 1)} ", turns) if when.turns else say("each turn")
    part = f" of part {when.part.value}" if when.part else ""
    if when.phase is None:
        return say(f"at the {when.edge.text} ", which, part)
    phase = phase_name(when.phase.text)
    if when.turns:
        return say(f"at the {when.edge.text} the {phase} phase of ", which, part)
    determiner = "the" if when.phase.text == "setup" else "each"
    return say(f"at the {when.edge.text} {determiner} {phase} phase{part}")


class Clauses(Steps):
    def hook(self, hook: ast.Hook) -> Sentence:
        subject: Routine = self.model.meanings[hook.subject]
        given, provisos = self._patterns(hook, subject)
        if not isinstance(subject, Event):
            return self._modify(hook, subject, given, provisos)
        happening, keyword = self.event(subject, given), hook.keyword.text
        pieces = _pieces(subject, given)
        if keyword in ("forbid", "allow"):
            can = self.possible(happening) if subject.key != "end_phase" else happening
            words = can.denied().words
            if keyword == "allow":
                words = say(can.words, ", despite ", self.targets(hook.despite or ()))
            return self.provided(
                words,
                [*provisos, *self.provisos(hook.body)],
                topic=self._topic(can.subject, pieces),
            )
        if keyword != "instead of":
            return self.triggered(
                say(keyword, " ", happening.words),
                hook.body,
                provisos,
                topic=self._topic(happening.subject, pieces),
            )
        would = happening.with_modal("would") or happening
        return self.triggered(say("when ", would.words), hook.body, provisos, instead=True)

    def _topic(self, subject: Phrase, given: dict[str, Phrase]) -> Topic:
        def later(words: Phrase) -> Phrase:
            return self.names[self.introduced[words]] if words in self.introduced else words

        return Topic(later(subject), [later(each) for each in given.values() if each != subject])

    def _patterns(
        self, hook: ast.Hook, subject: Routine
    ) -> tuple[dict[str, Phrase], list[Proviso]]:
        given: dict[str, Phrase] = {}
        provisos: list[Proviso] = []
        patterns = [*hook.patterns, *[None] * len(subject.parameters)]
        for parameter, pattern in zip(subject.parameters, patterns, strict=False):
            type_ = self.model.pattern_types[pattern] if pattern else parameter.type
            if pattern is None or pattern.value.span.text == "_":
                given[parameter.word] = self.anything(parameter, type_)
            elif isinstance(local := self.model.meanings.get(pattern), Local):
                given[parameter.word] = self._as_the_owner(local, hook) or self.introduce(local)
            else:
                given[parameter.word] = self.thing(pattern.value)
                if pattern.type:
                    provisos.append(
                        Claim(self.thing(pattern.value), "is", say(" ", one_of_a(type_)))
                    )
        # What the author's words leave out must still be introduced, if it is restricted or read.
        said = readings(subject)[0].lower() if subject.pack else ""
        for parameter, pattern in zip(subject.parameters, hook.patterns, strict=False):
            if (
                said
                and f"{{{parameter.word}}}" not in said
                and (pattern.type or pattern.value.span.text != "_")
            ):
                role = say(f"its {self.called(parameter.word, parameter.type)}")
                provisos.append(Claim(role, "is", say(" ", given[parameter.word])))
        return given, provisos

    def _as_the_owner(self, side: Local, hook: ast.Hook) -> Phrase:
        """A side that a guard ties to the bearer's needs no name, and that guard no words."""
        tests = [each.condition for each in ast.only(ast.Guard, hook.body)]
        while tests:
            match tests.pop():
                case ast.Binary(operator=ast.Keyword(text="and")) as both:
                    tests += (both.left, both.right)
                case ast.Binary(operator=ast.Keyword(text="==")) as test if (
                    self.model.meanings.get(test.left) is side
                    and test.right.span.text == "self.side"
                ):
                    self.names[side] = say("the owner")
                    return self.names[side]
        return ()

    def targets(self, targets: Sequence[ast.Target]) -> Phrase:
        return listed(mention(self.model.meaning(each.name, Definition)) for each in targets)

    def provisos(self, steps: Sequence[ast.Node]) -> Iterator[Proviso]:
        for step in steps:
            if isinstance(step, ast.Guard):
                tests = parts_of(self.claim(step.condition), "and")
                yield from (it for it in tests if it.words != ("the owner is the owner",))
            elif isinstance(step, ast.Let):
                yield sentence(self.naming(step))

    def _precedence(self, body: ast.Block, verb: str) -> Phrase:
        targets = [each for line in ast.only(ast.Overrides, body) for each in line.targets]
        return say(f" ({verb} ", self.targets(targets), ")") if targets else ()

    def provided(self, words: Phrase, provisos: list[Proviso], topic: Topic | None) -> Sentence:
        inline = _inline(provisos, topic)
        if inline is None:
            lead = ", where" if _only_names(provisos) else " if all of these hold"
            return heading(say(words, lead), _as_list(provisos))
        if inline and re.search(" (?:if|when,) | where ", plain(words)):
            return sentence(
                self._condition_first(without(", ", _inline(provisos, None) or ()), words)
            )
        is_short = "," not in plain(words) and len(plain(words)) < _LONGEST_INLINE // 2
        return sentence(words, without(",", inline) if is_short else inline)

    def _condition_first(self, condition: Phrase, words: Phrase) -> Phrase:
        """Whichever mention of a thing now comes first must be the one that introduces it."""
        for first, symbol in self.introduced.items():
            earlier = replaced(condition, plain(self.names[symbol]), first)
            later = replaced(words, plain(first), self.names[symbol])
            if earlier and later:
                condition, words = earlier, later
        return say(condition, ", then ", words)

    def _modify(
        self, hook: ast.Hook, value: Routine, given: dict[str, Phrase], provisos: list[Proviso]
    ) -> Sentence:
        provisos += self.provisos(hook.body)
        stages = sorted(
            ast.only(ast.Stage, hook.body), key=lambda it: _STAGE_ORDER.index(it.keyword.text)
        )
        remarks = self._precedence(hook.body, "this wins over")
        if ast.only(ast.NoStacking, hook.body):
            remarks = say(remarks, " (of several copies, only the largest counts)")
        if value.type is YES_NO:
            claim, amount = statement(readings(value), given, value), stages[0].amount
            if isinstance(amount, ast.Boolean):
                words = (claim if amount.value else claim.denied()).words
                topic = self._topic(claim.subject, _pieces(value, given))
                return self.provided(say(words, remarks), provisos, topic)
            words = say(claim.words, " when, and only when, ", self.claim(amount).words)
            return self.provided(say(words, remarks), provisos, None)
        subject = filled(readings(value)[0], given, value)
        if plain(subject).startswith("how "):
            subject = as_a_number(subject)
        several = inflection.is_plural(plain(subject))
        is_last = not stages[1:] and _inline(provisos, None) is not None
        changes = listed(self._stage(it, value, several=several, is_last=is_last) for it in stages)
        words = say(subject, " ", changes, remarks)
        if len(given) != 1 or len(plain(changes)) > _LONGEST_BEFORE_IT:
            return self.provided(words, provisos, None)
        return self.provided(words, provisos, self._topic(next(iter(given.values())), {}))

    def _stage(self, stage: ast.Stage, value: Routine, *, several: bool, is_last: bool) -> Phrase:
        wording = _STAGES[stage.keyword.text]
        if isinstance(value.type, ListOf):
            wording = {"add": "includes", "subtract": "excludes"}.get(stage.keyword.text, wording)
        verb, space, rest = wording.partition(" ")
        amount = (
            self.argument(stage.amount)
            if isinstance(stage.amount, ast.IfElse) and not is_last
            else self.thing(stage.amount)
        )
        return say(inflection.for_several(verb) if several else verb, space, rest, " ", amount)

    def triggered(
        self,
        when: Phrase,
        body: ast.Block,
        provisos: list[Proviso],
        *,
        instead: bool = False,
        topic: Topic | None = None,
    ) -> Sentence:
        leading = next(
            (n for n, it in enumerate(body) if not isinstance(it, ast.ReadOnly)), len(body)
        )
        head = max((n + 1 for n in range(leading) if isinstance(body[n], ast.Guard)), default=0)
        provisos = [*provisos, *self.provisos(body[:head])]
        steps = self.block(body[head:]) or [sentence("nothing happens")]
        when = say(when, self._precedence(body, "resolved before"))
        inline = _inline(provisos, topic)
        if inline is None:
            conditions = heading(say("provided that"), _as_list(provisos))
            return heading(
                when, [conditions, continued(say("instead" if instead else "then"), steps)]
            )
        # "If … instead" would sound like a guard, but the event is replaced either way.
        is_plain = not any(isinstance(it, ast.Conditional | ast.Tell) for it in body[head:])
        if instead and is_plain and len(steps) == 1 and steps[0].original:
            return sentence(when, inline, ", ", steps[0].original, " instead")
        return continued(say(when, inline, ", do this instead" if instead else ""), steps)

    def action(self, action: ast.Action) -> Sentence:
        given: dict[str, Phrase] = {}
        provisos: list[Proviso] = []
        actor = self._actor(action)
        for written in action.parameters:
            local: Local = self.model.meanings[written.name]
            given[local.word] = self.introduce(local)
            if local is actor and local.type is not SIDE:
                known_as = (
                    f" ({plain(self.names[local])})"
                    if self.called(local.word, local.type) != noun(local.type)
                    else ""
                )
                given[local.word] = say(
                    "one of their ", linked_noun(local.type, several=True), known_as
                )
            if written.among:
                inside = ast.Membership(written.span, written.name, None, written.among)
                provisos += parts_of(self.claim(inside), "and")
        if actor is None:
            who = self.thing(action.side) if action.side else say("a player")
        elif actor.word == "self":
            who = say("the owner")
        else:
            who = given.pop(actor.word) if actor.type is SIDE else say("a player")
        template = next(
            iter(notes(action.body, "reads")),
            f"take the “{inflection.spaced(action.name.text)}” action",
        )
        unsaid = [words for word, words in given.items() if f"{{{word}}}" not in template.lower()]
        doing = filled(template, {**given, "self": self.bearer})
        if (
            actor
            and actor.word == "self"
            and self.bearer != ("the bearer",)
            and "{self}" not in template
        ):
            who = say("the owner of ", self.bearer)
        phases = listed((say(phase_name(each.text)) for each in action.phases or ()), "or")
        when = say("in the ", phases, " phase, ") if phases else say("at any time, ")
        offer = say(when, who, " may ", doing, say(", naming ", listed(unsaid)) if unsaid else ())
        head = self.model.head(action.body)
        provisos += self.provisos(action.body[:head])
        opening = [
            self.possible(self.raised(it.event)) for it in self.model.opening_events(action.body)
        ]
        possible = [joined("and", opening)] if opening else []
        steps = self.block(action.body[head:]) or [sentence("nothing happens")]
        return self._offered(offer, [*provisos, *possible], steps)

    def _offered(self, offer: Phrase, provisos: list[Proviso], steps: list[Sentence]) -> Sentence:
        inline = _inline(provisos, None) if len(provisos) <= 1 else None
        if inline is not None:
            return heading(say(offer, inline), steps, in_order=len(steps) > 1)
        conditions = heading(say("provided that"), _as_list(provisos))
        return heading(offer, [conditions, continued(say("then"), steps)])

    def _actor(self, action: ast.Action) -> Local | None:
        """The side that takes it, or the piece whose side does."""
        actor = self.model.meanings.get(action)
        if isinstance(action.side, ast.Field) and action.side.name.text == "side":
            actor = self.model.meanings.get(action.side.owner)
        return actor if isinstance(actor, Local) else None


def _only_names(provisos: list[Proviso]) -> bool:
    return all(isinstance(each, Sentence) for each in provisos)


def _pieces(routine: Routine, given: dict[str, Phrase]) -> dict[str, Phrase]:
    return {it.word: given[it.word] for it in routine.parameters if as_kind(bare(it.type))}


def _inline(provisos: list[Proviso], topic: Topic | None) -> Phrase | None:
    """`, if …`, unless they want a list."""
    tests = [each for each in provisos if not isinstance(each, Sentence)]
    if not provisos:
        return ()
    if len(tests) < len(provisos) or len(tests) > 3:
        return None
    whole = joined("and", tests)
    text = plain(whole.words)
    if topic and all(plain(each) in text for each in topic.rivals):
        whole = about(whole, topic.name)
    return say(", if ", whole.words) if len(tests) == 1 or len(text) <= _LONGEST_INLINE else None


def _as_list(provisos: list[Proviso]) -> list[Sentence]:
    return [each if isinstance(each, Sentence) else sentence(each.words) for each in provisos]
