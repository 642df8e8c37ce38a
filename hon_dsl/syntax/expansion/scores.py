"""A state that the endings read is a fact too, whose range is all that the state could hold."""

from dataclasses import replace

from .. import ast
from .rewriting import plain_word

_ON_FACTS = ("min", "max", "abs", "remainder", "turn", "part")


def expanded(definition: ast.Definition) -> ast.Definition:
    body = definition.body
    states = {each.name.text: each for each in ast.only(ast.State, body)}
    if not states or definition.keyword.text not in ("scenario", "campaign"):
        return definition
    lines = (
        it
        for it in body
        if isinstance(it, ast.Assume | ast.Ends | ast.Part | ast.Victory | ast.Report)
    )
    read = {word for line in lines for word in _words(line)}
    known = {it.name.text for it in body if isinstance(it, ast.Fact | ast.Let)} | {
        *states,
        *_ON_FACTS,
    }
    for line in ast.only(ast.Fact, body):
        words = _words(line.formula) if line.formula else set()
        # `fact taken: 0..10 = tolls` has always meant that the players give `taken` to `hon judge`.
        is_new = isinstance(line.range, ast.NamedType) or any("." in each for each in words)
        if (is_new or definition.keyword.text == "campaign") and words <= known:
            read |= words
    stems = {each.partition(".")[0] for each in read if "." in each}
    read |= {each for each in states if each.partition(".")[0] in stems}
    mirrors: dict[ast.Node, ast.Mirror | None] = {
        line: _mirror(line) for word, line in states.items() if word in read
    }
    if not any(mirrors.values()):
        return definition
    return replace(
        definition, body=tuple(it for line in body for it in (line, mirrors.get(line)) if it)
    )


def _words(node: ast.Node) -> set[str]:
    return {word for each in node.walk() if (word := plain_word(each))}


def _mirror(state: ast.State) -> ast.Mirror | None:
    """A list has none, and the model says why an ending cannot read it."""
    if not isinstance(type_ := state.type, ast.NamedType | ast.YesNoType):
        return None
    type_ = (
        replace(type_, name=replace(type_.name))
        if isinstance(type_, ast.NamedType)
        else replace(type_)
    )
    floor = state.floor and replace(state.floor, least=replace(state.floor.least))
    label = state.label and replace(state.label)
    return ast.Mirror(
        state.span, replace(state.name), (), type_, replace(state.name), label, floor, ()
    )
