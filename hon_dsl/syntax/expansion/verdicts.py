"""`winner == us` and `tier == major` in the formula of a score: facts that the table gives."""

from dataclasses import replace
from typing import Any

from hon_dsl.diagnostics.wording import side_name

from .. import ast
from .rewriting import Expansion, has_word, joined, plain_word, with_children
from .sides import Sides

_TIERS = ("minor", "plain", "major", "total")


def expanded(work: Expansion, definition: ast.Definition) -> ast.Definition:
    lines = [
        it
        for table in ast.only(ast.Victory, definition.body)
        for it in ast.only(ast.VictoryLine, table.body)
    ]
    own = {getattr(getattr(line, "name", None), "text", None) for line in definition.body}
    if not (lines and has_word(definition, "winner|tier")):
        return definition
    sides = Sides(definition)
    made: dict[str, ast.Verdict] = {}

    def visit(node: Any) -> Any:
        subject, name, is_denied = _test(node)
        winners = (*sides.all, *sides.teams, "draw", "nobody")
        if subject in own or name not in {"winner": winners, "tier": _TIERS}.get(subject, ()):
            return with_children(node, visit)
        name = sides.team_of(name)
        word = f"{subject}.{name}"
        if word not in made:
            test = (_has_won if subject == "winner" else _has_tier)(work, lines, name)
            name_, label = ast.Word(node.span, word), ast.String(node.span, _label(subject, name))
            yes_no = ast.YesNoType(node.span)
            made[word] = ast.Verdict(node.span, name_, (), yes_no, test, label, None, ())
        read = ast.Word(node.span, word)
        return ast.Not(node.span, read) if is_denied else read

    def member(line: ast.Node) -> Any:
        # In release 0.1 a fact had a range and took no side, and `winner` was a pack's own word.
        is_new = isinstance(line, ast.Fact) and (
            isinstance(line.range, ast.NamedType) or isinstance(line.name, ast.OneSides)
        )
        return visit(line) if is_new else line

    spelt = with_children(definition, member)
    return replace(spelt, body=(*spelt.body, *made.values())) if made else definition


def _test(node: ast.Node) -> tuple[str, str, bool]:
    """What is tested, for what name, and whether for its opposite."""
    match node:
        case ast.IsKind():
            pair, is_denied = [plain_word(node.subject), node.kind.text], bool(node.negated)
        case ast.Binary(operator=ast.Keyword(text="==" | "!=" as sign)):
            pair, is_denied = [plain_word(node.left), plain_word(node.right)], sign == "!="
        case _:
            return "", "", False
    one, other = pair[::-1] if pair[1] in ("winner", "tier") else pair
    return one or "", other or "", is_denied


def _label(subject: str, name: str) -> str:
    if subject == "tier":
        return f"The result is {name}"
    return "It is a draw" if name == "draw" else f"A win for {side_name(name)}"


def _any_holds(
    work: Expansion, lines: list[ast.VictoryLine], chosen: list[ast.VictoryLine]
) -> ast.Expr:
    span = lines[0].span

    def holds(line: ast.VictoryLine) -> ast.Expr:
        if line.condition:
            return work.copied(line.condition)
        others = _any_holds(work, lines, [each for each in lines if each.condition])
        return ast.Not(span, others)

    return joined(span, "or", map(holds, chosen))


def _has_won(work: Expansion, lines: list[ast.VictoryLine], name: str) -> ast.Expr:
    return _any_holds(work, lines, [each for each in lines if each.winner.text == name])


def _has_tier(work: Expansion, lines: list[ast.VictoryLine], name: str) -> ast.Expr:
    """All the lines that hold are for one winner, whose best tier counts."""
    ranks = {each: _TIERS.index(each.tier.text if each.tier else "plain") for each in lines}
    same = [each for each in lines if ranks[each] == _TIERS.index(name)]
    better = [each for each in lines if ranks[each] > _TIERS.index(name)]
    unbeaten = ast.Not(lines[0].span, _any_holds(work, lines, better))
    return joined(lines[0].span, "and", [_any_holds(work, lines, same), unbeaten])
