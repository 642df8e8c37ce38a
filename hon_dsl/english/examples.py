"""An example as a worked example."""

from collections.abc import Iterator
from itertools import chain
from typing import assert_never
from weakref import WeakKeyDictionary

from hon_dsl.model.symbols import BuiltIn, Example, Local, Pack, Routine, Symbol, notes
from hon_dsl.model.types import SIDE, YES_NO
from hon_dsl.syntax import ast

from . import inflection
from .claims import agreeing
from .clauses import moment
from .declarations import Declarations
from .inflection import phase_name
from .phrases import Phrase, Sentence, listed, plain, say, sentence
from .wording import filled, readings, statement

_ACTIONS: WeakKeyDictionary[Pack, dict[str, list[ast.Action]]] = WeakKeyDictionary()


def _actions(pack: Pack) -> dict[str, list[ast.Action]]:
    if pack not in _ACTIONS:
        by_word = _ACTIONS[pack] = {}
        for action in (it for part in pack.parts for it in ast.only(ast.Action, part.body)):
            by_word.setdefault(action.name.text, []).append(action)
    return _ACTIONS[pack]


def result(winner: str, tier: ast.Keyword | None) -> Phrase:
    if winner == "draw":
        return say(f"the game is a {f'{tier.text} ' if tier else ''}draw")
    who = "nobody" if winner == "nobody" else inflection.side_in_a_sentence(winner)
    return agreeing(say(who), "wins", f" a {tier.text} victory" if tier else "").words


class Examples(Declarations):
    def worked(self, example: Example) -> Iterator[Sentence]:
        body = example.node.body
        for line, following in zip(body, [*body[1:], example.node], strict=False):
            if isinstance(line, ast.WhenEffect) and isinstance(following, ast.ThenRefused):
                happening = self.raised(line.step.event)
                yield sentence((happening.with_modal("would") or happening).words)
            elif isinstance(line, ast.GivenEffect | ast.WhenEffect):
                yield from self.step(line.step)
            elif isinstance(line, ast.Then):
                yield sentence("result: ", self._outcome(line))
            elif isinstance(line, ast.Vary):
                self.names[self.model.meanings[line.name]] = say(f"“{line.label.text}”")
            elif isinstance(line, ast.WhenStart | ast.WhenReaches | ast.WhenDoes):
                yield sentence(self._when(line, following))
            elif words := self._given(line):
                yield sentence(words)

    def _christen(self, name: ast.Word) -> Phrase:
        local: Local = self.model.meanings[name]
        self.names[local] = say(inflection.spaced(local.word).title())
        return self.names[local]

    def _given(self, line: ast.Given | ast.Uses | ast.Chance | ast.Note | ast.Broken) -> Phrase:
        match line:
            case ast.Uses():
                return say(
                    listed(map(self.borne, line.references)),
                    " are" if line.references[1:] else " is",
                    " in force",
                )
            case ast.GivenPiece():
                described = self.piece(line.piece)
                name = self._christen(line.name)
                if plain(described).startswith(f"{inflection.indefinite(plain(name))} "):
                    return say("there is ", described)
                return say(name, " is ", described)
            case ast.GivenValues():
                supposed = list(filter(None, map(self._supposed, line.assignments)))
                return say("suppose that ", listed(supposed)) if supposed else ()
            case ast.GivenRolls():
                return say(
                    "the dice will show " if line.faces[1:] else "the die will show ",
                    listed(map(self.thing, line.faces), "then"),
                )
            case ast.GivenAnswers():
                return say(
                    "when asked, the players will answer ",
                    listed(map(self.argument, line.answers), "then"),
                )
            case ast.GivenClock():
                return say("it is ", listed(map(self._clock, line.settings)))
            case ast.GivenFirst():
                return say("the players put ", self.targets(line.targets), " first")
            case ast.GivenSides() | ast.GivenEffect() | ast.Chance() | ast.Note() | ast.Broken():
                return ()
            case _:
                assert_never(line)

    def _clock(self, setting: ast.TurnSetting | ast.PartSetting | ast.PhaseSetting) -> Phrase:
        if isinstance(setting, ast.PhaseSetting):
            return say(f"the {phase_name(setting.phase.text)} phase")
        return say(
            f"turn {setting.turn.value}"
            if isinstance(setting, ast.TurnSetting)
            else f"part {setting.part.value}"
        )

    def _supposed(self, given: ast.Assignment) -> Phrase:
        symbol: Symbol = self.model.meanings[given.name]
        value = self.thing(given.value)
        if isinstance(symbol, Local):
            if isinstance(given.value, ast.Call) and self.means(given.value, "named"):
                self.names[symbol] = value
                return ()
            return say(self._christen(given.name), " is ", value)
        if isinstance(symbol, Routine) and not isinstance(symbol, BuiltIn) and symbol.parameters:
            things = {it.word: self.anything(it) for it in symbol.parameters}
            things |= self.given_to(symbol, given.arguments)
            if symbol.type is YES_NO and isinstance(given.value, ast.Boolean):
                claim = statement(readings(symbol), things, symbol)
                return (claim if given.value.value else claim.denied()).words
            return say(filled(readings(symbol)[0], things, symbol), " is ", value)
        return self.claim(
            ast.Binary(given.span, given.name, ast.Keyword(given.span, "=="), given.value)
        ).words

    def _when(
        self, line: ast.WhenStart | ast.WhenReaches | ast.WhenDoes, following: ast.Node
    ) -> Phrase:
        match line:
            case ast.WhenStart():
                return say("the game starts")
            case ast.WhenReaches():
                words = plain(moment(line.moment)).removeprefix("at ").replace(" each ", " the ")
                return say("play goes on through ", words)
            case ast.WhenDoes():
                actor = self.thing(line.actor)
                if self.model.types[line.actor] is not SIDE:
                    actor = say(self.it(actor)["its"], " owner")
                verb = "tries" if isinstance(following, ast.ThenRefused) else "chooses"
                doing = self._doing(line.action, self.thing(line.actor))
                return agreeing(actor, verb, " to ", doing).words

    def _doing(self, call: ast.Call, actor: Phrase) -> Phrase:
        if call.name.text == "end_phase":
            return say("end the phase")
        own = ast.only(ast.Action, self.part.body) if self.part else []
        packs = (self.pack, *reversed(self.pack.sees))
        for action in chain(own, *(_actions(each).get(call.name.text, ()) for each in packs)):
            if action.name.text == call.name.text and len(action.parameters) == len(call.arguments):
                given = {
                    it.name.text: self.passed(self.model.meanings[it.name], each)
                    for it, each in zip(action.parameters, call.arguments, strict=True)
                }
                if reads := notes(action.body, "reads"):
                    return filled(reads[0], {**given, "self": actor})
        arguments = listed(map(self.thing, call.arguments))
        return say(
            inflection.spaced(call.name.text), say(" (", arguments, ")") if arguments else ()
        )

    def _outcome(self, line: ast.Then) -> Phrase:
        match line:
            case ast.ThenResult():
                return result(line.winner.text, line.tier)
            case ast.ThenDraw():
                return result("draw", line.tier)
            case ast.ThenRefused():
                return (
                    say(self.targets([line.by]), " does not allow that")
                    if line.by
                    else say("that is not allowed")
                )
            case ast.ThenHolds():
                return self.claim(line.condition).words
            case ast.ThenGoesOn():
                return say("play goes on")
            case _:
                assert_never(line)
