from collections.abc import Iterator

from hon_dsl.diagnostics import Code, Diagnostic, listing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Event, Pack
from hon_dsl.syntax import ast

CODE = Code(
    "idle-allow",
    "warning",
    "An `allow` names a rule that does not forbid that event.",
    """
    An `allow` lifts only a `forbid` of the very same event. If the rule forbids a family of events,
    such as `attack`, then that is the one to allow.
    """,
    bad="""
    ability "Pacifist":
      forbid attack(self)
    ability "Cornered":
      allow fire(self) despite "Pacifist"
    """,
    good="""
    ability "Pacifist":
      forbid attack(self)
    ability "Cornered":
      allow attack(self) despite "Pacifist"
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for hook in (it for part in pack.parts for it in ast.only(ast.Hook, part.body)):
        event = model.meanings.get(hook.subject)
        for target in hook.despite or () if isinstance(event, Event) else ():
            rule = model.meanings.get(target.name)
            # A rule with no `forbid` at all may be only a name, which another pack fills in.
            banned = _forbidden(model, rule) if isinstance(rule, Definition) else []
            if banned and event not in banned:
                others = listing((f"`{each}`" for each in banned), "or")
                message = f"The {rule} does not forbid `{event}`, so this allows nothing."
                yield Diagnostic(CODE, target.span, message, f"Allow {others} instead.")


def _forbidden(model: Model, rule: Definition) -> list[object]:
    lines = [line for part in rule.parts for line in part.body]
    bans = (it for it in ast.only(ast.Hook, lines) if it.keyword.text == "forbid")
    found = list(dict.fromkeys(model.meanings.get(each.subject) for each in bans))
    return [] if None in found or ast.only(ast.Broken, lines) else found
