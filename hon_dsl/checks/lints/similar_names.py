import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from hon_dsl.checks.queries import find_all, scenarios
from hon_dsl.diagnostics import Code, Diagnostic, Note
from hon_dsl.model import Model
from hon_dsl.model.symbols import Definition, Pack
from hon_dsl.runtime.names import loosely
from hon_dsl.syntax import ast

CODE = Code(
    "similar-names",
    "warning",
    "Two names differ by what looks like a slip of the pen.",
    """
    An army or a map may introduce any name, so a misspelt one quietly becomes another counter. Long
    names of one side are reported when a letter is doubled or two are swapped, and, between
    scenarios, when a vowel differs. Numbers, first letters and endings are left alone, since they
    often tell real things apart.
    """,
    bad="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Battalion":
          unit "Pioneer Team" x2
          unit "Pioneer Taem"
      victory:
        draw otherwise
    """,
    good="""
    scenario "The Ford":
      sides us, germany
      turns 4
      army us:
        tile "Battalion":
          unit "Pioneer Team" x2
          unit "Pioneer Team"
      victory:
        draw otherwise
    """,
)

_LENGTHS = range(8, 61)

_Spelling = tuple[str, str]
"""What a name is for, such as a side's army, and the name without its case and punctuation."""


def check(_model: Model, pack: Pack) -> Iterator[Diagnostic]:
    firsts: dict[_Spelling, ast.String] = {}
    homes: dict[_Spelling, set[Definition]] = {}
    uses: Counter[_Spelling] = Counter()
    for scenario in scenarios(pack):
        for purpose, name in _introduced(scenario):
            if len(name.text) in _LENGTHS:
                spelling = purpose, loosely(name.text)
                firsts.setdefault(spelling, name)
                homes.setdefault(spelling, set()).add(scenario)
                uses[spelling] += 1
    reported: set[_Spelling] = set()
    for spelling, name in firsts.items():
        for variant, only_apart in _variants(name.text):
            other = spelling[0], variant
            if other == spelling or other not in firsts:
                continue
            if only_apart and not homes[spelling].isdisjoint(homes[other]):
                continue
            rare, usual = sorted((spelling, other), key=lambda it: (uses[it], len(it[1]), it))
            if rare not in reported:
                reported.add(rare)
                yield Diagnostic(
                    CODE,
                    firsts[rare].span,
                    f'"{firsts[rare].text}" is nearly the same name as "{firsts[usual].text}".',
                    "If they are one thing, spell them alike.",
                    (Note(firsts[usual].span, "The other is here."),),
                )


def _introduced(scenario: Definition) -> Iterator[tuple[str, ast.String]]:
    for army in ast.only(ast.Army, scenario.body):
        for entry in find_all(army, ast.Entry):
            keyword = entry.keyword.text
            # Other lines name something that is declared, where a slip is an unknown name.
            if keyword in ("tile", "unit", "group") or (keyword == "option" and entry.body):
                yield f"{army.side.text} {keyword}", entry.name
    for piece in find_all(scenario.node, ast.Piece):
        if piece.kind and piece.counter:
            yield piece.kind.text, piece.counter


def _variants(name: str) -> Iterator[tuple[str, bool]]:
    """The likely misspellings of a name, each with whether it counts only between scenarios."""
    words = [loosely(word) for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))]
    whole, start = "".join(words), 0
    for word in words:
        last = start + len(word) - 1
        for at in range(start + 1, last) if _can_be_misspelt(word) else ():
            before, letter, after = whole[:at], whole[at], whole[at + 1 :]
            if at + 1 < last:
                middle = "" if letter == after[0] else after[0]
                yield before + middle + letter + after[1:], False
            if letter in "aeiou" and len(word) >= 5:
                yield from ((before + vowel + after, True) for vowel in "aeiou")
        start = last + 1


def _can_be_misspelt(word: str) -> bool:
    is_roman_numeral = not word.strip("ivx")
    return word.isalpha() and len(word) >= 4 and not is_roman_numeral
