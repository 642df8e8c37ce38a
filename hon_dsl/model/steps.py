"""The steps of an event, a trigger or an action."""

from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from . import builtins
from .expressions import (
    check,
    coerce,
    condition,
    element_of,
    event_call,
    infer,
    resolve_ability,
    unchecked,
)
from .moments import check_phase
from .narrowing import after_a_change, around_dice, assuming, path_of
from .pieces import check_ability_ref, check_piece, check_where
from .placement import check_notes
from .scope import Scope
from .symbols import Attribute, GameState, Local, Member, Terms, is_bookkeeping
from .types import (
    CARD,
    CARD_CLASS,
    INTERSPACE,
    NONE,
    NOTHING,
    NUMBER,
    ROLL,
    SIDE,
    SPACE,
    UNKNOWN,
    YES_NO,
    ListOf,
    Type,
    as_kind,
    fits,
)
from .written_types import innermost, type_of

_PERIODS = ("turn", "phase", "action")


def check_step(scope: Scope, step: ast.Step) -> Scope:
    """Returns the scope of the steps after it."""
    if isinstance(step, ast.Annotation):
        check_notes(scope, (step,), "clause")
        return scope
    if isinstance(step, ast.ForEach | ast.Repeat):
        scope = after_a_change(scope)
    scope = around_dice(scope, step.condition if isinstance(step, ast.Conditional) else step)
    match step:
        case ast.Guard():
            return condition(scope, step.condition)
        case ast.Let():
            return name_value(scope, step.name, step.value)
        case ast.Choose():
            return _choose(scope, step)
        case ast.State():
            scope = _state(scope, step)
        case ast.Create():
            scope = _create(scope, step)
        case ast.Conditional():
            _block(condition(scope, step.condition), step.then)
            _block(assuming(scope, step.condition, False), step.otherwise)
        case ast.ForEach():
            inner = declare(scope, step.name, element_of(scope, step.source))
            _block(condition(inner, step.condition) if step.condition else inner, step.body)
        case ast.Repeat():
            check(scope, step.count, NUMBER, "The number of times")
            _block(scope, step.body)
        case ast.Assign():
            _assign(scope, step)
        case ast.Increase() | ast.Decrease():
            _adjust(scope, step.target, (step.amount,))
            _check_until(scope, step)
        case ast.Remove():
            _remove(scope, step)
        case ast.RemoveClasses():
            _deck_owner(scope, step.source)
            for name in step.classes:
                check(scope, name, CARD_CLASS)
        case ast.SetAside():
            for card in step.cards:
                check(scope, card, CARD)
        case ast.Draw():
            _draw(scope, step)
        case ast.Place():
            check(scope, step.piece, builtins.PIECE, "What is placed")
            check_where(scope, step.where)
        case ast.Grant():
            _grant(scope, step)
        case ast.Revoke():
            _revoke(scope, step)
        case ast.Reroll():
            check(scope, step.roll, ROLL, "What is rolled again")
        case ast.Tell():
            if step.side and not is_both(step.side):
                check(scope, step.side, SIDE, "Whoever is told")
        case ast.Raise():
            _raise(scope, step)
        case ast.Stage() | ast.NoStacking():
            advice = "Say what to change: `add 1 to markers`, `set markers to 0`."
            scope.report(codes.MISPLACED, step, "This line belongs in a `modify` clause.", advice)
        case _:
            assert_never(step)
    return after_a_change(scope)


def _block(scope: Scope, block: ast.Block) -> None:
    for step in block:
        if isinstance(step, ast.Guard | ast.Overrides | ast.Note) and not is_bookkeeping(step):
            advice = "Move it up, or use `if`." if isinstance(step, ast.Guard) else "Move it up."
            scope.report(
                codes.MISPLACED, step, "This cannot stand inside an `if` or a loop.", advice
            )
        scope = check_step(scope, step)


def declare(scope: Scope, name: ast.Word, type_: Type, *, changeable: bool = False) -> Scope:
    if name.text in scope.locals:
        scope.names.report_duplicate(f"`{name.text}`", name, scope.locals[name.text].span)
    return scope.binding(name, type_, changeable=changeable)


def name_value(scope: Scope, name: ast.Word, value: ast.Expr) -> Scope:
    found = infer(scope, value)
    if innermost(found) in (NOTHING, NONE):
        advice = f"Declare it with its type: `state {name.text}: list of unit = []`."
        found = scope.report(
            codes.TYPE_MISMATCH, value, "This does not say what it could hold.", advice
        )
    return declare(scope, name, found)


