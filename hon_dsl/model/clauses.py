"""Checks hooks, timed clauses, actions, `require` lines and the bodies of events."""

from hon_dsl.diagnostics import codes, listing, plural
from hon_dsl.syntax import ast, limits

from . import builtins, words
from .expressions import check, coerce, condition, infer, signature, unchecked
from .graph import Permission, Why
from .moments import check_phase
from .placement import check_notes
from .scope import Scope
from .steps import check_items, check_options, check_step
from .symbols import Event, Local, Member, Routine, Side, Term, Value
from .types import NUMBER, SIDE, UNKNOWN, ListOf, Type, as_kind, bare, comparable, fits
from .written_types import parameters, type_of

_TARGET_KINDS = ("rule", "ability", "option", "card", "scenario")


def check_targets(scope: Scope, targets: tuple[ast.Target, ...], why: Why = "mentions") -> None:
    for target in targets:
        kinds = [target.keyword.text] if target.keyword else _TARGET_KINDS
        if definition := scope.names.definition(scope.pack, target.name, *kinds):
            scope.depend(definition, why, target)


def _clause_step(scope: Scope, step: ast.Step) -> Scope:
    if isinstance(step, ast.Overrides):
        if scope.part is None:
            scope.report(codes.MISPLACED, step, "Only a clause overrides.", "Use `instead of`.")
        check_targets(scope, step.targets)
    return check_step(scope, step)


def check_trigger_body(scope: Scope, body: ast.Block) -> None:
    """A trigger's guards may roll and ask, as long as nothing has been changed yet."""
    changed = False
    for step in body:
        if changed and isinstance(step, ast.Guard):
            message = "This guard comes after a step that changes the game."
            scope.report(codes.MISPLACED, step, message, "Move it up, or use `if`.")
        changed |= not isinstance(step, ast.Preliminary | ast.Annotation)
        scope = _clause_step(scope, step)


def check_guarded_body(scope: Scope, body: ast.Block, what: str, computes: object = None) -> None:
    """Checks an event or an action, whose guards have to be testable without running it."""
    last_guard = max((i for i, step in enumerate(body) if isinstance(step, ast.Guard)), default=-1)
    started = False
    for index, step in enumerate(body):
        if started and isinstance(step, ast.Guard):
            message = f"The guards of {what} come before all of its other steps."
            scope.report(codes.MISPLACED, step, message, "Move it up, or use `if`.")
        started |= not isinstance(step, ast.ReadOnly)
        in_head = index <= last_guard and not started
        here = scope.but(read_only_as=f"A guard of {what}", computes=computes) if in_head else scope
        scope = _clause_step(here, step).but(read_only_as="", computes=None)


def check_hook(scope: Scope, hook: ast.Hook) -> None:
    keyword = hook.keyword.text
    subject = _subject(scope, hook)
    scope = _patterns(scope, hook, subject)
    if hook.despite and keyword != "allow":
        scope.report(
            codes.MISPLACED, hook.despite[0], "Only `allow` takes `despite`.", "Use `overrides`."
        )
    elif keyword == "allow" and not hook.despite:
        message = "An `allow` must name the rule whose `forbid` it lifts."
        scope.report(codes.MISSING, hook.subject, message, 'Add `despite "Name"`.')
    check_targets(scope, hook.despite or ())
    if keyword == "modify":
        _modify_body(scope.but(read_only_as="A `modify`", computes=subject), hook, subject)
    elif keyword in ("forbid", "allow"):
        computes = Permission(subject) if isinstance(subject, Event) else None
        scope = scope.but(read_only_as=f"`{keyword}`", computes=computes)
        for step in hook.body:
            scope = _looking_step(scope, step, f"`{keyword}` takes only `only if` and `let` lines.")
    else:
        if not hook.body and keyword != "instead of":
            scope.report(
                codes.MISSING, hook, "This trigger has no steps.", "Add a colon, and steps below."
            )
        check_trigger_body(scope, hook.body)


