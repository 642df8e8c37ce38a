"""Small changes to a file: to its tree, its lines, its tokens and its bytes."""

import re
from functools import lru_cache

from hon_dsl.diagnostics import Source
from hon_dsl.model import builtins
from hon_dsl.syntax import ast, parse
from hon_dsl.syntax.grammar import grammar

from . import seeds
from .sentences import NUMBERS, sentence

_TOKEN = re.compile(r'"[^"\n]*"|\w+|[<>=!]=|\.\.|\S')
_ODD = [*'"“”„«»()[]{}:,.\\#\t\n\x0c\x1b\x85\u2028\u200b\u00a0\u0301×²٣ßİﬁ𝐱', '"""', '""', "{x}"]
_PYTHON_WORDS = [
    "game",
    "rt",
    "self",
    "class",
    "none",
    "lambda",
    "_",
    "__init__",
    "ª",
    "len",
    "run",
]
# Each has the type of what it wraps, or of the commonest things that it may wrap.
_WRAPPERS = [
    "(if turn > 1 then @ else @)", "first([@])", "last([@ for n in 1..2])", "item([@, @], 2)",
    "first([q for q in [@] if q == @])", "(not @)", "(-@)", "(@ + @)", "(@ - @)", "(@ * @)",
    "(@ / 0)", "(1 / @)", "(@ and @)", "(@ or @ == @)", "(@ in [@])", "min(@, 1)", "count([@])",
    "distinct(@)", "[@]", "[]", "none", "(if yes then @ else none)", "(@ is none)", "(@, @)",
    "(@ is not none and @ == @)", "sum(1..@)", "(roll (@) d6)", "first([])", "(@ + [])",
]  # fmt: skip
_ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "utf-7"]


def mutant(chance, text):
    for _ in range(chance.choice([1, 1, 1, 2, 2, 3, 6])):
        [change] = chance.choices(list(_CHANGES), list(_CHANGES.values()))
        changed = change(chance, text) or text
        # Most changes break the syntax, which would keep them from the later stages.
        if chance.random() < 0.2 or not _is_broken(changed) or _is_broken(text):
            text = changed
    return _damaged(chance, text) if chance.random() < 0.05 else text.encode()


@lru_cache(maxsize=512)
def _nodes(text):
    return list(parse(Source("", "", text))[0].walk())[1:]


def _is_broken(text):
    return any(isinstance(each, ast.Broken) for each in _nodes(text))


def _put(text, start, end, new):
    return text[:start] + new + text[end:]


def _vocabulary(text):
    words = [it.text for it in _nodes(text) if isinstance(it, ast.Word)]
    names = [it.span.text for it in _nodes(text) if isinstance(it, ast.String)]
    return words + list(builtins.VALUES), [*names, '"a"']


def _swap_node(chance, text):
    if not (nodes := _nodes(text)):
        return None
    old = chance.choice(nodes)
    sort = ast.Expr if isinstance(old, ast.Expr) and chance.random() < 0.4 else type(old)
    new = chance.choice([it for it in nodes if isinstance(it, sort)])
    return _put(text, old.span.start, old.span.end, new.span.text)


def _change_expression(chance, text):
    inner = (it for node in _nodes(text) for key, it in vars(node).items() if key != "name")
    if not (found := [it for it in inner if isinstance(it, ast.Expr)]):
        return None
    old = chance.choice(found)
    new = chance.choice(_WRAPPERS).replace("@", f"({old.span.text})")
    if isinstance(old, ast.Number) and chance.random() < 0.7:
        new = chance.choice(NUMBERS)
    elif chance.random() < 0.2:
        new = f"({sentence(chance, 'expr', *_vocabulary(text))})"
    return _put(text, old.span.start, old.span.end, new)


def _rename(chance, text):
    words, names = _vocabulary(text)
    if chance.random() < 0.3:
        old = chance.choice(names)
        return text.replace(old, chance.choice([*names, _put(old, 1, 1, chance.choice(_ODD))]))
    new = chance.choice(chance.choice([words, _PYTHON_WORDS, list(grammar().literals)]))
    return re.sub(rf"\b{re.escape(chance.choice(words))}\b", new, text)


def _blocks(text):
    """Each line, with the lines under it."""
    return list(re.finditer(r"(?m)^(?=(( *)\S.*\n(?:\2 .*\n)*))", text))


def _change_block(chance, text):
    if not (blocks := _blocks(text)):
        return None
    old = chance.choice(blocks)
    margin, (start, end) = old[2], old.span(1)
    donors = _blocks(chance.choice([text, text, chance.choice(seeds.sound() + seeds.bundled())]))
    donor = chance.choice([it for it in donors if it[2] == margin] or donors or blocks)
    borrowed = re.sub(f"(?m)^{donor[2]}(?=.)", margin, donor[1])
    rule = chance.choice(
        {0: ["_declaration"], 2: ["_member", "_step"]}.get(len(margin))
        or ["_step", "_example_line", "_army_line", "_map_line", "victory_line"]
    )
    head = chance.choice(["if turn > 1:", "repeat 2 times:", "for each n in 1..2:"])
    return chance.choice(
        [
            lambda: _put(text, start, end, ""),
            lambda: _put(text, start, start, old[1]),
            lambda: _put(text, start, start, borrowed),
            lambda: _put(text, start, end, borrowed),
            lambda: _put(text, start, start, sentence(chance, rule, *_vocabulary(text), margin)),
            lambda: _put(
                text, start, end, f"{margin}{head}\n" + re.sub("(?m)^(?=.)", "  ", old[1])
            ),
        ]
    )()


def _change_token(chance, text):
    if not (tokens := list(_TOKEN.finditer(text))):
        return None
    old = chance.choice(tokens)
    pool = chance.choice([[it[0] for it in tokens], list(grammar().literals), _ODD, NUMBERS, [""]])
    new = chance.choice(pool)
    return _put(text, *old.span(), chance.choice([new, f"{new} {old[0]}", old[0] + new]))


def _damaged(chance, text):
    data = text.encode(chance.choice(["utf-8", chance.choice(_ENCODINGS)]), "replace")
    start = chance.randint(0, len(data))
    end = chance.choice([start, start + 1, start + 20, len(data)])
    return _put(data, start, end, chance.randbytes(chance.randint(0, 4)))


_CHANGES = {_swap_node: 3, _change_expression: 4, _rename: 2, _change_block: 5, _change_token: 2}