def _state(scope: Scope, step: ast.State) -> Scope:
    type_ = type_of(scope, step.type)
    check(scope, step.value, type_, f"`{step.name.text}`")
    check_notes(scope, step.body, "word")
    if step.floor:
        message = "A clause's own `state` cannot have a least value."
        scope.report(codes.MISPLACED, step.floor, message, "Use `max(…)` where it is read.")
    return declare(scope, step.name, type_, changeable=True)


def check_options(scope: Scope, at: ast.Node, type_: Type, source: ast.Expr | None) -> None:
    """A player picks from a list, or from everything of a type that can be listed."""
    if source:
        element = element_of(scope, source, type_)
        if not (fits(element, type_) or (as_kind(type_) and fits(type_, element))):
            coerce(scope, source, ListOf(element), ListOf(type_))
    elif not (as_kind(type_) or isinstance(type_, Terms) or type_ in _LISTABLE):
        message = f"A player cannot be offered every {type_} there is."
        advice = "Add `in 1..3`." if type_ is NUMBER else "Add `in` and a list."
        scope.report(codes.MISSING, at, message, advice)


_LISTABLE = (SIDE, SPACE, INTERSPACE, YES_NO, UNKNOWN)


def _choose(scope: Scope, step: ast.Choose) -> Scope:
    type_ = type_of(scope, step.type)
    check_options(scope, step.type, type_, step.source)
    if step.quantity:
        check(scope, step.quantity.count, NUMBER, "How many to choose")
    if step.chooser.side:
        check(scope, step.chooser.side, SIDE, "Whoever chooses")
    inner = declare(scope, step.name, type_)
    if step.condition:
        inner = condition(inner.but(read_only_as="A `where`"), step.condition)
    candidate = scope.model.meaning(step.name, Local)
    type_ = inner.narrowed.get((candidate,), type_)
    type_ = ListOf(type_) if step.quantity else type_
    if step.result:
        after = declare(scope, step.result, type_)
    else:
        after = scope.with_locals(Local(candidate.word, None, step.name, type_))
    scope.model.meanings[step] = after.locals[(step.result or step.name).text]
    return after


def _changeable(scope: Scope, target: ast.Expr) -> Type:
    found = infer(scope, target)
    symbol = scope.model.meanings.get(target.name if isinstance(target, ast.Field) else target)
    if (
        found is UNKNOWN
        or (isinstance(symbol, Local | Attribute) and symbol.changeable)
        or (isinstance(symbol, Member) and symbol.role in ("state", "input", "zone"))
        or isinstance(symbol, GameState)
        or symbol is builtins.VALUES["initiative"]
    ):
        return found
    if symbol is builtins.VALUES["last_turn"]:
        if scope.scenario and (scope.example or scope.scenario.is_open_ended):
            return found
        message = "Only a scenario's own clauses can move its last turn, since its proof must know."
        instead = "Raise an event here, and move the turn in the scenario, in an `after` clause."
        return scope.report(codes.MISPLACED, target, message, instead)
    advice = _INSTEAD.get(getattr(symbol, "word", "")) if isinstance(symbol, Attribute) else None
    advice = advice or _INSTEAD.get(type(symbol).__name__, "Only an attribute or a `state` can be.")
    return scope.report(
        codes.TYPE_MISMATCH, target, f"`{target.span.text}` cannot be changed.", advice
    )


_INSTEAD = {
    "position": "Move the piece with `place`.",
    "spaces": "Move the piece with `place`.",
    "on_board": "Move the piece with `place`.",
    "in_play": "Take the piece out of play with `discard(…)`.",
    "total": "Add to the roll's `bonus`.",
    "Value": "A value is changed by a `modify` clause.",
    "Fact": "Declare it with `state`, which steps can change and endings can read.",
    "Constant": "Declare it with `state` instead of `let`.",
    "Local": "Declare it with `state` to be able to change it.",
}


def _assign(scope: Scope, step: ast.Assign) -> None:
    type_ = _changeable(scope, step.target)
    # What a test showed about the old value does not bind the new one.
    if (path := path_of(scope, step.target)) and type_ is not UNKNOWN:
        type_ = path[-1].type
    check(scope, step.value, type_, "The new value")
    _check_until(scope, step)


def _check_until(scope: Scope, step: ast.Change) -> None:
    if step.lifetime:
        _lifetime(scope, step.lifetime)
        if scope.model.meanings.get(step.target) is builtins.VALUES["last_turn"]:
            message = "The last turn moves for good."
            scope.report(codes.MISPLACED, step.lifetime, message, "Remove the `until`.")
        elif isinstance(scope.model.meanings.get(step.target), Local):
            message = "This lasts only as long as its clause anyway."
            scope.report(codes.MISPLACED, step.lifetime, message, "Remove the `until`.")


