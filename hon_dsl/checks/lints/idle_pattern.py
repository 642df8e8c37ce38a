from collections import Counter
from collections.abc import Iterator

from hon_dsl.checks.queries import find_all
from hon_dsl.diagnostics import Code, Diagnostic, Fix, Span, guess, replacing
from hon_dsl.model import Model, builtins
from hon_dsl.model.symbols import Kind, Local, Pack, Routine
from hon_dsl.model.types import SIDE
from hon_dsl.syntax import ast

CODE = Code(
    "idle-pattern",
    "warning",
    "A word in a clause's parentheses seems to narrow the clause, but matches everything.",
    """
    A new word in a clause's parentheses only gives a name to whatever is there. So `modify
    movement(vehicle)` and `after hit(slef)` apply to every unit, though they look as if they picked
    some out.
    """,
    bad="""
    rule "Mud":
      modify movement(vehicle):
        subtract 1
    """,
    good="""
    rule "Mud":
      modify movement(_: vehicle):
        subtract 1
    """,
)


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    declared = (each for it in (pack, *pack.sees) for each in it.vocabulary)
    kinds = {it.word for it in (*declared, *builtins.KINDS) if isinstance(it, Kind)}
    for hook in (it for part in pack.parts for it in ast.only(ast.Hook, part.body)):
        subject = model.meanings.get(hook.subject)
        if not isinstance(subject, Routine) or find_all(hook, ast.Broken):
            continue
        words = Counter(it.text for it in find_all(hook, ast.Word) if it is not hook.subject)
        for pattern, parameter in zip(hook.patterns, subject.parameters, strict=False):
            local = model.meanings.get(pattern)
            is_bare = isinstance(local, Local) and not pattern.type and local.word != parameter.word
            # A single letter is plainly just a name.
            if local and is_bare and local.word[1:] and words[local.word] == 1:
                message = f"`{local}` is only a name, so this applies to every {local.type}."
                advice, fixes = _advice(kinds, local, pattern.span)
                yield Diagnostic(CODE, pattern.span, message, advice, fixes=fixes)


def _advice(kinds: set[str], local: Local, span: Span) -> tuple[str, tuple[Fix, ...]]:
    if local.word in kinds:
        return f"To pick out that kind, write `_: {local}`.", (replacing(span, f"_: {local}"),)
    if local.type is SIDE:
        return "Only a scenario knows its sides. Write `self.side`, or `_` for any.", ()
    question, fixes = guess(span, local.word, ["self"])
    return question or "If that is what you mean, write `_`.", fixes or (replacing(span, "_"),)
