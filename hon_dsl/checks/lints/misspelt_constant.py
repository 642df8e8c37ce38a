import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain, islice

from hon_dsl.checks.queries import find_all, nonempty_parts
from hon_dsl.diagnostics import Code, Diagnostic, replacing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Constant, Pack, Part
from hon_dsl.syntax import ast

CODE = Code(
    "misspelt-constant",
    "warning",
    "A word in braces in a text looks like a misspelt constant, and is printed as it is.",
    """
    In a text, `{reach}` shows the constant `reach`, and any other brace is printed as it stands. So
    a misspelt one reaches the players with its braces and without its number.
    """,
    bad="""
    ability "Stretcher-bearer":
      let reach = 2
      text "Tends the wounded within {raech} spaces."
    """,
    good="""
    ability "Stretcher-bearer":
      let reach = 2
      text "Tends the wounded within {reach} spaces."
    """,
)

# Looking for a close spelling is slow.
_MOST_GUESSES = 100
_MOST_COMPARED = 300


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    vocabulary = [it for each in (pack, *pack.sees) for it in each.vocabulary]
    shared = [each.word for each in vocabulary if isinstance(each, Constant)]
    for part, text, word in islice(_unfilled(pack, {it.word for it in vocabulary}), _MOST_GUESSES):
        known = chain(part.constants, part.definition.parts[0].constants, shared)
        most = _MOST_COMPARED * 200 // max(200, len(word) ** 2)
        words = list(islice(known, most))
        swapped = [each for each in words if sorted(each) == sorted(word.lower())]
        close = swapped or get_close_matches(word.lower(), words, 1, 0.8)
        if close and not pack.may_hide(word):
            start = text.span.start + max(text.span.text.find(f"{{{word}}}"), 0)
            span = text.span._replace(start=start, end=start + len(word) + 2)
            yield Diagnostic(
                CODE,
                span,
                f"There is no constant called `{word}`, so this is printed with its braces.",
                f"Did you mean `{{{close[0]}}}`?",
                fixes=(replacing(span, f"{{{close[0]}}}"),) if span.text == f"{{{word}}}" else (),
            )


def _unfilled(pack: Pack, declared: set[str]) -> Iterator[tuple[Part, ast.String, str]]:
    for part in nonempty_parts(pack):
        notes = find_all(part.node, ast.Note)
        texts = [
            *(text for it in notes if it.keyword.text in ("text", "erratum") for text in it.texts),
            *(step.text for step in find_all(part.node, ast.Tell)),
            *(fact.label for fact in find_all(part.node, ast.Fact) if fact.label),
        ]
        scopes = (declared, part.constants, part.definition.members)
        for text in texts:
            for word in dict.fromkeys(re.findall(r"\{(\w{3,60})\}", text.text)):
                if not any(word.lower() in scope for scope in scopes):
                    yield part, text, word
