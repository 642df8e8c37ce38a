"""The lines of a declaration that are not clauses, and the words of a vocabulary."""

from typing import assert_never

from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Attribute,
    Constant,
    Definition,
    Event,
    Fact,
    Kind,
    Routine,
    Symbol,
    Terms,
)
from hon_dsl.model.types import NUMBER, YES_NO
from hon_dsl.syntax import ast

from . import inflection
from .claims import Claim
from .clauses import moment
from .formulas import SELF_EVIDENT, Formulas
from .phrases import Phrase, Sentence, heading, listed, plain, say, sentence
from .speaker import linked_noun, mention, noun, one_of_a
from .steps import continued
from .stored import fixed
from .wording import as_a_number, filled, readings, statement


class Declarations(Formulas):
    def line(self, line: ast.Member) -> Sentence | None:
        match line:
            case ast.Hook():
                return self.hook(line)
            case ast.Action():
                return self.action(line)
            case ast.Timed():
                return self.triggered(moment(line.moment), line.body, [])
            case ast.Setup():
                return self.triggered(say("as the game is set up"), line.body, [])
            case ast.Require():
                return sentence("the game can start only if ", self.claim(line.condition).words)
            case ast.Always():
                return sentence("this rule is in force in every game that uses ", self.pack.name)
            case ast.Uses() if line.keyword.text == "rule":
                rules = listed(map(self.borne, line.references))
                return (
                    sentence("the rules ", rules, " also apply")
                    if line.references[1:]
                    else sentence("the rule ", rules, " also applies")
                )
            case ast.Overrides():
                return sentence("where they meet, this wins over ", self.targets(line.targets))
            case ast.State() if self._goes_without_saying(line):
                return None
            case ast.State() | ast.Value() | ast.Input() if line.name in self.model.meanings:
                meaning = self.word(self.model.meanings[line.name])
                return None if plain(meaning.words).endswith(f"{SELF_EVIDENT}.") else meaning
            case ast.Ends():
                when = (
                    "at once if " if line.keyword.text == "at once" else "at the end of a turn if "
                )
                return sentence("the game ends ", when, self.claim(line.condition).words)
            case ast.Part():
                turns = f"{line.turns.value} turn{'s' * (line.turns.value != 1)}"
                test = self.claim(line.condition).words
                return sentence(
                    f"part {line.number.value}, of {turns}, begins when a turn ends and ", test
                )
            case ast.Assume(condition=ast.Not() as denial):
                return sentence("it cannot be that ", self.claim(denial.operand).words)
            case ast.Assume():
                return sentence("at all times, ", self.claim(line.condition).words)
            case ast.Fact():
                fact: Fact = self.model.meanings[line.name]
                if line.formula is None:
                    return sentence("the players report ", self.thing_called(fact))
                return self.defined(self._subject(fact), line.formula)
            case ast.Play():
                carried = list(map(self._carried, line.inputs or ()))
                words = say("play ", mention(self.model.meaning(line.scenario, Definition)))
                return heading(say(words, ", where"), carried) if carried else sentence(words)
            case ast.DecidedBy():
                return sentence(
                    "whoever wins ",
                    mention(self.model.meaning(line.scenario, Definition)),
                    " wins the campaign",
                )
            case ast.Sides() | ast.Turns() | ast.Initiative() | ast.Map() | ast.Army():
                return None  # A sheet lays these out as tables and drawings.
            case ast.Victory() | ast.Costs() | ast.BorneBy() | ast.Note() | ast.Example():
                return None  # These have a place of their own on the page.
            case ast.Uses() | ast.Let() | ast.State() | ast.Value() | ast.Input() | ast.Broken():
                return None
            case _:
                assert_never(line)

    def _goes_without_saying(self, state: ast.State) -> bool:
        """It starts blank, and the clauses that change it say all the rest."""
        is_blank = plain(self.thing(state.value)) in _BLANKS
        return is_blank and not (state.secrecy or state.floor) and state.name.text != "markers"

    def thing_called(self, symbol: Symbol) -> Phrase:
        subject = self._subject(symbol)
        return say("whether ", subject.words) if isinstance(subject, Claim) else subject

    def _subject(self, symbol: Symbol) -> Claim | Phrase:
        if symbol.type is YES_NO:
            return self.flag(symbol, None)
        words = self.stored(symbol, None)
        return as_a_number(words) if symbol.type is NUMBER else words

    def _carried(self, given: ast.Assignment) -> Sentence:
        symbol: Symbol = self.model.meanings[given.name]
        written: ast.String | None = getattr(symbol.node, "label", None)
        name = f"“{self.text(written) if written else inflection.spaced(symbol.word)}”"
        if symbol.type is YES_NO:
            return sentence(name, " applies if ", self.claim(given.value).words)
        return sentence(name, " means ", self.thing(given.value))

    def word(self, symbol: Symbol) -> Sentence:
        node = symbol.node
        match symbol:
            case Kind():
                return self._kind(symbol)
            case Terms():
                return sentence(one_of_a(symbol), " is ", listed(map(fixed, symbol.members), "or"))
            case Constant():
                return sentence(f"“{inflection.spaced(symbol.word)}” is ", fixed(symbol.value))
            case Event():
                return self._event(symbol)
            case Routine():
                given = {it.word: self.introduce(it) for it in symbol.parameters}
                subject = (
                    statement(readings(symbol), given)
                    if symbol.type is YES_NO
                    else filled(readings(symbol)[0], given)
                )
                if symbol.type is NUMBER and not isinstance(subject, Claim):
                    subject = as_a_number(subject)
                if isinstance(node, ast.Value):
                    return self.defined(subject, node.base)
                return self._input(subject, node)
        if isinstance(node, ast.State):
            return self._state(symbol, node)
        return self._input(self._subject(symbol), node)

    def _input(self, subject: Claim | Phrase, node: ast.Node | None) -> Sentence:
        words = say("whether ", subject.words) if isinstance(subject, Claim) else subject
        default: ast.Expr | None = getattr(node, "default", None)
        return sentence(
            "the players supply ",
            words,
            say(" (by default, ", self.thing(default), ")") if default else (),
        )

    def _state(self, symbol: Symbol, node: ast.State) -> Sentence:
        secretly = ", in secret," if node.secrecy else ""
        if symbol.word == "markers" and self.definition and self.definition.bearer:
            count = plain(self.thing(node.value))
            return sentence(
                f"it comes with {count} marker{'s' * (count != '1')}",
                ", unless the army list says otherwise",
            )
        first = self.thing(node.value)
        start = () if plain(first) in _BLANKS else say(" (at first, ", first, ")")
        floor = f", which is never less than {node.floor.least.value}" if node.floor else ""
        return sentence(f"keep track{secretly} of ", self.thing_called(symbol), start, floor)

    def _event(self, event: Event) -> Sentence:
        happening = self.event(event, {it.word: self.introduce(it) for it in event.parameters})
        head = max(
            (n + 1 for n, it in enumerate(event.body) if isinstance(it, ast.Guard)), default=0
        )
        needs = [
            it if isinstance(it, Sentence) else sentence(it.words)
            for it in self.provisos(event.body[:head])
        ]
        steps = self.block(event.body[head:])
        if not (needs or steps):
            return sentence(
                "when ", happening.words, ", nothing follows by itself, but rules may act on it"
            )
        if not needs:
            return continued(say("when ", happening.words), steps)
        condition = heading(say("it can happen only if"), needs)
        if len(needs) == 1 and needs[0].original:
            condition = sentence("it can happen only if ", needs[0].original)
        then = [continued(say("then"), steps)] if steps else []
        return heading(say("when ", happening.words), [condition, *then])

    def _kind(self, kind: Kind) -> Sentence:
        attributes = (it for pack in self.model.packs for it in pack.attributes if it.owner is kind)
        described = [self._attribute(each) for each in attributes]
        words = say(
            inflection.indefinite(noun(kind)),
            " is a kind of ",
            linked_noun(kind.parent or builtins.PIECE),
        )
        return heading(say(words, ", with"), described) if described else sentence(words)

    def _attribute(self, attribute: Attribute) -> Sentence:
        origin = " (read from the counter)" if attribute.is_input else ""
        label = self.label(attribute)
        return sentence(inflection.spaced(attribute.word), origin, f": {label}" if label else "")


_BLANKS = ("no", "0", "none", "nothing")