def _looking_step(scope: Scope, step: ast.Step, complaint: str) -> Scope:
    if isinstance(step, ast.ReadOnly):
        return _clause_step(scope, step)
    advice = "To change the game, use `before`, `after` or `action`."
    if isinstance(step, ast.Change) and "modify" in complaint:
        advice = "Leave out what is changed, since the clause says that: `add 1`, `set to 5`."
    elif isinstance(step, ast.Conditional):
        advice = "Use `only if`, or an amount like `if … then 2 else 1`."
    scope.report(codes.MISPLACED, step, complaint, advice)
    return scope


def _subject(scope: Scope, hook: ast.Hook) -> Routine | None:
    names, keyword = scope.names, hook.keyword.text
    if keyword == "modify":
        is_value = words.peek_anywhere(scope, hook.subject)
        event = names.peek(scope.pack, hook.subject, names.events)
        if event and not is_value:
            message = f"`{hook.subject.text}` is an event, and only a value can be modified."
            scope.report(
                codes.TYPE_MISMATCH, hook.subject, message, "Use `before`, `after` or `instead of`."
            )
            return None
        value = words.resolve_routine(scope, hook.subject)
        if value and not isinstance(value, Value):
            message = f"`{value}` is not a `value`, so it cannot be modified."
            scope.report(
                codes.TYPE_MISMATCH,
                hook.subject,
                message,
                "Modify a value that is computed from it.",
            )
        subject: Routine | None = value if isinstance(value, Value) else None
    else:
        subject = names.resolve(scope.pack, hook.subject, names.events)
        permitted = builtins.ONLY_HOOKED_BY.get(subject.key if subject else "", (keyword,))
        if keyword not in permitted:
            message = f"`{subject}` takes only {listing(f'`{each}`' for each in permitted)}."
            advice = "Use `at end of … phase`." if "forbid" in permitted else "Use one of those."
            scope.report(codes.MISPLACED, hook.keyword, message, advice)
    if subject:
        scope.depend(subject, "hooks", hook.subject)
    return subject


def _patterns(scope: Scope, hook: ast.Hook, subject: Routine | None) -> Scope:
    types = [each.type for each in subject.parameters[: len(hook.patterns)]] if subject else []
    if subject and len(hook.patterns) > len(types):
        message = f"`{subject}` has only {plural(len(types), 'thing')} in parentheses."
        scope.report(
            codes.TYPE_MISMATCH,
            hook.patterns[len(types)],
            message,
            f"It is `{signature(subject)}`.",
        )
    types += [UNKNOWN] * len(hook.patterns)
    for pattern, type_ in zip(hook.patterns, types, strict=False):
        scope = _pattern(scope, pattern, type_)
    return scope


def _pattern(scope: Scope, pattern: ast.Pattern, type_: Type) -> Scope:
    narrowed = type_of(scope, pattern.type) if pattern.type else type_
    if pattern.type and narrowed != type_ and UNKNOWN not in (narrowed, type_):
        if as_kind(narrowed) and comparable(narrowed, type_):
            narrowed = narrowed if fits(narrowed, type_) else bare(type_)
        elif not (fits(narrowed, type_) and fits(type_, narrowed)):
            message = f"This is always {type_.described}, so it cannot be tested for {narrowed}."
            narrowed = scope.report(codes.TYPE_MISMATCH, pattern.type, message, "Remove the type.")
    scope.model.pattern_types[pattern] = narrowed
    value = pattern.value
    if isinstance(value, ast.Word) and value.text == "_":
        return scope
    if isinstance(value, ast.Word) and not _is_one_thing(scope, value, type_):
        if value.text in scope.locals:
            scope.names.report_duplicate(f"`{value.text}`", value, scope.locals[value.text].span)
        scope.model.meanings[pattern] = local = scope.local(value, narrowed)
        return scope.with_locals(local)
    found = infer(scope.but(read_only_as="A pattern"), value, type_)
    if not comparable(found, narrowed):
        coerce(scope, value, found, narrowed)
    bearer = scope.model.meanings.get(value)
    if isinstance(bearer, Local) and as_kind(narrowed) and fits(narrowed, found):
        return scope.with_narrowed({(bearer,): narrowed})
    return scope


