"""When a clause applies: its patterns, its moment and its guards."""

from collections.abc import Iterator

from hon_dsl.model.symbols import Definition, Local, Routine
from hon_dsl.model.types import NUMBER, YES_NO, ListOf, Maybe, Type, as_kind, bare
from hon_dsl.syntax import ast

from .arithmetic import EncodingError
from .guards import GuardEncoder
from .solver import all_of, any_of


def constrain_clock(guards: GuardEncoder, definition: Definition | None) -> None:
    turn, part = guards.clock("turn"), guards.clock("part")
    guards.solver.require(all_of(f"(>= {turn} 1)", f"(>= {part} 1)"))
    if definition and definition.turns:
        lengths = definition.turns
        guards.solver.require(f"(<= {part} {len(lengths)})")
        if not definition.is_open_ended:
            guards.solver.require(f"(<= {turn} {max(lengths)})")


def precondition(guards: GuardEncoder, clause: ast.Node) -> str:
    """What is known to hold before a clause's first guard is read."""
    if isinstance(clause, ast.Hook):
        return all_of(*_patterns(guards, clause))
    if isinstance(clause, ast.Action) and clause.phases:
        return guards.in_phase(clause.phases)
    if isinstance(clause, ast.Timed) and isinstance(moment := clause.moment, ast.Moment):
        turns = (f"(= {guards.clock('turn')} {each.value})" for each in moment.turns or ())
        return all_of(
            guards.in_phase([moment.phase]) if moment.phase else "true",
            any_of(*turns) if moment.turns else "true",
        )
    return "true"


def _patterns(guards: GuardEncoder, hook: ast.Hook) -> Iterator[str]:
    model = guards.model
    subject = model.meanings.get(hook.subject)
    if not isinstance(subject, Routine):
        raise EncodingError
    for pattern, parameter in zip(hook.patterns, subject.parameters, strict=False):
        argument, named = guards.atom((parameter,), parameter.type), model.meanings.get(pattern)
        type_ = parameter.type
        is_comparable = not isinstance(type_, Maybe | ListOf) or as_kind(bare(type_))
        if isinstance(named, Local):
            if has_a_sort(type_):
                guards.bound[named] = argument
        elif pattern.value in model.types and is_comparable:
            yield f"(= {argument} {guards.term(pattern.value)})"
            if isinstance(bearer := model.meanings.get(pattern.value), Local):
                guards.bound[bearer] = argument
                if kind := as_kind(bearer.type):
                    yield guards.is_kind(argument, kind)
        elif pattern.value in model.types:
            yield guards.opaque(pattern, YES_NO, pattern)
        if pattern.type and (kind := as_kind(model.pattern_types[pattern])):
            yield guards.is_kind(argument, kind)


def has_a_sort(type_: Type) -> bool:
    """Whether the solver can represent it, which it cannot an optional number or yes/no."""
    return not (isinstance(type_, Maybe) and type_.inner in (NUMBER, YES_NO))


def head_guards(guards: GuardEncoder, body: ast.Block) -> Iterator[tuple[ast.Guard, str]]:
    """The guards that are read before anything can change, and so are about the same moment."""
    for step in body[: guards.model.head(body)]:
        if isinstance(step, ast.Guard):
            yield step, guards.solver.name("Bool", guards.term(step.condition))
        elif isinstance(step, ast.Let) and has_a_sort(guards.model.types[step.value]):
            guards.bound[guards.model.meanings[step.name]] = guards.shared(step.value)
