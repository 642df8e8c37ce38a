"""Writes docs/vocabulary.md from rules/core. `python dev.py build` runs it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from hon_dsl.compilation import Compilation
from hon_dsl.model.symbols import Constant, Kind, Pack, Symbol, notes
from hon_dsl.website.actions import ActionEntry, actions_of
from hon_dsl.website.vocabulary import Trait, Word, words_pages

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "vocabulary.md"

OPENING = """\
# The core vocabulary

<!-- Made from rules/core by `python dev.py build`. Do not edit. -->

These are the words of the base game, for any pack that requires "Core". `hon show movement` gives the exact meaning of one,
and the language has a few [built-in words](language/expressions.md#built-in-words) besides.

| A word marked | Is | Write it like |
|---|---|---|
| `value` | worked out from the game | `movement(self)`, or `modify movement(self):` to change it |
| `event` | something that happens | `hit(self)`, or after `before`, `after`, `instead of` or `forbid` |
| `action` | something that a player may choose to do | in an example, `when us does fire(a, b)`, or `when squad does assault(foe, [])` for that of an ability or option |
| `input` | known only at the table | `ground_cover(p)`, and in an example `given ground_cover = 2` |
| `kind` | a sort of piece | `target is vehicle` |
| with a dot | an attribute of that kind | `self.suppressed` |
| `terms`, `state`, `let` | named choices, something remembered, a constant | `difficult`, `casualties`, `long_range` |
"""  # noqa: E501

COUNTERS = """\
## Counters for examples

Any [example](language/examples.md#made-up-values) may use these. Their figures are not the game's.
"""


def markdown() -> str:
    project = Compilation.of(ROOT / "rules" / "core")
    if project.has_errors:
        sys.exit("rules/core has errors. `hon check` lists them.")
    model = project.model
    [core] = model.packs
    rows: dict[Path, list[tuple[int, str]]] = {}
    for word in (each for page in words_pages(model, core) for each in page.words):
        for symbol, signature, meaning in _entries(word):
            assert symbol.span
            row = f"| `{signature}` | {' '.join(meaning.split())} |\n"
            rows.setdefault(Path(symbol.span.source.name), []).append((symbol.span.start, row))
    for action in actions_of(model, core):
        span = action.node.span
        row = f"| `{action.signature}` | {' '.join(_use(action).split())} |\n"
        rows.setdefault(Path(span.source.name), []).append((span.start, row))
    titles = {file: file.stem.replace("-", " ").capitalize() for file in sorted(rows)}
    contents = " ·\n".join(f"[{title}](#{file.stem})" for file, title in titles.items())
    topics = (
        f"## {title}\n\nFrom [{file.as_posix()}](../rules/core/{file.as_posix()}).\n\n"
        f"| Word | Meaning |\n|---|---|\n{''.join(row for _, row in sorted(rows[file]))}"
        for file, title in titles.items()
    )
    return "\n".join([OPENING, f"{contents}\n", *topics, _made_up(core)])


def _made_up(core: Pack) -> str:
    rows = (
        f'| `"{each.name}"` | `{" ".join(each.node.piece.span.text.split())}` |\n'
        for each in core.made_up_counters
    )
    return f"{COUNTERS}\n| Counter | Is |\n|---|---|\n{''.join(rows)}"


def _entries(word: Word) -> Iterator[tuple[Symbol, str, str]]:
    """A kind that the language has built in is there only for its attributes."""
    if word.symbol.pack:
        yield word.symbol, word.signature, _meaning(word)
    for each in word.attributes:
        yield each.attribute, _signature(each), each.label


def _signature(trait: Trait) -> str:
    owner = trait.attribute.owner
    assert isinstance(owner, Kind)
    return f"{owner.word}.{trait.attribute.word}: {trait.attribute.type}"


def _meaning(word: Word) -> str:
    label = getattr(word.symbol.node, "label", None)
    if isinstance(word.symbol, Constant):
        return "a constant"
    phrases = notes(word.symbol.body, "reads")[:1] or ([label.text] if label else [])
    return ". ".join(filter(None, [*map(_in_italics, phrases), " ".join(word.prose.texts)]))


def _use(action: ActionEntry) -> str:
    source = f'the {action.rule.kind} "{action.rule.name}"'
    return f"{_in_italics(action.reads)}. In {action.when}. From {source}."


def _in_italics(phrase: str) -> str:
    return re.sub(r"\{(\w+)\}", r"*\1*", phrase)


if __name__ == "__main__":
    PAGE.write_text(markdown(), encoding="utf-8", newline="\n")
