"""Comparisons as statements."""

from dataclasses import replace

from hon_dsl.model import builtins
from hon_dsl.model.symbols import (
    Attribute,
    Fact,
    Local,
    Member,
    Term,
)
from hon_dsl.model.types import NUMBER, ROLL, SIDE, YES_NO, as_kind, bare
from hon_dsl.syntax import ast

from . import inflection
from .claims import Claim, Statement, agreeing, being
from .existence import having, lacks, none_of, there_is_no
from .inflection import phase_name
from .phrases import Phrase, listed, plain, say, without
from .speaker import mention
from .things import Things, spaces
from .wording import as_a_relation, gist, statement

_RELATIONS = {"<": "less than", ">": "more than", "<=": "at most", ">=": "at least"}


class Comparisons(Things):
    def comparison(self, left: ast.Expr, sign: str, right: ast.Expr) -> Statement:
        if sign in ("==", "!="):
            if isinstance(right, ast.Boolean) and self.model.types.get(left) is YES_NO:
                return self.claim(left, right.value == (sign == "=="))
            if special := self._sameness(left, right):
                return special if sign == "==" else special.denied()
        amount = self.argument(right)
        if isinstance(left, ast.Call) and self.means(left, "distance"):
            return self._distance(left, sign, amount)
        if (
            (left_over := self._markers_left(left))
            and amount == ("0",)
            and sign in (">", "<=", "==", "!=")
        ):
            return left_over if sign in (">", "!=") else left_over.denied()
        subject = self.argument(left) if isinstance(left, ast.IfElse) else self.thing(left)
        is_count = isinstance(left, ast.Word | ast.Field | ast.Call) and not self._is_local(left)
        if is_count and amount == ("0",) and sign in ("==", ">") and (none := none_of(subject)):
            return none if sign == "==" else none.denied()
        if is_count and sign in ("==", ">=") and (owning := having(subject, sign, plain(amount))):
            return owning
        if self.model.types.get(left) is YES_NO:
            both = say(self.claim(left).words, "; ", self.claim(right).words, ")")
            differ = say("exactly one of two things is true (", both)
            agree = say("two things are both true or both false (", both)
            return Claim(agree, "", holds=sign == "==", opposite=differ)
        relation = say(_RELATIONS.get(sign, ""), " " * (sign in _RELATIONS), amount)
        if plain(amount).lstrip("-").isdigit() and sign in ("<=", ">="):
            later = ("later", "earlier") if self.means(left, "turn") else ("more", "less")
            relation = say(amount, " or ", later[sign == "<="])
        if self.means(left, "turn", "part") and isinstance(left, ast.Word):
            if plain(relation)[:1].isdigit():
                return _it_is(say(f" {left.text} ", relation), holds=sign != "!=")
            if plain(amount).isdigit():
                return _it_is(say(f" {'before' if sign == '<' else 'after'} {left.text} ", amount))
        if self.model.types.get(left) in (NUMBER, ROLL):
            verb, rest = ("comes", " to ") if isinstance(left, ast.Roll) else ("is", " ")
            return Claim(subject, verb, say(rest, relation), sign != "!=")
        return being(subject, relation, holds=sign != "!=")

    def _is_local(self, expr: ast.Expr) -> bool:
        return isinstance(self.model.meanings.get(expr), Local)

    def _markers_left(self, expr: ast.Expr) -> Claim | None:
        state = self.model.meanings.get(expr)
        if not (isinstance(state, Member) and state.word == "markers" and state.owner.bearer):
            return None
        marker = f"{state.owner.name} marker"
        return Claim(
            say(inflection.indefinite(marker)),
            "is",
            say(" left"),
            opposite=say(f"no {marker} is left"),
        )

    def _rolled(self, what: str, results: ast.ListLiteral) -> Claim:
        if not results.items:
            return Claim(say("no dice are rolled"), "", opposite=say("some dice are rolled"))
        figures = listed(map(self.argument, results.items), "then")
        if what == "totals":
            return agreeing(
                say("the rolls" if results.items[1:] else "the roll"), "comes", " to ", figures
            )
        whose = "dice of the rolls" if results.items[1:] else "die of the roll"
        return agreeing(say(f"the highest {whose}"), "shows", " ", figures)

    def _sameness(self, left: ast.Expr, right: ast.Expr) -> Claim | None:
        if self.means(left, "totals", "faces") and isinstance(right, ast.ListLiteral):
            return self._rolled("totals" if self.means(left, "totals") else "faces", right)
        if related := self.related(left, right) or self.related(right, left):
            return related
        term = self.model.meanings.get(right)
        if self.means(right, "none") or (isinstance(term, Term) and term.word.startswith("no_")):
            subject = self.thing(left)
            if self._is_local(left) and plain(subject).startswith("the "):
                sort = plain(subject).removeprefix("the ")
                some = f"there is such {inflection.indefinite(sort)}"
                return Claim(say(f"there is no such {sort}"), "", opposite=say(some))
            if plain(subject).startswith("the ") and not inflection.OWNS.search(plain(subject)):
                return there_is_no(without("the ", subject))
            if owned := lacks(subject, article=True):
                return owned
            return Claim(subject, "exists", holds=False)
        one, other = (self.model.meanings.get(getattr(it, "name", it)) for it in (left, right))
        if self.means(left, "phase") and isinstance(other, Term):
            return _it_is(say(f" the {phase_name(other.word)} phase"))
        if isinstance(one, Fact) and one.node is None:
            return agreeing(self.thing(right), "has", " won ", mention(one.owner))
        if isinstance(left, ast.Field) and isinstance(one, Attribute) and one.key == "position":
            where = self.thing(right)
            return being(
                self.argument(left.owner), "" if self.means(right, "nowhere") else "at ", where
            )
        if isinstance(left, ast.Field) and isinstance(one, Attribute) and one.key == "side":
            if other is builtins.NOBODY:
                return Claim(self.argument(left.owner), "is", say(" neutral"))
            return Claim(self.argument(left.owner), "belongs", say(" to ", self.thing(right)))
        return None

    def related(self, kept: ast.Expr, other: ast.Expr) -> Claim | None:
        """`the unit carries the radio`, for `the unit that carries the radio is the unit`."""
        symbol = self.model.meanings.get(getattr(kept, "name", kept))
        if isinstance(kept, ast.Field) and isinstance(symbol, Attribute):
            relation = as_a_relation(self.attribute(symbol))
        elif isinstance(kept, ast.Word) and isinstance(symbol, Member):
            relation = as_a_relation(gist(self.label(symbol)))
        else:
            return None
        if relation is None or not (as_kind(bare(symbol.type)) or symbol.type is SIDE):
            return None
        sort, template = relation
        given = self.it(self.argument(kept.owner)) if isinstance(kept, ast.Field) else {}
        if self.means(other, "none"):
            some = statement([template], {**given, "other": say(inflection.indefinite(sort))})
            none = statement([template], {**given, "other": say(f"no {sort}")})
            return replace(none, opposite=some.words)
        return statement([template], {**given, "other": self.argument(other)})

    def _distance(self, call: ast.Call, sign: str, amount: Phrase) -> Claim:
        one, other = map(self.argument, call.arguments)
        if plain(other).startswith("that ") and not plain(one).startswith("that "):
            one, other = other, one
        if not plain(amount).isdigit():
            relation = say(_RELATIONS.get(sign, "exactly"), " ", amount)
            return being(
                say("the distance from ", one, " to ", other), relation, holds=sign != "!="
            )
        if amount == ("0",) and sign in ("==", "!=", "<=", ">"):
            several = inflection.is_plural(plain(one))
            verb = "share" if several else "shares"
            return Claim(one, verb, say(" a space with ", other), sign in ("==", "<="), several)
        if sign == "<=":
            return being(one, "within ", spaces(amount), " of ", other)
        how = _RELATIONS.get(sign, "exactly")
        return being(one, f"{how} ", spaces(amount), " from ", other, holds=sign != "!=")


def _it_is(rest: Phrase, *, holds: bool = True) -> Claim:
    return Claim(say("it"), "is", rest, holds, is_impersonal=True)
