"""What the engine's own questions may tell a side.

The compiler marks each clause and event that could have to do with a secret. The marks say what
could happen, never what did, so a question is the same whatever the secret is.
"""

from itertools import pairwise

from ..budget import charge
from ..names import Name
from ..rules.handlers import Clause, Handler, Hook, Secrecy
from ..rules.pieces import Roll
from .call_stack import Frame
from .context import Context


def open_to_choice(game: Context, level: list[Hook], earlier: list[Hook]) -> list[Hook]:
    """The level triggers that the side with the initiative may be asked to order."""
    events = (each.what for each in game.frames if isinstance(each.what, Handler))
    if _is_secret(game, game.frames) or any(_holds(game, it.secret_guards) for it in events):
        return []
    unseen = veiled(game, level[0].clause)
    offered = [hook for hook in level if hook.clause.of not in unseen]
    # A veiled clause may have come in between, and a second question would tell of that.
    last = next((it.clause.of for it in reversed(earlier) if it.clause.of not in unseen), None)
    return [hook for hook in offered if hook.clause.of == last] or offered


def veiled(game: Context, like: Clause) -> set[Name]:
    """The declarations whose turn at this moment could depend on a secret."""
    hidden, clauses = game.in_force.may_be_hidden(), game.in_force.clauses[like.keyword, like.key]
    charge(len(clauses))
    return {
        name
        for each in clauses
        if each.of in hidden or _holds(game, each.secret_guards)
        for name in (each.of, *each.overrides)
    }


def involves_a_secret(game: Context, handler: Handler) -> bool:
    return _holds(game, handler.secret_guards) or _holds(game, handler.secret_steps)


def asking_rule(game: Context, side: str | None) -> str:
    hook = _asker(game, side)
    return hook.clause.of.name if hook else ""


def proposal(game: Context, side: str) -> str:
    """What a side is asked to agree to."""
    hook = _asker(game, side)
    lead = f"Use {hook.instance}" if hook else "Go ahead"
    if not (frames := _up_to_the_occasion(game)):
        return f"{lead}?"
    occasion = frames[-1]
    if rolls := [each for each in occasion.arguments if isinstance(each, Roll) and each.faces]:
        faces = ", ".join(map(str, rolls[0].faces))
        return f"{lead} on the roll of {rolls[0]}, which shows {faces}?"
    if isinstance(occasion.what, Handler) and _is_secret(game, _since_shown(frames)):
        return f"{lead} on {occasion.what.word}?"
    return f"{lead} on {occasion}?"


def _asker(game: Context, side: str | None) -> Hook | None:
    """The innermost clause under way that the side may know of."""
    in_force, outer = game.in_force, len(_up_to_the_occasion(game))
    for depth, frame in reversed(list(enumerate(game.frames))):
        if isinstance(hook := frame.what, Handler | str):
            continue
        name = hook.clause.of
        if side is None:
            return hook
        is_known = in_force.is_public(name) or name in in_force.hidden_behind(game.cards.hand(side))
        if is_known and not (depth < outer and _holds(game, hook.clause.secret_guards)):
            return hook
    return None


def _up_to_the_occasion(game: Context) -> list[Frame]:
    """The chain as far as the innermost event or moment of the clock."""
    frames = list(game.frames)
    while frames and not isinstance(frames[-1].what, Handler | str):
        frames.pop()
    return frames


def _since_shown(frames: list[Frame]) -> list[Frame]:
    """No secret gets past an event that has shown its arguments, whatever led up to it."""
    for depth in reversed(range(len(frames) - 1)):
        what, inner = frames[depth].what, frames[depth + 1].what
        if isinstance(what, Handler) and what.shows_arguments and isinstance(inner, Handler):
            return frames[depth:]
    return frames


def _is_secret(game: Context, frames: list[Frame]) -> bool:
    """Whether a secret could have led to the last of these, or be among its arguments."""
    for what, inner in pairwise([*(each.what for each in frames), ""]):
        if isinstance(what, str):
            continue
        if isinstance(what, Handler):
            # Its triggers are inside an event too, but its steps do not lead to those.
            has_raised = isinstance(inner, Handler)
            if what.secret_arguments or (has_raised and _holds(game, what.secret_steps)):
                return True
            continue
        clause = what.clause
        is_hidden = clause.keyword != "action" and not game.in_force.is_public(clause.of)
        if is_hidden or involves_a_secret(game, clause):
            return True
    return False


def _holds(game: Context, secrecy: Secrecy) -> bool:
    if isinstance(secrecy, bool):
        return secrecy
    return any(map(game.packs.issuperset, secrecy))
