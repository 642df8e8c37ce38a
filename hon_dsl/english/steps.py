"""Steps as instructions."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from hon_dsl.model import builtins
from hon_dsl.model.steps import is_both
from hon_dsl.model.symbols import Attribute, Event, GameState, Local, Member, Symbol
from hon_dsl.model.types import YES_NO, ListOf, as_kind, bare
from hon_dsl.syntax import ast

from . import inflection
from .claims import agreeing, relative
from .inflection import phase_name
from .phrases import Mention, Phrase, Sentence, heading, listed, plain, say, sentence, without
from .pieces import Pieces
from .speaker import noun, one_of_a


class Steps(Pieces):
    def block(self, steps: Sequence[ast.Step]) -> list[Sentence]:
        return [each for step in steps for each in self.step(step)]

    def under(self, head: Phrase, steps: Sequence[ast.Step]) -> Sentence:
        return continued(head, self.block(steps))

    def step(self, step: ast.Step) -> Iterator[Sentence]:
        match step:
            case ast.Conditional():
                yield from self._conditional(step, "if ")
            case ast.ForEach():
                with self.briefly():
                    things, body = self.picked(step, several=False), self.block(step.body)
                    if len(body) == 1 and body[0].original:
                        yield sentence(self.each(things, step, body[0].original))
                    else:
                        yield continued(say("for each ", things), body)
            case ast.Repeat():
                count = self.thing(step.count)
                times = (
                    say(count, " times")
                    if plain(count).isdigit()
                    else say("as many times as ", count)
                )
                yield heading(
                    say("do this ", times), self.block(step.body), in_order=len(step.body) > 1
                )
            case ast.Create():
                yield self.creation(step)
            case ast.Stage() | ast.NoStacking() | ast.Overrides() | ast.Note() | ast.Broken():
                pass  # The clause's own sentence covers these.
            case _:
                yield sentence(self._simple_step(step))

    def _conditional(self, step: ast.Conditional, opening: str) -> Iterator[Sentence]:
        yield self.under(say(opening, self.claim(step.condition).words), step.then)
        if len(step.otherwise) == 1 and isinstance(step.otherwise[0], ast.Conditional):
            yield from self._conditional(step.otherwise[0], "otherwise, if ")
        elif step.otherwise:
            yield self.under(say("otherwise"), step.otherwise)

    def _simple_step(self, step: ast.Preliminary | ast.Effect) -> Phrase:
        assert not isinstance(step, ast.Create)
        match step:
            case ast.Guard():
                return say("go on only if ", self.claim(step.condition).words)
            case ast.Let():
                return self.naming(step)
            case ast.State():
                value = self.thing(step.value)
                return say(
                    f"keep track of the {self.name(self.model.meanings[step.name])}",
                    ", starting with ",
                    value,
                )
            case ast.Raise():
                return self.raised(step.event).words
            case ast.Choose():
                return self._choice(step)
            case ast.Assign():
                return self._assignment(step)
            case ast.Increase() | ast.Decrease():
                change = self._change(
                    step.target, [step.amount], adds=isinstance(step, ast.Increase)
                )
                return say(change, self._until(step.lifetime))
            case ast.Remove() if not step.deck:
                return self._change(step.source, step.items, adds=False)
            case ast.Place() if self.model.meanings.get(step.where) is builtins.VALUES["nowhere"]:
                return say("take ", self.thing(step.piece), " off the board")
            case ast.Place():
                return say("place ", self.thing(step.piece), self.where(step.where))
            case ast.Grant():
                return say(
                    self.thing(step.piece),
                    " gains ",
                    self.borne(step.ability),
                    self._until(step.lifetime),
                )
            case ast.Revoke():
                return say(self.thing(step.piece), " loses ", self.borne(step.ability))
            case ast.Reroll():
                return say("throw the dice of ", self.thing(step.roll), " again")
            case ast.Tell():
                told = (
                    say("both players")
                    if step.side is None or is_both(step.side)
                    else self.thing(step.side)
                )
                return say("to ", told, f": “{self.text(step.text)}”")
            case ast.Remove():
                return say("remove ", listed(map(self.thing, step.items)), self._decks(step.source))
            case ast.RemoveClasses():
                classes = listed(say(each.text) for each in step.classes)
                return say("remove all ", classes, " cards", self._decks(step.source))
            case ast.SetAside():
                return say("set ", listed(map(self.thing, step.cards)), " aside")
            case ast.Draw():
                who = self.thing(step.side) if step.side else say("each side")
                return agreeing(who, "draws", " ", counted(self.argument(step.count), "card")).words
            case _:
                assert_never(step)

    def naming(self, step: ast.Let) -> Phrase:
        value, symbol = self.thing(step.value), self.model.meanings[step.name]
        if symbol.type is YES_NO:
            return say(f"“{inflection.spaced(symbol.word)}” is ", value)
        called = self.name(symbol)
        if isinstance(step.value, ast.Roll):
            return say("make ", value, "" if called == "roll" else f", and call it the {called}")
        return say(f"“the {called}” means ", value)

    def _decks(self, owner: ast.Expr) -> Phrase:
        if is_both(owner):
            return say(
                " from every deck"
                if self.definition and self.definition.sides and len(self.definition.sides) > 2
                else " from both decks"
            )
        return say(" from ", self.it(self.thing(owner))["its"], " deck")

    def _until(self, lifetime: ast.Lifetime | None) -> Phrase:
        if lifetime is None:
            return ()
        word, event = lifetime.name.text, self.model.meanings.get(lifetime.name)
        if lifetime.is_next:
            return say(", until the end of the next turn")
        if isinstance(event, Event):
            doing = inflection.gerund(word)
            return say(", until the ", Mention(doing, event) if event.pack else doing, " is over")
        return say(
            f", until the end of the {f'{phase_name(word)} phase' if lifetime.is_phase else word}"
        )

    def _target(self, target: ast.Expr) -> Symbol:
        symbol: Symbol = self.model.meanings[
            target.name if isinstance(target, ast.Field) else target
        ]
        return symbol

    def _assignment(self, step: ast.Assign) -> Phrase:
        symbol, owner = self._target(step.target), getattr(step.target, "owner", None)
        until = self._until(step.lifetime)
        if symbol.type is YES_NO:
            flag, henceforth = (
                self.flag(symbol, owner),
                say(without(", ", until) or "from now on", ", "),
            )
            if isinstance(step.value, ast.Boolean):
                return say(henceforth, (flag if step.value.value else flag.denied()).words)
            if (test := self.claim(step.value)) == flag.denied():
                return say("reverse whether ", flag.words, until)
            return say(henceforth, flag.words, " if ", test.words, ", and not otherwise")
        if symbol is builtins.VALUES["initiative"]:
            return say("the initiative goes to ", self.thing(step.value), until)
        if isinstance(symbol, Attribute) and symbol.key == "side" and owner:
            return say(self.thing(owner), " now belongs to ", self.thing(step.value), until)
        target, value = self.thing(step.target), self.thing(step.value)
        is_plural = inflection.is_plural(plain(target))
        if value == ("none",) and is_plural:
            return say("clear the list of ", without("the ", target), until)
        if related := self.related(step.target, step.value):
            return say(without(", ", until) or "from now on", ", ", related.words)
        if value in (("none",), ("nothing",)) and plain(target).startswith("the "):
            return say(
                f"there {'are' if is_plural else 'is'} no longer any ",
                without("the ", target),
                until,
            )
        if as_kind(bare(symbol.type)) and not isinstance(step.value, ast.IfElse):
            return say(value, " counts as ", target, until or " from now on")
        return say(target, " become " if is_plural else " becomes ", value, until)

    def _change(self, target: ast.Expr, amounts: Sequence[ast.Expr], *, adds: bool) -> Phrase:
        amount, symbol = listed(map(self.argument, amounts)), self._target(target)
        if (
            isinstance(symbol, Member)
            and symbol.word == "markers"
            and isinstance(target, ast.Word)
            and not adds
        ):
            return say("spend ", counted(amount, f"{symbol.owner.name} marker"))
        kept = self.stored(symbol, getattr(target, "owner", None))
        is_list = isinstance(self.model.types[target], ListOf)
        if isinstance(symbol, Member | GameState | Local):
            is_record = (
                is_list and plain(kept).startswith("the ") and inflection.is_plural(plain(kept))
            )
            kept = say("the list of ", without("the ", kept)) if is_record else self.thing(target)
        if is_list and not adds:
            return say("remove ", amount, " from ", kept)
        return (
            say("add ", amount, " to ", kept) if adds else say("subtract ", amount, " from ", kept)
        )

    def _choice(self, step: ast.Choose) -> Phrase:
        local: Local = self.model.meanings[step.name]
        among = self.with_repeats(step.source) if step.source and not step.quantity else step.source
        source = self.thing(among) if among else ()
        is_plain = not isinstance(among, ast.Binary | ast.IfElse | ast.Between)
        if isinstance(step.source, ast.Between):
            source = say(self.thing(step.source.low), " to ", self.thing(step.source.high))
        what = say(one_of_a(local.type), say(" from ", source) if source else ())
        if step.quantity:
            many, items = self.thing(step.quantity.count), noun(local.type)
            what = say(
                step.quantity.keyword.text,
                " ",
                counted(many, items),
                say(" from ", source) if source else (),
            )
            if (
                source
                and step.quantity.keyword.text == "up to"
                and many == say("the number of ", without("the ", source))
            ):
                what = say("any of ", source)
        elif is_plain and inflection.is_plural(plain(source)):
            what = say("one of ", source)
        with self.briefly():
            self.name(local, "that")
            several = step.quantity is not None
            test = (
                relative(self.claim(step.condition), self.names[local], several=several)
                if step.condition
                else ()
            )
        result: Local = self.model.meanings[step]
        one = inflection.singular(plain(source)) if is_plain and not several else None
        obvious = one.noun if one and len(result.word) == 1 else ""
        called = self.name(result, called=obvious)
        known_as = "" if called in (noun(result.type), obvious) else f" (the {called})"
        if step.chooser.side is None:
            return say("pick at random ", what, test, known_as)
        return agreeing(self.thing(step.chooser.side), "chooses", " ", what, test, known_as).words


def counted(amount: Phrase, thing: str) -> Phrase:
    if plain(amount).isdigit():
        return say(amount, " ", thing if amount == ("1",) else inflection.plural(thing))
    return say(f"as many {inflection.plural(thing)} as ", amount)


def continued(head: Phrase, steps: list[Sentence]) -> Sentence:
    """One short step finishes the sentence, and any more are listed under it."""
    if len(steps) != 1 or steps[0].parts or steps[0].original is None:
        return heading(head, steps, in_order=len(steps) > 1)
    return sentence(head, ", ", steps[0].original)._replace(original=None)
