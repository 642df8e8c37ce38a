"""Breaks long lines of generated Python where a person would."""

import re
from itertools import pairwise

WIDTH = 100
INDENT = "    "
# Beyond this indent wrapping helps no reader, and each level costs another pass.
_WIDEST_MARGIN = 48

_OPAQUE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\blambda\b[^:]*:""")
_BRACKET = re.compile(r"[][(){}]")
_COMMA = r"(?<=,) "
_BREAKS = (
    r" (?=(?:for|if) )",
    _COMMA,
    r" (?=(?:if|else) )",
    r" (?=or )",
    r" (?=and )",
    r" (?=(?:[<>=!]=|[<>]) )",
    r" (?=[-+] )",
)
_STATEMENT = re.compile(r"(if |elif |return |[^(\[]*?[^=!<>] [-+]?= |[\w.]+: [^=]+ = )(.*?)(:?)")


def _skeleton(code: str) -> str:
    """The code with the insides of its strings and brackets blanked out."""
    plain = _OPAQUE.sub(lambda match: "_" * len(match[0]), code)
    depth, done, pieces = 0, 0, []
    for bracket in _BRACKET.finditer(plain):
        at, opens = bracket.start(), bracket[0] in "([{"
        if opens and depth == 0:
            pieces.append(plain[done : at + 1])
            done = at + 1
        elif not opens and depth == 1:
            pieces.append("_" * (at - done))
            done = at
        depth += 1 if opens else -1
    return "".join(pieces) + plain[done:]


def statement(code: str, depth: int = 0, comment: str = "") -> list[str]:
    """Wraps a statement into lines. The comment goes on the first of them."""
    margin = INDENT * depth
    lines = [margin + code]
    if len(margin + code + comment) > WIDTH:
        parts = _STATEMENT.fullmatch(_skeleton(code))
        if parts and any(re.search(each, parts[2]) for each in _BREAKS[2:]):
            inner = _inside(code[parts.start(2) : parts.end(2)], margin + INDENT)
            lines = [f"{margin}{code[: parts.end(1)]}(", *inner, f"{margin}){parts[3]}"]
        else:
            lines = _at_bracket(code, margin)
    return [lines[0] + comment, *lines[1:]]


def _at_bracket(code: str, margin: str) -> list[str]:
    groups = list(re.finditer(r"[(\[{](_+)", _skeleton(code)))
    if not groups:
        return [margin + code]
    group = groups[0] if code.startswith("def ") else max(groups, key=lambda it: len(it[1]))
    start, end = group.span(1)
    return [margin + code[:start], *_inside(code[start:end], margin + INDENT), margin + code[end:]]


def _inside(code: str, margin: str) -> list[str]:
    """Wraps code that stands between brackets, and so may be broken anywhere."""
    if len(margin + code) <= WIDTH or len(margin) > _WIDEST_MARGIN:
        return [margin + code]
    skeleton = _skeleton(code)
    for pattern in _BREAKS if " for " in skeleton else _BREAKS[1:]:
        start = skeleton.find(" for ") if pattern is _BREAKS[0] else 0
        if cuts := [each.start() for each in re.compile(pattern).finditer(skeleton, start)]:
            pieces = [code[a + 1 : b] for a, b in pairwise([-1, *cuts, len(code)])]
            if pattern is _COMMA and not code.endswith(","):
                pieces[-1] += ","
            return [line for piece in pieces for line in _inside(piece, margin)]
    return _at_bracket(code, margin)
