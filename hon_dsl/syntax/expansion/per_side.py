"""A state, fact or input that takes a side becomes one for each: `vp(us)` is the word `vp.us`."""

from dataclasses import replace
from typing import Any

from hon_dsl.diagnostics import Edit, Fix, codes, listing
from hon_dsl.diagnostics.wording import side_name, spaced

from .. import ast
from .rewriting import (
    Expansion,
    N,
    TooLargeError,
    binary,
    bound_in,
    has_word,
    joined,
    plain_word,
    with_children,
)
from .sides import Declared, Sides, for_one, takes_a_side
from .unrolling import Unroller

_MOST_SIDES = 20


def expanded(work: Expansion, definition: ast.Definition) -> ast.Definition:
    sides = Sides(definition)
    if not sides.has_endings:
        return definition
    if sides.each_has and len(sides.all) > _MOST_SIDES:
        raise TooLargeError
    variables = bound_in(definition) if sides.is_a_campaign else set()
    return with_children(definition, _Speller(work, sides, variables).member)


def without_strays(work: Expansion, declaration: N) -> N:
    """Reports the shorthand that is left, which stands where it has no meaning."""

    def visit(node: ast.Node) -> Any:
        if isinstance(node, ast.State | ast.Fact) and node.parameters:
            word = "state" if isinstance(node, ast.State) else "fact"
            if takes_a_side(node):
                message = f"Only a scenario's or a campaign's own {word} can take a side."
                return work.broken(
                    node, message, "Keep a `list of side`, with a side in it once for each point."
                )
            message = f"The only thing that a {word} can take is a side."
            return work.broken(node, message, f"Write `{word} {node.name.text}(s: side)`.")
        if isinstance(node, ast.AfterGame):
            message = "Only a campaign has steps at the end of a game."
            return work.broken(
                node, message, "For a score at the end, write a `fact`, which may test `winner`."
            )
        if isinstance(node, ast.Ranking | ast.ForSides):
            return work.broken(node, "An `extend` cannot add victory lines.", "Remove it.")
        return node if isinstance(node, ast.Expr | ast.Example) else with_children(node, visit)

    may_have_any = has_word(declaration, r"(state|fact)\s+\S+\s*\(|of\s+game|victory")
    return visit(declaration) if may_have_any else declaration


