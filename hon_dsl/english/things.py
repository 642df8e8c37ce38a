"""Expressions as nouns."""

import re
from typing import assert_never

from hon_dsl.model.symbols import (
    BuiltIn,
    Constant,
    Routine,
    Symbol,
)
from hon_dsl.model.types import NUMBER, UNKNOWN, YES_NO, ListOf
from hon_dsl.syntax import ast

from . import built_in
from .lists import Lists
from .phrases import Phrase, listed, plain, say, without
from .speaker import linked_noun
from .stored import fixed
from .wording import (
    as_a_number,
    filled,
    readings,
)

_OF_SEVERAL = re.compile("the (?:difference between|(?:low|high)(?:er|est) of) ")
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


def spaces(count: Phrase) -> Phrase:
    return say(count, " space" if count == ("1",) else " spaces" if plain(count).isdigit() else "")


class Things(Lists):
    def thing(self, expr: ast.Expr) -> Phrase:
        meaning = self.model.meanings.get(getattr(expr, "name", expr))
        match expr:
            case ast.Number() | ast.Decimal() | ast.Boolean():
                return fixed(expr.value)
            case ast.String():
                return fixed(meaning or expr.text)
            case _ if self.model.types.get(expr) is YES_NO and not isinstance(meaning, Constant):
                return say("whether ", self.claim(expr).words)
            case ast.Call() if isinstance(meaning, Routine):
                return self._call(meaning, expr)
            case ast.Word() | ast.Field() if isinstance(meaning, Symbol):
                words = self.stored(meaning, getattr(expr, "owner", None))
                return as_a_number(words) if self.model.types.get(expr) is NUMBER else words
            case ast.Position():
                return say("(", self.thing(expr.column), ", ", self.thing(expr.row), ")")
            case ast.ListLiteral(items=[ast.ListLiteral(items=[])]):
                return say("an empty list")
            case ast.ListLiteral():
                return listed(map(self.argument, expr.items)) or say("none")
            case ast.Between():
                return say("the numbers from ", self.thing(expr.low), " to ", self.thing(expr.high))
            case ast.Every():
                return say(
                    "the ", linked_noun(self.model.meanings[expr.kind], several=True), " in play"
                )
            case ast.Comprehension():
                return self.made_list(expr)
            case ast.Negative():
                return say(
                    "-" if isinstance(expr.operand, ast.Number) else "minus ",
                    self.argument(expr.operand),
                )
            case ast.Binary():
                return self._binary(expr)
            case ast.IfElse():
                test = self.claim(expr.condition).words
                return say(
                    self.argument(expr.then),
                    " if ",
                    test,
                    ", or else ",
                    self.thing(expr.otherwise),
                )
            case ast.Roll():
                return self.roll(expr)
            case ast.Routes():
                return self._routes(expr)
            case (
                ast.Word() | ast.Field() | ast.Call() | ast.Not() | ast.Membership() | ast.IsKind()
                | ast.Has() | ast.Agrees() | ast.Can() | ast.Happened()
            ):  # fmt: skip
                # Only an error elsewhere leaves one of these without a meaning or a type.
                return say(" ".join(expr.span.text.split()))
            case _:
                assert_never(expr)

    def _call(self, routine: Routine, call: ast.Call) -> Phrase:
        if not isinstance(routine, BuiltIn):
            given = self.given_to(routine, call.arguments)
            words = say(filled(readings(routine)[0], given, routine), self.left_out(routine, given))
            return as_a_number(words) if routine.type is NUMBER else words
        word, arguments = routine.word, call.arguments
        if word in ("min", "max") and arguments[1:]:
            extreme = {"min": "low", "max": "high"}[word] + ("est" if arguments[2:] else "er")
            return say(f"the {extreme} of ", listed(map(self.argument, arguments)))
        if word == "named" and isinstance(name := arguments[0], ast.String):
            return say(self.model.meanings.get(name, name.text))
        if special := self.of_a_list(word, arguments):
            return special
        match arguments:
            case [ast.Binary(operator=ast.Keyword(text="-")) as gap] if word == "abs":
                ends = map(self.argument, (gap.left, gap.right))
                return say("the difference between ", listed(ends))
            case [place, reach] if word in ("around", "interspaces_around"):
                which = "spaces" if word == "around" else "interspaces"
                how_far = spaces(self.argument(reach))
                if how_far == ("0 spaces",) and word == "around":
                    return say("the spaces under ", self.argument(place))
                return say(f"the {which} within ", how_far, " of ", self.argument(place))
            case [start, across, down] if word == "offset" and (way := self._offset(across, down)):
                return say("the position ", way, " ", self.argument(start))
        given = self.given_to(routine, arguments)
        if len(arguments) == 1:
            given = dict.fromkeys(given, self.thing(arguments[0]))
        return filled(built_in.VALUES[word][0], given)

    def _offset(self, across: ast.Expr, down: ast.Expr) -> str:
        """`1 to the left of`, if both are figures."""
        ways = []
        for expr, forth, back in (
            (across, "to the right of", "to the left of"),
            (down, "below", "above"),
        ):
            if not isinstance(expr.operand if isinstance(expr, ast.Negative) else expr, ast.Number):
                return ""
            if figure := int(plain(self.thing(expr))):
                ways.append(f"{abs(figure)} {back if figure < 0 else forth}")
        return " and ".join(ways)

    def _binary(self, expr: ast.Binary) -> Phrase:
        sign = expr.operator.text
        if isinstance(self.model.types.get(expr, UNKNOWN), ListOf):
            link = ", together with " if sign == "+" else ", apart from "
            return say(self.thing(expr.left), link, self.argument(expr.right))
        is_looser = isinstance(expr.left, ast.Binary) and (expr.left.operator.text in "+-") == (
            sign in "+-"
        )
        left = self.thing(expr.left) if is_looser else self.argument(expr.left)
        # Or the rest would be taken to belong to its last words.
        is_open = " each " in plain(left) or _OF_SEVERAL.match(plain(left))
        if not is_looser and is_open and not plain(left).startswith("("):
            left = say("(", left, ")")
        right = self.argument(expr.right)
        if sign == "*" and ("1",) in (left, right):
            return right if left == ("1",) else left
        return say(left, f" {_OPERATORS[sign]} ", right, ", rounded down" if sign == "/" else "")

    def roll(self, roll: ast.Roll) -> Phrase:
        count, die = self.thing(roll.count) if roll.count else ("1",), f"d{roll.faces.value}"
        dice = say(f"one {die}")
        if count != ("1",):
            is_figure = plain(count).isdigit()
            dice = say(count, f" {die}") if is_figure else say(f"as many {die} as ", count)
        if roll.purpose is None:
            return say(
                "a roll of ", dice, "" if count == ("1",) else " (its result is the highest die)"
            )
        result = (
            " plus modifiers"
            if count == ("1",)
            else "; its result is the highest die plus modifiers"
        )
        return say(without("the number of ", self.thing(roll.purpose)), " (", dice, result, ")")

    def _routes(self, routes: ast.Routes) -> Phrase:
        start, limit = self.thing(routes.start), self.argument(routes.limit)
        for word, called in ((routes.here, "the space left"), (routes.there, "the space entered")):
            self.names[self.model.meanings[word]] = say(called)
        return say(
            "the shortest routes from ", start, ", no longer than ", limit,
            ", where at each step ", self.claim(routes.step).words,
        )  # fmt: skip
