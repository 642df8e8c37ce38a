"""Clauses as the paragraphs of a rulebook."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hon_dsl.model.symbols import Definition, Event, Local, Routine, notes
from hon_dsl.model.types import SIDE, YES_NO, ListOf, as_kind, bare
from hon_dsl.syntax import ast

from . import inflection
from .claims import Claim, Statement, about, joined, parts_of
from .conditions import phase_name
from .phrases import Phrase, Sentence, heading, listed, plain, say, sentence, without
from .speaker import linked_noun, mention, noun, one_of_a
from .steps import Steps, continued
from .wording import filled, readings, statement

_LONGEST_INLINE = 130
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
                given[parameter.word] = self.introduce(local)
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

    def targets(self, targets: Sequence[ast.Target]) -> Phrase:
        return listed(mention(self.model.meaning(each.name, Definition)) for each in targets)

    def provisos(self, steps: Sequence[ast.Node]) -> Iterator[Proviso]:
        for step in steps:
            if isinstance(step, ast.Guard):
                yield from parts_of(self.claim(step.condition), "and")
            elif isinstance(step, ast.Let):
                yield sentence(self.naming(step))

    def _precedence(self, body: ast.Block, verb: str) -> list[Sentence]:
        targets = [each for line in ast.only(ast.Overrides, body) for each in line.targets]
        return [sentence(f"{verb} ", self.targets(targets))] if targets else []

    def provided(
        self,
        words: Phrase,
        provisos: list[Proviso],
        remarks: Sequence[Sentence] = (),
        topic: Topic | None = None,
    ) -> Sentence:
        inline = _inline(provisos, topic)
        after = tuple(piece for each in remarks for piece in say(" ", each.words))
        if inline is None or (inline and " if " in plain(words)):
            lead = ", where" if _only_names(provisos) else ", provided that"
            whole = heading(say(words, lead), _as_list(provisos))
            return whole._replace(words=say(without(" ", after), " " * bool(after), whole.words))
        is_short = "," not in plain(words) and len(plain(words)) < _LONGEST_INLINE // 2
        whole = sentence(words, without(",", inline) if is_short else inline)
        return whole._replace(words=say(whole.words, after))

    def _modify(
        self, hook: ast.Hook, value: Routine, given: dict[str, Phrase], provisos: list[Proviso]
    ) -> Sentence:
        provisos += self.provisos(hook.body)
        stages = sorted(
            ast.only(ast.Stage, hook.body), key=lambda it: _STAGE_ORDER.index(it.keyword.text)
        )
        remarks = self._precedence(hook.body, "this wins over")
        if ast.only(ast.NoStacking, hook.body):
            remarks.append(sentence("several copies do not add up: only the largest counts"))
        if value.type is YES_NO:
            claim, amount = statement(readings(value), given, value), stages[0].amount
            if isinstance(amount, ast.Boolean):
                return self.provided(
                    (claim if amount.value else claim.denied()).words,
                    provisos,
                    remarks,
                    self._topic(claim.subject, _pieces(value, given)),
                )
            words = say(claim.words, " if, and only if, ", self.claim(amount).words)
            return (
                self.provided(words, provisos, remarks)
                if not provisos
                else heading(say(words, ", provided that"), [*_as_list(provisos), *remarks])
            )
        subject = filled(readings(value)[0], given, value)
        changes = (
            self._stage(it, value, several=inflection.is_plural(plain(subject))) for it in stages
        )
        topic = self._topic(next(iter(given.values())), {}) if len(given) == 1 else None
        return self.provided(say(subject, " ", listed(changes)), provisos, remarks, topic)

    def _stage(self, stage: ast.Stage, value: Routine, *, several: bool) -> Phrase:
        wording = _STAGES[stage.keyword.text]
        if isinstance(value.type, ListOf):
            wording = {"add": "includes", "subtract": "excludes"}.get(stage.keyword.text, wording)
        verb, space, rest = wording.partition(" ")
        amount = (
            self.argument(stage.amount)
            if isinstance(stage.amount, ast.IfElse)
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
        leading = next((n for n, it in enumerate(body) if not isinstance(it, _LEADING)), len(body))
        head = max((n + 1 for n in range(leading) if isinstance(body[n], ast.Guard)), default=0)
        provisos = [*provisos, *self.provisos(body[:head])]
        steps = self.block(body[head:]) or [sentence("nothing happens")]
        return self.procedure(
            when,
            provisos,
            steps,
            self._precedence(body, "this is resolved before"),
            topic,
            instead=instead,
        )

    def procedure(
        self,
        when: Phrase,
        provisos: list[Proviso],
        steps: list[Sentence],
        remarks: list[Sentence],
        topic: Topic | None,
        *,
        instead: bool = False,
    ) -> Sentence:
        inline = _inline(provisos, topic)
        if inline is not None and not remarks:
            if instead and len(steps) == 1 and steps[0].original:
                return sentence(when, inline, ", ", steps[0].original, " instead")
            return continued(say(when, inline, ", do this instead" if instead else ""), steps)
        conditions = [heading(say("provided that"), _as_list(provisos))] if inline is None else []
        then = continued(say("instead" if instead else "then"), steps)
        return heading(
            say(when, inline or ()),
            [*conditions, *([then] if conditions or instead or steps[1:] else steps), *remarks],
        )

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
            iter(notes(action.body, "reads")), f"“{inflection.spaced(action.name.text)}”"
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
        steps = self.block(action.body[head:]) or [sentence("nothing happens")]
        if count := len(self.model.opening_events(action.body)):
            provisos.append(Claim(say(_opening(count, len(steps))), ""))
        parts = [heading(say("provided that"), _as_list(provisos))] if provisos else []
        return heading(offer, [*parts, continued(say("then"), steps)])

    def _actor(self, action: ast.Action) -> Local | None:
        """The side that takes it, or the piece whose side does."""
        actor = self.model.meanings.get(action)
        if isinstance(action.side, ast.Field) and action.side.name.text == "side":
            actor = self.model.meanings.get(action.side.owner)
        return actor if isinstance(actor, Local) else None


_LEADING = (ast.Guard, ast.Let, ast.Note, ast.Overrides)


def _only_names(provisos: list[Proviso]) -> bool:
    return all(isinstance(each, Sentence) for each in provisos)


def _opening(count: int, of: int) -> str:
    if count == of:
        return "the rules allow what follows" if of == 1 else "the rules allow each step below"
    return (
        "the rules allow step 1"
        if count == 1
        else f"the rules allow steps 1 to {count}".replace("1 to 2", "1 and 2")
    )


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
