"""Steps to Python statements."""

from collections.abc import Sequence
from typing import assert_never

from hon_dsl.model.steps import is_both
from hon_dsl.model.symbols import Blueprint, Event, Kind, Local, Part, Symbol, Terms, floor_of
from hon_dsl.model.types import NUMBER, SIDE, SPACE, YES_NO, ListOf, Maybe, Type, fits
from hon_dsl.syntax import ast

from .escaping import string
from .expressions import Code, Expressions, Precedence
from .function import one_line
from .references import References, call, dict_of, tuple_of

_MOST_NESTED_CHOICES = 3
_DECLARING = ast.Preliminary | ast.ForEach | ast.Create | ast.GivenPiece | ast.Parameter


class Steps(Expressions):
    """Compiles the body of one function."""

    def __init__(
        self,
        refs: References,
        source: ast.Node,
        part: Part | None = None,
        *,
        has_this: bool = False,
    ) -> None:
        super().__init__(refs, part.definition if part and has_this else None)
        self.part = part
        self.can_be_unmet = False
        nodes = list(source.walk())
        unread: set[object] = {each.target for each in nodes if isinstance(each, ast.Assign)}
        unread |= {getattr(each, "name", None) for each in nodes if isinstance(each, _DECLARING)}
        unread |= {each.result for each in nodes if isinstance(each, ast.Choose)}
        words = (each for each in nodes if isinstance(each, ast.Word) and each not in unread)
        self.read_symbols = {self.model.meanings.get(each) for each in words}

    def declare(self, name: ast.Node) -> str:
        local = self.model.meaning(name, Local)
        return self.bind(local, is_read=local in self.read_symbols)

    def unmet(self, failing: str, reason: str | ast.String, source: ast.Node) -> None:
        self.can_be_unmet = True
        said = string(reason) if isinstance(reason, str) else self.text(reason)
        with self.out.block(f"if {failing}", source):
            self.out.emit(f"return rt.Unmet({said}, {source.span.line})")

    def needs_event(self, event: ast.Call, source: ast.Node) -> None:
        self.can_be_unmet = True
        with self.out.block(f"if refusal := {call('game.refusal', *self.event(event))}", source):
            self.out.emit("return refusal")

    def block(self, steps: Sequence[ast.Step], leave: str | None = None) -> None:
        """`leave` is the statement that skips the rest of this block, where Python has one."""
        if leave is None and sum(map(_may_skip_the_rest, steps)) > _MOST_NESTED_CHOICES:
            # Python refuses a hundred levels of indentation.
            with self.out.block("for _ in range(1)"):
                self.block(steps, "break")
            return
        for index, step in enumerate(steps):
            self.step(step)
            if _may_skip_the_rest(step) and index + 1 < len(steps):
                chosen = self.variables[self.model.meanings[step]]
                if leave is None:
                    with self.out.block(f"if {chosen} is not None"):
                        self.block(steps[index + 1 :])
                    return
                with self.out.block(f"if {chosen} is None"):
                    self.out.emit(leave)

    def step(self, step: ast.Step) -> None:
        match step:
            case ast.Guard():
                self._guard(step)
            case ast.Let() | ast.State():
                self._let(step)
            case ast.Choose():
                self._choose(step)
            case ast.Conditional():
                self._conditional(step)
            case ast.ForEach():
                self._for_each(step)
            case ast.Repeat():
                with self.out.block(f"for _ in game.times({self.of(step.count)})", step):
                    self.block(step.body, "continue")
            case ast.Assign():
                self._change(step, "set", step.target, step.value)
            case ast.Increase():
                self._change(step, "add", step.target, step.amount)
            case ast.Decrease():
                self._change(step, "subtract", step.target, step.amount)
            case ast.Remove(deck=None):
                for item in step.items:
                    self._change(step, "subtract", step.source, item)
            case ast.Remove():
                cards = f"[{', '.join(self.all_of(step.items))}]"
                self._call_game(step, "cards.remove", cards, self._sides(step.source))
            case ast.RemoveClasses():
                classes = f"[{', '.join(self.all_of(step.classes))}]"
                self._call_game(step, "remove_classes", classes, self._sides(step.source))
            case ast.SetAside():
                self._call_game(step, "set_aside", *self.all_of(step.cards))
            case ast.Draw():
                self._call_game(step, "draw", self.of(step.count), self._sides(step.side))
            case ast.Place():
                self._call_game(step, "place", self.of(step.piece), self.of(step.where))
            case ast.Create():
                self._create(step)
            case ast.Grant():
                until = self.until(step.lifetime) if step.lifetime else None
                ability = self.rule_ref(step.ability)
                self._call_game(step, "grant", ability, self.of(step.piece), until=until)
            case ast.Revoke():
                self._call_game(step, "revoke", self.of(step.ability.name), self.of(step.piece))
            case ast.Reroll():
                self._call_game(step, "reroll", self.of(step.roll))
            case ast.Tell():
                side = "None" if step.side is None or is_both(step.side) else self.of(step.side)
                self._call_game(step, "tell", side, self.text(step.text))
            case ast.Raise():
                event, *arguments = self.event(step.event)
                self.out.emit(call(event, "game", *arguments), step)
            case ast.Stage() | ast.NoStacking() | ast.Overrides() | ast.Note() | ast.Broken():
                pass  # The clause writes these, as its result or in its decorator, if at all.
            case _:
                assert_never(step)

    def _call_game(self, step: ast.Step, method: str, *given: str, **named: str | None) -> None:
        self.out.emit(call(f"game.{method}", *given, **named), step)

    def _guard(self, step: ast.Guard) -> None:
        if isinstance(step.condition, ast.Can) and not step.reason:
            self.needs_event(step.condition.event, step)
        else:
            reason = step.reason or f"needs {one_line(step.condition)}"
            self.unmet(self.opposite(step.condition).text, reason, step)

    def text(self, text: ast.String) -> str:
        """The code for a text that players are shown, with its blanks filled in."""
        assert self.refs.unit
        parameters = {it.word: it for it in self.this.parameters} if self.this else {}
        blanks = {word: f"{{{word}}}" for word in parameters}
        said = self.model.filled_in(text.text, self.refs.unit.pack, self.part, blanks)
        used = (it for word, it in parameters.items() if blanks[word] in said)
        values = dict_of((each.word, self.read(each, ()).text) for each in used)
        return string(said) if values == "{}" else call("rt.filled_in", string(said), values)

    def _let(self, step: ast.Let | ast.State) -> None:
        local, value = self.model.meaning(step.name, Local), self.of(step.value)
        is_plain = not (
            local.changeable
            or isinstance(local.type, ListOf | Maybe)
            or isinstance(step.value, ast.IfElse)
        )
        annotation = (
            ""
            if is_plain or local.type in (NUMBER, YES_NO)
            else f": {self.refs.annotation(local.type)}"
        )
        self.out.emit(f"{self.declare(step.name)}{annotation} = {value}", step)

    def _conditional(self, step: ast.Conditional, keyword: str = "if") -> None:
        test, then = self.code(step.condition), step.then
        while not step.otherwise and (inner := _lone_if(then)):
            test = test._replace(
                text=f"{test.at(Precedence.AND)} and {self.of(inner.condition, Precedence.AND)}",
                precedence=Precedence.AND,
            )
            then = inner.then
        with self.out.block(f"{keyword} {test.text}", step):
            self.block(then)
        if len(step.otherwise) == 1 and isinstance(step.otherwise[0], ast.Conditional):
            self._conditional(step.otherwise[0], "elif")
        elif step.otherwise:
            with self.out.block("else"):
                self.block(step.otherwise)

    def _for_each(self, step: ast.ForEach) -> None:
        source = self.looped(step.source)
        with self.out.block(f"for {self.declare(step.name)} in {source}", step):
            if step.condition:
                with self.out.block(f"if {self.opposite(step.condition).text}"):
                    self.out.emit("continue")
            self.block(step.body, "continue")

    def options(self, type_: Type, source: ast.Expr | None) -> tuple[str, str]:
        """The code for a player's options, and a class to filter them by if that is needed."""
        if source:
            is_narrower = not fits(self.model.types[source], ListOf(type_))
            return self.of(source), self.refs.annotation(type_) if is_narrower else ""
        if isinstance(type_, Kind):
            return f"game.every({self.refs.annotation(type_)})", ""
        if isinstance(type_, Terms):
            return f"tuple({self.refs.annotation(type_)})", ""
        plain: dict[Type, str] = {
            SIDE: "game.sides",
            YES_NO: "(True, False)",
            SPACE: "game.board.spaces",
        }
        return plain.get(type_, "game.board.interspaces"), ""

    def _choose(self, step: ast.Choose) -> None:
        options, kind = self.options(self.model.meaning(step.name, Local).type, step.source)
        if kind or step.condition:
            with self.scoped(step.name) as (name,):
                tests = [f"isinstance({name}, {kind})"] if kind else []
                tests += (
                    [self.of(step.condition, Precedence.AND if kind else Precedence.OR)]
                    if step.condition
                    else []
                )
                options = (
                    f"tuple({name} for {name} in game.each({options}) if {' and '.join(tests)})"
                )
        side = self.of(step.chooser.side) if step.chooser.side else "None"
        question = (
            self.text(step.question)
            if step.question
            else string(f"Choose {step.name.text.replace('_', ' ')}.")
        )
        asked = [side, question, options]
        if quantity := step.quantity:
            exactly = str(quantity.keyword.text == "exactly")
            choice = call("game.choose_several", *asked, self.of(quantity.count), exactly=exactly)
        else:
            choice = call("game.choose", *asked)
        self.out.emit(f"{self.declare(step)} = {choice}", step)

    def until(self, lifetime: ast.Lifetime) -> str:
        if isinstance(event := self.model.meanings.get(lifetime.name), Event):
            return f"game.end_of({string(event.key)})"
        if lifetime.is_next:
            return string("end of next turn")
        return string(f"end of {lifetime.name.text}" + (" phase" if lifetime.is_phase else ""))

    def _change(self, step: ast.Step, verb: str, target: ast.Expr, value: ast.Expr) -> None:
        """Only a clause's own `state` is assigned directly. The game keeps track of the rest."""
        symbol = self.model.meaning(getattr(target, "name", target), Symbol)
        code, type_ = self.of(target), self.model.types[target]
        is_list = verb != "set" and isinstance(type_, ListOf)
        amount = Code(self.as_list(value, type_)) if is_list else self.code(value)
        comes_first = not self.model.asks(target) and (verb != "set" or not code.isidentifier())
        if self.model.asks(value) and comes_first:
            # The triggers of a roll may change the target.
            name = self.namer.take("amount")
            annotation = f": {self.refs.annotation(type_)}" if is_list else ""
            self.out.emit(f"{name}{annotation} = {amount.text}", step)
            amount = Code(name)
        if isinstance(symbol, Local):
            self.out.emit(self._assignment(code, verb, amount, value, is_list=is_list), step)
            return
        holder, _, field = code.rpartition(".")
        lifetime, floor = getattr(step, "lifetime", None), floor_of(symbol)
        details = {
            "until": self.until(lifetime) if lifetime else None,
            "at_least": None if floor is None else str(floor),
        }
        self._call_game(step, verb, holder, string(field), amount.text, **details)

    def _assignment(
        self, name: str, verb: str, amount: Code, value: ast.Expr, *, is_list: bool
    ) -> str:
        sign = "+" if verb == "add" else "-"
        if verb == "set":
            return f"{name} = {amount.text}"
        if is_list:
            function = "rt.joined" if verb == "add" else "rt.without"
            return f"{name} = {call(function, name, amount.text)}"
        if self.is_fixed(value):
            return f"{name} {sign}= {amount.text}"
        return f"{name} = rt.bounded({name} {sign} {amount.at(Precedence.PRODUCT)})"

    def as_list(self, items: ast.Expr, list_type: Type) -> str:
        is_list = fits(self.model.types[items], list_type)
        return self.of(items) if is_list else tuple_of([self.of(items)])

    def _sides(self, sides: ast.Expr | None) -> str:
        return "game.sides" if sides is None or is_both(sides) else f"[{self.of(sides)}]"

    def rule_ref(self, ref: ast.AbilityRef) -> str:
        markers = str(ref.copies.value) if ref.copies else None
        arguments = tuple_of(self.all_of(ref.arguments))
        return call("rt.RuleRef", self.of(ref.name), arguments=arguments, markers=markers)

    def details(self, piece: ast.Piece) -> dict[str, str | None]:
        blueprint: Blueprint = self.model.blueprints[piece]
        return {
            "at": self.of(piece.where) if piece.where else None,
            "fields": dict_of(
                (self.refs.field(it), at_least(it, self.of(value)))
                for it, value in blueprint.settings.items()
            ),
            "bears": tuple_of(map(self.rule_ref, blueprint.bears)),
        }

    def _create(self, step: ast.Create) -> None:
        blueprint = self.model.blueprints[step.piece]
        kind = self.refs.annotation(blueprint.kind)
        created = call("game.create", kind, string(blueprint.name), **self.details(step.piece))
        self.out.emit(f"{self.declare(step.name)} = {created}" if step.name else created, step)


def at_least(symbol: Symbol, code: str) -> str:
    """The first value of an attribute, which is held to its floor like any later one."""
    floor = floor_of(symbol)
    is_enough = floor is None or (code.isdigit() and int(code) >= floor)
    return code if is_enough else f"max({floor}, {code})"


def _may_skip_the_rest(step: ast.Node) -> bool:
    return isinstance(step, ast.Choose) and not step.quantity


def _lone_if(block: ast.Block) -> ast.Conditional | None:
    only = block[0] if len(block) == 1 else None
    return only if isinstance(only, ast.Conditional) and not only.otherwise else None
