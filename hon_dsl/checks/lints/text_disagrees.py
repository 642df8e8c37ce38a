import re
from collections.abc import Iterator

from hon_dsl.checks.error_free import is_error_free
from hon_dsl.checks.figures import Figures, names_with_figures
from hon_dsl.checks.queries import find_all, holders_of_steps
from hon_dsl.diagnostics import Code, Diagnostic, listing
from hon_dsl.model import Model
from hon_dsl.model.symbols import Pack
from hon_dsl.syntax import ast

CODE = Code(
    "text-disagrees",
    "warning",
    "A line's `text` gives a figure that the line does not have.",
    """
    Players read the `text`, but a game and a proof follow the code, so the two have to agree. To
    keep them together, name the figure with `let`, and write `{name}` in the text.

    A figure passes if the line has it, or if a value, event, fact or rule that the line names has
    it. Words such as "within" and "or more" are held to the line's comparisons. Figures that are
    spelt out in words are not checked, and nor are turns unless the line tests `turn`.
    """,
    bad="""
    ability "Sprinter":
      modify movement(self):
        text "It moves 3 spaces further."
        add 2
    """,
    good="""
    ability "Sprinter":
      let bonus = 2
      modify movement(self):
        text "It moves {bonus} spaces further."
        add bonus
    """,
)

# A figure that is part of a name, a date, a fraction or a page reference is no figure of the rule.
_FIGURE = re.compile(
    r"""(?ix)
    (?: \b (?P<upper> within | at\ most | up\ to | more\ than | over | beyond ) \s+
      | \b (?P<lower> at\ least | less\ than | fewer\ than | under ) \s+ )?
    (?<! [\w.,/#:] ) (?<! \w- ) (?<! \bp\.\ ) (?<! page\ ) (?<! \d\ in\ )
    (?P<figure> \d{1,3} ) (?! \w | [.,/:]\d | -[a-z] | \s?% | \s?mm\b | \ in\ \d )
    (?: \s+ or \s+ (?: (?P<less> less | fewer ) | (?P<more> more ) ) \b | (?P<plus> \+ ) )?
    """
)
_TURNS = re.compile(r"(?i)\b(?:turn|part)s?\s+(?:\d+(?:,|\s+(?:or|and|to))\s+)*$")
_COMPARES = re.compile(r"(?i)\b(?:instead of|rather than|usual|normal)\s+[-+]?\d")
"""A text that compares its figures with the base game's may give any of them."""
_NAME_BEFORE = re.compile(
    r"\b(?!(?:Add|Subtract|Roll|Moves?|Draw|Deal|Take|Give|Put|Place|On|At|With|For|After|Before"
    r"|From|Until|Exactly|Only|Within|Turns?|Parts?)\b)[A-Z]\w*\s$"
)
_DATE_OR_TURNS = re.compile(r"\s(?:[A-Z]\w+\s\d{4}|June|July|August|(?P<turns>turns))\b")
_MOST_LISTED = 6
_MOST_NAMES = 500


def check(model: Model, pack: Pack) -> Iterator[Diagnostic]:
    for holder in holders_of_steps(pack):
        names: list[str] | None = None
        for line, code in _described(holder):
            notes = ast.only(ast.Note, getattr(line, "body", (line,)))
            texts = [it for note in notes if note.keyword.text == "text" for it in note.texts]
            with_figures = [
                each
                for each in texts
                if _FIGURE.search(each.text) and not _COMPARES.search(each.text)
            ]
            if with_figures and is_error_free(model, code):
                names = names_with_figures(pack, holder)[:_MOST_NAMES] if names is None else names
                figures = Figures(model, holder, code)
                yield from (it for each in with_figures for it in _in_text(each, figures, names))


def _described(holder: ast.Node) -> Iterator[tuple[ast.Node, ast.Node]]:
    """Each line that can have a sentence, with the code that the sentence may speak of."""
    for line in [holder] if isinstance(holder, ast.Event) else getattr(holder, "body", ()):
        if isinstance(line, ast.Victory):
            # A line's range often ends where the next line's begins.
            yield from ((each, line) for each in find_all(line, ast.VictoryLine))
        elif isinstance(line, ast.Note):
            yield from [(line, holder)] if line.moment else []
        elif isinstance(line, ast.Setup):
            # An item of the checklist may speak of all that the game starts with.
            yield line, holder
        elif isinstance(line, ast.Clause | ast.Require | ast.Event | ast.EndingLine):
            yield line, line


def _in_text(text: ast.String, figures: Figures, names: list[str]) -> Iterator[Diagnostic]:
    for found in _FIGURE.finditer(text.span.text):
        nearby = (found.string, max(0, found.start() - 30), found.start("figure"))
        after = _DATE_OR_TURNS.match(found.string, found.end("figure"))
        is_a_turn = _TURNS.search(*nearby) or (after and after["turns"])
        if (after and not is_a_turn) or _NAME_BEFORE.search(*nearby):
            continue
        # A sentence often looks ahead to other turns, unless its own code tests the turn.
        if _is_in_a_name(found, names) or (is_a_turn and not figures.tests_the_turn):
            continue
        figure = int(found["figure"])
        is_upper, is_lower = (
            found["upper"] or found["less"],
            found["lower"] or found["more"] or found["plus"],
        )
        cut = figure if is_upper else figure - 1 if is_lower else None
        if not figures.explain(figure, cut, is_a_turn=bool(is_a_turn)):
            start = text.span.start
            span = text.span._replace(start=start + found.start(), end=start + found.end())
            own = sorted(figures.own)
            has = listing(map(str, own)) if 0 < len(own) <= _MOST_LISTED else ""
            yield Diagnostic(
                CODE,
                span,
                f'This text says "{" ".join(found[0].split())}", but its code does not.',
                f"The code has {has}. " * bool(has) + "Correct whichever is wrong.",
            )


def _is_in_a_name(found: re.Match[str], names: list[str]) -> bool:
    """Whether the figure and a word beside it stand together in some name, as in "Hill 112"."""
    before = found.string[max(0, found.start("figure") - 40) : found.end("figure")].split()[-2:]
    after = re.findall(r"\w+", found.string[found.start("figure") : found.end("figure") + 40])[:2]
    pairs = [" ".join(each).lower() for each in (before, after) if each[1:]]
    return any(pair in name.lower() for name in names for pair in pairs)
