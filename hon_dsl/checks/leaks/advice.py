"""What to write instead, for each sort of line that can give each sort of secret away."""

from functools import cached_property

from hon_dsl.model import Model, secrets
from hon_dsl.model.node_queries import operands, target_of
from hon_dsl.model.symbols import Attribute, Definition, Fact, Member, Pack
from hon_dsl.model.types import SIDE
from hon_dsl.syntax import ast

from .expressions import DECK_SIZE
from .offers import END_PHASE
from .program import blocks_of
from .questions import Offer
from .taint import Read

_LONGEST_QUOTE = 60


def _quoted(node: ast.Node) -> str:
    text = " ".join(node.span.text.split())
    return text if len(text) <= _LONGEST_QUOTE else "…"


class Advice:
    def __init__(self, model: Model, pack: Pack) -> None:
        self._model = model
        self._pack = pack

    def on(self, offer: Offer, read: Read, place: ast.Node) -> str:
        ancestors = self._ancestors(place)
        actor = self._actor(offer, ancestors)
        if isinstance(read.secret, Definition):
            return self._on_a_card(read.secret, place, ancestors, actor)
        if read.secret is DECK_SIZE:
            return (
                "Take cards out of the decks before any is drawn, "
                "or count only the deck of the side that acts or is asked."
            )
        remedy = self._on_the_line(offer, place, ancestors)
        if read.secret is secrets.HAND and offer.side:
            return f"{remedy} A side may read its own hand, `hand({actor or '…'})`."
        return " ".join([remedy, *self._on_a_piece(offer, read, place, actor)])

    @cached_property
    def _parents(self) -> dict[ast.Node, ast.Node]:
        nodes = (it for block in blocks_of([self._pack]) for it in block.node.walk())
        return {child: node for node in nodes for child in node.children()}

    def _ancestors(self, node: ast.Node) -> list[ast.Node]:
        """The node and its ancestors, out to its clause or event."""
        found = [node]
        while found[-1] in self._parents:
            found.append(self._parents[found[-1]])
        return found

    def _actor(self, offer: Offer, ancestors: list[ast.Node]) -> str:
        """The side that acts or is asked, if the clause of the warning can name it."""
        *inner, clause = self._ancestors(offer.node)
        if clause is not ancestors[-1]:
            return ""
        match [*inner[:2], clause]:
            case [ast.Agrees(side=side), *_] | [_, ast.Choose(chooser=ast.Chooser(side=side)), *_]:
                return _quoted(side) if side else ""
            case [_, ast.Action(side=side)] if side:
                return _quoted(side)
            case [_, ast.Action()]:
                actor = self._model.meanings[clause]
                return actor.word if actor.type is SIDE else f"{actor.word}.side"
        return ""

    def _on_a_card(
        self, card: Definition, place: ast.Node, ancestors: list[ast.Node], actor: str
    ) -> str:
        named, clause = f'"{card.name}"', ancestors[-1]
        if isinstance(place, ast.String):
            return f"Add `set aside {named}` to the `setup` of this scenario."
        lead = "A card's clauses are in force from a deck too."
        if isinstance(clause, ast.Action) and place is clause.name:
            return f"{lead} Add `only if {named} in hand({actor or '…'})` to the action."
        return (
            f"{lead} Give this one a guard that fails until the card is held or played, such as "
            f"`only if {named} in hand({actor or '…'})`, or a test of a `state` that its play sets."
        )

    def _on_the_line(self, offer: Offer, place: ast.Node, ancestors: list[ast.Node]) -> str:
        asked, clause = self._model.meanings.get(offer.node), ancestors[-1]
        if isinstance(asked, Fact):
            return f"Read `{asked}` before the secret, so that it is asked for whatever that is."
        if isinstance(offer.node, ast.Assume):
            return "Remove the `assume`, and give the victory table a line for what it ruled out."
        if asked is END_PHASE:
            return "Let the phase end whatever the secret is, and test it in an `at end of` clause."
        if not offer.is_an_action:
            if any(map(target_of, ancestors)):
                return "This keeps the secret in a state that a question reads. Use another for it."
            if any(isinstance(each, ast.Choose) for each in ancestors):
                return "Offer the same options whatever the secret is, and test it afterwards."
            return (
                "Ask the same question whatever the secret is, and test it afterwards. "
                "Or reveal it first, with a step that this side sees, such as a `tell`."
            )
        if isinstance(clause, ast.Hook) and clause.keyword.text == "forbid":
            return (
                f"To let a side try and be stopped, write `instead of {clause.subject.text}` "
                "in place of this `forbid`."
            )
        if isinstance(clause, ast.Action):
            return self._in_an_action(place, ancestors)
        return "Leave the secret out of this, and test it with an `if` among the action's steps."

    def _in_an_action(self, place: ast.Node, ancestors: list[ast.Node]) -> str:
        lead = "To let a side try and find out"
        match ancestors[-2]:
            case ast.Guard(condition=condition):
                test = next((it for it in operands(condition, "and") if it in ancestors), condition)
                return (
                    f"{lead}, take `{_quoted(test)}` out of the guards, and put the steps that "
                    f"depend on it under `if {_quoted(test)}:`."
                )
            case ast.Raise(event=call):
                return (
                    "An action is offered only if the events that open it can happen. "
                    f"{lead}, put this step under `if can {_quoted(call)}:`."
                )
        return f"{lead}, leave `{_quoted(place)}` out of this line, and test it among the steps."

    def _on_a_piece(self, offer: Offer, read: Read, place: ast.Node, actor: str) -> list[str]:
        secret = read.secret
        has_a_bearer = isinstance(secret, Member) and secret.owner.bearer
        if not (has_a_bearer or isinstance(secret, Attribute)):
            return []
        if not (read.node is place and isinstance(place, ast.Field)):
            own = "If it is meant only for a side's own pieces, test their `side` too."
            return [own] if offer.side else []
        piece, secrecy = _quoted(place.owner), secrets.secrecy_of(secret)
        others = []
        if secrecy and secrecy.unless:
            others.append(f"for revealed pieces, also test `{piece}.{secrecy.unless.text}`")
        if actor and actor != f"{piece}.side":
            others.append(f"for the side's own pieces, also test `{piece}.side == {actor}`")
        return [f"If it is meant only {each}." for each in others]
