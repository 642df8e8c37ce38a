"""A piece, as it is described when it is made."""

import re
from typing import NamedTuple

from hon_dsl.model.symbols import Attribute, Term
from hon_dsl.model.types import YES_NO, ListOf
from hon_dsl.syntax import ast

from . import inflection
from .claims import IT
from .conditions import Conditions
from .phrases import Phrase, Sentence, heading, listed, plain, quoted, say, sentence
from .speaker import noun, one_of_a
from .wording import as_a_relation, filled, statement

_LONGEST_INLINE = 180


class _Described(NamedTuple):
    head: Phrase
    """What it is, where, and whose."""
    borne: list[Phrase]
    has: list[Phrase]
    remarks: list[Phrase]

    @property
    def words(self) -> Phrase:
        borne, has = self.borne, self.has
        having = say(", with ", listed([*borne, *has])) if borne or has else ()
        if borne and any(" as " in plain(each) for each in has):
            having = say(", with ", listed(borne), ", and with ", listed(has))
        return say(self.head, having, *(say("; ", each) for each in self.remarks))


class Pieces(Conditions):
    def piece(self, piece: ast.Piece) -> Phrase:
        return self._described(piece, "").words

    def creation(self, step: ast.Create) -> Sentence:
        called = self.name(self.model.meanings[step.name]) if step.name else ""
        piece = self._described(step.piece, called)
        if len(plain(piece.words)) <= _LONGEST_INLINE or not piece.has:
            return sentence("bring into play ", piece.words)
        details = [*(say("it has ", each) for each in (*piece.borne, *piece.has)), *piece.remarks]
        return heading(say("bring into play ", piece.head), map(sentence, details))

    def _described(self, piece: ast.Piece, called: str) -> _Described:
        kind = self.model.blueprints[piece].kind
        what, name = one_of_a(kind), piece.counter.text if piece.counter else ""
        if name and (piece.kind is None or name.lower() == noun(kind).lower()):
            what = say(inflection.indefinite(name))
        elif name:
            what = say(what, f" called “{name}”")
        owner: Phrase = ()
        borne: list[Phrase] = []
        has: list[Phrase] = []
        remarks: list[Phrase] = []
        for detail in piece.details:
            if isinstance(detail, ast.AbilityRef):
                borne.append(self.borne(detail))
            elif detail.name.text == "side":
                owner = say(", belonging to ", self.thing(detail.value))
            elif flag := self._flag_of_it(detail) or self._relation_of_it(detail):
                remarks.append(flag)
            else:
                has.append(self._setting(detail))
        known_as = f" (the {called})" if called and called != noun(kind) else ""
        return _Described(say(what, known_as, self.where(piece.where), owner), borne, has, remarks)

    def borne(self, borne: ast.AbilityRef | ast.Reference) -> Phrase:
        given = say(" (", listed(map(self.thing, borne.arguments)), ")") if borne.arguments else ()
        copies = getattr(borne, "copies", None)
        return say(self.thing(borne.name), given, f" ×{copies.value}" if copies else "")

    def where(self, where: ast.Expr | None) -> Phrase:
        if where is None:
            return ()
        return say(
            " on " if isinstance(self.model.types.get(where), ListOf) else " at ", self.thing(where)
        )

    def _flag_of_it(self, setting: ast.Setting) -> Phrase:
        attribute: Attribute = self.model.meanings[setting.name]
        if attribute.type is not YES_NO:
            return ()
        flag = statement(
            [self.attribute(attribute).removeprefix("whether ")], {"it": IT, "its": ("its",)}
        )
        if isinstance(setting.value, ast.Boolean):
            return (flag if setting.value.value else flag.denied()).words
        return say(flag.words, " if ", self.claim(setting.value).words)

    def _relation_of_it(self, setting: ast.Setting) -> Phrase:
        relation = as_a_relation(self.attribute(self.model.meanings[setting.name]))
        if (
            relation is None
            or isinstance(setting.value, ast.Number)
            or setting.value.span.text == "none"
        ):
            return ()
        return filled(
            relation[1], {"it": IT, "its": ("its",), "other": self.argument(setting.value)}
        )

    def _setting(self, setting: ast.Setting) -> Phrase:
        word, value = inflection.spaced(setting.name.text), self.argument(setting.value)
        is_noun = not re.search(r"^(?:for|against|in|on)\b|\b(?:by|in|on)$|ed$|ing$", word)
        described = self.attribute(self.model.meanings[setting.name])
        if isinstance(setting.value, ast.Number):
            things = word if is_noun else described.removeprefix("{its} ")
            is_bare = not (inflection.is_qualified(things) or things.startswith(("the ", "how ")))
            if is_bare and inflection.is_plural(things):
                return say(value, " ", inflection.without_s(things) if value == ("1",) else things)
            if is_noun:
                return say(f"{word} ", value)
        if isinstance(self.model.meanings.get(setting.value), Term):
            return say(f"{word} ", quoted(value))
        if not is_noun and described != f"{{its}} {word}":
            return say(value, " as ", filled(described, {"it": IT, "its": ("its",)}))
        return say(value, f" as its {word}" if is_noun else f" for “{word}”")