def check_items(scope: Scope, items: ast.Expr, list_type: ListOf) -> None:
    """Checks what is added to a list or taken from it: one item, or a list of items."""
    is_list = isinstance(items, ast.ListLiteral | ast.Comprehension)
    found = infer(scope, items, list_type if is_list else list_type.element)
    if not fits(found, list_type):
        coerce(scope, items, found, list_type.element)


def _adjust(scope: Scope, target: ast.Expr, amounts: tuple[ast.Expr, ...]) -> Type:
    type_ = _changeable(scope, target)
    for amount in amounts:
        if isinstance(type_, ListOf):
            check_items(scope, amount, type_)
        elif coerce(scope, target, type_, NUMBER, "What is added to or taken from") is UNKNOWN:
            unchecked(scope, [amount])
        else:
            check(scope, amount, NUMBER, "The amount")
    return type_


def _remove(scope: Scope, step: ast.Remove) -> None:
    side = scope.sides.get(step.source.text) if isinstance(step.source, ast.Word) else None
    if step.deck:
        _deck_owner(scope, step.source)
        for card in step.items:
            if isinstance(card, ast.Binary) and card.operator.text in ("and", "or"):
                message = "The cards of a list are separated by commas."
                scope.report(codes.SYNTAX, card.operator, message, "Write a comma here.")
                continue
            # Taking a card out must not count as bringing it into the game.
            check(scope.but(owner=None), card, CARD, "What is removed from a deck")
            if isinstance(card, ast.String) and card in scope.model.meanings:
                scope.depend(scope.model.meanings[card], "mentions", card)
    elif side or is_both(step.source):
        advice = f"Write `{step.source.span.text} {'deck' if side else 'decks'}`."
        scope.report(codes.SYNTAX, step.source, "Cards are removed from a deck.", advice)
    elif _adjust(scope, step.source, step.items) is NUMBER:
        scope.report(
            codes.TYPE_MISMATCH, step, "`remove` is for lists and decks.", "Use `subtract`."
        )


def is_both(sides: ast.Expr) -> bool:
    return isinstance(sides, ast.Word) and sides.text == "both"


def _deck_owner(scope: Scope, owner: ast.Expr) -> None:
    if not is_both(owner):
        check(scope, owner, SIDE, "The owner of a deck")


def _draw(scope: Scope, step: ast.Draw) -> None:
    check(scope, step.count, NUMBER, "The number of cards")
    scope.depend(builtins.EVENTS["draw_card"], "raises", step)
    if step.side:
        check(scope, step.side, SIDE, "Whoever draws")


def _create(scope: Scope, step: ast.Create) -> Scope:
    blueprint = check_piece(scope, step.piece)
    if blueprint and scope.owner:
        scope.model.graph.add_creation(scope.owner, blueprint)
    kind = blueprint.kind if blueprint else UNKNOWN
    return declare(scope, step.name, kind) if step.name else scope


def _grant(scope: Scope, step: ast.Grant) -> None:
    check_ability_ref(scope, step.ability, check(scope, step.piece, builtins.PIECE, "A bearer"))
    if step.lifetime:
        _lifetime(scope, step.lifetime)


def _revoke(scope: Scope, step: ast.Revoke) -> None:
    check(scope, step.piece, builtins.PIECE, "A bearer")
    if definition := resolve_ability(scope, step.ability.keyword, step.ability.name):
        scope.depend(definition, "mentions", step)
    if step.ability.arguments or step.ability.copies:
        scope.report(
            codes.MISPLACED, step.ability, "`revoke` takes every copy.", "Give only the name."
        )


def _lifetime(scope: Scope, lifetime: ast.Lifetime) -> None:
    if lifetime.is_next and (lifetime.is_phase or lifetime.name.text != "turn"):
        advice = "Write `until end of next turn`, or leave out `next`."
        scope.report(codes.MISPLACED, lifetime.is_next, "`next` goes only with `turn`.", advice)
    elif lifetime.is_phase:
        check_phase(scope, lifetime.name)
    elif lifetime.name.text not in _PERIODS:
        advice = "Write `until end of turn`, `until end of supply phase`, or name an event."
        scope.names.resolve(
            scope.pack, lifetime.name, scope.names.events, advice=advice, also=_PERIODS
        )


def _raise(scope: Scope, step: ast.Raise) -> None:
    if event := event_call(scope, step.event):
        scope.depend(event, "raises", step)
        if event.key in builtins.ONLY_HOOKED_BY:
            advice = (
                "In an example, write `when us does end_phase()`."
                if scope.example
                else "Remove it."
            )
            scope.report(
                codes.MISPLACED, step, f"`{event}` is a player's action, not a step.", advice
            )
