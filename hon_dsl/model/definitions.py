"""The block of an ability, option, rule, card, scenario or campaign."""

from typing import assert_never

from hon_dsl.diagnostics import codes
from hon_dsl.syntax import ast

from .clauses import (
    check_action,
    check_hook,
    check_require,
    check_targets,
    check_trigger_body,
)
from .expressions import evaluate_constant
from .members import add_member
from .moments import check_moment
from .pieces import check_arguments, default_bearer
from .placement import check_notes, well_placed
from .scenarios.campaigns import check_campaign, declare_campaign
from .scenarios.lines import check_scenario, declare_scenario
from .scope import Scope
from .symbols import Constant, Definition, Local, Member, Part, Value
from .types import NUMBER, ROLL, fits
from .vocabulary import check_state, check_symbol
from .written_types import kind_called, parameters, stored_type, type_of


def scope_of(scope: Scope, part: Part) -> Scope:
    return scope.but(part=part, owner=part)


def declare_members(scope: Scope, part: Part) -> list[ast.Member]:
    """Declares a block's constants, values and states, and returns its well-placed lines."""
    definition = part.definition
    lines = well_placed(scope, part)
    if not part.is_extension:
        _declare_head(scope, definition, lines)
    for line in lines:
        if isinstance(line, ast.Let):
            constant = Constant(line.name.text, part.pack, line, part=part)
            if add_member(scope, line.name, constant):
                part.constants[constant.word] = constant
        elif isinstance(line, ast.Value):
            value = Value(
                line.name.text, part.pack, line, type_of(scope, line.type), owner=definition
            )
            value.parameters = parameters(scope, line.parameters, of="routine")
            add_member(scope, line.name, value)
        elif isinstance(line, ast.State):
            type_ = stored_type(scope, line.type)
            add_member(
                scope,
                line.name,
                Member(line.name.text, part.pack, line, type_, owner=definition, role="state"),
            )
            if line.name.text == "markers" and definition.bearer and not fits(type_, NUMBER):
                message = "`markers` is what `x3` counts, so it must be a number."
                scope.report(codes.TYPE_MISMATCH, line.type, message, "Pick another name.")
    if definition.kind == "scenario":
        declare_scenario(scope, definition, lines)
    elif definition.kind == "campaign":
        declare_campaign(scope, definition, lines)
    return lines


def _declare_head(scope: Scope, definition: Definition, lines: list[ast.Member]) -> None:
    definition.bearer = default_bearer(definition)
    for line in ast.only(ast.BorneBy, lines):
        # With its kind unknown, `self` may be anything.
        definition.bearer = kind_called(scope, line.kind)
    written = definition.node.parameters
    if written and (
        definition.kind in ("card", "scenario", "campaign") or ast.only(ast.Always, lines)
    ):
        message = f"Nothing could give this {definition.kind} a parameter."
        scope.report(codes.MISPLACED, written[0], message, "Use `let` or `input`.")
    for each, local in zip(written, parameters(scope, written, of="definition"), strict=True):
        type_ = stored_type(scope, each.type) if each.type and local.type is ROLL else local.type
        member = Member(
            local.word, definition.pack, each, type_, owner=definition, role="parameter"
        )
        definition.parameters.append(member)
        definition.members.setdefault(member.word, member)
        scope.model.meanings[each.name] = member


def check_part(scope: Scope, part: Part, lines: list[ast.Member]) -> None:
    definition = part.definition
    for constant in part.constants.values():
        evaluate_constant(scope, constant)
    if definition.kind == "scenario":
        check_scenario(scope, definition, lines)
    elif definition.kind == "campaign":
        check_campaign(scope, definition, lines)
    inner = scope
    if definition.kind in ("ability", "option"):
        bearer = Local("self", type=definition.bearer) if definition.bearer else Local("self")
        scope.model.meanings[part.node] = bearer
        inner = scope.with_locals(bearer)
    actions: dict[str, ast.Action] = {}
    for line in lines:
        match line:
            case ast.State() if line.name in scope.model.meanings:
                check_notes(scope, line.body, "word")
                check_state(scope, scope.model.meaning(line.name, Member), line)
            case ast.Value() if line.name in scope.model.meanings:
                value = scope.model.meaning(line.name, Value)
                check_symbol(scope.but(owner=value), value)
            case ast.Uses():
                check_uses(scope, line)
            case ast.Overrides():
                check_targets(scope, line.targets, "overrides")
            case ast.Lasts():
                _check_lasts(scope, line.lifetime)
            case ast.Require():
                check_require(inner, line)
            case ast.Hook():
                check_hook(inner, line)
            case ast.Timed():
                if isinstance(line.moment, ast.Moment):
                    check_moment(scope, line.moment)
                elif line.moment.edge.text != "end of":
                    message = "Nothing runs at the start of an action."
                    scope.report(
                        codes.MISPLACED, line.moment, message, "Use `before` and an event."
                    )
                check_trigger_body(inner, line.body)
            case ast.Setup():
                check_trigger_body(inner, line.body)
            case ast.Action():
                if (first := actions.setdefault(line.name.text, line)) is not line:
                    scope.names.report_duplicate(
                        f"The action `{line.name.text}`", line.name, first.name.span
                    )
                elif line.name.text == "end_phase":
                    scope.names.report_duplicate("The action `end_phase`", line.name, None)
                check_action(inner, line)
            case ast.State() | ast.Value() | ast.Broken():
                pass  # An error has already been reported for it.
            case ast.Let() | ast.Note() | ast.Costs() | ast.Always() | ast.BorneBy():
                pass  # Declaring the members has checked it.
            case ast.Example() | ast.Play() | ast.DecidedBy():
                pass  # `check_examples` or `check_campaign` checks it.
            case _ if isinstance(line, ast.ScenarioLine | ast.Input):
                pass  # `check_scenario` checks it.
            case _:
                assert_never(line)


def _check_lasts(scope: Scope, lifetime: ast.Lifetime) -> None:
    if lifetime.is_next or lifetime.is_phase or lifetime.name.text not in ("phase", "turn"):
        message = "An ability outlasts its bearer only for the phase or the turn."
        advice = "Write `lasts until end of phase` or `lasts until end of turn`."
        scope.report(codes.MISPLACED, lifetime, message, advice)


def check_uses(scope: Scope, line: ast.Uses) -> None:
    for reference in line.references:
        used = scope.names.definition(scope.pack, reference.name, line.keyword.text)
        if used is None:
            continue
        scope.depend(used, "uses", reference)
        if used.kind == "rule" or reference.arguments:
            check_arguments(scope, reference, reference.arguments, used, fixed=True)
