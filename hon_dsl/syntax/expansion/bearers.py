"""A value of an ability or option that is about its bearer, which becomes its first parameter."""

from dataclasses import replace
from typing import Any

from .. import ast
from .rewriting import bound_in, plain_word, with_children


def expanded(definition: ast.Definition) -> ast.Definition:
    kind = {"ability": "unit", "option": "piece"}.get(definition.keyword.text)
    if not (kind and (personal := _personal(definition))):
        return definition
    kind = next((each.kind.text for each in ast.only(ast.BorneBy, definition.body)), kind)

    def visit(node: ast.Node, hidden: frozenset[str] = frozenset()) -> Any:
        def inner(child: ast.Node) -> Any:
            is_a_name = any(child is getattr(node, it, None) for it in ("name", "subject", "kind"))
            return (
                child
                if is_a_name and not isinstance(node, ast.IsKind | ast.Has)
                else visit(child, hidden)
            )

        if isinstance(node, ast.Example):
            return node
        if isinstance(node, ast.Clause | ast.Value):
            hidden |= bound_in(node)
        bearer = ast.Word(node.span, "self")
        if isinstance(node, ast.Word):
            is_read = plain_word(node) in personal - hidden
            return ast.Call(node.span, node, (bearer,)) if is_read else node
        made = with_children(node, inner)
        if isinstance(made, ast.Call) and plain_word(made.name) in personal:
            return replace(made, arguments=(bearer, *made.arguments))
        if (
            isinstance(made, ast.Hook)
            and made.keyword.text == "modify"
            and plain_word(made.subject) in personal
        ):
            pattern = ast.Pattern(made.subject.span, ast.Word(made.subject.span, "self"), None)
            return replace(made, patterns=(pattern, *made.patterns))
        if isinstance(made, ast.Value) and made.name.text in personal:
            span = made.name.span._replace(start=made.name.span.end)
            first = ast.Parameter(
                span, ast.Word(span, "self"), ast.NamedType(span, ast.Word(span, kind)), None, None
            )
            return replace(made, parameters=(first, *made.parameters))
        return made

    return with_children(definition, visit)


def _words_read(value: ast.Value) -> set[str | None]:
    attributes = {each.name for each in value.base.walk() if isinstance(each, ast.Field)}
    words = {plain_word(each) for each in value.base.walk() if each not in attributes}
    return words - bound_in(value)


def _personal(definition: ast.Definition) -> set[str]:
    """The values that read `self`, or what each bearer has its own of, or another such value."""
    reads = {
        each.name.text: _words_read(each)
        for each in ast.only(ast.Value, definition.body)
        if "self" not in (it.name.text for it in each.parameters)
    }
    own: list[ast.Parameter | ast.State] = [
        *definition.parameters,
        *ast.only(ast.State, definition.body),
    ]
    pending = ["self", *(each.name.text for each in own)] if reads else []
    found: set[str] = set()
    for word in pending:
        readers = [name for name, read in reads.items() if word in read and name not in found]
        found.update(readers)
        pending += readers
    return found