def _is_one_thing(scope: Scope, word: ast.Word, type_: Type) -> bool:
    """Whether a word in a pattern stands for something already, or names the argument."""
    if word.text == "self" or word.qualifier is not None:
        return True
    symbol = words.peek(scope, word, type_) or scope.names.peek(
        scope.pack, word, scope.names.values
    )
    if isinstance(symbol, Member) and symbol.role not in ("piece", "parameter"):
        return False
    is_fixed = isinstance(symbol, Side | Term | Member) or symbol is builtins.VALUES["none"]
    return bool(symbol and is_fixed and type_ is not UNKNOWN and comparable(symbol.type, type_))


def _modify_body(scope: Scope, hook: ast.Hook, value: Routine | None) -> None:
    type_ = value.type if value else UNKNOWN
    stages: dict[str, ast.Stage] = {}
    for step in hook.body:
        if isinstance(step, ast.Stage):
            stage = step.keyword.text
            if stages.setdefault(stage, step) is not step:
                scope.names.report_duplicate(f"`{stage}`", step, stages[stage].span)
            if stage == "set":
                check(scope, step.amount, type_, f"The new `{value}`")
            elif isinstance(type_, ListOf) and stage in ("add", "subtract"):
                check_items(scope, step.amount, type_)
            elif type_ is UNKNOWN:
                unchecked(scope, [step.amount])
            elif fits(type_, NUMBER):
                check(scope, step.amount, NUMBER, "The amount")
            else:
                message = f"`{value}` is {type_.described}, so `{stage}` makes no sense for it."
                scope.report(codes.TYPE_MISMATCH, step, message, "Use `set to`.")
        elif isinstance(step, ast.Guard) and stages:
            scope.report(codes.MISPLACED, step, "A guard comes before the change.", "Move it up.")
        elif not isinstance(step, ast.NoStacking):
            scope = _looking_step(
                scope, step, "A `modify` takes only guards and changes like `add 1`."
            )
    if all(
        isinstance(step, ast.NoStacking | ast.Guard | ast.Let | ast.Note | ast.Overrides)
        for step in hook.body
    ):
        message = "This `modify` does not say what changes."
        scope.report(codes.MISSING, hook.subject, message, "Add a line like `add 1` or `set to 5`.")


def check_action(scope: Scope, action: ast.Action) -> None:
    scope.check_plain(action.name)
    for phase in action.phases or ():
        check_phase(scope, phase)
    if len(action.parameters) > limits.BLOCK_DEPTH:
        message = f"An action has {limits.BLOCK_DEPTH} parameters at most."
        scope.report(codes.LIMIT, action.name, message, "Ask for the rest with `choose`.")
    locals_ = parameters(scope, action.parameters, of="action")
    scope = scope.but(read_only_as="The head of an action")
    for written, local in zip(action.parameters, locals_, strict=True):
        check_options(scope, written, local.type, written.among or written.such_as)
        if written.among and written.such_as:
            check_options(scope, written, local.type, written.such_as)
        scope = scope.with_locals(local)
    if action.side:
        check(scope, action.side, SIDE, "Whoever takes an action")
    else:
        actors = [each for each in (scope.locals.get("self"), *locals_) if each]
        actor = next((it for it in actors if it.type in (SIDE, UNKNOWN) or as_kind(it.type)), None)
        scope.model.meanings[action] = actor
        if actor is None:
            message = "This action does not say which side takes it."
            scope.report(
                codes.MISSING, action.name, message, "Add `by` and a side before the colon."
            )
    check_guarded_body(scope.but(read_only_as=""), action.body, "an action")


def check_require(scope: Scope, require: ast.Require) -> None:
    check_notes(scope, require.body, "clause")
    condition(scope.but(read_only_as="A `require`"), require.condition)