class _Speller:
    def __init__(self, work: Expansion, sides: Sides, variables: set[str]) -> None:
        self._work = work
        self._variables = variables
        self._sides = sides
        self._unroller = Unroller(work, sides)

    def member(self, line: ast.Node) -> Any:
        sides = self._sides
        if isinstance(line, Declared) and takes_a_side(line):
            if not sides.all:
                message = (
                    f"Each side has its own `{line.name.text}`, but no `sides` line names them."
                )
                return self._work.broken(
                    line, message, "Add one, like `sides us, germany`.", codes.MISSING
                )
            return [self._declared(line, side) for side in sides.all]
        if isinstance(line, ast.Team) and not sides.is_a_campaign:
            members = ast.ListLiteral(line.span, tuple(map(self._work.copied, line.sides)))
            return [line, ast.Let(line.span, self._work.copied(line.name), members)]
        if isinstance(line, ast.Assume | ast.Ends | ast.Part | ast.Victory) or self._is_new(line):
            line = self._unroller.unrolled(line)
        if isinstance(line, ast.Victory):
            line = with_children(line, self._with_its_words)
        return self.visit(line) if sides.each_has or sides.is_a_campaign else line

    def _with_its_words(self, line: ast.Node) -> ast.Node:
        """The parts of a ranking that its sentence quotes are spelt out like its condition."""
        if not isinstance(line, ast.Ranked):
            return line
        quoted = (line.origin.margin, line.origin.condition)
        margin, condition = (it and self.visit(self._unroller.unrolled(it)) for it in quoted)
        return replace(line, origin=replace(line.origin, margin=margin, condition=condition))

    def _is_new(self, line: ast.Node) -> bool:
        """A formula that release 0.1 took for a look at the game stays one."""
        if not isinstance(line, ast.Fact):
            return False
        reads_one = any(plain_word(each) in self._sides.each_has for each in line.walk())
        return reads_one or isinstance(line.range, ast.NamedType)

    def _declared(self, line: Declared, side: str) -> ast.Node:
        word, name = line.parameters[0].name.text, line.name
        copy = for_one(self._work, replace(line, parameters=()), word, side)
        label = copy.label or ast.String(name.span, spaced(name.text).capitalize())
        if not line.label or label.text == line.label.text:
            label = replace(label, text=f"{label.text} ({side_name(side)})")
        if isinstance(copy, ast.Fact):
            copy = self._unroller.unrolled(copy)
        return self.visit(replace(copy, name=_of(name, name, side, None), label=label))  # type: ignore[no-any-return]

    def _is_per_side(self, name: ast.Word) -> bool:
        if name.qualifier is not None:
            # Nothing else of an earlier game takes anything in parentheses.
            return self._sides.is_a_campaign
        return name.text in self._sides.each_has

    def visit(self, node: Any) -> Any:
        each_has = self._sides.each_has
        match node:
            case ast.Play():
                given = (it for each in node.inputs or () for it in self._given_to_a_game(each))
                inputs, body = node.inputs and tuple(given), tuple(map(self.visit, node.body))
                is_same = (inputs, body) == (node.inputs, node.body)
                return node if is_same else replace(node, inputs=inputs, body=body)
            case ast.Report():
                return with_children(node, self._reported)
            case ast.Call(arguments=[side]) if self._is_per_side(node.name):
                return self._read(node, node.name, self.visit(side))
            case ast.Assignment(arguments=[ast.Word() as side]) if self._is_per_side(node.name):
                name = _of(node.name, node.name, side.text, side)
                return ast.Assignment(node.span, name, (), self.visit(node.value))
            case ast.Field(owner=ast.Word() as owner) if plain_word(owner) in each_has:
                return self._without_a_side(node, owner.text, node.name.text)
            case ast.Word() if plain_word(node) in each_has:
                return self._without_a_side(node, node.text, None)
            case ast.Field() | ast.Setting():
                return with_children(node, lambda it: it if it is node.name else self.visit(it))
        match getattr(node, "target", None):
            case ast.Call(name=ast.Word(text=word), arguments=[side]) if word in each_has and (
                team := self._sides.teams.get(plain_word(side) or "")
            ):
                message = f"A team's `{word}` is the total of its sides', so change one of those."
                return self._work.broken(node, message, f"Write, say, `{word}({team[0]})`.")
        made = with_children(node, self.visit)
        field = "source" if isinstance(made, ast.Remove) else "target"
        is_open = isinstance(made, ast.Change | ast.Remove) and isinstance(
            getattr(made, field), ast.AnySides
        )
        return self._changed(made, field, getattr(made, field))[0] if is_open else made

    def _reported(self, name: ast.Word) -> Any:
        if plain_word(name) not in self._sides.each_has:
            return name
        return [_of(name, name, side, None) for side in self._sides.all]

    def _given_to_a_game(self, given: ast.Assignment) -> list[ast.Assignment]:
        """`with start(s) = left(s)` gives each side's, and `with start(us) = 2` gives one."""
        word = plain_word(given.arguments[0]) if len(given.arguments) == 1 else None
        if word is None:
            return [with_children(given, lambda it: it if it is given.name else self.visit(it))]
        # The scenario may have sides that the campaign does not list, such as those of a team.
        usual = ("s", "side", *(it.parameters[0].name.text for it in self._sides.each_has.values()))
        is_a_variable = word in usual and word not in self._sides.all
        if not (is_a_variable and self._sides.all):
            name = _of(given.name, given.name, word, given.arguments[0])
            return [ast.Assignment(given.span, name, (), self.visit(given.value))]
        return [
            ast.Assignment(
                given.span,
                _of(given.name, given.name, side, None),
                (),
                self.visit(for_one(self._work, given.value, word, side)),
            )
            for side in self._sides.all
        ]

    def _without_a_side(self, node: ast.Node, word: str, side: str | None) -> ast.Word:
        """Gives a stand-in, so that this is the one mistake."""
        sides = self._sides.all
        meant = f"{word}({side if side in sides else sides[0] if sides else 'us'})"
        fixes = (Fix(f"Write {meant}", (Edit(node.span, meant),)),) if side in sides else ()
        message = f"Each side has its own `{word}`."
        self._work.report(
            node, message, f"Say whose in parentheses, as in `{meant}`.", codes.TYPE_MISMATCH, fixes
        )
        return ast.Word(node.span, f"{word}.{sides[0]}" if sides else word)

    def _read(self, call: ast.Node, name: ast.Word, side: ast.Expr) -> ast.Expr:
        sides, span, word = self._sides, call.span, plain_word(side)
        is_of_the_scenario = name.qualifier is not None and word not in self._variables
        if word and (word in sides.all or not sides.all or is_of_the_scenario):
            return _of(call, name, word, side)
        if word and sides.is_a_campaign and word not in (*self._variables, "nobody", "draw"):
            message = f"This campaign has no side `{word}`, and so no `{name.text}` for it."
            self._work.report(
                side, message, f"Its sides are {listing(sides.all)}.", codes.UNKNOWN_NAME
            )
            return _of(call, name, sides.all[0], None)
        if word in sides.teams:
            return joined(span, "+", (_of(call, name, each, None) for each in sides.teams[word]))
        if not sides.all or any(isinstance(each, ast.Roll | ast.Agrees) for each in side.walk()):
            message = "This side has to be known beforehand."
            advice = "Name it with `let`." if sides.all else "Add a `sides` line to the campaign."
            self._work.report(side, message, advice)
            return ast.Number(span, 0)
        nothing = self._for_nobody(name)
        *tested, last = [*sides.all, *[""] * bool(nothing)]
        made: ast.Expr = nothing or _of(call, name, last, None)
        for each in reversed(tested):
            test = binary(side.span, self._work.copied(side), "==", ast.Word(side.span, each))
            made = ast.AnySides(
                span, test, _of(call, name, each, None), made, sides.label(name.text)
            )
        return made

    def _for_nobody(self, name: ast.Word) -> ast.Expr | None:
        """`nobody` has what a side starts with, or else 0 or no."""
        line = self._sides.each_has.get(name.text) if name.qualifier is None else None
        first = line.value if isinstance(line, ast.State) else None
        if (
            line
            and first
            and all(plain_word(it) != line.parameters[0].name.text for it in first.walk())
        ):
            return self._work.copied(
                first, lambda it: None if it.children() else replace(it, span=name.span)
            )
        type_ = line and (line.range if isinstance(line, ast.Fact) else line.type)
        if isinstance(type_, ast.YesNoType):
            return ast.Boolean(name.span, False)
        is_a_number = (
            isinstance(type_, ast.Bounds) or plain_word(getattr(type_, "name", None)) == "number"
        )
        return ast.Number(name.span, 0) if is_a_number else None

    def _changed(self, step: Any, field: str, target: ast.Expr) -> tuple[Any, ...]:
        """A change to what `nobody` has does nothing."""
        if isinstance(target, ast.OneSides):
            return (
                self._work.copied(step, lambda it: target if it is getattr(step, field) else None),
            )
        if not isinstance(target, ast.AnySides):
            return ()
        then, otherwise = (
            self._changed(step, field, each) for each in (target.then, target.otherwise)
        )
        return (ast.ChangeOfAnySides(step.span, target.condition, then, otherwise, target.origin),)


def _of(at: ast.Node, name: ast.Word, side: str, written: ast.Node | None) -> ast.OneSides:
    side_span = written.span if written and written.span.text.lower() == side else None
    origin = ast.Spelling(name.text, name.span, side, side_span)
    return ast.OneSides(at.span, f"{name.text}.{side}", name.qualifier, name.pack, origin)
